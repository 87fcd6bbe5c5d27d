//! Research, which the player buys with stars: new towers and permanent boosts. It is applied
//! before anything is built on a level.

use super::{KindId, Plan, Rank, Siege, TowerCatalog, TowerKind};
use crate::world::Ticks;

pub(crate) const MOST_STUDIES: usize = u64::BITS as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ResearchItem {
    pub name: String,
    pub stars: u32,
    /// A tower that cannot be built without this research.
    pub unlocks: Option<KindId>,
    /// The tower that the next five percentages apply to. `None` means all towers.
    pub tower: Option<KindId>,
    pub damage: u32,
    pub range: u32,
    pub haste: u32,
    pub health: u32,
    pub discount: u32,
    /// These two percentages increase what a level starts with.
    pub coins: u32,
    pub keep: u32,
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
pub(super) fn raised(value: u32, percent: u32) -> u32 {
    let hundredths = u64::from(value) * (100 + u64::from(percent));
    u32::try_from((hundredths + 50) / 100).unwrap_or(u32::MAX)
}

impl TowerCatalog {
    pub fn owned(&self, studies: OwnedResearch) -> impl Iterator<Item = &ResearchItem> {
        let all = self.research.iter().enumerate();
        all.filter(move |&(index, _)| studies.has(index)).map(|(_, study)| study)
    }

    pub fn is_unlocked(&self, kind: KindId, studies: OwnedResearch) -> bool {
        let unlocks = |study: &ResearchItem| study.unlocks == Some(kind);
        !self.research.iter().any(unlocks) || self.owned(studies).any(unlocks)
    }

    /// Percentages add up, so the order of research makes no difference.
    pub(super) fn boosted_towers(&self, studies: OwnedResearch) -> Vec<TowerKind> {
        let mut towers = self.towers.clone();
        for (index, kind) in towers.iter_mut().enumerate() {
            let applies =
                |study: &&ResearchItem| study.tower.is_none_or(|only| only == KindId(index));
            let boosts: Vec<_> = self.owned(studies).filter(applies).collect();
            for rank in &mut kind.ranks {
                boost(rank, &boosts);
            }
        }
        towers
    }
}

impl Plan {
    pub(super) fn starting_coins(&self, studies: OwnedResearch) -> u32 {
        raised(self.coins, self.armoury.owned(studies).map(|study| study.coins).sum())
    }

    pub(super) fn starting_keep(&self, studies: OwnedResearch) -> u32 {
        raised(self.keep, self.armoury.owned(studies).map(|study| study.keep).sum())
    }

    /// Returns the towers that this level offers and that are unlocked.
    pub(super) fn shop(&self, studies: OwnedResearch) -> Vec<KindId> {
        let mut shop = self.offered();
        shop.retain(|&kind| self.armoury.is_unlocked(kind, studies));
        shop
    }
}

impl Siege {
    /// Changes the research of an untouched siege. Triggers may have paid coins or hurt the keep
    /// already, and those changes stay.
    pub fn change_research(&mut self, studies: OwnedResearch) {
        let plan = &self.plan;
        let coins = self.coins.saturating_add(plan.starting_coins(studies));
        self.coins = coins.saturating_sub(plan.starting_coins(self.studies));
        let damage = self.full_keep - self.keep;
        self.full_keep = plan.starting_keep(studies);
        self.keep = self.full_keep.saturating_sub(damage).max(1);
        self.kinds = plan.armoury.boosted_towers(studies).into();
        self.shop = plan.shop(studies).into();
        self.studies = studies;
    }
}

fn boost(rank: &mut Rank, studies: &[&ResearchItem]) {
    let total =
        |percent: fn(&ResearchItem) -> u32| studies.iter().map(|study| percent(study)).sum();
    rank.damage = raised(rank.damage, total(|study| study.damage));
    rank.range = raised(rank.range as u32, total(|study| study.range)) as i32;
    rank.health = raised(rank.health, total(|study| study.health));
    let pace = u64::from(raised(100, total(|study| study.haste)));
    rank.reload = Ticks((u64::from(rank.reload.0) * 100 / pace).max(1) as u32);
    let share = 100_u32.saturating_sub(total(|study| study.discount));
    rank.cost = (rank.cost * share / 100).max(1);
}
