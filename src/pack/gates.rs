//! Chooses the gates for each group of a siege, and reports gates with no route to the keep.

use super::winnable::LevelProblem;
use crate::text::{counted, quoted};
use crate::world::siege::{Plan, Routes, Travel, Way};
use crate::world::{Cell, Grid, Level, Terrain, Tile};
use std::cell::LazyCell;

/// Gives every group its gates. If this returns any problem, the level cannot be played.
pub(super) fn assign(plan: &mut Plan, level: &Level) -> Vec<LevelProblem> {
    // A gate may be blocked until a trigger opens its route.
    let opened =
        |opens: fn(Tile) -> bool| Routes::on(&ground_after(level, opens, level.tiles.clone()));
    let by_land = opened(is_walkable);
    let by_sea = LazyCell::new(|| opened(|tile| tile.land() == Terrain::Water));
    let has_route = |way, gate| {
        let routes = if way == Way::Sea { &*by_sea } else { &by_land };
        routes.steps(way, gate).is_some()
    };
    let gates: Vec<Cell> = level.tiles.cells_where(|tile| tile == Tile::Gate).collect();
    let mut ways = Vec::new();
    let mut problems: Vec<LevelProblem> = Vec::new();
    for (number, wave) in (1..).zip(&mut plan.waves) {
        for group in &mut wave.groups {
            let breed = level.breed(group.breed);
            let way = Way::of(&breed.marcher);
            let named = match group.gate {
                Some(gate) => gates.get(gate as usize - 1..gate as usize).unwrap_or_default(),
                None => &gates,
            };
            group.gates = named.to_vec();
            group.gates.retain(|&gate| has_route(way, gate));
            if !ways.contains(&way) {
                ways.push(way);
            }
            if !group.gates.is_empty() {
                continue;
            }
            let who = format!("{} of wave {number}", quoted(&breed.name));
            let problem = match named.first() {
                Some(&gate) => LevelProblem::at(gate, no_route_message(&who, way.travel())),
                None => LevelProblem::at(gates[0], no_such_gate(&who, group.gate, gates.len())),
            };
            if problems.iter().all(|reported| reported.cell != problem.cell) {
                problems.push(problem);
            }
        }
    }
    let Some(first) = ways.first() else { return problems };
    for gate in gates {
        let is_used = ways.iter().any(|&way| has_route(way, gate));
        if !is_used && problems.iter().all(|reported| reported.cell != gate) {
            let reason = no_route_message("any of this level's marchers", first.travel());
            problems.push(LevelProblem::at(gate, reason));
        }
    }
    problems
}

/// Returns `tiles` after applying every trigger's `set` whose new tile passes `is_counted`.
pub(super) fn ground_after(
    level: &Level,
    is_counted: fn(Tile) -> bool,
    mut tiles: Grid<Tile>,
) -> Grid<Tile> {
    for change in level.rules.placings().filter(|change| is_counted(change.tile)) {
        tiles[change.cell] = change.tile;
    }
    tiles
}

pub(super) fn is_walkable(tile: Tile) -> bool {
    tile.land().is_walkable()
}

fn no_route_message(who: &str, travel: Travel) -> String {
    let expected =
        if travel == Travel::Sail { "water beside it" } else { "road or floor all the way" };
    format!("this gate has no way to the keep for {who}; expected {expected}")
}

fn no_such_gate(who: &str, number: Option<u32>, count: usize) -> String {
    let number = number.unwrap_or_default();
    format!("{who} is sent to gate {number}, but the map has {}", counted(count, "gate"))
}
