//! Plans how to push crates, for maps where the shortest path would jam them.
//!
//! Like the cost map, this only orders the search. It ignores enemies, and the real `World` decides
//! whether a move works.

use super::cost_map::{CostMap, STEP_COST};
use crate::world::{Cell, Direction, DistanceMap, DoorMode, Inventory, TILE, Tile, World};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::task::Poll;

/// The limits on the nodes that one search visits and queues. They bound its memory.
const MAX_VISITED: usize = 20_000;
const MAX_QUEUED: usize = 1_000_000;
/// The limit on searches for one objective.
const MAX_SEARCHES: u32 = 4;

/// Where the crates are, in reading order.
type Crates = Vec<Cell>;

/// The crates, and the first cell of the area that the hero can walk in without pushing.
pub(super) type CrateLayout = (Crates, Cell);

/// The next thing to do in a plan.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub stand_at: Cell,
    /// The estimated time from this push until the objective is reached.
    pub ticks: u32,
}

/// An objective is identified by the inventory, and by the cost of the objectives after it.
type Objective = (Inventory, u32);

#[derive(Default)]
pub(super) struct PushPlans {
    by_objective: HashMap<Objective, PushPlan>,
    running: Option<(Objective, Planner)>,
}

#[derive(Default)]
struct PushPlan {
    pushes: HashMap<CrateLayout, Push>,
    searches: u32,
}

impl PushPlans {
    /// Returns `None` if the crates have left the plan, or if there is no plan. With no plan it
    /// also starts a search, which `work` continues.
    pub fn next_push(&mut self, world: &World, cost_map: &CostMap) -> Option<Push> {
        let objective = (world.inventory, cost_map.later);
        let plan = self.by_objective.entry(objective).or_default();
        if plan.pushes.is_empty() && plan.searches < MAX_SEARCHES && self.running.is_none() {
            plan.searches += 1;
            self.running = Some((objective, Planner::new(world, cost_map)));
        }
        plan.pushes.get(&layout_of(world)).copied()
    }

    /// Visits one node. The result is `Ready` when no search is running, and true for a new plan.
    pub fn work(&mut self) -> Poll<bool> {
        let Some((objective, planner)) = &mut self.running else { return Poll::Ready(false) };
        let Poll::Ready(pushes) = planner.step() else { return Poll::Pending };
        let is_found = pushes.is_some();
        self.by_objective.entry(*objective).or_default().pushes = pushes.unwrap_or_default();
        self.running = None;
        Poll::Ready(is_found)
    }
}

/// A search node: the state just after a push, stored as the change from the previous node.
struct Node {
    hero: Cell,
    /// The index of the previous node, and the cell where the hero stood to push.
    before: Option<(usize, Cell)>,
    /// The steps that the hero walked from the previous node to that cell.
    steps: u32,
    /// The cost so far. Each push adds to it, and a push that looks useless adds most.
    effort: u32,
}

impl Node {
    /// Returns the new cell of the crate that was just pushed.
    fn last_pushed(&self) -> Option<Cell> {
        let (_, stood_at) = self.before?;
        Some(self.hero.neighbour(stood_at.position().direction_to(self.hero.position())))
    }
}

/// Returns whether following the cost map would push a crate against something.
pub(super) fn jams(world: &World, cost_map: &CostMap) -> bool {
    let mut crates = crates_of(world);
    let mut here = world.wizard.position.cell();
    while let Some((direction, next)) = cost_map.step_from(world, here) {
        if crates.contains(&next) {
            if !can_push(world, &crates, next, direction) {
                return true;
            }
            shift(&mut crates, next, next.neighbour(direction));
        }
        here = next;
    }
    false
}

/// A best-first search. It prefers nodes with a low cost, in which the hero gets close to the goal.
struct Planner {
    world: World,
    cost_map: CostMap,
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    seen: HashSet<(Crates, Cell)>,
}

impl Planner {
    fn new(world: &World, cost_map: &CostMap) -> Self {
        let hero = world.wizard.position.cell();
        Self {
            world: world.clone(),
            cost_map: cost_map.clone(),
            nodes: vec![Node { hero, before: None, steps: 0, effort: 0 }],
            queue: BinaryHeap::from([Reverse((0, 0))]),
            seen: HashSet::new(),
        }
    }

    fn step(&mut self) -> Poll<Option<HashMap<CrateLayout, Push>>> {
        if self.seen.len() >= MAX_VISITED || self.nodes.len() >= MAX_QUEUED {
            return Poll::Ready(None);
        }
        let Some(Reverse((_, index))) = self.queue.pop() else { return Poll::Ready(None) };
        let Self { world, cost_map, .. } = &*self;
        let crates = self.crates_in(index);
        let room = walks_from(self.nodes[index].hero, &crates, world, cost_map);
        let walks = world.tiles.cells().filter_map(|cell| Some((cell, room.to(cell)?)));
        let Some((nearest, steps)) = walks.min_by_key(|&(cell, _)| cost_map.cost[cell]) else {
            return Poll::Ready(None);
        };
        if cost_map.cost[nearest] == 0 {
            return Poll::Ready(Some(self.pushes_to(index, steps.into())));
        }
        // The same pushes are possible from anywhere in one area, so each area is visited once.
        if self.seen.insert((crates.clone(), nearest)) {
            self.queue_pushes(index, &crates, &room, nearest);
        }
        Poll::Pending
    }

