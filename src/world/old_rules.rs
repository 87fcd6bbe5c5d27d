//! Every difference between today's rules and those that stored games were played under.
//!
//! A recording stores the version of its rules. It always plays by that version, even if resumed.

use super::{Level, Tile};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The version of the rules, which a recording stores as `rules`. Only a fix to a rule raises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RulesVersion(pub u32);

impl RulesVersion {
    pub const NEWEST: Self = Self(3);

    /// Returns whether this program plays `level` exactly as this version did. In version 1 a crate
    /// could not be pushed onto the random pad, and this program no longer has that rule.
    pub fn is_known_for(self, level: &Level) -> bool {
        match self.0 {
            1 => !(level.has(Tile::Crate) && level.pads.is_empty()),
            number => (2..=Self::NEWEST.0).contains(&number),
        }
    }

    /// Returns the version to assume for a win in an old share code that stores no version.
    pub fn before_wins_had_a_number() -> Self {
        Self(2)
    }

    /// Before version 3, a marcher had only one slow effect. An equal or stronger one replaced it,
    /// and a weaker one did nothing.
    pub fn keeps_every_slow(self) -> bool {
        self.0 >= 3
    }

    /// Before version 3, a marcher could be turned back forever, a marcher with no route stood
    /// still forever, and an attacker stopped to hit a tower that was already sold.
    pub fn prevents_stalling(self) -> bool {
        self.0 >= 3
    }

    /// Before version 3, a marcher that was spawned after a `set` needed a route to the keep at
    /// once. Now it needs a route only after all of that tick's triggers have run.
    pub fn finds_routes_for_each_spawn(self) -> bool {
        self.0 < 3
    }
}

impl fmt::Display for RulesVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
