//! The cells that each drawing tool covers.

use crate::world::{Cell, Grid};

/// Returns the outline of the rectangle with these two corners.
pub(crate) fn rectangle(from: Cell, to: Cell) -> Vec<Cell> {
    let corners = [Cell::new(from.column(), to.row()), Cell::new(to.column(), from.row())];
    corners
        .into_iter()
        .flat_map(|corner| [from.line_to(corner), corner.line_to(to)])
        .flatten()
        .collect()
}

/// Returns the cells that a flood fill covers, with `start` last. It never crosses between the
/// border and the inside of the map.
pub(crate) fn flood_fill<T: Copy + PartialEq>(grid: &Grid<T>, start: Cell) -> Vec<Cell> {
    let mut is_in = Grid::filled(grid.size(), false);
    let is_inside = |cell| grid.size().is_inside(cell);
    let mut cells = Vec::new();
    let mut frontier = vec![start];
    while let Some(cell) = frontier.pop() {
        if !is_in[cell] && grid[cell] == grid[start] && is_inside(cell) == is_inside(start) {
            is_in[cell] = true;
            cells.push(cell);
            frontier.extend(cell.neighbours().into_iter().filter(|&next| grid.contains(next)));
        }
    }
    cells.reverse();
    cells
}
