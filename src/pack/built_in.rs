//! The packs that are compiled in. They are ordinary files, read by the ordinary reader.

use super::{LoadError, Pack};
use crate::text::decode;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    /// A line for the campaigns menu.
    pub about: &'static str,
    /// This is bytes and not text, so that a file in any encoding still compiles.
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
    built_in!("tower" in "resources/tower/", "Climb from the gatehouse to the throne, one new trick at a time.":
        "01-gatehouse.txt", "02-guardroom.txt", "03-arrow-gallery.txt",
        "04-armoury.txt", "05-powder-cellar.txt", "06-hall-of-doors.txt",
        "07-grimoire.txt", "08-ice-house.txt", "09-kennels.txt",
        "10-clock-room.txt", "11-observatory.txt", "12-spire.txt",
        "13-battlements.txt", "14-gremlin-king.txt"),
    built_in!("gold" in "resources/gold/", "Steer a bouncing ball. Clear the coloured bricks, and then take the gold.":
        "01-wishing-fountain.txt", "02-butterfly.txt", "03-devils-grin.txt",
        "04-padlock.txt", "05-gremlins-garden.txt", "06-hourglass.txt",
        "07-crown-jewels.txt", "08-pyramid.txt", "09-clockwork-vault.txt"),
    built_in!("dungeon" in "resources/dungeon/", "As the knight or the wizard, find the key of each room and get out alive.":
        "01-bat-roost.txt", "02-wine-cellar.txt", "03-bullseye.txt",
        "04-jaws.txt", "05-ogres-pit.txt", "06-five-flues.txt",
        "07-crushers.txt", "08-siege-road.txt", "09-dash-the-lake-of-fire.txt",
        "10-lichs-skull.txt", "11-catacombs.txt", "12-wyrms-hoard.txt"),
    built_in!("siege" in "resources/siege/", "Tower defence. Hold the wizard's keep by road, meadow, lane and sea.":
        "01-mill-road.txt", "02-snail-shell.txt", "03-twin-fords.txt",
        "04-sheepfold.txt", "05-wasp-marsh.txt", "06-water-garden.txt",
        "07-iron-pass.txt", "08-gull-rock.txt", "09-golden-orchard.txt",
        "10-ruined-abbey.txt", "11-smugglers-sound.txt", "12-wizards-keep.txt",
        "13-long-night.txt"),
    built_in!("duel" in "resources/duel/", "Build a dungeon, raid your rival's, and get home through your own.":
        "1-old-mine.txt", "2-crypt.txt", "3-cistern.txt"),
];

/// The editor's starting levels. This is not a playable pack: its config lists each level under the
/// name of the pack whose rules and legend it uses.
#[rustfmt::skip]
pub(crate) static PRESETS: BuiltIn = built_in!("presets" in "resources/presets/", "":
    "courtyard.txt", "rings.txt", "crossroads.txt", "arcade.txt", "diamond.txt", "strongroom.txt",
    "four-rooms.txt", "great-hall.txt", "gauntlet.txt",
    "long-bend.txt", "two-roads.txt", "lakeside.txt", "open-meadow.txt");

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
