//! The window features that miniquad does not provide on Windows.
#![allow(unsafe_code)]

use macroquad::miniquad::window::{screen_size, set_ime_enabled, set_window_size};
use std::ffi::{OsString, c_void};
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr;
use std::sync::mpsc::{Receiver, Sender, channel};

const WM_DROPFILES: u32 = 0x233;

type Handle = *mut c_void;
/// `SUBCLASSPROC`. Its last argument is the data that it was installed with.
type MessageFilter =
    extern "system" fn(Handle, u32, usize, isize, usize, &Sender<PathBuf>) -> isize;

#[link(name = "opengl32")]
unsafe extern "system" {
    fn wglGetCurrentDC() -> Handle;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn WindowFromDC(context: Handle) -> Handle;
    fn SetCapture(window: Handle) -> Handle;
    fn ReleaseCapture() -> i32;
}

#[link(name = "shell32")]
unsafe extern "system" {
    fn DragQueryFileW(files: Handle, index: u32, path: *mut u16, capacity: u32) -> u32;
    fn DragFinish(files: Handle);
}

#[link(name = "comctl32")]
unsafe extern "system" {
    fn SetWindowSubclass(
        window: Handle,
        filter: MessageFilter,
        id: usize,
        data: *const c_void,
    ) -> i32;
    fn DefSubclassProc(window: Handle, message: u32, word: usize, long: isize) -> isize;
}

/// Receives the first dropped file. miniquad does not report drops here, and panics on a folder.
extern "system" fn catch_drop(
    window: Handle,
    message: u32,
    word: usize,
    long: isize,
    _id: usize,
    dropped: &Sender<PathBuf>,
) -> isize {
    // SAFETY: these are the types in the Windows headers. With this message `word` is the list of
    // files, and the buffer has room for the path and its final NUL.
    unsafe {
        if message != WM_DROPFILES {
            return DefSubclassProc(window, message, word, long);
        }
        let files = word as Handle;
        let length = DragQueryFileW(files, 0, ptr::null_mut(), 0);
        let mut path = vec![0; length as usize + 1];
        DragQueryFileW(files, 0, path.as_mut_ptr(), length + 1);
        DragFinish(files);
        _ = dropped.send(OsString::from_wide(&path[..length as usize]).into());
    }
    0
}

pub(crate) struct Window {
    pub dropped_files: Receiver<PathBuf>,
    handle: Handle,
    holds_pointer: bool,
    /// The size to restore after full screen.
    size: (f32, f32),
}

impl Window {
    pub fn prepare(size: (f32, f32)) -> Self {
        // An input method editor would treat WASD as the start of a word.
        set_ime_enabled(false);
        // SAFETY: these are the types in the Windows headers, and this thread draws in the window.
        let handle = unsafe { WindowFromDC(wglGetCurrentDC()) };
        let (sender, dropped_files) = channel::<PathBuf>();
        // SAFETY: as above. The sender is never freed, so it lasts as long as the window.
        unsafe { SetWindowSubclass(handle, catch_drop, 0, Box::into_raw(Box::new(sender)).cast()) };
        Self { dropped_files, handle, holds_pointer: false, size }
    }

    /// Captures the pointer, so that releasing a button outside the window is reported too.
    pub fn capture_pointer(&mut self, holds: bool) {
        if holds == self.holds_pointer {
            return;
        }
        self.holds_pointer = holds;
        // SAFETY: the window is live, and this is its thread.
        unsafe {
            if holds {
                SetCapture(self.handle);
            } else {
                ReleaseCapture();
            }
        }
    }

    /// Call this just after switching full screen. Otherwise miniquad keeps the full screen's size.
    pub fn fix_size_after_full_screen(&mut self, is_full_screen: bool) {
        if is_full_screen {
            self.size = screen_size();
        } else {
            set_window_size(self.size.0 as u32, self.size.1 as u32);
        }
    }
}
