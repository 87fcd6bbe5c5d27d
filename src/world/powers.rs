//! What each hero can do. The rules, the HUD, the help page and the solver all ask here.

use super::{Hero, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    Walk,
    Steer,
    Fireball,
    Frost,
    Sword,
    Dash,
}

impl Power {
    pub const ALL: [Self; 6] =
        [Self::Walk, Self::Steer, Self::Fireball, Self::Frost, Self::Sword, Self::Dash];
}

impl World {
    /// Whether the hero has `power` on this level, ready or not.
    pub(crate) fn can(&self, power: Power) -> bool {
        let hero = self.wizard.hero;
        match power {
            Power::Walk => hero != Hero::Ball,
            Power::Steer => hero == Hero::Ball,
            Power::Fireball | Power::Frost => hero == Hero::Wizard,
            Power::Sword => hero == Hero::Knight,
            Power::Dash => hero != Hero::Ball && self.level.rules.dash_cooldown.is_some(),
        }
    }

    /// Whether the fire key does anything.
    pub(crate) fn can_attack(&self) -> bool {
        self.can(Power::Fireball) || self.can(Power::Sword)
    }
}
