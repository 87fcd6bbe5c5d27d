//! The hero's attacks: which one a key starts, and where it is aimed.

use super::trigger::Attribute;
use super::{Direction, Effect, Event, Point, Power, Shot, ShotKind, SpellId, Ticks, World};
use crate::world::input::{Key, Keys};

/// Where an attack or a spell goes.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub direction: Direction,
    /// From the hero to the pointer, if the player aims with the mouse.
    vector: Option<Point>,
}

impl Aim {
    pub fn along(direction: Direction) -> Self {
        Self { direction, vector: None }
    }
}

impl World {
    /// Returns the direction closest to where the hero is aiming. A straight dash goes this way.
    pub(super) fn aim(&self, keys: Keys) -> Direction {
        if let Some(aim_vector) = self.aim_vector(keys) {
            return Point::default().direction_to(aim_vector);
        }
        match keys.newest_first().find_map(Key::aim) {
            Some(direction) if self.level.rules.has_mouse_aim => direction,
            _ => self.wizard.facing,
        }
    }

    /// Returns the vector from the hero's centre to the pointer, if the player aims with it.
    pub(super) fn aim_vector(&self, keys: Keys) -> Option<Point> {
        if !self.level.rules.has_mouse_aim || !keys.contains(Key::AtPointer) {
            return None;
        }
        let aim_vector = self.wizard.pointer? - self.wizard.position.middle();
        (aim_vector != Point::default()).then_some(aim_vector)
    }

    pub(super) fn attack(&mut self, keys: Keys) {
        if keys.is_empty() {
            return;
        }
        if keys.contains(Key::Fire) && !self.wizard.attack_timer.is_running() && self.can_attack() {
            self.wizard.attack_timer = self.attack_cooldown();
            let aim = self.turn_to_attack(keys);
            let colour = self.inventory.colour;
            if self.can(Power::Sword) {
                self.swing_sword(aim.direction, aim.vector.unwrap_or(aim.direction.unit()));
            } else if self.has(Effect::Blast) {
                self.shoot_from_hero(ShotKind::Blast(colour), aim);
            } else if self.can(Power::Bow) {
                self.shoot_from_hero(ShotKind::Arrow(colour), aim);
            } else {
                self.shoot_from_hero(ShotKind::Fireball(colour), aim);
            }
        }
        for (index, id) in SpellId::all().enumerate() {
            let is_ready = !self.wizard.spell_timers[index].is_running();
            if keys.contains(Key::of_spell(id)) && is_ready && self.can(Power::Spell(id)) {
                self.wizard.spell_timers[index] = id.spell().cooldown;
                let aim = self.turn_to_attack(keys);
                (id.spell().cast)(self, aim);
            }
        }
    }

    pub(crate) fn attack_cooldown(&self) -> Ticks {
        self.wizard.boosts.reload(self.level.rules.wizard_cooldown)
    }

    /// Returns the damage of one hit by the hero. A siege has its own figure for marchers.
    pub(super) fn hero_damage(&self, is_at_marcher: bool) -> u32 {
        let siege = self.siege.as_ref().filter(|_| is_at_marcher);
        let damage = siege.map_or(self.level.rules.attack, |siege| siege.plan.spell_damage);
        self.wizard.boosts.apply(Attribute::Damage, damage)
    }

    /// The hero turns to face the attack only when on a whole tile.
    fn turn_to_attack(&mut self, keys: Keys) -> Aim {
        let direction = self.aim(keys);
        if self.wizard.position.whole_cell().is_some() && !self.wizard.is_sliding() {
            self.wizard.facing = direction;
        }
        Aim { vector: self.aim_vector(keys), ..Aim::along(direction) }
    }

    pub(super) fn shoot_from_hero(&mut self, kind: ShotKind, aim: Aim) {
        let from = self.wizard.position;
        let shot = match aim.vector {
            Some(aim_vector) => Shot::at_angle(kind, from, aim_vector),
            None => Shot::new(kind, from, aim.direction),
        };
        let spells =
            if kind == ShotKind::Frost { &mut self.frost_bolts } else { &mut self.fireballs };
        spells.push(shot);
        self.events.push(Event::Cast(kind));
    }
}
