//! The rules, each on a map drawn for it.

mod ball;
mod breeds;
mod cavern;
mod dungeon;
mod enemies;
mod events;
mod gold;
mod marchers;
mod powerups;
mod random_play;
mod shots;
mod slows;
mod stalling;
mod tiles;
mod towers;
mod triggers;
mod wizard;

use super::*;
use crate::game::State;
use crate::game::testing::*;
use serde_json::json;

impl Scene {
    /// Puts the wizard under an effect, as if he had just picked it up.
    pub(crate) fn give(&mut self, effect: Effect) -> &mut Self {
        (self.effect, self.effect_left) = (Some(effect), EFFECT_TIME);
        self
    }

    fn throw(&mut self, from: Point, direction: Direction) -> &mut Self {
        self.slimes.push(Shot::new(ShotKind::Thrown(BreedId::GREMLIN), from, direction));
        self
    }

    /// The ticks, from 1, on which such an event comes while `keys` are held.
    fn ticks_with(&mut self, ticks: u32, keys: &str, is_such: fn(&Event) -> bool) -> Vec<u32> {
        (1..=ticks).filter(|_| self.run(&format!("1 {keys}")).events.iter().any(is_such)).collect()
    }

    fn place(&self) -> Point {
        self.wizard.position
    }

    fn is_dying(&self) -> bool {
        self.game.state() == State::Dying
    }
}
