//! Finds the lines that can never fire, or whose action does nothing.

use crate::pack::winnable::LevelProblem;
use crate::text::quoted;
use crate::world::trigger::{Group, Trigger, TriggerAction, TriggerEvent, Who};
use crate::world::{Level, Thing, Tile};

pub(super) fn useless_lines(level: &Level) -> Vec<LevelProblem> {
    let mut problems = Vec::new();
    // The level's own lines have no owner.
    for owner in [None].into_iter().chain(level.cast.things.iter().copied().map(Some)) {
        let lines = owner.map_or(&level.rules.triggers[..], |thing| level.triggers_of(thing));
        for (index, line) in lines.iter().enumerate() {
            let reason = why_never_fires(line, &lines[..index], owner, level)
                .map(|reason| format!("never fires, because {reason}"))
                .or_else(|| useless_action(line, owner, level).map(String::from));
            let Some(reason) = reason else { continue };
            let placed = level.placed.iter().find(|&&(_, thing)| Some(thing) == owner);
            let whose = owner.map_or(String::new(), |it| format!(" of {}", name_of(it, level)));
            problems.push(LevelProblem::at(
                placed.map_or(level.start, |&(cell, _)| cell),
                format!("trigger {}{whose} {reason}", index + 1),
            ));
        }
    }
    problems
}

fn name_of(thing: Thing, level: &Level) -> String {
    match (thing, &level.siege) {
        (Thing::OwnTile(id, _), _) => quoted(&level.own_tile(id).name),
        (Thing::Enemy(breed), _) => quoted(&level.breed(breed).name),
        (Thing::Tower(kind), Some(plan)) => quoted(&plan.catalog.towers[kind.0].name),
        _ => "the hero".into(),
    }
}

fn has_health(tile: Thing, level: &Level) -> bool {
    matches!(tile, Thing::OwnTile(id, _) if level.own_tile(id).health.is_some())
}

fn why_never_fires(
    line: &Trigger,
    earlier: &[Trigger],
    owner: Option<Thing>,
    level: &Level,
) -> Option<String> {
    let tile = owner.filter(|owner| owner.is_tile());
    match &line.event {
        TriggerEvent::Beaten
            if tile.is_some_and(|tile| !has_health(tile, level) && !tile.tile().is_breakable()) =>
        {
            Some("a tile with no `health` cannot be beaten; give it a `health`".into())
        }
        TriggerEvent::Step if !level.rules.has_hero() => Some("this level has no hero".into()),
        TriggerEvent::Touch(Group { who: Who::All(Thing::Start), .. })
            if owner == Some(Thing::Start) =>
        {
            Some("the hero cannot touch the hero; name the other thing".into())
        }
        // These lines all run even when the thing is gone, as do those of a tile that is picked up.
        TriggerEvent::Beaten | TriggerEvent::Hit => None,
        _ if tile.is_some_and(|tile| !matches!(tile.tile(), Tile::Floor | Tile::Stone)) => None,
        event => {
            let owner = owner?;
            // The same condition may come out differently for two lines, if it uses `chance`.
            let is_in_the_way = |it: &Trigger| {
                it.event == *event && it.conditions().is_empty() && always_removes(it, owner)
            };
            let number = earlier.iter().position(is_in_the_way)? + 1;
            Some(format!("trigger {number} removes or replaces it first; put that one last"))
        }
    }
}

fn always_removes(line: &Trigger, owner: Thing) -> bool {
    let is_me = |group: &Group| group.who == Who::Me && group.filters.is_empty();
    line.only_if.is_empty()
        && line.actions.iter().any(|action| match action {
            TriggerAction::Remove(group) => is_me(group),
            TriggerAction::Replace(group, new) => is_me(group) && *new != owner,
            _ => false,
        })
}

fn useless_action(line: &Trigger, owner: Option<Thing>, level: &Level) -> Option<&'static str> {
    // After a `replace`, `me` may be something else.
    let is_replaced = line.actions.iter().any(|it| matches!(it, TriggerAction::Replace(..)));
    let tile_of = |group: &Group| match group.who {
        Who::Me => owner.filter(|owner| owner.is_tile() && !is_replaced),
        Who::All(thing) => thing.is_tile().then_some(thing),
        _ => None,
    };
    line.actions.iter().find_map(|action| match action {
        TriggerAction::Change(group, ..) if tile_of(group).is_some() => Some(
            "uses `change` on a tile, which has no speed, damage, range or reload; use a breed",
        ),
        TriggerAction::Heal(group, _)
            if tile_of(group).is_some_and(|it| !has_health(it, level)) =>
        {
            Some("uses `heal` on a tile with no `health`, which does nothing; give it a `health`")
        }
        _ => None,
    })
}
