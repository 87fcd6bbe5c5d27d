//! The packs that are compiled in. They are ordinary files, read by the ordinary reader.

use super::{LoadError, Pack};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub config: &'static str,
    /// Each map's `layout`, and its text.
    pub maps: &'static [(&'static str, &'static str)],
}

macro_rules! built_in {
    ($name:literal in $folder:literal: $($map:literal),*) => {
        BuiltIn {
            name: $name,
            config: include_str!(concat!("../../", $folder, "config.json")),
            maps: &[$(($map, include_str!(concat!("../../", $folder, $map)))),*],
        }
    };
}

pub(crate) static BUILT_IN: &[BuiltIn] = &[built_in!("classic" in "": "level1.txt", "level2.txt")];

impl BuiltIn {
    pub fn classic() -> &'static Self {
        &BUILT_IN[0]
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|pack| pack.name == name)
    }

    pub fn load(&self) -> Result<Pack, LoadError> {
        Pack::from_text(self.config, self.maps)
    }
}
