//! Makes up an errand at random, of the kinds that a player might try.

use super::errand::{Errand, Finish, Ground, Route, clickable};
use super::tree::pick_early;
use crate::solver::beam_search::MOVE_TIME;
use crate::world::{Cell, Direction, Grid, Random, Thing, Ticks, World};

/// The longest wait and the longest hunt, in moves.
const LONGEST_WAIT: usize = 24;
const LONGEST_HUNT: u32 = 12;
const MOST_PRESSES: usize = 8;

pub(super) fn random_errand(world: &World, ground: &Grid<Ground>, random: &mut Random) -> Errand {
    let here = world.wizard.position.cell();
    let can_fire = world.can_attack() || world.has_fire_trigger();
    let route = match random.between(0..=3) {
        0 | 1 => Route::Careful,
        2 if world.can_attack() => Route::Shooting,
        _ => Route::Direct,
    };
    let wait = Finish::Wait(Ticks(MOVE_TIME.0 * (1 + pick_early(LONGEST_WAIT, random) as u32)));
    let stay = |finish| Errand { to: here, route, finish };
    if world.level.cast.has_clicks && random.between(0..=1) == 0 {
        if let Some(cell) = random.pick(clickable(world).into_iter()) {
            return stay(Finish::Click(cell));
        }
    }
    let choice = random.between(0..=9);
    if choice < 2 || !world.wizard.hero.walks() {
        return stay(wait);
    }
    if can_fire && world.enemies().next().is_some() && random.between(0..=3) == 0 {
        return stay(Finish::Hunt(random.between(2..=LONGEST_HUNT) as u8));
    }
    let distances = route.distances(here, ground);
    let mut cells: Vec<_> = ground.cells().filter(|&cell| distances.to(cell).is_some()).collect();
    cells.sort_by_cached_key(|&cell| distances.to(cell));
    let presses = 1 + pick_early(MOST_PRESSES, random) as u8;
    let fires = can_fire && random.between(0..=1) == 0;
    match approach(world, ground, &cells, random).filter(|_| choice >= 5) {
        Some((to, way)) if fires => Errand { to, route, finish: Finish::StepAndFire(way, presses) },
        Some((to, way)) => Errand { to, route, finish: Finish::Step(way) },
        None => {
            let way = Direction::ALL[random.between(0..=3) as usize];
            let finish = match choice {
                2 if can_fire => Finish::Fire(presses),
                3 => wait,
                _ => Finish::Step(way),
            };
            Errand { to: cells[pick_early(cells.len(), random)], route, finish }
        }
    }
}

/// Picks a kind of thing that the hero can get to, and then one of the nearest of that kind. So the
/// only key is tried as often as all the walls. `cells` are the reachable cells, nearest first.
fn approach(
    world: &World,
    ground: &Grid<Ground>,
    cells: &[Cell],
    random: &mut Random,
) -> Option<(Cell, Direction)> {
    let mut members = Grid::filled(ground.size(), None);
    for member in &world.gremlins {
        members[member.position.cell()] = Some(Thing::Enemy(member.breed));
    }
    let mut kinds: Vec<(Thing, Vec<(Cell, Direction)>)> = Vec::new();
    for (&cell, way) in cells.iter().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
        let next = cell.neighbour(way);
        if matches!(ground[next], Ground::Special | Ground::Obstacle) {
            let kind = members[next].unwrap_or_else(|| world.thing_at(next));
            match kinds.iter_mut().find(|(other, _)| *other == kind) {
                Some((_, ways)) => ways.push((cell, way)),
                None => kinds.push((kind, vec![(cell, way)])),
            }
        }
    }
    let (_, ways) = random.pick(kinds.iter())?;
    Some(ways[pick_early(ways.len(), random)])
}
