//! Breadth-first search over the map. Chasing enemies, marchers, `check`, the duel and the solver
//! all find their paths with it.

use super::{Cell, Direction, Grid, Size};
use std::collections::VecDeque;

const UNREACHABLE: u16 = u16::MAX;

/// The number of steps from each cell to the nearest start cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DistanceMap {
    steps: Grid<u16>,
    /// This is empty between searches. It is kept so that the next search allocates nothing.
    queue: VecDeque<Cell>,
}

impl DistanceMap {
    pub fn none(size: Size) -> Self {
        Self { steps: Grid::filled(size, UNREACHABLE), queue: VecDeque::new() }
    }

    /// Searches from `starts`, stepping from each cell to its four neighbours.
    pub fn from(
        size: Size,
        starts: impl IntoIterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut map = Self::none(size);
        map.spread(starts, Cell::neighbours, is_open);
        map
    }

    pub fn clear(&mut self) {
        self.steps.fill(UNREACHABLE);
    }

    /// Continues the search from more start cells, over the cells that are not reached yet.
    /// `next_cells` returns the cells that are one step from a cell.
    pub fn spread<Onward: IntoIterator<Item = Cell>>(
        &mut self,
        starts: impl IntoIterator<Item = Cell>,
        next_cells: impl Fn(Cell) -> Onward,
        is_open: impl Fn(Cell) -> bool,
    ) {
        let Self { steps, queue } = self;
        for start in starts {
            if steps[start] == UNREACHABLE && steps.contains(start) {
                steps[start] = 0;
                queue.push_back(start);
            }
        }
        // No cell is queued twice.
        for _ in 0..steps.size().columns * steps.size().rows {
            let Some(cell) = queue.pop_front() else { break };
            let further = steps[cell] + 1;
            for next in next_cells(cell) {
                if steps[next] == UNREACHABLE && steps.contains(next) && is_open(next) {
                    steps[next] = further;
                    queue.push_back(next);
                }
            }
        }
    }

    pub fn to(&self, cell: Cell) -> Option<u16> {
        Some(self.steps[cell]).filter(|&steps| steps != UNREACHABLE)
    }

    pub fn reached(&self) -> Grid<bool> {
        self.steps.map(|steps| steps != UNREACHABLE)
    }

    /// Returns the directions that lead closer to a start. `heading` comes first, to avoid zigzags.
    pub fn directions_to_start(
        &self,
        cell: Cell,
        heading: Option<Direction>,
    ) -> impl Iterator<Item = Direction> {
        let directions = heading.into_iter().chain(Direction::ALL);
        directions
            .filter(move |&direction| self.steps[cell.neighbour(direction)] < self.steps[cell])
    }
}
