//! Reads and writes `save.json`, which all windows share. A window writes its changes and not its
//! whole copy, so it never undoes what another window has stored.
//!
//! A window writes under a lock, and sees another window's progress within a second. Each window
//! keeps its own options. A volume or speed that is out of range becomes the nearest allowed
//! value, and any other bad option becomes its default.

use super::folder::FILE_LIMIT;
use super::progress::{FORMAT, Progress};
use super::{Change, DataFolder, lenient};
use crate::platform::disk::{self, NewFile};
use crate::text;
use serde_json::Value;

enum FileState {
    Missing,
    /// The file is not a JSON object.
    Damaged,
    Json(Value),
}

/// An error means that the file must not be changed.
fn read_json(folder: &DataFolder) -> Result<FileState, String> {
    let file = folder.progress_file();
    if !disk::exists(&file) {
        return Ok(FileState::Missing);
    }
    let json = lenient::parse(&text::decode(&disk::read(&file, FILE_LIMIT)?).0);
    if json["version"].as_f64().is_some_and(|version| version > FORMAT.version.into()) {
        return Err("the save file is from a newer version of the game".into());
    }
    Ok(if json.is_object() { FileState::Json(json) } else { FileState::Damaged })
}

/// Returns `None` if there is no usable file. The next `change` finds the problem and reports it.
pub(super) fn read(folder: &DataFolder) -> Option<Progress> {
    match read_json(folder) {
        Ok(FileState::Json(json)) => Some(Progress::read(&json)),
        _ => None,
    }
}

/// Applies `changes` to the file as it is now, or to `known` if the file is missing or damaged. The
/// `other_files` are written in the same step. Returns a message for the player, if any.
pub(super) fn change(
    folder: &DataFolder,
    known: &Progress,
    changes: &[Change],
    mut other_files: Vec<NewFile>,
) -> Result<Option<String>, String> {
    let _lock = folder.wait_for_lock()?;
    let file = folder.progress_file();
    let mut message = None;
    let (mut progress, mut json) = match read_json(folder)? {
        FileState::Json(json) => (Progress::read(&json), json),
        FileState::Missing => (known.clone(), Value::Null),
        FileState::Damaged => {
            let name = |number| format!("save-damaged-{number}.json");
            let damaged_copy = disk::unused_path(|number| file.with_file_name(name(number)));
            disk::rename(&file, &damaged_copy)?;
            let place = damaged_copy.display();
            message = Some(format!("The save file was damaged, and is set aside as {place}."));
            (known.clone(), Value::Null)
        }
    };
    for change in changes {
        progress.apply(change);
    }
    lenient::overlay(&mut json, serde_json::json!(progress));
    other_files.push((file, format!("{json:#}").as_bytes().into()));
    folder.write_under_lock(&other_files)?;
    Ok(message)
}
