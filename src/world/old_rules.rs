//! Every difference between today's rules and those that stored games were played under.
//!
//! A recording names its rules by a number. It plays under them for good, also when it is resumed.

use super::{Level, Tile};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The `rules` of a recording. It goes up only when a wrong rule is corrected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RulesNumber(pub u32);

impl RulesNumber {
    pub const NEWEST: Self = Self(3);

    /// Whether this program plays `level` exactly as these rules did. Under rules 1 a crate could
    /// not be pushed onto the pad that is placed at random, and that rule is not kept.
    pub fn is_known_for(self, level: &Level) -> bool {
        match self.0 {
            1 => !(level.has(Tile::Crate) && level.pads.is_empty()),
            number => (2..=Self::NEWEST.0).contains(&number),
        }
    }

    /// The rules of a win in a code that names none.
    pub fn before_wins_had_a_number() -> Self {
        Self(2)
    }

    /// Before rules 3 a marcher had one slow. A hit that was at least as strong replaced it, and a
    /// weaker one did nothing.
    pub fn keeps_every_slow(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3 a marcher could be turned back for ever, one with no way stood still for
    /// ever, and an attacker stopped to hit a tower that was already sold.
    pub fn prevents_stalling(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3 a marcher that was spawned after a `set` needed a way to the keep at once.
    /// Now it needs one when all of that tick's triggers have run.
    pub fn finds_routes_for_each_spawn(self) -> bool {
        self.0 < 3
    }
}

impl fmt::Display for RulesNumber {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
