//! Waves: when they begin, which enemies they spawn, and when they end.

use super::research::plus_percent;
use super::{Group, Siege, SiegeEvent, Wave};
use crate::world::{Gremlin, Grid, Level, Ticks, Tile, World};
use std::mem;

/// The limit on the waves of a level, and on the waves that are active at once.
pub(crate) const MAX_WAVES: usize = 200;
/// Spawning pauses while this many enemies are on the map.
const MAX_ENEMIES: usize = 2000;
const MAX_BONUS: u32 = 30;
/// Towers earn for this long after a marcher spawns, so that stalling does not pay forever.
const EARNING_TIME: Ticks = Ticks::seconds(120);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Waves {
    /// How many waves have begun, and how many of those have ended.
    pub begun: u32,
    pub cleared: u32,
    /// The time until the next wave. It runs only while no wave is active.
    pub countdown: Option<Ticks>,
    pub(super) earning_until: Ticks,
    active: Vec<ActiveWave>,
    spawning: Vec<SpawningGroup>,
    /// The next wave's extra health in percent, in an endless siege.
    growth: u32,
    pub(in crate::world) last_id: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ActiveWave {
    number: u32,
    /// The number of the wave's marchers that are alive or not yet spawned.
    left: u32,
}

/// A group that has not finished spawning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct SpawningGroup {
    wave: u32,
    group: usize,
    health: u32,
    sent: u32,
    next_at: Ticks,
}

impl Waves {
    pub fn is_under_way(&self) -> bool {
        !self.active.is_empty()
    }

    /// Returns whether a wave will begin by itself on the next tick.
    pub fn is_due(&self) -> bool {
        self.countdown.is_some_and(|left| left <= Ticks(1))
    }

    pub(super) fn is_full(&self) -> bool {
        self.active.len() >= MAX_WAVES
    }

    fn advance(&mut self, growth: Option<u32>) {
        self.begun += 1;
        self.growth = plus_percent(self.growth.saturating_add(100), growth.unwrap_or(0)) - 100;
    }

    pub(in crate::world) fn remove_marcher(&mut self, number: u32) {
        if let Some(wave) = self.active.iter_mut().find(|wave| wave.number == number) {
            wave.left -= 1;
        }
    }
}

impl Siege {
    pub fn next_wave(&self) -> Option<&Wave> {
        self.plan.wave(self.waves.begun + 1)
    }

    /// Returns the health of each marcher in a group of the next wave.
    pub fn next_health(&self, group: &Group, level: &Level) -> u32 {
        let written = u64::from(level.full_health(group.breed)) * u64::from(group.health) / 100;
        plus_percent(written as u32, self.waves.growth).max(1)
    }

    /// Returns the bonus for calling the next wave now: 1 coin for each second of break skipped.
    pub fn early_bonus(&self) -> u32 {
        if self.waves.begun == 0 {
            return 0;
        }
        let given_up = self.waves.countdown.unwrap_or(self.plan.break_time);
        given_up.whole_seconds().min(MAX_BONUS)
    }

    pub(super) fn begin_wave(&mut self, world: &mut World) {
        let plan = self.plan.clone();
        let number = self.waves.begun + 1;
        let Some(wave) = plan.wave(number) else { return };
        for (index, group) in wave.groups.iter().enumerate() {
            self.waves.spawning.push(SpawningGroup {
                wave: number,
                group: index,
                health: self.next_health(group, &world.level),
                sent: 0,
                next_at: world.age.after(group.delay),
            });
        }
        let left = wave.groups.iter().map(|group| group.count).sum();
        let waves = &mut self.waves;
        waves.active.push(ActiveWave { number, left });
        waves.advance(plan.endless);
        waves.countdown = None;
        waves.earning_until = world.age.after(EARNING_TIME);
        for tower in &mut self.towers {
            tower.is_used = true;
        }
        world.report(SiegeEvent::WaveBegan);
    }

    pub(super) fn spawn_marchers(&mut self, world: &mut World) {
        if self.waves.countdown.as_mut().is_some_and(Ticks::expires) {
            self.begin_wave(world);
        }
        let Waves { spawning, last_id, earning_until, .. } = &mut self.waves;
        spawning.retain_mut(|spawner| {
            let Some(wave) = self.plan.wave(spawner.wave) else { return false };
            let group = &wave.groups[spawner.group];
            for _ in spawner.sent..group.count {
                if world.age < spawner.next_at || world.gremlins.len() >= MAX_ENEMIES {
                    break;
                }
                let gate = group.gates[spawner.sent as usize % group.gates.len()];
                *last_id += 1;
                let enemy = Gremlin::new(gate, group.breed, &world.level, world.age);
                let enemy = enemy.marching(*last_id, spawner.wave, spawner.health, &world.level);
                world.gremlins.push(enemy);
                spawner.sent += 1;
                spawner.next_at = world.age.after(group.every);
                *earning_until = world.age.after(EARNING_TIME);
            }
            spawner.sent < group.count
        });
    }

    /// Turns a trigger's enemy into a marcher, which joins `wave` if that is still active. Returns
    /// `None` if it surely has no route.
    pub(in crate::world) fn make_marcher(
        &mut self,
        enemy: Gremlin,
        wave: Option<u32>,
        level: &Level,
        tiles: &Grid<Tile>,
    ) -> Option<Gremlin> {
        if self.rules.finds_routes_for_each_spawn() {
            self.refresh_routes(tiles);
        }
        self.waves.last_id += 1;
        let health = enemy.health;
        let mut marcher = enemy.marching(self.waves.last_id, 0, health, level);
        if !self.has_stale_routes && !self.has_route(&marcher) {
            return None;
        }
        if let Some(wave) = self.waves.active.iter_mut().find(|each| Some(each.number) == wave) {
            wave.left += 1;
            marcher.march.wave = wave.number;
        }
        Some(marcher)
    }

    pub(super) fn has_route(&self, marcher: &Gremlin) -> bool {
        self.routes.steps(marcher.march.route_kind, marcher.position.cell()).is_some()
    }

    /// Skips the first waves for an author's test, and pays their full bounties and rewards.
    pub(super) fn skip_waves(&mut self, level: &Level) {
        let plan = self.plan.clone();
        for wave in plan.waves.iter().take(plan.skipped_waves) {
            for group in &wave.groups {
                self.earn(group.count.saturating_mul(level.breed(group.breed).bounty));
            }
            self.earn(wave.reward);
            self.waves.cleared += 1;
            self.waves.advance(plan.endless);
        }
    }

    /// Pays for each wave whose last marcher is gone. The break begins when no wave is active.
    pub(super) fn end_waves(&mut self, world: &mut World) {
        if self.keep == 0 || self.waves.active.iter().all(|wave| wave.left > 0) {
            return;
        }
        for wave in mem::take(&mut self.waves.active) {
            // A marcher's `on beaten` may still add more marchers to its wave.
            if wave.left > 0 || world.beaten_members().any(|(_, of)| of == Some(wave.number)) {
                self.waves.active.push(wave);
                continue;
            }
            self.waves.cleared += 1;
            self.earn(self.plan.wave(wave.number).map_or(0, |wave| wave.reward));
            world.report(SiegeEvent::WaveCleared);
        }
        if !self.waves.is_under_way() && self.next_wave().is_some() {
            self.waves.countdown = Some(self.plan.break_time);
        }
    }
}
