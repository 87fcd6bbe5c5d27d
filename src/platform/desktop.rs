//! What a desktop gives the loop: a clock, sleep, and a folder to save in.

use super::pacer::Pacer;
use crate::save::{DataFolder, Save, entropy};
use crate::screens::{Action, App, Context};
use std::time::{Duration, Instant};

/// At rest a frame is drawn this often, or as soon as an event comes.
const REST: Duration = Duration::from_millis(500);
const EVENT_CHECK: Duration = Duration::from_millis(8);
/// The wait at rest where we cannot look for events.
const BLIND_REST: Duration = Duration::from_millis(50);

/// Opens the player's saved data. Only commands with a window call this.
pub(crate) fn context() -> Context {
    let folder = DataFolder::find(std::env::consts::OS, |name| std::env::var_os(name));
    let save = folder.clone().map_or_else(Save::default, |folder| Save::open(Box::new(folder)));
    Context::new(save, folder, entropy())
}

pub(super) struct Host {
    start: Instant,
    last_frame: Instant,
    pacer: Pacer,
}

impl Host {
    pub fn new() -> Self {
        #[cfg(unix)]
        super::signals::listen();
        Self { start: Instant::now(), last_frame: Instant::now(), pacer: Pacer::default() }
    }

    /// Passes on what came from outside the window.
    pub fn exchange(&mut self, app: &mut App) {
        #[cfg(unix)]
        let must_quit = super::signals::has_come();
        #[cfg(not(unix))]
        let must_quit = false;
        if must_quit {
            app.act(Action::Quit);
        }
    }

    pub fn time_since_last_frame(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        self.last_frame - before
    }

    pub fn wait(&mut self, is_idle: bool) {
        std::thread::sleep(self.pacer.wait_at(self.start.elapsed()));
        while is_idle && self.last_frame.elapsed() < REST {
            match has_events() {
                Some(true) => return,
                Some(false) => std::thread::sleep(EVENT_CHECK),
                None => return std::thread::sleep(BLIND_REST),
            }
        }
    }

    /// On some systems closing the window ends the process, so a failure cannot wait for `main`.
    pub fn finish(&self, app: &App) {
        if let Some(problem) = &app.context.record_failure {
            crate::text::tell(problem);
            std::process::exit(1);
        }
    }
}

fn has_events() -> Option<bool> {
    #[cfg(target_os = "linux")]
    return super::display::has_events();
    #[cfg(not(target_os = "linux"))]
    None
}
