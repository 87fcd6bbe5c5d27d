//! Saving a draft, without ever losing what is on disk.

use super::{EditTarget, Storage, UserPack};
use crate::assets::sprite::PNG_LIMIT;
use crate::pack::source::{CONFIG_LIMIT, LEVEL_LIMIT, Source, find_layout};
use crate::platform::disk::{self, Limit, NewFile};
use crate::store::draft::{Bytes, Draft, map_file};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, PartialEq)]
pub(crate) enum SaveError {
    /// Nothing was written, because these files have changed since they were read.
    ChangedOnDisk(Vec<PathBuf>),
    Failed(String),
}

/// What saving does with a file that has changed since it was read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OnConflict {
    Stop,
    /// Replaces the file, and keeps a copy of the old version.
    Replace,
}

impl Storage {
    /// Writes all of the changed files, or none of them. Returns messages for the author.
    pub fn save(
        &mut self,
        draft: &mut Draft,
        on_conflict: OnConflict,
    ) -> Result<Vec<String>, SaveError> {
        self.forget_missing_files();
        let mut notes = self.bring_maps_inside(draft);
        let conflicts = self.conflicts(draft);
        if !conflicts.is_empty() && on_conflict == OnConflict::Stop {
            return Err(SaveError::ChangedOnDisk(conflicts));
        }
        let mut at_risk = BTreeSet::from_iter(conflicts);
        at_risk.extend(self.reshaped_maps(draft));
        let mut files = Vec::new();
        let mut saved = self.on_disk.clone();
        for name in self.changed_pictures(draft) {
            let png = draft.files.pictures[&name].clone();
            files.push(checked(self.pictures_on_disk().path_of(&name), &png, PNG_LIMIT)?);
            Arc::make_mut(&mut saved.pictures).insert(name, png);
        }
        for layout in self.changed_maps(draft) {
            let map = draft.files.maps[&layout].clone();
            files.push(checked(self.folder().join(&layout), &map, LEVEL_LIMIT)?);
            saved.maps.insert(layout, map);
        }
        if self.is_config_changed(draft) {
            files.push(checked(self.path.clone(), &draft.files.config, CONFIG_LIMIT)?);
            saved.config = draft.files.config.clone();
        }
        let copy = self.copy_from_disk(&at_risk);
        match &copy {
            Some(copy) => notes
                .push(format!("The editor's list of games has the old version, as {}.", copy.name)),
            None => notes.extend(add_copies_of(&at_risk, &mut files)?),
        }
        let written = match &self.data {
            Some(data) => data.write_all(&files),
            None => disk::write_all(&files, None),
        };
        if let Err(reason) = written {
            // Nothing has been replaced, so the copy is not needed.
            if let Some(copy) = copy {
                _ = disk::remove_folder(&copy.folder);
            }
            return Err(SaveError::Failed(reason));
        }
        self.on_disk = saved;
        Ok(notes)
    }

    /// Copies the whole pack into the author's list of packs. Returns `None` if nothing is
    /// `at_risk`, or if the copy would not include all of those files.
    fn copy_from_disk(&self, at_risk: &BTreeSet<PathBuf>) -> Option<UserPack> {
        if at_risk.is_empty() {
            return None;
        }
        let source = self.map_to_reopen().map_or(Source::Config(self.path.clone()), Source::Level);
        let (_, old) = Self::open(&EditTarget::Pack(source.clone()), 0, None).ok()?;
        let is_used = |path: &PathBuf| {
            let is_map = old.on_disk.maps.keys().any(|layout| self.folder().join(layout) == *path);
            let is_picture = path.parent() == self.pictures_on_disk().folder.as_deref();
            is_map || is_picture || *path == old.path
        };
        if !at_risk.iter().all(is_used) {
            return None;
        }
        UserPack::copy_of(source, "old", self.data.as_ref()?).ok()
    }

    /// A file that has been deleted from the disk must be written again, even if it is unchanged.
    fn forget_missing_files(&mut self) {
        self.on_disk.maps.retain(|layout, _| disk::exists(&find_layout(&self.path, layout)));
        let pictures = self.pictures_on_disk();
        Arc::make_mut(&mut self.on_disk.pictures)
            .retain(|name, _| pictures.missing(name).is_none());
        if !disk::exists(&self.path) {
            self.on_disk.config = Bytes::default();
        }
    }

