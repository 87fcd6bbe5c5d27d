//! The packs that are compiled in. They are ordinary files, read by the ordinary reader.

use super::{LoadError, Pack};
use crate::assets::sprite::Pictures;
use crate::text::decode;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    /// Its folder. Progress and saved games are filed under this.
    pub name: &'static str,
    /// What players call it, in the menus and on the command line.
    pub title: &'static str,
    /// A line for the campaigns menu. An example has its line in its config.
    pub about: &'static str,
    /// This is bytes and not text, so that a file in any encoding still compiles.
    pub config: &'static [u8],
    /// Each map's `layout`, and its file.
    pub maps: &'static [(&'static str, &'static [u8])],
    /// Each PNG in the pack's own `resources` folder, by its name without `.png`.
    pictures: &'static [(&'static str, &'static [u8])],
}

// `build.rs` writes a constant for each campaign's folder, and `EXAMPLES`.
include!(concat!(env!("OUT_DIR"), "/packs.rs"));

const CLASSIC: BuiltIn = BuiltIn {
    name: "classic",
    title: "classic",
    about: "The two levels that the game opens with.",
    config: include_bytes!("../../config.json"),
    maps: &[
        ("level1.txt", include_bytes!("../../level1.txt")),
        ("level2.txt", include_bytes!("../../level2.txt")),
    ],
    pictures: &[],
};

/// The games that have a card on the title screen.
#[rustfmt::skip]
pub(crate) static BUILT_IN: &[BuiltIn] = &[
    CLASSIC,
    BuiltIn { title: "climb", about: "Climb the tower, floor by floor, and beat the Gremlin King.", ..TOWER },
    BuiltIn { about: "Steer a bouncing ball. Break the coloured bricks, and then take the gold.", ..GOLD },
    BuiltIn { about: "As the knight or the wizard, find the key of each room and get out alive.", ..DUNGEON },
    BuiltIn { about: "Build towers to defend your castle, alone or with a friend.", ..SIEGE },
    BuiltIn { about: "Build a dungeon, raid your rival's, and get home through your own.", ..DUEL },
];

impl BuiltIn {
    /// The editor's starting levels. This is not a playable pack: its config lists each level under
    /// the name of the pack whose rules and legend it uses.
    pub fn presets() -> &'static Self {
        &PRESETS
    }

    /// The one-minute level that the title screen offers to a new player.
    pub fn lesson() -> &'static Self {
        &LESSON
    }

    /// Every pack that plays by its name.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        BUILT_IN.iter().chain(EXAMPLES).chain([Self::lesson()])
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|pack| pack.name == name || pack.title == name)
    }

    pub fn pictures(&self) -> Pictures {
        let mut files = BTreeMap::new();
        files.extend(self.pictures.iter().map(|&(name, png)| (name.into(), png.into())));
        Pictures { folder: None, files: Arc::new(files) }
    }

    pub fn load(&self) -> Result<Pack, LoadError> {
        let maps: Vec<_> = self.maps.iter().map(|&(layout, map)| (layout, decode(map).0)).collect();
        Pack::from_text(
            &decode(self.config).0,
            &maps.iter().map(|(layout, map)| (*layout, &**map)).collect::<Vec<_>>(),
        )
    }
}
