//! Draws a small picture of a level, with one square for each tile or the creature on it.

use super::{Canvas, Rect, Rgba, colours, panel};
use crate::pack::symbols::Thing;
use crate::world::{COLUMNS, Cell, Grid, Level, OnEnter, OnTouch, Point, ROWS, Theme, Tile, World};

/// The area of a thumbnail whose tiles are `size` pixels wide.
pub(crate) const fn area(corner: Point, size: i32) -> Rect {
    Rect::new(corner.x, corner.y, COLUMNS as i32 * size, ROWS as i32 * size)
}

/// Draws the world as it is now. `top` is the middle of the thumbnail's top edge.
pub(crate) fn of_world(canvas: &mut dyn Canvas, world: &World, top: Point, size: i32) {
    let mut things = Grid::from_fn(|cell| Thing::Tile(world.tiles[cell]));
    for enemy in &world.gremlins {
        things[enemy.position.cell()] = Thing::Enemy(enemy.breed);
    }
    if world.has_hero() {
        things[world.wizard.position.cell()] = Thing::Start;
    }
    let corner = top - Point::new(COLUMNS as i32 * size / 2, 0);
    panel(canvas, area(corner, size));
    draw(canvas, &things, world.level.rules.theme, corner, size);
}

/// Draws a level as it is at its start.
pub(crate) fn of_level(canvas: &mut dyn Canvas, level: &Level, corner: Point, size: i32) {
    let mut things = Grid::from_fn(|cell| Thing::Tile(level.tiles[cell]));
    for &(cell, breed) in &level.enemies {
        things[cell] = Thing::Enemy(breed);
    }
    if level.rules.has_hero() {
        things[level.start] = Thing::Start;
    }
    draw(canvas, &things, level.rules.theme, corner, size);
}

pub(crate) fn draw(
    canvas: &mut dyn Canvas,
    things: &Grid<Thing>,
    theme: Theme,
    corner: Point,
    size: i32,
) {
    for row in 0..ROWS {
        let colour = |column| match things[Cell::new(column, row)] {
            Thing::Enemy(_) => Rgba::opaque(230, 40, 40),
            Thing::Start => colours::ICE,
            thing => colour_of(thing.tile(), theme),
        };
        let colours: Vec<Rgba> = (0..COLUMNS).map(colour).collect();
        let mut x = corner.x;
        for run in colours.chunk_by(|a, b| a == b) {
            let width = run.len() as i32 * size;
            canvas.rectangle(Rect::new(x, corner.y + row as i32 * size, width, size), run[0]);
            x += width;
        }
    }
}

fn colour_of(tile: Tile, theme: Theme) -> Rgba {
    match tile {
        Tile::Turf => Rgba::opaque(70, 130, 72),
        Tile::Road => colours::SHADOW,
        Tile::Water => Rgba::opaque(62, 122, 180),
        Tile::Tower | Tile::Gold | Tile::Key | Tile::DoorKey | Tile::Torch => colours::GOLD,
        Tile::Gate | Tile::Door | Tile::Pad => colours::VIOLET,
        Tile::Keep | Tile::Exit => colours::CREAM,
        Tile::ColouredBrick(colour) | Tile::Bucket(colour) => colours::of(colour),
        _ if tile.is_breakable() || tile == Tile::Crate => Rgba::opaque(166, 78, 54),
        _ if tile.properties().on_enter == OnEnter::Trap
            || tile.properties().touch == OnTouch::Hurt =>
        {
            colours::FLAME
        }
        _ if tile.is_wall() => opaque(theme.sprites().wall_colour),
        _ => floor_of(theme),
    }
}

pub(crate) fn floor_of(theme: Theme) -> Rgba {
    opaque(theme.sprites().floor_colour)
}

fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    Rgba::opaque(red, green, blue)
}
