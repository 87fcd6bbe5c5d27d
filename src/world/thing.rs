//! The kinds of thing that a map, a legend or a trigger can name.

use super::siege::TowerKindId;
use super::trigger::Triggers;
use super::{BreedId, Effect, Tile};
use crate::assets::sprite::Sprite;

/// A kind of thing that can be on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Tile(Tile),
    /// One of the author's own tiles, with the built-in tile whose rules it follows.
    OwnTile(OwnTileId, Tile),
    /// A pad that always gives this effect.
    PadOf(Effect),
    /// The hero. On a map, this is where the hero starts.
    Start,
    /// A member of a breed, on any side.
    Enemy(BreedId),
    Tower(TowerKindId),
}

impl Thing {
    pub const FLOOR: Self = Self::Tile(Tile::Floor);
    pub const STONE: Self = Self::Tile(Tile::Stone);

    /// Returns this thing's tile, or floor for a thing that stands on a tile.
    pub fn tile(self) -> Tile {
        match self {
            Self::Tile(tile) | Self::OwnTile(_, tile) => tile,
            Self::PadOf(_) => Tile::Pad,
            Self::Start | Self::Enemy(_) | Self::Tower(_) => Tile::Floor,
        }
    }

    pub fn is_tile(self) -> bool {
        matches!(self, Self::Tile(_) | Self::OwnTile(..) | Self::PadOf(_))
    }

    /// Returns whether a trigger can add it to the map.
    pub fn can_be_placed(self) -> bool {
        !matches!(self, Self::Start | Self::Tile(Tile::Door))
    }

    /// Returns whether an author has made it.
    pub fn is_own(self) -> bool {
        match self {
            Self::OwnTile(..) | Self::Tower(_) => true,
            Self::Enemy(breed) => breed != BreedId::GREMLIN && breed != BreedId::HUNTER,
            Self::Tile(_) | Self::PadOf(_) | Self::Start => false,
        }
    }

    pub fn effect(self) -> Option<Effect> {
        if let Self::PadOf(effect) = self { Some(effect) } else { None }
    }
}

/// An index into the pack's table of own tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct OwnTileId(pub u8);

/// A kind of tile that an author has made. The map holds its `base` tile, so every rule for that
/// tile applies to it too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnTile {
    pub name: String,
    /// `None` means that it looks like the tile that it is `like`.
    pub sprite: Option<Sprite>,
    pub help: Option<String>,
    /// Whether it is explained when the hero is near, and listed in the HUD once the hero has it.
    pub is_reward: bool,
    pub like: Tile,
    /// `None` means as solid as the tile that it is `like`.
    pub is_solid: Option<bool>,
    /// `None` means that attacks do only what they do to the base tile.
    pub health: Option<u32>,
    pub triggers: Triggers,
}

impl OwnTile {
    pub fn may_go(&self) -> bool {
        self.health.is_some() || !self.triggers.is_empty()
    }

    /// Returns the built-in tile that is drawn for it. With a picture of its own, that is plain ground.
    pub fn backing(&self) -> Tile {
        match (self.sprite, self.like) {
            (None, like) | (_, like @ (Tile::Road | Tile::Turf | Tile::Water)) => like,
            (Some(_), _) => Tile::Floor,
        }
    }

    pub fn base(&self) -> Tile {
        match self.is_solid {
            Some(true) if !self.like.is_wall() => Tile::Stone,
            Some(false) if self.like.is_wall() => Tile::Floor,
            _ => self.like,
        }
    }
}
