//! A duel with a friend, played by sending share codes. Each code holds the whole match, and is
//! checked against the receiver's own copy.
//!
//! Only the friend's new moves are taken. A turn is refused if it is old, repeated, unfinished or
//! the receiver's own, if it changes an earlier move, or if it moves for the receiver. Whoever
//! opens the first code takes the second seat. A match that this machine does not know is joined
//! as it is, with a warning. If a match is open in two windows, the older window catches up.

use super::{Duel, Phase, Player, Seat};
use crate::game::Checksum;
use crate::pack::keys::Keyed;
use crate::store::replay::work::within_limit;
use crate::store::share::{Code, Shared, Turn};
use std::fmt;

/// Why a received turn is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadTurn {
    Old,
    Repeated,
    YourOwn,
    Altered,
    MovesForYou,
    Unfinished,
}

impl fmt::Display for BadTurn {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Old => "This turn is an old one. Ask your friend for the newest turn.",
            Self::Repeated => "You have opened this turn already.",
            Self::YourOwn => "This is your own turn. Send it to your friend, and open the answer.",
            Self::Altered => "You cannot use this turn, because it changes earlier moves.",
            Self::MovesForYou => "You cannot use this turn, because it makes your moves for you.",
            Self::Unfinished => "Your friend has not finished this turn yet.",
        })
    }
}

impl Phase {
    pub fn active_seat(self) -> Option<Seat> {
        match self {
            Self::Building(seat) | Self::Raiding(seat) => Some(seat),
            Self::Won(_) => None,
        }
    }
}

impl Code {
    /// An error is the reason why there can be no code.
    pub fn of_turn(duel: &Duel) -> Result<Self, String> {
        Self::of_match(duel.copy_to_send().to_json(), duel.start.level)
    }
}

/// Refuses a turn that `Duel::from_turn` would refuse. Anything else is returned as it is.
pub(crate) fn check_if_turn(shared: Shared) -> Result<Shared, String> {
    if let Shared::Turn(turn) = &shared {
        Duel::from_turn(turn)?;
    }
    Ok(shared)
}

impl Duel {
    /// Plays the moves of a turn that a friend has sent. The turn is refused if it is damaged, or
    /// if it takes too long to check.
    pub fn from_turn(turn: &Turn) -> Result<Self, String> {
        Self::from_bytes_watched(turn.text.as_bytes(), &mut within_limit)
    }

    /// The seat of the player on the other machine, if there is one.
    pub fn friends_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.start.players[seat] == Player::Friend)
    }

    /// Identifies the match. It is the same for both players, and moves do not change it.
    pub fn id(&self) -> Checksum {
        let mut sum = Checksum::default();
        let level = Checksum::of_level(&self.sides[0].dungeon.starting_level);
        sum.json(&self.terms.id_values()).number(level.0).number(self.start.seed);
        sum.number(self.start.pack.lives());
        sum
    }

    /// Returns the copy to send. It marks both players as `Human`, as each is the other's `Friend`.
    pub fn copy_to_send(&self) -> Self {
        let mut sent = self.clone();
        if let Some(seat) = self.friends_seat() {
            sent.start.players[seat] = Player::Human;
        }
        sent
    }

    /// Joins a match that is new to the receiver, who takes the seat that moves next.
    pub fn joined(mut self) -> Option<Self> {
        if self.start.players != [Player::Human; 2] {
            return None;
        }
        let seat = self.phase.active_seat()?;
        self.start.players[seat.rival()] = Player::Friend;
        Some(self)
    }

    /// Gives the match the same players in the same seats as `own`.
    pub fn with_players_of(mut self, own: &Self) -> Self {
        self.start.players = own.start.players;
        self
    }

    /// Returns our copy after the friend's new moves. Nothing else in `sent` is trusted.
    pub fn after_turn(&self, sent: &Self) -> Result<Self, BadTurn> {
        let friend = self.friends_seat();
        let awaits_friend =
            |duel: &Self| duel.phase.active_seat().is_some_and(|seat| Some(seat) == friend);
        let Some(new_moves) = sent.history.strip_prefix(&self.history[..]) else {
            let is_old = self.history.starts_with(&sent.history);
            return Err(if is_old { BadTurn::Old } else { BadTurn::Altered });
        };
        if new_moves.is_empty() {
            return Err(if awaits_friend(self) { BadTurn::YourOwn } else { BadTurn::Repeated });
        }
        let mut next = self.clone();
        for the_move in new_moves {
            if !awaits_friend(&next) {
                return Err(BadTurn::MovesForYou);
            }
            next.make(the_move).map_err(|_| BadTurn::Altered)?;
        }
        if awaits_friend(&next) { Err(BadTurn::Unfinished) } else { Ok(next) }
    }
}
