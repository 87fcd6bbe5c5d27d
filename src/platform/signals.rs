//! Ctrl+C and `kill` ask the game to quit, so that it can write its recording first.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// SIGHUP, SIGINT and SIGTERM, which have these numbers on every Unix.
const ENDING_SIGNALS: [c_int; 3] = [1, 2, 15];

/// The program's one global: a signal handler can reach nothing else.
static HAS_COME: AtomicBool = AtomicBool::new(false);

type Handler = Option<extern "C" fn(c_int)>;

unsafe extern "C" {
    fn signal(number: c_int, handler: Handler) -> usize;
}

extern "C" fn note(number: c_int) {
    HAS_COME.store(true, Relaxed);
    // SAFETY: `signal` may be called in a handler. No handler is the default, so that a second
    // signal ends even a game that is stuck.
    unsafe { signal(number, None) };
}

pub(super) fn listen() {
    for number in ENDING_SIGNALS {
        // SAFETY: the handler does only what is allowed in one.
        unsafe { signal(number, Some(note)) };
    }
}

pub(super) fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}
