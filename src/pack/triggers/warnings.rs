//! Warnings about valid triggers that cannot do what their author meant. A warning must always be
//! true, so none is given when the result depends on how the level is played.

use super::useless_lines::useless_lines;
use crate::pack::gates::{ground_after, is_walkable};
use crate::pack::winnable::LevelProblem;
use crate::text::{counted, quoted};
use crate::world::input::Keys;
use crate::world::siege::{MAX_WAIT, RouteKind, Routes, SiegeSettings, Travel};
use crate::world::trigger::{
    Comparison, Condition, Quantity, QuantityTest, Trigger, TriggerAction, TriggerEvent,
};
use crate::world::{Cell, Event, Level, Movement, Random, Thing, Ticks, Tile, World};
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// `lives` is the number of lives that a run starts with.
pub(crate) fn warnings(level: &Level, lives: u32) -> Vec<LevelProblem> {
    let mut problems = Vec::new();
    let mut warn = |index: usize, reason: &str| {
        problems.push(LevelProblem::at(level.start, format!("trigger {} {reason}", index + 1)));
    };
    for (index, trigger) in level.rules.triggers.iter().enumerate() {
        if let Some(reason) = trigger.tests().find_map(|test| why_never(test, level)) {
            warn(index, &reason);
        }
    }
    let is_predictable = !level.rules.triggers.is_empty() && !level.cast.has_own_mechanics;
    if let Some(plan) = level.siege.as_deref().filter(|_| is_predictable) {
        if let Some(index) = free_win(level, lives) {
            warn(index, "wins for a player who never calls a wave; expected `and wave >= 1` in it");
        }
        problems.extend(marchers_without_route(level));
        problems.extend(blocked_route(level, plan));
    }
    problems.extend(useless_lines(level));
    problems
}

fn why_never(test: QuantityTest, level: &Level) -> Option<String> {
    if test.comparison == Comparison::Less && test.number == 0 {
        return Some(format!("never happens, as `{}` is never below 0", test.quantity.name()));
    }
    let waves = level.siege.as_ref()?.wave_count()?;
    let is_past_the_last =
        test.quantity == Quantity::Wave && (0..=waves).all(|wave| !test.is_true_for(wave));
    is_past_the_last.then(|| {
        format!("never happens, as the level has only {}", counted(waves as usize, "wave"))
    })
}

/// Finds a trigger that wins a siege for a player who does nothing. Time runs before the first
/// wave.
fn free_win(level: &Level, lives: u32) -> Option<usize> {
    level.goals().next()?;
    let mut start = World::new(Arc::new(level.clone()), None, Random::new(0));
    start.start_triggers(lives);
    let triggers = &level.rules.triggers;
    let times = triggers.iter().map(|trigger| idle_time(trigger, &start));
    let mut idle: Vec<_> =
        times.zip(0..).filter_map(|(time, index)| Some((time?, index))).collect();
    idle.sort_unstable();
    // This lists the quantities that earlier triggers changed, so their start values no longer
    // apply.
    let mut changed = Vec::new();
    for (_, index) in idle {
        let trigger = &triggers[index];
        if trigger.tests().any(|test| changed.contains(&test.quantity)) {
            return free_win_in_play(start, lives);
        }
        if trigger.wins() {
            return Some(index);
        }
        for action in &trigger.actions {
            match action.fixed_placing() {
                _ if *action == TriggerAction::Lose => return None,
                Some((Thing::Enemy(breed), _))
                    if level.breed(breed).movement == Movement::March =>
                {
                    return free_win_in_play(start, lives);
                }
                Some((Thing::Enemy(_), _)) => changed.push(Quantity::Enemies),
                Some(_) => changed.push(Quantity::Bricks),
                None => changed.extend(action.fixed_payment().map(|_| Quantity::Coins)),
            }
        }
        // A change may fire a trigger that would not have fired at the start.
        let is_set_off =
            |other: &Trigger| other.tests().any(|test| changed.contains(&test.quantity));
        if triggers.iter().any(|other| is_set_off(other) && !other.wins()) {
            return free_win_in_play(start, lives);
        }
    }
    if changed.is_empty() { None } else { free_win_in_play(start, lives) }
}

/// Simulates the level's start, for triggers that affect each other. The limits keep `check` fast.
fn free_win_in_play(mut world: World, lives: u32) -> Option<usize> {
    const MAX_TRIGGER_CHECKS: usize = 20_000;
    const MAX_ENEMIES: usize = 50;
    const MAX_REROUTINGS: u32 = 10;
    let level = world.level.clone();
    let triggers = &level.rules.triggers;
    for _ in 0..MAX_TRIGGER_CHECKS / triggers.len() {
        world.update(Keys::NONE);
        world.run_triggers(lives);
        let siege = world.siege.as_ref()?;
        let is_too_busy = world.gremlins.len() > MAX_ENEMIES || siege.reroutings > MAX_REROUTINGS;
        if siege.keep == 0 || world.events.contains(&Event::LostByTrigger) || is_too_busy {
            return None;
        }
        if world.is_won {
            return (0..triggers.len())
                .find(|&index| triggers[index].wins() && world.has_fired(index));
        }
    }
    None
}

