//! A rectangle of the map, and its symbols lifted off it.

use crate::draw::Rect;
use crate::world::{COLUMNS, Cell, Grid, Point, ROWS, TILE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flip {
    Sideways,
    Upright,
}

/// Always inside the border. Its corners are in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region {
    first: Point,
    last: Point,
}

/// As a column and a row that may be added to.
pub(super) fn tiles(cell: Cell) -> Point {
    Point::new(cell.column() as i32, cell.row() as i32)
}

impl Region {
    /// In tiles, and in any order.
    pub fn between(a: Point, b: Point) -> Self {
        let inside = |x: i32, y: i32| {
            Point::new(x.clamp(1, COLUMNS as i32 - 2), y.clamp(1, ROWS as i32 - 2))
        };
        Self { first: inside(a.x.min(b.x), a.y.min(b.y)), last: inside(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn corner(self) -> Point {
        self.first
    }

    pub fn area(self) -> Rect {
        let size = self.last - self.first + Point::new(1, 1);
        Rect::new(self.first.x * TILE, self.first.y * TILE, size.x * TILE, size.y * TILE)
    }

    pub fn holds(self, cell: Cell) -> bool {
        self.area().contains(cell.position())
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| self.holds(cell))
    }
}

#[derive(Clone)]
pub(super) struct Clip {
    rows: Vec<Vec<char>>,
}

impl Clip {
    pub fn of(grid: &Grid<char>, region: Region) -> Self {
        let symbols: Vec<char> = region.cells().map(|cell| grid[cell]).collect();
        let width = (region.area().width / TILE) as usize;
        Self { rows: symbols.chunks(width).map(<[char]>::to_vec).collect() }
    }

    /// In tiles.
    pub fn size(&self) -> Point {
        Point::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub fn flip(&mut self, flip: Flip) {
        match flip {
            Flip::Sideways => {
                for row in &mut self.rows {
                    row.reverse();
                }
            }
            Flip::Upright => self.rows.reverse(),
        }
    }

    /// The place nearest to `corner` where all of it is inside the border.
    pub fn region_at(&self, corner: Point) -> Region {
        let size = self.size();
        let first = Point::new(
            corner.x.clamp(1, COLUMNS as i32 - 1 - size.x),
            corner.y.clamp(1, ROWS as i32 - 1 - size.y),
        );
        Region { first, last: first + size - Point::new(1, 1) }
    }

    pub fn stamp(&self, grid: &mut Grid<char>, region: Region) {
        for (cell, &symbol) in region.cells().zip(self.rows.iter().flatten()) {
            grid[cell] = symbol;
        }
    }
}
