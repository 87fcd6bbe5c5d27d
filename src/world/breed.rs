//! Kinds of enemy, as plain data. The gremlin and the hunter are two rows of one table.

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Movement {
    /// Walks straight on, and turns at random when a wall is ahead.
    Wander,
    /// Takes the shortest path to a wizard in sight, and wanders otherwise.
    Chase,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breed {
    pub name: String,
    pub sprite: Sprite,
    pub speed: Speed,
    pub movement: Movement,
    /// How far off it notices the wizard, in pixels and in a straight line.
    pub sight: i32,
    /// What it throws, if anything.
    pub shot: Option<Sprite>,
}

impl Breed {
    /// The breeds that every pack has, in the order of their ids.
    pub fn built_in() -> Vec<Self> {
        let gremlin = Self {
            name: "gremlin".into(),
            sprite: Sprite::Gremlin,
            speed: Speed::ONE_PIXEL,
            movement: Movement::Wander,
            sight: 0,
            shot: Some(Sprite::Slime),
        };
        let hunter = Self {
            name: "hunter".into(),
            sprite: Sprite::Hunter,
            movement: Movement::Chase,
            sight: 160,
            shot: None,
            ..gremlin
        };
        vec![gremlin, hunter]
    }
}
