//! Kinds of enemy, as plain data. The gremlin and the hunter are two rows of one table, and a
//! config adds more.

use super::Ticks;
use super::siege::Marcher;
use crate::assets::sprite::Sprite;
use crate::text::names::names;

/// A breed's place in its level's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BreedId(pub u8);

impl BreedId {
    pub const GREMLIN: Self = Self(0);
    pub const HUNTER: Self = Self(1);
}

/// Hundredths of a pixel a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed(pub u16);

impl Speed {
    pub const ONE_PIXEL: Self = Self(100);
    /// That of a shot. Anything faster would outrun its own.
    pub const FASTEST: Self = Self(400);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movement {
    /// Walks straight on, and turns at random when a wall is ahead.
    Wander,
    /// Takes the shortest path to a hero in sight, and wanders otherwise.
    Chase,
    /// Chases, and stands still otherwise.
    Lurk,
    Stand,
    /// Makes for the keep when a wave sends it, and wanders otherwise.
    March,
}

names!(pub Movement { Wander "wander", Chase "chase", Lurk "lurk", Stand "stand", March "march" });

impl Movement {
    pub fn chases(self) -> bool {
        matches!(self, Self::Chase | Self::Lurk)
    }
}

/// An attack that is signalled first. A breed that has one is a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BossAttack {
    Charge,
    Volley,
}

names!(pub BossAttack { Charge "charge", Volley "volley" });

/// What the hero gains by beating one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reward {
    Heart,
    Speed,
}

names!(pub Reward { Heart "heart", Speed "speed" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breed {
    pub name: String,
    pub sprite: Sprite,
    pub speed: Speed,
    /// The hits that it takes to beat it.
    pub health: u32,
    /// The hearts that its touch or its shot costs.
    pub damage: u32,
    pub movement: Movement,
    /// How far off it notices the hero, in pixels and in a straight line. With none it throws
    /// blindly, the way it is moving.
    pub sight: i32,
    /// What it throws, if anything.
    pub shot: Option<Sprite>,
    /// With none, the level's `enemy_cooldown`.
    pub shot_cooldown: Option<Ticks>,
    /// Whether it reappears when it is beaten.
    pub comes_back: bool,
    pub boss_attack: Option<BossAttack>,
    /// The points for beating it, which in a siege are coins too.
    pub bounty: u32,
    pub gift: Option<Reward>,
    /// The tiles that its touch throws the hero back.
    pub knockback: u32,
    /// The least `attack` that hurts it.
    pub immune_below: u32,
    /// Whether the exit is shut while it lives.
    pub guards: bool,
    pub marcher: Marcher,
}
