//! Saving a draft, without ever losing what is on disk.

use super::{Bytes, Draft, layouts, map_key, sheet};
use crate::disk;
use crate::pack::json::Json;
use crate::pack::source::{CONFIG_LIMIT, LEVEL_LIMIT, Source, find_layout};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

#[derive(Debug, PartialEq)]
pub(crate) enum SaveError {
    /// Nothing was written, because these files are no longer as they were when they were read.
    ChangedOnDisk(Vec<PathBuf>),
    Failed(String),
}

impl Draft {
    pub fn folder(&self) -> PathBuf {
        self.path.with_file_name("")
    }

    /// What to play, once it is saved.
    pub fn source(&self) -> Source {
        match self.has_config() {
            true => Source::Config(self.path.clone()),
            false => Source::Level(self.folder().join(self.layout())),
        }
    }

    /// What opens this draft again, going by the files that are on disk now.
    pub(super) fn source_on_disk(&self) -> Source {
        match self.lone_map().filter(|_| self.on_disk.config.is_empty()) {
            Some(layout) => Source::Level(self.folder().join(layout)),
            None => Source::Config(self.path.clone()),
        }
    }

    /// The map that was opened on its own, if one was.
    fn lone_map(&self) -> Option<String> {
        layouts(&super::parse("", self.implied_config.as_ref()?).ok()?).pop()
    }

    fn has_config(&self) -> bool {
        self.implied_config.as_ref() != Some(&self.files.config) || !self.on_disk.config.is_empty()
    }

    fn is_config_changed(&self) -> bool {
        self.has_config() && self.files.config != self.on_disk.config
    }

    /// A level that was drawn on and then removed is among them, so that the drawing is not lost.
    fn changed_maps(&self) -> Vec<String> {
        let (listed, blank) = (layouts(&self.json()), sheet::blank(&self.config().legend));
        let changed = self
            .files
            .maps
            .iter()
            .filter(|&(layout, map)| self.on_disk.maps.get(layout) != Some(map));
        changed
            .filter(|(layout, map)| ***map != *blank || listed.contains(layout))
            .map(|(layout, _)| layout.clone())
            .collect()
    }

    /// Whether the author has done anything that closing now would lose.
    pub fn has_unsaved_work(&self) -> bool {
        let is_untouched = self.undo.is_empty() && self.redo.is_empty();
        !is_untouched && (self.is_config_changed() || !self.changed_maps().is_empty())
    }

    /// Writes the files that differ. The maps go first, so that a config never names one that is
    /// not there. Returns anything that the author should know of it.
    pub fn save(&mut self, may_overwrite: bool) -> Result<Vec<String>, SaveError> {
        disk::make_folder(&self.folder()).map_err(|reason| failure(&self.path, &reason))?;
        self.forget_missing_files();
        let mut notes = self.bring_maps_inside();
        let (folder, maps) = (self.folder(), self.changed_maps());
        let expected =
            maps.iter().map(|layout| (folder.join(layout), self.on_disk.maps.get(layout)));
        let config =
            self.is_config_changed().then(|| (self.path.clone(), Some(&self.on_disk.config)));
        let is_as = |path: &Path, expected: Option<&Bytes>| {
            disk::read(path, CONFIG_LIMIT)
                .is_ok_and(|found| expected.is_some_and(|bytes| **bytes == *found))
        };
        let conflicts: Vec<_> = expected
            .chain(config)
            .filter(|(path, expected)| disk::exists(path) && !is_as(path, *expected))
            .map(|(path, _)| path)
            .collect();
        if !conflicts.is_empty() && !may_overwrite {
            return Err(SaveError::ChangedOnDisk(conflicts));
        }
        let legend = self.config().legend;
        let is_misshapen = |path: &PathBuf| {
            disk::read(path, LEVEL_LIMIT).is_ok_and(|old| !sheet::is_in_shape(&old, &legend))
        };
        let reshaped = maps.iter().map(|layout| folder.join(layout)).filter(is_misshapen);
        for path in reshaped.chain(conflicts).collect::<BTreeSet<_>>() {
            let copy =
                disk::unused_path(|number| disk::with_suffix(&path, &format!(".old{number}")));
            let old = disk::read(&path, CONFIG_LIMIT).map_err(|reason| failure(&path, &reason))?;
            write(&copy, &old.into(), CONFIG_LIMIT)?;
            notes.push(format!("The file as it was is kept as {}.", copy.display()));
        }
        for layout in maps {
            let map = self.files.maps[&layout].clone();
            write(&folder.join(&layout), &map, LEVEL_LIMIT)?;
            self.on_disk.maps.insert(layout, map);
        }
        if self.is_config_changed() {
            write(&self.path, &self.files.config, CONFIG_LIMIT)?;
            self.on_disk.config = self.files.config.clone();
        }
        Ok(notes)
    }

    /// A file that has gone from the disk needs writing again, changed or not.
    fn forget_missing_files(&mut self) {
        self.on_disk.maps.retain(|layout, _| disk::exists(&find_layout(&self.path, layout)));
        if !disk::exists(&self.path) {
            self.on_disk.config = Bytes::default();
        }
    }

    /// A changed map whose `layout` leads out of the pack's folder becomes a new file inside it.
    fn bring_maps_inside(&mut self) -> Vec<String> {
        // A map opened alone is where the author said, and no config had a say in it.
        let named_by_author = self.lone_map();
        let mut outside = self.changed_maps();
        outside
            .retain(|layout| Some(layout) != named_by_author.as_ref() && !self.is_inside(layout));
        let bring = |old: String| {
            let new = self.unused_layout();
            self.edit(|draft| {
                let map = draft.files.maps.remove(&old).unwrap_or_default();
                draft.files.maps.insert(new.clone(), map);
                draft.change_config(|json| {
                    let is_old = |level: &&mut Json| {
                        level.get("layout").and_then(Json::as_text).map(map_key)
                            == Some(old.clone())
                    };
                    json.list_mut("levels")
                        .iter_mut()
                        .filter(is_old)
                        .for_each(|level| level.set("layout", Json::text(&new)));
                });
            });
            format!(
                "{old} is outside the pack's folder, so it is untouched and the level is now {new}."
            )
        };
        outside.into_iter().map(bring).collect()
    }

    /// Links are followed, since writing would follow them.
    fn is_inside(&self, layout: &str) -> bool {
        let folder = Path::new(".").join(self.folder());
        let is_plain =
            Path::new(layout).components().all(|part| matches!(part, Component::Normal(_)));
        let target = folder.join(layout);
        let nearest = target
            .ancestors()
            .take_while(|path| path.starts_with(&folder))
            .find(|path| disk::exists(path));
        let leads_inside = |path| {
            fs::canonicalize(path)
                .ok()
                .zip(fs::canonicalize(&folder).ok())
                .is_some_and(|(path, folder)| path.starts_with(folder))
        };
        is_plain
            && !layout.eq_ignore_ascii_case(&self.config_name())
            && nearest.is_none_or(leads_inside)
    }
}

fn write(path: &Path, bytes: &Bytes, limit: disk::Limit) -> Result<(), SaveError> {
    let written = limit
        .check(bytes.len())
        .and_then(|()| disk::make_folder(&path.with_file_name("")))
        .and_then(|()| disk::write(path, bytes));
    written.map_err(|reason| failure(path, &reason))
}

fn failure(path: &Path, reason: &str) -> SaveError {
    SaveError::Failed(format!("cannot save {}: {reason}", path.display()))
}
