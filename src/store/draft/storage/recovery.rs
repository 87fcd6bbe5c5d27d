//! Keeps a copy of unsaved work in the data folder, so that it can be recovered after a crash.
//!
//! Each editor writes its own file, and holds that file's lock. If a file's lock is free, its
//! editor has closed. Other editors offer or remove only those files.

use super::Storage;
use crate::pack::source::{Source, find_layout};
use crate::platform::disk::{self, Limit, Lock};
use crate::store::draft::{Bytes, Draft, Files, has_usable_levels, layouts, parse};
use crate::store::{DataFolder, Format};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Version 2 may have pictures, and may leave maps out.
const FORMAT: Format = Format { name: "gremlins-draft", version: 2, noun: "draft" };
/// Some unchanged maps are copied too, in case the folder is lost. More would slow down each edit.
const MAX_UNCHANGED_MAPS: usize = 50;
const LIMIT: Limit = Limit::mebibytes(256, "a draft");

/// The files are stored with `disk::bytes_as_text`, so that any encoding survives.
#[derive(Serialize, Deserialize)]
struct StoredFiles {
    config: String,
    maps: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pictures: BTreeMap<String, String>,
}

impl StoredFiles {
    fn of(files: &Files, left_out: &BTreeSet<&String>) -> Self {
        let text = |bytes: &Bytes| disk::bytes_as_text(bytes);
        let entry = |(name, bytes): (&String, &Bytes)| (name.clone(), text(bytes));
        let kept = files.maps.iter().filter(|(name, _)| !left_out.contains(name));
        Self {
            config: text(&files.config),
            maps: kept.map(entry).collect(),
            pictures: files.pictures.iter().map(entry).collect(),
        }
    }

