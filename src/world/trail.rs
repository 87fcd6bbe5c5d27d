//! How chasers find the wizard: one table of distances to him, which they all share.

use super::{Cell, Direction, Grid, Steps, Tile};

/// Steps from each cell to the wizard. It is worked out only when a chaser asks, and kept until
/// he changes tile or the map changes, so a map with no chasers never pays for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trail {
    leads_to: Option<Cell>,
    steps: Option<Box<Steps>>,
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
        let steps = self.steps.get_or_insert_with(|| Box::new(Steps::none()));
        if self.leads_to.replace(to) != Some(to) {
            **steps = Steps::from([to], |cell| !tiles[cell].is_wall());
        }
        steps.ways_back(from, heading).find(|&way| tiles.is_open(from, way))
    }
}
