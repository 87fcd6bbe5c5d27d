//! What hurts the hero, and the clock that runs out on him.

use super::{Effect, Event, Hitbox, Penalty, ShotKind, Ticks, World};

/// How long he cannot be hurt again after losing hearts.
const GRACE: Ticks = Ticks(90);
const HURRY: Ticks = Ticks::seconds(10);

impl World {
    pub(super) fn can_be_hurt(&self) -> bool {
        !self.has(Effect::Shield) && !self.wizard.grace.is_running() && !self.wizard.is_dashing()
    }

    /// Of all that touch him on one tick, only the worst counts.
    pub(super) fn threaten(&mut self, damage: u32) {
        self.threat = self.threat.max(damage);
    }

    pub(super) fn harm_wizard(&mut self) {
        let (at, level) = (self.wizard.position, &self.level);
        let enemies = self
            .gremlins
            .iter()
            .filter(|enemy| enemy.touches(at, Hitbox::Body))
            .map(|enemy| enemy.breed);
        let throwers =
            self.slimes.iter().filter(|slime| slime.touches(at, Hitbox::Body)).filter_map(
                |slime| match slime.kind {
                    ShotKind::Thrown(breed) => Some(breed),
                    _ => None,
                },
            );
        let worst =
            enemies.chain(throwers).fold(std::mem::take(&mut self.threat), |worst, breed| {
                worst.max(level.breed(breed).damage)
            });
        let mut damage = 0;
        if worst > 0 {
            damage = if self.can_be_hurt() { worst } else { 0 };
            // Where a hit stops the scene the slime stays, to show what it was.
            if self.has(Effect::Shield)
                || (damage > 0 && self.level.rules.penalty == Penalty::Hearts)
            {
                self.destroy_slime(|slime| slime.touches(at, Hitbox::Body));
            }
        }
        if self.runs_out_of_time() {
            damage = damage.max(1);
        }
        if damage > 0 {
            self.events.push(Event::Hurt(damage));
            if self.level.rules.penalty == Penalty::Hearts {
                self.wizard.grace = GRACE;
                self.time_left =
                    self.time_left.filter(|left| left.is_running()).or(self.level.rules.time_limit);
            }
        }
    }

    fn runs_out_of_time(&mut self) -> bool {
        let Some(left) = &mut self.time_left else { return false };
        let is_out = left.expires();
        if *left <= HURRY && left.0 % Ticks::PER_SECOND == 0 {
            self.events.push(Event::Hurry);
        }
        is_out
    }
}
