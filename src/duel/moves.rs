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
    NotUntilRound(u32),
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
            Self::NotBuilding => "you cannot build during a raid",
            Self::NotRaiding => "there is no raid now",
            Self::NothingToUndo => "there is nothing to undo in this turn",
            Self::TooManyMoves => "you have made too many moves, so end your turn",
            Self::TooExpensive { short_by } => {
                return write!(out, "you need {short_by} more gold");
            }
            Self::UnknownItem(name) => return write!(out, "the shop has no {}", quoted(name)),
            Self::TooMany(most) => return write!(out, "you can have only {most} of these"),
            Self::NotUntilRound(round) => return write!(out, "you get this card in round {round}"),
            Self::NearEntranceOrExit => "you cannot build this close to the start or the exit",
            Self::OuterWall => "you cannot change the outer wall",
            Self::NotRock => "put this in a rock wall",
            Self::NotFloor => "put this on an empty floor tile",
            Self::NothingThere => "there is nothing here to move or sell",
            Self::OncePerRound => "you can buy attack only once in each round",
            Self::MaxHearts => "your hero cannot have any more hearts",
            Self::SameWeapon => "you already have this weapon",
            Self::BlocksWayIn => {
                "this would block your rival. First dig another path, or add a key"
            }
            Self::BlocksWayHome => {
                "this would block your way home. First dig another path, or add a key"
            }
            Self::WayTooLong => "this would make the path too long",
        })
    }
}
