//! Enemies: how they walk, throw and freeze.

use super::chase_map::ChaseMap;
use super::dungeon::boss::{ATTACK_COOLDOWN, EnemyState};
use super::siege::MarchState;
use super::{
    BreedId, Cell, Direction, Effect, Event, Grid, Hitbox, Level, Movement, Point, Random, Shot,
    ShotKind, Speed, Ticks, Tile, World,
};

/// An enemy of any breed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gremlin {
    /// The enemy's position, in pixels.
    pub position: Point,
    /// The direction of movement. It is `None` before the first step, or while walled in.
    pub heading: Option<Direction>,
    /// The number of hits that the enemy can still take.
    pub health: u32,
    pub(crate) breed: BreedId,
    /// The cell where the enemy started.
    pub(super) home: Cell,
    /// Whether the enemy has noticed the hero.
    pub(crate) is_alert: bool,
    pub(crate) stance: EnemyState,
    /// These three are points in time, which are compared with the level's age.
    pub(super) thaws_at: Ticks,
    pub(crate) attacks_at: Ticks,
    throws_at: Ticks,
    pub(super) speed: Speed,
    /// Movement that has not yet added up to a whole pixel.
    pub(super) subpixels: Speed,
    /// An arrow takes a few ticks to pass through. Arrows do no more damage until this time.
    pub(super) pierced_until: Ticks,
    pub(crate) march: MarchState,
}

/// The parts of the world that a moving enemy uses.
pub(super) struct EnemyContext<'a> {
    pub now: Ticks,
    pub wizard: Point,
    pub level: &'a Level,
    pub tiles: &'a Grid<Tile>,
    pub slimes: &'a mut Vec<Shot>,
    pub events: &'a mut Vec<Event>,
    chase_map: &'a mut ChaseMap,
    random: &'a mut Random,
}

impl Gremlin {
    pub(super) fn new(cell: Cell, breed: BreedId, level: &Level, now: Ticks) -> Self {
        Self {
            position: cell.position(),
            heading: None,
            health: level.full_health(breed),
            breed,
            home: cell,
            is_alert: false,
            stance: EnemyState::Roaming,
            thaws_at: now,
            attacks_at: now.after(ATTACK_COOLDOWN),
            throws_at: now.after(level.shot_cooldown(breed)),
            speed: level.breed(breed).speed,
            subpixels: Speed(0),
            pierced_until: Ticks::ZERO,
            march: MarchState::default(),
        }
    }

    pub(super) fn touches(&self, other: Point, others: Hitbox) -> bool {
        self.position.touches(Hitbox::Body, other, others)
    }

    pub(super) fn freeze_until(&mut self, moment: Ticks) {
        self.thaws_at = self.thaws_at.max(moment);
    }

    /// Moves one pixel at a time, so that even a fast enemy never misses a turn or enters a wall.
    fn walk(&mut self, speed: Speed, context: &mut EnemyContext) {
        self.subpixels.0 += speed.0;
        for _ in 0..self.subpixels.0 / Speed::ONE_PIXEL.0 {
            self.subpixels.0 -= Speed::ONE_PIXEL.0;
            if let Some(cell) = self.position.whole_cell() {
                self.choose_heading(cell, context);
                if self.try_start_attack(context) {
                    return;
                }
            }
            if let Some(heading) = self.heading {
                self.position = self.position.moved(heading, 1);
            }
        }
    }

    #[cold]
    fn choose_heading(&mut self, cell: Cell, context: &mut EnemyContext) {
        let breed = context.level.breed(self.breed);
        let sees =
            breed.sight > 0 && self.position.distance_squared(context.wizard) <= breed.sight.pow(2);
        let chases = sees && breed.movement.chases();
        let path = if chases {
            context.chase_map.first_step(context.tiles, cell, context.wizard.cell(), self.heading)
        } else {
            None
        };
        let is_alert = if chases { path.is_some() || cell == context.wizard.cell() } else { sees };
        if is_alert && !self.is_alert {
            context.events.push(Event::Noticed);
        }
        self.is_alert = is_alert;
        self.heading = match breed.movement {
            Movement::Stand => None,
            Movement::Lurk => path,
            _ => path.or_else(|| self.wander(cell, context)),
        };
    }

    /// A gremlin goes straight while it can. At a wall it turns to either side, with equal odds. It
    /// turns back only at a dead end.
    fn wander(&self, cell: Cell, context: &mut EnemyContext) -> Option<Direction> {
        let is_open = |direction: &Direction| context.tiles.is_open(cell, *direction);
        let open_directions = Direction::ALL.into_iter().filter(is_open);
        match self.heading {
            None => context.random.pick(open_directions),
            Some(ahead) if is_open(&ahead) => Some(ahead),
            Some(ahead) => context
                .random
                .pick(open_directions.filter(|direction| direction.is_across(ahead)))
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
        self.age < gremlin.thaws_at || self.has(Effect::Freeze)
    }

    pub(super) fn move_enemies(&mut self) {
        let now = self.age;
        let are_frozen = self.has(Effect::Freeze);
        let speed_shift = if self.has(Effect::Slow) { 1 } else { 0 };
        let wizard = self.hero_or_nowhere();
        let Self { level, tiles, slimes, events, chase_map, random, .. } = self;
        let context =
            &mut EnemyContext { now, wizard, level, tiles, slimes, events, chase_map, random };
        for gremlin in &mut self.gremlins {
            if are_frozen || now < gremlin.thaws_at {
                // The throw timer pauses too. A frozen enemy still slides when it is knocked back.
                gremlin.throws_at.count_up();
                if let EnemyState::KnockedBack(_) = gremlin.stance {
                    gremlin.update_action(context);
                }
            } else if gremlin.stance == EnemyState::Roaming {
                gremlin.walk(Speed(gremlin.speed.0 >> speed_shift), context);
            } else if gremlin.stance != EnemyState::Marching {
                gremlin.update_action(context);
            }
        }
    }

    pub(super) fn throw_slime(&mut self) {
        let now = self.age;
        for gremlin in self.gremlins.iter_mut().filter(|gremlin| gremlin.throws_at == now) {
            gremlin.throws_at = now.after(self.level.shot_cooldown(gremlin.breed));
            let breed = self.level.breed(gremlin.breed);
            if breed.shot.is_none() || gremlin.stance != EnemyState::Roaming {
                continue;
            }
            let direction = match breed.sight {
                0 => gremlin.heading,
                _ if gremlin.is_alert => Some(gremlin.position.direction_to(self.wizard.position)),
                _ => None,
            };
            if let Some(direction) = direction {
                let kind = ShotKind::Thrown(gremlin.breed);
                self.slimes.push(Shot::new(kind, gremlin.position, direction));
                self.events.push(Event::Thrown);
            }
        }
    }
}
