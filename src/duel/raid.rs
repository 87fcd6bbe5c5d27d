//! A raid is an ordinary timed game of two levels: the rival's dungeon, and then the player's own.
//! A raid for a chest has only the first.

use super::{Duel, Seat, Weapon};
use crate::game::script::ScriptAction;
use crate::game::{Game, State};
use crate::text::names::names;
use crate::world::input::Key;
use crate::world::{Cell, Event, Ticks};

/// A half of a raid: through the rival's dungeon, or back through the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leg {
    Away,
    Home,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RaidEnding {
    Treasure,
    Chest,
    Fell,
    OutOfTime,
    Retreated,
}

names!(pub RaidEnding { Treasure "treasure", Chest "chest", Fell "fell", OutOfTime "out_of_time", Retreated "retreated" });

/// The result of a raid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RaidReport {
    pub round: u32,
    pub seat: Seat,
    pub weapon: Weapon,
    pub ending: RaidEnding,
    /// The leg and the cell where the raid ended.
    pub leg: Leg,
    pub place: Cell,
    pub time: Ticks,
    pub loot: u32,
    pub beaten: u32,
}

impl RaidReport {
    pub fn is_success(&self) -> bool {
        matches!(self.ending, RaidEnding::Treasure | RaidEnding::Chest)
    }

    pub fn winning_time(&self) -> Option<Ticks> {
        (self.ending == RaidEnding::Treasure).then_some(self.time)
    }
}

#[derive(Clone)]
pub(crate) struct Raid {
    pub seat: Seat,
    pub game: Game,
    pub has_begun: bool,
    /// The gold in the chest, if this is a raid for a chest.
    pub chest_gold: Option<u32>,
    weapon: Weapon,
    clock: Ticks,
    /// How many of the rival's monsters have been killed.
    beaten: u32,
}

impl Raid {
    pub(super) fn new(duel: &Duel, seat: Seat) -> Self {
        let side = &duel.sides[seat];
        let attack = side.attack(&duel.terms, duel.round);
        let away = &duel.sides[seat.rival()].dungeon;
        let chest = away.chest(attack, &duel.terms, duel.round);
        let mut levels = match chest {
            Some(chest) => vec![away.level_with_chest(chest)],
            None => vec![away.level(Leg::Away), side.dungeon.level(Leg::Home)],
        };
        for (level, name) in levels.iter_mut().zip(["The rival's dungeon", "The way home"]) {
            level.name = Some(name.into());
            level.rules.heroes = vec![side.weapon.hero()];
            level.rules.attack = attack;
            level.rules.outfit = duel.outfit_of(seat);
            level.rules.wizard_cooldown = side.cooldown(side.weapon, &duel.terms);
        }
        let pack = duel.start.pack.with_levels(levels, duel.hearts_of(side));
        // Both players get the same seed, which keeps the round fair.
        let seed = duel.start.seed.wrapping_add(duel.round.into());
        Self {
            seat,
            game: Game::new(&pack, seed),
            has_begun: false,
            chest_gold: chest.map(|_| duel.terms.chest_gold),
            weapon: side.weapon,
            clock: duel.terms.clock,
            beaten: 0,
        }
    }

    pub fn leg(&self) -> Leg {
        if self.game.level() == 1 { Leg::Away } else { Leg::Home }
    }

    pub fn time(&self) -> Ticks {
        self.game.stats().time
    }

    pub fn time_left(&self) -> Ticks {
        Ticks(self.clock.0.saturating_sub(self.time().0))
    }

    /// The gold that the raider has found so far.
    pub fn loot(&self) -> u32 {
        let from_chest = self.chest_gold.filter(|_| self.game.state() == State::Won);
        self.game.score().saturating_add(from_chest.unwrap_or(0))
    }

    /// Plays one act. Returns how the raid ended, if it has ended.
    pub(super) fn play(&mut self, act: ScriptAction) -> Option<RaidEnding> {
        let leg = self.leg();
        self.game.act(match act {
            // A raid allows no restart and no assist.
            ScriptAction::Tick(input) => {
                ScriptAction::Tick(input.without(Key::Restart).without(Key::Unhurtable))
            }
            order => order,
        });
        if matches!(act, ScriptAction::Tick(_)) && leg == Leg::Away {
            let events = &self.game.world().events;
            let deaths = events.iter().filter(|event| matches!(event, Event::EnemyDied(_)));
            self.beaten += deaths.count() as u32;
        }
        match self.game.state() {
            State::Won if self.chest_gold.is_some() => Some(RaidEnding::Chest),
            State::Won => Some(RaidEnding::Treasure),
            State::Dying | State::GameOver => Some(RaidEnding::Fell),
            State::Playing => (self.time() >= self.clock).then_some(RaidEnding::OutOfTime),
        }
    }

    pub(super) fn report(&self, round: u32, ending: RaidEnding) -> RaidReport {
        RaidReport {
            round,
            seat: self.seat,
            weapon: self.weapon,
            ending,
            leg: self.leg(),
            place: self.game.world().wizard.position.cell(),
            time: self.time(),
            loot: self.loot(),
            beaten: self.beaten,
        }
    }
}
