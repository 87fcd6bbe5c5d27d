//! The solver's heuristic: an estimate of how long a win will take from a position.
//!
//! This only orders the search. Whether a move works is always decided by the real `World`.

use super::locks::Locks;
use super::pushing::{self, PushPlans};
use super::trigger_goals::TriggerGoals;
use crate::world::{Cell, Colour, Direction, Grid, Inventory, Requirement, Task, Tile, World};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::task::Poll;

/// The cost of walking one tile. All costs in this file are in ticks.
pub(super) const STEP_COST: u32 = 10;
/// The cost of turning to a brick and waiting for it to fall.
const CRUMBLE_COST: u32 = 20;
/// The cost of each thing left to take. It exceeds any walk, so taking one is always progress.
pub(super) const OBJECTIVE_COST: u32 = 6000;
/// A push costs more than walking around the crate, so that no crate is pushed without a reason.
const PUSH_COST: u32 = 25;
/// The cost of pushing a crate that is currently blocked.
const JAM_COST: u32 = 2000;
/// The cost of each point of a guard's health.
const GUARD_COST: u32 = 20;
const UNREACHABLE: u32 = u32::MAX;
/// How many tiles of the path are checked for bricks that are already broken.
const LOOK_AHEAD: usize = 12;
const MAX_COST_MAPS: usize = 2000;

/// A cost map for each stage of a level. A stage is an inventory, a set of tiles left to take, and
/// the positions of the crates and guards.
#[derive(Default)]
pub(super) struct CostMaps {
    by_stage: HashMap<(Inventory, u64), Option<CostMap>>,
    /// With `None`, crates are pushed only along the shortest path, which is fast to compute.
    plans: Option<PushPlans>,
    locks: Locks,
}

impl CostMaps {
    /// Clears the cache, and turns the planning of crate pushes on or off.
    pub fn change_method(&mut self) {
        self.by_stage.clear();
        self.plans = if self.plans.is_some() { None } else { Some(PushPlans::default()) };
    }

    /// Does a little of any unfinished planning, and returns whether there is more to do.
    pub fn continue_planning(&mut self) -> bool {
        let outcome = self.plans.as_mut().map(PushPlans::work);
        if outcome == Some(Poll::Ready(true)) {
            self.by_stage.clear();
        }
        outcome == Some(Poll::Pending)
    }

    /// Returns the cost map for `world`, or `None` if the level clearly can no longer be won.
    pub fn of(&mut self, world: &World) -> Option<&CostMap> {
        if self.by_stage.len() > MAX_COST_MAPS {
            self.by_stage.clear();
        }
        let mut stage = crate::game::Checksum::default();
        if world.level.gives_points || world.level.has_crates {
            for cell in
                world.tiles.cells_where(|tile| tile == Tile::Crate || tile.requirement().is_some())
            {
                stage.point(cell.position());
            }
        }
        if self.plans.is_some() {
            let (_, room) = pushing::layout_of(world);
            stage.point(room.position());
        }
        for guard in world.guards() {
            stage.point(guard.position.cell().position());
        }
        if world.level.cast.has_triggers {
            for cell in TriggerGoals::of(world).places {
                stage.point(cell.position());
            }
            for &has_fired in &world.triggers.fired {
                stage.number(has_fired);
            }
            for change in world.level.rules.tile_changes() {
                stage.number(world.tiles[change.cell] == change.thing.tile());
            }
        }
        let make = || {
            let cost_map = CostMap::for_stage(world, &self.locks.wasteful(world)?)?;
            match &mut self.plans {
                Some(plans) if pushing::jams(world, &cost_map) => {
                    Some(cost_map.by_plan(plans, world))
                }
                _ => Some(cost_map),
            }
        };
        self.by_stage.entry((world.inventory, stage.0)).or_insert_with(make).as_ref()
    }

    pub fn estimate_ticks(&mut self, world: &World) -> Option<u32> {
        let guard_health: u32 = world.guards().map(|guard| guard.health).sum();
        let cost_map = self.of(world)?;
        let trigger_cost = if cost_map.is_for_exit { 0 } else { TriggerGoals::of(world).cost };
        let walking = cost_map.estimate_ticks(world)?;
        Some(walking.saturating_add(guard_health * GUARD_COST).saturating_add(trigger_cost))
    }
}

