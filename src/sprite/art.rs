//! A pack's own pictures: where they are, and which sprite each stands for.

use super::{BUILT_IN, Bitmap, Sprite};
use crate::disk::{self, Limit};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const PNG_LIMIT: Limit = Limit::mebibytes(1, "a sprite");
const FOLDER_NAME: &str = "resources";

/// The PNG files that a pack brings, each known by its name without `.png`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pictures {
    /// The pack's `resources`.
    Folder(PathBuf),
    Memory(Arc<BTreeMap<String, Vec<u8>>>),
}

impl Default for Pictures {
    /// None at all.
    fn default() -> Self {
        Self::Memory(Arc::default())
    }
}

impl Pictures {
    /// Those of the pack that this config or map belongs to.
    pub fn beside(file: &Path) -> Self {
        Self::Folder(file.with_file_name(FOLDER_NAME))
    }

    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Memory(_) => None,
        }
    }

    /// Where a picture is, or would be in a pack on disk.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder().unwrap_or(Path::new(FOLDER_NAME)).join(format!("{name}.png"))
    }

    /// Where a picture should be, if it is not there.
    pub fn missing(&self, name: &str) -> Option<PathBuf> {
        let path = self.path_of(name);
        let is_there = match self {
            Self::Folder(_) => disk::exists(&path),
            Self::Memory(files) => files.contains_key(name),
        };
        if is_there { None } else { Some(path) }
    }

    /// Nothing, if there is no such picture.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        if self.missing(name).is_some() {
            return Ok(None);
        }
        match self {
            Self::Folder(_) => disk::read(&self.path_of(name), PNG_LIMIT).map(Some),
            Self::Memory(files) => PNG_LIMIT.read(&files[name][..]).map(Some),
        }
    }
}

/// All that decides how a pack's sprites look.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Art {
    pub pictures: Pictures,
    pub own: Vec<OwnSprite>,
    /// Goes up when a file changes, so that the pictures are read again.
    pub revision: u32,
}

/// A picture that a pack's breeds use, and that is not built in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnSprite {
    pub name: String,
    /// Shown where the file is not to be had, as in a recording.
    pub stand_in: Sprite,
}

/// A sprite, the name of the picture that a pack may give it, and the PNG to fall back on.
pub(crate) struct Slot {
    pub sprite: Sprite,
    pub name: String,
    pub built_in: &'static [u8],
}

impl Art {
    /// Every sprite, in the order of `Sprite::index`.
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
            add(still, own.name.clone(), own.stand_in);
            add(still.walking(), format!("{}_walk", own.name), own.stand_in.walking());
        }
        slots
    }

    /// The pack's picture for a slot if it has one, or why that cannot be used.
    pub fn bitmap_for(&self, slot: &Slot) -> Result<Option<Bitmap>, String> {
        match self.pictures.read(&slot.name)? {
            Some(png) => Bitmap::decode(&png, slot.sprite).map(Some),
            None => Ok(None),
        }
    }
}
