//! Progress is filed under a level's id, and a shipped level gets a new id when it is changed. So
//! what a player earned on the released level also counts for the level that replaces it. Its best
//! time and score do not, because they were made on another map.

use super::progress::LevelRecord;
use super::{LevelId, Store};
use crate::game::Checksum;
use crate::world::Ticks;

pub(crate) struct ChangedLevel {
    pub released: Checksum,
    pub now: Checksum,
    /// The time that earned a medal on the released level.
    pub par: Ticks,
}

const fn changed(released: u64, now: u64, par_seconds: u32) -> ChangedLevel {
    ChangedLevel {
        released: Checksum(released),
        now: Checksum(now),
        par: Ticks::seconds(par_seconds),
    }
}

#[rustfmt::skip]
pub(crate) const CHANGED_LEVELS: &[ChangedLevel] = &[
    // The Climb
    changed(0x88439b36b2afaeff, 0x7d52dadd753d86c1, 50), // The Castle Gate
    changed(0x152bce6a961035be, 0x32e0b226fb097616, 50), // The Guard Room
    changed(0x6cd9f4b86ef9c252, 0x4f781fad55e70c01, 55), // The Hall of Arrows
    changed(0x30fbba65d6d79100, 0x5aadd9b1cc0a92d0, 65), // The Bomb Cellar
    changed(0xc545903df677d97f, 0x0225f5eb08aee383, 50), // The Bone Garden
    changed(0x34b63074d9bc9ecc, 0x7f041d358ebeefb7, 45), // The Star Room
    changed(0x484fd73c5689758f, 0x6469babf856e4610, 80), // The Tall Tower

    // Gold
    changed(0x994faf6c9cb64144, 0x08a6b605cbd3dfd4, 90), // The Butterfly
    changed(0xc706f76d8c546970, 0xef7d04f49e34f314, 85), // The Padlock

    // The dungeon
    changed(0x904a9972322b5a57, 0x34def941a15d492a, 40), // The Bat Cave
    changed(0x5efa1e3be8ad70eb, 0x840c2bb9977156a5, 40), // The Barrel Room
    changed(0xb9d645b98e04da9d, 0x7742739382d1c277, 50), // The Archers' Garden
    changed(0x1695828104dae75e, 0x96e5181c9d204ba8, 50), // The Spike Halls
    changed(0x0659b37cd8a8b5f7, 0x5be9207c48539051, 40), // The Ogre's Cave
    changed(0xafe86c12fc563424, 0xeea040f0a87efe6c, 50), // The Fire Tunnels
    changed(0xd379b83ebcd8a115, 0xf47fde6a6a67ea36, 35), // The Crushing Walls
    changed(0x29f918236efce002, 0x0ca7e730c7b782d1, 40), // The Sniper Road
    changed(0x2830a2791a885a5f, 0x1a7fade4770a4e0b, 40), // The Lake of Fire
    changed(0xc63de1b3668c22e2, 0xc0002a7f8d107505, 45), // The Bone King
    changed(0x384167a4cb271601, 0x473a3a5609f227ac, 115), // The Zombie Halls
    changed(0xdd9b4a45d8ec861c, 0xdb7727f8aa5dde57, 85), // The Dragon's Gold

    // The siege, which has no time to beat
    changed(0xe7c7832e0bbc93ef, 0x4dfeed86b5a84b4d, 0), // The Mill Road
    changed(0xe5dd9c97b0302f06, 0x99690922d67149d1, 0), // Snail Beach
    changed(0x345ab8caa23174be, 0xe9bbd2e0ecb229dd, 0), // Two Roads
    changed(0x2c36ae312a29b276, 0x23bd0b8c707d72d7, 0), // The Sheep Field
    changed(0x6d2a6c4a455bf2c3, 0x39b18b95f88b42a8, 0), // Wasp Swamp
    changed(0xc0cc00e8757922e8, 0xead4b6ecd902335e, 0), // The Water Garden
    changed(0xa071c0db8687bcf3, 0x2201adf6406707f3, 0), // The Snowy Pass
    changed(0xc9c166405982e8ca, 0x4704306ee554830d, 0), // Seagull Island
    changed(0x1c2dd82605dfad56, 0x3f6a5979555246eb, 0), // The Golden Forest
    changed(0xd41f82606879fa9f, 0xf8f81a4d3a770880, 0), // The Old Ruins
    changed(0xd630a29e0080df55, 0x5bd11c64343c0edf, 0), // The Icy Sea
    changed(0x274de9aa8e7c2d14, 0x71cac1f5cb30cdeb, 0), // Dragon Mountain
    changed(0x35ec8a5209f765a7, 0xfce199be590b09db, 0), // The Long Night
];

impl Store {
    /// The player's record on the released level that this one replaces, and that level's par.
    pub(super) fn earlier_record(&self, level: LevelId) -> Option<(LevelRecord, Ticks)> {
        let changed = CHANGED_LEVELS.iter().find(|changed| LevelId(changed.now) == level)?;
        let record = self.progress.levels.get(&LevelId(changed.released).key())?;
        Some((*record, changed.par))
    }

    pub fn has_won(&self, level: LevelId) -> bool {
        self.record(level).is_won()
            || self.earlier_record(level).is_some_and(|(record, _)| record.is_won())
    }
}
