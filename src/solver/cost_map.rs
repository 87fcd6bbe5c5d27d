//! The solver's heuristic: an estimate of how long a win will take from a position.
//!
//! This only orders the search. Whether a move works is always decided by the real `World`.

use super::locks::Locks;
use super::pushing::{self, Plans};
use super::trigger_goals::Pursuit;
use crate::world::{Cell, Colour, Direction, Grid, Inventory, Need, Task, Tile, World};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::task::Poll;

/// The cost of walking one tile. All costs in this file are in ticks.
pub(super) const STEP_COST: u32 = 10;
/// The cost of turning to a brick and waiting for it to fall.
const CRUMBLE_COST: u32 = 20;
/// The cost of each thing left to take. It exceeds any walk, so taking one is always progress.
pub(super) const ERRAND_COST: u32 = 6000;
/// A push costs more than walking around the crate, so that no crate is pushed without a reason.
const PUSH_COST: u32 = 25;
/// The cost of pushing a crate that is currently blocked.
const JAM_COST: u32 = 2000;
/// The cost of each point of a guard's health.
const GUARD_COST: u32 = 20;
const NO_WAY: u32 = u32::MAX;
/// How many tiles of the path are checked for bricks that are already broken.
const LOOK_AHEAD: usize = 12;
const MOST_COMPASSES: usize = 2000;

/// A cost map for each stage of a level. A stage is an inventory, a set of tiles left to take, and
/// the positions of the crates and guards.
#[derive(Default)]
pub(super) struct Compasses {
    by_stage: HashMap<(Inventory, u64), Option<Compass>>,
    /// With `None`, crates are pushed only along the shortest path, which is fast to compute.
    plans: Option<Plans>,
    locks: Locks,
}

impl Compasses {
    /// Clears the cache, and turns the planning of crate pushes on or off.
    pub fn change_method(&mut self) {
        self.by_stage.clear();
        self.plans = if self.plans.is_some() { None } else { Some(Plans::default()) };
    }

    /// Does a little of any unfinished planning, and returns whether there is more to do.
    pub fn go_on_planning(&mut self) -> bool {
        let outcome = self.plans.as_mut().map(Plans::work);
        if outcome == Some(Poll::Ready(true)) {
            self.by_stage.clear();
        }
        outcome == Some(Poll::Pending)
    }

    /// Returns the cost map for `world`, or `None` if the level clearly can no longer be won.
    pub fn of(&mut self, world: &World) -> Option<&Compass> {
        if self.by_stage.len() > MOST_COMPASSES {
            self.by_stage.clear();
        }
        let mut stage = crate::game::Checksum::default();
        if world.level.gives_points || world.level.has_crates {
            for cell in world.tiles.cells_where(|tile| tile == Tile::Crate || tile.need().is_some())
            {
                stage.point(cell.position());
            }
        }
        if self.plans.is_some() {
            let (_, room) = pushing::stage_of(world);
            stage.point(room.position());
        }
        for guard in world.guards() {
            stage.point(guard.position.cell().position());
        }
        if let Some(plot) = &world.plot {
            for cell in Pursuit::of(world).places {
                stage.point(cell.position());
            }
            for &has_fired in &plot.fired {
                stage.number(has_fired);
            }
            for placing in world.level.rules.placings() {
                stage.number(world.tiles[placing.cell] == placing.tile);
            }
        }
        let make = || {
            let compass = Compass::for_stage(world, &self.locks.spare(world)?)?;
            match &mut self.plans {
                Some(plans) if pushing::jams(world, &compass) => {
                    Some(compass.by_plan(plans, world))
                }
                _ => Some(compass),
            }
        };
        self.by_stage.entry((world.inventory, stage.0)).or_insert_with(make).as_ref()
    }

    pub fn ticks_to_go(&mut self, world: &World) -> Option<u32> {
        let guarding: u32 = world.guards().map(|guard| guard.health).sum();
        let compass = self.of(world)?;
        let pursuing = if compass.is_for_exit { 0 } else { Pursuit::of(world).cost };
        let walking = compass.ticks_to_go(world)?;
        Some(walking.saturating_add(guarding * GUARD_COST).saturating_add(pursuing))
    }
}

