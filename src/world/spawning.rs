//! How enemies are placed, defeated and respawned.

use super::dungeon::boss::EnemyState;
use super::{Cell, Direction, Effect, Event, Gremlin, Grid, Hitbox, Reward, Ticks, Tile, World};

/// The minimum distance from the hero at which an enemy respawns, in pixels.
const RESPAWN_DISTANCE: i32 = 200;

impl World {
    /// Places the map's enemies, and then as many random enemies as fit far enough from the hero.
    pub(super) fn with_enemies(mut self) -> Self {
        let level = self.level.clone();
        let enemy = |cell, breed| Gremlin::new(cell, breed, &level, Ticks::ZERO);
        self.gremlins = level.enemies.iter().map(|&(cell, breed)| enemy(cell, breed)).collect();
        for &(breed, count) in &level.rules.spawns {
            for _ in 0..count {
                let Some(cell) = self.far_cell(&self.empty_cells(), level.rules.spawn_distance)
                else {
                    return self;
                };
                self.gremlins.push(enemy(cell, breed));
            }
        }
        self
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

    pub(super) fn hit_enemy(&mut self, index: usize, knockback: Option<Direction>) {
        let enemy = &self.gremlins[index];
        if enemy.stance == EnemyState::Marching {
            return self.hit_marcher(index);
        }
        if !self.can_hurt(enemy) {
            return self.events.push(Event::Deflected(enemy.position));
        }
        let enemy = &mut self.gremlins[index];
        let breed = self.level.breed(enemy.breed);
        enemy.health = enemy.health.saturating_sub(self.level.rules.attack);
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
        if comes_back {
            self.respawn(index);
        } else {
            self.events.push(Event::EnemyDied(self.gremlins.remove(index).position));
        }
    }

    pub(crate) fn can_hurt(&self, enemy: &Gremlin) -> bool {
        self.level.rules.attack >= self.level.breed(enemy.breed).immune_below
    }

    /// Moves an enemy to a random cell far from the hero. If there is none, it takes the farthest
    /// cell, but it never moves closer to the hero.
    fn respawn(&mut self, index: usize) {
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
        let mut is_empty = Grid::from_fn(|cell| self.tiles[cell] == Tile::Floor);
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
        self.random.pick(Cell::all().filter(|&cell| is_empty[cell] && is_far(cell)))
    }
}
