//! The reasons for refusing an order, and the message for each.

use crate::world::{Size, World};
use std::fmt;

/// Why an [`Order`](super::Order) was refused. A refused order changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each one's words, below, say what it is")]
pub enum Refusal {
    NoSiege,
    NotPlaying,
    OffTheMap,
    /// Like `OffTheMap`, on a map with `"size": "fit"`.
    OffMapOfSize(Size),
    UnknownTower,
    UnknownResearch,
    NotOffered,
    NotResearched,
    BadGround,
    Taken,
    SomeoneThere,
    CutsOffGate,
    TrapsMarcher,
    TooDear {
        short_by: u32,
    },
    NoTower,
    ComingDown,
    TopRank,
    Undamaged,
    PicksNoTargets,
    NoHandTower,
    NoMoreWaves,
    TooManyWaves,
    NothingToClick,
    Recharging {
        seconds: u32,
    },
    NotTopRank,
    NeedsChoice {
        choices: Vec<String>,
    },
}

impl Refusal {
    /// Returns the message in the words of the game that is being played.
    pub(crate) fn in_words_of(&self, world: &World) -> String {
        match self {
            // This one has the author's own names in it.
            Self::NeedsChoice { .. } => self.to_string(),
            _ => world.reword(&self.to_string()),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NoSiege => "this level has no siege",
            Self::NotPlaying => "the level is not in play",
            Self::OffTheMap => return Self::OffMapOfSize(Size::CLASSIC).fmt(out),
            Self::OffMapOfSize(Size { columns, rows, .. }) => {
                let range = format!("columns 0 to {} and rows 0 to {}", columns - 1, rows - 1);
                return write!(out, "that is off the map, which has {range}");
            }
            Self::UnknownTower => "the game has no tower of that name",
            Self::UnknownResearch => "the game has no research of that name",
            Self::NotOffered => "this level does not offer that tower",
            Self::NotResearched => "buy that tower on the Research page first",
            Self::BadGround => "towers stand only on open ground, not on roads, water or walls",
            Self::Taken => "there is already a tower there",
            Self::SomeoneThere => "someone is in the way",
            Self::CutsOffGate => "you must leave a way from each gate to the castle",
            Self::TrapsMarcher => "you must leave a way from each enemy to the castle",
            Self::TooDear { short_by } => {
                let coins = crate::text::counted(*short_by as usize, "more coin");
                return write!(out, "you need {coins}");
            }
            Self::Recharging { seconds } => {
                return write!(out, "you can buy that tower again in {seconds} s");
            }
            Self::NotTopRank => "that tower must reach its top rank first",
            Self::NeedsChoice { choices } => {
                return write!(out, "choose what that tower becomes: {}", choices.join(" or "));
            }
            Self::NoTower => "there is no tower there",
            Self::ComingDown => "that tower is already sold",
            Self::TopRank => "that tower has no more upgrades",
            Self::Undamaged => "that tower needs no repair",
            Self::PicksNoTargets => "that tower does not pick its own targets",
            Self::NoHandTower => "you have no tower that you can aim",
            Self::NoMoreWaves => "there are no more waves",
            Self::NothingToClick => "there is nothing to click there",
            Self::TooManyWaves => "too many waves are on the map",
        })
    }
}

impl std::error::Error for Refusal {}
