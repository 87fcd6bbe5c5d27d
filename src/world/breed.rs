//! Kinds of enemy, as plain data. The gremlin and the hunter are two rows of one table, and a
//! config adds more.

use super::Ticks;
use crate::sprite::Sprite;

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
    Stand,
}

impl Movement {
    pub const NAMES: [(&str, Self); 3] =
        [("wander", Self::Wander), ("chase", Self::Chase), ("stand", Self::Stand)];
}

/// An attack that is signalled first. A breed that has one is a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BossAttack {
    Charge,
    Volley,
}

impl BossAttack {
    pub const NAMES: [(&str, Self); 2] = [("charge", Self::Charge), ("volley", Self::Volley)];
}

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
}

impl Breed {
    /// What a breed is, in all that its config leaves unsaid.
    pub fn plain(name: &str, sprite: Sprite) -> Self {
        Self {
            name: name.into(),
            sprite,
            speed: Speed::ONE_PIXEL,
            health: 1,
            damage: 1,
            movement: Movement::Wander,
            sight: 0,
            shot: None,
            shot_cooldown: None,
            comes_back: false,
            boss_attack: None,
        }
    }

    /// The breeds that every pack has, in the order of their ids.
    pub fn built_in() -> Vec<Self> {
        vec![
            Self {
                shot: Some(Sprite::Slime),
                comes_back: true,
                ..Self::plain("gremlin", Sprite::Gremlin)
            },
            Self {
                movement: Movement::Chase,
                sight: 160,
                comes_back: true,
                ..Self::plain("hunter", Sprite::Hunter)
            },
        ]
    }
}
