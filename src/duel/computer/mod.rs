//! The computer players. They have the same moves and prices as a person, and the match's seed
//! decides everything that they do.

mod planner;
#[cfg(test)]
mod tests;

use super::{Duel, IllegalMove, MAX_MOVES, Move, Phase, Seat, Side, Weapon};
use crate::game::Checksum;
use crate::game::script::ScriptAction;
use crate::solver::{Bot, Skill};
use crate::text::names::names;
use crate::world::{Random, TILE};
use planner::Planner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Human,
    /// A person on another machine, whose moves arrive as share codes.
    Friend,
    Easy,
    Normal,
    Hard,
    /// The last three raid like `Normal`, but spend only on income, on defences or on the hero.
    Miser,
    Mason,
    Champion,
}

names!(pub Player { Human "human", Friend "friend", Easy "easy", Normal "normal", Hard "hard", Miser "miser", Mason "mason", Champion "champion" });

#[derive(Clone, Copy, PartialEq)]
enum Budget {
    Income,
    Defences,
    Hero,
}

impl Player {
    fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill { lag: 4, mistake_percent: 35, aim_error: 16 },
            Self::Hard => Skill { lag: 3, mistake_percent: 2, aim_error: 2 },
            _ => Skill { lag: 3, mistake_percent: 14, aim_error: 8 },
        }
    }

    /// How the player wants to divide all its gold so far between income, defences and the hero.
    fn shares(self, round: u32) -> [u32; 3] {
        match (self, round) {
            (Self::Miser, _) => [1, 0, 0],
            (Self::Mason, _) => [0, 1, 0],
            (Self::Champion, _) => [0, 0, 1],
            (Self::Easy, _) => [20, 40, 40],
            (_, 1) => [85, 15, 0],
            (_, 2) => [55, 35, 10],
            (_, 3) => [33, 45, 22],
            (_, 4) => [20, 45, 35],
            (_, _) => [5, 42, 53],
        }
    }
}

/// Makes a random generator for one choice. It keeps no state, so loading a match changes nothing.
fn random_for(duel: &Duel, purpose: &str) -> Random {
    Random::new(Checksum::default().number(duel.start.seed).word(purpose).0)
}

/// Chooses the next few moves of a computer's building turn. The turn ends with `Done`.
fn next_moves(duel: &Duel, seat: Seat) -> Vec<Move> {
    let player = duel.start.players[seat];
    let side = &duel.sides[seat];
    let favourite =
        random_for(duel, &format!("weapon {}", seat.number())).pick(Weapon::ALL.into_iter());
    if let Some(weapon) = favourite.filter(|&weapon| weapon != side.weapon) {
        return vec![Move::Arm(weapon)];
    }
    let mut random = random_for(duel, &format!("move {}", duel.history.len()));
    let spent = [side.spent.income, side.spent.defences, side.spent.hero];
    let budgets = [Budget::Income, Budget::Defences, Budget::Hero];
    let mut wanted: Vec<_> =
        budgets.into_iter().zip(spent).zip(player.shares(duel.round)).collect();
    wanted.retain(|&(_, share)| share > 0);
    wanted.sort_by_cached_key(|&((_, spent), share)| {
        1000 * (u64::from(spent) + 1) / u64::from(share)
    });
    for ((budget, _), _) in wanted {
        let planner = Planner { duel, side, player };
        let moves = match budget {
            Budget::Income => planner.plan_income(&mut random),
            Budget::Defences => planner.plan_defence(&mut random),
            // Save up for the hero, instead of spending the hero's share on other things.
            Budget::Hero => return vec![hero_upgrade(duel, side)],
        };
        if let Some(moves) = moves {
            return moves;
        }
    }
    vec![Move::Done]
}

/// Buys attack until the guardian can be hurt. After that it buys whichever upgrade is cheaper.
fn hero_upgrade(duel: &Duel, side: &Side) -> Move {
    let armour = side.armour_price(&duel.terms);
    let attack = side.attack_price(&duel.terms, duel.round);
    let (purchase, price) = match attack {
        Some(attack) if !duel.can_hurt_guardians(side) || attack < armour => (Move::Attack, attack),
        _ => (Move::Armour, armour),
    };
    if price <= side.gold { purchase } else { Move::Done }
}

/// Controls the hero for a computer player during one raid.
pub(crate) struct Raider(Bot);

impl Raider {
    pub fn new(duel: &Duel, seat: Seat) -> Self {
        let seed = random_for(duel, &format!("raid {}", duel.reports.len())).state();
        Self(Bot::new(duel.start.players[seat].skill(), seed))
    }

    /// Plays one tick. The raider retreats with its gold if it is stuck or cannot hurt a guardian.
    pub fn step(&mut self, duel: &mut Duel) -> Result<(), IllegalMove> {
        let raid = duel.raid.as_ref().ok_or(IllegalMove::NotRaiding)?;
        let world = raid.game.world();
        let cannot_hurt_guardian = world.guards().any(|guard| {
            !world.can_hurt(guard)
                && guard.position.distance_squared(world.wizard.position) < (4 * TILE).pow(2)
        });
        if cannot_hurt_guardian || self.0.is_stuck() {
            return duel.make(&Move::Retreat);
        }
        let (order, input) = self.0.next(world);
        if let Some(order) = order {
            duel.act(ScriptAction::Order(&order))?;
        }
        duel.act(ScriptAction::Tick(input))
    }
}

impl Duel {
    /// Plays the whole current phase as a computer. The move limit or the raid's clock ends it.
    pub fn play_phase(&mut self) -> Result<(), IllegalMove> {
        let phase = self.phase;
        let seat = phase.active_seat().ok_or(IllegalMove::MatchOver)?;
        let mut raider = Raider::new(self, seat);
        for _ in 0..MAX_MOVES + self.terms.clock.0 as usize {
            match self.phase {
                now if now != phase => return Ok(()),
                Phase::Raiding(_) => raider.step(self)?,
                _ => self.play_some_moves(seat)?,
            }
        }
        Err(IllegalMove::TooManyMoves)
    }

    /// Makes a computer's next few building moves. It ends the turn if they are refused or change
    /// nothing, because the same moves would otherwise be chosen forever.
    pub fn play_some_moves(&mut self, seat: Seat) -> Result<(), IllegalMove> {
        let before = self.sides[seat].clone();
        let are_made = next_moves(self, seat).iter().all(|the_move| self.make(the_move).is_ok());
        let has_changed = are_made && self.sides[seat] != before;
        if self.phase == Phase::Building(seat) && !has_changed {
            self.make(&Move::Done)?;
        }
        Ok(())
    }
}
