//! Finding the grid in a level file, among its blank lines, margins and title.

use super::symbols::{Legend, Thing};
use super::{Position, Problem};
use crate::text::{self, counted};
use crate::world::{COLUMNS, Cell, Grid, ROWS, Size, Tile};

const MAX_TITLE_LINES: usize = 3;
const FOUND_TAB: &str = "found a tab inside a row, expected spaces";
/// The symbol of a cell outside the map, or past the end of a short row. No row can contain it.
pub(crate) const OUTSIDE: char = '\n';

/// One row of the grid, with its position in the file.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    line: &'a str,
    pub line_number: usize,
    /// The part of `line` between its margins.
    pub symbols: &'a str,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.symbols.chars().count()
    }

    fn place(&self, problem: Problem, column: usize) -> Problem {
        let margin = self.line[..text::offset_in(self.line, self.symbols)].chars().count();
        problem
            .at(Position { line: self.line_number, column: margin + column + 1 })
            .showing(self.line)
    }
}

pub(crate) struct MapText<'a> {
    pub file: &'a str,
    pub title: Option<&'a str>,
    pub rows: Vec<Row<'a>>,
    pub fits_text: bool,
}

impl<'a> MapText<'a> {
    pub fn find(file: &'a str, source: &'a str, legend: &Legend, fits_text: bool) -> Self {
        let mut rows: Vec<_> = (1..)
            .zip(text::lines(source))
            .filter(|(_, line)| !line.text.trim().is_empty())
            .map(|(line_number, line)| Row {
                line: line.text,
                line_number,
                symbols: if fits_text { line.text } else { line.text.trim() },
            })
            .collect();
        if fits_text {
            return Self { file, title: None, rows, fits_text };
        }
        let mut first_row = (0..rows.len().min(MAX_TITLE_LINES + 1))
            .find(|&index| is_top_row(&rows[index], rows.len() - index, legend))
            .unwrap_or(0);
        // A small map may have no border, so its title is known only by its letters.
        let is_small = rows[first_row..].iter().all(|row| row.line.chars().count() < COLUMNS);
        if is_small {
            let is_words = |row: &Row| row.symbols.chars().any(|it| legend.look_up(it).is_none());
            first_row = rows[..first_row].iter().take_while(|row| is_words(row)).count();
        }
        let title = rows.drain(..first_row).next().map(|row| row.symbols);
        let indent = |row: &Row| row.line.len() - row.line.trim_start_matches([' ', '\t']).len();
        let margin = rows.iter().map(indent).min().unwrap_or(0);
        // If a row has the right length only with its outer spaces, they are a gap in its border.
        for row in &mut rows {
            if row.line.chars().count() == COLUMNS && !row.line.contains('\t') {
                row.symbols = row.line;
            } else if is_small {
                // Trimming each row by itself would put the columns out of line.
                row.symbols = &row.line[margin..];
            }
        }
        Self { file, title, rows, fits_text }
    }

    /// Returns whether the text is a map, even a broken one. A map has a long stone wall, or most
    /// of its rows have the same length and begin and end with the same symbol.
    pub fn is_map(&self, legend: &Legend) -> bool {
        let usual_width = self.rows.get(self.rows.len() / 2).map_or(0, Row::width).max(3);
        let is_walled = |row: &&Row| {
            row.width() == usual_width
                && row.symbols.chars().next() == row.symbols.chars().next_back()
        };
        let is_wall = |row: &Row| stones_in(row, legend) > row.width().max(COLUMNS) / 2;
        2 * self.rows.iter().filter(is_walled).count() >= self.rows.len()
            || self.rows.iter().any(is_wall)
    }

