//! Carries out one action. The longer ones have files of their own.

use super::finding::Scope;
use super::things::Actor;
use super::{Adjustment, Counter, Figure, Group, MAX_VALUE, TriggerAction, Who};
use crate::world::{Event, World};

impl World {
    pub(super) fn run_action(&mut self, action: &TriggerAction, scope: &mut Scope) {
        self.triggers.work += 1;
        match *action {
            TriggerAction::Win if self.is_won => {}
            TriggerAction::Win => {
                self.win();
                self.triggers.is_over = true;
            }
            TriggerAction::Lose => self.end_with(Event::LostByTrigger),
            TriggerAction::GoTo(destination) => self.end_with(Event::SentTo(destination)),
            TriggerAction::Say(ref words) => self.say(words),
            TriggerAction::Sound(sound) => self.events.push(Event::SoundPlayed(sound)),
            TriggerAction::Adjust(counter, adjustment, ref figure) => {
                let amount = self.value_of(figure, scope);
                self.adjust(counter, adjustment, amount);
                if counter == Counter::Coins && adjustment == Adjustment::Add && amount >= 0 {
                    let at = scope.me.map_or(self.wizard.position, |me| me.position);
                    self.events.push(Event::Paid(amount as u32, at));
                }
            }
            TriggerAction::Put(ref count, thing, ref location) => {
                self.put_several(count, thing, location, scope)
            }
            TriggerAction::Remove(ref group) => self.for_each(group, scope, |world, thing| {
                world.remove(thing);
                world.events.push(Event::Removed(thing.position));
                None
            }),
            TriggerAction::Replace(ref group, new) => {
                // `on beaten: replace me` works, although the thing is gone by then.
                let gone =
                    scope.me.filter(|&me| group.who == Who::Me && self.refreshed(me).is_none());
                match gone {
                    Some(me) => scope.me = self.put(new, me.cell(), Some(me)).or(scope.me),
                    None => self.for_each(group, scope, |world, thing| world.replace(thing, new)),
                }
            }
            TriggerAction::Hurt(ref group, ref figure) => {
                let damage = self.amount(figure, scope);
                let attacker = scope.me.map(|me| me.id);
                self.for_each(group, scope, |world, thing| {
                    world.hurt_thing(thing.id, damage, attacker);
                    None
                })
            }
            TriggerAction::Heal(ref group, ref figure) => {
                let health = self.amount(figure, scope);
                self.for_each(group, scope, |world, thing| {
                    world.heal(thing, health);
                    None
                })
            }
            TriggerAction::Move(ref group, ref aim) => self.move_group(group, aim, scope),
            TriggerAction::MoveTo(ref group, ref location) => {
                let before = *scope;
                self.for_each(group, scope, |world, thing| {
                    let cell = world.locate(location, &before)?;
                    world.jump(thing, cell)
                })
            }
            TriggerAction::Change(ref group, attribute, ref figure, time) => {
                let percent = self.value_of(figure, scope);
                self.for_each(group, scope, |world, thing| {
                    world.boost(thing.id, attribute, percent, time);
                    None
                })
            }
            TriggerAction::Shoot(sprite, ref aim) => self.shoot(sprite, aim, scope),
        }
    }

    /// Calls `act` for each thing of a group. If it moves or replaces the thing, it returns the
    /// result, which `me` and `it` then follow.
    fn for_each(
        &mut self,
        group: &Group,
        scope: &mut Scope,
        mut act: impl FnMut(&mut Self, Actor) -> Option<Actor>,
    ) {
        let things = self.find(group, scope);
        self.act_on(things, scope, &mut act);
    }

    pub(super) fn act_on(
        &mut self,
        things: Vec<Actor>,
        scope: &mut Scope,
        act: &mut dyn FnMut(&mut Self, Actor) -> Option<Actor>,
    ) {
        for thing in things {
            self.triggers.work += 2;
            if self.is_overloaded() {
                return;
            }
            if let Some(changed) = self.refreshed(thing).and_then(|thing| act(self, thing)) {
                for named in [&mut scope.me, &mut scope.it].into_iter().flatten() {
                    if named.id == thing.id {
                        *named = changed;
                    }
                }
            }
        }
    }

    /// Returns a figure's value, or 0 if it is negative.
    pub(super) fn amount(&mut self, figure: &Figure, scope: &Scope) -> u32 {
        self.value_of(figure, scope).clamp(0, MAX_VALUE.into()) as u32
    }

    pub(super) fn end_with(&mut self, event: Event) {
        self.events.push(event);
        self.triggers.is_over = true;
    }

    pub(super) fn adjust(&mut self, counter: Counter, adjustment: Adjustment, amount: i64) {
        let adjusted = |old: i64| match adjustment {
            Adjustment::Add => old + amount,
            Adjustment::Take => old - amount,
            Adjustment::Set => amount,
        };
        let at_least_zero = |old: u32| adjusted(old.into()).clamp(0, u32::MAX.into()) as u32;
        match (counter, &mut self.siege) {
            (Counter::Variable(id), _) => {
                let limit = i64::from(MAX_VALUE);
                let value = adjusted(self.triggers.variable(id).into()).clamp(-limit, limit);
                self.triggers.set_variable(id, value as i32);
            }
            (Counter::Coins, Some(siege)) => siege.coins = at_least_zero(siege.coins),
            (Counter::Score | Counter::Coins, _) => self.score = at_least_zero(self.score),
            (Counter::Lives, _) => {
                self.triggers.lives = at_least_zero(self.triggers.lives);
                self.triggers.is_over |= self.triggers.lives == 0;
                self.events.push(Event::LivesSet(self.triggers.lives));
            }
            (Counter::Keep, Some(siege)) => siege.set_keep(at_least_zero(siege.keep)),
            (Counter::Keep, None) => {}
        }
    }
}
