//! The draw pass. It reads a `Game` and calls a [`Canvas`], and changes nothing.

mod bosses;
mod canvas;
pub(crate) mod colours;
mod creatures;
mod end_screen;
mod hud;
pub(crate) mod map;
mod particles;
#[cfg(test)]
pub(crate) mod recording;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use canvas::{Canvas, GLYPH, HUD, MAP, Picture, Rect, Rgba, SCREEN, Style};
pub(crate) use creatures::hero_sprite;
pub(crate) use hud::{background as hud_background, draw as hud};
pub(crate) use particles::Particles;
pub(crate) use widgets::*;

use crate::game::{Game, State};

/// Everything but the HUD, from the floor upwards.
pub(crate) fn scene(canvas: &mut dyn Canvas, game: &Game, particles: &Particles) {
    let world = game.world();
    map::draw(canvas, world, game.tick());
    bosses::warnings(canvas, world);
    creatures::draw(canvas, world, game.tick());
    particles.draw(canvas);
    bosses::health_bars(canvas, world);
    if game.state() == State::Dying {
        creatures::mark_hit(canvas, world);
    }
    if game.has_ended() {
        end_screen::draw(canvas, game);
    }
}
