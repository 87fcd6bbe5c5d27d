//! Research, which the player buys with stars: new towers and permanent boosts. It is applied
//! before anything is built on a level.

use super::{Rank, Siege, SiegeSettings, TowerCatalog, TowerKind, TowerKindId, with_branches};
use crate::text::titled;
use crate::world::Ticks;

pub(crate) const MAX_RESEARCH_ITEMS: usize = u64::BITS as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ResearchItem {
    pub name: String,
    /// The name on the screen. Saved progress has `name`, so this one may change freely.
    pub label: Option<String>,
    pub stars: u32,
    /// A tower that cannot be built without this research.
    pub unlocks: Option<TowerKindId>,
    /// The tower that the first five percentages apply to. `None` means all towers.
    pub tower: Option<TowerKindId>,
    /// Whether the percentages also apply to every kind that `tower` can become.
    pub includes_branches: bool,
    pub damage: u32,
    pub range: u32,
    pub haste: u32,
    pub health: u32,
    pub discount: u32,
    /// These two percentages increase what a level starts with.
    pub coins: u32,
    pub keep: u32,
}

impl ResearchItem {
    pub fn title(&self) -> String {
        self.label.clone().unwrap_or_else(|| titled(&self.name))
    }

    fn applies_to(&self, kind: TowerKindId, kinds: &[TowerKind]) -> bool {
        match self.tower {
            None => true,
            Some(only) if self.includes_branches => with_branches(kinds, &[only]).contains(&kind),
            Some(only) => only == kind,
        }
    }
}

/// The research that the player owns. Each bit stands for one index in the pack's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OwnedResearch(u64);

impl OwnedResearch {
    pub fn has(self, index: usize) -> bool {
        self.0 & (1 << index) != 0
    }

    pub fn with(self, index: usize) -> Self {
        Self(self.0 | (1 << index))
    }

    pub fn without(self, index: usize) -> Self {
        Self(self.0 & !(1 << index))
    }
}

/// Returns `value` increased by `percent`, rounded to the nearest whole number.
pub(super) fn plus_percent(value: u32, percent: u32) -> u32 {
    let hundredths = u64::from(value) * (100 + u64::from(percent));
    u32::try_from((hundredths + 50) / 100).unwrap_or(u32::MAX)
}

impl TowerCatalog {
    pub fn owned(&self, research: OwnedResearch) -> impl Iterator<Item = &ResearchItem> {
        let all = self.research.iter().enumerate();
        all.filter(move |&(index, _)| research.has(index)).map(|(_, item)| item)
    }

    pub fn is_unlocked(&self, kind: TowerKindId, research: OwnedResearch) -> bool {
        let unlocks = |item: &ResearchItem| item.unlocks == Some(kind);
        !self.research.iter().any(unlocks) || self.owned(research).any(unlocks)
    }

    /// Percentages add up, so the order of research makes no difference.
    pub(super) fn boosted_towers(&self, research: OwnedResearch) -> Vec<TowerKind> {
        let mut towers = self.towers.clone();
        for (index, kind) in towers.iter_mut().enumerate() {
            let applies = |item: &&ResearchItem| item.applies_to(TowerKindId(index), &self.towers);
            let boosts: Vec<_> = self.owned(research).filter(applies).collect();
            for rank in &mut kind.ranks {
                boost(rank, &boosts);
            }
        }
        towers
    }
}

impl SiegeSettings {
    pub(super) fn starting_coins(&self, research: OwnedResearch) -> u32 {
        plus_percent(self.coins, self.catalog.owned(research).map(|item| item.coins).sum())
    }

    pub(super) fn starting_keep(&self, research: OwnedResearch) -> u32 {
        plus_percent(self.keep, self.catalog.owned(research).map(|item| item.keep).sum())
    }

    /// Returns the towers that this level offers and that are unlocked.
    pub(super) fn shop(&self, research: OwnedResearch) -> Vec<TowerKindId> {
        let mut shop = self.offered();
        shop.retain(|&kind| self.catalog.is_unlocked(kind, research));
        shop
    }
}

impl Siege {
    /// Changes the research of an untouched siege. Triggers may have paid coins or hurt the keep
    /// already, and those changes stay.
    pub fn change_research(&mut self, research: OwnedResearch) {
        let plan = &self.plan;
        let coins = self.coins.saturating_add(plan.starting_coins(research));
        self.coins = coins.saturating_sub(plan.starting_coins(self.owned_research));
        let damage = self.max_keep - self.keep;
        self.max_keep = plan.starting_keep(research);
        self.keep = self.max_keep.saturating_sub(damage).max(1);
        self.kinds = plan.catalog.boosted_towers(research).into();
        self.shop = plan.shop(research).into();
        self.owned_research = research;
    }
}

fn boost(rank: &mut Rank, research: &[&ResearchItem]) {
    let total = |percent: fn(&ResearchItem) -> u32| research.iter().map(|item| percent(item)).sum();
    rank.damage = plus_percent(rank.damage, total(|item| item.damage));
    rank.range = plus_percent(rank.range as u32, total(|item| item.range)) as i32;
    rank.health = plus_percent(rank.health, total(|item| item.health));
    let pace = u64::from(plus_percent(100, total(|item| item.haste)));
    rank.reload = Ticks((u64::from(rank.reload.0) * 100 / pace).max(1) as u32);
    let share = 100_u32.saturating_sub(total(|item| item.discount));
    rank.cost = (rank.cost * share / 100).max(1);
}
