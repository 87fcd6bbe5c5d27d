//! A pack's custom pictures: where they are, and which sprite each one replaces.

use super::{BUILT_IN, Bitmap, Sprite};
use crate::platform::disk::{self, Bytes, Limit};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const PNG_LIMIT: Limit = Limit::mebibytes(1, "a sprite");
const FOLDER_NAME: &str = "resources";

/// A pack's PNG files, each identified by its name without `.png`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pictures {
    /// The pack's `resources` folder.
    pub folder: Option<PathBuf>,
    /// Pictures in memory. They take priority over the files in the folder.
    pub files: Arc<BTreeMap<String, Bytes>>,
}

impl Pictures {
    /// The pictures of the pack that this config or map file belongs to.
    pub fn beside(file: &Path) -> Self {
        Self { folder: Some(file.with_file_name(FOLDER_NAME)), ..Self::default() }
    }

    /// Where a picture is, or would be in a pack on disk.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new(FOLDER_NAME)).join(format!("{name}.png"))
    }

    /// Returns the path where a picture should be, if it is missing.
    pub fn missing(&self, name: &str) -> Option<PathBuf> {
        let path = self.path_of(name);
        let is_there =
            self.files.contains_key(name) || (self.folder.is_some() && disk::exists(&path));
        if is_there { None } else { Some(path) }
    }

    /// Returns `None` if there is no such picture.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        match self.files.get(name) {
            Some(png) => PNG_LIMIT.read(&png[..]).map(Some),
            None if self.missing(name).is_some() => Ok(None),
            None => disk::read(&self.path_of(name), PNG_LIMIT).map(Some),
        }
    }

    /// Lists all the pictures, including unused ones.
    pub fn names(&self) -> Vec<String> {
        let mut names = BTreeSet::new();
        names.extend(self.files.keys().cloned());
        for path in self.folder.iter().flat_map(|folder| disk::list(folder)) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            names.extend(name.strip_suffix(".png").map(str::to_owned));
        }
        let in_folders =
            BUILT_IN.iter().map(|&(_, name, _)| name).filter(|name| name.contains('/'));
        names.extend(in_folders.filter(|name| self.missing(name).is_none()).map(str::to_owned));
        names.into_iter().collect()
    }
}

/// Everything that decides how a pack's sprites look.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Art {
    pub pictures: Pictures,
    pub own: Vec<CustomSprite>,
    /// This number goes up when a file changes, so that the pictures are read again.
    pub revision: u32,
}

/// A picture that a pack's breeds use, and that is not built in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CustomSprite {
    pub name: String,
    /// The sprite to show if the file is missing, as it is in an old recording.
    pub fallback: Sprite,
}

/// A sprite, the name of the picture that can replace it, and its built-in PNG.
pub(crate) struct Slot {
    pub sprite: Sprite,
    pub name: String,
    pub built_in: &'static [u8],
}

impl Art {
    /// Lists every sprite, in the order of `Sprite::index`.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        let mut add = |sprite, name, look: Sprite| {
            slots.push(Slot { sprite, name, built_in: BUILT_IN[look.index()].2 });
        };
        for &(sprite, name, _) in BUILT_IN {
            add(sprite, name.to_owned(), sprite);
        }
        for (index, own) in self.own.iter().enumerate() {
            let still = Sprite::own(index);
            add(still, own.name.clone(), own.fallback);
            add(still.walking(), format!("{}_walk", own.name), own.fallback.walking());
        }
        slots
    }

    /// Returns the custom pictures that the pack uses, except copies of built-in ones. Each is
    /// encoded again from its pixels, because a PNG file can also contain its author's name and
    /// folders.
    pub fn custom_pngs(&self) -> BTreeMap<String, Bytes> {
        let names = self.pictures.names();
        let mut pngs = BTreeMap::new();
        for slot in self.slots().into_iter().filter(|slot| names.contains(&slot.name)) {
            let png = self.pictures.read(&slot.name).ok().flatten();
            let is_own = Sprite::named(&slot.name).is_none();
            let png = png.filter(|png| is_own || png != slot.built_in);
            if let Some(png) =
                png.and_then(|png| Bitmap::decode(&png, slot.sprite).ok()?.encode_small().ok())
            {
                pngs.insert(slot.name, png.into());
            }
        }
        pngs
    }

    pub fn sprite_named(&self, name: &str) -> Option<Sprite> {
        let name = name.strip_suffix(".png").unwrap_or(name);
        Sprite::named(name)
            .or_else(|| self.own.iter().position(|own| own.name == name).map(Sprite::own))
    }

    /// Returns the pack's picture for a slot, if it has one. An error says why it cannot be used.
    pub fn bitmap_for(&self, slot: &Slot) -> Result<Option<Bitmap>, String> {
        match self.pictures.read(&slot.name)? {
            Some(png) => Bitmap::decode(&png, slot.sprite).map(Some),
            None => Ok(None),
        }
    }
}
