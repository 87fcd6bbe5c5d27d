//! The shots of towers. A homing bolt follows its target and never misses. Any other flies straight
//! and hits what it meets. Neither is random.

use super::settings::through_armour;
use super::{Rank, Siege, SiegeEvent, Tower, TowerKindId};
use crate::world::trigger::{Actor, Attribute, Boosts};
use crate::world::{Cell, Gremlin, Hitbox, Point, TILE, World};
use std::mem;

/// A bolt's speed in pixels per tick. It is faster than any marcher.
const SPEED: i32 = 6;
/// A bolt that is aimed at a cell has at least this splash radius, so it hits what is on the cell.
const MIN_SPREAD: i32 = TILE / 2;
/// How far a straight bolt flies past its tower's range.
const OVERSHOOT: i32 = TILE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bolt {
    pub position: Point,
    /// The last known position of the target, or the end of a straight flight.
    pub goal: Point,
    flight: Flight,
    /// The cell of the tower that fired it.
    source: Cell,
    kind: TowerKindId,
    rank: usize,
    /// What `change` had done to the tower when it fired.
    boosts: Boosts,
    hits: u32,
    /// The sorted ids of the marchers that a piercing bolt has hurt.
    victims: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flight {
    /// It follows the marcher with this id.
    Homing(u32),
    ToCell,
    /// It flies along the line from its tower to its goal. Both numbers are pixels from the tower.
    Straight {
        flown: i32,
        length: i32,
    },
}

impl Bolt {
    pub(super) fn at_spot(tower: &Tower, rank: &Rank, goal: Point) -> Self {
        let mut bolt = Self::new(tower, goal, Flight::ToCell);
        if !rank.is_homing || rank.pierce > 1 {
            bolt.go_straight(rank);
        }
        bolt
    }

    pub(super) fn at_enemy(tower: &Tower, rank: &Rank, enemy: &Gremlin) -> Self {
        let mut bolt = Self::new(tower, enemy.position, Flight::Homing(enemy.march.id));
        if !rank.is_homing {
            bolt.go_straight(rank);
        }
        bolt
    }

    fn new(tower: &Tower, goal: Point, flight: Flight) -> Self {
        let Tower { cell: source, kind, rank, boosts, .. } = *tower;
        let position = source.position();
        Self { position, goal, flight, source, kind, rank, boosts, hits: 0, victims: Vec::new() }
    }

    /// From now on, the bolt flies away from its tower, through its present goal.
    fn go_straight(&mut self, rank: &Rank) {
        let from = self.source.position();
        let aim = self.goal - from;
        let distance = from.distance_squared(self.goal).isqrt().max(1);
        let flown = from.distance_squared(self.position).isqrt();
        let length = rank.range.max(distance) + OVERSHOOT;
        self.goal = from + Point::new(aim.x * length / distance, aim.y * length / distance);
        self.flight = Flight::Straight { flown, length };
    }

    /// Moves the bolt, and returns whether it has arrived.
    fn fly(&mut self) -> bool {
        if let Flight::Straight { flown, length } = &mut self.flight {
            *flown = (*flown + SPEED).min(*length);
            let from = self.source.position();
            let whole = self.goal - from;
            let part = |pixels: i32| pixels * *flown / *length;
            self.position = from + Point::new(part(whole.x), part(whole.y));
            return flown == length;
        }
        // This estimates the distance as the longer side plus half of the shorter side.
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

    fn can_hurt(&self, enemy: &Gremlin, rank: &Rank) -> bool {
        rank.can_hit(enemy) && self.victims.binary_search(&enemy.march.id).is_err()
    }
}

impl Siege {
    pub fn rank_of_bolt(&self, bolt: &Bolt) -> &Rank {
        &self.kinds[bolt.kind.0].ranks[bolt.rank]
    }

    pub(super) fn move_bolts(&mut self, world: &mut World) {
        let mut bolts = mem::take(&mut self.bolts);
        bolts.retain_mut(|bolt| match bolt.flight {
            Flight::Homing(id) => self.move_to_goal(bolt, world.marcher_index(id), world),
            Flight::ToCell => self.move_to_goal(bolt, None, world),
            Flight::Straight { .. } => self.move_straight(bolt, world),
        });
        self.bolts = bolts;
    }

    /// Returns whether the bolt flies on. If its target is gone, it flies to the last known
    /// position, and its splash still hits.
    fn move_to_goal(&mut self, bolt: &mut Bolt, target: Option<usize>, world: &mut World) -> bool {
        if let Some(index) = target {
            bolt.goal = world.gremlins[index].position;
        }
        if !bolt.fly() {
            return true;
        }
        self.land(bolt, bolt.goal, target, world);
        let rank = self.rank_of_bolt(bolt);
        if rank.pierce > 1 {
            bolt.go_straight(rank);
        }
        rank.pierce > 1
    }

    /// Returns whether the bolt flies on.
    fn move_straight(&mut self, bolt: &mut Bolt, world: &mut World) -> bool {
        let has_arrived = bolt.fly();
        for _ in bolt.hits..self.rank_of_bolt(bolt).pierce {
            let meets = |index: usize| {
                let enemy = &world.gremlins[index];
                enemy.touches(bolt.position, Hitbox::Shot)
                    && bolt.can_hurt(enemy, self.rank_of_bolt(bolt))
            };
            let Some(index) = self.spatial_index.first_to_touch(bolt.position, meets) else {
                return !has_arrived;
            };
            self.land(bolt, world.gremlins[index].position, Some(index), world);
        }
        false
    }

    /// Hurts the target, or everything in the splash around `at`.
    fn land(&mut self, bolt: &mut Bolt, at: Point, target: Option<usize>, world: &mut World) {
        let rank = self.rank_of_bolt(bolt);
        let is_at_cell = bolt.flight == Flight::ToCell;
        let spread = if is_at_cell { rank.splash.max(MIN_SPREAD) } else { rank.splash };
        let landed = SiegeEvent::Landed { at, splash: spread as u16, slows: rank.slow > 0 };
        if spread > 0 {
            let mut caught = Vec::new();
            self.spatial_index.visit_near(at, Point::new(spread, spread), |index| {
                let enemy = &world.gremlins[index];
                let is_near = at.distance_squared(enemy.position) <= spread.pow(2);
                if is_near && bolt.can_hurt(enemy, rank) {
                    caught.push(index);
                }
            });
            for index in caught {
                self.hurt_with_bolt(index, bolt, world);
            }
            bolt.hits += 1;
        } else if let Some(index) = target {
            self.hurt_with_bolt(index, bolt, world);
            bolt.hits += 1;
        }
        world.report(landed);
    }

    /// Every hit by a tower goes through here. `index` is the enemy's place in `world.gremlins`.
    fn hurt_with_bolt(&mut self, index: usize, bolt: &mut Bolt, world: &mut World) {
        let rank = &self.kinds[bolt.kind.0].ranks[bolt.rank];
        let enemy = &mut world.gremlins[index];
        let armour = world.level.breed(enemy.breed).marcher.armour;
        let damage = through_armour(bolt.boosts.apply(Attribute::Damage, rank.damage), armour);
        let was_alive = enemy.health > 0;
        enemy.health = enemy.health.saturating_sub(damage);
        if rank.slow > 0 {
            self.waiting_slows.slow_down(&mut enemy.march, rank, world.age, self.rules);
        }
        if rank.pierce > 1 {
            let id = enemy.march.id;
            bolt.victims.insert(bolt.victims.partition_point(|&other| other < id), id);
        }
        if was_alive && world.level.cast.has_own_mechanics {
            let (victim, is_beaten) = (enemy.actor(), enemy.health == 0);
            world.note_blow(victim, Actor::tower(bolt.source, bolt.kind), is_beaten);
        }
    }
}
