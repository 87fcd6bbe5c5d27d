//! Sound on Windows, through `waveOut`, which accepts any sample rate.
#![allow(unsafe_code)]

use crate::platform::SAMPLE_RATE;
use crate::platform::{AUDIO_BLOCK, DEVICE_TIMEOUT};
use std::ffi::c_void;
use std::time::{Duration, Instant};
use std::{ptr, thread};

/// How many blocks are queued for the speaker. Together they last 93 ms.
const QUEUE_LENGTH: usize = 8;
const DEFAULT_DEVICE: u32 = u32::MAX;
const PCM: u16 = 1;
const IS_QUEUED: u32 = 0x10;
const SUCCESS: u32 = 0;
const HEADER_SIZE: u32 = size_of::<Header>() as u32;

/// `WAVEFORMATEX`
#[repr(C)]
struct AudioFormat {
    kind: u16,
    channels: u16,
    rate: u32,
    bytes_per_second: u32,
    bytes_per_frame: u16,
    bits: u16,
    extra_bytes: u16,
}

/// `WAVEHDR`
#[repr(C)]
#[derive(Default)]
struct Header {
    samples: usize,
    bytes: u32,
    bytes_recorded: u32,
    user: usize,
    flags: u32,
    loops: u32,
    reserved: [usize; 2],
}

#[link(name = "winmm")]
unsafe extern "system" {
    fn waveOutOpen(
        handle: *mut *mut c_void,
        device: u32,
        format: *const AudioFormat,
        callback: usize,
        user: usize,
        flags: u32,
    ) -> u32;
    fn waveOutPrepareHeader(handle: *mut c_void, header: *mut Header, size: u32) -> u32;
    fn waveOutWrite(handle: *mut c_void, header: *mut Header, size: u32) -> u32;
    fn waveOutReset(handle: *mut c_void) -> u32;
    fn waveOutClose(handle: *mut c_void) -> u32;
}

pub(crate) struct Device {
    handle: *mut c_void,
    /// The headers, oldest first. They and their samples are never freed, as Windows may be reading
    /// them.
    headers: Vec<*mut Header>,
}

impl Device {
    pub fn open() -> Option<Self> {
        let format = AudioFormat {
            kind: PCM,
            channels: 1,
            rate: SAMPLE_RATE,
            bytes_per_second: 2 * SAMPLE_RATE,
            bytes_per_frame: 2,
            bits: 16,
            extra_bytes: 0,
        };
        let mut handle = ptr::null_mut();
        // SAFETY: these are the types in mmeapi.h, and there is no callback.
        if unsafe { waveOutOpen(&mut handle, DEFAULT_DEVICE, &format, 0, 0, 0) } != SUCCESS {
            return None;
        }
        let mut headers = Vec::new();
        for _ in 0..QUEUE_LENGTH {
            let samples = Box::into_raw(Box::new([0_i16; AUDIO_BLOCK])) as usize;
            let header = Header { samples, bytes: 2 * AUDIO_BLOCK as u32, ..Header::default() };
            let header = Box::into_raw(Box::new(header));
            // SAFETY: the device is open, and the header and its samples are never freed.
            if unsafe { waveOutPrepareHeader(handle, header, HEADER_SIZE) } != SUCCESS {
                return None;
            }
            headers.push(header);
        }
        Some(Self { handle, headers })
    }

    /// Waits for room, and returns whether the device still works.
    pub fn send(&mut self, block: &[i16]) -> bool {
        let header = self.headers[0];
        self.headers.rotate_left(1);
        let start = Instant::now();
        // SAFETY: the header is live. Windows clears its flag from another thread. Only after that
        // do we write the samples, and we write exactly one block.
        unsafe {
            while ptr::read_volatile(&raw const (*header).flags) & IS_QUEUED != 0 {
                if start.elapsed() > DEVICE_TIMEOUT {
                    return false;
                }
                thread::sleep(Duration::from_millis(2));
            }
            (*((*header).samples as *mut [i16; AUDIO_BLOCK])).copy_from_slice(block);
            waveOutWrite(self.handle, header, HEADER_SIZE) == SUCCESS
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe {
            waveOutReset(self.handle);
            waveOutClose(self.handle);
        }
    }
}