/// Returns the cost of the guards and the gold that the level's triggers have yet to add. Without
/// it, waking a boss would look like a step back, and the search would never do it.
pub(super) fn cost_still_to_come(world: &World) -> u32 {
    let level = &world.level;
    let mut cost: u32 = 0;
    for (index, trigger) in level.rules.triggers.iter().enumerate() {
        if world.has_fired(index) {
            continue;
        }
        for (breed, _) in trigger.spawns().filter(|&(breed, _)| level.breed(breed).guards) {
            cost = cost.saturating_add(2 * OBJECTIVE_COST + level.full_health(breed) * GUARD_COST);
        }
        let items = trigger.tile_changes().filter(|change| must_be_earned(change.thing.tile()));
        cost = cost.saturating_add(2 * OBJECTIVE_COST * items.count() as u32);
    }
    cost
}

/// The cheapest path from every cell to the next objective, on the map as it was when this was
/// made.
#[derive(Clone)]
pub(super) struct CostMap {
    pub cost: Grid<u32>,
    next: Grid<Option<Cell>>,
    had_brick: Grid<bool>,
    brick_cost: u32,
    /// The estimated cost of the objectives after the next one.
    pub later: u32,
    /// Whether the goal is an open exit. Triggers then no longer matter.
    is_for_exit: bool,
}

impl CostMap {
    /// Picks the first possible goal of these: an open exit, anything that can be taken, a guard, a
    /// bucket with a useful colour, or what a trigger asks for.
    fn for_stage(world: &World, wasteful_locks: &[Cell]) -> Option<Self> {
        let World { level, tiles, inventory, .. } = world;
        let inventory = *inventory;
        let here = world.wizard.position.cell();
        if world.is_unwinnable() {
            return None;
        }
        let towards = |is_goal: &dyn Fn(Tile) -> bool, objectives: u32| {
            let is_goal = |cell| is_goal(tiles[cell]) && !wasteful_locks.contains(&cell);
            Some(Self::towards(world, &is_goal, objectives * OBJECTIVE_COST))
                .filter(|cost_map| cost_map.has_path_from(here))
        };
        let is_objective = |inventory: Inventory, tile: Tile| {
            (must_be_earned(tile) && inventory.takes(tile, world.coloured_bricks_left))
                || (tile.holds_door_key() && !inventory.has_door_key)
        };
        let is_useful = |colour: Colour| {
            towards(&|tile| is_objective(Inventory { colour, ..inventory }, tile), 0).is_some()
        };
        let is_undone = |&&task: &&Task| {
            matches!(task, Task::FindDoorKey | Task::BeatGuards) && !world.has_done(task)
        };
        let objectives =
            2 * (tiles.count(must_be_earned) + level.tasks.iter().filter(is_undone).count() as u32);
        towards(&|tile| tile == Tile::Exit && world.is_exit_open(), 0)
            .map(|cost_map| Self { is_for_exit: true, ..cost_map })
            .or_else(|| towards(&|tile| is_objective(inventory, tile), objectives))
            .or_else(|| {
                let guard = world.guards().next()?.position.cell();
                Some(Self::towards(world, &|cell| cell == guard, objectives * OBJECTIVE_COST))
            })
            .or_else(|| {
                let useful = Colour::ALL.map(is_useful);
                towards(
                    &|tile| matches!(tile, Tile::Bucket(colour) if useful[colour as usize]),
                    objectives + 1,
                )
            })
            .or_else(|| {
                let places = TriggerGoals::of(world).places;
                let later = objectives * OBJECTIVE_COST;
                Some(Self::towards(world, &|cell| places.contains(&cell), later))
                    .filter(|cost_map| cost_map.has_path_from(here))
            })
            // A goal with no path may still be shot, so the search continues without a direction.
            .or_else(|| {
                let penalty = if TriggerGoals::of(world).is_waiting() { 0 } else { 2 };
                let later = (objectives + penalty) * OBJECTIVE_COST;
                Some(Self::towards(world, &|cell| !tiles[cell].is_wall(), later))
            })
    }

    /// Makes the next planned push the goal. A stage that has such a push always costs less.
    fn by_plan(self, plans: &mut PushPlans, world: &World) -> Self {
        let Some(push) = plans.next_push(world, &self) else {
            return Self { later: self.later + OBJECTIVE_COST, ..self };
        };
        let is_goal = |cell| cell == push.stand_at;
        let cost_map = Self::avoiding(&[Tile::Crate], world, &is_goal, self.later + push.ticks);
        Self { is_for_exit: self.is_for_exit, ..cost_map }
    }

    fn towards(world: &World, is_goal: &dyn Fn(Cell) -> bool, later: u32) -> Self {
        Self::avoiding(&[], world, is_goal, later)
    }

