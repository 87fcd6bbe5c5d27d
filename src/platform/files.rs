//! The part of `disk` that is the system's own files.

#[path = "lock.rs"]
mod lock;

pub(crate) use lock::Lock;

use super::{Limit, reason, with_suffix};
use std::fs::{self, DirBuilder, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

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

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// With every link followed. Nothing, if it is not there.
pub(crate) fn canonical(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// When a file was changed, and how long it is.
pub(crate) fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub(crate) fn remove(file: &Path) -> Result<(), String> {
    fs::remove_file(file).map_err(|error| reason(&error))
}

/// A file, or a whole folder.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), String> {
    fs::rename(from, to).map_err(|error| reason(&error))
}

/// A number that differs at every call, and in every copy of the game.
pub(crate) fn entropy() -> u64 {
    RandomState::new().hash_one(())
}
