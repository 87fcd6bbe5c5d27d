//! Draws the darkness that covers a level, except around the hero and the torches.

use super::{Canvas, Rect, colours};
use crate::world::{Point, TILE, World};

/// Darkness is drawn in squares of half a tile.
const SQUARE_SIZE: i32 = TILE / 2;
const SHADES: i32 = 3;
const HERO_LIGHT_RADIUS: i32 = 3 * TILE;

/// `darkest` is the opacity where no light reaches.
pub(crate) fn draw(canvas: &mut dyn Canvas, world: &World, darkest: u8) {
    if world.level.rules.darkness.is_some() {
        draw_around_lights(canvas, &world.lights().collect::<Vec<_>>(), darkest);
    }
}

/// Hides all but the area around the hero, for a level that the viewer is not allowed to see.
pub(crate) fn draw_except_around_hero(canvas: &mut dyn Canvas, world: &World) {
    draw_around_lights(canvas, &[(world.wizard.position, HERO_LIGHT_RADIUS)], u8::MAX);
}

fn draw_around_lights(canvas: &mut dyn Canvas, lights: &[(Point, i32)], darkest: u8) {
    let area = canvas.visible_area();
    let square = |pixels: i32| pixels.div_euclid(SQUARE_SIZE);
    let (left, right) = (square(area.x), square(area.x + area.width - 1));
    let mut shades = vec![SHADES; (right - left + 1) as usize];
    for y in (square(area.y) * SQUARE_SIZE..area.y + area.height).step_by(SQUARE_SIZE as usize) {
        shades.fill(SHADES);
        for (light, radius) in
            lights.iter().copied().filter(|(light, radius)| (light.y - y).abs() <= radius + TILE)
        {
            let reach = radius + 2 * TILE;
            for column in square(light.x - reach).max(left)..=square(light.x + reach).min(right) {
                let (x, shade) = (column * SQUARE_SIZE, &mut shades[(column - left) as usize]);
                let distance = Point::new(x + SQUARE_SIZE / 2, y + SQUARE_SIZE / 2)
                    .distance_squared(light.middle());
                // Full light ends a little inside the radius, and full darkness begins a little
                // outside.
                let rings = (0..SHADES)
                    .filter(|ring| distance > (radius + (ring - 1) * SQUARE_SIZE).pow(2));
                *shade = (*shade).min(rings.count() as i32);
            }
        }
        let mut x = left * SQUARE_SIZE;
        for run in shades.chunk_by(|a, b| a == b) {
            let width = run.len() as i32 * SQUARE_SIZE;
            if run[0] > 0 {
                let opacity = i32::from(darkest) * run[0] / SHADES;
                canvas.rectangle(
                    Rect::new(x, y, width, SQUARE_SIZE),
                    colours::INK.faded(opacity as u8),
                );
            }
            x += width;
        }
    }
}
