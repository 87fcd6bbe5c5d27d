//! Planning the pushing of crates, for where the shortest way only jams them.
//!
//! Like the compass, this only orders the search. It leaves out enemies, and the real `World` has
//! the last word.

use super::compass::{Compass, STEP_COST};
use crate::world::{Cell, Direction, Doors, Inventory, Steps, TILE, Tile, World};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

/// How many layouts one search looks at, and how many searches an errand gets.
const MOST_LAYOUTS: usize = 20_000;
const MOST_SEARCHES: u32 = 4;

/// Where the crates are, in reading order.
type Crates = Vec<Cell>;

/// The crates, and the first cell of the room that they shut the hero in.
pub(super) type Stage = (Crates, Cell);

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
    pushes: HashMap<Stage, Push>,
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
        plan.pushes.get(&stage_of(world)).copied()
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
    /// It grows with each push, and most with one that looks useless.
    effort: u32,
}

impl Layout {
    /// Where the crate that he has just pushed now is.
    fn last_pushed(&self) -> Option<Cell> {
        let (_, stood_at) = self.before?;
        Some(self.hero.neighbour(stood_at.position().way_to(self.hero.position())))
    }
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
fn search(world: &World, compass: &Compass) -> Option<HashMap<Stage, Push>> {
    let hero = world.wizard.position.cell();
    let start = Layout { crates: crates_of(world), hero, before: None, steps: 0, effort: 0 };
    let mut layouts = vec![start];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = HashSet::new();
    while let Some(Reverse((_, index))) = queue.pop().filter(|_| seen.len() < MOST_LAYOUTS) {
        let (crates, effort) = (layouts[index].crates.clone(), layouts[index].effort);
        let room = walks_from(layouts[index].hero, &crates, world, compass);
        let walks: Vec<_> =
            Cell::all().filter_map(|cell| Some((cell, u32::from(room.to(cell)?)))).collect();
        let &(nearest, steps) =
            walks.iter().min_by_key(|&&(cell, _)| (compass.cost[cell], cell))?;
        if compass.cost[nearest] == 0 {
            return Some(pushes_to(index, steps, &layouts, world));
        }
        // Wherever he stands within the same walls, the same pushes are open to him.
        if !seen.insert((crates.clone(), nearest)) {
            continue;
        }
        let last_pushed = layouts[index].last_pushed();
        let is_out_of_reach = |cell: Cell| compass.has_way_from(cell) && room.to(cell).is_none();
        for (stand_at, steps) in walks {
            for way in Direction::ALL {
                let hero = stand_at.neighbour(way);
                let Some(crates) = pushed(world, &crates, hero, way) else { continue };
                let bars_a_way = hero.neighbours().into_iter().any(is_out_of_reach);
                let gap = hero.position() - nearest.position();
                // A crate that stands free, far from where he is held up, seldom matters.
                let effort = match bars_a_way || last_pushed == Some(hero) {
                    true => effort + 1,
                    false => effort + ((gap.x.pow(2) + gap.y.pow(2)) / TILE.pow(2)) as u32,
                };
                let way_to_go = compass.cost[nearest] / STEP_COST;
                queue.push(Reverse((effort + way_to_go, layouts.len())));
                let before = Some((index, stand_at));
                layouts.push(Layout { crates, hero, before, steps, effort });
            }
        }
    }
    None
}

fn pushes_to(
    mut index: usize,
    last_walk: u32,
    layouts: &[Layout],
    world: &World,
) -> HashMap<Stage, Push> {
    let mut pushes = HashMap::new();
    let mut steps = last_walk;
    while let Some((before, stand_at)) = layouts[index].before {
        steps += 1;
        let push = Push { stand_at, ticks: steps * STEP_COST };
        pushes.insert(stage(world, layouts[before].crates.clone(), stand_at), push);
        steps += layouts[index].steps;
        index = before;
    }
    pushes
}

/// Where the hero can walk with no push.
fn walks_from(hero: Cell, crates: &Crates, world: &World, compass: &Compass) -> Steps {
    let onward = |cell: Cell| cell.neighbours().map(|next| world.level.landing(next));
    let is_open = |cell| compass.has_way_from(cell) && crates.binary_search(&cell).is_err();
    Steps::none().spread([hero], onward, is_open)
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

pub(super) fn stage_of(world: &World) -> Stage {
    stage(world, crates_of(world), world.wizard.position.cell())
}

fn stage(world: &World, crates: Crates, hero: Cell) -> Stage {
    let gives_way = |cell| !world.level.is_permanent(world.tiles[cell]) && !crates.contains(&cell);
    let room = world.level.flood(hero, Doors::Teleport, gives_way);
    let first = room.cells_where(|is_in| is_in).next().unwrap_or(hero);
    (crates, first)
}

fn crates_of(world: &World) -> Crates {
    world.tiles.cells_where(|tile| tile == Tile::Crate).collect()
}
