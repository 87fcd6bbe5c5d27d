//! Careful reading and writing of files: never unbounded, stuck on a pipe or half written.
//!
//! `files` is the system's own files, or in a browser its storage.

#[cfg_attr(not(target_arch = "wasm32"), path = "platform/files.rs")]
#[cfg_attr(target_arch = "wasm32", path = "platform/files_web.rs")]
mod files;

pub(crate) use files::*;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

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

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    stamp(path).map(|(time, _)| time)
}

/// The path with the lowest number from 1 that nothing has yet.
pub(crate) fn unused_path(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !exists(path)).unwrap_or_default()
}

/// One spelling for a file that need not be there yet, whichever way its folder was reached.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |folder| Some(canonical(folder)?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(through).unwrap_or_else(|| path.clone())
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The system's words for an error, without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}