    /// Queues every possible push. `nearest` is the reachable cell that is closest to the goal.
    fn queue_pushes(&mut self, index: usize, crates: &Crates, room: &DistanceMap, nearest: Cell) {
        let Self { world, cost_map, nodes, queue, .. } = self;
        let effort = nodes[index].effort;
        let last_pushed = nodes[index].last_pushed();
        let is_out_of_reach = |cell: Cell| cost_map.has_path_from(cell) && room.to(cell).is_none();
        let way_to_go = cost_map.cost[nearest] / STEP_COST;
        for (stand_at, steps) in world.tiles.cells().filter_map(|cell| Some((cell, room.to(cell)?)))
        {
            for direction in Direction::ALL {
                let hero = stand_at.neighbour(direction);
                if !can_push(world, crates, hero, direction) {
                    continue;
                }
                let blocks_a_path = hero.neighbours().into_iter().any(is_out_of_reach);
                let gap = hero.distance_squared(nearest) / TILE.pow(2);
                // A crate that blocks nothing and is far from `nearest` rarely matters.
                let matters = blocks_a_path || last_pushed == Some(hero);
                let effort = effort + if matters { 1 } else { gap as u32 };
                queue.push(Reverse((effort + way_to_go, nodes.len())));
                let before = Some((index, stand_at));
                nodes.push(Node { hero, before, steps: steps.into(), effort });
            }
        }
    }

    fn crates_in(&self, index: usize) -> Crates {
        let before = |node: &&Node| Some(&self.nodes[node.before?.0]);
        let newest_first: Vec<_> =
            std::iter::successors(Some(&self.nodes[index]), before).collect();
        let mut crates = crates_of(&self.world);
        for node in newest_first.iter().rev() {
            if let Some(beyond) = node.last_pushed() {
                shift(&mut crates, node.hero, beyond);
            }
        }
        crates
    }

    fn pushes_to(&self, mut index: usize, last_walk: u32) -> HashMap<CrateLayout, Push> {
        let mut pushes = HashMap::new();
        let mut steps = last_walk;
        while let Some((before, stand_at)) = self.nodes[index].before {
            steps += 1;
            let push = Push { stand_at, ticks: steps * STEP_COST };
            pushes.insert(layout(&self.world, self.crates_in(before), stand_at), push);
            steps += self.nodes[index].steps;
            index = before;
        }
        pushes
    }
}

/// Returns the distances to the cells that the hero can reach without pushing.
fn walks_from(hero: Cell, crates: &Crates, world: &World, cost_map: &CostMap) -> DistanceMap {
    let next_cells = |cell: Cell| cell.neighbours().map(|next| world.level.landing(next));
    let is_open = |cell| cost_map.has_path_from(cell) && crates.binary_search(&cell).is_err();
    let mut walks = DistanceMap::none(world.tiles.size());
    walks.spread([hero], next_cells, is_open);
    walks
}

/// Returns whether there is a crate at `cell` that has room to move in this direction.
fn can_push(world: &World, crates: &Crates, cell: Cell, direction: Direction) -> bool {
    let has_crate = |cell| crates.binary_search(&cell).is_ok();
    let is_empty_floor = |cell| world.is_empty_floor(cell) || world.tiles[cell] == Tile::Crate;
    let beyond = cell.neighbour(direction);
    has_crate(cell) && is_empty_floor(beyond) && !has_crate(beyond)
}

fn shift(crates: &mut Crates, from: Cell, to: Cell) {
    crates.retain(|&cell| cell != from);
    crates.insert(crates.partition_point(|&cell| cell < to), to);
}

pub(super) fn layout_of(world: &World) -> CrateLayout {
    layout(world, crates_of(world), world.wizard.position.cell())
}

fn layout(world: &World, crates: Crates, hero: Cell) -> CrateLayout {
    let is_passable =
        |cell| !world.level.is_permanent(world.tiles[cell]) && !crates.contains(&cell);
    let room = world.level.flood(hero, DoorMode::Teleport, is_passable);
    let first = room.cells_where(|is_in| is_in).next().unwrap_or(hero);
    (crates, first)
}

fn crates_of(world: &World) -> Crates {
    world.tiles.cells_where(|tile| tile == Tile::Crate).collect()
}

#[cfg(test)]
mod tests {
    use super::super::cost_map::CostMaps;
    use super::*;
    use crate::game::testing::rich_scene;

    /// In a hall full of crates with no way out, each step does little work, and the search ends
    /// within its limit.
    #[test]
    fn a_hopeless_search_goes_in_small_steps_and_ends() {
        let crates = " C".repeat(16) + " ";
        let floor = " ".repeat(33);
        let mut rows = vec!["ECCW", "XXX "];
        rows.extend([&floor, &crates].repeat(14).into_iter().map(String::as_str));
        let scene = rich_scene(&rows, serde_json::json!({}));
        let world = scene.game.world();
        let mut planner = Planner::new(world, CostMaps::default().of(world).unwrap());
        let most_a_step = 4 * crates_of(world).len();
        let mut queued = 1;
        while planner.step().is_pending() {
            assert!(planner.nodes.len() <= queued + most_a_step);
            queued = planner.nodes.len();
        }
        assert!((MAX_QUEUED..MAX_QUEUED + most_a_step).contains(&queued), "{queued}");
    }
}
