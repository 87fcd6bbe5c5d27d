//! What miniquad leaves undone for a window on Windows.
#![allow(unsafe_code)]

use crate::draw::SCREEN;
use macroquad::miniquad::window::{screen_size, set_ime_enabled, set_window_size};
use std::ffi::c_void;

type Handle = *mut c_void;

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
    fn DragAcceptFiles(window: Handle, accepts: i32);
}

pub(super) struct Window {
    handle: Handle,
    holds_pointer: bool,
    /// What to go back to from full screen.
    size: (f32, f32),
}

impl Window {
    pub fn prepare() -> Self {
        // An input method would take WASD for the start of a word.
        set_ime_enabled(false);
        // SAFETY: these are the types in the Windows headers, and this thread draws in the window.
        let handle = unsafe { WindowFromDC(wglGetCurrentDC()) };
        // The game has no use for a dropped file, and miniquad panics on a dropped folder.
        // SAFETY: as above.
        unsafe { DragAcceptFiles(handle, 0) };
        Self { handle, holds_pointer: false, size: (SCREEN.width as f32, SCREEN.height as f32) }
    }

    /// While it is held, a release outside the window is reported too.
    pub fn hold_pointer(&mut self, holds: bool) {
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

    /// Call this just after asking for the change. miniquad would keep the screen's size.
    pub fn follow_full_screen(&mut self, is_full_screen: bool) {
        if is_full_screen {
            self.size = screen_size();
        } else {
            set_window_size(self.size.0 as u32, self.size.1 as u32);
        }
    }
}
