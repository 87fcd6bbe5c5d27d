//! The size of a map, and a table with a value for each of its cells.

use super::{Cell, Point, TILE};
use std::ops::{Index, IndexMut};

/// The size of a classic map.
pub(crate) const COLUMNS: usize = 36;
pub(crate) const ROWS: usize = 33;

/// The size of a map, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// The number of columns.
    pub columns: usize,
    /// The number of rows.
    pub rows: usize,
    /// Whether the outermost cells must stay stone, as they must on a classic map.
    pub(crate) has_border: bool,
}

impl Size {
    pub(crate) const CLASSIC: Self = Self { columns: COLUMNS, rows: ROWS, has_border: true };
    /// The limits for each side of a map with `"size": "fit"`.
    pub(crate) const MIN_SIDE: usize = 3;
    pub(crate) const MAX_SIDE: usize = 128;

    pub(crate) const fn without_border(columns: usize, rows: usize) -> Self {
        Self { columns, rows, has_border: false }
    }

    pub(crate) fn area(self) -> usize {
        self.columns * self.rows
    }

    pub(crate) fn cell(self, column: usize, row: usize) -> Option<Cell> {
        (column < self.columns && row < self.rows).then(|| Cell::new(column, row))
    }

    /// Returns every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { columns, rows, .. } = self;
        let (mut column, mut row) = (0, 0);
        (0..columns * rows).map(move |_| {
            let cell = Cell::new(column, row);
            column += 1;
            if column == columns {
                column = 0;
                row += 1;
            }
            cell
        })
    }

    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.column() < self.columns && cell.row() < self.rows
    }

    /// Returns whether `cell` is on the map, and is not part of a classic map's border.
    pub(crate) fn is_inside(self, cell: Cell) -> bool {
        let border = usize::from(self.has_border);
        (border..self.columns - border).contains(&cell.column())
            && (border..self.rows - border).contains(&cell.row())
    }

    /// Returns the width and the height in pixels.
    pub(crate) fn pixels(self) -> Point {
        Point::new(self.columns as i32 * TILE, self.rows as i32 * TILE)
    }
}

/// A value for each cell, read as `grid[cell]`. All the cells outside the map read as one value,
/// such as stone, and writing to them changes nothing.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    size: Size,
    values: Box<[T]>,
    outside: T,
    /// A write outside the map goes here, and is never read.
    discarded: T,
}

impl<T: Copy> Grid<T> {
    /// The outside has this value too.
    pub(crate) fn filled(size: Size, value: T) -> Self {
        let values = vec![value; size.columns * size.rows].into();
        Self { size, values, outside: value, discarded: value }
    }

    pub(crate) fn from_fn(size: Size, outside: T, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, values: size.cells().map(value).collect(), outside, discarded: outside }
    }

    /// Converts every value, and also the value of the outside.
    pub(crate) fn map<U: Copy>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        let values = self.values.iter().map(|&value| convert(value)).collect();
        let outside = convert(self.outside);
        Grid { size: self.size, values, outside, discarded: outside }
    }

    pub(crate) fn fill(&mut self, value: T) {
        self.values.fill(value);
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at a column and row counted from 0, if the map has one there.
    pub fn at(&self, column: usize, row: usize) -> Option<Cell> {
        self.size.cell(column, row)
    }

    /// Whether the map has this cell.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell)
    }

    /// Every cell of the map, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<T> {
        self.size.cells()
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> + Clone {
        self.cells().zip(self.values.iter().copied())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.columns)
    }

    pub(crate) fn count(&self, test: impl Fn(T) -> bool) -> u32 {
        self.values.iter().filter(|&&value| test(value)).count() as u32
    }

    pub(crate) fn cells_where(&self, test: impl Fn(T) -> bool) -> impl Iterator<Item = Cell> {
        self.iter().filter_map(move |(cell, value)| test(value).then_some(cell))
    }
}

// The lookups are marked `inline` for the dev profile, which would otherwise call them for each cell.
impl<T> Grid<T> {
    /// For a cell outside the map, the index is past the end of `values`.
    #[inline]
    fn index_of(&self, cell: Cell) -> usize {
        let columns = self.size.columns;
        if cell.column() < columns { cell.row() * columns + cell.column() } else { usize::MAX }
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.values == other.values
    }
}

impl<T: Eq> Eq for Grid<T> {}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;
    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.values.get(self.index_of(cell)).unwrap_or(&self.outside)
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.index_of(cell);
        self.values.get_mut(index).unwrap_or(&mut self.discarded)
    }
}
