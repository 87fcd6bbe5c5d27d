//! What triggers can do to a siege's towers, marchers and keep.

use super::{Preference, Rank, Siege, SiegeEvent, Tower, TowerKindId};
use crate::world::trigger::{Attribute, Boosts, ThingId, ThingState};
use crate::world::{Cell, Thing, Tile, World};
use std::borrow::Cow;

impl Tower {
    /// Creates a tower that has cost nothing yet.
    pub(super) fn new(kind: TowerKindId, rank: &Rank, cell: Cell, world: &World) -> Self {
        Self {
            cell,
            kind,
            rank: 0,
            health: rank.health,
            preference: Preference::First,
            removed_at: None,
            ground: world.tiles[cell],
            spent: 0,
            is_used: false,
            shoots_at: world.age,
            earns_at: world.age.after(rank.reload),
            state: ThingState::new(world.age),
            boosts: Boosts::default(),
        }
    }
}

impl Siege {
    /// Returns the tower's rank, with what `change` has done to it.
    pub fn stats_of(&self, tower: &Tower) -> Cow<'_, Rank> {
        let rank = self.rank_of(tower);
        if tower.boosts.is_none() {
            return Cow::Borrowed(rank);
        }
        Cow::Owned(Rank {
            damage: tower.boosts.apply(Attribute::Damage, rank.damage),
            range: tower.boosts.range(rank.range),
            reload: tower.boosts.reload(rank.reload),
            ..rank.clone()
        })
    }

    pub(in crate::world) fn tower_at_mut(&mut self, cell: Cell) -> Option<&mut Tower> {
        self.towers.iter_mut().find(|tower| tower.cell == cell)
    }

    pub(in crate::world) fn heal_tower(&mut self, cell: Cell, amount: u32) {
        let Some(index) = self.index_of_tower(cell) else { return };
        let full = self.rank_of(&self.towers[index]).health;
        let tower = &mut self.towers[index];
        tower.health = tower.health.saturating_add(amount).min(full);
    }

    /// A keep that is given more than its full health has that as its full health.
    pub(in crate::world) fn set_keep(&mut self, health: u32) {
        const MAX_KEEP: u32 = 100_000_000;
        self.keep = health.min(MAX_KEEP);
        self.max_keep = self.max_keep.max(self.keep);
    }
}

impl World {
    /// Adds the towers that are drawn on the map.
    pub(super) fn add_placed_towers(&mut self) {
        for &(cell, thing) in &self.level.clone().placed {
            if let Thing::Tower(kind) = thing {
                self.add_free_tower(kind, cell);
            }
        }
    }

    pub(in crate::world) fn add_free_tower(&mut self, kind: TowerKindId, cell: Cell) {
        let Some(siege) = &self.siege else { return };
        let tower = Tower::new(kind, &siege.kinds[kind.0].ranks[0], cell, self);
        self.add_tower(tower);
    }

    fn add_tower(&mut self, tower: Tower) {
        self.set_tile(tower.cell, Tile::Tower);
        if let Some(siege) = &mut self.siege {
            siege.towers.push(tower);
        }
    }

    /// Takes a tower off the map at once, with no refund.
    pub(in crate::world) fn remove_tower(&mut self, cell: Cell) -> Option<Tower> {
        self.end_boosts(|boost| boost.thing == ThingId::Tower(cell));
        let siege = self.siege.as_mut()?;
        self.triggers.work += siege.towers.len() as u32 / 4;
        let tower = siege.towers.remove(siege.index_of_tower(cell)?);
        self.set_tile(cell, tower.ground);
        Some(tower)
    }

    pub(in crate::world) fn move_tower(&mut self, from: Cell, to: Cell) {
        if let Some(tower) = self.remove_tower(from) {
            self.add_tower(Tower { cell: to, ground: self.tiles[to], ..tower });
        }
    }

    pub(in crate::world) fn damage_tower(
        &mut self,
        cell: Cell,
        damage: u32,
        attacker: Option<ThingId>,
    ) {
        self.note_hit(ThingId::Tower(cell), attacker);
        let Some(tower) = self.siege.as_mut().and_then(|siege| siege.tower_at_mut(cell)) else {
            return;
        };
        tower.health = tower.health.saturating_sub(damage);
        tower.is_used = true;
        if tower.health == 0 {
            self.note_beaten(ThingId::Tower(cell), attacker);
            self.remove_tower(cell);
            self.report(SiegeEvent::TowerFell(cell));
        }
    }

    /// A marcher that a trigger has beaten goes at once, so that later triggers do not find it.
    pub(in crate::world) fn remove_marcher_if_beaten(&mut self, index: usize) {
        if self.gremlins.get(index).is_some_and(|member| member.health == 0) {
            if let Some(mut siege) = self.siege.take() {
                let marcher = self.remove_member(index);
                siege.finish_marcher(&marcher, self);
                self.siege = Some(siege);
            }
        }
    }
}
