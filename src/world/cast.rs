//! A level's cast: every kind of thing that can appear in it. It is worked out once, so that a tick
//! does no work for mechanics that the level does not use.

use super::siege::TowerKindId;
use super::trigger::{Trigger, TriggerEvent};
use super::{Direction, Level, Movement, Side, Thing, Tile};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cast {
    /// The hero, and every breed, tower and own tile that can appear.
    pub things: Vec<Thing>,
    /// Everything that triggers can add to the map.
    pub created: Vec<Thing>,
    /// Whether the level has a trigger, a variable or anything else in `trigger/`.
    pub has_triggers: bool,
    /// Whether the level has more than its own [simple](Trigger::is_simple) triggers. Only playing
    /// it can then tell what will happen.
    pub has_own_mechanics: bool,
    pub has_own_tiles: bool,
    pub has_touches: bool,
    pub has_clicks: bool,
    /// Whether any trigger has the event `on step`.
    pub has_turns: bool,
    pub has_solid_things: bool,
    pub has_pushable_things: bool,
    /// Whether any breed has a `scale` above 1.
    pub has_large_things: bool,
    /// Whether any breed moves by itself.
    pub has_walkers: bool,
    /// Whether any thing has a trigger that [needs no cause](TriggerEvent::needs_no_cause).
    pub has_active_things: bool,
    pub has_active_tiles: bool,
}

impl Cast {
    pub fn of(level: &Level) -> Self {
        let mut cast = Self::default();
        cast.add(Thing::Start);
        let marchers = level.siege.iter().flat_map(|plan| plan.groups()).map(|group| group.breed);
        let random = level.rules.spawns.iter().filter(|&&(_, count)| count > 0);
        let placed = level.enemies.iter().map(|&(_, breed)| breed);
        for breed in placed.chain(random.map(|&(breed, _)| breed)).chain(marchers) {
            cast.add(Thing::Enemy(breed));
        }
        for &(_, thing) in &level.placed {
            cast.add(thing);
        }
        if let Some(plan) = &level.siege {
            for index in 0..plan.catalog.towers.len() {
                cast.add(Thing::Tower(TowerKindId(index)));
            }
        }
        cast.add_created_by(&level.rules.triggers);
        // Each thing that is added may create more.
        let mut done = 0;
        while let Some(&thing) = cast.things.get(done) {
            cast.add_created_by(level.triggers_of(thing));
            done += 1;
        }
        cast.find_mechanics(level);
        cast
    }

    fn add(&mut self, thing: Thing) {
        if !matches!(thing, Thing::Tile(_) | Thing::PadOf(_)) && !self.things.contains(&thing) {
            self.things.push(thing);
        }
    }

    fn add_created_by(&mut self, triggers: &[Trigger]) {
        for thing in triggers.iter().flat_map(Trigger::created_things) {
            if !self.created.contains(&thing) {
                self.created.push(thing);
                self.add(thing);
            }
        }
    }

    fn find_mechanics(&mut self, level: &Level) {
        let rules = &level.rules;
        self.has_own_mechanics = !rules.variables.is_empty()
            || rules.walks != Direction::ALL
            || !rules.win_requires.conditions.is_empty()
            || !rules.triggers.iter().all(Trigger::is_simple);
        self.has_clicks = rules.triggers.iter().any(|line| line.event == TriggerEvent::Click);
        self.has_turns = rules.triggers.iter().any(|line| line.event == TriggerEvent::Step);
        for &thing in &self.things {
            for trigger in level.triggers_of(thing) {
                self.has_own_mechanics = true;
                self.has_touches |= matches!(trigger.event, TriggerEvent::Touch(_));
                self.has_clicks |= trigger.event == TriggerEvent::Click;
                self.has_turns |= trigger.event == TriggerEvent::Step;
                self.has_active_things |= trigger.event.needs_no_cause();
                self.has_active_tiles |= trigger.event.needs_no_cause() && thing.is_tile();
            }
            self.has_own_tiles |= thing.is_tile();
            if let Thing::Enemy(breed) = thing {
                let breed = level.breed(breed);
                self.has_solid_things |= breed.blocks();
                self.has_pushable_things |= breed.is_pushable;
                self.has_large_things |= breed.scale > 1;
                self.has_walkers |= breed.movement != Movement::Stand;
                self.has_own_mechanics |= breed.blocks() || breed.side != Side::Enemy;
            }
        }
        self.has_own_mechanics |= self.has_own_tiles;
        self.has_triggers = self.has_own_mechanics || !rules.triggers.is_empty();
    }

    /// Returns whether triggers can add a tile that passes `is_wanted`.
    pub fn creates(&self, is_wanted: impl Fn(Tile) -> bool) -> bool {
        self.created.iter().any(|thing| thing.is_tile() && is_wanted(thing.tile()))
    }
}
