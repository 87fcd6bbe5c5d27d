//! A computer player that makes mistakes. The solver knows the future, so it is not a fair
//! opponent. This bot knows the map, but reacts to the enemies that it saw a moment ago, cannot
//! predict random numbers, and sometimes does not dodge. It never reads a clock, so it plays the
//! same on every machine.

use super::cost_map::{Compass, Compasses};
use super::trigger_goals::Pursuit;
use crate::world::input::{Input, Key, Keys};
use crate::world::siege::Order;
use crate::world::{
    Direction, Event, Glimpse, OnEnter, Penalty, Point, Power, Random, Stance, TILE, World,
};
use std::collections::VecDeque;

/// The ticks between two looks at the enemies, and between two choices while standing.
const GLANCE: u32 = 5;
/// How many ticks ahead the bot simulates.
const FORESIGHT: u32 = 40;
/// The value of a heart and of a hit on an enemy, in ticks of walking.
const HEART: i64 = 240;
const HIT: i64 = 14;
/// After this many choices without progress the bot is impatient. It makes 6 to 12 per second.
const DITHERING: i64 = 12;
/// After this many choices without progress the bot is stuck.
const PATIENCE: i64 = 400;
const SHOOTING_RANGE: i32 = 9 * TILE;
const SWORD_RANGE: i32 = 2 * TILE + 6;
/// A hero who shoots stays between these distances from an enemy that a trigger wants defeated.
const TOO_CLOSE: i32 = 3 * TILE;
const FIGHTING_RANGE: i32 = 7 * TILE;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// How old the bot's view of the enemies is, in units of `GLANCE`.
    pub lag: usize,
    /// The percentage of dangerous moments in which the bot does not try to dodge.
    pub slips: u32,
    /// The largest error in the bot's aim, in pixels.
    pub shake: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Stand,
    Walk(Direction),
    Dash(Direction),
}

/// The keys for one move, and where to aim during it.
#[derive(Clone, Copy, Default)]
struct Hands {
    keys: Keys,
    pointer: Option<Point>,
}

pub(crate) struct Fallible {
    skill: Skill,
    random: Random,
    compasses: Compasses,
    /// The bot's recent views of the enemies, oldest first.
    glimpses: VecDeque<Glimpse>,
    keys: Keys,
    ticks: u32,
    /// The lowest estimate so far of the ticks to a win.
    nearest: u32,
    /// The choices since that estimate last improved. A stuck bot takes more risks.
    stalled: i64,
}

impl Fallible {
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            skill,
            random: Random::new(seed),
            compasses: Compasses::default(),
            glimpses: VecDeque::new(),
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
        if self.ticks % GLANCE == 0 {
            self.glimpses.push_back(world.glimpse());
            if self.glimpses.len() > self.skill.lag + 1 {
                self.glimpses.pop_front();
            }
        }
        if is_time_to_choose(world, self.keys, self.ticks) {
            let hands = self.choose(world);
            self.keys = hands.keys;
            order =
                hands.pointer.filter(|&at| Some(at) != world.wizard.pointer).map(Order::point_at);
        }
        self.ticks += 1;
        (order, Input { held: self.keys, ..Input::default() })
    }

    /// Returns whether the bot has made no progress for a long time.
    pub fn is_stuck(&self) -> bool {
        self.stalled > PATIENCE
    }

    fn choose(&mut self, world: &World) -> Hands {
        let own_generator = Random::new(self.random.between(0..=u32::MAX).into());
        let belief = world.as_guessed_from(&self.glimpses[0], own_generator);
        let Some(compass) = self.compasses.of(world) else { return Hands::default() };
        let to_go = compass.ticks_to_go(world).unwrap_or(u32::MAX);
        self.stalled = if to_go < self.nearest { 0 } else { self.stalled + 1 };
        self.nearest = self.nearest.min(to_go);
        let mut step = fighting_step(&belief).unwrap_or_else(|| onwards(compass, world));
        if is_in_danger(&belief) && self.random.between(1..=100) > self.skill.slips {
            let heart = match world.level.rules.penalty() {
                Penalty::Hearts => HEART * 30 / (30 + self.stalled),
                Penalty::Reload | Penalty::KeepMap => 20 * HEART,
            };
            step = best_step(&belief, compass, step, heart, self.stalled > DITHERING);
        }
        let mut hands = hands_for(step, &belief);
        if let Some(pointer) = &mut hands.pointer {
            let shake = self.skill.shake;
            pointer.x += self.random.between(0..=2 * shake) as i32 - shake as i32;
            pointer.y += self.random.between(0..=2 * shake) as i32 - shake as i32;
        }
        hands
    }
}

