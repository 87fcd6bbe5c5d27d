//! Reads the grid of a map file, and writes a grid back without changing the rest of the file.

use crate::pack::layout::{MapText, OUTSIDE, Row};
use crate::pack::symbols::{Legend, Thing};
use crate::text::{self, decode};
use crate::world::{COLUMNS, Cell, Grid, Point, ROWS, Size, TILE, Tile};
use std::collections::BTreeSet;

pub(super) fn symbol(legend: &Legend, thing: Thing) -> char {
    legend.symbol_for(thing).unwrap_or(' ')
}

/// A valid map: a border, a start and an exit.
pub(super) fn blank(legend: &Legend) -> Vec<u8> {
    let mut grid = grid(b"", legend, false);
    grid[Cell::new(1, 1)] = symbol(legend, Thing::Start);
    grid[Cell::new(COLUMNS - 2, ROWS - 2)] = symbol(legend, Thing::Tile(Tile::Exit));
    with_grid(b"", &grid, legend)
}

pub(super) fn title(file: &[u8], legend: &Legend) -> Option<String> {
    MapText::find("", &decode(file).0, legend, false).title.map(str::to_owned)
}

/// How far `grid` moves the rows of a small map, in pixels, so that the border covers only stone.
pub(super) fn padding(file: &[u8], legend: &Legend, fits_text: bool) -> Point {
    padding_of(&MapText::find("", &decode(file).0, legend, fits_text), legend)
}

fn padding_of(layout: &MapText, legend: &Legend) -> Point {
    if layout.fits_text || layout.width() >= COLUMNS {
        return Point::default();
    }
    let is_open = |symbol| legend.thing(symbol) != Thing::STONE;
    let left = layout.rows.iter().any(|row| row.symbols.starts_with(is_open));
    let top = layout.rows.first().is_some_and(|row| row.symbols.contains(is_open));
    Point::new(i32::from(left) * TILE, i32::from(top && layout.rows.len() < ROWS) * TILE)
}

pub(super) fn has_right_size(file: &[u8], legend: &Legend, fits_text: bool) -> bool {
    MapText::find("", &decode(file).0, legend, fits_text).shape_errors().is_empty()
}

pub(super) fn holds(file: &[u8], legend: &Legend, fits_text: bool, thing: Thing) -> bool {
    MapText::find("", &decode(file).0, legend, fits_text).holds(legend, thing)
}

/// Adds every symbol in the file to `symbols`.
pub(super) fn add_symbols(file: &[u8], legend: &Legend, symbols: &mut BTreeSet<char>) {
    for row in MapText::find("", &decode(file).0, legend, true).rows {
        let mut runs: Vec<char> = row.symbols.chars().collect();
        runs.dedup();
        symbols.extend(runs);
    }
}

/// Reads the grid. Where rows had to be cropped or padded, a border is filled with stone.
pub(super) fn grid(file: &[u8], legend: &Legend, fits_text: bool) -> Grid<char> {
    let source = decode(file).0;
    let layout = MapText::find("", &source, legend, fits_text);
    let (found, padding) = (layout.grid(), padding_of(&layout, legend));
    Grid::from_fn(found.size(), OUTSIDE, |cell| {
        let is_whole = layout.rows.get(cell.row()).is_some_and(|row| row.width() == COLUMNS)
            && (cell.row() < ROWS - 1 || layout.rows.len() == ROWS);
        match found[Cell::under(cell.position() - padding)] {
            _ if !found.size().is_inside(cell) && !is_whole => symbol(legend, Thing::STONE),
            '\t' => ' ',
            symbol => symbol,
        }
    })
}

/// Replaces the file's rows with `grid`. Its encoding, title, margins and line endings are kept.
pub(super) fn with_grid(file: &[u8], grid: &Grid<char>, legend: &Legend) -> Vec<u8> {
    let (source, encoding) = decode(file);
    let size = grid.size();
    let layout = MapText::find("", &source, legend, !size.has_border);
    let stone = symbol(legend, Thing::STONE);
    // A short row grows up to its last painted cell, and never shrinks. Its gaps stay wall.
    let row = |y: usize| {
        let symbols = (0..size.columns).map(move |x| grid[Cell::new(x, y)]);
        let painted = symbols.clone().rposition(|symbol| symbol != OUTSIDE).map_or(0, |x| x + 1);
        let old_width = layout.rows.get(y).map_or(0, Row::width);
        let width = if layout.width() < Size::MIN_SIDE || old_width == 0 {
            size.columns
        } else {
            painted.max(old_width)
        };
        symbols.take(width).map(move |symbol| if symbol == OUTSIDE { stone } else { symbol })
    };
    let mut out = String::new();
    let mut copied = 0;
    for (y, old) in layout.rows.iter().enumerate() {
        let start = text::offset_in(&source, old.symbols);
        if y < size.rows {
            out.push_str(&source[copied..start]);
            out.extend(row(y));
        }
        copied = start + old.symbols.len();
    }
    let ending = text::lines(&source)
        .map(|line| line.ending)
        .find(|ending| !ending.is_empty())
        .unwrap_or("\n");
    for y in layout.rows.len()..size.rows {
        out.push_str(if y == 0 { "" } else { ending });
        out.extend(row(y));
    }
    out.push_str(if source.is_empty() { ending } else { &source[copied..] });
    encoding.encode(&out)
}
