//! Draws the ground: a theme's floor, and a siege's roads, grass and water.

use super::{Canvas, Picture, Rect, colours, thumbnail};
use crate::assets::sprite::Sprite;
use crate::world::{Cell, Direction, Grid, Point, Size, TILE, Theme, Tile};

const SHADOW_DEPTH: i32 = 3;

pub(crate) fn draw(canvas: &mut dyn Canvas, tiles: &Grid<Tile>, theme: Theme, frame: usize) {
    let (floor, landscape) = (theme.sprites().floor, theme.landscape());
    canvas.clear(if floor.is_some() { colours::INK } else { thumbnail::floor_of(theme) });
    let mut grounds = Grid::filled(tiles.size(), Tile::Stone);
    for cell in visible_cells(canvas, tiles.size()) {
        grounds[cell] = ground_of(tiles, cell);
    }
    for cell in visible_cells(canvas, tiles.size()).filter(|&cell| grounds[cell] != Tile::Stone) {
        let ground = grounds[cell];
        let picture = |sprite| Picture::of(sprite).frame(variant(cell));
        let picture = match ground {
            Tile::Turf => Some(picture(landscape.turf)),
            Tile::Road => Some(picture(landscape.road)),
            Tile::Water => Some(Picture::of(Sprite::Water).frame(frame / 3 + variant(cell))),
            _ => floor.map(picture),
        };
        if let Some(picture) = picture {
            canvas.sprite(picture, cell.position());
        }
        for direction in Direction::ALL {
            if let Some(edge) = edge(ground, grounds[cell.neighbour(direction)], theme) {
                canvas.sprite(Picture::of(edge).facing(direction), cell.position());
            }
        }
    }
    shadows(canvas, tiles);
}

/// Returns the cells that can be seen, and their neighbours, whose pictures may reach into view.
pub(crate) fn visible_cells(canvas: &dyn Canvas, size: Size) -> impl Iterator<Item = Cell> + use<> {
    canvas.visible_area().grown(TILE).cells_of(size)
}

/// Chooses which variant of a picture a cell shows, so that no repeating pattern is visible.
pub(super) fn variant(cell: Cell) -> usize {
    (cell.column() * 7 + cell.row() * 13 + cell.column() * cell.row()) % 11
}

/// Chooses the ground to draw on a cell. A gate or a castle gets the ground next to it. A single
/// floor tile in grass, such as the start, is drawn as grass.
fn ground_of(tiles: &Grid<Tile>, cell: Cell) -> Tile {
    let is_beside =
        |tile| Direction::ALL.into_iter().any(|direction| tiles[cell.neighbour(direction)] == tile);
    let walked = [Tile::Road, Tile::Floor];
    match tiles[cell] {
        Tile::Gate | Tile::Keep => {
            let mut grounds = walked.into_iter().chain([Tile::Turf, Tile::Water]);
            grounds.find(|&ground| is_beside(ground)).unwrap_or(Tile::Turf)
        }
        Tile::Floor
            if is_beside(Tile::Turf)
                && ![Tile::Gate, Tile::Keep].into_iter().chain(walked).any(is_beside) =>
        {
            Tile::Turf
        }
        tile => tile,
    }
}

/// Returns the sprite that softens the edge between `ground` and `beside`.
fn edge(ground: Tile, beside: Tile, theme: Theme) -> Option<Sprite> {
    match (ground, beside) {
        (Tile::Water, Tile::Water | Tile::Stone) => None,
        (Tile::Water, _) => Some(Sprite::Shore),
        (Tile::Road | Tile::Floor, Tile::Turf) => Some(theme.landscape().edge),
        _ => None,
    }
}

/// Draws a shadow under each row of walls, so that they look raised above the floor.
fn shadows(canvas: &mut dyn Canvas, tiles: &Grid<Tile>) {
    let casts = |cell: Cell| {
        let is_over_ground = || !tiles[cell.neighbour(Direction::Down)].stops_shots();
        tiles[cell].casts_shadow() && is_over_ground()
    };
    let mut casters = visible_cells(canvas, tiles.size())
        .filter(|&cell| casts(cell))
        .map(Cell::position)
        .peekable();
    while let Some(first) = casters.next() {
        let mut strip = Rect::new(first.x, first.y + TILE, TILE, SHADOW_DEPTH);
        while casters.next_if_eq(&Point::new(first.x + strip.width, first.y)).is_some() {
            strip.width += TILE;
        }
        canvas.rectangle(strip, colours::INK.faded(44));
    }
}
