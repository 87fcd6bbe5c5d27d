//! Marchers: how they walk to the keep, what they attack on the way, and how they are removed.

use super::detours::Detours;
use super::settings::through_armour;
use super::slows::Slow;
use super::{Attack, RouteKind, Routes, Siege, SiegeEvent};
use crate::world::trigger::{Actor, Attribute, Boosts, ThingId};
use crate::world::{
    Cell, Effect, EnemyState, Event, Gremlin, Level, Side, Speed, TILE, Ticks, Tile, World,
};
use std::mem;

/// How often a ship with no `attack` of its own shoots at the keep.
const DEFAULT_SHIP_RELOAD: Ticks = Ticks::seconds(2);

/// The state that only an enemy in a wave uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MarchState {
    /// Ids count from 1 in order of spawning, which is also the order of `World::gremlins`.
    pub id: u32,
    pub route_kind: RouteKind,
    pub full_health: u32,
    pub(in crate::world) wave: u32,
    pub slow: Slow,
    pub(super) detours: Detours,
    /// Whether the marcher has reached the keep or given up. It then pays no bounty.
    has_left: bool,
}

/// A marcher's attack on a solid thing. It lands after all have moved, because it may remove a
/// member from the list.
struct Blow {
    attacker: ThingId,
    victim: ThingId,
    damage: u32,
}

impl Attack {
    fn changed_by(self, boosts: Boosts) -> Self {
        Self {
            damage: boosts.apply(Attribute::Damage, self.damage),
            range: boosts.range(self.range),
            reload: boosts.reload(self.reload),
        }
    }
}

impl Gremlin {
    pub(super) fn marching(mut self, id: u32, wave: u32, health: u32, level: &Level) -> Self {
        let route_kind = RouteKind::of(&level.breed(self.breed).marcher);
        self.march =
            MarchState { id, route_kind, full_health: health, wave, ..MarchState::default() };
        self.health = health;
        self.stance = EnemyState::Marching;
        self.attacks_at = Ticks::ZERO;
        self
    }

    /// A marcher that is defeated or has arrived stays in the list until the end of the tick.
    pub(crate) fn is_marching(&self) -> bool {
        self.stance == EnemyState::Marching && self.health > 0
    }

    /// Returns the distance along the marcher's route.
    pub(crate) fn pixels_to_keep(&self, routes: &Routes) -> i32 {
        let cell = self.position.cell();
        let Some(steps) = routes.steps(self.march.route_kind, cell) else { return i32::MAX };
        let pixels_to_cell =
            self.heading.map_or(0, |heading| (cell.position() - self.position).along(heading));
        i32::from(steps) * TILE + pixels_to_cell
    }
}

impl World {
    pub(super) fn marcher_index(&self, id: u32) -> Option<usize> {
        self.gremlins.binary_search_by_key(&id, |enemy| enemy.march.id).ok()
    }

    /// Applies a hit that is not a tower's bolt.
    pub(in crate::world) fn hit_marcher(
        &mut self,
        index: usize,
        damage: u32,
        attacker: Option<ThingId>,
    ) {
        let enemy = &mut self.gremlins[index];
        if enemy.health == 0 {
            return;
        }
        let armour = self.level.breed(enemy.breed).marcher.armour;
        enemy.health = enemy.health.saturating_sub(through_armour(damage, armour));
        let (id, is_beaten) = (ThingId::Gremlin(enemy.id()), enemy.health == 0);
        self.events.push(Event::EnemyHit(enemy.position));
        self.note_hit(id, attacker);
        if is_beaten {
            self.note_beaten(id, attacker);
        }
    }
}

impl Siege {
    /// Moves each marcher one pixel at a time. After attacking, a marcher stands until it reloads.
    pub(super) fn march(&mut self, world: &mut World) {
        if world.has(Effect::Freeze) {
            return;
        }
        let now = world.age;
        let speed_shift = if world.has(Effect::Slow) { 1 } else { 0 };
        let mut blows = Vec::new();
        for index in 0..world.gremlins.len() {
            let enemy = &mut world.gremlins[index];
            if !enemy.is_marching() || now < enemy.thaws_at || now < enemy.attacks_at {
                continue;
            }
            let speed = enemy.march.slow.applied_to(enemy.speed, now);
            let subpixels = enemy.subpixels.0 + (speed.0 >> speed_shift).max(1);
            enemy.subpixels = Speed(subpixels % Speed::ONE_PIXEL.0);
            for _ in 0..subpixels / Speed::ONE_PIXEL.0 {
                if let Some(cell) = world.gremlins[index].position.whole_cell() {
                    if !self.try_step(index, cell, world, &mut blows) {
                        break;
                    }
                }
                let enemy = &mut world.gremlins[index];
                if let Some(heading) = enemy.heading {
                    enemy.position = enemy.position.moved(heading, 1);
                }
            }
        }
        for Blow { attacker, victim, damage } in blows {
            world.hurt_thing(victim, damage, Some(attacker));
        }
    }

    /// Returns the solid thing that is in the way of a marcher on `cell`.
    fn solid_thing_ahead(&self, index: usize, cell: Cell, world: &World) -> Option<usize> {
        let marcher = &world.gremlins[index];
        let route_kind = marcher.march.route_kind;
        if !world.level.cast.has_solid_things || route_kind == RouteKind::Air {
            return None;
        }
        let ahead = cell.neighbour(self.routes.first_step(route_kind, cell, marcher.heading)?);
        world.triggers.obstacles.blocks(ahead).then(|| world.solid_thing_on(ahead))?
    }

