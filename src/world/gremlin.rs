//! Enemies: how they walk, throw, freeze and come back.

use super::{
    BreedId, Cell, Direction, Effect, Event, Grid, Hitbox, Level, Movement, Point, Random, Shot,
    ShotKind, Speed, Ticks, Tile, World,
};

/// How far from the wizard an enemy that was hit reappears, in pixels.
const RESPAWN_DISTANCE: i32 = 200;

/// An enemy of any breed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gremlin {
    /// Where it is.
    pub position: Point,
    /// The way it is moving: none before it sets off, or while it is walled in.
    pub heading: Option<Direction>,
    pub(crate) breed: BreedId,
    /// Whether it has noticed the wizard.
    pub(crate) is_alert: bool,
    frozen: Ticks,
    throw_wait: Ticks,
    /// Movement that has not yet added up to a pixel.
    stride: Speed,
}

impl Gremlin {
    pub(super) fn new(cell: Cell, breed: BreedId, level: &Level) -> Self {
        Self {
            position: cell.position(),
            heading: None,
            breed,
            is_alert: false,
            frozen: Ticks::ZERO,
            throw_wait: level.rules.enemy_cooldown,
            stride: Speed(0),
        }
    }

    pub(super) fn touches(&self, other: Point, others: Hitbox) -> bool {
        self.position.touches(Hitbox::Body, other, others)
    }

    pub(super) fn freeze(&mut self, time: Ticks) {
        self.frozen = self.frozen.max(time);
    }

    pub(super) fn run_timers(&mut self) {
        self.frozen.count_down();
    }

    /// Straight on while it can; else a side, with equal odds; back only from a dead end.
    fn wander(&self, cell: Cell, tiles: &Grid<Tile>, random: &mut Random) -> Option<Direction> {
        let is_open = |way: &Direction| tiles.is_open(cell, *way);
        let open_ways = Direction::ALL.into_iter().filter(is_open);
        match self.heading {
            None => random.pick(open_ways),
            Some(ahead) if is_open(&ahead) => Some(ahead),
            Some(ahead) => random
                .pick(open_ways.filter(|way| way.is_across(ahead)))
                .or(Some(ahead.opposite()).filter(is_open)),
        }
    }
}

impl World {
    /// The name of an enemy's breed, such as `gremlin` or `hunter`.
    pub fn kind_of(&self, gremlin: &Gremlin) -> &str {
        &self.level.breed(gremlin.breed).name
    }

    /// Whether frost, a rune or the `freeze` power-up holds an enemy still.
    pub fn is_frozen(&self, gremlin: &Gremlin) -> bool {
        gremlin.frozen.is_running() || self.has(Effect::Freeze)
    }

    pub(super) fn move_enemies(&mut self) {
        if self.has(Effect::Freeze) {
            return;
        }
        let is_slowed = self.has(Effect::Slow);
        let wizard = self.wizard.position;
        for gremlin in self.gremlins.iter_mut().filter(|gremlin| !gremlin.frozen.is_running()) {
            let breed = self.level.breed(gremlin.breed);
            gremlin.stride.0 += if is_slowed { breed.speed.0 / 2 } else { breed.speed.0 };
            // A pixel at a time, so that no speed skips a turning.
            while gremlin.stride.0 >= Speed::ONE_PIXEL.0 {
                gremlin.stride.0 -= Speed::ONE_PIXEL.0;
                if let Some(cell) = gremlin.position.whole_cell() {
                    let chases = breed.movement == Movement::Chase
                        && gremlin.position.distance_squared(wizard) <= breed.sight.pow(2);
                    let path = chases
                        .then(|| {
                            self.trail.first_step(&self.tiles, cell, wizard.cell(), gremlin.heading)
                        })
                        .flatten();
                    gremlin.is_alert = path.is_some();
                    gremlin.heading =
                        path.or_else(|| gremlin.wander(cell, &self.tiles, &mut self.random));
                }
                if let Some(heading) = gremlin.heading {
                    gremlin.position = gremlin.position.moved(heading, 1);
                }
            }
        }
    }

    pub(super) fn throw_slime(&mut self) {
        if self.has(Effect::Freeze) {
            return;
        }
        for gremlin in self.gremlins.iter_mut().filter(|gremlin| !gremlin.frozen.is_running()) {
            if !gremlin.throw_wait.expires() {
                continue;
            }
            gremlin.throw_wait = self.level.rules.enemy_cooldown;
            if let (Some(heading), Some(_)) =
                (gremlin.heading, self.level.breed(gremlin.breed).shot)
            {
                let kind = ShotKind::Thrown(gremlin.breed);
                self.slimes.push(Shot::new(kind, gremlin.position, heading));
                self.events.push(Event::Thrown);
            }
        }
    }

    /// What a fireball does to an enemy.
    pub(super) fn strike_enemy(&mut self, index: usize) {
        let from = self.gremlins[index].position;
        let place = self.far_empty_cell(RESPAWN_DISTANCE, from);
        let gremlin = &mut self.gremlins[index];
        gremlin.frozen = Ticks::ZERO;
        if let Some(cell) = place {
            (gremlin.position, gremlin.heading, gremlin.is_alert) = (cell.position(), None, false);
        }
        self.events.extend([Event::EnemyHit(from), Event::EnemyReappeared(gremlin.position)]);
    }

    /// A random empty tile at least `distance` from the wizard. Failing that the farthest, unless
    /// it is nearer to him than `no_nearer_than`.
    fn far_empty_cell(&mut self, distance: i32, no_nearer_than: Point) -> Option<Cell> {
        let wizard = self.wizard.position;
        let mut is_empty = Grid::from_fn(|cell| self.tiles[cell] == Tile::Floor);
        for body in self.gremlins.iter().map(|gremlin| gremlin.position).chain([wizard]) {
            body.cells_under(Hitbox::Body).into_iter().for_each(|cell| is_empty[cell] = false);
        }
        let empty = Cell::all().filter(|&cell| is_empty[cell]);
        let remoteness = |cell: &Cell| cell.position().distance_squared(wizard);
        let far = empty.clone().filter(|cell| remoteness(cell) >= distance.pow(2));
        self.random.pick(far).or_else(|| {
            let farthest = empty.max_by_key(remoteness);
            farthest.filter(|cell| remoteness(cell) >= no_nearer_than.distance_squared(wizard))
        })
    }
}