    /// Lists the files that saving would write, and that have changed on disk since we read them.
    fn conflicts(&self, draft: &Draft) -> Vec<PathBuf> {
        let mut conflicts = Vec::new();
        for layout in self.changed_maps(draft) {
            let path = self.folder().join(&layout);
            if has_changed(&path, self.on_disk.maps.get(&layout)) {
                conflicts.push(path);
            }
        }
        for name in self.changed_pictures(draft) {
            let path = self.pictures_on_disk().path_of(&name);
            if has_changed(&path, self.on_disk.pictures.get(&name)) {
                conflicts.push(path);
            }
        }
        if self.is_config_changed(draft) && has_changed(&self.path, Some(&self.on_disk.config)) {
            conflicts.push(self.path.clone());
        }
        conflicts
    }

    /// The files that saving will crop or pad.
    fn reshaped_maps(&self, draft: &Draft) -> Vec<PathBuf> {
        let legend = draft.config().legend;
        let has_wrong_size = |layout: &String| {
            let fits_text = draft.level_with(layout).is_some_and(|level| draft.fits_text(level));
            disk::read(&self.folder().join(layout), LEVEL_LIMIT)
                .is_ok_and(|old| !map_file::has_right_size(&old, &legend, fits_text))
        };
        let layouts = self.changed_maps(draft).into_iter().filter(has_wrong_size);
        layouts.map(|layout| self.folder().join(layout)).collect()
    }

    /// A changed map whose `layout` leads out of the pack's folder becomes a new file inside it.
    fn bring_maps_inside(&self, draft: &mut Draft) -> Vec<String> {
        // The author chose the path of a map that was opened alone, so that path is trusted.
        let named_by_author = self.single_map();
        let mut notes = Vec::new();
        for old in self.changed_maps(draft) {
            if Some(&old) != named_by_author.as_ref() && !self.is_inside(&old) {
                let new = draft.unused_layout(|layout| self.is_taken(layout));
                draft.rename_map(&old, &new);
                notes.push(format!(
                    "{old} is outside the game's folder, so it is untouched and the level is now {new}."
                ));
            }
        }
        notes
    }

    /// Whether the map is inside the pack's folder. This follows links, as writing would.
    fn is_inside(&self, layout: &str) -> bool {
        let folder = Path::new(".").join(self.folder());
        let is_plain =
            Path::new(layout).components().all(|part| matches!(part, Component::Normal(_)));
        let target = folder.join(layout);
        let nearest = target
            .ancestors()
            .take_while(|path| path.starts_with(&folder))
            .find(|path| disk::exists(path));
        let leads_inside = |path| match (disk::canonical(path), disk::canonical(&folder)) {
            (Some(path), Some(folder)) => path.starts_with(folder),
            _ => false,
        };
        is_plain
            && !layout.eq_ignore_ascii_case(&self.config_name())
            && nearest.is_none_or(leads_inside)
    }
}

/// Whether the file exists and differs from `expected`.
fn has_changed(path: &Path, expected: Option<&Bytes>) -> bool {
    match (disk::read(path, CONFIG_LIMIT), expected) {
        (Ok(found), Some(expected)) => *found != **expected,
        _ => disk::exists(path),
    }
}

/// Adds a copy of each file to the `files` to write. Returns a message about each copy.
fn add_copies_of(
    at_risk: &BTreeSet<PathBuf>,
    files: &mut Vec<NewFile>,
) -> Result<Vec<String>, SaveError> {
    let mut notes = Vec::new();
    for path in at_risk {
        let copy = disk::unused_path(|number| disk::with_suffix(path, &format!(".old{number}")));
        let old = disk::read(path, CONFIG_LIMIT).map_err(|reason| failure(path, &reason))?;
        notes.push(format!("The file as it was is kept as {}.", copy.display()));
        files.insert(0, (copy, old.into()));
    }
    Ok(notes)
}

fn checked(path: PathBuf, bytes: &Bytes, limit: Limit) -> Result<NewFile, SaveError> {
    limit.check(bytes.len()).map_err(|reason| failure(&path, &reason))?;
    Ok((path, bytes.clone()))
}

fn failure(path: &Path, reason: &str) -> SaveError {
    SaveError::Failed(format!("cannot save {}: {reason}", path.display()))
}