/// The bot chooses on each tile that it reaches, and at regular intervals while it stands.
fn is_time_to_choose(world: &World, keys: Keys, ticks: u32) -> bool {
    let is_walking = world.wizard.is_moving() && keys.directions().next().is_some();
    world.wizard.position.whole_cell().is_some() && (is_walking || ticks % GLANCE == 0)
}

fn onwards(compass: &Compass, world: &World) -> Step {
    compass.way(world).map_or(Step::Stand, Step::Walk)
}

/// Returns a move to fight the nearest visible enemy that a trigger wants defeated. Following the
/// cost map would walk the hero into that enemy.
fn fighting_step(world: &World) -> Option<Step> {
    let here = world.wizard.position;
    let wanted = Pursuit::of(world).places;
    let quarry = world
        .gremlins
        .iter()
        .filter(|enemy| wanted.contains(&enemy.position.cell()) && is_clear(world, enemy.position))
        .min_by_key(|enemy| here.distance_squared(enemy.position))?;
    let there = quarry.position;
    let is_within = |range: i32| here.distance_squared(there) < range.pow(2);
    if world.can(Power::Sword) {
        return is_within(2 * TILE).then_some(Step::Stand);
    }
    if !is_within(FIGHTING_RANGE) {
        return None;
    }
    let is_open = |way: &Direction| world.tiles.is_open(here.cell(), *way);
    if is_within(TOO_CLOSE) {
        let room = |way: &Direction| here.moved(*way, TILE).distance_squared(there);
        return Direction::ALL.into_iter().filter(is_open).max_by_key(room).map(Step::Walk);
    }
    let is_attacking = matches!(quarry.stance, Stance::WindingUp(_) | Stance::Charging(_));
    if is_attacking || world.level.rules.has_mouse_aim {
        return Some(Step::Stand);
    }
    let way = here.way_to(there);
    let aside = (there - here).along(way.turned());
    if aside.abs() < TILE / 2 {
        return Some(if world.wizard.facing == way { Step::Stand } else { Step::Walk(way) });
    }
    let into_line = if aside > 0 { way.turned() } else { way.turned().opposite() };
    is_open(&into_line).then_some(Step::Walk(into_line))
}

/// Returns whether a shot from the hero can reach `at`.
fn is_clear(world: &World, at: Point) -> bool {
    let line = world.wizard.position.cell().line_to(at.cell());
    line.into_iter().all(|cell| cell == at.cell() || !world.tiles[cell].stops_shots())
}

fn is_in_danger(belief: &World) -> bool {
    let is_trap = |cell| belief.tiles[cell].nature().tread == OnEnter::Trap;
    !belief.gremlins.is_empty()
        || !belief.slimes.is_empty()
        || belief.wizard.position.cell().square(3).any(is_trap)
}

