//! Levels as rooms, between which `go to level` sends the hero.

use super::{Game, State};
use crate::world::input::Keys;
use crate::world::trigger::Destination;
use crate::world::{Cell, World};
use std::sync::Arc;

impl Game {
    /// Carries out a `go to level`.
    pub(super) fn visit(&mut self, destination: Destination) {
        if self.world.level.rules.keeps_map {
            let mut room = self.world.clone().with_map_kept();
            room.score = 0;
            self.rooms.retain(|&(number, _)| number != self.level);
            self.rooms.push((self.level, Arc::new(room)));
        }
        let number = destination.level.into();
        if let Some(mut world) = self.world_for(number) {
            world.carry_variables_from(&self.world);
            world.receive_hero(&self.world, destination);
            self.enter(number, world);
            self.entrance = Some(Arc::new(self.world.clone()));
            // A place to arrive at is a doorway, through which the hero walks on.
            if destination.cell.is_some() {
                self.stale = Keys::NONE;
            }
        }
    }

    /// Returns the level as the hero found it. The random generator is not reset.
    pub(super) fn restarted_world(&self) -> World {
        let Some(entrance) = &self.entrance else { return self.world.restarted() };
        let mut world = World::clone(entrance);
        world.random = self.world.random.clone();
        world.triggers.messages.clone_from(&self.world.triggers.messages);
        world
    }

    /// Returns whether the hero has come back to a room that is as it was left.
    pub(crate) fn is_return_visit(&self) -> bool {
        self.rooms.iter().any(|&(number, _)| number == self.level)
    }

    /// Returns a level as the hero left it, or else at its start.
    pub(super) fn world_for(&self, number: usize) -> Option<World> {
        let random = self.world.random.clone();
        let Some((_, room)) = self.rooms.iter().find(|&&(other, _)| other == number) else {
            return Some(World::new(self.pack.level(number)?.clone(), self.hero, random));
        };
        let mut room = World::clone(room);
        room.random = random;
        Some(room)
    }

    /// Returns whether a win has taken this game past the level of `start`, which is an earlier
    /// copy of it. Going to a later room is not a win.
    pub(crate) fn has_advanced_from(&self, start: &Self) -> bool {
        let is_further = |win: &Self| win.level >= start.level || self.state == State::Won;
        self.last_win().is_some_and(|win| win.tick > start.tick && is_further(win))
    }

    /// Lets the solver skip a walk. No script can do this.
    pub(crate) fn put_hero_on(&mut self, cell: Cell) {
        self.world.wizard.jump_to(cell);
    }
}
