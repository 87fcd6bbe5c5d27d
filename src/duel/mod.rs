//! The duel: two players each build a dungeon, raid the other's, and come home through their own.
//!
//! A [`Duel`] changes only through moves that it checks, so its start and its moves describe a
//! whole match. Each raid is an ordinary `Game`, and `world/` knows nothing about duels.
//!
//! `docs/duel.md` has the main rules. These are the finer ones:
//!
//! - A raid has one clock and one set of hearts for both dungeons, which are repaired afterwards.
//! - The raider's own dungeon is not dark, and has no guardian. Its monsters do not chase the
//!   raider, and give no gold.
//! - Opening the chest ends the raid. The chest is halfway to the guardian in round 1, and deeper
//!   in rounds 2 and 3.
//! - Training makes a weapon 6% faster each time, up to 6 times.
//! - Undoing a move returns its full price. Selling returns half.
//! - After each move, the solver walks through the dungeon in both directions. The move is refused
//!   if that walk fails or takes a third of the clock. The walk pushes a block only where that is
//!   its shortest path, so it refuses some puzzles that a person could solve.
//! - Nothing can change within 3 tiles of either end of a dungeon. A turn has at most 2,000 moves.

mod chest;
mod computer;
mod dungeon;
#[cfg(test)]
mod early_round_tests;
mod file;
mod moves;
mod raid;
mod rivals;
mod saving;
pub(crate) mod screens;
mod side;
#[cfg(test)]
mod tests;
mod turn_codes;

pub(crate) use computer::{Player, Raider};
pub(crate) use dungeon::Dungeon;
pub(crate) use moves::{IllegalMove, Move};
pub(crate) use raid::{Leg, Raid, RaidEnding, RaidReport};
pub(crate) use saving::upgrade_old_match;
pub(crate) use side::{Side, Weapon};
pub(crate) use turn_codes::{BadTurn, check_if_turn};

