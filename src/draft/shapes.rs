//! The cells that each drawing tool covers.

use crate::world::{Cell, Direction, Grid};

/// A line whose cells share sides, so that nothing can slip through a wall drawn with it, and a
/// corridor drawn with it can be walked.
pub(crate) fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let (across, down) = (from.column().abs_diff(to.column()), from.row().abs_diff(to.row()));
    let sideways = if to.column() < from.column() { Direction::Left } else { Direction::Right };
    let upright = if to.row() < from.row() { Direction::Up } else { Direction::Down };
    let (mut cells, mut x, mut y) = (vec![from], 0, 0);
    while x < across || y < down {
        // Step along whichever axis is further behind.
        let is_sideways = (2 * x + 1) * down < (2 * y + 1) * across;
        *(if is_sideways { &mut x } else { &mut y }) += 1;
        cells.push(cells[cells.len() - 1].neighbour(if is_sideways { sideways } else { upright }));
    }
    cells
}

/// The outline with these two corners.
pub(crate) fn rectangle(from: Cell, to: Cell) -> Vec<Cell> {
    let corners = [Cell::new(from.column(), to.row()), Cell::new(to.column(), from.row())];
    corners
        .into_iter()
        .flat_map(|corner| [line(from, corner), line(corner, to)])
        .flatten()
        .collect()
}

/// The patch of like cells around `start`, which it ends with. The border is a patch of its own.
pub(crate) fn patch<T: Copy + PartialEq>(grid: &Grid<T>, start: Cell) -> Vec<Cell> {
    let mut is_in = Grid::filled(false);
    let (mut cells, mut frontier) = (Vec::new(), vec![start]);
    while let Some(cell) = frontier.pop() {
        if !is_in[cell] && grid[cell] == grid[start] && cell.is_border() == start.is_border() {
            is_in[cell] = true;
            cells.push(cell);
            frontier.extend(Direction::ALL.into_iter().filter_map(|way| cell.beside(way)));
        }
    }
    cells.reverse();
    cells
}
