//! What each hero can do. The rules, the HUD, the help page and the solver all use this.

use super::spells::{SPELLS, SpellId};
use super::{Point, Rules, Ticks, World};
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
    /// The level has no hero. [`World::wizard`] then takes no part in play.
    None,
}

names!(pub Hero { Wizard "wizard", Knight "knight", Ball "ball", Ranger "ranger", None "none" });

/// The time between two dashes, if `powers` has the dash and the level gives no cooldown.
const DASH_COOLDOWN: Ticks = Ticks::seconds(1);
/// This is further from any map than any enemy can see.
const NOWHERE: Point = Point::new(-10_000, -10_000);

/// A word of the config's `powers`. `Fire` is any hero's attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PowerChoice {
    Fire,
    Spell(SpellId),
    Dash,
}

impl Named for PowerChoice {
    const WORDS: &[(Self, &str)] = &{
        let mut words = [(Self::Dash, "dash"); SPELLS.len() + 2];
        words[0] = (Self::Fire, "fire");
        let mut index = 0;
        while index < SPELLS.len() {
            words[index + 1] = (Self::Spell(SpellId(index as u8)), SPELLS[index].name);
            index += 1;
        }
        words
    };

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(choice, _)| *choice == self).map_or("", |(_, word)| word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    Walk,
    Steer,
    Fireball,
    Spell(SpellId),
    Sword,
    Bow,
    Dash,
    /// The attack key does only what the hero's `on fire` triggers say.
    Use,
}

impl Hero {
    #[inline]
    fn has(self, power: Power) -> bool {
        use Power::*;
        match self {
            Self::Wizard => matches!(power, Walk | Fireball | Spell(_) | Dash),
            Self::Knight => matches!(power, Walk | Sword | Dash),
            Self::Ball => matches!(power, Steer),
            Self::Ranger => matches!(power, Walk | Bow | Dash),
            Self::None => false,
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

impl Rules {
    /// Returns whether the level lets a hero use `power`, if the hero has it.
    pub fn allows(&self, power: Power) -> bool {
        let choice = match power {
            Power::Walk | Power::Steer | Power::Use => return true,
            Power::Fireball | Power::Sword | Power::Bow => PowerChoice::Fire,
            Power::Spell(id) => PowerChoice::Spell(id),
            Power::Dash => PowerChoice::Dash,
        };
        match &self.powers {
            Some(powers) => powers.contains(&choice),
            None => power != Power::Dash || self.dash_cooldown.is_some(),
        }
    }

    pub fn hero_can_attack(&self) -> bool {
        self.has_walking_hero() && self.allows(Power::Fireball)
    }

    /// Returns the time between two dashes, or `None` if the level has no dash.
    pub fn dash_time(&self) -> Option<Ticks> {
        self.allows(Power::Dash).then(|| self.dash_cooldown.unwrap_or(DASH_COOLDOWN))
    }
}

impl World {
    pub(crate) fn has_hero(&self) -> bool {
        self.wizard.hero != Hero::None
    }

    /// Returns the hero's position for measuring distances. With no hero, nothing is near it. It
    /// may be off the map, so it has no cell.
    pub(crate) fn hero_or_nowhere(&self) -> Point {
        if self.has_hero() { self.wizard.position } else { NOWHERE }
    }

    /// Returns whether the hero has `power` on this level. Cooldowns are ignored.
    pub(crate) fn can(&self, power: Power) -> bool {
        match power {
            Power::Use => self.has_hero() && !self.can_attack() && self.has_fire_trigger(),
            _ => self.wizard.hero.has(power) && self.level.rules.allows(power),
        }
    }

    /// Returns whether the hero has a built-in attack.
    pub(crate) fn can_attack(&self) -> bool {
        self.can(Power::Fireball) || self.can(Power::Sword) || self.can(Power::Bow)
    }
}
