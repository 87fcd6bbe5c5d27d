//! A copy of unsaved work in the data folder, to offer back after a crash.

use super::{Bytes, Draft, Files, layouts, parse};
use crate::disk::{self, Limit};
use crate::pack::source::Source;
use crate::save::{DataFolder, entropy};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const LIMIT: Limit = Limit::mebibytes(256, "a draft");

/// Each byte of a file is stored as the character with its number, so any encoding survives.
#[derive(Serialize, Deserialize)]
struct StoredFiles {
    config: String,
    maps: BTreeMap<String, String>,
}

impl StoredFiles {
    fn of(files: &Files) -> Self {
        let text = |bytes: &Bytes| bytes.iter().copied().map(char::from).collect();
        Self {
            config: text(&files.config),
            maps: files.maps.iter().map(|(key, map)| (key.clone(), text(map))).collect(),
        }
    }

    fn files(&self) -> Files {
        let bytes = |text: &String| text.chars().map(|c| c as u8).collect();
        Files {
            config: bytes(&self.config),
            maps: self.maps.iter().map(|(key, map)| (key.clone(), bytes(map))).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// What was opened: a config, or else a map on its own.
    path: PathBuf,
    is_lone_map: bool,
    level: usize,
    files: StoredFiles,
    /// What the work started from, so that saving it can still tell what changed on disk since.
    on_disk: StoredFiles,
}

impl Stored {
    /// A file that this version cannot read, damaged or newer, is passed over and left alone.
    fn all_in(folder: &DataFolder) -> impl Iterator<Item = (PathBuf, Self)> {
        let files = disk::list(&folder.drafts()).into_iter();
        files.filter_map(|file| Self::read(&file).map(|stored| (file, stored)))
    }

    fn read(file: &Path) -> Option<Self> {
        let stored: Self = serde_json::from_slice(&disk::read(file, LIMIT).ok()?).ok()?;
        let files = stored.files.files();
        let json = parse("", &files.config).ok()?;
        let (layouts, listed) = (layouts(&json), json.get("levels")?.items().len());
        let is_whole = stored.level < listed
            && layouts.len() == listed
            && layouts.iter().all(|layout| files.maps.contains_key(layout));
        (stored.version == VERSION && is_whole).then_some(stored)
    }
}

/// One editor's copy of its unsaved work.
pub(crate) struct Recovery {
    /// Its name is random, so that two editors on one pack never write over each other.
    file: PathBuf,
    /// What another editor left for the same pack. It stays until it is restored or forgotten.
    waiting: Option<PathBuf>,
    subject: PathBuf,
    is_lone_map: bool,
}

impl Recovery {
    pub fn of(draft: &Draft, folder: &DataFolder) -> Self {
        let is_lone_map = matches!(draft.source_on_disk(), Source::Level(_));
        let (Source::Config(path) | Source::Level(path)) = draft.source_on_disk() else {
            unreachable!("a draft is on disk")
        };
        let subject = disk::resolved(&path);
        let copies = Stored::all_in(folder).filter(|(_, stored)| stored.path == subject);
        let waiting = copies.map(|(file, _)| file).max_by_key(|file| disk::modified(file));
        let file = folder.drafts().join(format!("{:016x}.json", entropy()));
        Self { file, waiting, subject, is_lone_map }
    }

    /// Everything that has unsaved work waiting, each once.
    pub fn waiting_in(folder: &DataFolder) -> Vec<Source> {
        let subjects: BTreeMap<_, _> =
            Stored::all_in(folder).map(|(_, stored)| (stored.path, stored.is_lone_map)).collect();
        let source = |(path, is_lone_map)| {
            if is_lone_map { Source::Level(path) } else { Source::Config(path) }
        };
        subjects.into_iter().map(source).collect()
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Keeps the copy in step with the draft: there is one just while there is unsaved work.
    pub fn keep(&self, draft: &Draft) -> Result<(), String> {
        if !draft.has_unsaved_work() {
            self.discard();
            return Ok(());
        }
        let stored = Stored {
            version: VERSION,
            path: self.subject.clone(),
            is_lone_map: self.is_lone_map,
            level: draft.level,
            files: StoredFiles::of(&draft.files),
            on_disk: StoredFiles::of(&draft.on_disk),
        };
        disk::make_folder(&self.file.with_file_name(""))?;
        disk::write(&self.file, &serde_json::to_vec(&stored).map_err(|error| error.to_string())?)
    }

    /// Brings the waiting work back as one step, which can be undone, and takes over its file.
    pub fn restore(&mut self, draft: &mut Draft) {
        let Some(file) = self.waiting.take() else { return };
        let Some(stored) = Stored::read(&file) else { return };
        self.file = file;
        let (work, base) = (stored.files.files(), stored.on_disk.files());
        draft.edit(|draft| {
            // A file that the work left alone stays as it is on disk now.
            if work.config != base.config || draft.on_disk.config.is_empty() {
                (draft.files.config, draft.on_disk.config) = (work.config, base.config);
            }
            for (layout, map) in work.maps {
                let before = base.maps.get(&layout);
                if before != Some(&map) || !draft.on_disk.maps.contains_key(&layout) {
                    match before {
                        Some(before) => draft.on_disk.maps.insert(layout.clone(), before.clone()),
                        None => draft.on_disk.maps.remove(&layout),
                    };
                    draft.files.maps.insert(layout, map);
                }
            }
            draft.level = stored.level.min(draft.level_count() - 1);
        });
    }

    pub fn forget_waiting(&mut self) {
        _ = self.waiting.take().map(std::fs::remove_file);
    }

    pub fn discard(&self) {
        _ = std::fs::remove_file(&self.file);
    }
}
