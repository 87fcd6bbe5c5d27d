//! A pack's own pictures: where they are, and which sprite each stands for.

use super::{BUILT_IN, Bitmap, Sprite};
use crate::platform::disk::{self, Bytes, Limit};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const PNG_LIMIT: Limit = Limit::mebibytes(1, "a sprite");
const FOLDER_NAME: &str = "resources";

/// The PNG files that a pack brings, each known by its name without `.png`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pictures {
    /// The pack's `resources`.
    pub folder: Option<PathBuf>,
    /// These come before the folder's.
    pub files: Arc<BTreeMap<String, Bytes>>,
}

impl Pictures {
    /// Those of the pack that this config or map belongs to.
    pub fn beside(file: &Path) -> Self {
        Self { folder: Some(file.with_file_name(FOLDER_NAME)), ..Self::default() }
    }

    /// Where a picture is, or would be in a pack on disk.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new(FOLDER_NAME)).join(format!("{name}.png"))
    }

    /// Where a picture should be, if it is not there.
    pub fn missing(&self, name: &str) -> Option<PathBuf> {
        let path = self.path_of(name);
        let is_there =
            self.files.contains_key(name) || (self.folder.is_some() && disk::exists(&path));
        if is_there { None } else { Some(path) }
    }

    /// Nothing, if there is no such picture.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        match self.files.get(name) {
            Some(png) => PNG_LIMIT.read(&png[..]).map(Some),
            None if self.missing(name).is_some() => Ok(None),
            None => disk::read(&self.path_of(name), PNG_LIMIT).map(Some),
        }
    }

    /// Of all that there are, whether or not anything shows them.
    pub fn names(&self) -> Vec<String> {
        let mut names: BTreeSet<String> = self.files.keys().cloned().collect();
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
    /// Shown where the file is not to be had, as in an old recording.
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

    /// The pack's pictures that it shows, without those that only repeat a built-in one. Each is
    /// encoded again from its pixels, because a file may also name its author and their folders.
    pub fn own_pngs(&self) -> BTreeMap<String, Bytes> {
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

    /// The pack's picture for a slot if it has one, or why that cannot be used.
    pub fn bitmap_for(&self, slot: &Slot) -> Result<Option<Bitmap>, String> {
        match self.pictures.read(&slot.name)? {
            Some(png) => Bitmap::decode(&png, slot.sprite).map(Some),
            None => Ok(None),
        }
    }
}
