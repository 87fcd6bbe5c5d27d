//! System libraries opened at run time, so that the game builds without their headers.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};

const RTLD_NOW: c_int = 2;

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

/// Finds a function in a library, or returns `None` if either is missing. The library is never
/// closed.
///
/// # Safety
/// `F` must be the function's true type: an `unsafe extern "C" fn`.
pub(crate) unsafe fn function<F: Copy>(library: &CStr, name: &CStr) -> Option<F> {
    // SAFETY: both names end in a NUL, null results are not used, and the caller guarantees `F`.
    unsafe {
        let library = dlopen(library.as_ptr(), RTLD_NOW);
        if library.is_null() {
            return None;
        }
        let address = dlsym(library, name.as_ptr());
        if address.is_null() { None } else { Some(std::mem::transmute_copy(&address)) }
    }
}