    /// Returns the size of the map. If the text is too large or too small, it is the nearest size.
    pub fn size(&self) -> Size {
        if !self.fits_text {
            return Size::CLASSIC;
        }
        let side = |tiles: usize| tiles.clamp(Size::MIN_SIDE, Size::MAX_SIDE);
        Size::without_border(side(self.width()), side(self.rows.len()))
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Row::width).max().unwrap_or(0)
    }

    /// Returns the symbols, cropped or padded to `size`. A classic map is padded with floor.
    pub fn grid(&self) -> Grid<char> {
        let size = self.size();
        let mut grid = Grid::filled(size, OUTSIDE);
        if !self.fits_text {
            grid.fill(' ');
        }
        for (y, row) in self.rows.iter().enumerate().take(size.rows) {
            for (x, symbol) in row.symbols.chars().enumerate().take(size.columns) {
                grid[Cell::new(x, y)] = symbol;
            }
        }
        grid
    }

    /// Returns whether any row has `thing`, even outside the size of a map.
    pub fn holds(&self, legend: &Legend, thing: Thing) -> bool {
        self.rows
            .iter()
            .flat_map(|row| row.symbols.chars())
            .any(|symbol| legend.thing(symbol) == thing || legend.ground(symbol) == thing)
    }

    /// Like `holds`, for a built-in tile or an own tile that is like it.
    pub fn holds_tile(&self, legend: &Legend, tile: Tile) -> bool {
        let mut symbols = self.rows.iter().flat_map(|row| row.symbols.chars());
        symbols.any(|symbol| legend.ground(symbol).tile() == tile)
    }

    pub fn first_position(&self) -> Option<Position> {
        self.rows.first().map(|row| Position { line: row.line_number, column: 1 })
    }

    /// Gives `problem` the position in the file where `cell` is written.
    pub fn place(&self, problem: Problem, cell: Cell) -> Problem {
        match self.rows.get(cell.row()) {
            Some(row) => row.place(problem, cell.column()).on(Some(cell)),
            None => problem,
        }
    }

    /// Returns an error for each reason why the grid has the wrong size.
    pub fn shape_errors(&self) -> Vec<Problem> {
        if self.fits_text { self.fit_errors() } else { self.classic_errors() }
    }

    fn fit_errors(&self) -> Vec<Problem> {
        let error = |message| Problem::error(self.file, message);
        let (least, most) = (Size::MIN_SIDE, Size::MAX_SIDE);
        let wrong = |count, noun| {
            error(format!("the map has {}, expected {least} to {most}", counted(count, noun)))
        };
        let Some(last) = self.rows.get(most).or(self.rows.last()) else {
            return vec![wrong(0, "row").at(Position { line: 1, column: 1 })];
        };
        let mut errors = Vec::new();
        if self.rows.len() != self.size().rows {
            errors.push(last.place(wrong(self.rows.len(), "row"), 0));
        }
        let width = self.width();
        if width != self.size().columns {
            let widest = self.rows.iter().find(|row| row.width() == width).unwrap_or(last);
            errors.push(widest.place(wrong(width, "column"), width.min(most)));
        }
        for row in self.rows.iter().take(most) {
            if let Some(column) = row.symbols.chars().position(|symbol| symbol == '\t') {
                errors.push(row.place(error(FOUND_TAB.into()), column));
            }
        }
        errors
    }

    fn classic_errors(&self) -> Vec<Problem> {
        let error = |message| Problem::error(self.file, message);
        let mut errors = Vec::new();
        if self.rows.len() != ROWS {
            let problem =
                error(format!("the map has {}, expected {ROWS}", counted(self.rows.len(), "row")));
            errors.push(match self.rows.get(ROWS).or(self.rows.last()) {
                Some(row) => row.place(problem, 0).on(Cell::at(0, self.rows.len().min(ROWS) - 1)),
                None => problem.at(Position { line: 1, column: 1 }),
            });
        }
        let are_alike =
            self.rows.len() > 1 && self.rows.iter().all(|row| row.width() == self.rows[0].width());
        for (index, row) in self.rows.iter().enumerate().take(2 * ROWS) {
            let place = |message, column: usize| {
                row.place(error(message), column).on(Cell::at(column.min(COLUMNS - 1), index))
            };
            if let Some(column) = row.symbols.chars().position(|symbol| symbol == '\t') {
                errors.push(place(FOUND_TAB.into(), column));
            } else if row.width() != COLUMNS && (index == 0 || !are_alike) {
                let subject = if are_alike { "every row" } else { "this row" };
                let message =
                    format!("{subject} has {}, expected {COLUMNS}", counted(row.width(), "column"));
                errors.push(place(message, row.width().min(COLUMNS)));
            }
        }
        errors
    }
}

/// Returns whether the grid begins at this line. If it does not, the line is a title.
fn is_top_row(row: &Row, lines_left: usize, legend: &Legend) -> bool {
    2 * stones_in(row, legend) > row.width() || (row.width() == COLUMNS && lines_left <= ROWS)
}

fn stones_in(row: &Row, legend: &Legend) -> usize {
    row.symbols.chars().filter(|&symbol| legend.thing(symbol) == Thing::STONE).count()
}
