//! A pack whose files are held in memory.

use super::{CONFIG_LIMIT, LEVEL_LIMIT};
use crate::assets::sprite::Pictures;
use crate::pack::reader::{Reading, TextFile};
use crate::pack::{LoadError, Pack, Problem};
use crate::text;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use crate::platform::disk::Bytes;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Files {
    pub config: Bytes,
    /// The map files, by their `map_key`.
    pub maps: BTreeMap<String, Bytes>,
    /// The PNG files, by their names without `.png`.
    pub pictures: Arc<BTreeMap<String, Bytes>>,
}

/// Normalises a map's path, so that two spellings of a `layout` cannot hold different maps.
pub(crate) fn map_key(layout: &str) -> String {
    let parts = layout.split(['/', '\\']).enumerate();
    let parts = parts.filter(|&(index, part)| part != "." && (index == 0 || !part.is_empty()));
    parts.map(|(_, part)| part).collect::<Vec<_>>().join("/")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MemoryPack {
    /// The config's file name in messages.
    pub name: String,
    pub files: Files,
    /// The folder to search for any other pictures.
    pub resources: Option<PathBuf>,
}

impl MemoryPack {
    pub fn named(name: &str, files: Files) -> Self {
        Self { name: name.into(), files, resources: None }
    }

    pub fn pictures(&self) -> Pictures {
        Pictures { folder: self.resources.clone(), files: self.files.pictures.clone() }
    }

    /// Loads the pack, with the same size limits as a pack on disk.
    pub fn load(&self) -> Result<Pack, LoadError> {
        let mut reading = self.begin_reading()?;
        while self.read_next_level(&mut reading) {}
        reading.finish()
    }

    pub fn begin_reading(&self) -> Result<Reading, LoadError> {
        let config = &self.files.config;
        CONFIG_LIMIT.check(config.len()).map_err(|reason| Problem::error(&self.name, reason))?;
        let pictures = self.pictures();
        Reading::begin(&TextFile::new(&self.name, text::decode(config).0), |name| {
            pictures.missing(name)
        })
    }

    /// Reads the next level. Returns false if there are no more levels.
    pub fn read_next_level(&self, reading: &mut Reading) -> bool {
        reading.next_level(|layout| {
            let map = self.files.maps.get(&map_key(layout)).ok_or("its map is missing")?;
            LEVEL_LIMIT.check(map.len())?;
            Ok(TextFile::new(layout, text::decode(map).0))
        })
    }
}
