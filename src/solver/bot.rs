//! A computer player that makes mistakes. The solver knows the future, so it is not a fair
//! opponent. This bot knows the map, but reacts to the enemies that it saw a moment ago, cannot
//! predict random numbers, and sometimes does not dodge. It never reads a clock, so it plays the
//! same on every machine.
//!
//! It sees only enemies that were lit and within 9 tiles a quarter of a second ago, or a third of
//! a second ago for `easy`. Its aim shakes, and it makes some random choices. The seed decides
//! both.

use super::cost_map::{CostMap, CostMaps};
use super::trigger_goals::TriggerGoals;
use crate::world::input::{Input, Key, Keys};
use crate::world::siege::Order;
use crate::world::{
    Direction, EnemySnapshot, EnemyState, Event, OnEnter, Penalty, Point, Power, Random, TILE,
    World,
};
use std::collections::VecDeque;

/// The ticks between two looks at the enemies, and between two choices while standing.
const LOOK_INTERVAL: u32 = 5;
/// How many ticks ahead the bot simulates.
const LOOK_AHEAD: u32 = 40;
/// The value of a heart and of a hit on an enemy, in ticks of walking.
const HEART_VALUE: i64 = 240;
const HIT_VALUE: i64 = 14;
/// After this many choices without progress the bot is impatient. It makes 6 to 12 per second.
const IMPATIENT_AFTER: i64 = 12;
/// After this many choices without progress the bot is stuck.
const STUCK_AFTER: i64 = 400;
const SHOOTING_RANGE: i32 = 9 * TILE;
const SWORD_RANGE: i32 = 2 * TILE + 6;
/// A hero who shoots stays between these distances from an enemy that a trigger wants defeated.
const TOO_CLOSE: i32 = 3 * TILE;
const FIGHTING_RANGE: i32 = 7 * TILE;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// How old the bot's view of the enemies is, in units of `LOOK_INTERVAL`.
    pub lag: usize,
    /// The percentage of dangerous moments in which the bot does not try to dodge.
    pub mistake_percent: u32,
    /// The largest error in the bot's aim, in pixels.
    pub aim_error: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Stand,
    Walk(Direction),
    Dash(Direction),
}

/// The keys for one move, and where to aim during it.
#[derive(Clone, Copy, Default)]
struct BotInput {
    keys: Keys,
    pointer: Option<Point>,
}

pub(crate) struct Bot {
    skill: Skill,
    random: Random,
    cost_maps: CostMaps,
    /// The bot's recent views of the enemies, oldest first.
    snapshots: VecDeque<EnemySnapshot>,
    keys: Keys,
    ticks: u32,
    /// The lowest estimate so far of the ticks to a win.
    nearest: u32,
    /// The choices since that estimate last improved. A stuck bot takes more risks.
    stalled: i64,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            skill,
            random: Random::new(seed),
            cost_maps: CostMaps::default(),
            snapshots: VecDeque::new(),
            keys: Keys::NONE,
            ticks: 0,
            nearest: u32::MAX,
            stalled: 0,
        }
    }

    /// Returns the input for the next tick, and any order to give before it.
    pub fn next(&mut self, world: &World) -> (Option<Order>, Input) {
        let mut order = None;
        if world.events.contains(&Event::LevelBegan) {
            *self = Self { random: self.random.clone(), ..Self::new(self.skill, 0) };
            return (None, Input::default());
        }
        if self.ticks % LOOK_INTERVAL == 0 {
            self.snapshots.push_back(world.snapshot());
            if self.snapshots.len() > self.skill.lag + 1 {
                self.snapshots.pop_front();
            }
        }
        if is_time_to_choose(world, self.keys, self.ticks) {
            let input = self.choose(world);
            self.keys = input.keys;
            order =
                input.pointer.filter(|&at| Some(at) != world.wizard.pointer).map(Order::point_at);
        }
        self.ticks += 1;
        (order, Input { held: self.keys, ..Input::default() })
    }

    /// Returns whether the bot has made no progress for a long time.
    pub fn is_stuck(&self) -> bool {
        self.stalled > STUCK_AFTER
    }

    fn choose(&mut self, world: &World) -> BotInput {
        let own_generator = Random::new(self.random.between(0..=u32::MAX).into());
        let predicted = world.predicted_from(&self.snapshots[0], own_generator);
        let Some(cost_map) = self.cost_maps.of(world) else { return BotInput::default() };
        let to_go = cost_map.estimate_ticks(world).unwrap_or(u32::MAX);
        self.stalled = if to_go < self.nearest { 0 } else { self.stalled + 1 };
        self.nearest = self.nearest.min(to_go);
        let mut choice = fighting_move(&predicted).unwrap_or_else(|| follow_path(cost_map, world));
        if is_in_danger(&predicted) && self.random.between(1..=100) > self.skill.mistake_percent {
            let heart = match world.level.rules.penalty() {
                Penalty::Hearts => HEART_VALUE * 30 / (30 + self.stalled),
                Penalty::Reload | Penalty::KeepMap => 20 * HEART_VALUE,
            };
            choice = best_move(&predicted, cost_map, choice, heart, self.stalled > IMPATIENT_AFTER);
        }
        let mut input = input_for(choice, &predicted);
        if let Some(pointer) = &mut input.pointer {
            let aim_error = self.skill.aim_error;
            pointer.x += self.random.between(0..=2 * aim_error) as i32 - aim_error as i32;
            pointer.y += self.random.between(0..=2 * aim_error) as i32 - aim_error as i32;
        }
        input
    }
}

