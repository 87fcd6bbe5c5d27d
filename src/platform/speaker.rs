//! Sound on a desktop: a thread that feeds our mixer to the system's device.
//!
//! macroquad's own player opens a device even for `--mute`, panics where there is none, and
//! resamples coarsely. With no device this one is silent, and the system does the resampling.

use super::device::Device;
use crate::sound::{Mixer, RATE, Sound, Volumes};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// The samples that a device is sent at a time.
pub(super) const BLOCK: usize = 256;

pub(super) struct Speaker(SyncSender<(Vec<Sound>, Volumes)>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, frames) = sync_channel(8);
        _ = thread::Builder::new()
            .spawn(move || Device::open().map(|device| feed(device, &frames)));
        Self(sender)
    }

    /// Never waits: if the device is gone or stuck, the sounds are dropped.
    pub fn play(&mut self, sounds: Vec<Sound>, volumes: Volumes) {
        _ = self.0.try_send((sounds, volumes));
    }
}

fn feed(mut device: Device, frames: &Receiver<(Vec<Sound>, Volumes)>) {
    let mut mixer = Mixer::new();
    // A real device sets the pace by blocking. One that never blocks, such as a file, is held to a
    // little over the true rate here.
    let block_time = Duration::from_secs(BLOCK as u64) / RATE * 49 / 50;
    let mut due = Instant::now();
    loop {
        match frames.try_recv() {
            Ok((sounds, volumes)) => {
                mixer.volumes = volumes;
                for sound in sounds {
                    mixer.play(sound);
                }
            }
            Err(TryRecvError::Empty) if device.send(&mixer.next_block(BLOCK)) => {
                due = due.max(Instant::now()) + block_time;
                thread::sleep(due.duration_since(Instant::now() + 8 * block_time));
            }
            Err(_) => return,
        }
    }
}
