//! Recordings. A game is decided by its pack, its start and its inputs, so those are all they hold.

mod checksum;
mod file;
mod run;
mod stored_pack;
#[cfg(test)]
mod tests;
mod timeline;
mod track;

pub(crate) use checksum::Checksum;
pub(crate) use file::{LIMIT, check_destination, is_recording, write_recording};
pub(crate) use run::Run;
pub(crate) use stored_pack::StoredPack;
pub(crate) use timeline::Timeline;
pub(crate) use track::Track;

use crate::game::{Game, State};
use crate::pack::Pack;
use crate::script::Script;
use crate::world::{Ticks, Tile};
use std::fmt;

/// Raised only when a wrong rule is corrected, so that an old recording that now ends differently
/// is not taken for a damaged one.
const NEWEST_RULES: u32 = 2;
const LONGEST: Ticks = Ticks::seconds(24 * 60 * 60);

/// The latest correction that bears on `pack`. Rules 2 let a crate be pushed onto the spare pad.
fn rules_for(pack: &Pack) -> u32 {
    let is_affected = pack.levels().any(|level| level.has(Tile::Crate) && level.pads.is_empty());
    if is_affected { 2 } else { 1 }
}

/// How a game stands at the end of a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub state: State,
    pub tick: u64,
    pub level: usize,
    pub lives: u32,
    pub checksum: Checksum,
}

impl Outcome {
    pub fn of(game: &Game) -> Self {
        Self {
            state: game.state(),
            tick: game.tick(),
            level: game.level(),
            lives: game.lives(),
            checksum: Checksum::of_game(game),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { state, tick, level, lives, checksum } = self;
        write!(
            out,
            "{} at tick {tick}, level {level}, lives {lives}, checksum {checksum}",
            state.name()
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    /// The game before its first tick.
    pub start: Game,
    pub script: Script,
    pub outcome: Outcome,
    pub rules: u32,
}

impl Recording {
    /// Plays it through, and says why if it does not end as it was recorded.
    pub fn verify(&self) -> Result<Outcome, String> {
        let mut game = self.start.clone();
        game.play_script(&self.script);
        self.compare(&game)
    }

    /// Whether a different end can only be damage.
    pub fn has_todays_rules(&self) -> bool {
        self.rules == rules_for(self.start.pack())
    }

    pub fn compare(&self, end: &Game) -> Result<Outcome, String> {
        let found = Outcome::of(end);
        if found == self.outcome {
            return Ok(found);
        }
        let cause = if self.has_todays_rules() {
            "the recording is damaged".into()
        } else {
            let today = rules_for(self.start.pack());
            format!(
                "the rules have changed (it was made under rules {}, and these are rules {today})",
                self.rules
            )
        };
        Err(format!("{cause}: it ends {found}; expected {}", self.outcome))
    }
}