/// The bot chooses on each tile that it reaches, and at regular intervals while it stands.
fn is_time_to_choose(world: &World, keys: Keys, ticks: u32) -> bool {
    let is_walking = world.wizard.is_moving() && keys.directions().next().is_some();
    world.wizard.position.whole_cell().is_some() && (is_walking || ticks % LOOK_INTERVAL == 0)
}

fn follow_path(cost_map: &CostMap, world: &World) -> Move {
    cost_map.direction(world).map_or(Move::Stand, Move::Walk)
}

/// Returns a move to fight the nearest visible enemy that a trigger wants defeated. Following the
/// cost map would walk the hero into that enemy.
fn fighting_move(world: &World) -> Option<Move> {
    let here = world.wizard.position;
    let wanted = TriggerGoals::of(world).places;
    let opponent = world
        .gremlins
        .iter()
        .filter(|enemy| wanted.contains(&enemy.position.cell()) && is_clear(world, enemy.position))
        .min_by_key(|enemy| here.distance_squared(enemy.position))?;
    let there = opponent.position;
    let is_within = |range: i32| here.distance_squared(there) < range.pow(2);
    if world.can(Power::Sword) {
        return is_within(2 * TILE).then_some(Move::Stand);
    }
    if !is_within(FIGHTING_RANGE) {
        return None;
    }
    let is_open = |direction: &Direction| world.tiles.is_open(here.cell(), *direction);
    if is_within(TOO_CLOSE) {
        let room = |direction: &Direction| here.moved(*direction, TILE).distance_squared(there);
        return Direction::ALL.into_iter().filter(is_open).max_by_key(room).map(Move::Walk);
    }
    let is_attacking =
        matches!(opponent.stance, EnemyState::WindingUp(_) | EnemyState::Charging(_));
    if is_attacking || world.level.rules.has_mouse_aim {
        return Some(Move::Stand);
    }
    let direction = here.direction_to(there);
    let offset = (there - here).along(direction.perpendicular());
    if offset.abs() < TILE / 2 {
        let is_facing = world.wizard.facing == direction;
        return Some(if is_facing { Move::Stand } else { Move::Walk(direction) });
    }
    let into_line =
        if offset > 0 { direction.perpendicular() } else { direction.perpendicular().opposite() };
    is_open(&into_line).then_some(Move::Walk(into_line))
}

/// Returns whether a shot from the hero can reach `at`.
fn is_clear(world: &World, at: Point) -> bool {
    let line = world.wizard.position.cell().line_to(at.cell());
    line.into_iter().all(|cell| cell == at.cell() || !world.tiles[cell].stops_shots())
}

fn is_in_danger(predicted: &World) -> bool {
    let is_trap = |cell| predicted.tiles[cell].properties().on_enter == OnEnter::Trap;
    !predicted.gremlins.is_empty()
        || !predicted.slimes.is_empty()
        || predicted.wizard.position.cell().square(3).any(is_trap)
}

/// Returns the move with the best simulated result. Waiting can always look best, because it delays
/// damage beyond the simulation. So an impatient bot accepts any single safe step forward.
fn best_move(
    predicted: &World,
    cost_map: &CostMap,
    default_move: Move,
    heart: i64,
    is_impatient: bool,
) -> Move {
    let here = predicted.wizard.position.cell();
    let mut moves = vec![default_move, Move::Stand];
    for direction in Direction::ALL {
        if predicted.tiles.is_open(here, direction) && default_move != Move::Walk(direction) {
            moves.push(Move::Walk(direction));
        }
    }
    if let Move::Walk(direction) = default_move {
        if predicted.can(Power::Dash) && !predicted.wizard.dash_timer.is_running() {
            moves.push(Move::Dash(direction));
        }
    }
    let mut best = (i64::MIN, default_move);
    for choice in moves {
        for keeps_walking in [true, false] {
            let (score, is_hurt) =
                simulate(predicted.clone(), cost_map, choice, keeps_walking, heart);
            if choice == default_move && (keeps_walking || is_impatient) && !is_hurt {
                return default_move;
            }
            if score > best.0 {
                best = (score, choice);
            }
        }
    }
    best.1
}

