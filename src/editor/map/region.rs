//! A `Region` is a rectangle of the map, and a `Clip` is a copy of the symbols in one.

use crate::draw::Rect;
use crate::pack::layout::OUTSIDE;
use crate::pack::symbols::Legend;
use crate::store::draft::Moves;
use crate::world::{Cell, Grid, Point, Size, TILE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Flip {
    LeftRight,
    TopBottom,
}

/// A region is always inside the border. Its corners are measured in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region {
    first: Point,
    last: Point,
}

/// Returns the cell's column and row as a point, so that they can be added and subtracted.
pub(super) fn in_tiles(cell: Cell) -> Point {
    Point::new(cell.column() as i32, cell.row() as i32)
}

impl Region {
    fn whole(size: Size) -> Self {
        let border = i32::from(size.has_border);
        let last = Point::new(size.columns as i32 - 1 - border, size.rows as i32 - 1 - border);
        Self { first: Point::new(border, border), last }
    }

    /// The corners are measured in tiles, and may come in any order.
    pub fn between(a: Point, b: Point, size: Size) -> Self {
        let Self { first, last } = Self::whole(size);
        let inside =
            |x: i32, y: i32| Point::new(x.clamp(first.x, last.x), y.clamp(first.y, last.y));
        Self { first: inside(a.x.min(b.x), a.y.min(b.y)), last: inside(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub fn corner(self) -> Point {
        self.first
    }

    pub fn area(self) -> Rect {
        let size = self.last - self.first + Point::new(1, 1);
        Rect::new(self.first.x * TILE, self.first.y * TILE, size.x * TILE, size.y * TILE)
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.area().contains(cell.position())
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let size = Size::without_border(self.last.x as usize + 1, self.last.y as usize + 1);
        size.cells().filter(move |&cell| self.contains(cell))
    }
}

#[derive(Clone)]
pub(super) struct Clip {
    /// Each symbol, with the cell that it came from.
    rows: Vec<Vec<(char, Cell)>>,
}

impl Clip {
    pub fn of(grid: &Grid<char>, region: Region) -> Self {
        let symbols: Vec<_> = region.cells().map(|cell| (grid[cell], cell)).collect();
        let width = (region.area().width / TILE) as usize;
        Self { rows: symbols.chunks(width).map(<[_]>::to_vec).collect() }
    }

    /// Reads rows of a map that another program has copied. Returns None for any other text.
    pub fn from_text(text: &str, legend: &Legend) -> Option<Self> {
        let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let size = Size::without_border(lines.iter().map(Vec::len).max()?, lines.len());
        let is_map = (1..=Size::MAX_SIDE).contains(&size.columns)
            && size.rows <= Size::MAX_SIDE
            && lines.iter().flatten().all(|&it| it != '\t' && legend.look_up(it).is_some());
        let symbol = |cell: Cell| lines[cell.row()].get(cell.column()).copied().unwrap_or(' ');
        is_map.then(|| Self::of(&Grid::from_fn(size, ' ', symbol), Region::whole(size)))
    }

    pub fn text(&self) -> String {
        let symbol = |&(symbol, _): &(char, Cell)| if symbol == OUTSIDE { ' ' } else { symbol };
        self.rows.iter().flat_map(|row| row.iter().map(symbol).chain(['\n'])).collect()
    }

    /// Each symbol, with the cell that it came from.
    pub fn symbols(&self) -> impl Iterator<Item = (char, Cell)> {
        self.rows.iter().flatten().copied()
    }

    /// The size is measured in tiles.
    pub fn size(&self) -> Point {
        Point::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub fn flip(&mut self, flip: Flip) {
        match flip {
            Flip::LeftRight => {
                for row in &mut self.rows {
                    row.reverse();
                }
            }
            Flip::TopBottom => self.rows.reverse(),
        }
    }

    /// Returns the place nearest to `corner` where the whole clip is inside the border. A clip from
    /// a larger map hangs over the right and bottom edges.
    pub fn region_at(&self, corner: Point, map: Size) -> Region {
        let size = self.size();
        let whole = Region::whole(map);
        let first = Point::new(
            corner.x.min(whole.last.x + 1 - size.x).max(whole.first.x),
            corner.y.min(whole.last.y + 1 - size.y).max(whole.first.y),
        );
        Region { first, last: first + size - Point::new(1, 1) }
    }

    /// Returns where each of the clip's cells has gone.
    pub fn stamp(&self, grid: &mut Grid<char>, region: Region) -> Moves {
        let mut moves = Vec::new();
        for (cell, (symbol, origin)) in region.cells().zip(self.symbols()) {
            if grid.size().is_inside(cell) {
                grid[cell] = symbol;
                moves.push((origin, cell));
            }
        }
        Moves::from_iter(moves)
    }
}
