//! What each hero can do. The rules, the HUD, the help page and the solver all use this.

use super::World;
use crate::text::names::{Named, names};

/// Who the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hero {
    /// Walks, and casts fireballs and frost bolts.
    Wizard,
    /// Walks, and swings a sword.
    Knight,
    /// Bounces.
    Ball,
    /// Walks, and shoots arrows that pierce.
    Ranger,
}

names!(pub Hero { Wizard "wizard", Knight "knight", Ball "ball", Ranger "ranger" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    Walk,
    Steer,
    Fireball,
    Frost,
    Sword,
    Bow,
    Dash,
}

#[cfg(test)]
impl Power {
    pub const ALL: [Self; 7] =
        [Self::Walk, Self::Steer, Self::Fireball, Self::Frost, Self::Sword, Self::Bow, Self::Dash];
}

impl Hero {
    #[inline]
    fn has(self, power: Power) -> bool {
        use Power::*;
        match self {
            Self::Wizard => matches!(power, Walk | Fireball | Frost | Dash),
            Self::Knight => matches!(power, Walk | Sword | Dash),
            Self::Ball => matches!(power, Steer),
            Self::Ranger => matches!(power, Walk | Bow | Dash),
        }
    }

    /// The player can choose between the heroes that walk. The ball plays only its own levels.
    pub(crate) fn walks(self) -> bool {
        self.has(Power::Walk)
    }

    pub(crate) fn walker_named(name: &str) -> Option<Self> {
        Self::named(name).filter(|hero| hero.walks())
    }
}

impl World {
    /// Returns whether the hero has `power` on this level. Cooldowns are ignored.
    pub(crate) fn can(&self, power: Power) -> bool {
        let is_allowed = power != Power::Dash || self.level.rules.dash_cooldown.is_some();
        self.wizard.hero.has(power) && is_allowed
    }

    /// Returns whether the fire key does anything.
    pub(crate) fn can_attack(&self) -> bool {
        self.can(Power::Fireball) || self.can(Power::Sword) || self.can(Power::Bow)
    }
}
