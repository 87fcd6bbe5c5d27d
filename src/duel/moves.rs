//! The moves that a player can make, and the reasons why a move can be refused.

use super::Weapon;
use crate::game::script::Script;
use crate::text::quoted;
use crate::world::Cell;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Move {
    Dig(Cell),
    Fill(Cell),
    /// Buys the shop item with this name.
    Buy(String, Cell),
    Shift(Cell, Cell),
    Sell(Cell),
    Armour,
    Attack,
    Arm(Weapon),
    Undo,
    /// Ends a building turn.
    Done,
    /// The inputs of a raid so far.
    Raid(Script),
    /// Ends a raid, or skips one that has not begun.
    Retreat,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum IllegalMove {
    MatchOver,
    NotBuilding,
    NotRaiding,
    NothingToUndo,
    TooManyMoves,
    TooExpensive { short_by: u32 },
    UnknownItem(String),
    TooMany(u32),
    NearEntranceOrExit,
    OuterWall,
    NotRock,
    NotFloor,
    NothingThere,
    OncePerRound,
    MaxHearts,
    SameWeapon,
    BlocksWayIn,
    BlocksWayHome,
    WayTooLong,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::MatchOver => "the match is over",
            Self::NotBuilding => "nothing can be built during a raid",
            Self::NotRaiding => "no raid is under way",
            Self::NothingToUndo => "there is nothing of this turn to undo",
            Self::TooManyMoves => "this turn has had all the moves that it may; end it",
            Self::TooExpensive { short_by } => {
                return write!(out, "that takes {short_by} more gold");
            }
            Self::UnknownItem(name) => return write!(out, "the shop has no {}", quoted(name)),
            Self::TooMany(most) => return write!(out, "a dungeon may hold only {most} of those"),
            Self::NearEntranceOrExit => "nothing changes within three tiles of either end",
            Self::OuterWall => "the outer wall stays as it is",
            Self::NotRock => "that needs plain rock",
            Self::NotFloor => "that needs bare floor",
            Self::NothingThere => "there is nothing there that can be moved or sold",
            Self::OncePerRound => "attack can be raised only once a round",
            Self::MaxHearts => "the hero has all the hearts that he can hold",
            Self::SameWeapon => "that is the weapon already",
            Self::BlocksWayIn => {
                "a raider could not get through; open another way, or lay a key, first"
            }
            Self::BlocksWayHome => "you could not get home; coming back needs a way and a key too",
            Self::WayTooLong => "the way would take more than a third of the clock",
        })
    }
}
