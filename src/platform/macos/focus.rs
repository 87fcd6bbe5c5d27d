//! Asks macOS whether the window has keyboard focus, which miniquad cannot tell us.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};

type Object = *mut c_void;

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> Object;
    fn sel_registerName(name: *const c_char) -> *const c_void;
    fn objc_msgSend(object: Object, selector: *const c_void) -> Object;
}

/// This is needed because miniquad reports moving the window as a loss of focus.
pub(crate) fn has_focus() -> bool {
    // SAFETY: both methods take nothing and return an object or nil, and this is the main thread.
    unsafe {
        let ask = |object, name: &CStr| objc_msgSend(object, sel_registerName(name.as_ptr()));
        let application = ask(objc_getClass(c"NSApplication".as_ptr()), c"sharedApplication");
        !ask(application, c"keyWindow").is_null()
    }
}
