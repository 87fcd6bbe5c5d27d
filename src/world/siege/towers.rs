//! Built towers: how they choose a target, earn coins and are removed.

use super::{AimMode, Bolt, Rank, Siege, SiegeEvent, TowerKindId};
use crate::text::names::names;
use crate::world::trigger::{Boosts, ThingId, ThingState};
use crate::world::{Cell, Gremlin, Point, TILE, Ticks, Tile, World};

/// A tower with nothing to shoot at looks again after this long.
const RETARGET_TIME: Ticks = Ticks(3);
/// A manually aimed tower fires only when a marcher is this close to the area that it would hit.
const AIM_MARGIN: i32 = 2 * TILE;

/// Which of the marchers in its range a tower shoots at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preference {
    /// The marcher nearest to the keep.
    First,
    /// The marcher with the most health left.
    Strongest,
    /// The marcher nearest to the tower.
    Closest,
}

names!(pub(crate) Preference { First "first", Strongest "strongest", Closest "closest" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tower {
    pub cell: Cell,
    pub kind: TowerKindId,
    /// The number of upgrades that the tower has had.
    pub rank: usize,
    pub health: u32,
    pub preference: Preference,
    /// The time when a sold tower will be removed. It is `None` until the tower is sold.
    pub removed_at: Option<Ticks>,
    /// The tile under the tower.
    pub ground: Tile,
    /// The coins spent on building and upgrading the tower.
    pub(super) spent: u32,
    /// Whether a wave has begun since the tower was built, or it has shot, earned or been hit.
    pub(super) is_used: bool,
    pub(super) shoots_at: Ticks,
    pub(super) earns_at: Ticks,
    pub state: ThingState,
    pub boosts: Boosts,
}

impl Rank {
    /// Returns whether a tower at `from` can shoot at something at `target`.
    pub fn reaches(&self, from: Point, target: Point) -> bool {
        let is_in_line = match self.aims {
            AimMode::Automatic | AimMode::Manual => true,
            AimMode::Row => target.cell().row() == from.cell().row(),
            AimMode::Column => target.cell().column() == from.cell().column(),
        };
        from.distance_squared(target) <= self.range.saturating_pow(2) && is_in_line
    }

    /// Returns how far the tower can shoot horizontally and vertically.
    pub fn extent(&self) -> Point {
        match self.aims {
            AimMode::Automatic | AimMode::Manual => Point::new(self.range, self.range),
            AimMode::Row => Point::new(self.range, TILE / 2),
            AimMode::Column => Point::new(TILE / 2, self.range),
        }
    }

    pub(super) fn can_hit(&self, enemy: &Gremlin) -> bool {
        enemy.health > 0 && self.hits.contains(&enemy.march.route_kind.travel())
    }
}

impl Siege {
    pub fn rank_of(&self, tower: &Tower) -> &Rank {
        &self.kinds[tower.kind.0].ranks[tower.rank]
    }

    pub fn next_rank_of(&self, tower: &Tower) -> Option<&Rank> {
        self.kinds[tower.kind.0].ranks.get(tower.rank + 1)
    }

    /// Returns the kinds that a tower can become now. There are none before its last rank.
    pub fn branches_of(&self, tower: &Tower) -> &[TowerKindId] {
        if self.next_rank_of(tower).is_some() { &[] } else { &self.kinds[tower.kind.0].becomes }
    }

    /// Returns whether this kind is only reached by upgrading another.
    pub fn is_branch(&self, kind: TowerKindId) -> bool {
        !self.shop.contains(&kind) && self.kinds.iter().any(|other| other.becomes.contains(&kind))
    }

    /// Returns how long it is until another tower of this kind can be bought.
    pub fn recharge_left(&self, kind: TowerKindId, now: Ticks) -> Ticks {
        Ticks(self.recharged_at[kind.0].0.saturating_sub(now.0))
    }

    pub fn tower_at(&self, cell: Cell) -> Option<&Tower> {
        self.index_of_tower(cell).map(|index| &self.towers[index])
    }

    pub(super) fn index_of_tower(&self, cell: Cell) -> Option<usize> {
        self.towers.iter().position(|tower| tower.cell == cell)
    }

    pub fn has_manual_tower(&self) -> bool {
        self.towers.iter().any(|tower| self.rank_of(tower).is_manual())
    }

    /// Lets each tower shoot and earn coins. A sold tower does neither.
    pub(super) fn update_towers(&mut self, world: &mut World) {
        for index in 0..self.towers.len() {
            let tower = &self.towers[index];
            if tower.shoots_at <= world.age && tower.removed_at.is_none() {
                self.shoot(index, world);
            }
            let tower = &self.towers[index];
            if tower.earns_at <= world.age && tower.removed_at.is_none() {
                self.pay_income(index, world);
            }
        }
    }

    fn shoot(&mut self, index: usize, world: &mut World) {
        let tower = &self.towers[index];
        let rank = self.stats_of(tower);
        let bolt = if rank.is_manual() {
            self.mark_to_shoot(tower, world).map(|mark| Bolt::at_spot(tower, &rank, mark))
        } else if rank.shoots() {
            self.target_of(tower, world).map(|enemy| Bolt::at_enemy(tower, &rank, enemy))
        } else {
            None
        };
        let wait = if bolt.is_some() { rank.reload } else { RETARGET_TIME };
        if let Some(bolt) = bolt {
            world
                .report(SiegeEvent::TowerFired { is_heavy: rank.splash > 0, slows: rank.slow > 0 });
            self.bolts.push(bolt);
            self.towers[index].is_used = true;
        }
        self.towers[index].shoots_at = world.age.after(wait);
    }

    /// Picks a target. In a tie, the marcher nearest to the keep wins, and then the oldest.
    fn target_of<'w>(&self, tower: &Tower, world: &'w World) -> Option<&'w Gremlin> {
        let rank = self.stats_of(tower);
        let from = tower.cell.position();
        let mut best = None;
        self.spatial_index.visit_near(from, rank.extent(), |index| {
            let enemy = &world.gremlins[index];
            let priority = match tower.preference {
                Preference::First => 0,
                Preference::Strongest => u32::MAX - enemy.health,
                Preference::Closest => from.distance_squared(enemy.position) as u32,
            };
            let sort_key = (priority, self.pixels_to_keep[index], index);
            let is_better = best.is_none_or(|best| sort_key < best);
            if is_better && rank.reaches(from, enemy.position) && rank.can_hit(enemy) {
                best = Some(sort_key);
            }
        });
        best.map(|(.., index)| &world.gremlins[index])
    }

    fn mark_to_shoot(&self, tower: &Tower, world: &World) -> Option<Point> {
        let rank = self.stats_of(tower);
        let mark = self.mark?.position();
        if !rank.reaches(tower.cell.position(), mark) {
            return None;
        }
        let near = rank.splash + AIM_MARGIN;
        let mut is_worth_a_shot = false;
        self.spatial_index.visit_near(mark, Point::new(near, near), |index| {
            let enemy = &world.gremlins[index];
            is_worth_a_shot |=
                rank.can_hit(enemy) && mark.distance_squared(enemy.position) <= near.pow(2);
        });
        is_worth_a_shot.then_some(mark)
    }

    fn pay_income(&mut self, index: usize, world: &mut World) {
        let tower = &self.towers[index];
        let Rank { income, reload, .. } = *self.stats_of(tower);
        if income > 0 && world.age < self.waves.earning_until {
            world.report(SiegeEvent::Earned { at: tower.cell, coins: income });
            self.earn(income);
            self.towers[index].is_used = true;
        }
        self.towers[index].earns_at = world.age.after(reload);
    }

    pub(super) fn remove_fallen_towers(&mut self, world: &mut World) {
        let count = self.towers.len();
        self.towers.retain(|tower| {
            let stands = tower.health > 0 && tower.removed_at.is_none_or(|at| world.age < at);
            if !stands {
                world.end_boosts(|boost| boost.thing == ThingId::Tower(tower.cell));
                world.set_tile(tower.cell, tower.ground);
                world.report(SiegeEvent::TowerFell(tower.cell));
            }
            stands
        });
        if self.towers.len() < count {
            self.routes = self.routes.around_towers(&world.tiles);
            self.reroutings += 1;
        }
    }
}