    /// Runs Dijkstra's algorithm outwards from the goals.
    fn avoiding(
        avoided: &[Tile],
        world: &World,
        is_goal: &dyn Fn(Cell) -> bool,
        later: u32,
    ) -> Self {
        let World { level, tiles, .. } = world;
        let blocks = |tile: Tile| {
            let is_locked =
                tile.requirement() == Some(Requirement::DoorKey) && !world.inventory.has_door_key;
            level.is_permanent(tile) || must_be_earned(tile) || is_locked || avoided.contains(&tile)
        };
        let mut cost_map = Self {
            cost: Grid::filled(tiles.size(), UNREACHABLE),
            next: Grid::filled(tiles.size(), None),
            had_brick: tiles.map(Tile::is_breakable),
            brick_cost: CRUMBLE_COST + level.rules.wizard_cooldown.0.min(20_000),
            later,
            is_for_exit: false,
        };
        let mut queue: BinaryHeap<_> = tiles
            .cells()
            .filter(|&cell| is_goal(cell))
            .map(|goal| Reverse((0, goal, None)))
            .collect();
        while let Some(Reverse((cost, cell, next))) = queue.pop() {
            if cost_map.cost[cell] != UNREACHABLE {
                continue;
            }
            cost_map.cost[cell] = cost;
            cost_map.next[cell] = next;
            let brick_cost = if cost_map.had_brick[cell] { cost_map.brick_cost } else { 0 };
            let cost = cost + STEP_COST + brick_cost;
            let door = level.doors.iter().find(|door| door.leads_to == cell);
            let entrance = door.map_or(cell, |door| door.cell);
            for direction in Direction::ALL {
                let from = entrance.neighbour(direction);
                if cost_map.cost[from] == UNREACHABLE && !blocks(tiles[from]) {
                    let has_room = || tiles[cell.neighbour(direction.opposite())] == Tile::Floor;
                    let push_cost = match tiles[cell] {
                        Tile::Crate if has_room() => PUSH_COST,
                        Tile::Crate => JAM_COST,
                        _ => 0,
                    };
                    queue.push(Reverse((cost + push_cost, from, Some(cell))));
                }
            }
        }
        cost_map
    }

    /// Returns the hero's first step on the cheapest path.
    pub fn direction(&self, world: &World) -> Option<Direction> {
        self.step_from(world, world.wizard.position.cell()).map(|(direction, _)| direction)
    }

    /// Returns the first step from `cell`, and the cell that it leads to.
    pub fn step_from(&self, world: &World, cell: Cell) -> Option<(Direction, Cell)> {
        let next = self.next[cell]?;
        let leads_there =
            |&direction: &Direction| world.level.landing(cell.neighbour(direction)) == next;
        Some((Direction::ALL.into_iter().find(leads_there)?, next))
    }

    pub fn has_path_from(&self, cell: Cell) -> bool {
        self.cost[cell] != UNREACHABLE
    }

    pub fn estimate_ticks(&self, world: &World) -> Option<u32> {
        let here = world.wizard.position.cell();
        let mut ticks = Some(self.cost[here]).filter(|&cost| cost != UNREACHABLE)?;
        if let Some(next) = self.next[here].filter(|_| !world.wizard.hero.walks()) {
            // The ball is rarely on a whole tile, and may be moving away from the next one.
            let gap = next.position() - world.wizard.position;
            let is_leaving = gap.along(world.wizard.bounce) < -crate::world::TILE / 2;
            ticks = ticks - STEP_COST + (gap.x.abs() + gap.y.abs()) as u32 / 2;
            if is_leaving {
                ticks += 2 * STEP_COST;
            }
        }
        let mut attack_timer = Some(world.wizard.attack_timer.0.min(self.brick_cost));
        let path = std::iter::successors(self.next[here], |&cell| self.next[cell]);
        for (steps, cell) in
            (0..).zip(path.take(LOOK_AHEAD)).filter(|&(_, cell)| self.had_brick[cell])
        {
            ticks = match world.tiles[cell] {
                Tile::Crumbling => ticks - self.brick_cost + STEP_COST,
                tile if tile.is_wall() => {
                    ticks + attack_timer.take().unwrap_or(0).saturating_sub(steps * STEP_COST)
                }
                _ => ticks - self.brick_cost,
            };
        }
        Some(ticks + self.later)
    }
}

/// Returns whether a tile is a wall until the hero meets its requirement.
fn must_be_earned(tile: Tile) -> bool {
    !matches!(tile.requirement(), None | Some(Requirement::Nothing | Requirement::DoorKey))
}
