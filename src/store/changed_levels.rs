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

    // Gold

    // The dungeon

    // The siege, which has no time to beat
    changed(0xe7c7832e0bbc93ef, 0x4dfeed86b5a84b4d, 0), // The Mill Road
    changed(0xe5dd9c97b0302f06, 0x99690922d67149d1, 0), // Snail Beach
    changed(0x345ab8caa23174be, 0xe9bbd2e0ecb229dd, 0), // Two Roads
    changed(0x2c36ae312a29b276, 0x23bd0b8c707d72d7, 0), // The Sheep Field
    changed(0x6d2a6c4a455bf2c3, 0x39b18b95f88b42a8, 0), // Wasp Swamp
    changed(0xc0cc00e8757922e8, 0xead4b6ecd902335e, 0), // The Water Garden
    changed(0xa071c0db8687bcf3, 0x2201adf6406707f3, 0), // The Snowy Pass
    changed(0xc9c166405982e8ca, 0x4704306ee554830d, 0), // Seagull Island
    changed(0x1c2dd82605dfad56, 0x82aee2a6013306f9, 0), // The Golden Forest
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
        let earlier = self.earlier_record(level).map(|(record, _)| record);
        self.best_time(level).is_some()
            || earlier.is_some_and(|record| record.best.or(record.best_assisted).is_some())
    }
}
