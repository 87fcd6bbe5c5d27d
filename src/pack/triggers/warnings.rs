//! Triggers that read well and cannot do what their author meant.

use crate::pack::gates::{ground_after, is_walked};
use crate::pack::winnable::Flaw;
use crate::text::{counted, quoted};
use crate::world::siege::{Plan, Routes, Way};
use crate::world::trigger::{Comparison, Figure, Test, Trigger};
use crate::world::{Level, Movement};

pub(crate) fn doubts(level: &Level) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    for (number, trigger) in (1..).zip(level.rules.triggers.iter()) {
        let mut reason = trigger.tests().find_map(|test| why_never(test, level));
        if reason.is_none() && level.siege.is_some() {
            reason = why_too_easy(trigger);
        }
        if let Some(reason) = reason {
            flaws.push(Flaw::at(level.start, format!("trigger {number} {reason}")));
        }
    }
    if let Some(plan) = level.siege.as_deref().filter(|_| !level.rules.triggers.is_empty()) {
        flaws.extend(stranded_marchers(level));
        flaws.extend(cut_road(level, plan));
    }
    flaws
}

fn why_never(test: Test, level: &Level) -> Option<String> {
    if test.comparison == Comparison::Less && test.number == 0 {
        return Some(format!("never happens, as `{}` is never below 0", test.figure.name()));
    }
    let waves = level.siege.as_ref()?.waves.len();
    let is_past_the_last = test.figure == Figure::Wave
        && !level.is_endless()
        && (0..=waves as u32).all(|wave| !test.holds_for(wave));
    is_past_the_last
        .then(|| format!("never happens, as the level has only {}", counted(waves, "wave")))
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
