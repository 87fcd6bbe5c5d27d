//! Safe file access. Reads have a size limit and never wait on a pipe, and writes are atomic.
//!
//! The `files` module uses real files on a desktop, and the browser's storage on the web.

#[cfg(test)]
pub(crate) mod faults;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod files;

pub(crate) use files::*;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

const MAX_FOLDER_DEPTH: usize = 16;
pub(crate) const LARGEST_FILE: Limit = Limit::mebibytes(256, "a file");

/// The size limit for one kind of file.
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

/// The contents of a file. They are cheap to clone.
pub(crate) type Bytes = Arc<[u8]>;

/// The path and the bytes of a file to write.
pub(crate) type NewFile = (PathBuf, Bytes);

/// Writes a file atomically: afterwards it is either all old or all new.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    Staged::new(path, bytes)?.commit()
}

/// Writes all of the files or none of them, and makes their folders. If the program is killed
/// halfway, `finish_journal` completes the work from the list in the `journal` file.
pub(crate) fn write_all(files: &[NewFile], journal: Option<&Path>) -> Result<(), String> {
    let failure = |path: &Path, reason| format!("cannot save {}: {reason}", path.display());
    let mut staged = Vec::new();
    for (path, bytes) in files {
        make_folder(&path.with_file_name("")).map_err(|reason| failure(path, reason))?;
        remove_temp_files(path);
        staged.push(Staged::new(path, bytes).map_err(|reason| failure(path, reason))?);
    }
    let _journal = match journal {
        Some(path) if files.len() > 1 => Some(Journal::begin(path, &staged)?),
        _ => None,
    };
    let mut replaced = Vec::new();
    for ((path, _), file) in files.iter().zip(&staged) {
        let old = read(path, LARGEST_FILE).ok();
        if let Err(reason) = file.commit() {
            roll_back(replaced);
            return Err(failure(path, reason));
        }
        replaced.push((path, old));
    }
    Ok(())
}

/// Undoes writes, newest first, so that there is always enough space for the old contents.
fn roll_back(replaced: Vec<(&PathBuf, Option<Vec<u8>>)>) {
    for (path, old) in replaced.into_iter().rev() {
        _ = match old {
            Some(old) => write(path, &old),
            None => remove(path),
        };
    }
}

/// Lists every file in a folder and its subfolders. The depth limit stops a loop of links.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut folders = vec![folder.to_owned()];
    for _ in 0..MAX_FOLDER_DEPTH {
        let entries = folders.iter().flat_map(|folder| list(folder));
        let (inner, found): (Vec<_>, Vec<_>) = entries.partition(|path| is_folder(path));
        files.extend(found);
        folders = inner;
    }
    files
}

/// How many bytes a folder holds.
pub(crate) fn size_of(folder: &Path) -> u64 {
    files_under(folder).iter().filter_map(|file| stamp(file)).map(|(_, size)| size).sum()
}

/// Turns each byte into the character with that number, so any file fits in JSON or browser
/// storage.
pub(crate) fn bytes_as_text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// The opposite of `bytes_as_text`.
pub(crate) fn text_as_bytes(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

/// Reads a path that the user typed or pasted. A file manager may have put quotes around it.
pub(crate) fn typed_path(typed: &str) -> &Path {
    Path::new(typed.trim().trim_matches(['"', '\'']))
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    stamp(path).map(|(time, _)| time)
}

/// Returns the first numbered path that does not exist, counting from 1.
pub(crate) fn unused_path(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !exists(path)).unwrap_or_default()
}

/// Returns an absolute path with the links in its folders followed. The file does not have to
/// exist.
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

/// Returns the system's message for an error, without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}
