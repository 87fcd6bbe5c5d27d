//! Finds the things that have just met. Two things touch while one stands on the other, overlaps
//! it or pushes against it, and `on touch` fires only on the first tick of that.

use super::causes::CauseKind;
use super::finding::{Area, Scope};
use super::things::Actor;
use super::{ThingId, TriggerEvent, Who};
use crate::world::{Hitbox, Thing, World};
use std::mem;

/// The first thing has an `on touch` for the second.
type Touch = (ThingId, ThingId);

impl World {
    /// Records that `mover` tried to go where `obstacle` is.
    pub(in crate::world) fn note_bump(&mut self, mover: ThingId, obstacle: ThingId) {
        if self.level.cast.has_touches {
            self.triggers.bumps.push((mover, obstacle));
        }
    }

    pub(super) fn find_touches(&mut self) {
        for (walker, cell) in mem::take(&mut self.triggers.blocked_walkers) {
            let obstacle = match self.tiles[cell].is_wall() {
                true => Some(self.obstacle_id(cell)),
                false => self.body_on(cell, Some(walker)),
            };
            self.triggers.bumps.extend(obstacle.map(|obstacle| (walker, obstacle)));
        }
        let mut touches = Vec::new();
        let hero = self.actor(ThingId::Hero);
        for (mover, obstacle) in mem::take(&mut self.triggers.bumps) {
            if let (Some(mover), Some(obstacle)) = (self.actor(mover), self.actor(obstacle)) {
                self.add_touch(mover, obstacle, &mut touches);
            }
        }
        if let Some(hero) = hero {
            self.touch_tile(hero, &mut touches);
        }
        for index in 0..self.gremlins.len() {
            let member = self.gremlins[index].actor();
            self.touch_tile(member, &mut touches);
            if let Some(hero) = hero.filter(|&hero| overlap(hero, member)) {
                self.add_touch(hero, member, &mut touches);
            }
            if self.watches_members(member.kind) && !self.is_overloaded() {
                self.touch_members(member, &mut touches);
            }
        }
        touches.sort_unstable();
        touches.dedup();
        let is_new = |touch: &&Touch| self.triggers.touching.binary_search(touch).is_err();
        let mut new: Vec<_> = touches.iter().filter(is_new).copied().collect();
        // The hero's touches come first, whichever tile has the trigger. In the order of the tiles,
        // ice would work differently in different directions.
        new.sort_unstable_by_key(|&(me, it)| (me.min(it), me, it));
        for (me, it) in new {
            if let Some(me) = self.actor(me) {
                self.add_cause(CauseKind::Touch, me, self.actor(it));
            }
        }
        self.triggers.touching = touches;
    }

    /// A hero who comes from another level does not touch the tile there, which may lead back.
    pub(super) fn ignore_hero_tile(&mut self) {
        let tile = self.tile_id(self.wizard.position.cell());
        self.triggers.touching.extend([(ThingId::Hero, tile), (tile, ThingId::Hero)]);
        self.triggers.touching.sort_unstable();
    }

    /// A body touches a tile from when it reaches the tile's middle until its own middle leaves.
    fn touch_tile(&self, body: Actor, touches: &mut Vec<Touch>) {
        let tile = self.tile_actor(body.cell());
        if !self.watches(body, tile) && !self.watches(tile, body) {
            return;
        }
        let is_approaching = match (body.id, body.facing) {
            (ThingId::Hero, _) if !self.wizard.hero.walks() => false,
            (_, facing) => facing.is_some_and(|way| (tile.position - body.position).along(way) > 0),
        };
        let was_touching = |touch: Touch| self.triggers.touching.binary_search(&touch).is_ok();
        let has_arrived = !is_approaching && !self.is_gliding(body);
        if has_arrived || was_touching((body.id, tile.id)) || was_touching((tile.id, body.id)) {
            self.add_touch(body, tile, touches);
        }
    }

    fn touch_members(&mut self, member: Actor, touches: &mut Vec<Touch>) {
        for index in self.members_in(Area::around(member.cell(), 1)) {
            let other = self.gremlins[index].actor();
            if other.id != member.id && overlap(member, other) && self.watches(member, other) {
                touches.push((member.id, other.id));
            }
        }
    }

    fn add_touch(&self, first: Actor, second: Actor, touches: &mut Vec<Touch>) {
        for (me, it) in [(first, second), (second, first)] {
            if self.watches(me, it) {
                touches.push((me.id, it.id));
            }
        }
    }

    /// Returns whether `me` has an `on touch` for things of the same kind as `it`.
    fn watches(&self, me: Actor, it: Actor) -> bool {
        self.level.triggers_of(me.kind).iter().any(|trigger| match &trigger.event {
            TriggerEvent::Touch(group) => {
                self.is_kind(it.kind, group.who, &Scope { me: Some(me), ..Scope::default() })
            }
            _ => false,
        })
    }

    fn watches_members(&self, kind: Thing) -> bool {
        self.level.triggers_of(kind).iter().any(|trigger| match &trigger.event {
            TriggerEvent::Touch(group) => {
                matches!(group.who, Who::Enemies | Who::All(Thing::Enemy(_)))
            }
            _ => false,
        })
    }
}

fn overlap(first: Actor, second: Actor) -> bool {
    first.position.touches(Hitbox::Body, second.position, Hitbox::Body)
}
