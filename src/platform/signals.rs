//! Ctrl+C and `kill` ask the game to quit, so that it can write its recording first.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The program's one global: a signal handler can reach nothing else.
static HAS_COME: AtomicBool = AtomicBool::new(false);

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}

#[cfg(unix)]
pub(crate) fn listen() {
    use std::ffi::c_int;

    // These are the same on every Unix.
    const SIGHUP: c_int = 1;
    const SIGINT: c_int = 2;
    const SIGTERM: c_int = 15;
    const DEFAULT: usize = 0;
    const IGNORE: usize = 1;

    unsafe extern "C" {
        /// Returns the handler that there was.
        fn signal(number: c_int, handler: usize) -> usize;
    }

    extern "C" fn note(number: c_int) {
        HAS_COME.store(true, Relaxed);
        // SAFETY: `signal` may be called in a handler. A second signal now ends even a stuck game.
        unsafe { signal(number, DEFAULT) };
    }

    let handler = note as extern "C" fn(c_int) as usize;
    // SAFETY: the handler does only what is allowed in one.
    unsafe {
        signal(SIGINT, handler);
        signal(SIGTERM, handler);
        // `nohup` starts the game with this one ignored, and so it stays.
        if signal(SIGHUP, IGNORE) != IGNORE {
            signal(SIGHUP, handler);
        }
    }
}

/// Ctrl+C, Ctrl+Break, and closing the console.
#[cfg(windows)]
pub(crate) fn listen() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, adds: i32) -> i32;
    }

    /// Runs on a thread of its own, and Windows ends the game when it returns. So it gives the
    /// game time to end by itself, within the five seconds that closing a console allows.
    extern "system" fn note(_event: u32) -> i32 {
        HAS_COME.store(true, Relaxed);
        std::thread::sleep(std::time::Duration::from_secs(4));
        0
    }

    // SAFETY: the handler has the type that Windows calls, and lives as long as the program.
    unsafe { SetConsoleCtrlHandler(note, 1) };
}
