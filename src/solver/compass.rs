//! The solver's sense of direction: a guess at how long a win will take from here.
//!
//! This only orders the search. Whether a move works is always decided by the real `World`.

use crate::world::{Cell, Direction, Grid, Tile, World};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In ticks, as all costs here are.
const STEP_COST: u32 = 10;
/// Turning to a brick and waiting for it to fall.
const CRUMBLE_COST: u32 = 20;
const NO_WAY: u32 = 1 << 28;
/// How many tiles along the way to look for bricks that are already broken.
const LOOK_AHEAD: usize = 12;

/// The cheapest way to an exit from every cell of a map as it stood when this was made.
pub(super) struct Compass {
    cost: Grid<u32>,
    next: Grid<Option<Cell>>,
    had_brick: Grid<bool>,
    brick_cost: u32,
}

impl Compass {
    /// Dijkstra's algorithm, outwards from the exits.
    pub fn new(world: &World) -> Self {
        let (level, tiles) = (&world.level, &world.tiles);
        let mut compass = Self {
            cost: Grid::filled(NO_WAY),
            next: Grid::filled(None),
            had_brick: Grid::from_fn(|cell| tiles[cell].is_brick()),
            brick_cost: CRUMBLE_COST + level.rules.wizard_cooldown.0.min(20_000),
        };
        let goals = tiles.cells_where(|tile| tile == Tile::Exit);
        let mut queue: BinaryHeap<_> = goals.map(|goal| Reverse((0, goal, None))).collect();
        while let Some(Reverse((cost, cell, next))) = queue.pop() {
            if compass.cost[cell] != NO_WAY {
                continue;
            }
            (compass.cost[cell], compass.next[cell]) = (cost, next);
            let cost = cost + STEP_COST + u32::from(compass.had_brick[cell]) * compass.brick_cost;
            let door = level.doors.iter().find(|door| door.leads_to == cell);
            let entrance = door.map_or(cell, |door| door.cell);
            let beside = Direction::ALL.into_iter().map(|way| entrance.neighbour(way));
            for from in beside.filter(|&from| !tiles[from].is_permanent()) {
                queue.push(Reverse((cost, from, Some(cell))));
            }
        }
        compass
    }

    pub fn ticks_to_go(&self, world: &World) -> u32 {
        let here = world.wizard.position.cell();
        let mut ticks = self.cost[here];
        let mut mana_wait = Some(world.wizard.mana_wait.0.min(self.brick_cost));
        let way = std::iter::successors(self.next[here], |&cell| self.next[cell]);
        for (steps, cell) in
            (0..).zip(way.take(LOOK_AHEAD)).filter(|&(_, cell)| self.had_brick[cell])
        {
            ticks = match world.tiles[cell] {
                tile if tile.is_brick() => {
                    ticks + mana_wait.take().unwrap_or(0).saturating_sub(steps * STEP_COST)
                }
                Tile::Crumbling => ticks - self.brick_cost + STEP_COST,
                _ => ticks - self.brick_cost,
            };
        }
        ticks
    }
}
