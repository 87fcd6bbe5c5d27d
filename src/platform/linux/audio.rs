//! Sound on Linux. ALSA is opened at run time, so the game builds without its headers, and stays
//! silent on a machine that has no library or no device.
#![allow(unsafe_code)]

use super::library::function;
use crate::platform::SAMPLE_RATE;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;

const ALSA: &CStr = c"libasound.so.2";
const PLAYBACK: c_int = 0;
const SIGNED_16_BITS: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 60_000;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

pub(crate) struct Device {
    pcm: Pcm,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
}

extern "C" fn ignore_error(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
) {
}

impl Device {
    pub fn open() -> Option<Self> {
        type SetHandler = unsafe extern "C" fn(ErrorHandler) -> c_int;
        type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
        type SetParams =
            unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
        let mut pcm = ptr::null_mut();
        // SAFETY: these are the types in alsa/pcm.h, and `pcm` is used only once it is open. The
        // handler is called with more arguments than it names, which C's convention allows.
        unsafe {
            function::<SetHandler>(ALSA, c"snd_lib_error_set_handler")?(ignore_error);
            let open = function::<Open>(ALSA, c"snd_pcm_open")?;
            let set_params = function::<SetParams>(ALSA, c"snd_pcm_set_params")?;
            let write = function(ALSA, c"snd_pcm_writei")?;
            let recover = function(ALSA, c"snd_pcm_recover")?;
            let close = function(ALSA, c"snd_pcm_close")?;
            if open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
                return None;
            }
            let device = Self { pcm, write, recover, close };
            let set = set_params(
                pcm,
                SIGNED_16_BITS,
                INTERLEAVED,
                1,
                SAMPLE_RATE,
                1,
                LATENCY_MICROSECONDS,
            );
            (set >= 0).then_some(device)
        }
    }

    /// Returns whether the device still works.
    pub fn send(&mut self, block: &[i16]) -> bool {
        // SAFETY: `pcm` is open, and `block` holds as many frames as are claimed.
        unsafe {
            let written = (self.write)(self.pcm, block.as_ptr(), block.len() as c_ulong);
            written >= 0 || (self.recover)(self.pcm, written as c_int, 1) >= 0
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.close)(self.pcm) };
    }
}
