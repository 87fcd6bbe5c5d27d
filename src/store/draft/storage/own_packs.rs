//! The author's own packs in the data folder: renaming, copying, deleting and restoring them.

use super::{EditTarget, OnConflict, SaveError, Storage};
use crate::pack::json::Json;
use crate::pack::source::{CONFIG_LIMIT, CONFIG_NAME, MemoryPack, Source};
use crate::platform::disk;
use crate::store::DataFolder;
use crate::store::draft::{CheckScope, Draft, parse};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A pack in a folder of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UserPack {
    pub folder: PathBuf,
    pub name: String,
}

impl UserPack {
    /// Lists the packs in a folder, sorted by name.
    pub fn all_in(parent: &Path) -> Vec<Self> {
        let folders = disk::list(parent).into_iter();
        let folders = folders.filter(|folder| disk::exists(&folder.join(CONFIG_NAME)));
        let mut packs: Vec<_> = folders.map(Self::at).collect();
        packs.sort_unstable_by_key(|pack| (pack.name.to_lowercase(), pack.folder.clone()));
        packs
    }

    fn at(folder: PathBuf) -> Self {
        let config = folder.join(CONFIG_NAME);
        let json = disk::read(&config, CONFIG_LIMIT).ok().and_then(|bytes| parse("", &bytes).ok());
        let name = json.and_then(|json| Some(json.get("name")?.as_text()?.to_owned()));
        Self { name: name.unwrap_or_else(|| Source::Config(config).name()), folder }
    }

    pub fn source(&self) -> Source {
        Source::Config(self.folder.join(CONFIG_NAME))
    }

    /// Changes only the name in the config, so saved games and unsaved work still find the folder.
    pub fn rename(&self, name: &str, data: &DataFolder) -> Result<Self, String> {
        let (draft, storage) = open(self.source(), data)?;
        save_as(name, draft, storage)
    }

    pub fn copy(&self, data: &DataFolder) -> Result<Self, String> {
        Self::copy_of(self.source(), "copy", data)
    }

    /// Copies a pack as it is on the disk. The `remark` follows the copy's name, in brackets.
    pub(super) fn copy_of(source: Source, remark: &str, data: &DataFolder) -> Result<Self, String> {
        let (draft, storage) = open(source.clone(), data)?;
        let name =
            draft.json().get("name").and_then(Json::as_text).map_or(source.name(), str::to_owned);
        let (draft, storage) =
            open(Source::Memory(Arc::new(storage.with_all_pictures(&draft))), data)?;
        save_as(&unused_name(&format!("{name} ({remark})"), Some(data)), draft, storage)
    }

    /// Moves the pack's folder into `parent`: the trash to delete it, or `packs` to restore it.
    pub fn move_to(&self, parent: &Path) -> Result<Self, String> {
        let name = self.folder.file_name().unwrap_or_default().to_string_lossy();
        let folder = disk::unused_path(|number| match number {
            1 => parent.join(&*name),
            _ => parent.join(format!("{name}-{number}")),
        });
        disk::make_folder(parent)?;
        let failure = |reason| format!("cannot move {}: {reason}", self.folder.display());
        disk::rename(&self.folder, &folder).map_err(failure)?;
        Ok(Self::at(folder))
    }
}

/// Returns `wanted`, with a number after it if a pack in the list or in the trash has that name.
fn unused_name(wanted: &str, data: Option<&DataFolder>) -> String {
    let folders = data.into_iter().flat_map(|data| [data.packs(), data.trash()]);
    let packs: Vec<_> = folders.flat_map(|folder| UserPack::all_in(&folder)).collect();
    let is_taken = |name: &str| packs.iter().any(|pack| pack.name.eq_ignore_ascii_case(name));
    let mut name = wanted.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted} {number}");
    }
    name
}

impl Storage {
    /// Makes sure that a new pack has a name, and one that none of the author's other packs has.
    /// Lists would otherwise show the random name of its folder. This adds no undo step.
    pub fn give_unused_name(&self, draft: &mut Draft) {
        let wanted = draft.json().get("name").and_then(Json::as_text).unwrap_or("My game");
        let name = unused_name(wanted, self.data.as_ref());
        draft.change_config(|json| json.set("name", Json::text(name)));
    }

    /// Returns the draft with all of its pictures in memory, so that it needs no disk.
    pub fn with_all_pictures(&self, draft: &Draft) -> MemoryPack {
        let mut pack = self.preview(draft);
        let pictures = pack.pictures();
        for name in pictures.names() {
            if let Ok(Some(png)) = pictures.read(&name) {
                Arc::make_mut(&mut pack.files.pictures).insert(name, png.into());
            }
        }
        MemoryPack { resources: None, ..pack }
    }
}

fn open(source: Source, data: &DataFolder) -> Result<(Draft, Storage), String> {
    Storage::open(&EditTarget::Pack(source), 0, Some(data)).map_err(|error| error.summary())
}

fn save_as(name: &str, mut draft: Draft, mut storage: Storage) -> Result<UserPack, String> {
    draft.change(CheckScope::ThisLevel, |json| json.set("name", Json::text(name.trim())))?;
    match storage.save(&mut draft, OnConflict::Stop) {
        Ok(_) => Ok(UserPack::at(storage.folder().components().collect())),
        Err(SaveError::Failed(reason)) => Err(reason),
        Err(SaveError::ChangedOnDisk(_)) => Err("the game has just changed; try again".into()),
    }
}
