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
