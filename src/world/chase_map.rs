//! How chasing enemies find the hero. They all share one table of distances to the hero.

use super::trigger::Obstacles;
use super::{Cell, Direction, DistanceMap, Grid, Tile};

/// The steps from each cell to the hero. The table is computed only when an enemy needs it, so it
/// costs nothing on a map with no chasers. It is kept until the hero's cell or the map changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ChaseMap {
    target: Option<Cell>,
    steps: Option<Box<DistanceMap>>,
}

impl ChaseMap {
    pub fn invalidate(&mut self) {
        self.target = None;
    }

    /// Returns the first step of a shortest open path. In a tie `heading` wins, to avoid zigzags.
    pub fn first_step(
        &mut self,
        tiles: &Grid<Tile>,
        obstacles: &Obstacles,
        from: Cell,
        to: Cell,
        heading: Option<Direction>,
    ) -> Option<Direction> {
        let steps = self.steps.get_or_insert_with(|| Box::new(DistanceMap::none(tiles.size())));
        if self.target != Some(to) {
            self.target = Some(to);
            steps.clear();
            steps.spread([to], Cell::neighbours, |cell| {
                !tiles[cell].is_wall() && !obstacles.stands_on(cell)
            });
        }
        steps.directions_to_start(from, heading).find(|&direction| tiles.is_open(from, direction))
    }
}
