//! The hero's attacks: which one a key starts, and where it is aimed.

use super::trigger::Attribute;
use super::{Direction, Effect, Event, Point, Power, Shot, ShotKind, Ticks, World};
use crate::world::input::{Key, Keys};

pub(crate) const FROST_COOLDOWN: Ticks = Ticks::seconds(5);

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
        if keys.contains(Key::Fire) && !self.wizard.attack_timer.is_running() && self.can_attack() {
            self.wizard.attack_timer = self.attack_cooldown();
            let direction = self.turn_to_attack(keys);
            let colour = self.inventory.colour;
            if self.can(Power::Sword) {
                self.swing_sword(direction, self.aim_vector(keys).unwrap_or(direction.unit()));
            } else if self.has(Effect::Blast) {
                self.cast(ShotKind::Blast(colour), direction, keys);
            } else if self.can(Power::Bow) {
                self.cast(ShotKind::Arrow(colour), direction, keys);
            } else {
                self.cast(ShotKind::Fireball(colour), direction, keys);
            }
        }
        if keys.contains(Key::Frost)
            && !self.wizard.frost_timer.is_running()
            && self.can(Power::Frost)
        {
            self.wizard.frost_timer = FROST_COOLDOWN;
            let direction = self.turn_to_attack(keys);
            self.cast(ShotKind::Frost, direction, keys);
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

    /// Returns the attack's direction. The hero turns to face it only when on a whole tile.
    fn turn_to_attack(&mut self, keys: Keys) -> Direction {
        let direction = self.aim(keys);
        if self.wizard.position.whole_cell().is_some() && !self.wizard.is_sliding() {
            self.wizard.facing = direction;
        }
        direction
    }

    fn cast(&mut self, kind: ShotKind, direction: Direction, keys: Keys) {
        let from = self.wizard.position;
        let shot = match self.aim_vector(keys) {
            Some(aim_vector) => Shot::at_angle(kind, from, aim_vector),
            None => Shot::new(kind, from, direction),
        };
        let spells =
            if kind == ShotKind::Frost { &mut self.frost_bolts } else { &mut self.fireballs };
        spells.push(shot);
        self.events.push(Event::Cast(kind));
    }
}
