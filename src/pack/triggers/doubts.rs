//! Triggers that read well and cannot do what their author meant.

use crate::pack::winnable::Flaw;
use crate::text::{counted, quoted};
use crate::world::siege::{Plan, Routes, Way};
use crate::world::trigger::{Comparison, Figure, Test, Trigger};
use crate::world::{Grid, Level, Movement, Tile};

pub(crate) fn doubts(level: &Level) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    for (number, trigger) in (1..).zip(level.rules.triggers.iter()) {
        let reason = trigger.tests().find_map(|test| why_never(test, level));
        let reason = reason.or_else(|| level.siege.as_ref().and_then(|_| why_too_easy(trigger)));
        flaws.extend(
            reason.map(|reason| Flaw::at(level.start, format!("trigger {number} {reason}"))),
        );
    }
    if let Some(plan) = level.siege.as_deref().filter(|_| !level.rules.triggers.is_empty()) {
        flaws.extend(stranded_marchers(level));
        flaws.extend(cut_road(level, plan));
    }
    flaws
}

fn why_never(test: Test, level: &Level) -> Option<String> {
    let waves = level.siege.as_ref().filter(|_| !level.is_endless()).map(|plan| plan.waves.len());
    let is_past_the_last = |&waves: &usize| {
        test.figure == Figure::Wave && (0..=waves as u32).all(|wave| !test.holds_for(wave))
    };
    if test.comparison == Comparison::Less && test.number == 0 {
        return Some(format!("never happens, as `{}` is never below 0", test.figure.name()));
    }
    waves
        .filter(is_past_the_last)
        .map(|waves| format!("never happens, as the level has only {}", counted(waves, "wave")))
}

/// A siege waits for its first wave to be called, while its clock runs and its map is empty.
fn why_too_easy(trigger: &Trigger) -> Option<String> {
    let comes_by_waiting = |test: Test| match test.figure {
        Figure::Time => true,
        Figure::Enemies | Figure::Wave | Figure::Beaten | Figure::Towers => test.holds_for(0),
        _ => false,
    };
    let is_free =
        trigger.wins() && trigger.place().is_none() && trigger.tests().all(comes_by_waiting);
    is_free
        .then(|| "wins for a player who never calls a wave; expected `and wave >= 1` in it".into())
}

/// The map once every `set` of a tile that `is_counted` has happened.
fn ground_after(
    level: &Level,
    is_counted: impl Fn(Tile) -> bool,
    mut tiles: Grid<Tile>,
) -> Grid<Tile> {
    for placing in level.rules.placings().filter(|placing| is_counted(placing.tile)) {
        tiles[placing.cell] = placing.tile;
    }
    tiles
}

fn is_walked(tile: Tile) -> bool {
    tile.land().is_walked()
}

fn stranded_marchers(level: &Level) -> Vec<Flaw> {
    let at_best = Routes::on(&ground_after(level, is_walked, level.tiles.clone()));
    let at_last = Routes::on(&ground_after(level, |_| true, level.tiles.clone()));
    let mut flaws = Vec::new();
    for (breed, cell) in level.rules.triggers.iter().flat_map(Trigger::spawns) {
        let breed = level.breed(breed);
        let has_way = |routes: &Routes| routes.steps(Way::of(&breed.marcher), cell).is_some();
        if breed.movement == Movement::March && !has_way(&at_best) && !has_way(&at_last) {
            let name = quoted(&breed.name);
            flaws.push(Flaw::at(cell, format!("{name} has no way to the keep from here, so its trigger spawns nothing; expected a place on its road")));
        }
    }
    flaws
}

/// Whatever some trigger opens counts as open, in whichever order they happen.
fn cut_road(level: &Level, plan: &Plan) -> Option<Flaw> {
    let blocked = ground_after(level, |tile| !is_walked(tile), level.tiles.clone());
    let routes = Routes::on(&ground_after(level, is_walked, blocked));
    let mut groups = plan.waves.iter().flat_map(|wave| &wave.groups);
    let is_cut = groups.any(|group| {
        let way = Way::of(&level.breed(group.breed).marcher);
        way != Way::Sea && group.gates.iter().all(|&gate| routes.steps(way, gate).is_none())
    });
    let cut = level
        .rules
        .placings()
        .find(|placing| !is_walked(placing.tile) && is_walked(level.tiles[placing.cell]));
    let reason = "a trigger cuts the only way to the keep, and none opens another, so a wave would never end";
    cut.filter(|_| is_cut).map(|placing| Flaw::at(placing.cell, reason))
}
