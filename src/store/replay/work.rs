//! Estimates the work of replaying a recording or a match. Work is counted and not timed, so a file
//! that opens on one machine opens on every machine.
//!
//! A unit is about 10 nanoseconds in a release build. The weights only need to be roughly right.
//!
//! The limit is over 20 times the work of winning all of `siege`, and allows a match nearly 10,000
//! changes to its dungeons. A file is refused early if its pace shows that it is far over the
//! limit.

use crate::game::Game;
use crate::game::script::{Script, ScriptAction};
use crate::world::siege::Order;
use crate::world::{COLUMNS, Event, ROWS, World};

/// The most work for a game that someone else has sent, because the receiver must wait for it.
const LIMIT: u64 = 1_000_000_000;
const TICK: u64 = 10;
/// The cost of one path search.
const SEARCH: u64 = 1000;
const REROUTING: u64 = 6 * SEARCH;
const LEVEL_START: u64 = 10 * SEARCH;
/// After each change to a dungeon, the solver checks it by walking through it in both directions.
const DUNGEON_CHANGE: u64 = 100 * SEARCH;

#[derive(Clone, Copy)]
pub(crate) struct WorkProgress {
    pub work: u64,
    /// How much is done, out of a recording's ticks or a match's moves.
    pub percent: u64,
}

/// A callback that receives progress reports. It can stop the work by returning an error.
pub(crate) type ProgressCallback<'a> = &'a mut dyn FnMut(WorkProgress) -> Result<(), String>;

/// The callback for shared games. A game that is heading far over the limit is refused early.
pub(crate) fn within_limit(WorkProgress { work, percent }: WorkProgress) -> Result<(), String> {
    let percent_allowed = (5 + 4 * percent).min(100);
    if work > LIMIT / 100 * percent_allowed {
        return Err("this game takes too long to check; ask the sender for its JSON file, and open that with `gremlins replay`".into());
    }
    Ok(())
}

/// Plays the script, and returns the game at its end.
pub(crate) fn play(
    start: &Game,
    script: &Script,
    on_progress: ProgressCallback,
) -> Result<Game, String> {
    let mut game = start.clone();
    let mut meter = WorkMeter::new(script.ticks(), on_progress);
    for act in script.acts() {
        meter.count_act(&game, act)?;
        game.act(act);
        if let ScriptAction::Tick(_) = act {
            meter.finish_step();
        }
    }
    Ok(game)
}

pub(crate) struct WorkMeter<'a> {
    work: u64,
    steps_done: u64,
    steps: u64,
    /// The siege's `reroutings` at the previous act.
    reroutings: u32,
    on_progress: ProgressCallback<'a>,
}

impl<'a> WorkMeter<'a> {
    pub fn new(steps: u64, on_progress: ProgressCallback<'a>) -> Self {
        Self { work: 0, steps_done: 0, steps: steps.max(1), reroutings: 0, on_progress }
    }

    pub fn finish_step(&mut self) {
        self.steps_done += 1;
    }

    /// Call this before giving the act to `game`.
    pub fn count_act(&mut self, game: &Game, act: ScriptAction) -> Result<(), String> {
        let world = game.world();
        let reroutings = world.siege.as_ref().map_or(0, |siege| siege.reroutings);
        let rerouted = u64::from(reroutings.saturating_sub(self.reroutings));
        self.reroutings = reroutings;
        let work = match act {
            ScriptAction::Tick(_) => work_of_tick(world),
            ScriptAction::Order(Order::Point(..) | Order::Aim(_)) => TICK,
            ScriptAction::Order(_) => SEARCH * area(world) + world.gremlins.len() as u64,
        };
        self.add(work + rerouted * REROUTING * area(world))
    }

    pub fn count_duel_move(&mut self, changes_dungeon: bool) -> Result<(), String> {
        self.add(if changes_dungeon { DUNGEON_CHANGE } else { SEARCH })
    }

    fn add(&mut self, work: u64) -> Result<(), String> {
        self.work += work;
        (self.on_progress)(WorkProgress {
            work: self.work,
            percent: 100 * self.steps_done / self.steps,
        })
    }
}

/// Returns how many classic maps would cover this map.
fn area(world: &World) -> u64 {
    let size = world.tiles.size();
    (size.columns * size.rows).div_ceil(COLUMNS * ROWS) as u64
}

fn work_of_tick(world: &World) -> u64 {
    let enemies = world.gremlins.len() as u64;
    let shots = world.slimes.len() + world.fireballs.len() + world.frost_bolts.len();
    let mut work = TICK + 2 * enemies + (shots + world.events.len()) as u64;
    if world.events.contains(&Event::LevelBegan) {
        work += LEVEL_START * area(world);
    }
    // Chasers search again whenever the hero reaches a new tile. That matters only on a large map.
    if area(world) > 1 && world.siege.is_none() && world.gremlins.iter().any(|enemy| enemy.is_alert)
    {
        work += SEARCH * area(world) / 10;
    }
    if let Some(siege) = &world.siege {
        let shooters = (siege.towers.len() + siege.bolts.len()) as u64;
        work += 2 * TICK + 2 * shooters + shooters * enemies / 100;
    }
    work + 2 * u64::from(world.triggers.work)
}
