//! How a siege ended, for the page that follows it.

use crate::assets::sprite::Sprite;
use crate::draw::{self, Canvas, Picture};
use crate::game::Game;
use crate::world::Point;
use crate::world::siege::Siege;

/// Draws the stars of a siege that was won, or else the ruins of the castle.
pub(crate) fn draw_stars(canvas: &mut dyn Canvas, won: Option<&Siege>, middle: Point) {
    let Some(siege) = won else {
        return canvas.sprite(Picture::of(Sprite::Keep).frame(2).scaled(2), middle);
    };
    for star in 0..3 {
        let frame = if star < siege.stars() as i32 { 0 } else { 1 };
        let picture = Picture::of(Sprite::Star).frame(frame);
        canvas.sprite(picture.scaled(3), middle + Point::new(70 * (star - 1), 0));
    }
}

pub(crate) fn result_figures(
    siege: &Siege,
    game: &Game,
    best_wave: u32,
) -> Vec<(&'static str, String)> {
    let world = game.world();
    let waves = siege.waves.cleared;
    let mut rows = vec![
        (
            "Waves beaten",
            siege.plan.wave_count().map_or(waves.to_string(), |all| format!("{waves}/{all}")),
        ),
        ("Castle health", format!("{}/{}", siege.keep, siege.max_keep)),
        ("Enemies beaten", siege.defeated.to_string()),
        ("Points", world.score.to_string()),
        ("Time", draw::clock_time(world.age)),
    ];
    if siege.plan.endless.is_some() {
        rows[1] = ("Your record", best_wave.to_string());
    } else if !world.is_won {
        rows[1] = ("Lives left", game.lives().to_string());
    } else if siege.stars() < 3 {
        rows.push(("Health for 3 stars", (9 * siege.max_keep).div_ceil(10).to_string()));
    }
    rows
}
