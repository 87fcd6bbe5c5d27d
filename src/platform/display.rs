//! Finding a display on Linux before macroquad looks, because it panics when there is none.
#![allow(unsafe_code)]

use super::library::function;
use macroquad::miniquad::conf::LinuxBackend;
use std::ffi::{CStr, c_char, c_void};
use std::{env, ptr};

const X11: &CStr = c"libX11.so.6";
const WAYLAND: &CStr = c"libwayland-client.so.0";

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
