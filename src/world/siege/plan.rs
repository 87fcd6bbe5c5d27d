//! A siege as its author wrote it: towers, marchers and waves, as plain data. `pack/siege.rs` has
//! a row for each field.

use super::ResearchItem;
use crate::assets::sprite::Sprite;
use crate::text::names::names;
use crate::world::{BreedId, Cell, Ticks};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Walk,
    Fly,
    Sail,
}

names!(pub Travel { Walk "walk", Fly "fly", Sail "sail" });

impl Travel {
    /// Those who go this way.
    pub fn travellers(self) -> &'static str {
        match self {
            Self::Walk => "walkers",
            Self::Fly => "fliers",
            Self::Sail => "sailors",
        }
    }
}

/// What a breed that marches has besides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Marcher {
    /// Taken off each hit, which still does 1.
    pub armour: u32,
    pub travel: Travel,
    pub attack: Option<Attack>,
    pub is_boss: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    pub damage: u32,
    /// In pixels. With none, it hits only a tower that is in its way.
    pub range: i32,
    pub reload: Ticks,
}

/// Where a tower looks for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aims {
    Itself,
    Row,
    Column,
    /// At the player's mark.
    Hand,
}

names!(pub Aims { Itself "self", Row "row", Column "column", Hand "hand" });

/// A kind of tower at one of its ranks. Distances are in pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rank {
    pub sprite: Sprite,
    pub bolt: Sprite,
    pub help: Option<String>,
    /// Of building it, or of the upgrade to it.
    pub cost: u32,
    pub health: u32,
    pub range: i32,
    pub damage: u32,
    pub reload: Ticks,
    pub splash: i32,
    /// The percentage of its speed that a target loses.
    pub slow: u32,
    pub slow_time: Ticks,
    /// Coins for each `reload`.
    pub income: u32,
    pub hits: Vec<Travel>,
    pub aims: Aims,
}

impl Rank {
    pub fn shoots(&self) -> bool {
        self.damage > 0 || self.slow > 0
    }

    pub fn is_wall(&self) -> bool {
        !self.shoots() && self.income == 0
    }

    pub fn picks_targets(&self) -> bool {
        self.shoots() && self.aims != Aims::Hand
    }

    pub fn shoots_by_hand(&self) -> bool {
        self.shoots() && self.aims == Aims::Hand
    }

    /// What one hit does through `armour`.
    pub fn damage_through(&self, armour: u32) -> u32 {
        through_armour(self.damage, armour)
    }
}

pub(super) fn through_armour(damage: u32, armour: u32) -> u32 {
    damage.saturating_sub(armour).max(1).min(damage)
}

/// A kind of tower's place in its pack's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KindId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TowerKind {
    pub name: String,
    /// As it is built, and then after each upgrade.
    pub ranks: Vec<Rank>,
}

/// What all the sieges of a pack share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TowerCatalog {
    pub towers: Vec<TowerKind>,
    pub research: Vec<ResearchItem>,
}

/// Marchers of one breed, sent one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub breed: BreedId,
    pub count: u32,
    pub every: Ticks,
    pub delay: Ticks,
    /// A percentage of the breed's.
    pub health: u32,
    /// Counted from 1, in reading order.
    pub gate: Option<u32>,
    /// Those that it takes in turn: the one named, or else all that suit it.
    pub gates: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wave {
    pub groups: Vec<Group>,
    pub reward: u32,
}

/// One level's siege.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub coins: u32,
    pub keep: u32,
    /// With none, every tower of the pack.
    pub offers: Option<Vec<KindId>>,
    pub break_time: Ticks,
    pub spell_damage: u32,
    /// The percentage by which each wave's health grows, where the waves repeat for ever.
    pub endless: Option<u32>,
    pub waves: Vec<Wave>,
    pub armoury: Arc<TowerCatalog>,
    /// Whether any tower can be hurt here.
    pub has_attackers: bool,
    /// Only an author's test skips any.
    pub skipped_waves: usize,
}

impl Plan {
    pub fn offered(&self) -> Vec<KindId> {
        self.offers.clone().unwrap_or_else(|| (0..self.armoury.towers.len()).map(KindId).collect())
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.waves.iter().flat_map(|wave| &wave.groups)
    }

    /// Counted from 1.
    pub fn wave(&self, number: u32) -> Option<&Wave> {
        let index = number.checked_sub(1)? as usize;
        self.waves.get(if self.endless.is_some() { index % self.waves.len() } else { index })
    }

    pub fn wave_count(&self) -> Option<u32> {
        self.endless.is_none().then_some(self.waves.len() as u32)
    }
}
