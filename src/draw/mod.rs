//! The draw pass. It reads a `Game` and calls a [`Canvas`], and changes nothing.

mod bosses;
mod canvas;
pub(crate) mod cards;
pub(crate) mod colours;
#[cfg(test)]
mod contrast_tests;
mod creatures;
pub(crate) mod darkness;
mod finale;
pub(crate) mod goal;
pub(crate) mod goal_words;
mod hud;
mod impact;
pub(crate) mod map;
pub(crate) mod outfit;
mod particles;
#[cfg(test)]
pub(crate) mod recording;
pub(crate) mod rewards;
pub(crate) mod siege;
pub(crate) mod signs;
pub(crate) mod terrain;
#[cfg(test)]
mod tests;
pub(crate) mod thumbnail;
mod view;
mod widgets;

pub(crate) use canvas::{
    BOTTOM_ROW, Canvas, FIELD, GLYPH, HUD, MAP, NoCanvas, Picture, Rect, Rgba, SCREEN, Shifted,
    Style, TOP_ROW,
};
pub(crate) use creatures::{ghost, hero_sprite};
pub(crate) use hud::{background as hud_background, draw as hud, level_number, wave_count};
pub(crate) use impact::ScreenShake;
pub(crate) use particles::Particles;
pub(crate) use view::MapView;
pub(crate) use widgets::*;

use crate::game::{Game, State};
use crate::world::{Point, World};

/// Draws a game's map and everything on it, from the floor upwards. The HUD is drawn separately.
pub(crate) fn scene(
    canvas: &mut dyn Canvas,
    game: &Game,
    particles: &Particles,
    view: MapView,
    message: Option<&str>,
) {
    let map = &mut view.on(canvas);
    world(map, game.world(), game.tick(), particles);
    if game.state() == State::Playing && !game.pack().is_for_duels() {
        signs::dungeon_markers(map, game.world());
    }
    darkness::draw(map, game.world(), u8::MAX);
    if game.state() == State::Dying && game.world().siege.is_none() && game.world().has_hero() {
        creatures::mark_hit(map, game.world());
    }
    bosses::health_bars(canvas, game.world());
    if !game.has_ended() {
        signs::closed_exit_sign(canvas, game.world(), view);
        rewards::cards(canvas, game, view);
        bosses::entrance_name(canvas, game.world(), view);
        goal::draw(canvas, game, view, message);
    }
}

/// Covers the map of a game that has ended with this card.
pub(crate) fn ending(canvas: &mut dyn Canvas, game: &Game, card: &cards::CardView) {
    if game.state() == State::Won && game.pack().config().screens.ending.is_some() {
        finale::draw(canvas, game);
        card.draw(canvas, Point::new(MAP.width / 2, 272));
    } else {
        dim_map(canvas);
        card.draw(canvas, Point::new(MAP.width / 2, MAP.height / 2 - 10));
    }
}

/// Draws the tiles, the creatures and the particles.
pub(crate) fn world(canvas: &mut dyn Canvas, world: &World, tick: u64, particles: &Particles) {
    map::draw(canvas, world, tick);
    goal::places(canvas, world, tick);
    bosses::warnings(canvas, world);
    if let Some(siege) = &world.siege {
        siege::buildings(canvas, world, siege);
        siege::marchers(canvas, world, siege);
    }
    creatures::draw(canvas, world, tick);
    particles.draw(canvas);
}
