//! Enemies: how they walk, throw and freeze.

use super::boss::{ATTACK_COOLDOWN, Stance};
use super::trail::Trail;
use super::{
    Breed, BreedId, Cell, Direction, Effect, Event, Grid, Hitbox, Level, Movement, Point, Random,
    Shot, ShotKind, Speed, Ticks, Tile, World,
};

/// An enemy of any breed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gremlin {
    /// Where it is.
    pub position: Point,
    /// The way it is moving: none before it sets off, or while it is walled in.
    pub heading: Option<Direction>,
    /// The hits that it can still take.
    pub health: u32,
    pub(crate) breed: BreedId,
    /// Whether it has noticed the hero.
    pub(crate) is_alert: bool,
    pub(crate) stance: Stance,
    pub(super) frozen: Ticks,
    pub(super) attack_wait: Ticks,
    throw_wait: Ticks,
    /// Movement that has not yet added up to a pixel.
    stride: Speed,
}

/// The parts of the world that a moving enemy uses.
pub(super) struct Surroundings<'a> {
    pub wizard: Point,
    pub tiles: &'a Grid<Tile>,
    pub slimes: &'a mut Vec<Shot>,
    pub events: &'a mut Vec<Event>,
    trail: &'a mut Trail,
    random: &'a mut Random,
}

impl Gremlin {
    pub(super) fn new(cell: Cell, breed: BreedId, level: &Level) -> Self {
        Self {
            position: cell.position(),
            heading: None,
            health: level.full_health(breed),
            breed,
            is_alert: false,
            stance: Stance::Roaming,
            frozen: Ticks::ZERO,
            attack_wait: ATTACK_COOLDOWN,
            throw_wait: level.shot_cooldown(breed),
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
        self.attack_wait.count_down();
    }

    /// A pixel at a time, so that no speed skips a turning or enters a wall.
    fn walk(&mut self, speed: Speed, breed: &Breed, around: &mut Surroundings) {
        self.stride.0 += speed.0;
        while self.stride.0 >= Speed::ONE_PIXEL.0 {
            self.stride.0 -= Speed::ONE_PIXEL.0;
            if let Some(cell) = self.position.whole_cell() {
                self.choose_heading(cell, breed, around);
                if self.begins_attack(breed, around) {
                    return;
                }
            }
            if let Some(heading) = self.heading {
                self.position = self.position.moved(heading, 1);
            }
        }
    }

    fn choose_heading(&mut self, cell: Cell, breed: &Breed, around: &mut Surroundings) {
        let sees =
            breed.sight > 0 && self.position.distance_squared(around.wizard) <= breed.sight.pow(2);
        let chases = sees && breed.movement == Movement::Chase;
        let path = chases
            .then(|| {
                around.trail.first_step(around.tiles, cell, around.wizard.cell(), self.heading)
            })
            .flatten();
        let is_alert = if chases { path.is_some() } else { sees };
        if is_alert && !self.is_alert {
            around.events.push(Event::Noticed);
        }
        self.is_alert = is_alert;
        self.heading = match breed.movement {
            Movement::Stand => None,
            _ => path.or_else(|| self.wander(cell, around)),
        };
    }

    /// Straight on while it can; else a side, with equal odds; back only from a dead end.
    fn wander(&self, cell: Cell, around: &mut Surroundings) -> Option<Direction> {
        let is_open = |way: &Direction| around.tiles.is_open(cell, *way);
        let open_ways = Direction::ALL.into_iter().filter(is_open);
        match self.heading {
            None => around.random.pick(open_ways),
            Some(ahead) if is_open(&ahead) => Some(ahead),
            Some(ahead) => around
                .random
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
        let (are_frozen, are_slowed) = (self.has(Effect::Freeze), self.has(Effect::Slow));
        let Self { tiles, slimes, events, trail, random, .. } = self;
        let around = &mut Surroundings {
            wizard: self.wizard.position,
            tiles,
            slimes,
            events,
            trail,
            random,
        };
        for gremlin in &mut self.gremlins {
            let breed = self.level.breed(gremlin.breed);
            match gremlin.stance {
                // Even ice slides when it is struck.
                Stance::Reeling(_) => gremlin.follow_through(breed, around),
                _ if are_frozen || gremlin.frozen.is_running() => {}
                Stance::Roaming => gremlin.walk(
                    Speed(breed.speed.0 / if are_slowed { 2 } else { 1 }),
                    breed,
                    around,
                ),
                _ => gremlin.follow_through(breed, around),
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
            gremlin.throw_wait = self.level.shot_cooldown(gremlin.breed);
            let breed = self.level.breed(gremlin.breed);
            let way = match breed.sight {
                0 => gremlin.heading,
                _ => gremlin.is_alert.then(|| gremlin.position.way_to(self.wizard.position)),
            };
            if let Some(way) =
                way.filter(|_| breed.shot.is_some() && gremlin.stance == Stance::Roaming)
            {
                self.slimes.push(Shot::new(ShotKind::Thrown(gremlin.breed), gremlin.position, way));
                self.events.push(Event::Thrown);
            }
        }
    }
}
