//! Tests of the rules. Each test draws its own small map.

mod angled_dash;
mod ball;
mod bolts;
mod branches;
mod breeds;
mod duel_rules;
mod dungeon;
mod enemies;
mod events;
mod fit_maps;
mod gold;
mod language;
mod large_enemies;
mod marchers;
mod powers;
mod powerups;
mod random_play;
mod rooms;
mod shots;
mod siege_things;
mod slows;
mod stalling;
mod things;
mod tiles;
mod towers;
mod triggers;
mod wizard;

use super::*;
use crate::game::State;
use crate::game::testing::*;
use serde_json::json;

impl Scene {
    /// Gives the hero an effect, as if a power-up had just been picked up.
    pub(crate) fn give(&mut self, effect: Effect) -> &mut Self {
        self.effect = Some(effect);
        self.effect_left = EFFECT_TIME;
        self
    }

    fn throw(&mut self, from: Point, direction: Direction) -> &mut Self {
        self.slimes.push(Shot::new(ShotKind::Thrown(BreedId::GREMLIN), from, direction));
        self
    }

    /// Holds `keys`, and returns the ticks, counted from 1, that have a matching event.
    fn ticks_with(&mut self, ticks: u32, keys: &str, is_wanted: fn(&Event) -> bool) -> Vec<u32> {
        (1..=ticks)
            .filter(|_| self.run(&format!("1 {keys}")).events.iter().any(is_wanted))
            .collect()
    }

    fn hero_position(&self) -> Point {
        self.wizard.position
    }

    fn is_dying(&self) -> bool {
        self.game.state() == State::Dying
    }
}
