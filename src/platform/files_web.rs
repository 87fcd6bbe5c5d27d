//! The part of `disk` that, in a browser, is its storage. A file is one entry, named by its path,
//! and a folder is there for as long as it holds a file.

use super::Limit;
use crate::platform::browser::{ask_text, tell};
use macroquad::miniquad::date;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

fn topic(subject: &str, path: &Path) -> String {
    format!("{subject} {}", path.components().collect::<PathBuf>().display())
}

/// When it was written, in milliseconds, and its bytes, each as the character with that number.
fn entry(path: &Path) -> Option<(u64, String)> {
    let entry = ask_text(&topic("file", path))?;
    let (time, text) = entry.split_once(' ')?;
    Some((time.parse().ok()?, text.into()))
}

/// At any depth.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let listing = ask_text(&topic("files", folder));
    listing.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

pub(crate) fn exists(path: &Path) -> bool {
    entry(path).is_some() || is_folder(path)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    !files_in(path).is_empty()
}

pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, String> {
    let (_, text) = entry(path).ok_or("no such file")?;
    limit.read(&text.chars().map(|c| c as u8).collect::<Vec<_>>()[..])
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let text: String = bytes.iter().copied().map(char::from).collect();
    tell(&topic("file", path), &format!("{} {text}", (date::now() * 1000.0) as u64))
}

pub(crate) fn remove(file: &Path) -> Result<(), String> {
    tell(&topic("remove", file), "")
}

/// Nothing is removed until all of it has been copied.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), String> {
    let files = if is_folder(from) { files_in(from) } else { vec![from.to_owned()] };
    let place_of = |file: &Path| to.join(file.strip_prefix(from).unwrap_or(file));
    let copied = files.iter().try_for_each(|file| {
        let entry = ask_text(&topic("file", file)).ok_or("no such file")?;
        tell(&topic("file", &place_of(file)), &entry)
    });
    for file in files {
        remove(&if copied.is_ok() { file } else { place_of(&file) })?;
    }
    copied
}

pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let child = |file: PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
    let mut paths: Vec<_> = files_in(folder).into_iter().filter_map(child).collect();
    paths.sort();
    paths.dedup();
    paths
}

pub(crate) fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let (time, text) = entry(path)?;
    Some((SystemTime::UNIX_EPOCH + Duration::from_millis(time), text.len() as u64))
}

/// There are no links.
pub(crate) fn canonical(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| path.components().collect())
}

pub(crate) fn check_writable(path: &Path) -> Result<(), String> {
    let scratch = super::with_suffix(path, ".tmp");
    write(&scratch, &[]).and_then(|()| remove(&scratch))
}

/// An entry is written whole or not at all, so there are none.
pub(crate) fn remove_scratch_files(_: &Path) {}

pub(crate) fn make_folder(_: &Path) -> Result<(), String> {
    Ok(())
}

pub(crate) use make_folder as make_private_folder;

/// The standard library's own is the same in every tab.
pub(crate) fn entropy() -> u64 {
    ask_text("random").and_then(|number| number.parse().ok()).unwrap_or(date::now().to_bits())
}

/// One of the browser's own, which it lets go of when the tab ends, however that happens.
pub(crate) struct Lock(PathBuf);

impl Lock {
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        let is_taken = !Self::is_held(path) && tell(&topic("lock", path), "").is_ok();
        Ok(is_taken.then(|| Self(path.to_owned())))
    }

    pub fn is_held(path: &Path) -> bool {
        ask_text(&topic("lock", path)).is_some()
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = tell(&topic("unlock", &self.0), "");
    }
}