/// Returns the move with the best simulated result. Waiting can always look best, because it delays
/// damage beyond the simulation. So an impatient bot accepts any single safe step forward.
fn best_step(
    belief: &World,
    compass: &Compass,
    usual: Step,
    heart: i64,
    is_impatient: bool,
) -> Step {
    let here = belief.wizard.position.cell();
    let mut steps = vec![usual, Step::Stand];
    for way in Direction::ALL {
        if belief.tiles.is_open(here, way) && usual != Step::Walk(way) {
            steps.push(Step::Walk(way));
        }
    }
    if let Step::Walk(way) = usual {
        if belief.can(Power::Dash) && !belief.wizard.dash_wait.is_running() {
            steps.push(Step::Dash(way));
        }
    }
    let mut best = (i64::MIN, usual);
    for step in steps {
        for goes_on in [true, false] {
            let (worth, is_hurt) = imagine(belief.clone(), compass, step, goes_on, heart);
            if step == usual && (goes_on || is_impatient) && !is_hurt {
                return usual;
            }
            if worth > best.0 {
                best = (worth, step);
            }
        }
    }
    best.1
}

/// Simulates one move, followed by walking on or standing. Returns a score, and whether it hurts.
fn imagine(
    mut world: World,
    compass: &Compass,
    first: Step,
    goes_on: bool,
    heart: i64,
) -> (i64, bool) {
    let mut keys = Keys::NONE;
    let mut worth = 0;
    let mut is_hurt = false;
    for tick in 0..FORESIGHT {
        if tick == 0 || is_time_to_choose(&world, keys, tick) {
            let later = if goes_on { onwards(compass, &world) } else { Step::Stand };
            let hands = hands_for(if tick == 0 { first } else { later }, &world);
            keys = hands.keys;
            world.wizard.pointer = hands.pointer;
        }
        world.update(keys);
        for event in &world.events {
            match *event {
                Event::Hurt(hearts) => {
                    worth -= heart * i64::from(hearts);
                    is_hurt = true;
                }
                Event::EnemyHit(_) => worth += HIT,
                _ => {}
            }
        }
        if world.is_won {
            break;
        }
    }
    (worth - i64::from(compass.ticks_to_go(&world).unwrap_or(u32::MAX)), is_hurt)
}

fn hands_for(step: Step, world: &World) -> Hands {
    let here = world.wizard.position;
    let (way, mut keys) = match step {
        Step::Stand => (world.wizard.facing, Keys::NONE),
        Step::Walk(way) => (way, Keys::NONE.with(Key::towards(way))),
        Step::Dash(way) => {
            let keys = [Key::towards(way), Key::aiming(way), Key::Dash];
            return Hands { keys: keys.into_iter().collect(), pointer: None };
        }
    };
    let is_blocked = step != Step::Stand && world.tiles[here.cell().neighbour(way)].is_breakable();
    let is_close = |at: Point| here.distance_squared(at) < (3 * TILE).pow(2);
    // The bot attacks a wall in its way first, unless an alert enemy is close.
    let is_pressed = world.gremlins.iter().any(|enemy| enemy.is_alert && is_close(enemy.position));
    let Some(target) = target(world, way).filter(|&at| !is_blocked || (is_pressed && is_close(at)))
    else {
        return Hands { keys: if is_blocked { keys.with(Key::Fire) } else { keys }, pointer: None };
    };
    keys = keys.with(Key::Fire);
    if world.gremlins.iter().any(|enemy| is_close(enemy.position) && !world.is_frozen(enemy)) {
        keys = keys.with(Key::Frost);
    }
    if world.level.rules.has_mouse_aim {
        return Hands { keys: keys.with(Key::AtPointer), pointer: Some(target.middle()) };
    }
    Hands { keys, pointer: None }
}

/// Returns the nearest enemy that the hero can hit from here, or else a barrel with gold in it.
fn target(world: &World, facing: Direction) -> Option<Point> {
    let here = world.wizard.position;
    let has_sword = world.can(Power::Sword);
    let range = if has_sword { SWORD_RANGE } else { SHOOTING_RANGE };
    let can_hit = |at: &Point| {
        let gap = *at - here;
        let is_ahead =
            gap.along(facing) > 0 && (has_sword || gap.along(facing.turned()).abs() < TILE / 2);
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
