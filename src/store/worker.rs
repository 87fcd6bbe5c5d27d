//! Where the store's `Writer` runs: on a thread of its own, or on the caller's.

use super::writer::{Job, WriteReport, Writer};
#[cfg(not(target_arch = "wasm32"))]
use std::sync::mpsc::{self, Receiver, Sender};

pub(super) enum Worker {
    /// Runs on the caller's thread. A browser has only one, but its storage accepts writes at once.
    SameThread { writer: Box<Writer>, report: Option<Box<WriteReport>> },
    #[cfg(not(target_arch = "wasm32"))]
    Thread { jobs: Sender<Job>, reports: Receiver<WriteReport> },
}

impl Default for Worker {
    fn default() -> Self {
        Self::same_thread(Writer::default())
    }
}

impl Worker {
    pub fn same_thread(writer: Writer) -> Self {
        Self::SameThread { writer: Box::new(writer), report: None }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn on_own_thread(self) -> Self {
        let Self::SameThread { mut writer, .. } = self else { return self };
        let (jobs, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let batch = std::iter::once(first).chain(inbox.try_iter()).collect();
                _ = outbox.send(writer.run_jobs(batch));
            }
        });
        Self::Thread { jobs, reports }
    }

    /// Starts a job. Take any finished report first, or it may be lost.
    pub fn submit(&mut self, job: Job) {
        match self {
            Self::SameThread { writer, report } => {
                *report = Some(Box::new(writer.run_jobs(vec![job])))
            }
            #[cfg(not(target_arch = "wasm32"))]
            Self::Thread { jobs, .. } => jobs.send(job).expect("the thread that saves has crashed"),
        }
    }

    pub fn finished_report(&mut self) -> Option<WriteReport> {
        match self {
            Self::SameThread { report, .. } => report.take().map(|report| *report),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Thread { reports, .. } => reports.try_recv().ok(),
        }
    }

    pub fn wait_for_report(&mut self) -> Option<WriteReport> {
        match self {
            Self::SameThread { .. } => self.finished_report(),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Thread { reports, .. } => reports.recv().ok(),
        }
    }
}