    fn files(&self) -> Files {
        let bytes = |text: &String| Bytes::from(disk::text_as_bytes(text));
        let entry = |(name, text): (&String, &String)| (name.clone(), bytes(text));
        Files {
            config: bytes(&self.config),
            maps: self.maps.iter().map(entry).collect(),
            pictures: Arc::new(self.pictures.iter().map(entry).collect()),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    #[serde(skip_deserializing)]
    format: &'static str,
    version: u32,
    /// The config that was opened, or the map if it was opened alone.
    path: PathBuf,
    is_lone_map: bool,
    level: usize,
    files: StoredFiles,
    /// The files before the work began, so that saving can tell what has changed on disk since
    /// then.
    on_disk: StoredFiles,
}

impl RecoveryFile {
    /// Returns `None` for a damaged or newer file, which is left as it is.
    fn read(file: &Path) -> Option<Self> {
        let stored: Self = serde_json::from_slice(&disk::read(file, LIMIT).ok()?).ok()?;
        let files = stored.files.files();
        let json = parse("", &files.config).ok()?;
        let is_valid = has_usable_levels(&json) && stored.level < layouts(&json).len();
        ((1..=FORMAT.version).contains(&stored.version) && is_valid).then_some(stored)
    }

    fn source(&self) -> Source {
        let path = self.path.clone();
        if self.is_lone_map { Source::Level(path) } else { Source::Config(path) }
    }

    /// The pack's name in the unsaved config, or else the name of its file or folder.
    fn name(&self) -> String {
        let config = parse("", &self.files.files().config).ok();
        let name = config.as_ref().and_then(|config| config.get("name")?.as_text());
        name.map_or_else(|| self.source().name(), str::to_owned)
    }
}

/// Lists the recovery files whose editors have closed. Half-written files are left out.
fn abandoned_files(folder: &DataFolder) -> Vec<PathBuf> {
    let mut files = disk::list(&folder.drafts());
    files.retain(|file| file.extension().is_some_and(|ending| ending == "json"));
    files.retain(|file| !Lock::is_held(&folder.lock_file(file)));
    files
}

/// Records what a file held when the work began, so that saving can tell if it has changed since.
fn remember_original(before: Option<&Bytes>, name: &str, on_disk: &mut BTreeMap<String, Bytes>) {
    match before {
        Some(before) => on_disk.insert(name.into(), before.clone()),
        None => on_disk.remove(name),
    };
}

impl Storage {
    /// Reads the maps that a restored config names, but that the draft does not have yet.
    fn read_missing_maps(&mut self, draft: &mut Draft) {
        for layout in layouts(draft.json()) {
            if draft.files.maps.contains_key(&layout) {
                continue;
            }
            // An unreadable map starts blank, and saving will ask before replacing it.
            _ = self.read_map(layout.clone(), &find_layout(&self.path, &layout));
            if let Some(map) = self.on_disk.maps.get(&layout) {
                draft.files.maps.insert(layout, map.clone());
            }
        }
        draft.fill_missing_maps();
    }

    /// The map file that opens this draft, if the draft has no config file yet.
    pub(super) fn map_to_reopen(&self) -> Option<PathBuf> {
        if !self.on_disk.config.is_empty() {
            return None;
        }
        Some(self.folder().join(self.single_map()?))
    }

    /// The path that identifies this draft in a recovery file.
    fn path_to_reopen(&self) -> PathBuf {
        disk::resolved(self.map_to_reopen().as_ref().unwrap_or(&self.path))
    }
}

/// One editor's copy of its unsaved work.
pub(crate) struct Recovery {
    folder: DataFolder,
    /// The file's name is random, so that two editors on one pack never overwrite each other.
    file: PathBuf,
    /// The lock is held while the file exists.
    lock: Option<Lock>,
    /// Work that another editor left for the same pack. It stays until it is restored or discarded.
    waiting: Option<(PathBuf, RecoveryFile)>,
    /// The file that the work was restored from. It is kept until our own file is written.
    restored: Option<PathBuf>,
}

impl Recovery {
    pub fn of(storage: &Storage, folder: &DataFolder) -> Self {
        let path = storage.path_to_reopen();
        let mut files = abandoned_files(folder);
        files.sort_by_cached_key(|file| disk::modified(file));
        let waiting = files.into_iter().rev().find_map(|file| {
            let stored = RecoveryFile::read(&file).filter(|stored| stored.path == path)?;
            Some((file, stored))
        });
        let file = folder.drafts().join(format!("{:016x}.json", disk::entropy()));
        Self { folder: folder.clone(), file, lock: None, waiting, restored: None }
    }

    /// Lists each pack that has unsaved work and is not open in an editor, with its name.
    pub fn recoverable_in(folder: &DataFolder) -> Vec<(Source, String)> {
        let mut packs = BTreeMap::new();
        for stored in abandoned_files(folder).iter().filter_map(|file| RecoveryFile::read(file)) {
            packs.insert(stored.path.clone(), (stored.source(), stored.name()));
        }
        packs.into_values().collect()
    }

    /// The pack's name, if there is work on it to recover.
    pub fn recoverable_name(&self) -> Option<String> {
        self.waiting.as_ref().map(|(_, stored)| stored.name())
    }

    /// Updates the recovery file. The file exists only while there is unsaved work.
    pub fn keep(&mut self, draft: &Draft, storage: &Storage) -> Result<(), String> {
        if !storage.has_unsaved_work(draft) {
            self.discard();
            return Ok(());
        }
        let maps = draft.files.maps.iter();
        let unchanged = maps.filter(|&(layout, map)| storage.on_disk.maps.get(layout) == Some(map));
        let left_out: BTreeSet<_> =
            unchanged.map(|(layout, _)| layout).skip(MAX_UNCHANGED_MAPS).collect();
        let stored = RecoveryFile {
            format: FORMAT.name,
            version: FORMAT.version,
            path: storage.path_to_reopen(),
            is_lone_map: storage.map_to_reopen().is_some(),
            level: draft.level,
            files: StoredFiles::of(&draft.files, &left_out),
            on_disk: StoredFiles::of(&storage.on_disk, &left_out),
        };
        let bytes = serde_json::to_vec(&stored).map_err(|error| error.to_string())?;
        LIMIT.check(bytes.len())?;
        if self.lock.is_none() {
            // Without a lock the copy could be offered too soon, but that is better than no copy.
            self.lock = self.folder.lock(&self.file).unwrap_or_default();
        }
        disk::make_private_folder(&self.folder.drafts())?;
        disk::write(&self.file, &bytes)?;
        self.remove_restored();
        Ok(())
    }

    /// Restores the waiting work. This cannot be undone, so one key press cannot lose it all.
    pub fn restore(&mut self, draft: &mut Draft, storage: &mut Storage) {
        let Some((file, stored)) = self.waiting.take() else { return };
        self.restored = Some(file);
        let work = stored.files.files();
        let base = stored.on_disk.files();
        draft.edit(|draft| {
            // A file that the work left alone stays as it is on disk now.
            if work.config != base.config || storage.on_disk.config.is_empty() {
                draft.set_files(Files { config: work.config, ..draft.files.clone() });
                storage.on_disk.config = base.config;
            }
            let on_disk = &mut storage.on_disk.maps;
            for (layout, map) in work.maps {
                let before = base.maps.get(&layout);
                if before != Some(&map) || !on_disk.contains_key(&layout) {
                    remember_original(before, &layout, on_disk);
                    draft.files.maps.insert(layout, map);
                }
            }
            for (name, png) in work.pictures.iter() {
                let before = base.pictures.get(name);
                if before != Some(png) || storage.pictures_on_disk().missing(name).is_some() {
                    storage.put_picture(draft, name, png.clone());
                    remember_original(before, name, Arc::make_mut(&mut storage.on_disk.pictures));
                }
            }
            storage.read_missing_maps(draft);
            draft.level = stored.level.min(draft.level_count() - 1);
        });
        draft.start_history_here();
    }

    pub fn discard_recoverable(&mut self) {
        if let Some((file, _)) = self.waiting.take() {
            self.remove(&file);
        }
    }

    pub fn discard(&mut self) {
        self.remove_restored();
        // Remove the file first, so that it never exists while its lock is free.
        _ = disk::remove(&self.file);
        if self.lock.take().is_some() {
            _ = disk::remove(&self.folder.lock_file(&self.file));
        }
    }

    fn remove_restored(&mut self) {
        if let Some(file) = self.restored.take() {
            self.remove(&file);
        }
    }

    /// Removes everything that a closed editor left behind.
    fn remove(&self, file: &Path) {
        _ = disk::remove(file);
        _ = disk::remove(&self.folder.lock_file(file));
        disk::remove_temp_files(file);
    }
}
