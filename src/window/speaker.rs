//! Sound on a desktop: a thread that feeds our mixer to the system's device.
//!
//! macroquad's player opens a device even with `--mute`, panics if there is none, and resamples
//! badly. Our player is silent if there is no device, and lets the system do the resampling.

use crate::assets::sound::{Mixer, RATE, Sound, Volumes};
use crate::platform::AUDIO_BLOCK;
use crate::platform::audio::Device;
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// How many frames to wait before looking for a missing device again. This is 2 seconds of play.
const FRAMES_BETWEEN_TRIES: usize = 120;

type FrameSounds = (Vec<Sound>, Volumes);

pub(super) struct Speaker(SyncSender<FrameSounds>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, frames) = sync_channel(8);
        let open = || Device::open().map(|mut device| move |block: &[i16]| device.send(block));
        _ = thread::Builder::new().spawn(move || keep_playing(open, &frames));
        Self(sender)
    }

    /// This never waits. If the device is missing or stuck, the sounds are dropped.
    pub fn play(&mut self, sounds: Vec<Sound>, volumes: Volumes) {
        _ = self.0.try_send((sounds, volumes));
    }
}

/// Plays until the game ends. A device that is missing or lost, such as unplugged headphones, is
/// opened again. `open` gives a function that sends a block and returns whether that worked.
fn keep_playing<D: FnMut(&[i16]) -> bool>(
    mut open: impl FnMut() -> Option<D>,
    frames: &Receiver<FrameSounds>,
) {
    loop {
        if let Some(send) = open() {
            feed(send, frames);
        }
        if frames.iter().take(FRAMES_BETWEEN_TRIES).count() < FRAMES_BETWEEN_TRIES {
            return;
        }
    }
}

fn feed(mut send: impl FnMut(&[i16]) -> bool, frames: &Receiver<FrameSounds>) {
    let mut mixer = Mixer::new();
    // A real device sets the speed by blocking. A device that never blocks, such as a file, is
    // limited here to a little over the real rate.
    let block_time = Duration::from_secs(AUDIO_BLOCK as u64) / RATE * 49 / 50;
    let mut due = Instant::now();
    loop {
        match frames.try_recv() {
            Ok((sounds, volumes)) => {
                mixer.volumes = volumes;
                for sound in sounds {
                    mixer.play(sound);
                }
            }
            Err(TryRecvError::Empty) if send(&mixer.next_block(AUDIO_BLOCK)) => {
                due = due.max(Instant::now()) + block_time;
                thread::sleep(due.duration_since(Instant::now() + 8 * block_time));
            }
            Err(_) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::channel;

    /// A device that is missing at first is found later, and is opened again after it is lost.
    #[test]
    fn a_missing_or_lost_device_is_opened_again() {
        let (sender, frames) = channel();
        let pass_time = || {
            for _ in 0..FRAMES_BETWEEN_TRIES {
                sender.send((Vec::new(), Volumes::default())).unwrap();
            }
        };
        let (report, blocks) = channel();
        let mut tries = 0;
        let open = move || {
            tries += 1;
            let (report, number) = (report.clone(), tries);
            // Each device takes one block and is then lost.
            (tries > 1).then_some(move |_: &[i16]| report.send(number).is_err())
        };
        thread::spawn(move || keep_playing(open, &frames));
        for device in [2, 3] {
            pass_time();
            assert_eq!(blocks.recv(), Ok(device));
        }
    }
}
