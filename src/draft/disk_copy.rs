//! Saving a draft, without ever losing what is on disk.

use super::{Bytes, Draft, layouts, map_key, sheet};
use crate::disk;
use crate::pack::json::Json;
use crate::pack::source::{CONFIG_LIMIT, LEVEL_LIMIT, Source};
use std::fs;
use std::path::{Component, Path, PathBuf};

#[derive(Debug, PartialEq)]
pub(crate) enum SaveError {
    /// Nothing was written, because this file is no longer as it was when it was read.
    ChangedOnDisk(PathBuf),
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

    fn has_config(&self) -> bool {
        self.implied_config.as_ref() != Some(&self.files.config) || !self.on_disk.config.is_empty()
    }

    fn is_config_changed(&self) -> bool {
        self.has_config() && self.files.config != self.on_disk.config
    }

    fn changed_maps(&self) -> Vec<String> {
        let mut changed = layouts(&self.json());
        changed.retain(|layout| self.files.maps.get(layout) != self.on_disk.maps.get(layout));
        changed.sort();
        changed.dedup();
        changed
    }

    /// Whether the author has done anything that closing now would lose.
    pub fn has_unsaved_work(&self) -> bool {
        let is_untouched = self.undo.is_empty() && self.redo.is_empty();
        !is_untouched && (self.is_config_changed() || !self.changed_maps().is_empty())
    }

    /// Writes the files that differ. The maps go first, so that a config never names one that is
    /// not there. Returns anything that the author should know of it.
    pub fn save(&mut self, may_overwrite: bool) -> Result<Vec<String>, SaveError> {
        let mut notes = self.bring_maps_inside();
        let folder = self.folder();
        let maps = self.changed_maps();
        let expected =
            maps.iter().map(|layout| (folder.join(layout), self.on_disk.maps.get(layout)));
        let config =
            self.is_config_changed().then(|| (self.path.clone(), Some(&self.on_disk.config)));
        for (path, expected) in expected.chain(config).filter(|_| !may_overwrite) {
            if disk::exists(&path)
                && disk::read(&path, CONFIG_LIMIT).ok().as_deref() != expected.map(|bytes| &**bytes)
            {
                return Err(SaveError::ChangedOnDisk(path));
            }
        }
        let legend = self.config().legend;
        for layout in maps {
            let (path, map) = (folder.join(&layout), self.files.maps[&layout].clone());
            if let Some(old) =
                disk::read(&path, LEVEL_LIMIT).ok().filter(|old| !sheet::is_in_shape(old, &legend))
            {
                let copy =
                    disk::unused_path(|number| disk::with_suffix(&path, &format!(".old{number}")));
                write(&copy, &old.into(), LEVEL_LIMIT)?;
                notes.push(format!("The map as it was is kept as {}.", copy.display()));
            }
            write(&path, &map, LEVEL_LIMIT)?;
            self.on_disk.maps.insert(layout, map);
        }
        if self.is_config_changed() {
            write(&self.path, &self.files.config, CONFIG_LIMIT)?;
            self.on_disk.config = self.files.config.clone();
        }
        Ok(notes)
    }

    /// A changed map whose `layout` leads out of the pack's folder becomes a new file inside it.
    fn bring_maps_inside(&mut self) -> Vec<String> {
        // A map opened alone is where the author said, and no config had a say in it.
        let named_by_author =
            self.implied_config.as_ref().and_then(|config| super::parse("", config).ok());
        let named_by_author = named_by_author.as_ref().map(layouts).unwrap_or_default();
        let mut outside = self.changed_maps();
        outside.retain(|layout| !named_by_author.contains(layout) && !self.is_inside(layout));
        let bring = |old: String| {
            let new = self.unused_layout();
            self.edit(|draft| {
                draft.files.maps.insert(new.clone(), draft.files.maps[&old].clone());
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
    written.map_err(|reason| SaveError::Failed(format!("cannot save {}: {reason}", path.display())))
}
