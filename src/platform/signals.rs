//! Ctrl+C and `kill` ask the game to quit, so that it can write its recording first.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether a quit signal has arrived. It is the only global, as a handler can reach nothing else.
static QUIT_REQUESTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn quit_was_requested() -> bool {
    QUIT_REQUESTED.load(Relaxed)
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
        /// Returns the previous handler.
        fn signal(number: c_int, handler: usize) -> usize;
    }

    extern "C" fn on_signal(number: c_int) {
        QUIT_REQUESTED.store(true, Relaxed);
        // SAFETY: `signal` may be called in a handler. A second signal now ends even a stuck game.
        unsafe { signal(number, DEFAULT) };
    }

    let handler = on_signal as extern "C" fn(c_int) as usize;
    // SAFETY: the handler does only what a signal handler is allowed to do.
    unsafe {
        signal(SIGINT, handler);
        signal(SIGTERM, handler);
        // `nohup` starts the game with SIGHUP ignored, and it must stay ignored.
        if signal(SIGHUP, IGNORE) != IGNORE {
            signal(SIGHUP, handler);
        }
    }
}

/// Listens for Ctrl+C, Ctrl+Break and the console closing.
#[cfg(windows)]
pub(crate) fn listen() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, adds: i32) -> i32;
    }

    /// Runs on its own thread, and Windows ends the game when it returns. So it waits for the game
    /// to quit by itself, within the 5 seconds that Windows allows after a console closes.
    extern "system" fn on_signal(_event: u32) -> i32 {
        QUIT_REQUESTED.store(true, Relaxed);
        std::thread::sleep(std::time::Duration::from_secs(4));
        0
    }

    // SAFETY: the handler has the type that Windows calls, and lives as long as the program.
    unsafe { SetConsoleCtrlHandler(on_signal, 1) };
}
