//! How chasers find the wizard: one table of distances to him, which they all share.

use super::{Cell, Direction, Grid, Tile};

const NO_PATH: u16 = u16::MAX;

/// Steps from each cell to the wizard. It is worked out only when a chaser asks, and kept until
/// he changes tile or the map changes, so a map with no chasers never pays for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trail {
    leads_to: Option<Cell>,
    steps: Option<Box<Grid<u16>>>,
}

impl Trail {
    pub fn forget(&mut self) {
        self.leads_to = None;
    }

    /// The first step of a shortest open path. Among equals it is `heading`, to avoid zigzags.
    pub fn first_step(
        &mut self,
        tiles: &Grid<Tile>,
        from: Cell,
        to: Cell,
        heading: Option<Direction>,
    ) -> Option<Direction> {
        let steps = self.steps.get_or_insert_with(|| Box::new(Grid::filled(NO_PATH)));
        if self.leads_to.replace(to) != Some(to) {
            **steps = count_steps(tiles, to);
        }
        let mut ways = heading.into_iter().chain(Direction::ALL);
        ways.find(|&way| steps[from.neighbour(way)] < steps[from] && tiles.is_open(from, way))
    }
}

/// A breadth-first search outwards from `goal`.
fn count_steps(tiles: &Grid<Tile>, goal: Cell) -> Grid<u16> {
    let mut steps = Grid::filled(NO_PATH);
    let mut queue = [goal; super::COLUMNS * super::ROWS];
    let mut done = 0;
    let mut queued = 1;
    steps[goal] = 0;
    while done < queued {
        let cell = queue[done];
        done += 1;
        for next in Direction::ALL.map(|way| cell.neighbour(way)) {
            if steps[next] == NO_PATH && !tiles[next].is_wall() {
                steps[next] = steps[cell] + 1;
                queue[queued] = next;
                queued += 1;
            }
        }
    }
    steps
}
