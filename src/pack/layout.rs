//! Finding the grid in a level file, among its blank lines, margins and title.

use super::symbols::{Legend, Thing};
use super::{Position, Problem};
use crate::text::{self, counted};
use crate::world::{COLUMNS, Cell, Grid, ROWS};

const MAX_TITLE_LINES: usize = 3;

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
}

impl<'a> MapText<'a> {
    pub fn find(file: &'a str, source: &'a str, legend: &Legend) -> Self {
        let mut rows: Vec<_> = (1..)
            .zip(text::lines(source))
            .filter(|(_, line)| !line.text.trim().is_empty())
            .map(|(line_number, line)| Row {
                line: line.text,
                line_number,
                symbols: line.text.trim(),
            })
            .collect();
        let first_row = (0..rows.len().min(MAX_TITLE_LINES + 1))
            .find(|&index| is_top_row(&rows[index], rows.len() - index, legend))
            .unwrap_or(0);
        let title = rows.drain(..first_row).next().map(|row| row.symbols);
        // If a row has the right length only with its outer spaces, they are a gap in its border.
        for row in &mut rows {
            if row.line.chars().count() == COLUMNS && !row.line.contains('\t') {
                row.symbols = row.line;
            }
        }
        Self { file, title, rows }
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

    /// Returns the symbols, cropped or padded with floor to the size of a map.
    pub fn grid(&self) -> Grid<char> {
        let mut grid = Grid::filled(' ');
        for (y, row) in self.rows.iter().enumerate().take(ROWS) {
            for (x, symbol) in row.symbols.chars().enumerate().take(COLUMNS) {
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
            .any(|symbol| legend.thing(symbol) == thing)
    }

    pub fn first_position(&self) -> Option<Position> {
        self.rows.first().map(|row| Position { line: row.line_number, column: 1 })
    }

    /// Gives `problem` the position in the file where `cell` is written.
    pub fn place(&self, problem: Problem, cell: Cell) -> Problem {
        self.rows[cell.row()].place(problem, cell.column()).on(Some(cell))
    }

    /// Returns an error for each reason why the grid is not 36 by 33.
    pub fn shape_errors(&self) -> Vec<Problem> {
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
                errors.push(place("found a tab inside a row, expected spaces".into(), column));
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
