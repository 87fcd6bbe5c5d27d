//! The desktop version of `disk`, which uses real files.

#[path = "lock.rs"]
mod lock;

pub(crate) use lock::Lock;

use super::{LARGEST_FILE, Limit, reason, resolved, with_suffix, write};
use serde::{Deserialize, Serialize};
use std::fs::{self, DirBuilder, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Whether anything has this path, even a broken link.
pub(crate) fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// Reads a regular file. An error is the reason why it cannot be read.
pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, String> {
    // Check this before opening, because opening a pipe waits for a writer.
    if !fs::metadata(path).map_err(|error| reason(&error))?.is_file() {
        return Err("it is not a regular file".into());
    }
    limit.read(File::open(path).map_err(|error| reason(&error))?)
}

/// A file's new bytes, written to a temporary file. Renaming that replaces the file in one step.
#[derive(Serialize, Deserialize)]
pub(super) struct Staged {
    #[serde(rename = "scratch")]
    temp_file: PathBuf,
    target: PathBuf,
    /// The target's `stamp` before it is replaced.
    old: Option<(SystemTime, u64)>,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        // If the path is a link, replace the file that it points to and keep the link.
        let target = canonical(path).unwrap_or_else(|| resolved(path));
        let permissions = fs::metadata(&target).map(|metadata| metadata.permissions()).ok();
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err("it is read-only".into());
        }
        let temp_file = with_suffix(&target, &format!(".{}.tmp", std::process::id()));
        let staged = Self { temp_file, old: stamp(&target), target };
        let mut file = change(|| File::create(&staged.temp_file))?;
        // Some file systems have no permissions, so an error here must not stop the save.
        if let Some(permissions) = permissions {
            _ = file.set_permissions(permissions);
        }
        change(|| file.write_all(bytes).and_then(|()| file.sync_all()))?;
        Ok(staged)
    }

    pub fn commit(&self) -> Result<(), String> {
        rename(&self.temp_file, &self.target)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if exists(&self.temp_file) {
            _ = remove(&self.temp_file);
        }
    }
}

/// A file that lists the staged files while they are being renamed.
pub(super) struct Journal(PathBuf);

impl Journal {
    pub fn begin(path: &Path, staged: &[Staged]) -> Result<Self, String> {
        // A path that is not Unicode cannot be listed, but that must not stop the save.
        write(path, &serde_json::to_vec(staged).unwrap_or_default())?;
        Ok(Self(path.to_owned()))
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        _ = remove(&self.0);
    }
}

/// Finishes an interrupted `write_all`, unless one of its files has been changed since then.
pub(crate) fn finish_journal(path: &Path) {
    let Ok(bytes) = read(path, LARGEST_FILE) else { return };
    let _journal = Journal(path.to_owned());
    let mut staged: Vec<Staged> = serde_json::from_slice(&bytes).unwrap_or_default();
    staged.retain(|file| exists(&file.temp_file));
    if staged.iter().all(|file| stamp(&file.target) == file.old) {
        for file in &staged {
            _ = file.commit();
        }
    }
}

/// Every change to a file goes through here, so that a test can make any one of them fail.
fn change<T>(work: impl FnOnce() -> io::Result<T>) -> Result<T, String> {
    #[cfg(test)]
    crate::platform::disk::faults::check()?;
    work().map_err(|error| reason(&error))
}

/// Checks that `write` would work, without changing anything.
pub(crate) fn check_writable(path: &Path) -> Result<(), String> {
    Staged::new(path, &[]).map(drop)
}

/// If `path` is one of our temporary files, returns the file that it was going to replace.
pub(crate) fn target_of_temp_file(path: &Path) -> Option<PathBuf> {
    let numbered = path.with_extension("");
    let has_process = numbered.extension()?.to_str()?.parse::<u32>().is_ok();
    (has_process && path.extension()? == "tmp").then(|| numbered.with_extension(""))
}

/// Removes the temporary files that killed processes left for `path`. Nobody may be writing it now.
pub(crate) fn remove_temp_files(path: &Path) {
    let path = resolved(path);
    for other in list(&path.with_file_name("")) {
        if target_of_temp_file(&other).as_ref() == Some(&path) {
            _ = remove(&other);
        }
    }
}

pub(crate) fn make_folder(path: &Path) -> Result<(), String> {
    make_folder_with(&mut DirBuilder::new(), path)
}

/// Makes a folder that only its owner can read. An existing folder is not changed.
pub(crate) fn make_private_folder(path: &Path) -> Result<(), String> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    make_folder_with(&mut builder, path)
}

fn make_folder_with(builder: &mut DirBuilder, path: &Path) -> Result<(), String> {
    let made = builder.recursive(true).create(path);
    made.map_err(|error| format!("cannot make {}: {}", path.display(), reason(&error)))
}

/// Lists a folder's contents, sorted by name. An unreadable folder gives an empty list.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Returns the path with every link followed, or `None` if it does not exist.
pub(crate) fn canonical(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// Returns a file's modification time and size.
pub(crate) fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub(crate) fn remove(file: &Path) -> Result<(), String> {
    change(|| fs::remove_file(file))
}

/// Removes a folder and everything in it. Links are removed, and not followed.
pub(crate) fn remove_folder(folder: &Path) -> Result<(), String> {
    change(|| fs::remove_dir_all(folder))
}

/// Renames a file or a whole folder.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), String> {
    change(|| fs::rename(from, to))
}

pub(crate) fn now() -> SystemTime {
    SystemTime::now()
}

/// Returns a random number that differs on every call, and in every copy of the game.
pub(crate) fn entropy() -> u64 {
    RandomState::new().hash_one(())
}