/// The cheapest path from every cell to the next objective, on the map as it was when this was
/// made.
#[derive(Clone)]
pub(super) struct Compass {
    pub cost: Grid<u32>,
    next: Grid<Option<Cell>>,
    had_brick: Grid<bool>,
    brick_cost: u32,
    /// The estimated cost of the objectives after the next one.
    pub later: u32,
    /// Whether the goal is an open exit. Triggers then no longer matter.
    is_for_exit: bool,
}

impl Compass {
    /// Picks the first possible goal of these: an open exit, anything that can be taken, a guard, a
    /// bucket with a useful colour, or what a trigger asks for.
    fn for_stage(world: &World, spare_locks: &[Cell]) -> Option<Self> {
        let World { level, tiles, inventory, .. } = world;
        let inventory = *inventory;
        let here = world.wizard.position.cell();
        if world.is_hopeless() {
            return None;
        }
        let towards = |is_goal: &dyn Fn(Tile) -> bool, errands: u32| {
            let is_goal = |cell| is_goal(tiles[cell]) && !spare_locks.contains(&cell);
            Some(Self::towards(world, &is_goal, errands * ERRAND_COST))
                .filter(|compass| compass.has_way_from(here))
        };
        let is_errand = |inventory: Inventory, tile: Tile| {
            (is_prize(tile) && inventory.takes(tile, world.coloured_bricks_left))
                || (tile.holds_door_key() && !inventory.has_door_key)
        };
        let is_useful = |colour: Colour| {
            towards(&|tile| is_errand(Inventory { colour, ..inventory }, tile), 0).is_some()
        };
        let is_undone = |&&task: &&Task| {
            matches!(task, Task::FindDoorKey | Task::BeatGuards) && !world.has_done(task)
        };
        let errands =
            2 * (tiles.count(is_prize) + level.tasks.iter().filter(is_undone).count() as u32);
        towards(&|tile| tile == Tile::Exit && world.is_exit_open(), 0)
            .map(|compass| Self { is_for_exit: true, ..compass })
            .or_else(|| towards(&|tile| is_errand(inventory, tile), errands))
            .or_else(|| {
                let guard = world.guards().next()?.position.cell();
                Some(Self::towards(world, &|cell| cell == guard, errands * ERRAND_COST))
            })
            .or_else(|| {
                let useful = Colour::ALL.map(is_useful);
                towards(
                    &|tile| matches!(tile, Tile::Bucket(colour) if useful[colour as usize]),
                    errands + 1,
                )
            })
            .or_else(|| {
                let places = Pursuit::of(world).places;
                Some(Self::towards(world, &|cell| places.contains(&cell), errands * ERRAND_COST))
                    .filter(|compass| compass.has_way_from(here))
            })
            // A goal with no path may still be shot, so the search continues without a direction.
            .or_else(|| {
                Some(Self::towards(
                    world,
                    &|cell| !tiles[cell].is_wall(),
                    (errands + if Pursuit::of(world).is_waiting() { 0 } else { 2 }) * ERRAND_COST,
                ))
            })
    }

    /// Makes the next planned push the goal. A stage that has such a push always costs less.
    fn by_plan(self, plans: &mut Plans, world: &World) -> Self {
        let Some(push) = plans.next_push(world, &self) else {
            return Self { later: self.later + ERRAND_COST, ..self };
        };
        let is_goal = |cell| cell == push.stand_at;
        let compass = Self::round(&[Tile::Crate], world, &is_goal, self.later + push.ticks);
        Self { is_for_exit: self.is_for_exit, ..compass }
    }

    fn towards(world: &World, is_goal: &dyn Fn(Cell) -> bool, later: u32) -> Self {
        Self::round(&[], world, is_goal, later)
    }

