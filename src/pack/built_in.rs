//! The packs that are compiled in. They are ordinary files, read by the ordinary reader.

use super::text::decode;
use super::{LoadError, Pack};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    /// A line for the campaigns menu.
    pub about: &'static str,
    /// Bytes and not text, so that a file in any encoding still compiles.
    pub config: &'static [u8],
    /// Each map's `layout`, and its file.
    pub maps: &'static [(&'static str, &'static [u8])],
}

macro_rules! built_in {
    ($name:literal in $folder:literal, $about:literal: $($map:literal),*) => {
        BuiltIn {
            name: $name,
            about: $about,
            config: include_bytes!(concat!("../../", $folder, "config.json")),
            maps: &[$(($map, include_bytes!(concat!("../../", $folder, $map)))),*],
        }
    };
}

#[rustfmt::skip]
pub(crate) static BUILT_IN: &[BuiltIn] = &[
    built_in!("classic" in "", "The two levels that the game opens with.": "level1.txt", "level2.txt"),
    built_in!("tower" in "resources/tower/", "Climb from the gatehouse to the spire, one new trick at a time.":
        "01-gatehouse.txt", "02-guardroom.txt", "03-arrow-gallery.txt",
        "04-armoury.txt", "05-powder-cellar.txt", "06-hall-of-doors.txt",
        "07-grimoire.txt", "08-ice-house.txt", "09-kennels.txt",
        "10-clock-room.txt", "11-observatory.txt", "12-spire.txt"),
];

impl BuiltIn {
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|pack| pack.name == name)
    }

    pub fn load(&self) -> Result<Pack, LoadError> {
        let maps: Vec<_> = self.maps.iter().map(|&(layout, map)| (layout, decode(map).0)).collect();
        Pack::from_text(
            &decode(self.config).0,
            &maps.iter().map(|(layout, map)| (*layout, &**map)).collect::<Vec<_>>(),
        )
    }
}
