//! Recordings. A game is decided by its pack, its start and its inputs, so those are all they hold.

mod checksum;
mod file;
mod run;
#[cfg(test)]
mod tests;
mod timeline;

pub(crate) use checksum::Checksum;
pub(crate) use file::check_destination;
pub(crate) use run::Run;
pub(crate) use timeline::Timeline;

use crate::game::{Game, State};
use crate::script::Script;
use crate::world::Ticks;
use std::fmt;

/// Raised only when a wrong rule is corrected, so that an old recording that now ends differently
/// is not taken for a damaged one.
pub(crate) const RULES: u32 = 1;
const LONGEST: Ticks = Ticks::seconds(24 * 60 * 60);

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
        let (state, tick, level, lives) = (game.state(), game.tick(), game.level(), game.lives());
        Self { state, tick, level, lives, checksum: Checksum::of_game(game) }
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
        self.script.inputs().for_each(|input| game.update(input));
        self.compare(&game)
    }

    pub fn compare(&self, end: &Game) -> Result<Outcome, String> {
        let (recorded, found) = (self.outcome, Outcome::of(end));
        let cause = match self.rules {
            _ if found == recorded => return Ok(found),
            RULES => "the recording is damaged".into(),
            rules => format!(
                "the rules have changed (it was made under rules {rules}, and these are rules {RULES})"
            ),
        };
        Err(format!("{cause}: it ends {found}; expected {recorded}"))
    }
}
