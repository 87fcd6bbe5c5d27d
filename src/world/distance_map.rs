//! Breadth-first search over the map. Chasing enemies, marchers, `check`, the duel and the solver
//! all find their paths with it.

use super::{COLUMNS, Cell, Direction, Grid, ROWS};

const CELLS: usize = COLUMNS * ROWS;
const UNREACHABLE: u16 = u16::MAX;

/// The number of steps from each cell to the nearest start cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DistanceMap(Grid<u16>);

impl DistanceMap {
    pub fn none() -> Self {
        Self(Grid::filled(UNREACHABLE))
    }

    /// Searches from `starts`, stepping from each cell to its four neighbours.
    pub fn from(starts: impl IntoIterator<Item = Cell>, is_open: impl Fn(Cell) -> bool) -> Self {
        Self::none().spread(starts, Cell::neighbours, is_open)
    }

    /// Continues the search from more start cells, over the cells that are not reached yet.
    /// `next_cells` returns the cells that are one step from a cell.
    pub fn spread<Onward: IntoIterator<Item = Cell>>(
        mut self,
        starts: impl IntoIterator<Item = Cell>,
        next_cells: impl Fn(Cell) -> Onward,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        // No cell is queued twice, so a fixed array is enough, and a tick allocates nothing.
        let mut queue = [Cell::new(0, 0); CELLS];
        let mut queued = 0;
        for start in starts {
            if self.0[start] == UNREACHABLE {
                self.0[start] = 0;
                queue[queued] = start;
                queued += 1;
            }
        }
        for done in 0..CELLS {
            let Some(&cell) = queue[..queued].get(done) else { break };
            for next in next_cells(cell) {
                if self.0[next] == UNREACHABLE && is_open(next) {
                    self.0[next] = self.0[cell] + 1;
                    queue[queued] = next;
                    queued += 1;
                }
            }
        }
        self
    }

    pub fn to(&self, cell: Cell) -> Option<u16> {
        Some(self.0[cell]).filter(|&steps| steps != UNREACHABLE)
    }

    pub fn reached(&self) -> Grid<bool> {
        Grid::from_fn(|cell| self.to(cell).is_some())
    }

    /// Returns the directions that lead closer to a start. `heading` comes first, to avoid zigzags.
    pub fn directions_to_start(
        &self,
        cell: Cell,
        heading: Option<Direction>,
    ) -> impl Iterator<Item = Direction> {
        let directions = heading.into_iter().chain(Direction::ALL);
        directions.filter(move |&direction| self.0[cell.neighbour(direction)] < self.0[cell])
    }
}
