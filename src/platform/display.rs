//! Two questions for the Linux display that macroquad cannot ask for us.
#![allow(unsafe_code)]

use super::library::function;
use macroquad::miniquad::conf::LinuxBackend;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::{env, ptr};

const X11: &CStr = c"libX11.so.6";
const WAYLAND: &CStr = c"libwayland-client.so.0";

/// We look first, because macroquad panics when there is no display.
pub(super) fn find() -> Result<LinuxBackend, String> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("DISPLAY") && answers(X11, c"XOpenDisplay") {
        Ok(LinuxBackend::X11Only)
    } else if is_set("WAYLAND_DISPLAY") && answers(WAYLAND, c"wl_display_connect") {
        Ok(LinuxBackend::WaylandOnly)
    } else if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        Err("the display that DISPLAY or WAYLAND_DISPLAY names does not answer".into())
    } else {
        Err("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set".into())
    }
}

/// The connection is left open: an X server with no other client resets when its last one leaves.
fn answers(library: &CStr, connect: &CStr) -> bool {
    type Connect = unsafe extern "C" fn(*const c_char) -> *mut c_void;
    // SAFETY: both libraries' functions have this type, and take null for the default display.
    unsafe {
        function::<Connect>(library, connect).is_some_and(|connect| !connect(ptr::null()).is_null())
    }
}

/// Whether the window has events waiting, if it is an X11 window drawn through GLX.
///
/// macroquad can sleep until an event comes, but then it sleeps through a request to close or to
/// repaint. So we look at the queue ourselves.
pub(super) fn has_events() -> Option<bool> {
    type CurrentDisplay = unsafe extern "C" fn() -> *mut c_void;
    type Pending = unsafe extern "C" fn(*mut c_void) -> c_int;
    // SAFETY: these are the types in GL/glx.h and X11/Xlib.h. The display is the live one of this
    // thread's GL context, or null, which is not used.
    unsafe {
        let display = function::<CurrentDisplay>(c"libGL.so.1", c"glXGetCurrentDisplay")?();
        let pending = function::<Pending>(X11, c"XPending").filter(|_| !display.is_null())?;
        Some(pending(display) > 0)
    }
}