/// Returns when the trigger first fires, if nothing changes except the time.
fn idle_time(trigger: &Trigger, start: &World) -> Option<Ticks> {
    if let TriggerEvent::Every(period) = trigger.event {
        return Some(period);
    }
    let waits =
        trigger.tests().filter(|test| test.quantity == Quantity::Time && !test.is_true_for(1));
    let time = waits.map(QuantityTest::target).max().unwrap_or(1).max(1);
    let is_true = |condition: &Condition| match condition.as_test() {
        Some(test) if test.quantity == Quantity::Time => test.is_true_for(time),
        Some(test) => test.is_true_for(start.quantity(test)),
        None => condition.hero_cell() == Some(start.wizard.position.cell()),
    };
    trigger.conditions().iter().all(is_true).then_some(Ticks(time))
}

fn marchers_without_route(level: &Level) -> Vec<LevelProblem> {
    let best_routes = |opens| Routes::on(&ground_after(level, opens));
    let by_land = LazyCell::new(|| best_routes(is_walkable));
    let by_sea = LazyCell::new(|| best_routes(|tile| tile.terrain().is_sailable()));
    let mut problems = Vec::new();
    for (breed, cell) in level.rules.triggers.iter().flat_map(Trigger::spawns) {
        let breed = level.breed(breed);
        let route_kind = RouteKind::of(&breed.marcher);
        let routes = if route_kind == RouteKind::Sea { &*by_sea } else { &*by_land };
        if breed.movement == Movement::March && routes.steps(route_kind, cell).is_none() {
            let name = quoted(&breed.name);
            problems.push(LevelProblem::at(cell, format!("{name} has no way to the castle from here, so its trigger spawns nothing; expected a place on its road")));
        }
    }
    problems
}

/// Finds a tile that triggers block permanently, leaving a gate with no route to the keep.
fn blocked_route(level: &Level, plan: &SiegeSettings) -> Option<LevelProblem> {
    let mut ground = ground_after(level, is_walkable);
    let best_routes = Routes::on(&ground);
    let blocked = permanently_blocked(level);
    for &cell in &blocked {
        ground[cell] = Tile::Stone;
    }
    let final_routes = Routes::on(&ground);
    let route_kind = RouteKind::ThroughTowers;
    let walkers =
        plan.groups().filter(|group| level.breed(group.breed).marcher.travel == Travel::Walk);
    let &gate = walkers
        .flat_map(|group| &group.gates)
        .find(|&&gate| final_routes.steps(route_kind, gate).is_none())?;
    let cell =
        best_routes.trace(route_kind, gate).into_iter().find(|cell| blocked.contains(cell))?;
    let seconds = MAX_WAIT.whole_seconds();
    Some(LevelProblem::at(
        cell,
        format!(
            "a trigger cuts the only way from a gate to the castle, and none opens it afterwards; enemies that are cut off give up after {seconds} seconds"
        ),
    ))
}

/// Returns the cells that some trigger blocks after every trigger that opens them.
fn permanently_blocked(level: &Level) -> Vec<Cell> {
    let triggers = &level.rules.triggers;
    // For each cell, this records whether each trigger that sets it leaves it open.
    let mut cells: BTreeMap<Cell, BTreeMap<usize, bool>> = BTreeMap::new();
    for (index, trigger) in triggers.iter().enumerate() {
        let ends_level = trigger.wins() || trigger.actions.contains(&TriggerAction::Lose);
        if ends_level || trigger.tests().any(|test| why_never(test, level).is_some()) {
            continue;
        }
        for change in trigger.tile_changes() {
            cells.entry(change.cell).or_default().insert(index, is_walkable(change.thing.tile()));
        }
    }
    cells.retain(|_, setters| {
        let those = |opens| {
            setters.iter().filter(move |(_, open)| **open == opens).map(|(&index, _)| index)
        };
        those(false)
            .any(|blocker| those(true).all(|opener| is_over_before(triggers, opener, blocker)))
    });
    cells.into_keys().collect()
}

/// Returns whether trigger `first` is sure to have fired for the last time before `second` fires.
fn is_over_before(triggers: &[Trigger], first: usize, second: usize) -> bool {
    let only_rises = |test: QuantityTest| {
        matches!(
            test.quantity,
            Quantity::Time | Quantity::Wave | Quantity::Beaten | Quantity::Score
        ) && matches!(test.comparison, Comparison::AtLeast | Comparison::More | Comparison::Equal)
    };
    let comes_earlier = |condition: &Condition| {
        let Some(early) = condition.as_test() else { return false };
        triggers[second].tests().any(|late| {
            (early.quantity, early.breed) == (late.quantity, late.breed)
                && only_rises(early)
                && only_rises(late)
                && (early.target(), first) < (late.target(), second)
        })
    };
    match (&triggers[first].event, &triggers[second].event) {
        (TriggerEvent::When(_), TriggerEvent::Every(_)) => true,
        (TriggerEvent::When(conditions), TriggerEvent::When(_)) => {
            conditions.iter().all(comes_earlier)
        }
        _ => false,
    }
}
