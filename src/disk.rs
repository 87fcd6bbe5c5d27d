//! Careful reading and writing of files: never unbounded, never blocking on a pipe.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// The most that a kind of file may hold.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    kibibytes: usize,
    what: &'static str,
}

impl Limit {
    pub const fn kibibytes(kibibytes: usize, what: &'static str) -> Self {
        Self { kibibytes, what }
    }

    pub const fn mebibytes(mebibytes: usize, what: &'static str) -> Self {
        Self::kibibytes(mebibytes * 1024, what)
    }

    pub fn check(self, bytes: usize) -> Result<(), String> {
        let size = match self.kibibytes {
            kibibytes if bytes <= kibibytes * 1024 => return Ok(()),
            kibibytes @ ..1024 => format!("{kibibytes} KiB"),
            kibibytes => format!("{} MiB", kibibytes / 1024),
        };
        Err(format!("it is over {size}, the limit for {}", self.what))
    }

    /// Reads to the end, or refuses as soon as there is too much.
    pub fn read(self, source: impl Read) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let mut bounded = source.take(self.kibibytes as u64 * 1024 + 1);
        bounded.read_to_end(&mut bytes).map_err(|error| reason(&error))?;
        self.check(bytes.len()).map(|()| bytes)
    }
}

/// Whether anything has this name, even a broken link.
pub(crate) fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// A regular file's bytes, or the reason why not.
pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, String> {
    // Asked before opening, because opening a pipe waits for a writer.
    if !fs::metadata(path).map_err(|error| reason(&error))?.is_file() {
        return Err("it is not a regular file".into());
    }
    limit.read(File::open(path).map_err(|error| reason(&error))?)
}

/// The system's words for an error, without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}
