//! A level at a glance: a small square for each tile, and a dot for each creature.

use super::{Canvas, Rect, Rgba, colours, panel};
use crate::world::{COLUMNS, Cell, Point, ROWS, Theme, Tile, World};

/// Centred under `top`, with tiles of `size` pixels.
pub(crate) fn draw(canvas: &mut dyn Canvas, world: &World, top: Point, size: i32) {
    let width = COLUMNS as i32 * size;
    let area = Rect::new(top.x - width / 2, top.y, width, ROWS as i32 * size);
    let square = |cell: Cell| {
        Rect::new(
            area.x + cell.column() as i32 * size,
            area.y + cell.row() as i32 * size,
            size,
            size,
        )
    };
    panel(canvas, area);
    for (cell, tile) in world.tiles.iter() {
        canvas.rectangle(square(cell), colour_of(tile, world.level.rules.theme));
    }
    for enemy in &world.gremlins {
        canvas.rectangle(square(enemy.position.cell()).grown(-1), Rgba::opaque(230, 40, 40));
    }
    canvas.rectangle(square(world.wizard.position.cell()).grown(-1), colours::ICE);
}

fn colour_of(tile: Tile, theme: Theme) -> Rgba {
    match tile {
        Tile::Turf => Rgba::opaque(70, 130, 72),
        Tile::Road => colours::SHADOW,
        Tile::Water => Rgba::opaque(52, 100, 156),
        Tile::Tower => colours::GOLD,
        Tile::Gate => colours::VIOLET,
        Tile::Keep | Tile::Exit => colours::CREAM,
        _ if tile.is_wall() && theme == Theme::Meadow => Rgba::opaque(34, 62, 52),
        _ if tile.is_wall() => colours::RAISED,
        _ if theme == Theme::Meadow => Rgba::opaque(168, 176, 108),
        _ => colours::BEIGE,
    }
}
