//! The draw pass. It reads a `Game` and calls a [`Canvas`], and changes nothing.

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

pub(crate) use canvas::{Canvas, GLYPH, HUD, MAP, Picture, Rect, Rgba, SCREEN, Style};
pub(crate) use particles::Particles;

use crate::game::{Game, State};

/// Everything but the HUD, from the floor upwards.
pub(crate) fn scene(canvas: &mut dyn Canvas, game: &Game, particles: &Particles) {
    let world = game.world();
    map::draw(canvas, world, game.tick());
    creatures::draw(canvas, world, game.tick());
    particles.draw(canvas);
    if game.state() == State::Dying {
        creatures::mark_hit(canvas, world);
    }
    if game.has_ended() {
        end_screen::draw(canvas, game);
    }
}

pub(crate) use hud::draw as hud;

/// A dark box with a border, for text to stand on.
pub(crate) fn panel(canvas: &mut dyn Canvas, area: Rect) {
    canvas.outline(area.grown(4), 2, colours::INK);
    canvas.outline(area.grown(2), 2, colours::EDGE);
    canvas.rectangle(area, colours::PANEL);
}

/// Darkens the map behind a panel.
pub(crate) fn dim_map(canvas: &mut dyn Canvas) {
    canvas.rectangle(MAP, colours::INK.faded(130));
}

/// A bar filled `part` of the way to `whole`.
pub(crate) fn bar(canvas: &mut dyn Canvas, area: Rect, (part, whole): (u32, u32), colour: Rgba) {
    canvas.rectangle(area.grown(1), colours::EDGE);
    canvas.rectangle(area, colours::INK);
    let width = i64::from(area.width) * i64::from(part.min(whole)) / i64::from(whole.max(1));
    let filled = Rect { width: width as i32, ..area };
    canvas.rectangle(filled, colour);
    canvas.rectangle(Rect { height: area.height / 4, ..filled }, colours::CREAM.faded(110));
}
