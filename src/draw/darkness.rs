//! Draws the darkness that covers a level, except around the hero and the torches.

use super::{Canvas, Rect, colours};
use crate::world::{COLUMNS, Point, ROWS, TILE, World};

/// Darkness is drawn in squares of half a tile.
const GRAIN: i32 = TILE / 2;
const SHADES: i32 = 3;
const ROUND_HERO: i32 = 3 * TILE;

/// `depth` is the opacity where no light reaches.
pub(crate) fn draw(canvas: &mut dyn Canvas, world: &World, depth: u8) {
    if world.level.rules.darkness.is_some() {
        but_round(canvas, &world.lights().collect::<Vec<_>>(), depth);
    }
}

/// Hides all but the area around the hero, for a level that the viewer is not allowed to see.
pub(crate) fn but_round_hero(canvas: &mut dyn Canvas, world: &World) {
    but_round(canvas, &[(world.wizard.position, ROUND_HERO)], u8::MAX);
}

fn but_round(canvas: &mut dyn Canvas, lights: &[(Point, i32)], depth: u8) {
    for y in (0..ROWS as i32 * TILE).step_by(GRAIN as usize) {
        let mut shades = [SHADES; 2 * COLUMNS];
        for (light, reach) in
            lights.iter().copied().filter(|(light, reach)| (light.y - y).abs() <= reach + TILE)
        {
            for (x, shade) in (0..).step_by(GRAIN as usize).zip(&mut shades) {
                let distance =
                    Point::new(x + GRAIN / 2, y + GRAIN / 2).distance_squared(light.middle());
                // Full light ends a little inside the radius, and full darkness begins a little
                // outside.
                let rings =
                    (0..SHADES).filter(|ring| distance > (reach + (ring - 1) * GRAIN).pow(2));
                *shade = (*shade).min(rings.count() as i32);
            }
        }
        let mut x = 0;
        for run in shades.chunk_by(|a, b| a == b) {
            let width = run.len() as i32 * GRAIN;
            if run[0] > 0 {
                let opacity = i32::from(depth) * run[0] / SHADES;
                canvas.rectangle(Rect::new(x, y, width, GRAIN), colours::INK.faded(opacity as u8));
            }
            x += width;
        }
    }
}
