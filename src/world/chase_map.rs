//! How chasing enemies find the hero. They all share one table of distances to the hero.

use super::{Cell, Direction, Grid, Steps, Tile};

/// The steps from each cell to the hero. The table is computed only when an enemy needs it, so it
/// costs nothing on a map with no chasers. It is kept until the hero's cell or the map changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trail {
    leads_to: Option<Cell>,
    steps: Option<Box<Steps>>,
}

impl Trail {
    pub fn forget(&mut self) {
        self.leads_to = None;
    }

    /// Returns the first step of a shortest open path. In a tie `heading` wins, to avoid zigzags.
    pub fn first_step(
        &mut self,
        tiles: &Grid<Tile>,
        from: Cell,
        to: Cell,
        heading: Option<Direction>,
    ) -> Option<Direction> {
        let steps = self.steps.get_or_insert_with(|| Box::new(Steps::none()));
        if self.leads_to != Some(to) {
            self.leads_to = Some(to);
            **steps = Steps::from([to], |cell| !tiles[cell].is_wall());
        }
        steps.ways_back(from, heading).find(|&way| tiles.is_open(from, way))
    }
}
