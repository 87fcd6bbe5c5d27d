//! What hurts the hero.

use super::trigger::ThingId;
use super::{Effect, Event, Gremlin, Hitbox, MoveState, Penalty, Side, Ticks, World};
use crate::world::input::{Key, Keys};
use std::mem;

/// How long the hero cannot be hurt after losing hearts.
const INVULNERABLE_TIME: Ticks = Ticks(90);

impl World {
    pub(super) fn can_be_hurt(&self) -> bool {
        !self.has(Effect::Shield)
            && !self.wizard.invulnerable_time.is_running()
            && !self.wizard.is_dashing()
    }

    /// Records damage to the hero. Only the highest damage of each tick counts.
    pub(super) fn record_damage(&mut self, damage: u32) {
        self.tile_damage = self.tile_damage.max(damage);
    }

    pub(super) fn damage_wizard(&mut self, keys: Keys) {
        let at = self.wizard.position;
        let worst = self.highest_damage();
        let mut damage = 0;
        if worst > 0 {
            let is_hit = self.can_be_hurt() && !keys.contains(Key::Unhurtable);
            // If the hit pauses the game, the slime stays, so the player can see what hit.
            let keeps_playing =
                self.level.rules.penalty() == Penalty::Hearts || self.siege.is_some();
            if self.has(Effect::Shield) || (is_hit && keeps_playing) {
                self.destroy_slime(|slime| slime.touches(at, Hitbox::Body));
            }
            if is_hit {
                let attacker = self.touching_enemies().next().map(|it| ThingId::Gremlin(it.id()));
                self.note_hit(ThingId::Hero, attacker);
            }
            if is_hit && self.siege.is_some() {
                self.stun_hero();
            } else if is_hit {
                damage = worst;
            }
        }
        if self.runs_out_of_time() {
            damage = damage.max(1);
        }
        if damage > 0 {
            self.hurt(damage);
        }
    }

    fn highest_damage(&mut self) -> u32 {
        let at = self.wizard.position;
        let mut worst = mem::take(&mut self.tile_damage);
        if !self.has_hero() {
            return worst;
        }
        for enemy in self.touching_enemies() {
            worst = worst.max(enemy.damage(&self.level));
        }
        for slime in self.slimes.iter().filter(|slime| slime.touches(at, Hitbox::Body)) {
            worst = worst.max(slime.kind.damage(&self.level));
        }
        worst
    }

    fn touching_enemies(&self) -> impl Iterator<Item = &Gremlin> {
        let at = self.wizard.position;
        self.gremlins
            .iter()
            .filter(move |it| it.touches(at, Hitbox::Body) && it.side == Side::Enemy)
    }

    /// Knocks the hero back. Of the enemies that touch, the one with most `knockback` counts.
    fn knock_hero_back(&mut self) {
        let at = self.wizard.position;
        let touching = self.touching_enemies();
        let knockbacks =
            touching.map(|enemy| (self.level.breed(enemy.breed).knockback, enemy.position));
        let Some((tiles, from)) = knockbacks.max_by_key(|&(tiles, _)| tiles) else { return };
        let direction = from.direction_to(at);
        // From a whole tile, starting the slide uses up one step, so one more is needed.
        let is_on_a_tile = at.in_lane(direction).whole_cell().is_some();
        if tiles > 0 && self.wizard.hero.walks() {
            let tiles_left = if is_on_a_tile { tiles } else { tiles - 1 };
            self.slide(direction, MoveState::KnockedBack(tiles_left as u8));
        }
    }

    #[cold]
    fn hurt(&mut self, damage: u32) {
        self.events.push(Event::Hurt(damage));
        if self.level.rules.penalty() == Penalty::Hearts {
            self.wizard.invulnerable_time = INVULNERABLE_TIME;
            self.knock_hero_back();
            if self.time_left == Some(Ticks::ZERO) {
                self.time_left = self.level.rules.time_limit;
            }
        }
    }
}
