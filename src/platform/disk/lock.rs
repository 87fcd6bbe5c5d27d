//! A file lock that the operating system releases when its process ends, even after a crash. So a
//! lock is never left behind, and no timeout or process id is needed to detect that.
//!
//! This file uses `unsafe` because Unix needs `flock`, which Rust 1.85 does not provide.
#![allow(unsafe_code)]

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

const TRIES: u32 = 100;
const PAUSE: Duration = Duration::from_millis(5);

/// The lock is held until this value is dropped.
pub(crate) struct Lock {
    _file: File,
}

/// Checking a lock blocks `take` for a moment, but does not block other checks.
#[derive(Clone, Copy)]
enum Purpose {
    Hold,
    Check,
}

impl Lock {
    /// Returns `None` if the lock is already held. The file is created if needed, and never
    /// removed.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        match open(OpenOptions::new().write(true).create(true), path, Purpose::Hold) {
            Ok(file) => Ok(Some(Self { _file: file })),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Waits for a lock that is held only during a save. Returns `None` after half a second.
    pub fn wait_for(path: &Path) -> io::Result<Option<Self>> {
        for _ in 0..TRIES {
            if let Some(lock) = Self::take(path)? {
                return Ok(Some(lock));
            }
            std::thread::sleep(PAUSE);
        }
        Ok(None)
    }

    pub fn is_held(path: &Path) -> bool {
        open(OpenOptions::new().read(true), path, Purpose::Check)
            .is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }
}

#[cfg(unix)]
fn open(options: &mut OpenOptions, path: &Path, purpose: Purpose) -> io::Result<File> {
    use std::ffi::c_int;
    use std::os::fd::AsRawFd;

    // These have the same numbers on Linux, macOS and the BSDs.
    const SHARED: c_int = 1;
    const EXCLUSIVE: c_int = 2;
    const DO_NOT_WAIT: c_int = 4;
    unsafe extern "C" {
        fn flock(file: c_int, operation: c_int) -> c_int;
    }

    let file = options.open(path)?;
    let kind = match purpose {
        Purpose::Hold => EXCLUSIVE,
        Purpose::Check => SHARED,
    };
    // SAFETY: the call takes two numbers, and touches none of our memory.
    let has_failed = unsafe { flock(file.as_raw_fd(), kind | DO_NOT_WAIT) } != 0;
    // Some network drives have no locks, but that must not stop the save.
    if has_failed && io::Error::last_os_error().kind() == ErrorKind::WouldBlock {
        return Err(ErrorKind::WouldBlock.into());
    }
    Ok(file)
}

#[cfg(windows)]
fn open(options: &mut OpenOptions, path: &Path, purpose: Purpose) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARING_VIOLATION: i32 = 32;
    const SHARE_NOTHING: u32 = 0;
    const SHARE_READING: u32 = 1;

    let sharing = match purpose {
        Purpose::Hold => SHARE_NOTHING,
        Purpose::Check => SHARE_READING,
    };
    match options.share_mode(sharing).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {
            Err(ErrorKind::WouldBlock.into())
        }
        opened => opened,
    }
}
