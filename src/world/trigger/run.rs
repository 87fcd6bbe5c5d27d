//! Runs the triggers at the end of a tick. Each trigger runs at most once for each thing and each
//! cause, and the work of a tick has a limit, so no pack can hang the game.

use super::causes::{Cause, CauseKind};
use super::finding::Scope;
use super::things::Actor;
use super::{ThingId, ThingState, Trigger, TriggerEvent};
use crate::world::{Thing, Ticks, World};
use std::mem;

/// The steps that triggers may take on one tick. A step is about one condition, one action or one
/// thing that is looked at. Things get this much, and then the level's own triggers get it again.
pub(crate) const WORK_PER_TICK: u32 = 60_000;
const OVERLOAD_MESSAGE: &str = "This level's triggers have too much to do, so some are skipped.";

impl World {
    /// Runs the triggers, after `Game` has updated `lives`.
    #[inline(never)]
    pub(crate) fn run_triggers(&mut self, lives: u32) {
        let level = self.level.clone();
        let last_marcher = self.siege.as_ref().map_or(0, |siege| siege.waves.last_id);
        self.begin_triggers(lives);
        self.triggers.messages.pass_one_tick();
        self.lay_waiting_tiles();
        if level.cast.has_own_mechanics {
            let now = self.age;
            self.end_boosts(|boost| boost.until <= now);
            self.hit_things_with_slime();
            if level.cast.has_touches {
                self.find_touches();
            }
            // What the actions below cause waits for the next tick.
            let causes = mem::take(&mut self.triggers.causes);
            self.run_level_triggers(Pass::Spawns);
            self.run_thing_triggers(Pass::Spawns);
            self.run_causes(&causes);
            self.run_thing_triggers(Pass::Others);
        }
        let things_work = mem::take(&mut self.triggers.work);
        self.run_level_triggers(Pass::Others);
        self.reroute_after_triggers(last_marcher);
        self.end_triggers();
        self.triggers.work += things_work;
    }

    /// Tells the triggers of a level that begins how many lives there are.
    pub(crate) fn start_triggers(&mut self, lives: u32) {
        if self.level.cast.has_triggers {
            self.begin_triggers(lives);
            self.end_triggers();
        }
    }

    /// Runs only the hero's `on hit` and `on beaten`, on the tick when a life is lost.
    pub(crate) fn run_last_triggers(&mut self, lives: u32) {
        self.begin_triggers(lives);
        let (causes, others): (Vec<_>, _) = (self.triggers.causes.iter()).partition(|cause| {
            cause.me.id == ThingId::Hero && matches!(cause.kind, CauseKind::Hit | CauseKind::Beaten)
        });
        self.triggers.causes = others;
        self.run_causes(&causes);
        self.end_triggers();
    }

    fn begin_triggers(&mut self, lives: u32) {
        self.triggers.lives = lives;
        self.triggers.work = 0;
        self.triggers.is_over = false;
        self.triggers.crowd.invalidate();
    }

    fn end_triggers(&mut self) {
        if self.level.cast.has_own_mechanics {
            let level = self.level.clone();
            self.triggers.is_win_blocked =
                !self.are_true(&level.rules.win_requires.conditions, &Scope::default());
            self.find_obstacles();
        }
        self.triggers.crowd.invalidate();
    }

    /// Returns whether this tick's work is used up. The player is told the first time. Simple
    /// triggers need no limit, because the limits on their text are enough.
    pub(super) fn is_overloaded(&mut self) -> bool {
        let is_overloaded = self.triggers.work > WORK_PER_TICK && self.level.cast.has_own_mechanics;
        if is_overloaded {
            self.report_overload();
        }
        is_overloaded
    }

    pub(super) fn report_overload(&mut self) {
        if !mem::replace(&mut self.triggers.was_overloaded, true) {
            self.triggers.messages.add(&OVERLOAD_MESSAGE.into());
        }
    }

    fn must_stop(&mut self) -> bool {
        self.triggers.is_over || self.is_overloaded()
    }

    fn run_level_triggers(&mut self, pass: Pass) {
        let level = self.level.clone();
        for (index, trigger) in level.rules.triggers.iter().enumerate() {
            if pass.includes(trigger) && !self.must_stop() {
                let mut fired = self.triggers.fired[index];
                let mut scope = Scope::default();
                let is_due = self.is_due(trigger, Ticks::ZERO, &mut fired, &mut scope);
                self.triggers.fired[index] = fired;
                if is_due {
                    self.run_trigger(None, trigger, &mut scope);
                }
            }
        }
    }

    pub(crate) fn has_fired(&self, trigger: usize) -> bool {
        self.triggers.fired[trigger]
    }

    /// Runs the hero's triggers, and then those of breed members, towers and tiles.
    fn run_thing_triggers(&mut self, pass: Pass) {
        if !self.level.cast.has_active_things {
            return;
        }
        let level = self.level.clone();
        for mut me in self.things_to_run(pass) {
            for (index, trigger) in level.triggers_of(me.kind).iter().enumerate() {
                if !pass.includes(trigger) {
                    continue;
                }
                let Some(now) = self.refreshed(me).filter(|_| !self.must_stop()) else { break };
                // A thing that is new has taken the place of the one in the list.
                let Some(state) = self.state_of(me.id).filter(|it| it.born < self.age) else {
                    break;
                };
                let mut fired = state.has_fired(index);
                let mut scope = Scope { me: Some(now), ..Scope::default() };
                let is_due = self.is_due(trigger, state.born, &mut fired, &mut scope);
                if fired != state.has_fired(index) {
                    if let Some(state) = self.state_mut(me.id) {
                        state.fired ^= 1 << index;
                    }
                }
                if is_due {
                    self.run_trigger(Some(me.kind), trigger, &mut scope);
                    // A tile or a tower is known by its cell, so it has to be followed when it moves.
                    me = scope.me.filter(|now| now.kind == me.kind).unwrap_or(me);
                }
            }
        }
    }