    /// Runs Dijkstra's algorithm outwards from the goals.
    fn round(shunned: &[Tile], world: &World, is_goal: &dyn Fn(Cell) -> bool, later: u32) -> Self {
        let World { level, tiles, .. } = world;
        let blocks = |tile: Tile| {
            let is_locked = tile.need() == Some(Need::DoorKey) && !world.inventory.has_door_key;
            level.is_permanent(tile) || is_prize(tile) || is_locked || shunned.contains(&tile)
        };
        let mut compass = Self {
            cost: Grid::filled(NO_WAY),
            next: Grid::filled(None),
            had_brick: Grid::from_fn(|cell| tiles[cell].is_breakable()),
            brick_cost: CRUMBLE_COST + level.rules.wizard_cooldown.0.min(20_000),
            later,
            is_for_exit: false,
        };
        let mut queue: BinaryHeap<_> = Cell::all()
            .filter(|&cell| is_goal(cell))
            .map(|goal| Reverse((0, goal, None)))
            .collect();
        while let Some(Reverse((cost, cell, next))) = queue.pop() {
            if compass.cost[cell] != NO_WAY {
                continue;
            }
            compass.cost[cell] = cost;
            compass.next[cell] = next;
            let brick_cost = if compass.had_brick[cell] { compass.brick_cost } else { 0 };
            let cost = cost + STEP_COST + brick_cost;
            let door = level.doors.iter().find(|door| door.leads_to == cell);
            let entrance = door.map_or(cell, |door| door.cell);
            for way in Direction::ALL {
                let from = entrance.neighbour(way);
                if compass.cost[from] == NO_WAY && !blocks(tiles[from]) {
                    let push_cost = match tiles[cell] {
                        Tile::Crate if tiles[cell.neighbour(way.opposite())] == Tile::Floor => {
                            PUSH_COST
                        }
                        Tile::Crate => JAM_COST,
                        _ => 0,
                    };
                    queue.push(Reverse((cost + push_cost, from, Some(cell))));
                }
            }
        }
        compass
    }

    /// Returns the hero's first step on the cheapest path.
    pub fn way(&self, world: &World) -> Option<Direction> {
        self.step_from(world, world.wizard.position.cell()).map(|(way, _)| way)
    }

    /// Returns the first step from `cell`, and the cell that it leads to.
    pub fn step_from(&self, world: &World, cell: Cell) -> Option<(Direction, Cell)> {
        let next = self.next[cell]?;
        let leads_there = |&way: &Direction| world.level.landing(cell.neighbour(way)) == next;
        Some((Direction::ALL.into_iter().find(leads_there)?, next))
    }

    pub fn has_way_from(&self, cell: Cell) -> bool {
        self.cost[cell] != NO_WAY
    }

    pub fn ticks_to_go(&self, world: &World) -> Option<u32> {
        let here = world.wizard.position.cell();
        let mut ticks = Some(self.cost[here]).filter(|&cost| cost != NO_WAY)?;
        if let Some(next) = self.next[here].filter(|_| !world.wizard.hero.walks()) {
            // The ball is rarely on a whole tile, and may be moving away from the next one.
            let gap = next.position() - world.wizard.position;
            let is_leaving = gap.along(world.wizard.bounce) < -crate::world::TILE / 2;
            ticks = ticks - STEP_COST + (gap.x.abs() + gap.y.abs()) as u32 / 2;
            if is_leaving {
                ticks += 2 * STEP_COST;
            }
        }
        let mut mana_wait = Some(world.wizard.mana_wait.0.min(self.brick_cost));
        let way = std::iter::successors(self.next[here], |&cell| self.next[cell]);
        for (steps, cell) in
            (0..).zip(way.take(LOOK_AHEAD)).filter(|&(_, cell)| self.had_brick[cell])
        {
            ticks = match world.tiles[cell] {
                Tile::Crumbling => ticks - self.brick_cost + STEP_COST,
                tile if tile.is_wall() => {
                    ticks + mana_wait.take().unwrap_or(0).saturating_sub(steps * STEP_COST)
                }
                _ => ticks - self.brick_cost,
            };
        }
        Some(ticks + self.later)
    }
}

/// Returns whether a tile is a wall until the hero meets its requirement.
fn is_prize(tile: Tile) -> bool {
    tile.need().is_some_and(|need| !matches!(need, Need::Nothing | Need::DoorKey))
}
