//! The actions `hurt`, `heal` and `shoot`, and what enemies' shots do to things.

use super::finding::{Area, Scope};
use super::things::Actor;
use super::{Adjustment, Aim, Attribute, Counter, ThingId};
use crate::assets::sprite::Sprite;
use crate::world::{Cell, Event, Hitbox, Point, Shot, ShotKind, Side, TILE, Thing, Tile, World};
use std::mem;

/// `shoot` does nothing while this many shots of its side are flying.
const MAX_SHOTS: usize = 2000;

/// Returns the vector from `thing` to the nearest other of `targets`, or its opposite.
pub(super) fn gap_along(aim: &Aim, targets: &[Actor], thing: Actor) -> Option<Point> {
    let gaps = targets.iter().map(|target| target.position - thing.position);
    let gaps = gaps.filter(|&gap| gap != Point::default());
    let nearest = gaps.min_by_key(|gap| gap.distance_squared(Point::default()))?;
    Some(if let Aim::AwayFrom(_) = aim { Point::default() - nearest } else { nearest })
}

impl World {
    pub(in crate::world) fn hurt_thing(
        &mut self,
        id: ThingId,
        damage: u32,
        attacker: Option<ThingId>,
    ) {
        match id {
            _ if damage == 0 => {}
            ThingId::Hero => self.record_damage(damage),
            ThingId::Gremlin(id) => {
                if let Some(index) = self.gremlin_index(id) {
                    self.damage_member(index, damage, attacker, None);
                    self.remove_marcher_if_beaten(index);
                }
            }
            ThingId::Tower(cell) => self.damage_tower(cell, damage, attacker),
            ThingId::Tile(cell, _) if self.can_change(cell) => {
                self.damage_tile(cell, None, damage, attacker)
            }
            ThingId::Tile(..) => {}
        }
    }

    /// Nothing but the hero is healed beyond its full health.
    pub(super) fn heal(&mut self, thing: Actor, amount: u32) {
        match thing.id {
            ThingId::Hero => self.adjust(Counter::Lives, Adjustment::Add, amount.into()),
            ThingId::Gremlin(id) => {
                let Some(index) = self.gremlin_index(id) else { return };
                let member = &mut self.gremlins[index];
                member.health =
                    member.health.saturating_add(amount).min(member.full_health(&self.level));
            }
            ThingId::Tower(cell) => {
                if let Some(siege) = &mut self.siege {
                    siege.heal_tower(cell, amount);
                }
            }
            ThingId::Tile(cell, _) => {
                if let Some(tile) = self.triggers.own_tile_mut(cell) {
                    let full = self.level.own_tile(tile.id).health.unwrap_or(1);
                    tile.health = (u32::from(tile.health) + amount).min(full) as u16;
                }
            }
        }
    }

    /// Applies a hit to the own tile on `cell`. Returns whether the tile has health to survive it.
    /// If it has not, its base tile takes the hit.
    pub(in crate::world) fn damage_own_tile(
        &mut self,
        cell: Cell,
        damage: u32,
        attacker: Option<ThingId>,
    ) -> bool {
        let Some(own) = self.triggers.own_tile(cell) else { return false };
        let id = self.tile_id(cell);
        let tile = self.tiles[cell];
        let has_health = self.level.own_tile(own.id).health.is_some();
        let left = u32::from(own.health).saturating_sub(damage);
        self.note_hit(id, attacker);
        if let Some(own) = self.triggers.own_tile_mut(cell).filter(|_| has_health && left > 0) {
            own.health = left as u16;
            self.events.push(Event::Deflected(cell.position()));
            return true;
        }
        if has_health || tile.is_breakable() {
            self.note_beaten(id, attacker);
        }
        if has_health && !tile.is_breakable() && tile != Tile::Tower {
            self.remove(self.tile_actor(cell));
            self.events.push(Event::Touched(Tile::Barrel, cell));
        }
        false
    }

    pub(super) fn shoot(&mut self, sprite: Sprite, aim: &Aim, scope: &Scope) {
        let Some(me) = scope.me else { return };
        let me = self.refreshed(me).unwrap_or(me);
        let kind =
            ShotKind::Own { sprite, side: self.side_of(me.kind), damage: self.damage_of(me) };
        let mut shot = match aim {
            Aim::Along(heading) => {
                Shot::new(kind, me.position, scope.direction(*heading, Some(me)))
            }
            Aim::At(group) | Aim::AwayFrom(group) => {
                let Some(gap) = gap_along(aim, &self.find(group, scope), me) else { return };
                Shot::at_angle(kind, me.position, gap)
            }
        };
        // A wall must not stop its own shot.
        if self.tiles[me.cell()].stops_shots() {
            shot.position = shot.position.moved(shot.direction, TILE / 2);
        }
        self.add_shot(shot);
    }

    /// A friend's shot goes with the hero's fireballs, and any other with the slime.
    pub(in crate::world) fn add_shot(&mut self, shot: Shot) {
        let is_friendly = shot.kind.side() == Side::Friend;
        let shots = if is_friendly { &mut self.fireballs } else { &mut self.slimes };
        if shots.len() < MAX_SHOTS {
            shots.push(shot);
            self.events.push(Event::Thrown);
        }
    }

    fn damage_of(&self, thing: Actor) -> u16 {
        let damage = match (thing.kind, thing.id) {
            (Thing::Enemy(breed), ThingId::Gremlin(id)) => {
                let damage = self.level.breed(breed).damage;
                let boosts = self.gremlin_index(id).map(|index| self.gremlins[index].boosts);
                boosts.unwrap_or_default().apply(Attribute::Damage, damage)
            }
            (Thing::Start, _) => self.hero_damage(self.siege.is_some()),
            (_, ThingId::Tower(cell)) => {
                let siege = self.siege.as_deref();
                let damage =
                    siege.and_then(|siege| Some(siege.stats_of(siege.tower_at(cell)?).damage));
                damage.unwrap_or(0).max(1)
            }
            _ => 1,
        };
        damage.try_into().unwrap_or(u16::MAX)
    }

    /// Lets each shot of an enemy or a neutral thing hit a member or an own tile.
    pub(super) fn hit_things_with_slime(&mut self) {
        let mut slimes = mem::take(&mut self.slimes);
        slimes.retain(|slime| self.is_overloaded() || !self.hits_thing(slime));
        self.slimes = slimes;
    }

    fn hits_thing(&mut self, slime: &Shot) -> bool {
        let damage = slime.kind.damage(&self.level);
        let near = self.members_in(Area::around(slime.position.cell(), 1));
        let is_hit = |&index: &usize| {
            let member = &self.gremlins[index];
            member.touches(slime.position, Hitbox::Shot)
                && self.level.breed(member.breed).stops_shots_of(slime.kind.side())
        };
        if let Some(index) = near.into_iter().find(is_hit) {
            self.attack_member(index, slime.kind.side(), damage, None, None);
            self.remove_marcher_if_beaten(index);
        } else {
            // The shot would vanish in this wall on the next tick.
            let wall = slime.next_cell();
            if !self.tiles[wall].stops_shots() || self.triggers.own_tile(wall).is_none() {
                return false;
            }
            self.damage_own_tile(wall, damage, None);
        }
        self.events.push(slime.hit_event());
        true
    }
}
