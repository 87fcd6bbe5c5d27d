//! The wizard's spells, apart from the fireball. A spell is one row of `SPELLS` and one function.
//! Its keys, its word in scripts and configs, its cooldown bar, its help and the solver's use of it
//! all come from the row.

use super::attacks::Aim;
use super::{ShotKind, Ticks, World};
use crate::assets::sprite::Sprite;

pub(crate) struct Spell {
    /// One word in lower case, for scripts, the config's `powers` and the HUD.
    pub name: &'static str,
    /// A letter, and a second key that is no letter. `\n` is Enter. Sieges use most keys, but
    /// `q`, `y`, `h`, `[` and `]` are free.
    pub keys: [char; 2],
    pub cooldown: Ticks,
    pub sprite: Sprite,
    /// One short sentence for the help page.
    pub help: &'static str,
    /// This runs when a key of the spell is held and its cooldown is over.
    pub(super) cast: fn(&mut World, Aim),
}

/// Add a new spell at the end.
pub(crate) const SPELLS: &[Spell] = &[
    // The frost bolt.
    Spell {
        name: "frost",
        keys: ['f', '\n'],
        cooldown: Ticks::seconds(5),
        sprite: Sprite::FrostBolt,
        help: "It freezes enemies for 4 seconds.",
        cast: cast_frost,
    },
];

fn cast_frost(world: &mut World, aim: Aim) {
    world.shoot_from_hero(ShotKind::Frost, aim);
}

/// The index of a row of `SPELLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpellId(pub u8);

impl SpellId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SPELLS.len() as u8).map(Self)
    }

    pub const fn spell(self) -> &'static Spell {
        &SPELLS[self.0 as usize]
    }
}
