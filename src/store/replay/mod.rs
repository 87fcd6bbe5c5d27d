//! Recordings. The pack, the start and the inputs decide a whole game, so only those are stored.

mod file;
mod run;
mod stored_pack;
#[cfg(test)]
mod tests;
mod timeline;
mod track;
pub(crate) mod work;

use crate::game::Checksum;
pub(crate) use file::{LIMIT, check_destination, is_recording, write_recording};
pub(crate) use run::Run;
pub(crate) use stored_pack::{StoredPack, is_layout_name, keep_levels};
pub(crate) use timeline::Timeline;
pub(crate) use track::Track;

use crate::game::script::Script;
use crate::game::{Game, State};
use crate::pack::Pack;
use crate::world::{RulesVersion, Ticks};
use std::fmt;

const MAX_LENGTH: Ticks = Ticks::seconds(24 * 60 * 60);

/// The state of a game at the end of a recording.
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
}

impl Recording {
    /// Replays the recording. An error explains why it does not end as it was recorded.
    pub fn verify(&self) -> Result<Outcome, String> {
        let mut game = self.start.clone();
        game.play_script(&self.script);
        self.compare(&game)
    }

    /// Makes the same start on another copy of the pack. An error says what that copy is missing.
    pub fn start_on(&self, pack: &Pack) -> Result<Game, String> {
        let start = &self.start;
        let research = start.pack().catalog().names_of(start.chosen_research());
        let game = Game::at_level(pack, start.level(), start.seed())
            .ok_or_else(|| format!("the game has no level {}", start.level()))?;
        Ok(game
            .with_hero(start.chosen_hero())
            .with_research(pack.catalog().research_named(&research)?)
            .with_rules(start.rules()))
    }

    /// Whether this program has the recording's rules. If so, a different ending means damage.
    pub fn has_known_rules(&self) -> bool {
        self.start.pack().levels().all(|level| self.start.rules().is_known_for(level))
    }

    pub fn compare(&self, end: &Game) -> Result<Outcome, String> {
        let found = Outcome::of(end);
        if found == self.outcome {
            return Ok(found);
        }
        let cause = if self.has_known_rules() {
            "the recording is damaged".into()
        } else {
            format!(
                "the rules have changed (it was made under rules {}, and these are rules {})",
                self.start.rules(),
                RulesVersion::NEWEST
            )
        };
        Err(format!("{cause}: it ends {found}; expected {}", self.outcome))
    }
}
