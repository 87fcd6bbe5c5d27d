//! What towers shoot. A bolt follows its target and never misses it, so damage is never chance.

use super::{KindId, Rank, Siege, SiegeEvent, Tower};
use crate::world::{Gremlin, Point, TILE, World};
use std::mem;

/// In pixels a tick, which is faster than any marcher.
const SPEED: i32 = 6;
/// A bolt that is shot at a spot hits at least what is on that tile.
const LEAST_SPREAD: i32 = TILE / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bolt {
    pub position: Point,
    /// Where its target is, or was last.
    pub goal: Point,
    /// The serial of the marcher that it follows, unless it is shot at a spot.
    target: Option<u32>,
    kind: KindId,
    rank: usize,
}

impl Bolt {
    pub(super) fn at_spot(tower: &Tower, goal: Point) -> Self {
        let position = tower.cell.position();
        Self { position, goal, target: None, kind: tower.kind, rank: tower.rank }
    }

    pub(super) fn after(tower: &Tower, enemy: &Gremlin) -> Self {
        Self { target: Some(enemy.march.serial), ..Self::at_spot(tower, enemy.position) }
    }

    /// Returns whether it is there. The longer side and half the shorter is near enough to the distance.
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

    /// One whose target has gone flies on to where that was, and its splash still counts.
    pub(super) fn fly_bolts(&mut self, world: &mut World) {
        let mut bolts = mem::take(&mut self.bolts);
        bolts.retain_mut(|bolt| {
            let target = bolt.target.and_then(|serial| world.marcher_index(serial));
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
        let spread =
            if bolt.target.is_some() { rank.splash } else { rank.splash.max(LEAST_SPREAD) };
        if spread > 0 {
            self.crowd.visit_near(at, Point::new(spread, spread), |index| {
                let enemy = &mut world.gremlins[index];
                if at.distance_squared(enemy.position) <= spread.pow(2) && rank.can_hit(enemy) {
                    hit(enemy);
                }
            });
        } else if let Some(index) = target {
            hit(&mut world.gremlins[index]);
        }
        world.report(SiegeEvent::Landed { at, splash: spread as u16, chills: rank.slow > 0 });
    }
}
