//! Estimates how the towers would do against the next waves. This only chooses what to try. The
//! real game decides whether it works.

use crate::world::siege::{AimMode, Rank, RouteKind, Routes, Siege};
use crate::world::{Breed, Cell, Speed, TILE, Ticks, World};

/// The weight of each of the next waves.
const URGENCIES: [f32; 3] = [1.0, 0.8, 0.4];
/// The ticks for which a ship is expected to stand still at the end of its route.
const ANCHORED: f32 = 120.0;
/// The fraction of manually aimed or straight shots that are expected to hit.
const HAND_AIM: f32 = 0.7;
/// How many route tiles a tower must cover to keep firing at a group, and to keep it slowed.
const TILES_TO_KEEP_BUSY: f32 = 6.0;
const TILES_TO_KEEP_SLOWED: f32 = 16.0;
const MAX_SLOW: f32 = 0.7;
/// This makes the danger of an undefended route large, but not infinite.
const MIN_DEFENCE: f32 = 0.3;

/// The marchers of one group that come from one gate.
#[derive(Clone)]
pub(super) struct Threat<'a> {
    pub breed: &'a Breed,
    pub route_kind: RouteKind,
    pub route: Vec<Cell>,
    count: f32,
    health: f32,
    /// The ticks that one marcher needs to cross a tile, and that the whole group needs to pass.
    crossing: f32,
    passing: f32,
    /// This weight is lower for a later wave.
    urgency: f32,
    cover: Cover,
}

/// The damage and slowing that towers can apply to a threat.
#[derive(Clone, Copy, Default)]
struct Cover {
    damage: f32,
    slow: f32,
}

#[derive(Clone)]
pub(super) struct Forecast<'a> {
    pub threats: Vec<Threat<'a>>,
    siege: &'a Siege,
}

impl Threat<'_> {
    fn cover_by(&self, rank: &Rank, cell: Cell) -> Cover {
        if !rank.shoots() || !rank.hits.contains(&self.route_kind.travel()) {
            return Cover::default();
        }
        // Marchers that go through a tower destroy it, so it covers only the route before it.
        let before_it = self
            .route
            .iter()
            .take_while(|&&step| step != cell || self.route_kind != RouteKind::ThroughTowers);
        let mut seen = 0.0;
        for (index, step) in before_it.enumerate() {
            if rank.reaches(cell.position(), step.position()) {
                // An early hit ends the wave sooner, and leaves time to fix a mistake.
                seen += 1.25 - 0.5 * index as f32 / self.route.len() as f32;
            }
        }
        let is_anchored = self.route_kind == RouteKind::Sea
            && self.route.last().is_some_and(|end| rank.reaches(cell.position(), end.position()));
        let time = seen * self.crossing
            + self.passing * f32::min(seen / TILES_TO_KEEP_BUSY, 1.25) * 0.5
            + if is_anchored { ANCHORED } else { 0.0 };
        let per_tile = self.count * self.crossing / (self.passing + self.crossing);
        let pierced = per_tile.min((rank.pierce - 1) as f32);
        let splashed = 1.5 * per_tile * rank.splash as f32 / TILE as f32;
        let caught = (1.0 + splashed + pierced).min(self.count);
        let blow = (rank.damage_through(self.breed.marcher.armour) as f32).min(self.health);
        let aim = if rank.aims == AimMode::Manual || !rank.is_homing { HAND_AIM } else { 1.0 };
        Cover {
            damage: aim * caught * blow * time / rank.reload.0 as f32,
            slow: rank.slow as f32 / 100.0 * seen / TILES_TO_KEEP_SLOWED,
        }
    }

    fn danger(&self, more: Cover) -> f32 {
        let needed = self.count * self.health;
        let slow = (self.cover.slow + more.slow).clamp(0.0, MAX_SLOW);
        let dealt = (self.cover.damage + more.damage).max(0.0) * (1.0 + slow);
        let harm = (self.count * self.breed.damage as f32).sqrt();
        self.urgency * harm * needed / (dealt + MIN_DEFENCE * needed)
    }

    fn follow(&mut self, routes: &Routes, siege: &Siege) {
        self.route = routes.trace(self.route_kind, self.route[0]);
        self.cover = Cover::default();
        for tower in &siege.towers {
            let cover = self.cover_by(siege.rank_of(tower), tower.cell);
            self.cover.damage += cover.damage;
            self.cover.slow += cover.slow;
        }
    }
}

impl<'a> Forecast<'a> {
    pub fn of(world: &'a World, siege: &'a Siege) -> Self {
        let mut threats = Vec::new();
        let first = siege.waves.cleared + 1;
        let waves =
            (first..first + URGENCIES.len() as u32).filter_map(|number| siege.plan.wave(number));
        for (wave, urgency) in waves.zip(URGENCIES) {
            for group in &wave.groups {
                let breed = world.level.breed(group.breed);
                for &gate in group.gates.iter().take(group.count as usize) {
                    let mut threat = Threat {
                        breed,
                        route_kind: RouteKind::of(&breed.marcher),
                        route: vec![gate],
                        count: (group.count as f32 / group.gates.len() as f32).max(1.0),
                        health: siege.next_health(group, &world.level) as f32,
                        crossing: TILE as f32 * f32::from(Speed::ONE_PIXEL.0)
                            / f32::from(breed.speed.0),
                        passing: (group.count - 1) as f32
                            * group.every.min(Ticks::seconds(10)).0 as f32,
                        urgency,
                        cover: Cover::default(),
                    };
                    threat.follow(&siege.routes, siege);
                    threats.push(threat);
                }
            }
        }
        Self { threats, siege }
    }

    pub fn danger(&self) -> f32 {
        self.threats.iter().map(|threat| threat.danger(Cover::default())).sum()
    }

    /// Returns the danger if a tower of `rank` stood on `cell`, replacing the tower `before`.
    pub fn danger_with(&self, rank: &Rank, cell: Cell, before: Option<&Rank>) -> f32 {
        let danger = |threat: &Threat| {
            let new = threat.cover_by(rank, cell);
            let old = before.map(|old| threat.cover_by(old, cell)).unwrap_or_default();
            threat.danger(Cover { damage: new.damage - old.damage, slow: new.slow - old.slow })
        };
        self.threats.iter().map(danger).sum()
    }

    /// Returns whether a tower on `cell` would change any walker's route.
    pub fn diverts(&self, cell: Cell) -> bool {
        self.threats.iter().any(|threat| {
            threat.route_kind == RouteKind::AroundTowers && threat.route.contains(&cell)
        })
    }

    pub fn rerouted(&self, routes: &Routes) -> Self {
        let mut forecast = self.clone();
        for threat in forecast
            .threats
            .iter_mut()
            .filter(|threat| threat.route_kind == RouteKind::AroundTowers)
        {
            threat.follow(routes, self.siege);
        }
        forecast
    }
}
