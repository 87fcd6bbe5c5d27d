//! The rules, each on a map drawn for it.

mod ball;
mod breeds;
mod cavern;
mod dungeon;
mod enemies;
mod gold;
mod marchers;
mod powerups;
mod random_play;
mod shots;
mod towers;
mod triggers;
mod wizard;

use super::*;
use crate::game::State;
use crate::testing::*;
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

    fn place(&self) -> Point {
        self.wizard.position
    }

    fn is_dying(&self) -> bool {
        self.game.state() == State::Dying
    }
}