/// Simulates one move, followed by walking on or standing. Returns a score, and whether it hurts.
fn simulate(
    mut world: World,
    cost_map: &CostMap,
    first: Move,
    keeps_walking: bool,
    heart: i64,
) -> (i64, bool) {
    let mut keys = Keys::NONE;
    let mut score = 0;
    let mut is_hurt = false;
    for tick in 0..LOOK_AHEAD {
        if tick == 0 || is_time_to_choose(&world, keys, tick) {
            let later = if keeps_walking { follow_path(cost_map, &world) } else { Move::Stand };
            let input = input_for(if tick == 0 { first } else { later }, &world);
            keys = input.keys;
            world.wizard.pointer = input.pointer;
        }
        world.update(keys);
        for event in &world.events {
            match *event {
                Event::Hurt(hearts) => {
                    score -= heart * i64::from(hearts);
                    is_hurt = true;
                }
                Event::EnemyHit(_) => score += HIT_VALUE,
                _ => {}
            }
        }
        if world.is_won {
            break;
        }
    }
    (score - i64::from(cost_map.estimate_ticks(&world).unwrap_or(u32::MAX)), is_hurt)
}

fn input_for(choice: Move, world: &World) -> BotInput {
    let here = world.wizard.position;
    let (direction, mut keys) = match choice {
        Move::Stand => (world.wizard.facing, Keys::NONE),
        Move::Walk(direction) => (direction, Keys::NONE.with(Key::towards(direction))),
        Move::Dash(direction) => {
            let keys = [Key::towards(direction), Key::aiming(direction), Key::Dash];
            return BotInput { keys: keys.into_iter().collect(), pointer: None };
        }
    };
    let is_blocked =
        choice != Move::Stand && world.tiles[here.cell().neighbour(direction)].is_breakable();
    let is_close = |at: Point| here.distance_squared(at) < (3 * TILE).pow(2);
    // The bot attacks a wall in its way first, unless an alert enemy is close.
    let is_threatened =
        world.gremlins.iter().any(|enemy| enemy.is_alert && is_close(enemy.position));
    let Some(target) =
        target(world, direction).filter(|&at| !is_blocked || (is_threatened && is_close(at)))
    else {
        let keys = if is_blocked { keys.with(Key::Fire) } else { keys };
        return BotInput { keys, pointer: None };
    };
    keys = keys.with(Key::Fire);
    if world.gremlins.iter().any(|enemy| is_close(enemy.position) && !world.is_frozen(enemy)) {
        keys = keys.with(Key::Frost);
    }
    if world.level.rules.has_mouse_aim {
        return BotInput { keys: keys.with(Key::AtPointer), pointer: Some(target.middle()) };
    }
    BotInput { keys, pointer: None }
}

/// Returns the nearest enemy that the hero can hit from here, or else a barrel with gold in it.
fn target(world: &World, facing: Direction) -> Option<Point> {
    let here = world.wizard.position;
    let has_sword = world.can(Power::Sword);
    let range = if has_sword { SWORD_RANGE } else { SHOOTING_RANGE };
    let can_hit = |at: &Point| {
        let gap = *at - here;
        let is_ahead = gap.along(facing) > 0
            && (has_sword || gap.along(facing.perpendicular()).abs() < TILE / 2);
        here.distance_squared(*at) <= range.pow(2)
            && (world.level.rules.has_mouse_aim || is_ahead)
            && is_clear(world, *at)
    };
    let enemies = world.gremlins.iter().filter(|enemy| world.can_hurt(enemy));
    let nearest = enemies
        .map(|enemy| enemy.position)
        .filter(can_hit)
        .min_by_key(|&at| here.distance_squared(at));
    nearest.or_else(|| {
        let around = here.cell().square(if has_sword { 1 } else { 3 });
        let barrels = around.filter(|&cell| world.barrel_gold(world.tiles[cell]) > 0);
        barrels.map(|cell| cell.position()).find(can_hit)
    })
}
