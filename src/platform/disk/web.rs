//! The web version of `disk`, which uses the browser's storage. A file is one entry, named after
//! its path. A folder exists only while it holds a file.

use super::Limit;
use crate::platform::web::{ask_text, tell};
use macroquad::miniquad::date;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The key of most files is this prefix and the path. The entry holds the time of writing in
/// milliseconds, a space, and then the file as `bytes_as_text` writes it.
const FILE_KEY: &str = "gremlins-file:";
/// Progress and saved games are stored as plain text. Each pair is a path prefix and its key
/// prefix.
const TEXT_KEYS: [(&str, &str); 2] =
    [("/gremlins/games/", "gremlins-save-game-"), ("/gremlins/save", "gremlins-save")];

fn normalised(path: &Path) -> String {
    path.components().collect::<PathBuf>().display().to_string()
}

fn topic(subject: &str, path: &Path) -> String {
    format!("{subject} {}", normalised(path))
}

fn key_of(path: &Path) -> String {
    let path = normalised(path);
    let text_key =
        |(folder, key)| Some(format!("{key}{}", path.strip_prefix(folder)?.strip_suffix(".json")?));
    TEXT_KEYS.into_iter().find_map(text_key).unwrap_or_else(|| format!("{FILE_KEY}{path}"))
}

fn path_of(key: &str) -> Option<PathBuf> {
    let text_path = |(folder, start)| Some(format!("{folder}{}.json", key.strip_prefix(start)?));
    let path = key.strip_prefix(FILE_KEY).map(String::from);
    path.or_else(|| TEXT_KEYS.into_iter().find_map(text_path)).map(PathBuf::from)
}

/// Returns when a file was written, and its bytes. A plain text entry has no time.
fn entry(path: &Path) -> Option<(SystemTime, Vec<u8>)> {
    let key = key_of(path);
    let entry = ask_text(&format!("stored {key}"))?;
    if !key.starts_with(FILE_KEY) {
        return Some((SystemTime::UNIX_EPOCH, entry.into_bytes()));
    }
    let (time, text) = entry.split_once(' ')?;
    let time = SystemTime::UNIX_EPOCH + Duration::from_millis(time.parse().ok()?);
    Some((time, super::text_as_bytes(text)))
}

/// Lists the files in a folder and all its subfolders.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let keys = ask_text("keys").unwrap_or_default();
    let keys: Vec<String> = serde_json::from_str(&keys).unwrap_or_default();
    let paths = keys.iter().filter_map(|key| path_of(key));
    paths.filter(|path| path.starts_with(folder) && path != folder).collect()
}

pub(crate) fn exists(path: &Path) -> bool {
    entry(path).is_some() || is_folder(path)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    !files_in(path).is_empty()
}

pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, String> {
    let (_, bytes) = entry(path).ok_or("no such file")?;
    limit.check(bytes.len()).map(|()| bytes)
}

/// A browser writes an entry atomically, so nothing needs to be stored until `commit`.
pub(super) struct Staged {
    key: String,
    entry: String,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let key = key_of(path);
        let entry = if key.starts_with(FILE_KEY) {
            let text = super::bytes_as_text(bytes);
            format!("{} {text}", (date::now() * 1000.0) as u64)
        } else {
            String::from_utf8_lossy(bytes).into_owned()
        };
        Ok(Self { key, entry })
    }

    pub fn commit(&self) -> Result<(), String> {
        tell(&format!("store {}", self.key), &self.entry)
    }
}

/// A tab is never closed in the middle of a frame, so a browser needs no journal.
pub(super) struct Journal;

impl Journal {
    pub fn begin(_: &Path, _: &[Staged]) -> Result<Self, String> {
        Ok(Self)
    }
}

pub(crate) fn finish_journal(_: &Path) {}

pub(crate) fn remove(file: &Path) -> Result<(), String> {
    tell(&format!("remove {}", key_of(file)), "")
}

pub(crate) fn remove_folder(folder: &Path) -> Result<(), String> {
    files_in(folder).iter().try_for_each(|file| remove(file))
}

/// The old entries are removed first, so that this works when the storage is full.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), String> {
    let files = if is_folder(from) { files_in(from) } else { vec![from.to_owned()] };
    let (mut old, mut new) = (Vec::new(), Vec::new());
    for file in files {
        let bytes: std::sync::Arc<[u8]> = entry(&file).ok_or("no such file")?.1.into();
        new.push((to.join(file.strip_prefix(from).unwrap_or(&file)), bytes.clone()));
        old.push((file, bytes));
    }
    old.iter().try_for_each(|(file, _)| remove(file))?;
    super::write_all(&new, None).inspect_err(|_| _ = super::write_all(&old, None))
}

pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let child = |file: PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
    let mut paths: Vec<_> = files_in(folder).into_iter().filter_map(child).collect();
    paths.sort_unstable();
    paths.dedup();
    paths
}

pub(crate) fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    entry(path).map(|(time, bytes)| (time, bytes.len() as u64))
}

pub(crate) fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::try_from_secs_f64(date::now()).unwrap_or_default()
}

/// A browser has no links, so this only tidies the path.
pub(crate) fn canonical(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| path.components().collect())
}

pub(crate) fn check_writable(path: &Path) -> Result<(), String> {
    let temp_file = super::with_suffix(path, ".tmp");
    super::write(&temp_file, &[]).and_then(|()| remove(&temp_file))
}

/// A browser needs no temporary files.
pub(crate) fn target_of_temp_file(_: &Path) -> Option<PathBuf> {
    None
}

pub(crate) fn remove_temp_files(_: &Path) {}

pub(crate) fn make_folder(_: &Path) -> Result<(), String> {
    Ok(())
}

pub(crate) use make_folder as make_private_folder;

/// Asks the page for a random number, because Rust's own random state is the same in every tab.
pub(crate) fn entropy() -> u64 {
    ask_text("random").and_then(|number| number.parse().ok()).unwrap_or(date::now().to_bits())
}

/// A browser lock. The browser releases it when the tab closes, even after a crash.
pub(crate) struct Lock(PathBuf);

impl Lock {
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        let is_taken = !Self::is_held(path) && tell(&topic("lock", path), "").is_ok();
        Ok(is_taken.then(|| Self(path.to_owned())))
    }

    /// This takes no real lock, because a page cannot wait. A save reads and writes within one
    /// frame, so another tab has almost no time to interfere.
    pub fn wait_for(path: &Path) -> io::Result<Option<Self>> {
        Ok(Some(Self(path.to_owned())))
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
