//! Breadth-first search over the map. Chasers, marchers, `check`, the duel and the solver all find
//! their ways with it.

use super::{COLUMNS, Cell, Direction, Grid, ROWS};

const CELLS: usize = COLUMNS * ROWS;
const NO_WAY: u16 = u16::MAX;

/// How many steps each cell is from the nearest of some starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Steps(Grid<u16>);

impl Steps {
    pub fn none() -> Self {
        Self(Grid::filled(NO_WAY))
    }

    /// From each cell to its four neighbours.
    pub fn from(starts: impl IntoIterator<Item = Cell>, is_open: impl Fn(Cell) -> bool) -> Self {
        Self::none().spread(starts, Cell::neighbours, is_open)
    }

    /// Goes on from more starts, over the cells that have no count yet. `onward` says where a
    /// step from a cell can lead.
    pub fn spread<Onward: IntoIterator<Item = Cell>>(
        mut self,
        starts: impl IntoIterator<Item = Cell>,
        onward: impl Fn(Cell) -> Onward,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        // No cell is queued twice, so an array will do, and a tick allocates nothing.
        let mut queue = [Cell::new(0, 0); CELLS];
        let mut queued = 0;
        for start in starts {
            if self.0[start] == NO_WAY {
                self.0[start] = 0;
                queue[queued] = start;
                queued += 1;
            }
        }
        for done in 0..CELLS {
            let Some(&cell) = queue[..queued].get(done) else { break };
            for next in onward(cell) {
                if self.0[next] == NO_WAY && is_open(next) {
                    self.0[next] = self.0[cell] + 1;
                    queue[queued] = next;
                    queued += 1;
                }
            }
        }
        self
    }

    pub fn to(&self, cell: Cell) -> Option<u16> {
        Some(self.0[cell]).filter(|&steps| steps != NO_WAY)
    }

    pub fn reached(&self) -> Grid<bool> {
        Grid::from_fn(|cell| self.to(cell).is_some())
    }

    /// The ways from `cell` that lead nearer to a start. `heading` comes first, to avoid zigzags.
    pub fn ways_back(
        &self,
        cell: Cell,
        heading: Option<Direction>,
    ) -> impl Iterator<Item = Direction> {
        let ways = heading.into_iter().chain(Direction::ALL);
        ways.filter(move |&way| self.0[cell.neighbour(way)] < self.0[cell])
    }
}
