//! The floor, and what stands still on it.

use super::colours::{self, TEXT};
use super::{Canvas, MAP, Picture, Rect, Rgba};
use crate::pack::symbols::{self, Thing};
use crate::sprite::Sprite;
use crate::world::{Cell, Direction, Grid, Point, ROWS, TILE, Tile, World};

const CRUMBLING: [Sprite; 4] = [
    Sprite::BrickwallDestroyed0,
    Sprite::BrickwallDestroyed1,
    Sprite::BrickwallDestroyed2,
    Sprite::BrickwallDestroyed3,
];
const RING_COLOURS: [Rgba; 5] =
    [colours::ICE, colours::GOLD, colours::GREEN, colours::RED, colours::VIOLET];
const TICKS_PER_FRAME: u64 = 9;
const SHADOW_DEPTH: i32 = 3;

pub(super) fn draw(canvas: &mut dyn Canvas, world: &World, tick: u64) {
    tiles(canvas, &world.tiles, tick);
    for brick in &world.crumbling {
        canvas.sprite(Picture::of(CRUMBLING[brick.image()]), brick.cell.position());
    }
    for each in &world.level.doors {
        door(canvas, each.ring, each.cell.position(), tick);
    }
    let bob = [0, -1, -2, -1][animation_frame(tick) % 4];
    for (cell, effect) in world.powerups() {
        let picture = symbols::entry(Thing::PadOf(effect)).picture();
        canvas.sprite(picture, cell.position() + Point::new(0, bob));
    }
}

fn animation_frame(tick: u64) -> usize {
    (tick / TICKS_PER_FRAME) as usize
}

/// The floor and every tile whose look follows from its kind alone.
pub(crate) fn tiles(canvas: &mut dyn Canvas, tiles: &Grid<Tile>, tick: u64) {
    canvas.rectangle(MAP, colours::BEIGE);
    shadows(canvas, tiles);
    for (cell, tile) in tiles.iter() {
        let picture = match tile {
            Tile::Floor | Tile::Crumbling | Tile::Door => continue,
            Tile::Exit => Picture::of(Sprite::Exit).frame(animation_frame(tick)),
            _ => symbols::entry(Thing::Tile(tile)).picture(),
        };
        canvas.sprite(picture, cell.position());
    }
}

/// A strip under each run of wall, which makes walls stand up from the floor.
fn shadows(canvas: &mut dyn Canvas, tiles: &Grid<Tile>) {
    let casts = |cell: Cell| {
        cell.row() < ROWS - 1 && tiles[cell].is_wall() && tiles.is_open(cell, Direction::Down)
    };
    let mut casters = Cell::all().filter(|&cell| casts(cell)).map(Cell::position).peekable();
    while let Some(first) = casters.next() {
        let mut strip = Rect::new(first.x, first.y + TILE, TILE, SHADOW_DEPTH);
        while casters.next_if_eq(&Point::new(first.x + strip.width, first.y)).is_some() {
            strip.width += TILE;
        }
        canvas.rectangle(strip, colours::SHADOW);
    }
}

/// A ring is told by its symbol as well as by its colour.
pub(crate) fn door(canvas: &mut dyn Canvas, ring: char, at: Point, tick: u64) {
    let tint = RING_COLOURS[ring as usize % RING_COLOURS.len()];
    canvas.sprite(Picture::of(Sprite::Door).frame(animation_frame(tick)).tinted(tint), at);
    if ring != 'T' {
        canvas.rectangle(Rect::new(at.x + 5, at.y + 4, 10, 12), colours::INK);
        canvas.text(&ring.to_string(), at + Point::new(6, 3), TEXT);
    }
}

impl symbols::Entry<'_> {
    pub fn picture(&self) -> Picture {
        Picture::of(self.sprite)
    }
}
