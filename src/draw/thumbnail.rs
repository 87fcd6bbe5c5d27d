//! Draws a small picture of a level, with one square for each tile or the creature on it.

use super::{Canvas, Rect, Rgba, colours, panel};
use crate::pack::symbols::Thing;
use crate::world::{
    BreedId, COLUMNS, Grid, Level, OnEnter, OnTouch, Point, ROWS, Side, Theme, Tile, World,
};

/// The area of a thumbnail in which the tiles of a classic map are `size` pixels wide.
pub(crate) const fn area(corner: Point, size: i32) -> Rect {
    Rect::new(corner.x, corner.y, COLUMNS as i32 * size, ROWS as i32 * size)
}

/// Draws the world as it is now. `top` is the middle of the thumbnail's top edge.
pub(crate) fn of_world(canvas: &mut dyn Canvas, world: &World, top: Point, size: i32) {
    let mut things = world.tiles.map(Thing::Tile);
    for (cell, tile) in world.tiles.iter().filter(|&(_, tile)| tile != Tile::Tower) {
        let is_wall = world.level.is_unbreakable_brick(tile);
        things[cell] = if is_wall { Thing::STONE } else { world.thing_at(cell) };
    }
    for member in &world.gremlins {
        things[member.position.cell()] = shown_as(member.breed, &world.level);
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
    let mut things = level.tiles.map(Thing::Tile);
    for cell in level.tiles.cells_where(|tile| level.is_unbreakable_brick(tile)) {
        things[cell] = Thing::STONE;
    }
    for &(cell, thing) in &level.placed {
        things[cell] = thing;
    }
    for &(cell, breed) in &level.enemies {
        things[cell] = shown_as(breed, level);
    }
    if level.rules.has_hero() {
        things[level.start] = Thing::Start;
    }
    draw(canvas, &things, level.rules.theme, corner, size);
}

/// Only an enemy is red. Any other member has a crate's colour.
fn shown_as(breed: BreedId, level: &Level) -> Thing {
    if level.breed(breed).side == Side::Enemy {
        Thing::Enemy(breed)
    } else {
        Thing::Tile(Tile::Crate)
    }
}

pub(crate) fn draw(
    canvas: &mut dyn Canvas,
    things: &Grid<Thing>,
    theme: Theme,
    corner: Point,
    size: i32,
) {
    let area = area(corner, size);
    let (columns, rows) = (things.size().columns as i32, things.size().rows as i32);
    // A tile is a whole number of pixels wide, unless it must be smaller than one pixel.
    let room = (area.width * rows).min(area.height * columns);
    let (pixels, tiles) =
        if room >= columns * rows { (room / (columns * rows), 1) } else { (room, columns * rows) };
    let scaled = |count: i32| count * pixels / tiles;
    let corner = area.at((area.width - scaled(columns)) / 2, (area.height - scaled(rows)) / 2);
    squares(canvas, things, theme, corner, &scaled);
}

/// Draws a plain square for each cell. `scaled` turns a number of tiles into pixels.
pub(super) fn squares(
    canvas: &mut dyn Canvas,
    things: &Grid<Thing>,
    theme: Theme,
    corner: Point,
    scaled: &dyn Fn(i32) -> i32,
) {
    for (y, row) in (0..).zip(things.rows()) {
        let colour = |thing: &Thing| match thing {
            Thing::Enemy(_) => Rgba::opaque(230, 40, 40),
            Thing::Start => colours::ICE,
            Thing::Tower(_) => colours::GOLD,
            // These must differ from the floor and the walls around them.
            Thing::OwnTile(_, Tile::Floor) => colours::CREAM,
            Thing::OwnTile(_, Tile::Stone) => colours::MIST,
            thing => colour_of(thing.tile(), theme),
        };
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let end = x + run.len() as i32;
            let (width, height) = (scaled(end) - scaled(x), scaled(y + 1) - scaled(y));
            canvas.rectangle(
                Rect::new(corner.x + scaled(x), corner.y + scaled(y), width, height),
                colour(&run[0]),
            );
            x = end;
        }
    }
}

fn colour_of(tile: Tile, theme: Theme) -> Rgba {
    match tile {
        Tile::Turf => opaque(theme.landscape().turf_colour),
        Tile::Road => opaque(theme.landscape().road_colour),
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