    /// Lists the things that may have a trigger to run. The list is made first, so that a thing
    /// that moves or appears does not run twice.
    fn things_to_run(&self, pass: Pass) -> Vec<Actor> {
        let may_run = |kind: Thing, state: ThingState| {
            let mut triggers = self.level.triggers_of(kind).iter().enumerate();
            state.born < self.age
                && triggers.any(|(index, trigger)| match trigger.event {
                    _ if !pass.includes(trigger) => false,
                    TriggerEvent::Every(period) => (self.age.0 - state.born.0) % period.0 == 0,
                    TriggerEvent::Whenever(_) => true,
                    TriggerEvent::Step => self.triggers.stepped_at == self.age,
                    _ => !state.has_fired(index),
                })
        };
        let mut things = Vec::new();
        if may_run(Thing::Start, self.wizard.state) {
            things.extend(self.actor(ThingId::Hero));
        }
        for member in &self.gremlins {
            if may_run(Thing::Enemy(member.breed), member.state) {
                things.push(member.actor());
            }
        }
        for tower in self.siege.iter().flat_map(|siege| &siege.towers) {
            if may_run(Thing::Tower(tower.kind), tower.state) {
                things.extend(self.actor(ThingId::Tower(tower.cell)));
            }
        }
        let tiles = self.triggers.own_tiles.as_deref().filter(|_| self.level.cast.has_active_tiles);
        for (cell, tile) in tiles.iter().flat_map(|tiles| tiles.iter()) {
            if tile.is_some_and(|tile| may_run(self.thing_at(cell), tile.state)) {
                things.push(self.tile_actor(cell));
            }
        }
        things
    }

    /// Returns whether a trigger that needs no cause fires now, and updates `fired`.
    fn is_due(
        &mut self,
        trigger: &Trigger,
        born: Ticks,
        fired: &mut bool,
        scope: &mut Scope,
    ) -> bool {
        self.triggers.work += 1;
        match &trigger.event {
            TriggerEvent::Every(period) => {
                scope.period = Some(*period);
                (self.age.0 - born.0) % period.0 == 0
            }
            TriggerEvent::Step => self.triggers.stepped_at == self.age,
            TriggerEvent::When(_) if *fired => false,
            TriggerEvent::When(conditions) | TriggerEvent::Whenever(conditions) => {
                let was_true = mem::replace(fired, self.are_true(conditions, scope));
                *fired && !was_true
            }
            _ => !mem::replace(fired, true),
        }
    }

    fn run_causes(&mut self, causes: &[Cause]) {
        let level = self.level.clone();
        for cause in causes {
            // A thing is beaten only once. If the map is kept, its line must still run later.
            if self.triggers.is_over
                && cause.kind == CauseKind::Beaten
                && cause.me.id != ThingId::Hero
            {
                self.triggers.causes.push(*cause);
                continue;
            }
            let owner = (cause.kind != CauseKind::MapClick).then_some(cause.me.kind);
            let triggers = owner.map_or(&level.rules.triggers[..], |kind| level.triggers_of(kind));
            let is_gone = |thing: Actor| self.refreshed(thing).is_none();
            if cause.kind.needs_both_alive() && (is_gone(cause.me) || cause.it.is_some_and(is_gone))
            {
                continue;
            }
            let latest = |thing: Actor| self.refreshed(thing).unwrap_or(thing);
            let mut scope =
                Scope { me: Some(latest(cause.me)), it: cause.it.map(latest), period: None };
            let was_there = !is_gone(cause.me) && cause.kind != CauseKind::MapClick;
            for trigger in triggers.iter().filter(|trigger| cause.kind.fires(&trigger.event)) {
                // Once a trigger has removed or replaced its thing, the later ones are skipped.
                let me = scope.me.filter(|me| me.kind == cause.me.kind);
                let is_replaced = was_there && me.and_then(|me| self.refreshed(me)).is_none();
                if is_replaced || self.must_stop() {
                    break;
                }
                if let (TriggerEvent::Touch(group), Some(it)) = (&trigger.event, cause.it) {
                    if !self.belongs(it, group, &scope) {
                        continue;
                    }
                }
                self.run_trigger(owner, trigger, &mut scope);
            }
        }
    }

    fn run_trigger(&mut self, owner: Option<Thing>, trigger: &Trigger, scope: &mut Scope) {
        if self.are_true(&trigger.only_if, scope) {
            if let Some(log) = &mut self.triggers.log {
                let cell = scope.me.map(Actor::cell).or(trigger.required_cell());
                log.add(owner, &trigger.text, cell);
            }
            for action in &trigger.actions {
                if !self.is_overloaded() {
                    self.run_action(action, scope);
                }
            }
        }
    }
}

/// The triggers that need no cause run in two passes, so that `on spawn` comes before all else.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Spawns,
    Others,
}

impl Pass {
    fn includes(self, trigger: &Trigger) -> bool {
        let is_spawn = matches!(trigger.event, TriggerEvent::Spawn);
        trigger.event.needs_no_cause() && is_spawn == (self == Self::Spawns)
    }
}

impl ThingState {
    fn has_fired(self, trigger: usize) -> bool {
        self.fired & (1 << trigger) != 0
    }
}
