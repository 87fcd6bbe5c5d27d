//! Enemies: how they walk, throw and freeze.

use super::chase_map::ChaseMap;
use super::dungeon::boss::{ATTACK_COOLDOWN, EnemyState};
use super::siege::MarchState;
use super::trigger::{Attribute, Boosts, ThingId, ThingState, TriggerState};
use super::{
    BreedId, Cell, Direction, Effect, Event, Grid, Hitbox, Level, Movement, Point, Random, Shot,
    ShotKind, Side, Speed, Ticks, Tile, World,
};

/// A member of any breed. It is an enemy, unless its breed has another `side`.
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
    /// This identifies a member that is not a marcher.
    pub(super) number: u32,
    /// A copy of the breed's side, which every tick looks at.
    pub(crate) side: Side,
    pub(crate) state: ThingState,
    pub(crate) boosts: Boosts,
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
    triggers: &'a mut TriggerState,
}

impl EnemyContext<'_> {
    /// Returns whether `cell` has no wall and no solid thing.
    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> bool {
        let has_solid_thing =
            self.level.cast.has_solid_things && self.triggers.obstacles.blocks(cell);
        !self.tiles[cell].is_wall() && !has_solid_thing
    }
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
            number: 0,
            side: level.breed(breed).side,
            state: ThingState::new(now),
            boosts: Boosts::default(),
        }
    }

    /// Returns this member as it is after a lost life with `keep_map`. An enemy goes back to its
    /// start if it can, and anything else stays as it is.
    pub(super) fn restarted(&self, tiles: &Grid<Tile>, level: &Level, now: Ticks) -> Self {
        if self.side != Side::Enemy {
            return self.clone();
        }
        let cell = if tiles[self.home].is_wall() { self.position.cell() } else { self.home };
        let Self { number, state, boosts, speed, .. } = *self;
        Self {
            number,
            state: state.at_rest(),
            boosts,
            speed,
            ..Self::new(cell, self.breed, level, now)
        }
    }

    pub(crate) fn full_health(&self, level: &Level) -> u32 {
        if self.march.id > 0 { self.march.full_health } else { level.full_health(self.breed) }
    }

    pub(super) fn damage(&self, level: &Level) -> u32 {
        self.boosts.apply(Attribute::Damage, level.breed(self.breed).damage)
    }

    pub(super) fn touches(&self, other: Point, others: Hitbox) -> bool {
        self.position.touches(Hitbox::Body, other, others)
    }

    /// Returns whether one of the hero's shots at `shot` hits this member.
    pub(super) fn is_hit_at(&self, shot: Point, level: &Level) -> bool {
        let extra = level.breed(self.breed).extra_radius();
        let gap = shot - self.position;
        let shift = Point::new(gap.x.clamp(-extra, extra), gap.y.clamp(-extra, extra));
        self.touches(shot - shift, Hitbox::Shot)
    }

    pub(super) fn freeze_until(&mut self, moment: Ticks) {
        self.thaws_at = self.thaws_at.max(moment);
    }

    /// Moves one pixel at a time, so that even a fast enemy never misses a turn or enters a wall.
    fn walk(&mut self, speed: Speed, context: &mut EnemyContext) {
        self.subpixels.0 += speed.0;
        // This is the loop below for the classic speed, without the cost of looping.
        if self.subpixels == Speed::ONE_PIXEL {
            self.subpixels = Speed(0);
            self.walk_one_pixel(context);
            return;
        }
        while self.subpixels.0 >= Speed::ONE_PIXEL.0 {
            self.subpixels.0 -= Speed::ONE_PIXEL.0;
            if !self.walk_one_pixel(context) {
                return;
            }
        }
    }

    /// Returns false if the enemy starts an attack instead.
    #[inline(always)]
    fn walk_one_pixel(&mut self, context: &mut EnemyContext) -> bool {
        if self.position.is_on_whole_cell() && !self.plan_next_tile(context) {
            return false;
        }
        if let Some(heading) = self.heading {
            self.position = self.position.moved(heading, 1);
        }
        true
    }

    /// Returns false if the enemy starts an attack.
    #[cold]
    fn plan_next_tile(&mut self, context: &mut EnemyContext) -> bool {
        let cell = self.position.cell();
        let breed = context.level.breed(self.breed);
        let only_wanders = breed.movement == Movement::Wander && breed.sight == 0;
        let has_way_on = self.heading.is_some_and(|way| context.tiles.is_open(cell, way));
        if only_wanders && has_way_on && !context.level.cast.has_own_mechanics {
            return true;
        }
        self.choose_heading(cell, context);
        !self.try_start_attack(context)
    }

    #[inline(never)]
    fn choose_heading(&mut self, cell: Cell, context: &mut EnemyContext) {
        let breed = context.level.breed(self.breed);
        let sees = breed.sight > 0
            && self.position.distance_squared(context.wizard)
                <= self.boosts.range(breed.sight).pow(2);
        let chases = sees && breed.movement.chases();
        let path = if chases { self.step_towards_hero(cell, context) } else { None };
        let is_alert = if chases { path.is_some() || cell == context.wizard.cell() } else { sees };
        let is_alert = is_alert && self.side == Side::Enemy;
        if is_alert && !self.is_alert {
            context.events.push(Event::Noticed);
        }
        self.is_alert = is_alert;
        let before = self.heading;
        self.heading = match breed.movement {
            Movement::Stand => None,
            Movement::Lurk => path,
            Movement::Wander | Movement::Chase | Movement::March => {
                path.or_else(|| self.wander(cell, context))
            }
        };
        if context.level.cast.has_own_mechanics {
            self.tell_triggers_of_step(cell, before, context);
        }
    }

    /// A solid walker keeps its next cell for itself, and one that had to turn has bumped.
    fn tell_triggers_of_step(
        &self,
        cell: Cell,
        before: Option<Direction>,
        context: &mut EnemyContext,
    ) {
        let ahead = before.map(|heading| cell.neighbour(heading));
        let blocked =
            ahead.filter(|&ahead| self.heading != before && !self.can_enter(ahead, context));
        if let Some(blocked) = blocked.filter(|_| context.level.cast.has_touches) {
            context.triggers.blocked_walkers.push((ThingId::Gremlin(self.id()), blocked));
        }
        if let Some(heading) = self.heading.filter(|_| context.level.breed(self.breed).blocks()) {
            context.triggers.obstacles.reserve(cell.neighbour(heading));
        }
    }

    /// A solid friend does not walk into the hero.
    #[inline(always)]
    fn can_enter(&self, cell: Cell, context: &EnemyContext) -> bool {
        let avoids_hero = self.side != Side::Enemy && context.level.breed(self.breed).blocks();
        context.is_open(cell) && !(avoids_hero && context.wizard.overlaps(cell))
    }

    fn step_towards_hero(&self, cell: Cell, context: &mut EnemyContext) -> Option<Direction> {
        let EnemyContext { chase_map, tiles, triggers, wizard, .. } = context;
        let step =
            chase_map.first_step(tiles, &triggers.obstacles, cell, wizard.cell(), self.heading);
        step.filter(|&step| self.can_enter(cell.neighbour(step), context))
    }

    /// A gremlin goes straight while it can. At a wall it turns to either side, with equal odds. It
    /// turns back only at a dead end.
    fn wander(&self, cell: Cell, context: &mut EnemyContext) -> Option<Direction> {
        let is_open = |direction: &Direction| self.can_enter(cell.neighbour(*direction), context);
        if let Some(ahead) = self.heading.filter(is_open) {
            return Some(ahead);
        }
        let open = Direction::ALL.map(|direction| is_open(&direction));
        let is_open = |direction: &Direction| open[*direction as usize];
        let open_directions = Direction::ALL.into_iter().filter(is_open);
        match self.heading {
            None => context.random.pick(open_directions),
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

    /// Returns whether it is time for any of them to throw.
    pub(super) fn move_enemies(&mut self) -> bool {
        let now = self.age;
        let are_frozen = self.has(Effect::Freeze);
        let speed_shift = if self.has(Effect::Slow) { 1 } else { 0 };
        let wizard = self.hero_or_nowhere();
        let Self { level, tiles, slimes, events, chase_map, random, triggers, .. } = self;
        let context = &mut EnemyContext {
            now,
            wizard,
            level,
            tiles,
            slimes,
            events,
            chase_map,
            random,
            triggers,
        };
        let mut has_thrower = false;
        for gremlin in &mut self.gremlins {
            if are_frozen || now < gremlin.thaws_at {
                // The throw timer pauses too. A frozen enemy still slides when it is knocked back.
                gremlin.throws_at.count_up();
                if let EnemyState::KnockedBack(_) = gremlin.stance {
                    gremlin.update_action(context);
                }
            } else if matches!(gremlin.stance, EnemyState::Roaming) {
                gremlin.walk(Speed(gremlin.speed.0 >> speed_shift), context);
            } else if gremlin.stance != EnemyState::Marching {
                gremlin.update_action(context);
            }
            has_thrower |= gremlin.throws_at == now;
        }
        has_thrower
    }

    #[cold]
    pub(super) fn throw_slime(&mut self) {
        for index in 0..self.gremlins.len() {
            if self.gremlins[index].throws_at == self.age {
                self.throw(index);
            }
        }
    }

    fn throw(&mut self, index: usize) {
        let gremlin = &mut self.gremlins[index];
        let cooldown = gremlin.boosts.reload(self.level.shot_cooldown(gremlin.breed));
        gremlin.throws_at = self.age.after(cooldown);
        let gremlin = &self.gremlins[index];
        let Some(sprite) = self.level.breed(gremlin.breed).shot else { return };
        let Some(direction) = self.aim_of(gremlin) else { return };
        if gremlin.side == Side::Enemy && gremlin.boosts.is_none() {
            self.slimes.push(Shot::new(
                ShotKind::Thrown(gremlin.breed),
                gremlin.position,
                direction,
            ));
            self.events.push(Event::Thrown);
        } else {
            let damage = gremlin.damage(&self.level) as u16;
            let kind = ShotKind::Own { sprite, side: gremlin.side, damage };
            self.add_shot(Shot::new(kind, gremlin.position, direction));
        }
    }

    /// With no sight, a member throws the way that it moves. With sight, an enemy aims at the hero,
    /// and any other member at the nearest enemy.
    fn aim_of(&self, gremlin: &Gremlin) -> Option<Direction> {
        let from = gremlin.position;
        let sight = gremlin.boosts.range(self.level.breed(gremlin.breed).sight);
        let target = match gremlin.side {
            _ if gremlin.stance != EnemyState::Roaming => None,
            _ if self.level.breed(gremlin.breed).sight == 0 => return gremlin.heading,
            Side::Enemy => gremlin.is_alert.then_some(self.wizard.position),
            Side::Friend | Side::Neutral => {
                let places = self.enemies().map(|enemy| enemy.position);
                let nearest = places.min_by_key(|&place| from.distance_squared(place));
                nearest.filter(|&place| from.distance_squared(place) <= sight.pow(2))
            }
        };
        Some(from.direction_to(target?))
    }
}