    /// On each whole tile a marcher arrives, gives up, attacks or steps on. Returns true for a
    /// step.
    fn try_step(
        &mut self,
        index: usize,
        cell: Cell,
        world: &mut World,
        blows: &mut Vec<Blow>,
    ) -> bool {
        let obstacle = self.solid_thing_ahead(index, cell, world).map(|it| &world.gremlins[it]);
        let obstacle = obstacle.map(|it| (ThingId::Gremlin(it.id()), it.side, it.position.cell()));
        let enemy = &mut world.gremlins[index];
        let breed = world.level.breed(enemy.breed);
        if world.tiles[cell] == Tile::Keep {
            enemy.health = 0;
            enemy.march.has_left = true;
            if enemy.side == Side::Enemy {
                self.keep = self.keep.saturating_sub(enemy.damage(&world.level));
                world.report(SiegeEvent::KeepHit(cell));
            }
            return false;
        }
        let attack = breed.marcher.attack.map(|attack| attack.changed_by(enemy.boosts));
        let attacker = ThingId::Gremlin(enemy.id());
        if let (Some((victim, side, at)), Some(attack)) = (obstacle, attack) {
            if side != enemy.side {
                blows.push(Blow { attacker, victim, damage: attack.damage });
                world.note_bump(attacker, victim);
                strike(index, at, attack, world);
                return false;
            }
        }
        if self.rules.prevents_stalling() && self.gives_up(enemy, obstacle.is_some(), world.age) {
            enemy.health = 0;
            enemy.march.has_left = true;
            world.report(SiegeEvent::GaveUp(cell));
            return false;
        }
        if let Some((obstacle, ..)) = obstacle {
            world.note_bump(attacker, obstacle);
            return false;
        }
        let route_kind = enemy.march.route_kind;
        let step = self.routes.first_step(route_kind, cell, enemy.heading);
        enemy.heading = step.or(enemy.heading);
        let unarmed = Attack { damage: breed.damage, range: 0, reload: DEFAULT_SHIP_RELOAD };
        let in_the_way = match step {
            Some(step) if route_kind == RouteKind::ThroughTowers => {
                self.index_of_tower(cell.neighbour(step))
            }
            _ => None,
        };
        if let Some(attack) = attack {
            if let Some(tower) = self.tower_to_attack(cell, in_the_way, attack.range) {
                let tower = &mut self.towers[tower];
                let is_beaten = (1..=attack.damage).contains(&tower.health);
                tower.health = tower.health.saturating_sub(attack.damage);
                tower.is_used = true;
                let victim = Actor::tower(tower.cell, tower.kind);
                world.note_blow(victim, world.gremlins[index].actor(), is_beaten);
                if cell.neighbours().contains(&tower.cell) {
                    world.note_bump(attacker, victim.id);
                }
                strike(index, tower.cell, attack, world);
                return false;
            }
        }
        // This tower is sold, or the marcher is breaking through. In both cases it falls at once.
        if let Some(tower) = in_the_way {
            self.towers[tower].health = 0;
        }
        if self.routes.steps(route_kind, cell) == Some(0) {
            self.attack_keep(index, attack.unwrap_or(unarmed), world);
        }
        if step.is_some() {
            world.gremlins[index].march.detours.take_step();
        }
        step.is_some()
    }

    /// Returns the tower in the marcher's way, or else the nearest in range. Sold towers are
    /// ignored, or the player could delay a marcher forever by building and selling for free.
    fn tower_to_attack(&self, from: Cell, in_the_way: Option<usize>, range: i32) -> Option<usize> {
        let is_target = |&index: &usize| {
            self.towers[index].removed_at.is_none() || !self.rules.prevents_stalling()
        };
        let in_the_way = in_the_way.filter(is_target);
        if in_the_way.is_some() || range == 0 {
            return in_the_way;
        }
        let distance = |&index: &usize| from.distance_squared(self.towers[index].cell);
        let nearest = (0..self.towers.len()).filter(is_target).min_by_key(distance)?;
        (distance(&nearest) <= range.saturating_pow(2)).then_some(nearest)
    }

    fn attack_keep(&mut self, index: usize, attack: Attack, world: &mut World) {
        let from = world.gremlins[index].position.cell();
        let keeps = world.tiles.cells_where(|tile| tile == Tile::Keep);
        let Some(keep) = keeps.min_by_key(|&keep| from.distance_squared(keep)) else { return };
        self.keep = self.keep.saturating_sub(attack.damage);
        strike(index, keep, attack, world);
        world.report(SiegeEvent::KeepHit(keep));
    }

    pub(super) fn remove_finished_marchers(&mut self, world: &mut World) {
        let mut enemies = mem::take(&mut world.gremlins);
        enemies.retain(|enemy| {
            if enemy.health == 0 {
                self.finish_marcher(enemy, world);
            }
            enemy.health > 0
        });
        world.gremlins = enemies;
    }

    /// Counts a marcher that is gone. A defeated one pays its bounty in coins and points.
    pub(super) fn finish_marcher(&mut self, enemy: &Gremlin, world: &mut World) {
        self.waves.remove_marcher(enemy.march.wave);
        if !enemy.march.has_left {
            let bounty = world.level.breed(enemy.breed).bounty;
            self.earn(bounty);
            self.defeated += 1;
            world.count_defeated(enemy.breed);
            world.score = world.score.saturating_add(bounty);
            world.report(SiegeEvent::MarcherDefeated(enemy.position));
        }
    }
}

fn strike(index: usize, to: Cell, attack: Attack, world: &mut World) {
    let enemy = &mut world.gremlins[index];
    enemy.attacks_at = world.age.after(attack.reload);
    let event = SiegeEvent::MarcherAttacked { from: enemy.position.cell(), to, breed: enemy.breed };
    world.report(event);
}
