//! The game itself, with the player at the keys.

use super::UiEvent;
use super::clock::Clock;
use super::keyboard::Keyboard;
use crate::draw::{self, Canvas, Particles};
use crate::game::Game;
use std::time::Duration;

pub(crate) struct Play {
    pub game: Game,
    keyboard: Keyboard,
    clock: Clock,
    particles: Particles,
}

impl Play {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            keyboard: Keyboard::default(),
            clock: Clock::default(),
            particles: Particles::default(),
        }
    }

    pub fn handle(&mut self, event: UiEvent) {
        self.keyboard.handle(event);
    }

    pub fn update(&mut self, elapsed: Duration) {
        for _ in 0..self.clock.ticks_for(elapsed, 1.0) {
            self.game.update(self.keyboard.take());
            self.particles.update(self.game.world());
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        draw::scene(canvas, &self.game, &self.particles);
        draw::hud(canvas, &self.game);
    }
}
