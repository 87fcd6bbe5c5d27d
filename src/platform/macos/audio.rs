//! Sound on macOS, through an audio queue, which accepts any sample rate.
#![allow(unsafe_code)]

use crate::platform::SAMPLE_RATE;
use crate::platform::{AUDIO_BLOCK, DEVICE_TIMEOUT};
use std::ffi::c_void;
use std::ptr;
use std::sync::mpsc::{Receiver, Sender, channel};

/// How many blocks are queued for the speaker. Together they last 93 ms.
const QUEUE_LENGTH: usize = 8;
const BLOCK_BYTES: u32 = 2 * AUDIO_BLOCK as u32;
const SIGNED_AND_PACKED: u32 = 4 | 8;
const SUCCESS: i32 = 0;

/// `AudioStreamBasicDescription`
#[repr(C)]
struct AudioFormat {
    rate: f64,
    kind: u32,
    flags: u32,
    bytes_per_packet: u32,
    frames_per_packet: u32,
    bytes_per_frame: u32,
    channels: u32,
    bits: u32,
    reserved: u32,
}

/// The first fields of `AudioQueueBuffer`.
#[repr(C)]
struct Buffer {
    capacity: u32,
    samples: *mut [i16; AUDIO_BLOCK],
    bytes: u32,
}

type Queue = *mut c_void;
/// Carries the addresses of buffers that have been played.
type BufferSender = Sender<usize>;

#[link(name = "AudioToolbox", kind = "framework")]
unsafe extern "C" {
    fn AudioQueueNewOutput(
        format: *const AudioFormat,
        callback: extern "C" fn(*const c_void, Queue, *mut Buffer),
        user: *const c_void,
        run_loop: *const c_void,
        run_loop_mode: *const c_void,
        flags: u32,
        queue: *mut Queue,
    ) -> i32;
    fn AudioQueueAllocateBuffer(queue: Queue, bytes: u32, buffer: *mut *mut Buffer) -> i32;
    fn AudioQueueEnqueueBuffer(queue: Queue, buffer: *mut Buffer, _: u32, _: *const c_void) -> i32;
    fn AudioQueueStart(queue: Queue, time: *const c_void) -> i32;
    fn AudioQueueDispose(queue: Queue, at_once: u8) -> i32;
}

extern "C" fn return_buffer(returns: *const c_void, _: Queue, buffer: *mut Buffer) {
    // SAFETY: this is the `BufferSender` that `open` made, which is never freed.
    let returns = unsafe { &*returns.cast::<BufferSender>() };
    _ = returns.send(buffer as usize);
}

pub(crate) struct Device {
    queue: Queue,
    free_buffers: Receiver<usize>,
}

impl Device {
    pub fn open() -> Option<Self> {
        let format = AudioFormat {
            rate: SAMPLE_RATE.into(),
            kind: u32::from_be_bytes(*b"lpcm"),
            flags: SIGNED_AND_PACKED,
            bytes_per_packet: 2,
            frames_per_packet: 1,
            bytes_per_frame: 2,
            channels: 1,
            bits: 16,
            reserved: 0,
        };
        let (returns, free_buffers) = channel();
        let returns = Box::into_raw(Box::<BufferSender>::new(returns)) as *const c_void;
        let mut queue = ptr::null_mut();
        let none = ptr::null();
        // SAFETY: these are the types in AudioQueue.h. With no run loop the callback runs on the
        // queue's own thread, and a `Sender` may be shared with that.
        unsafe {
            if AudioQueueNewOutput(&format, return_buffer, returns, none, none, 0, &mut queue)
                != SUCCESS
            {
                return None;
            }
            let mut device = Self { queue, free_buffers };
            for _ in 0..QUEUE_LENGTH {
                let mut buffer = ptr::null_mut();
                if AudioQueueAllocateBuffer(queue, BLOCK_BYTES, &mut buffer) != SUCCESS {
                    return None;
                }
                return_buffer(returns, queue, buffer);
                device.send(&[0; AUDIO_BLOCK]);
            }
            (AudioQueueStart(queue, none) == SUCCESS).then_some(device)
        }
    }

    /// Waits for room, and returns whether the device still works.
    pub fn send(&mut self, block: &[i16]) -> bool {
        let Ok(address) = self.free_buffers.recv_timeout(DEVICE_TIMEOUT) else { return false };
        let buffer = address as *mut Buffer;
        // SAFETY: the buffer holds a block, and is ours until it is queued again.
        unsafe {
            (*(*buffer).samples).copy_from_slice(block);
            (*buffer).bytes = BLOCK_BYTES;
            AudioQueueEnqueueBuffer(self.queue, buffer, 0, ptr::null()) == SUCCESS
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the queue is live, and neither it nor its buffers are used again.
        unsafe { AudioQueueDispose(self.queue, 1) };
    }
}