use crate::game::script::{Script, ScriptAction};
use crate::pack::Pack;
use crate::pack::duel::{DuelSettings, LAST_ROUND};
use crate::world::{Colour, Level, Outfit};
use std::mem;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Each round has two turns of building and two raids.
pub(crate) const MAX_PHASES: u32 = 4 * LAST_ROUND;
/// The most moves in one building turn, including undos. Ending the turn is always allowed.
const MAX_MOVES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn rival(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    pub fn number(self) -> usize {
        self as usize + 1
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;
    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Building(Seat),
    Raiding(Seat),
    Won(Seat),
}

/// Everything that is decided before the first move.
#[derive(Clone)]
pub(crate) struct DuelSetup {
    pub pack: Pack,
    /// The starting map, counted from 1.
    pub level: usize,
    pub seed: u64,
    pub players: [Player; 2],
}

#[derive(Clone)]
pub(crate) struct Duel {
    pub start: DuelSetup,
    pub terms: Arc<DuelSettings>,
    pub round: u32,
    pub phase: Phase,
    pub sides: [Side; 2],
    /// The raid in progress.
    pub raid: Option<Raid>,
    /// The previous raid, as it was when it ended.
    pub last_raid: Option<Raid>,
    /// Every raid that has ended, in order.
    pub reports: Vec<RaidReport>,
    pub history: Vec<Move>,
    /// The undo stack: the builder's side before each move of this turn.
    undo_stack: Vec<Side>,
    moves_this_turn: usize,
}

impl Duel {
    /// An error says why the pack cannot be used for a duel.
    pub fn new(start: DuelSetup) -> Result<Self, String> {
        let terms =
            start.pack.config().duel.clone().ok_or("this game has no `duel` in its config")?;
        let level: &Arc<Level> =
            start.pack.level(start.level).ok_or("the game has no such level")?;
        let dungeon = Dungeon::new(level.clone(), &terms)
            .map_err(|reason| format!("level {} cannot start a duel: {reason}", start.level))?;
        let side = Side::new(dungeon, terms.gold);
        Ok(Self {
            start,
            terms,
            round: 1,
            phase: Phase::Building(Seat::First),
            sides: [side.clone(), side],
            raid: None,
            last_raid: None,
            reports: Vec::new(),
            history: Vec::new(),
            undo_stack: Vec::new(),
            moves_this_turn: 0,
        })
    }

    /// Makes a move. A refused move changes nothing.
    pub fn make(&mut self, the_move: &Move) -> Result<(), IllegalMove> {
        match (self.phase, the_move) {
            (Phase::Won(_), _) => return Err(IllegalMove::MatchOver),
            (Phase::Raiding(_), Move::Raid(script)) => return self.play_raid_script(script),
            (Phase::Raiding(_), Move::Retreat) => self.end_raid(RaidEnding::Retreated),
            (Phase::Raiding(_), _) => return Err(IllegalMove::NotBuilding),
            (Phase::Building(Seat::First), Move::Done) => self.begin(Phase::Building(Seat::Second)),
            (Phase::Building(Seat::Second), Move::Done) => self.begin(Phase::Raiding(Seat::First)),
            (Phase::Building(seat), _) => self.build(seat, the_move)?,
        }
        self.history.push(the_move.clone());
        Ok(())
    }

    /// Returns the builder's side as it would be after `the_move`.
    pub fn side_after(&self, seat: Seat, the_move: &Move) -> Result<Side, IllegalMove> {
        self.sides[seat].after(the_move, &self.terms, self.round)
    }

    fn build(&mut self, seat: Seat, the_move: &Move) -> Result<(), IllegalMove> {
        if self.moves_this_turn == MAX_MOVES {
            return Err(IllegalMove::TooManyMoves);
        }
        if *the_move == Move::Undo {
            self.sides[seat] = self.undo_stack.pop().ok_or(IllegalMove::NothingToUndo)?;
        } else {
            let side = self.side_after(seat, the_move)?;
            self.undo_stack.push(mem::replace(&mut self.sides[seat], side));
        }
        self.moves_this_turn += 1;
        Ok(())
    }

    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.undo_stack.clear();
        self.moves_this_turn = 0;
        if let Phase::Raiding(seat) = phase {
            self.raid = Some(Raid::new(self, seat));
        }
    }

    /// Plays a raid script. It is tried on a copy first, as a script that is too long changes
    /// nothing.
    fn play_raid_script(&mut self, script: &Script) -> Result<(), IllegalMove> {
        let mut trial = self.raid.clone().ok_or(IllegalMove::NotRaiding)?;
        let mut acts = script.acts();
        let has_ended = acts.any(|act| trial.play(act).is_some());
        if has_ended && acts.next().is_some() {
            return Err(IllegalMove::NotRaiding);
        }
        script.acts().try_for_each(|act| self.act(act))
    }

    /// Plays one tick of the raid, or one movement of the pointer before a tick.
    pub fn act(&mut self, act: ScriptAction) -> Result<(), IllegalMove> {
        let raid = self.raid.as_mut().ok_or(IllegalMove::NotRaiding)?;
        if !raid.has_begun || !matches!(self.history.last(), Some(Move::Raid(_))) {
            self.history.push(Move::Raid(Script::default()));
        }
        raid.has_begun = true;
        if let Some(Move::Raid(script)) = self.history.last_mut() {
            script.push_act(act);
        }
        if let Some(ending) = raid.play(act) {
            self.end_raid(ending);
        }
        Ok(())
    }

    fn end_raid(&mut self, ending: RaidEnding) {
        let Some(raid) = self.raid.take() else { return };
        let report = raid.report(self.round, ending);
        self.sides[raid.seat].collect_rewards(&report);
        self.reports.push(report);
        match raid.seat {
            Seat::First => self.begin(Phase::Raiding(Seat::Second)),
            Seat::Second => self.end_round(),
        }
        self.last_raid = Some(raid);
    }

    fn end_round(&mut self) {
        if let Some(winner) = self.winner_of_round() {
            return self.begin(Phase::Won(winner));
        }
        self.round += 1;
        for side in &mut self.sides {
            side.gold = side.gold.saturating_add(side.income(&self.terms));
        }
        self.begin(Phase::Building(Seat::First));
    }

    /// The faster player to reach the treasure wins. After a tie, play goes on until `LAST_ROUND`.
    fn winner_of_round(&self) -> Option<Seat> {
        let [first, second] = self.reports.last_chunk()?.map(|report| report.winning_time());
        match (first, second) {
            (Some(first), Some(second)) if second < first => Some(Seat::Second),
            (Some(_), _) if first != second => Some(Seat::First),
            (None, Some(_)) => Some(Seat::Second),
            _ if self.round < LAST_ROUND => None,
            _ if self.sides[0].gold > self.sides[1].gold => Some(Seat::First),
            _ => Some(Seat::Second),
        }
    }

    pub fn winner(&self) -> Option<Seat> {
        if let Phase::Won(seat) = self.phase { Some(seat) } else { None }
    }

    pub fn hearts_of(&self, side: &Side) -> u32 {
        side.hearts(self.start.pack.lives(), &self.terms, self.round)
    }

    /// Whether this hero can hurt every guardian.
    pub fn can_hurt_guardians(&self, side: &Side) -> bool {
        side.attack(&self.terms, self.round) >= side.dungeon.attack_needed()
    }

    /// What this player's hero wears and holds. `None` if the duel uses the normal hero sprites.
    pub fn outfit_of(&self, seat: Seat) -> Option<Outfit> {
        let side = &self.sides[seat];
        self.terms.shows_outfits.then(|| Outfit {
            armour: side.armour_bought,
            attack: side.attack(&self.terms, self.round),
            scarf: [Colour::LightBlue, Colour::Red][seat],
        })
    }

    /// The name to show for a player. A person who plays a computer or a friend is "You".
    pub fn name_of(&self, seat: Seat) -> String {
        match (self.start.players[seat], self.start.players[seat.rival()]) {
            (Player::Human, Player::Human) => format!("Player {}", seat.number()),
            (Player::Human, _) => "You".into(),
            (own, rival) if own == rival => {
                format!("{} {}", own.shown_name(), seat.number())
            }
            (own, _) => own.shown_name(),
        }
    }
}
