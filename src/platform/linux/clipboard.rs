//! Copying on X11, where the program that copied must hand the text to each program that pastes.
//!
//! Most programs, and XWayland, first ask which formats are on offer (`TARGETS`). miniquad refuses
//! that question, so a thread answers here on a connection of its own. It uses XCB, because Xlib
//! ends the whole process if the other program has gone before the answer.
#![allow(unsafe_code)]

use super::library::function;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::mpsc::{Sender, channel};
use std::{ptr, thread};

const XCB: &CStr = c"libxcb.so.1";
const SELECTION_CLEAR: u8 = 29;
const SELECTION_REQUEST: u8 = 30;
const SELECTION_NOTIFY: u32 = 31;
const INPUT_ONLY: u16 = 2;
const ATOM: u32 = 4;
/// The text is sent in one request, and an X server accepts up to 16 MiB per request.
const MAX_BYTES: usize = 15 << 20;

type Connection = *mut c_void;
/// Every event and reply that is used here is 8 numbers long.
type Message = [u32; 8];

unsafe extern "C" {
    fn free(memory: *mut c_void);
}

/// Calls a function of XCB. Each argument is followed by its C type.
macro_rules! xcb {
    ($name:literal($($argument:expr => $kind:ty),*) -> $result:ty) => {
        function::<unsafe extern "C" fn($($kind),*) -> $result>(XCB, $name)?($($argument),*)
    };
}

/// Returns `Some` once the clipboard holds the text. It stays there until something else is copied.
pub(crate) fn offer(text: &str) -> Option<()> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let text = text.to_owned();
    let (owned, is_owned) = channel();
    let work = move || {
        // SAFETY: these are the types in xcb/xcb.h. The connection is not used after it is closed.
        unsafe {
            let link = xcb!(c"xcb_connect"(ptr::null() => *const c_char, ptr::null_mut() => *mut c_int) -> Connection);
            serve(link, &text, &owned);
            xcb!(c"xcb_disconnect"(link => Connection) -> ());
        }
        Some(())
    };
    thread::Builder::new().spawn(work).ok()?;
    is_owned.recv().ok()
}

/// Takes the clipboard, reports that on `owned`, and answers requests until another program takes
/// it.
///
/// # Safety
/// `link` must come from `xcb_connect`.
unsafe fn serve(link: Connection, text: &str, owned: &Sender<()>) -> Option<()> {
    // SAFETY: these are the types in xcb/xproto.h. A failed connection gives no atom, so its setup
    // is never read. Each property is sent with its true length.
    unsafe {
        let atom = |name: &str| {
            let asked = xcb!(c"xcb_intern_atom"(link => Connection, 0 => u8, name.len() as u16 => u16, name.as_ptr() => *const u8) -> Cookie);
            let reply = xcb!(c"xcb_intern_atom_reply"(link => Connection, asked => Cookie, ptr::null_mut() => *mut c_void) -> *mut Message);
            Some(take(reply)?[2])
        };
        let clipboard = atom("CLIPBOARD")?;
        let formats = [atom("TARGETS")?, atom("UTF8_STRING")?, atom("text/plain;charset=utf-8")?];

        let setup = xcb!(c"xcb_get_setup"(link => Connection) -> *const c_void);
        let root = *xcb!(c"xcb_setup_roots_iterator"(setup => *const c_void) -> Screens).first_root;
        let window = xcb!(c"xcb_generate_id"(link => Connection) -> u32);
        xcb!(c"xcb_create_window"(
            link => Connection, 0 => u8, window => u32, root => u32, 0 => i16, 0 => i16, 1 => u16,
            1 => u16, 0 => u16, INPUT_ONLY => u16, 0 => u32, 0 => u32, ptr::null() => *const u32
        ) -> Cookie);
        xcb!(c"xcb_set_selection_owner"(link => Connection, window => u32, clipboard => u32, 0 => u32) -> Cookie);
        let asked =
            xcb!(c"xcb_get_selection_owner"(link => Connection, clipboard => u32) -> Cookie);
        let reply = xcb!(c"xcb_get_selection_owner_reply"(link => Connection, asked => Cookie, ptr::null_mut() => *mut c_void) -> *mut Message);
        if take(reply)?[2] != window {
            return None;
        }
        owned.send(()).ok()?;

        loop {
            let event = take(xcb!(c"xcb_wait_for_event"(link => Connection) -> *mut Message))?;
            let [kind, time, _, requestor, selection, format, mut property, _] = event;
            match kind.to_ne_bytes()[0] {
                SELECTION_CLEAR => return Some(()),
                SELECTION_REQUEST => {}
                _ => continue,
            }
            if formats.contains(&format) {
                let (kind, bits, count, data) = if format == formats[0] {
                    (ATOM, 32, formats.len(), formats.as_ptr().cast())
                } else {
                    (format, 8, text.len(), text.as_ptr())
                };
                xcb!(c"xcb_change_property"(
                    link => Connection, 0 => u8, requestor => u32, property => u32, kind => u32,
                    bits => u8, count as u32 => u32, data => *const u8
                ) -> Cookie);
            } else {
                // An answer with no property is a refusal.
                property = 0;
            }
            let answer =
                [SELECTION_NOTIFY.to_le(), time, requestor, selection, format, property, 0, 0];
            xcb!(c"xcb_send_event"(link => Connection, 0 => u8, requestor => u32, 0 => u32, &answer => &Message) -> Cookie);
            xcb!(c"xcb_flush"(link => Connection) -> c_int);
        }
    }
}

/// The number of a request, which is used to find its reply.
#[repr(C)]
struct Cookie(u32);

/// `xcb_screen_iterator_t`. A screen's first field is its root window.
#[repr(C)]
struct Screens {
    first_root: *const u32,
    remaining: c_int,
    index: c_int,
}

/// Copies an event or a reply, and frees it.
///
/// # Safety
/// `message` must be null, or have just come from XCB.
unsafe fn take(message: *mut Message) -> Option<Message> {
    // SAFETY: XCB allocates at least 32 bytes with `malloc`, and leaves them to its caller.
    unsafe {
        let copy = *message.as_ref()?;
        free(message.cast());
        Some(copy)
    }
}
