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
    pub const NEWEST: Self = Self(2);

    /// Whether this program plays `level` exactly as these rules did. Under rules 1 a crate could
    /// not be pushed onto the pad that is placed at random, and that rule is not kept.
    pub fn is_known_for(self, level: &Level) -> bool {
        match self.0 {
            1 => !(level.has(Tile::Crate) && level.pads.is_empty()),
            number => (2..=Self::NEWEST.0).contains(&number),
        }
    }
}

impl fmt::Display for RulesNumber {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
