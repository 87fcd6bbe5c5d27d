//! Draws a campaign's ending: a night sky with fireworks, and the enemies from its levels.

use super::{Canvas, MAP, Picture, Rect, Rgba, colours, map};
use crate::assets::sprite::Sprite;
use crate::game::Game;
use crate::world::{Cell, Direction, Point, Random, TILE, Tile};

const GROUND_Y: i32 = MAP.height - 2 * TILE;
const MAX_ENEMIES: usize = 13;
/// Points on a quarter of a circle of radius 100.
const RAYS: [(i32, i32); 4] = [(100, 0), (92, 38), (71, 71), (38, 92)];
const FIREWORKS: [(Point, i32, Rgba); 6] = [
    (Point::new(74, 96), 58, colours::GOLD),
    (Point::new(648, 78), 50, colours::ICE),
    (Point::new(62, 286), 40, colours::VIOLET),
    (Point::new(660, 256), 46, colours::RED),
    (Point::new(84, 440), 32, colours::GREEN),
    (Point::new(642, 428), 36, colours::FLAME),
];

pub(super) fn draw(canvas: &mut dyn Canvas, game: &Game) {
    sky(canvas);
    for (middle, radius, colour) in FIREWORKS {
        firework(canvas, middle, radius, colour);
    }
    let theme = game.world().level.rules.theme;
    for cell in Cell::all().filter(|cell| cell.position().y >= GROUND_Y) {
        if let Some(wall) = map::still_picture(Tile::Stone, cell, theme) {
            canvas.sprite(wall, cell.position());
        }
    }
    let enemies = enemy_sprites(game);
    let step = MAP.width / (enemies.len() as i32 + 1);
    for (place, sprite) in (1..).zip(enemies) {
        let x = place * step;
        let facing = if x > MAP.width / 2 { Direction::Left } else { Direction::Right };
        let feet = Point::new(x - TILE / 2, GROUND_Y - TILE / 2 - sprite.longest_side() as i32);
        canvas.sprite(Picture::of(sprite).facing(facing).scaled(2), feet);
    }
}

/// Lists the enemies' sprites in order of appearance. If there are too many, it keeps the last
/// ones.
fn enemy_sprites(game: &Game) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    for level in game.pack().levels() {
        for sprite in level.cast_breeds().map(|breed| level.breed(breed).sprite) {
            if !sprites.contains(&sprite) {
                sprites.push(sprite);
            }
        }
    }
    sprites.split_off(sprites.len().saturating_sub(MAX_ENEMIES))
}

fn sky(canvas: &mut dyn Canvas) {
    for band in 0..(MAP.height / TILE) as u8 {
        let colour = Rgba::opaque(16 + band * 3, 14 + band * 3 / 2, 44 + band * 2);
        canvas.rectangle(Rect::new(0, i32::from(band) * TILE, MAP.width, TILE), colour);
    }
    let mut random = Random::new(0);
    for star in 0..90 {
        let x = random.between(0..=MAP.width as u32) as i32;
        let y = random.between(0..=500) as i32;
        canvas.rectangle(Rect::new(x, y, 2, 2), colours::CREAM.faded(60 + star * 2));
    }
}

fn firework(canvas: &mut dyn Canvas, middle: Point, radius: i32, colour: Rgba) {
    let rays = RAYS.into_iter().flat_map(|(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]);
    for (x, y) in rays {
        for (reach, size, alpha) in [(40, 2, 90), (60, 2, 150), (80, 3, 210), (100, 4, 255)] {
            let along = |part: i32| part * radius * reach / 10_000 - size / 2;
            let spark = Rect::new(middle.x + along(x), middle.y + along(y), size, size);
            canvas.rectangle(spark, colour.faded(alpha));
        }
    }
}
