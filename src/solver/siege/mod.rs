//! The solver for sieges. A builder with a random strategy plays a copy of the real game to its
//! end. Then another strategy continues from just before the best game went wrong, and this
//! repeats.
//!
//! The hero stays idle, and the builder gives orders 3 times a second. The search stops at 3
//! stars, or 150 games after its first win.
//!
//! The solver does not read a tower's triggers. It builds the tower in a copy of the level:
//!
//! - If the tower is gone after 4 seconds, it is a bomb. It is built just ahead of an enemy that
//!   is near the castle.
//! - If there are more coins after 40 seconds, and no more enemies are beaten, it gives income. It
//!   is built early and far from the gates.
//! - Any other tower is built at random, beside a route or another tower.
//!
//! The solver also clicks things that have an `on click`, up to 3 times a second. It skips a click
//! that at once costs a life or damages the castle. It does not use a level's own `on click`.

mod advisor;
mod forecast;
mod own_rules;
#[cfg(test)]
mod tests;

use crate::game::script::Script;
use crate::game::{Game, State};
use crate::world::input::Input;
use crate::world::siege::{Order, Refusal, TowerKindId};
use crate::world::{Random, Ticks};
use advisor::Strategy;

/// The time between two rounds of orders. A fast player could also give 3 rounds per second.
const REACTION_TIME: Ticks = Ticks(20);
/// A wave that lasts this long is stuck.
const MAX_WAVE_TIME: Ticks = Ticks::seconds(1200);
const MAX_PREPARATION: Ticks = Ticks::seconds(300);
/// How many more games are played for a third star, once there is a win.
const TRIES_FOR_STARS: u32 = 150;

/// A game, with the script that led to it.
#[derive(Clone)]
struct RecordedGame {
    game: Game,
    script: Script,
}

/// How good an attempt is. The fields are compared in order, so later fields only break ties.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct AttemptScore {
    stars: u32,
    keep_at_win: u32,
    /// The sum of the keep's health after each wave.
    endurance: u64,
    defeated: u32,
}

#[derive(Clone)]
struct Attempt {
    now: RecordedGame,
    /// Copies of the game at the start, and at the end of each wave.
    checkpoints: Vec<RecordedGame>,
    strategy: Strategy,
    /// The order that the builder is saving coins for.
    purchase: Option<Order>,
    score: AttemptScore,
}

pub(super) struct SiegeSearch {
    attempt: Attempt,
    best: Attempt,
    random: Random,
    tries_since_win: u32,
}

impl RecordedGame {
    fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.game.order(&order)?;
        self.script.push_order(order);
        Ok(())
    }

    fn keep(&self) -> u32 {
        self.game.world().siege.as_ref().map_or(0, |siege| siege.keep)
    }
}

impl SiegeSearch {
    pub fn new(start: &Game) -> Self {
        let now = RecordedGame { game: start.clone(), script: Script::default() };
        let strategy = Strategy::plain(start.world());
        let attempt = Attempt {
            checkpoints: vec![now.clone()],
            now,
            strategy,
            purchase: None,
            score: AttemptScore::default(),
        };
        Self { best: attempt.clone(), attempt, random: Random::new(0), tries_since_win: 0 }
    }

    pub fn percent(&self) -> u32 {
        let plan = self.best.checkpoints[0].game.world().level.siege.as_deref();
        let waves = plan.map_or(1, |plan| plan.waves.len());
        (100 * (self.best.checkpoints.len() - 1) / waves) as u32
    }

    /// Returns the end of the best attempt, or how the first one stands.
    pub fn closest(&self) -> &Game {
        let has_best = self.best.now.game.tick() > self.best.checkpoints[0].game.tick();
        if has_best { &self.best.now.game } else { &self.attempt.now.game }
    }

    /// Returns the best win so far.
    pub fn win(&self) -> Option<Script> {
        (self.best.score.stars > 0).then(|| self.best.now.script.clone())
    }

    /// Plays 1 or 2 seconds. Returns a win once it has 3 stars, or after enough tries for them.
    pub fn step(&mut self) -> Option<Script> {
        for _ in 0..5 {
            self.attempt.give_orders(&mut self.random);
            let is_over = self.attempt.wait();
            if is_over || self.attempt.now.keep() < self.best.score.keep_at_win {
                return self.try_again();
            }
        }
        None
    }

