//! Sound on Linux. ALSA is opened at run time, so the game builds without its headers, and stays
//! silent on a machine that has no library or no device.
#![allow(unsafe_code)]

use super::library::function;
use crate::sound::{Mixer, RATE, Sound, Volumes};
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::time::{Duration, Instant};
use std::{ptr, thread};

const ALSA: &CStr = c"libasound.so.2";
const PLAYBACK: c_int = 0;
const SIGNED_16_BITS: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 60_000;
const BLOCK: usize = 256;

pub(super) struct Speaker(SyncSender<(Vec<Sound>, Volumes)>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, frames) = sync_channel(8);
        _ = thread::Builder::new().spawn(move || Device::open().map(|device| device.play(&frames)));
        Self(sender)
    }

    /// Never waits: if the device is gone or stuck, the sounds are dropped.
    pub fn play(&mut self, sounds: Vec<Sound>, volumes: Volumes) {
        _ = self.0.try_send((sounds, volumes));
    }
}

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

struct Device {
    pcm: Pcm,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
}

extern "C" fn say_nothing(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
) {
}

impl Device {
    fn open() -> Option<Self> {
        type SetHandler = unsafe extern "C" fn(ErrorHandler) -> c_int;
        type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
        type SetParams =
            unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
        let mut pcm = ptr::null_mut();
        // SAFETY: these are the types in alsa/pcm.h, and `pcm` is used only once it is open. The
        // handler is called with more arguments than it names, which C's convention allows.
        unsafe {
            function::<SetHandler>(ALSA, c"snd_lib_error_set_handler")?(say_nothing);
            let open = function::<Open>(ALSA, c"snd_pcm_open")?;
            let set_params = function::<SetParams>(ALSA, c"snd_pcm_set_params")?;
            let (write, recover) =
                (function(ALSA, c"snd_pcm_writei")?, function(ALSA, c"snd_pcm_recover")?);
            let is_open = open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) >= 0
                && set_params(pcm, SIGNED_16_BITS, INTERLEAVED, 1, RATE, 1, LATENCY_MICROSECONDS)
                    >= 0;
            is_open.then_some(Self { pcm, write, recover })
        }
    }

    fn play(&self, frames: &Receiver<(Vec<Sound>, Volumes)>) {
        let mut mixer = Mixer::new();
        // A real device sets the pace by blocking. One that never blocks, such as a file, is held
        // to a little over the true rate here.
        let block_time = Duration::from_secs(BLOCK as u64) / RATE * 49 / 50;
        let mut due = Instant::now();
        loop {
            match frames.try_recv() {
                Ok((sounds, volumes)) => {
                    mixer.volumes = volumes;
                    sounds.into_iter().for_each(|sound| mixer.play(sound));
                }
                Err(TryRecvError::Empty) if self.send(&mixer.next_block(BLOCK)) => {
                    due = due.max(Instant::now()) + block_time;
                    thread::sleep(due.duration_since(Instant::now() + 8 * block_time));
                }
                Err(_) => return,
            }
        }
    }

    /// Returns whether the device still works.
    fn send(&self, block: &[i16]) -> bool {
        // SAFETY: `pcm` is open, and `block` holds as many frames as are claimed.
        unsafe {
            let written = (self.write)(self.pcm, block.as_ptr(), block.len() as c_ulong);
            written >= 0 || (self.recover)(self.pcm, written as c_int, 1) >= 0
        }
    }
}
