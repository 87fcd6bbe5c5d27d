//! What the hero does with his hands: spells, and the knight's sword.

use super::{Direction, Effect, Event, Point, Power, Shot, ShotKind, TILE, Ticks, World};
use crate::input::{Key, Keys};

pub(crate) const FROST_COOLDOWN: Ticks = Ticks::seconds(5);
/// From the knight's middle to an enemy's, in pixels.
const SWORD_REACH: i32 = 38;
/// The arc is a little more than a half circle: it reaches this far behind him.
const SWORD_BACKSWING: i32 = 6;

impl World {
    /// The way that attacks and dashes go.
    pub(super) fn aim(&self, keys: Keys) -> Direction {
        keys.newest_first()
            .find_map(Key::aim)
            .filter(|_| self.level.rules.has_mouse_aim)
            .unwrap_or(self.wizard.facing)
    }

    pub(super) fn attack(&mut self, keys: Keys) {
        if keys.contains(Key::Fire) && !self.wizard.mana_wait.is_running() && self.can_attack() {
            self.wizard.mana_wait = self.level.rules.wizard_cooldown;
            let way = self.turn_to_attack(keys);
            let colour = self.inventory.colour;
            if self.can(Power::Sword) {
                self.swing_sword(way);
            } else if self.has(Effect::Blast) {
                self.cast(ShotKind::Blast(colour), way);
            } else {
                self.cast(ShotKind::Fireball(colour), way);
            }
        }
        if keys.contains(Key::Frost)
            && !self.wizard.frost_wait.is_running()
            && self.can(Power::Frost)
        {
            self.wizard.frost_wait = FROST_COOLDOWN;
            let way = self.turn_to_attack(keys);
            self.cast(ShotKind::Frost, way);
        }
    }

    /// Between tiles he must keep facing the way he walks.
    fn turn_to_attack(&mut self, keys: Keys) -> Direction {
        let way = self.aim(keys);
        if self.wizard.position.whole_cell().is_some() && !self.wizard.is_dashing() {
            self.wizard.facing = way;
        }
        way
    }

    fn cast(&mut self, kind: ShotKind, way: Direction) {
        let spells =
            if kind == ShotKind::Frost { &mut self.frost_bolts } else { &mut self.fireballs };
        spells.push(Shot::new(kind, self.wizard.position, way));
        self.events.push(Event::Cast(kind));
    }

    /// Hits every enemy and shot in the arc, and the tile in front as a fireball would.
    fn swing_sword(&mut self, way: Direction) {
        let at = self.wizard.position;
        let tiles = self.tiles.clone();
        let is_in_arc = |target: Point| {
            at.distance_squared(target) <= SWORD_REACH.pow(2)
                && (target - at).along(way) >= -SWORD_BACKSWING
                && tiles.has_way_round(at.cell(), target.cell())
        };
        self.events.push(Event::Swung { at, way });
        self.destroy_slime(|slime| is_in_arc(slime.position));
        let ahead = at.moved(way, TILE).cell();
        self.strike_tile(ahead, Some(self.inventory.colour));
        if self.has(Effect::Blast) {
            self.blast(ahead);
        } else {
            self.strike_enemies(|enemy| is_in_arc(enemy.position), Some(way));
        }
    }
}
