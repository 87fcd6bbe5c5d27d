//! The shots of towers. A bolt follows its target and never misses, so damage is never random.

use super::{Rank, Siege, SiegeEvent, Tower, TowerKindId};
use crate::world::{Gremlin, Point, TILE, World};
use std::mem;

/// A bolt's speed in pixels per tick. It is faster than any marcher.
const SPEED: i32 = 6;
/// A bolt that is aimed at a cell has at least this splash radius, so it hits what is on the cell.
const MIN_SPREAD: i32 = TILE / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bolt {
    pub position: Point,
    /// The last known position of the target.
    pub goal: Point,
    /// The id of the marcher that the bolt follows, or `None` if it is aimed at a cell.
    target: Option<u32>,
    kind: TowerKindId,
    rank: usize,
}

impl Bolt {
    pub(super) fn at_spot(tower: &Tower, goal: Point) -> Self {
        let position = tower.cell.position();
        Self { position, goal, target: None, kind: tower.kind, rank: tower.rank }
    }

    pub(super) fn at_enemy(tower: &Tower, enemy: &Gremlin) -> Self {
        Self { target: Some(enemy.march.id), ..Self::at_spot(tower, enemy.position) }
    }

    /// Moves the bolt, and returns whether it has arrived. It estimates the distance as the longer
    /// side plus half of the shorter side.
    fn fly(&mut self) -> bool {
        let gap = self.goal - self.position;
        let (across, down) = (gap.x.abs(), gap.y.abs());
        let distance = across.max(down) + across.min(down) / 2;
        if distance <= SPEED {
            return true;
        }
        self.position.x += gap.x * SPEED / distance;
        self.position.y += gap.y * SPEED / distance;
        false
    }
}

impl Siege {
    pub fn rank_of_bolt(&self, bolt: &Bolt) -> &Rank {
        &self.kinds[bolt.kind.0].ranks[bolt.rank]
    }

    /// If its target is gone, a bolt flies to the last known position, and its splash still hits.
    pub(super) fn move_bolts(&mut self, world: &mut World) {
        let mut bolts = mem::take(&mut self.bolts);
        bolts.retain_mut(|bolt| {
            let target = bolt.target.and_then(|id| world.marcher_index(id));
            if let Some(index) = target {
                bolt.goal = world.gremlins[index].position;
            }
            let has_landed = bolt.fly();
            if has_landed {
                self.land(bolt, target, world);
            }
            !has_landed
        });
        self.bolts = bolts;
    }

    fn land(&mut self, bolt: &Bolt, target: Option<usize>, world: &mut World) {
        let rank = &self.kinds[bolt.kind.0].ranks[bolt.rank];
        let mut hit = |enemy: &mut Gremlin| {
            let armour = world.level.breed(enemy.breed).marcher.armour;
            enemy.health = enemy.health.saturating_sub(rank.damage_through(armour));
            if rank.slow > 0 {
                self.waiting_slows.slow_down(&mut enemy.march, rank, world.age, self.rules);
            }
        };
        let at = bolt.goal;
        let spread = if bolt.target.is_some() { rank.splash } else { rank.splash.max(MIN_SPREAD) };
        if spread > 0 {
            self.spatial_index.visit_near(at, Point::new(spread, spread), |index| {
                let enemy = &mut world.gremlins[index];
                if at.distance_squared(enemy.position) <= spread.pow(2) && rank.can_hit(enemy) {
                    hit(enemy);
                }
            });
        } else if let Some(index) = target {
            hit(&mut world.gremlins[index]);
        }
        world.report(SiegeEvent::Landed { at, splash: spread as u16, slows: rank.slow > 0 });
    }
}
