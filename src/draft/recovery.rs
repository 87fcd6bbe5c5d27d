//! A copy of unsaved work in the data folder, to offer back after a crash.

use super::{Bytes, Draft, Files, layouts, parse};
use crate::disk::{self, Limit};
use crate::pack::source::Source;
use crate::replay::Checksum;
use crate::save::DataFolder;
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

/// The place for one pack's unsaved work.
pub(crate) struct Recovery {
    file: PathBuf,
    subject: PathBuf,
    is_lone_map: bool,
    /// Whether we wrote the file. One that another editor wrote is not ours to clear away.
    is_ours: bool,
}

impl Recovery {
    /// A file that this version cannot read, damaged or newer, is left alone and the next name used.
    pub fn of(draft: &Draft, folder: &DataFolder) -> Self {
        let is_lone_map = matches!(draft.source_on_disk(), Source::Level(_));
        let (Source::Config(path) | Source::Level(path)) = draft.source_on_disk() else {
            unreachable!("a draft is on disk")
        };
        let subject = std::path::absolute(&path).unwrap_or(path);
        let name = *Checksum::default().word(&subject.to_string_lossy());
        let mut files = (1..).map(|number| folder.drafts().join(format!("{name}-{number}.json")));
        let file = files
            .find(|file| !disk::exists(file) || Stored::read(file).is_some())
            .unwrap_or_default();
        Self { file, subject, is_lone_map, is_ours: false }
    }

    /// Everything that has unsaved work waiting.
    pub fn waiting_in(folder: &DataFolder) -> Vec<Source> {
        let source = |stored: Stored| {
            if stored.is_lone_map {
                Source::Level(stored.path)
            } else {
                Source::Config(stored.path)
            }
        };
        disk::list(&folder.drafts())
            .iter()
            .filter_map(|file| Stored::read(file))
            .map(source)
            .collect()
    }

    pub fn is_waiting(&self) -> bool {
        disk::exists(&self.file)
    }

    /// Keeps the copy in step with the draft: there is one just while there is unsaved work.
    pub fn keep(&mut self, draft: &Draft) -> Result<(), String> {
        if !draft.has_unsaved_work() {
            if std::mem::take(&mut self.is_ours) {
                self.discard();
            }
            return Ok(());
        }
        self.is_ours = true;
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

    /// Brings the work back as one step, which can be undone.
    pub fn restore(&mut self, draft: &mut Draft) {
        self.is_ours = true;
        let Some(stored) = Stored::read(&self.file) else { return };
        draft.edit(|draft| (draft.files, draft.level) = (stored.files.files(), stored.level));
        draft.on_disk = stored.on_disk.files();
    }

    pub fn discard(&self) {
        _ = std::fs::remove_file(&self.file);
    }
}
