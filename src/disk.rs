//! Careful reading and writing of files: never unbounded, stuck on a pipe or half written.

#[path = "platform/lock.rs"]
mod lock;

pub(crate) use lock::Lock;

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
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

/// Writes beside `path` and then renames, so that the file is always either all old or all new.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    with_scratch_file(path, |mut file, scratch, target| {
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(scratch, target)
    })
}

/// Whether `write` could work, without changing anything.
pub(crate) fn check_writable(path: &Path) -> Result<(), String> {
    with_scratch_file(path, |_, scratch, _| fs::remove_file(scratch))
}

fn with_scratch_file(
    path: &Path,
    work: impl FnOnce(File, &Path, &Path) -> io::Result<()>,
) -> Result<(), String> {
    // Through a link, it is the file that is replaced and not the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&target).map(|metadata| metadata.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err("it is read-only".into());
    }
    let scratch = with_suffix(&target, &format!(".{}.tmp", std::process::id()));
    let written = File::create(&scratch).and_then(|file| {
        // Some file systems have no permissions to set, which is no reason to lose the file.
        if let Some(permissions) = permissions {
            _ = file.set_permissions(permissions);
        }
        work(file, &scratch, &target)
    });
    written.map_err(|error| {
        _ = fs::remove_file(&scratch);
        reason(&error)
    })
}

/// Removes what killed processes left half written beside `path`. Nobody may be writing it now.
pub(crate) fn remove_scratch_files(path: &Path) {
    let start = format!("{}.", path.file_name().unwrap_or_default().to_string_lossy());
    for other in list(&path.with_file_name("")) {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        let process = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".tmp"));
        if process.is_some_and(|process| process.parse::<u32>().is_ok()) {
            _ = fs::remove_file(&other);
        }
    }
}

pub(crate) fn make_folder(path: &Path) -> Result<(), String> {
    make_folder_by(&mut DirBuilder::new(), path)
}

/// For its owner alone. One that is there already stays as it is.
pub(crate) fn make_private_folder(path: &Path) -> Result<(), String> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    make_folder_by(&mut builder, path)
}

fn make_folder_by(builder: &mut DirBuilder, path: &Path) -> Result<(), String> {
    let made = builder.recursive(true).create(path);
    made.map_err(|error| format!("cannot make {}: {}", path.display(), reason(&error)))
}

/// What is in a folder, by name. A folder that cannot be read is empty.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

/// The path with the lowest number from 1 that nothing has yet.
pub(crate) fn unused_path(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !exists(path)).unwrap_or_default()
}

/// One spelling for a file that need not be there yet, whichever way its folder was reached.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through =
        |folder| Some(fs::canonicalize(folder).ok()?.join(path.strip_prefix(folder).ok()?));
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
