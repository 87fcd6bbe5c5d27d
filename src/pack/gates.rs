//! Chooses the gates for each group of a siege, and reports gates with no route to the keep.

use super::winnable::LevelProblem;
use crate::text::{counted, quoted};
use crate::world::siege::{RouteKind, Routes, SiegeSettings, Travel};
use crate::world::{Cell, Grid, Level, Terrain, Thing, Tile};
use std::cell::LazyCell;

/// Gives every group its gates. If this returns any problem, the level cannot be played.
pub(super) fn assign(plan: &mut SiegeSettings, level: &Level) -> Vec<LevelProblem> {
    // A gate may be blocked until a trigger opens its route.
    let opened = |opens: fn(Tile) -> bool| Routes::on(&ground_after(level, opens));
    let by_land = opened(is_walkable);
    let by_sea = LazyCell::new(|| opened(|tile| tile.terrain() == Terrain::Water));
    let has_route = |route_kind, gate| {
        let routes = if route_kind == RouteKind::Sea { &*by_sea } else { &by_land };
        routes.steps(route_kind, gate).is_some()
    };
    let gates: Vec<Cell> = level.tiles.cells_where(|tile| tile == Tile::Gate).collect();
    let mut route_kinds = Vec::new();
    let mut problems: Vec<LevelProblem> = Vec::new();
    for (number, wave) in (1..).zip(&mut plan.waves) {
        for group in &mut wave.groups {
            let breed = level.breed(group.breed);
            let route_kind = RouteKind::of(&breed.marcher);
            let named = match group.gate {
                Some(gate) => gates.get(gate as usize - 1..gate as usize).unwrap_or_default(),
                None => &gates,
            };
            group.gates = named.to_vec();
            group.gates.retain(|&gate| has_route(route_kind, gate));
            if !route_kinds.contains(&route_kind) {
                route_kinds.push(route_kind);
            }
            if !group.gates.is_empty() {
                continue;
            }
            let who = format!("{} of wave {number}", quoted(&breed.name));
            let problem = match named.first() {
                Some(&gate) => LevelProblem::at(gate, no_route_message(&who, route_kind.travel())),
                None => LevelProblem::at(gates[0], no_such_gate(&who, group.gate, gates.len())),
            };
            if problems.iter().all(|reported| reported.cell != problem.cell) {
                problems.push(problem);
            }
        }
    }
    let Some(first) = route_kinds.first() else { return problems };
    for gate in gates {
        let is_used = route_kinds.iter().any(|&route_kind| has_route(route_kind, gate));
        if !is_used && problems.iter().all(|reported| reported.cell != gate) {
            let reason = no_route_message("any of this level's enemies", first.travel());
            problems.push(LevelProblem::at(gate, reason));
        }
    }
    problems
}

/// Returns the map after applying every trigger's `set` whose new tile passes `is_counted`.
pub(super) fn ground_after(level: &Level, is_counted: fn(Tile) -> bool) -> Grid<Tile> {
    let mut tiles = level.tiles.clone();
    for change in level.rules.tile_changes().filter(|change| is_counted(change.thing.tile())) {
        tiles[change.cell] = change.thing.tile();
    }
    // An own wall may break, or its triggers may take it away.
    for &(cell, thing) in level.placed.iter().filter(|_| is_counted(Tile::Floor)) {
        if matches!(thing, Thing::OwnTile(id, Tile::Stone) if level.own_tile(id).may_go()) {
            tiles[cell] = Tile::Floor;
        }
    }
    tiles
}

pub(super) fn is_walkable(tile: Tile) -> bool {
    tile.terrain().is_walkable()
}

fn no_route_message(who: &str, travel: Travel) -> String {
    let expected =
        if travel == Travel::Sail { "water beside it" } else { "road or floor all the way" };
    format!("this gate has no way to the castle for {who}; expected {expected}")
}

fn no_such_gate(who: &str, number: Option<u32>, count: usize) -> String {
    let number = number.unwrap_or_default();
    format!("{who} is sent to gate {number}, but the map has {}", counted(count, "gate"))
}
