//! Planning the pushing of crates, for where the shortest way only jams them.
//!
//! Like the compass, this only orders the search. It leaves out enemies, and the real `World` has
//! the last word.

use super::compass::{Compass, STEP_COST};
use crate::world::{Cell, Direction, Grid, Inventory, TILE, Tile, World};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

/// How many layouts one search looks at, and how many searches an errand gets.
const MOST_LAYOUTS: usize = 20_000;
const MOST_SEARCHES: u32 = 4;

/// Where the crates are, in reading order.
type Crates = Vec<Cell>;

/// The next thing to do in a plan.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub stand_at: Cell,
    /// From there to the end of the errand.
    pub ticks: u32,
}

/// A plan for each errand, which is known by the inventory and the cost of the errands after it.
#[derive(Default)]
pub(super) struct Plans(HashMap<(Inventory, u32), Plan>);

#[derive(Default)]
struct Plan {
    pushes: HashMap<Crates, Push>,
    searches: u32,
}

impl Plans {
    /// Nothing, if no plan was found, or the crates have been pushed off it.
    pub fn next_push(&mut self, world: &World, compass: &Compass) -> Option<Push> {
        let plan = self.0.entry((world.inventory, compass.later)).or_default();
        if plan.pushes.is_empty() && plan.searches < MOST_SEARCHES {
            plan.searches += 1;
            plan.pushes = search(world, compass).unwrap_or_default();
        }
        plan.pushes.get(&crates_of(world)).copied()
    }
}

/// The crates and the hero, just after a push.
struct Layout {
    crates: Crates,
    hero: Cell,
    /// The layout before, and where he stood to push.
    before: Option<(usize, Cell)>,
    /// The walk from that layout to there.
    steps: u32,
    /// It grows with each push, and more for a crate that is far from where he is held up.
    effort: u32,
}

/// Whether following the compass would run a crate into something.
pub(super) fn jams(world: &World, compass: &Compass) -> bool {
    let mut crates = crates_of(world);
    let mut here = world.wizard.position.cell();
    while let Some((way, next)) = compass.step_from(world, here) {
        if crates.contains(&next) {
            let Some(moved) = pushed(world, &crates, next, way) else { return true };
            crates = moved;
        }
        here = next;
    }
    false
}

/// Tries first the layouts that took the least effort and let the hero nearest to his goal.
fn search(world: &World, compass: &Compass) -> Option<HashMap<Crates, Push>> {
    let hero = world.wizard.position.cell();
    let start = Layout { crates: crates_of(world), hero, before: None, steps: 0, effort: 0 };
    let mut layouts = vec![start];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = HashSet::new();
    while let Some(Reverse((_, index))) = queue.pop().filter(|_| seen.len() < MOST_LAYOUTS) {
        let (crates, effort) = (layouts[index].crates.clone(), layouts[index].effort);
        let walks = walks_from(layouts[index].hero, &crates, world, compass);
        let &(nearest, steps) =
            walks.iter().min_by_key(|&&(cell, _)| (compass.cost[cell], cell))?;
        if compass.cost[nearest] == 0 {
            return Some(pushes_to(index, steps, &layouts));
        }
        // Wherever he stands within the same walls, the same pushes are open to him.
        if !seen.insert((crates.clone(), nearest)) {
            continue;
        }
        for (stand_at, steps) in walks {
            for way in Direction::ALL {
                let hero = stand_at.neighbour(way);
                let Some(crates) = pushed(world, &crates, hero, way) else { continue };
                let gap = hero.position() - nearest.position();
                let effort = effort + 2 + ((gap.x.abs() + gap.y.abs()) / TILE) as u32;
                let way_to_go = compass.cost[nearest] / STEP_COST;
                queue.push(Reverse((effort + way_to_go, layouts.len())));
                let before = Some((index, stand_at));
                layouts.push(Layout { crates, hero, before, steps, effort });
            }
        }
    }
    None
}

fn pushes_to(mut index: usize, last_walk: u32, layouts: &[Layout]) -> HashMap<Crates, Push> {
    let mut pushes = HashMap::new();
    let mut steps = last_walk;
    while let Some((before, stand_at)) = layouts[index].before {
        steps += 1;
        let push = Push { stand_at, ticks: steps * STEP_COST };
        pushes.insert(layouts[before].crates.clone(), push);
        steps += layouts[index].steps;
        index = before;
    }
    pushes
}

/// Each cell that the hero can walk to with no push, and in how many steps.
fn walks_from(hero: Cell, crates: &Crates, world: &World, compass: &Compass) -> Vec<(Cell, u32)> {
    let mut is_taken = Grid::filled(false);
    for &cell in crates.iter().chain([&hero]) {
        is_taken[cell] = true;
    }
    let mut walks = Vec::new();
    let mut frontier = VecDeque::from([(hero, 0)]);
    while let Some((cell, steps)) = frontier.pop_front() {
        walks.push((cell, steps));
        for way in Direction::ALL {
            let next = world.level.landing(cell.neighbour(way));
            if !is_taken[next] && compass.has_way_from(next) {
                is_taken[next] = true;
                frontier.push_back((next, steps + 1));
            }
        }
    }
    walks
}

/// The crates after the one at `cell` has been pushed that way, if there is one and it has room.
fn pushed(world: &World, crates: &Crates, cell: Cell, way: Direction) -> Option<Crates> {
    let index = crates.binary_search(&cell).ok()?;
    let beyond = cell.neighbour(way);
    let is_bare = world.is_bare(beyond) || world.tiles[beyond] == Tile::Crate;
    if !is_bare || crates.contains(&beyond) {
        return None;
    }
    let mut crates = crates.clone();
    crates[index] = beyond;
    crates.sort();
    Some(crates)
}

fn crates_of(world: &World) -> Crates {
    world.tiles.cells_where(|tile| tile == Tile::Crate).collect()
}
