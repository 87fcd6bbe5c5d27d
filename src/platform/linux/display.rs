//! Information about the Linux display that macroquad does not provide.
#![allow(unsafe_code)]

use super::library::function;
use crate::platform::keymap::{Keymap, PhysicalKey};
use crate::platform::system::{Backend, System};
use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use std::{env, ptr, slice};

const X11: &CStr = c"libX11.so.6";
const WAYLAND: &CStr = c"libwayland-client.so.0";

/// Checks for a display before the window opens, because macroquad panics if there is none.
pub(crate) fn find() -> Result<System, String> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("DISPLAY") && can_connect(X11, c"XOpenDisplay") {
        Ok(System { keymap: || keymap().unwrap_or_default(), ..System::plain(Backend::X11) })
    } else if is_set("WAYLAND_DISPLAY") && can_connect(WAYLAND, c"wl_display_connect") {
        Ok(System::plain(Backend::Wayland))
    } else if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        Err("the display that DISPLAY or WAYLAND_DISPLAY names does not answer".into())
    } else {
        Err("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set".into())
    }
}

/// Tries to connect. The connection stays open, as an X server resets when its last client leaves.
fn can_connect(library: &CStr, connect: &CStr) -> bool {
    type Connect = unsafe extern "C" fn(*const c_char) -> *mut c_void;
    // SAFETY: both libraries' functions have this type, and take null for the default display.
    unsafe {
        function::<Connect>(library, connect).is_some_and(|connect| !connect(ptr::null()).is_null())
    }
}

/// The window's own connection, if it is an X11 window drawn through GLX.
fn connection() -> Option<*mut c_void> {
    type CurrentDisplay = unsafe extern "C" fn() -> *mut c_void;
    // SAFETY: this is the type in GL/glx.h.
    let display = unsafe { function::<CurrentDisplay>(c"libGL.so.1", c"glXGetCurrentDisplay")?() };
    (!display.is_null()).then_some(display)
}

/// Whether the window has events waiting.
///
/// macroquad can sleep until an event comes, but then it misses requests to close or to repaint. So
/// we check the queue ourselves.
pub(crate) fn has_events() -> Option<bool> {
    type Pending = unsafe extern "C" fn(*mut c_void) -> c_int;
    let display = connection()?;
    // SAFETY: this is the type in X11/Xlib.h, and the display is live.
    unsafe { Some(function::<Pending>(X11, c"XPending")?(display) > 0) }
}

/// Reads the keymap. This is done for every key press, because the layout can change at any time.
fn keymap() -> Option<Keymap> {
    type Range = unsafe extern "C" fn(*mut c_void, *mut c_int, *mut c_int) -> c_int;
    type Mapping = unsafe extern "C" fn(*mut c_void, u8, c_int, *mut c_int) -> *mut c_ulong;
    type Query = unsafe extern "C" fn(*mut c_void, *mut [u8; 32]) -> c_int;
    type Free = unsafe extern "C" fn(*mut c_ulong) -> c_int;
    type ToCharacter = unsafe extern "C" fn(u32) -> u32;
    let display = connection()?;
    let [mut first, mut last, mut columns] = [0; 3];
    let mut down = [0; 32];
    let mut keys = Vec::new();
    // SAFETY: these are the types in X11/Xlib.h and xkbcommon.h, and the display is live. The table
    // has `columns` keysyms for each key that was asked for, and is not used once it is freed.
    unsafe {
        let to_character = function::<ToCharacter>(c"libxkbcommon.so.0", c"xkb_keysym_to_utf32")?;
        let free = function::<Free>(X11, c"XFree")?;
        function::<Query>(X11, c"XQueryKeymap")?(display, &mut down);
        function::<Range>(X11, c"XDisplayKeycodes")?(display, &mut first, &mut last);
        let count = last - first + 1;
        let mapping = function::<Mapping>(X11, c"XGetKeyboardMapping")?;
        let table = mapping(display, first as u8, count, &mut columns);
        if table.is_null() || columns < 1 {
            return None;
        }
        let rows =
            slice::from_raw_parts(table, (count * columns) as usize).chunks(columns as usize);
        for (number, keysyms) in (first as usize..).zip(rows) {
            let typed = keysyms.iter().map(|&keysym| to_character(keysym as u32));
            keys.push(PhysicalKey {
                number,
                keysym: keysyms[0] as u32,
                characters: typed.filter_map(char::from_u32).collect(),
                is_down: down[number / 8] & (1 << (number % 8)) != 0,
            });
        }
        free(table);
    }
    Some(Keymap(keys))
}