    fn try_again(&mut self) -> Option<Script> {
        if self.attempt.score >= self.best.score {
            self.best = self.attempt.clone();
        }
        if self.best.score.stars > 0 {
            self.tries_since_win += 1;
        }
        if self.best.score.stars == 3 || self.tries_since_win > TRIES_FOR_STARS {
            return self.win();
        }
        let kept = self.checkpoints_to_keep();
        let checkpoints = self.best.checkpoints[..kept].to_vec();
        let endurance = checkpoints[1..].iter().map(|saved| u64::from(saved.keep())).sum();
        self.attempt = Attempt {
            now: checkpoints[checkpoints.len() - 1].clone(),
            score: AttemptScore { endurance, ..AttemptScore::default() },
            checkpoints,
            strategy: self.best.strategy.varied(&mut self.random),
            purchase: None,
        };
        None
    }

    /// Chooses where the next attempt begins. One time in 4, that is the start. Otherwise it is up
    /// to 4 waves before a wave that damaged the keep.
    fn checkpoints_to_keep(&mut self) -> usize {
        let checkpoints = &self.best.checkpoints;
        let mut keeps: Vec<_> = checkpoints.iter().map(RecordedGame::keep).collect();
        keeps.push(self.best.score.keep_at_win);
        let leaky_waves = (1..keeps.len()).filter(|&wave| keeps[wave] < keeps[wave - 1]);
        let wave = self.random.pick(leaky_waves).unwrap_or(1);
        if self.random.between(0..=3) == 0 {
            return 1;
        }
        wave.saturating_sub(self.random.between(0..=4) as usize).max(1)
    }
}

impl Attempt {
    fn give_orders(&mut self, random: &mut Random) {
        for order in advisor::maintenance(self.now.game.world()) {
            _ = self.now.order(order);
        }
        for order in advisor::reactions(self.now.game.world(), &self.strategy, random) {
            _ = self.now.order(order);
        }
        for _ in 0..20 {
            let world = self.now.game.world();
            let choose = || advisor::choose_order(world, &self.strategy, random);
            let Some(purchase) = self.purchase.take().or_else(choose) else { break };
            if let Err(Refusal::TooDear { .. }) = self.now.order(purchase.clone()) {
                self.purchase = Some(purchase);
                break;
            }
        }
        let Some(siege) = &self.now.game.world().siege else { return };
        // Waiting during a break is useful only if coins can be earned during it.
        let earns = self.now.game.world().level.cast.has_clicks
            || siege
                .towers
                .iter()
                .any(|tower| self.strategy.earns(tower.kind, siege.rank_of(tower)));
        let is_soon = siege.waves.countdown.is_some_and(|left| left <= Ticks::seconds(30));
        // Nothing comes before the first wave, so a tower that recharges soon is worth waiting for.
        let is_coming = |&kind: &TowerKindId| {
            let refusal = siege.can_buy(kind, self.now.game.world().age);
            matches!(refusal, Err(Refusal::Recharging { seconds: ..=30 }))
                && siege.kinds[kind.0].ranks[0].cost <= siege.coins
        };
        let is_stocking_up = siege.waves.begun == 0
            && self.now.game.world().age < MAX_PREPARATION
            && siege.shop.iter().any(is_coming);
        let waits = (earns && is_soon) || is_stocking_up;
        if !siege.waves.is_under_way() && !waits {
            _ = self.now.order(Order::Wave);
        }
    }

    /// Plays until the next round of orders. Returns whether the attempt is over.
    fn wait(&mut self) -> bool {
        let RecordedGame { game, script } = &mut self.now;
        let level = game.level();
        for _ in 0..REACTION_TIME.0 {
            game.update(Input::default());
            script.push(Input::default());
            if game.level() != level || game.state() == State::Won {
                // A `go to level` also ends the attempt, and then the last win is an old one.
                let won = game.last_win().filter(|won| won.tick() == game.tick());
                if let Some(siege) = won.and_then(|won| won.world().siege.as_deref()) {
                    self.score.stars = siege.stars();
                    self.score.keep_at_win = siege.keep;
                }
                return true;
            }
            if game.state() != State::Playing {
                return true;
            }
        }
        let Some(siege) = &game.world().siege else { return true };
        self.score.defeated = siege.defeated;
        let began = self.checkpoints[self.checkpoints.len() - 1].game.tick();
        let is_stuck = game.tick() - began > MAX_WAVE_TIME.0.into();
        if siege.waves.cleared as usize >= self.checkpoints.len() && !siege.is_held() {
            self.score.endurance += u64::from(siege.keep);
            self.checkpoints.push(self.now.clone());
        }
        is_stuck
    }
}
