//! Chooses the gates for each group of a siege, and reports gates with no route to the keep.

use super::winnable::Flaw;
use crate::text::{counted, quoted};
use crate::world::siege::{Plan, Routes, Travel, Way};
use crate::world::{Cell, Grid, Land, Level, Tile};
use std::cell::LazyCell;

/// Gives every group its gates. If this returns any problem, the level cannot be played.
pub(super) fn assign(plan: &mut Plan, level: &Level) -> Vec<Flaw> {
    // A gate may be blocked until a trigger opens its route.
    let opened =
        |opens: fn(Tile) -> bool| Routes::on(&ground_after(level, opens, level.tiles.clone()));
    let by_land = opened(is_walked);
    let by_sea = LazyCell::new(|| opened(|tile| tile.land() == Land::Water));
    let has_way = |way, gate| {
        let routes = if way == Way::Sea { &*by_sea } else { &by_land };
        routes.steps(way, gate).is_some()
    };
    let gates: Vec<Cell> = level.tiles.cells_where(|tile| tile == Tile::Gate).collect();
    let mut ways = Vec::new();
    let mut flaws: Vec<Flaw> = Vec::new();
    for (number, wave) in (1..).zip(&mut plan.waves) {
        for group in &mut wave.groups {
            let breed = level.breed(group.breed);
            let way = Way::of(&breed.marcher);
            let named = match group.gate {
                Some(gate) => gates.get(gate as usize - 1..gate as usize).unwrap_or_default(),
                None => &gates,
            };
            group.gates = named.to_vec();
            group.gates.retain(|&gate| has_way(way, gate));
            if !ways.contains(&way) {
                ways.push(way);
            }
            if !group.gates.is_empty() {
                continue;
            }
            let who = format!("{} of wave {number}", quoted(&breed.name));
            let flaw = match named.first() {
                Some(&gate) => Flaw::at(gate, no_way(&who, way.travel())),
                None => Flaw::at(gates[0], no_such_gate(&who, group.gate, gates.len())),
            };
            if flaws.iter().all(|told| told.cell != flaw.cell) {
                flaws.push(flaw);
            }
        }
    }
    let Some(first) = ways.first() else { return flaws };
    for gate in gates {
        let is_of_use = ways.iter().any(|&way| has_way(way, gate));
        if !is_of_use && flaws.iter().all(|told| told.cell != gate) {
            flaws.push(Flaw::at(gate, no_way("any of this level's marchers", first.travel())));
        }
    }
    flaws
}

/// Returns `tiles` after applying every trigger's `set` whose new tile passes `is_counted`.
pub(super) fn ground_after(
    level: &Level,
    is_counted: fn(Tile) -> bool,
    mut tiles: Grid<Tile>,
) -> Grid<Tile> {
    for placing in level.rules.placings().filter(|placing| is_counted(placing.tile)) {
        tiles[placing.cell] = placing.tile;
    }
    tiles
}

pub(super) fn is_walked(tile: Tile) -> bool {
    tile.land().is_walked()
}

fn no_way(who: &str, travel: Travel) -> String {
    let expected =
        if travel == Travel::Sail { "water beside it" } else { "road or floor all the way" };
    format!("this gate has no way to the keep for {who}; expected {expected}")
}

fn no_such_gate(who: &str, number: Option<u32>, count: usize) -> String {
    let number = number.unwrap_or_default();
    format!("{who} is sent to gate {number}, but the map has {}", counted(count, "gate"))
}
