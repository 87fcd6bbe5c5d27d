//! How enemies are placed, defeated and respawned.

use super::dungeon::boss::EnemyState;
use super::trigger::ThingId;
use super::{
    BreedId, Cell, Direction, Effect, Event, Gremlin, Grid, Hitbox, Reward, Side, Ticks, Tile,
    World,
};

/// The minimum distance from the hero at which an enemy respawns, in pixels.
const RESPAWN_DISTANCE: i32 = 200;

impl World {
    /// Places the map's enemies, and then as many random enemies as fit far enough from the hero.
    pub(super) fn with_enemies(mut self) -> Self {
        let level = self.level.clone();
        for &(cell, breed) in &level.enemies {
            self.place_enemy(cell, breed);
        }
        for &(breed, count) in &level.rules.spawns {
            for _ in 0..count {
                let Some(cell) = self.far_cell(&self.empty_cells(), level.rules.spawn_distance)
                else {
                    return self;
                };
                self.place_enemy(cell, breed);
            }
        }
        self
    }

    fn place_enemy(&mut self, cell: Cell, breed: BreedId) {
        self.triggers.last_number += 1;
        let mut enemy = Gremlin::new(cell, breed, &self.level, Ticks::ZERO);
        enemy.number = self.triggers.last_number;
        self.gremlins.push(enemy);
    }

    /// Returns the members whose side is `enemy`.
    pub(crate) fn enemies(&self) -> impl Iterator<Item = &Gremlin> {
        self.gremlins.iter().filter(|member| member.side == Side::Enemy)
    }

    /// Damages each enemy that `is_hit` once, and knocks back the survivors.
    pub(super) fn hit_enemies(
        &mut self,
        is_hit: impl Fn(&Gremlin) -> bool,
        knockback: Option<Direction>,
    ) {
        let mut index = 0;
        for _ in 0..self.gremlins.len() {
            let count = self.gremlins.len();
            if is_hit(&self.gremlins[index]) {
                self.hit_enemy(index, knockback);
            }
            // When an enemy dies, the next enemy moves into its index.
            if self.gremlins.len() == count {
                index += 1;
            }
        }
    }

    /// Applies one hit by the hero.
    pub(super) fn hit_enemy(&mut self, index: usize, knockback: Option<Direction>) {
        let damage = self.hero_damage(self.gremlins[index].stance == EnemyState::Marching);
        self.attack_member(index, Side::Friend, damage, Some(ThingId::Hero), knockback);
    }

    /// Applies an attack from `side`, which may not hurt this member.
    pub(super) fn attack_member(
        &mut self,
        index: usize,
        side: Side,
        damage: u32,
        attacker: Option<ThingId>,
        knockback: Option<Direction>,
    ) {
        let member = &self.gremlins[index];
        let breed = self.level.breed(member.breed);
        if breed.is_hurt_by(side) {
            // A box must stay on its tile.
            let knockback = knockback.filter(|_| breed.side == Side::Enemy && !breed.blocks());
            self.damage_member(index, damage, attacker, knockback);
        } else if breed.stops_shots_of(side) {
            self.events.push(Event::Deflected(member.position));
            self.note_hit(ThingId::Gremlin(member.id()), attacker);
        }
    }

    pub(super) fn damage_member(
        &mut self,
        index: usize,
        damage: u32,
        attacker: Option<ThingId>,
        knockback: Option<Direction>,
    ) {
        if self.gremlins[index].stance == EnemyState::Marching {
            return self.hit_marcher(index, damage, attacker);
        }
        let thing = ThingId::Gremlin(self.gremlins[index].id());
        self.note_hit(thing, attacker);
        let enemy = &mut self.gremlins[index];
        let breed = self.level.breed(enemy.breed);
        if damage < breed.immune_below {
            return self.events.push(Event::Deflected(enemy.position));
        }
        enemy.health = enemy.health.saturating_sub(damage);
        self.events.push(Event::EnemyHit(enemy.position));
        if enemy.health > 0 {
            if let Some(direction) = knockback {
                enemy.knock_back(direction);
            }
            return;
        }
        let cell = enemy.position.cell();
        let id = enemy.breed;
        let comes_back = breed.comes_back;
        self.score = self.score.saturating_add(breed.bounty);
        match breed.reward {
            Some(Reward::Heart) => self.events.push(Event::Touched(Tile::Heart, cell)),
            Some(Reward::Speed) => self.start_effect(Effect::Haste, cell),
            None => {}
        }
        self.count_defeated(id);
        self.note_beaten(thing, attacker);
        if comes_back {
            self.respawn(index);
        } else {
            let position = self.remove_member(index).position;
            self.events.push(Event::EnemyDied(position));
        }
    }

    pub(crate) fn can_hurt(&self, enemy: &Gremlin) -> bool {
        self.hero_damage(false) >= self.level.breed(enemy.breed).immune_below
    }

    /// Moves an enemy to a random cell far from the hero. If there is none, it takes the farthest
    /// cell, but it never moves closer to the hero.
    fn respawn(&mut self, index: usize) {
        self.triggers.crowd.invalidate();
        self.triggers.work += (self.tiles.size().area() + 2 * self.gremlins.len()) as u32;
        let empty = self.empty_cells();
        let wizard = self.wizard.position;
        let distance_to = |cell: &Cell| cell.position().distance_squared(wizard);
        let current_distance = self.gremlins[index].position.distance_squared(wizard);
        let place = self.far_cell(&empty, RESPAWN_DISTANCE).or_else(|| {
            empty
                .cells_where(|is_empty| is_empty)
                .max_by_key(distance_to)
                .filter(|cell| distance_to(cell) >= current_distance)
        });
        let enemy = &mut self.gremlins[index];
        enemy.thaws_at = Ticks::ZERO;
        enemy.health = self.level.full_health(enemy.breed);
        if let Some(cell) = place {
            enemy.position = cell.position();
            enemy.heading = None;
            enemy.is_alert = false;
            enemy.stance = EnemyState::Roaming;
        }
        self.events.push(Event::EnemySpawned(enemy.position));
    }

    /// Returns which cells are plain floor with nobody on them.
    fn empty_cells(&self) -> Grid<bool> {
        let mut is_empty = self.tiles.map(|tile| tile == Tile::Floor);
        for &cell in &self.level.backdrop {
            is_empty[cell] = false;
        }
        let hero = self.has_hero().then_some(self.wizard.position);
        for body in self.gremlins.iter().map(|gremlin| gremlin.position).chain(hero) {
            for cell in body.cells_under(Hitbox::Body) {
                is_empty[cell] = false;
            }
        }
        is_empty
    }

    fn far_cell(&mut self, is_empty: &Grid<bool>, distance: i32) -> Option<Cell> {
        let hero = self.hero_or_nowhere();
        let is_far = |cell: Cell| cell.position().distance_squared(hero) >= distance.pow(2);
        self.random.pick(is_empty.cells().filter(|&cell| is_empty[cell] && is_far(cell)))
    }
}
