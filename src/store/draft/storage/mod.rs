//! A `Storage` connects a draft to its files on disk. The editor deals with paths only through it.

mod opening;
mod own_packs;
mod pictures;
mod recovery;
mod saving;

pub(crate) use opening::EditTarget;
pub(crate) use own_packs::UserPack;
pub(crate) use recovery::Recovery;
pub(crate) use saving::{OnConflict, SaveError};

use super::{Bytes, Draft, Files, NewGame, layouts, map_file, parse};
use crate::pack::source::{MemoryPack, Source};
use crate::platform::disk;
use crate::store::DataFolder;
use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) struct Storage {
    /// Where the config is, or will be.
    path: PathBuf,
    /// Each file as we last read or wrote it. A file that did not exist is missing or empty here.
    on_disk: Files,
    /// The default config of a map that was opened alone. A config file is saved only if it
    /// differs.
    implied_config: Option<Bytes>,
    /// Where copies of replaced work go. It is `None` if there is no home folder.
    data: Option<DataFolder>,
}

impl Storage {
    fn new(path: PathBuf) -> Self {
        Self { path, on_disk: Files::default(), implied_config: None, data: None }
    }

    /// The draft as it would be if it were saved now.
    pub fn preview(&self, draft: &Draft) -> MemoryPack {
        self.pack_of(draft.files.clone())
    }

    pub fn pack_of(&self, files: Files) -> MemoryPack {
        MemoryPack { name: self.config_name(), files, resources: self.pictures_on_disk().folder }
    }

    /// What to open for a new game. It reuses this pack's folder if nothing has been saved there.
    pub fn target_for(&self, game: NewGame) -> EditTarget {
        let is_unused = self.on_disk.config.is_empty() && self.on_disk.maps.is_empty();
        EditTarget::New(game, is_unused.then(|| self.path.clone()))
    }

    /// The source to play after the draft has been saved.
    pub fn source(&self, draft: &Draft) -> Source {
        if self.has_config(draft) {
            Source::Config(self.path.clone())
        } else {
            Source::Level(self.folder().join(draft.layout()))
        }
    }

    /// Whether the author has done anything that closing now would lose.
    pub fn has_unsaved_work(&self, draft: &Draft) -> bool {
        let has_changed_files =
            || !self.changed_maps(draft).is_empty() || !self.changed_pictures(draft).is_empty();
        draft.has_history() && (self.is_config_changed(draft) || has_changed_files())
    }

    /// Whether a new map with this name would replace an existing file.
    pub fn is_taken(&self, layout: &str) -> bool {
        disk::exists(&self.path.with_file_name(layout))
            || self.on_disk.maps.keys().any(|known| known.eq_ignore_ascii_case(layout))
    }

    pub fn folder(&self) -> PathBuf {
        self.path.with_file_name("")
    }

    fn config_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The map that was opened on its own, if one was.
    fn single_map(&self) -> Option<String> {
        layouts(&parse("", self.implied_config.as_ref()?).ok()?).pop()
    }

    fn has_config(&self, draft: &Draft) -> bool {
        self.implied_config.as_ref() != Some(&draft.files.config) || !self.on_disk.config.is_empty()
    }

    fn is_config_changed(&self, draft: &Draft) -> bool {
        self.has_config(draft) && draft.files.config != self.on_disk.config
    }

    /// This includes a level that was drawn on and then removed, so that the drawing is not lost.
    fn changed_maps(&self, draft: &Draft) -> Vec<String> {
        let listed = BTreeSet::from_iter(layouts(draft.json()));
        let blank = map_file::blank(&draft.config().legend);
        let mut changed = Vec::new();
        for (layout, map) in &draft.files.maps {
            let matters = **map != *blank || listed.contains(layout);
            if matters && self.on_disk.maps.get(layout) != Some(map) {
                changed.push(layout.clone());
            }
        }
        changed
    }
}
