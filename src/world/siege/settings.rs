//! A siege's settings: towers, marchers and waves, as plain data. `pack/siege.rs` has the config
//! key for each field.

use super::ResearchItem;
use crate::assets::sprite::Sprite;
use crate::text::names::names;
use crate::world::trigger::Triggers;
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
    /// Returns the config's word for enemies that travel in this way.
    pub fn travellers(self) -> &'static str {
        match self {
            Self::Walk => "walkers",
            Self::Fly => "fliers",
            Self::Sail => "sailors",
        }
    }
}

/// The extra settings of a breed that marches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Marcher {
    /// This is subtracted from the damage of each hit. A hit still does at least 1.
    pub armour: u32,
    pub travel: Travel,
    pub attack: Option<Attack>,
    pub is_boss: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    pub damage: u32,
    /// The range in pixels. With 0, the marcher attacks only a tower that blocks it.
    pub range: i32,
    pub reload: Ticks,
}

/// Where a tower looks for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AimMode {
    Automatic,
    Row,
    Column,
    /// The tower shoots at the cell that the player has chosen.
    Manual,
}

names!(pub AimMode { Automatic "self", Row "row", Column "column", Manual "hand" });

/// A kind of tower at one of its ranks. Distances are in pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rank {
    pub sprite: Sprite,
    pub bolt: Sprite,
    pub help: Option<String>,
    /// The cost of building the tower, or of upgrading it to this rank.
    pub cost: u32,
    pub health: u32,
    pub range: i32,
    pub damage: u32,
    pub reload: Ticks,
    pub splash: i32,
    /// The percentage of its speed that a target loses.
    pub slow: u32,
    pub slow_time: Ticks,
    /// The coins that the tower earns once per `reload`.
    pub income: u32,
    pub hits: Vec<Travel>,
    pub aims: AimMode,
    /// How many enemies one bolt can hit, one after another.
    pub pierce: u32,
    /// Whether a bolt follows its target. If not, it flies straight and can miss.
    pub is_homing: bool,
}

impl Rank {
    pub fn shoots(&self) -> bool {
        self.damage > 0 || self.slow > 0
    }

    pub fn is_wall(&self) -> bool {
        !self.shoots() && self.income == 0
    }

    pub fn picks_targets(&self) -> bool {
        self.shoots() && self.aims != AimMode::Manual
    }

    pub fn is_manual(&self) -> bool {
        self.shoots() && self.aims == AimMode::Manual
    }

    /// Returns the damage of one hit on an enemy with this `armour`.
    pub fn damage_through(&self, armour: u32) -> u32 {
        through_armour(self.damage, armour)
    }
}

pub(super) fn through_armour(damage: u32, armour: u32) -> u32 {
    damage.saturating_sub(armour).max(1).min(damage)
}

/// An index into the pack's table of tower kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TowerKindId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TowerKind {
    pub name: String,
    /// The first rank is the new tower. Each upgrade adds another.
    pub ranks: Vec<Rank>,
    pub triggers: Triggers,
    /// The kinds that it can be upgraded into from its last rank.
    pub becomes: Vec<TowerKindId>,
    /// The time after one is built until another can be.
    pub recharge: Ticks,
}

/// Returns `roots`, and then every kind that they can become in any number of steps.
pub(crate) fn with_branches(kinds: &[TowerKind], roots: &[TowerKindId]) -> Vec<TowerKindId> {
    let mut found = roots.to_vec();
    for next in 0..roots.len() + kinds.len() {
        let Some(&TowerKindId(index)) = found.get(next) else { break };
        for branch in &kinds[index].becomes {
            if !found.contains(branch) {
                found.push(*branch);
            }
        }
    }
    found
}

/// The towers and research that all the sieges of a pack share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TowerCatalog {
    pub towers: Vec<TowerKind>,
    pub research: Vec<ResearchItem>,
}

impl TowerCatalog {
    /// The towers for sale on a level with no `offers`: all but those that are only upgrades.
    pub fn default_offers(&self) -> Vec<TowerKindId> {
        let kinds = &self.towers;
        let mut all: Vec<_> = (0..kinds.len()).map(TowerKindId).collect();
        let mut bases = all.clone();
        bases.retain(|id| kinds.iter().all(|kind| !kind.becomes.contains(id)));
        let branches = with_branches(kinds, &bases).split_off(bases.len());
        all.retain(|id| !branches.contains(id));
        all
    }
}

/// Marchers of one breed, sent one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub breed: BreedId,
    pub count: u32,
    pub every: Ticks,
    pub delay: Ticks,
    /// The marchers' health, as a percentage of the breed's health.
    pub health: u32,
    /// The number of the gate to use, counted from 1 in reading order.
    pub gate: Option<u32>,
    /// The gates that the marchers use in turn: the chosen gate, or else all that have a route.
    pub gates: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wave {
    pub groups: Vec<Group>,
    pub reward: u32,
}

/// The settings of one level's siege.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SiegeSettings {
    pub coins: u32,
    pub keep: u32,
    /// The towers that can be built. `None` means all but those that are only upgrades.
    pub offers: Option<Vec<TowerKindId>>,
    pub break_time: Ticks,
    pub spell_damage: u32,
    /// If set, the waves repeat forever, and each has this many percent more health.
    pub endless: Option<u32>,
    pub waves: Vec<Wave>,
    pub catalog: Arc<TowerCatalog>,
    /// Whether any enemy on this level can damage towers.
    pub has_attackers: bool,
    /// This is above 0 only when an author tests a level from a later wave.
    pub skipped_waves: usize,
}

impl SiegeSettings {
    pub fn offered(&self) -> Vec<TowerKindId> {
        self.offers.clone().unwrap_or_else(|| self.catalog.default_offers())
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.waves.iter().flat_map(|wave| &wave.groups)
    }

    /// Returns the wave with this number, counted from 1.
    pub fn wave(&self, number: u32) -> Option<&Wave> {
        let index = number.checked_sub(1)? as usize;
        self.waves.get(if self.endless.is_some() { index % self.waves.len() } else { index })
    }

    pub fn wave_count(&self) -> Option<u32> {
        self.endless.is_none().then_some(self.waves.len() as u32)
    }
}
