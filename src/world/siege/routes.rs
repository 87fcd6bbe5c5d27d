//! How marchers find the keep. All marchers that move in the same way share one distance table.

use super::{Marcher, Travel};
use crate::world::{Cell, Direction, DistanceMap, Grid, Terrain, Tile};
use std::sync::Arc;

/// How a marcher moves, which decides the route that it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RouteKind {
    #[default]
    AroundTowers,
    ThroughTowers,
    Air,
    Sea,
}

impl RouteKind {
    pub fn of(marcher: &Marcher) -> Self {
        match marcher.travel {
            Travel::Walk if marcher.attack.is_some() => Self::ThroughTowers,
            Travel::Walk => Self::AroundTowers,
            Travel::Fly => Self::Air,
            Travel::Sail => Self::Sea,
        }
    }

    pub fn travel(self) -> Travel {
        match self {
            Self::AroundTowers | Self::ThroughTowers => Travel::Walk,
            Self::Air => Travel::Fly,
            Self::Sea => Travel::Sail,
        }
    }
}

/// Clones share the tables, which change only when the map does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Routes([Arc<DistanceMap>; 4]);

impl Routes {
    /// `ground` is the map without its towers.
    pub fn on(ground: &Grid<Tile>) -> Self {
        let by_land = Arc::new(steps_to_keep(ground, |cell| ground[cell].terrain().is_walkable()));
        let by_air = steps_to_keep(ground, |cell| ground.size().is_inside(cell));
        Self([by_land.clone(), by_land, Arc::new(by_air), Arc::new(steps_by_sea(ground))])
    }

    /// Returns these routes, updated so that walkers go around the towers in `tiles`.
    pub fn around_towers(&self, tiles: &Grid<Tile>) -> Self {
        let steps = steps_to_keep(tiles, |cell| tiles[cell].terrain().is_walkable());
        let mut routes = self.clone();
        routes.0[RouteKind::AroundTowers as usize] = Arc::new(steps);
        routes
    }

    /// Returns the steps to the keep. For a ship, they may lead to the water closest to the keep.
    pub fn steps(&self, route_kind: RouteKind, from: Cell) -> Option<u16> {
        self.0[route_kind as usize].to(from)
    }

    /// Works like `steps`, but also for a marcher on a tile that has become blocked under it.
    pub(super) fn steps_after_leaving(&self, route_kind: RouteKind, from: Cell) -> Option<u16> {
        self.steps(route_kind, from).or_else(|| {
            let next = from.neighbour(self.first_step(route_kind, from, None)?);
            Some(self.steps(route_kind, next)? + 1)
        })
    }

    /// Returns the first step of a shortest route. In a tie `heading` wins, to avoid zigzags.
    pub fn first_step(
        &self,
        route_kind: RouteKind,
        from: Cell,
        heading: Option<Direction>,
    ) -> Option<Direction> {
        self.0[route_kind as usize].directions_to_start(from, heading).next()
    }

    /// Returns the cells that a marcher from `gate` would cross.
    pub fn trace(&self, route_kind: RouteKind, gate: Cell) -> Vec<Cell> {
        let mut cells = vec![gate];
        let mut cell = gate;
        let mut heading = None;
        for _ in 0..self.steps(route_kind, gate).unwrap_or(0) {
            let Some(step) = self.first_step(route_kind, cell, heading) else { break };
            cell = cell.neighbour(step);
            heading = Some(step);
            cells.push(cell);
        }
        cells
    }
}

fn steps_to_keep(tiles: &Grid<Tile>, is_open: impl Fn(Cell) -> bool) -> DistanceMap {
    DistanceMap::from(tiles.size(), tiles.cells_where(|tile| tile == Tile::Keep), is_open)
}

/// On water that does not touch a keep, ships sail to the cells that are closest to a keep.
fn steps_by_sea(tiles: &Grid<Tile>) -> DistanceMap {
    let is_open = |cell| tiles[cell].terrain().is_sailable();
    let mut steps = steps_to_keep(tiles, is_open);
    let mut keeps: Vec<_> = tiles.cells_where(|tile| tile == Tile::Keep).collect();
    // A keep tile that is surrounded by other keep tiles is never the closest.
    keeps.retain(|keep| keep.neighbours().into_iter().any(|next| tiles[next] != Tile::Keep));
    let distance_to = |cell: Cell| keeps.iter().map(|keep| keep.distance_squared(cell)).min();
    let waters = tiles.cells_where(|tile| tile.terrain() == Terrain::Water);
    let mut waters: Vec<_> = waters.map(|cell| (distance_to(cell), cell)).collect();
    waters.sort_unstable();
    for equally_near in waters.chunk_by(|a, b| a.0 == b.0) {
        let cells = equally_near.iter().map(|&(_, cell)| cell);
        steps.spread(cells, Cell::neighbours, is_open);
    }
    steps
}
