//! A draft holds only the pictures that the author has edited. The others stay on disk.

use super::Storage;
use crate::assets::sprite::{BUILT_IN, Pictures, Sprite};
use crate::pack::is_plain_name;
use crate::store::draft::named_items::with_free_number;
use crate::store::draft::{Bytes, Draft};
use std::sync::Arc;

impl Storage {
    pub(super) fn pictures_on_disk(&self) -> Pictures {
        Pictures::beside(&self.path)
    }

    /// Makes `png` the picture called `name`, as one undo step.
    pub fn put_picture(&mut self, draft: &mut Draft, name: &str, png: Bytes) {
        if !draft.files.pictures.contains_key(name) {
            let built_in = Sprite::named(name).map(|sprite| BUILT_IN[sprite.index()].2.to_vec());
            // Saving replaces the file, so undo must bring back what it holds now.
            if let Some(old) = self.pictures_on_disk().read(name).ok().flatten().or(built_in) {
                let old = Bytes::from(old);
                draft.add_picture_to_history(name, &old);
                Arc::make_mut(&mut self.on_disk.pictures).entry(name.into()).or_insert(old);
            }
        }
        draft.edit(|draft| Arc::make_mut(&mut draft.files.pictures).insert(name.into(), png));
    }

    /// Returns a name like `wanted` that no built-in or custom picture has, in any letter case.
    pub fn unused_picture(&self, draft: &Draft, wanted: &str) -> String {
        let plain: String =
            wanted.chars().filter(|c| c.is_alphanumeric() || "_-".contains(*c)).collect();
        let plain = plain.trim_end_matches("_walk").to_lowercase();
        let names = self.preview(draft).pictures().names();
        with_free_number(if is_plain_name(&plain) { &plain } else { "picture" }, |name| {
            let ours = BUILT_IN.iter().map(|&(_, name, _)| name);
            ours.chain(names.iter().map(String::as_str)).any(|known| known.to_lowercase() == name)
        })
    }

    /// Reloads each saved picture that another program has changed.
    pub fn reload_changed_pictures(&mut self, draft: &mut Draft) {
        for (name, png) in draft.files.pictures.clone().iter() {
            if self.on_disk.pictures.get(name) != Some(png) {
                continue;
            }
            if let Ok(Some(new)) = self.pictures_on_disk().read(name) {
                for files in [&mut draft.files, &mut self.on_disk] {
                    Arc::make_mut(&mut files.pictures).insert(name.clone(), new[..].into());
                }
            }
        }
    }

    /// Only valid sprite names are returned, so that no name can lead out of the folder.
    pub(super) fn changed_pictures(&self, draft: &Draft) -> Vec<String> {
        let is_changed = |&(name, png): &(&String, &Bytes)| {
            let is_safe = is_plain_name(name.trim_end_matches("_walk"))
                || BUILT_IN.iter().any(|&(_, known, _)| known == name);
            is_safe && self.on_disk.pictures.get(name) != Some(png)
        };
        draft.files.pictures.iter().filter(is_changed).map(|(name, _)| name.clone()).collect()
    }
}
