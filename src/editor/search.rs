//! Runs the solver a little in each frame, so that the window keeps responding.

use crate::draw::{self, signs};
use crate::game::Game;
use crate::game::script::{Script, ScriptAction};
use crate::screen::Context;
use crate::solver::{SolveError, Solver};
use crate::store::replay::{Recording, Run};
use crate::text::{counted, titled};
use crate::world::{Point, Ticks};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

const BUDGET: Duration = Duration::from_secs(15);
/// A win in a game with rooms may lead through all of its levels.
const ROOMS_BUDGET: Duration = Duration::from_secs(60);
/// The work of a frame grows until frames take this long.
const SLOW_FRAME: Duration = Duration::from_millis(30);
const MOST_STEPS: u32 = 2000;

pub(super) enum RouteFinder {
    Idle,
    Searching(Box<Search>),
    Found(Route),
}

impl RouteFinder {
    pub fn start(start: Game) -> Self {
        let solver = Solver::new(&start, start.level());
        Self::Searching(Box::new(Search {
            start,
            solver,
            steps_per_frame: 1,
            spent: Duration::ZERO,
        }))
    }

    pub fn is_searching(&self) -> bool {
        matches!(self, Self::Searching(_))
    }

    pub fn route(&self) -> Option<&Route> {
        if let Self::Found(route) = self { Some(route) } else { None }
    }

    pub fn on_frame(&mut self, elapsed: Duration, context: &mut Context) {
        let Self::Searching(search) = self else { return };
        match search.advance(elapsed) {
            Ok(None) => {}
            Ok(Some(script)) => {
                context.note_win(&search.start, &script);
                *self = Self::Found(Route::of(&search.start, &script));
            }
            Err(error) => {
                let mut words = error.about("This level");
                if let Ok(solver) = &search.solver {
                    words += &format!(". {}", how_far(solver.closest()));
                }
                context.feedback.warn_until_fixed(&words);
                *self = Self::Idle;
            }
        }
    }
}

/// Describes the solver's best try.
fn how_far(game: &Game) -> String {
    let world = game.world();
    if let Some(siege) = &world.siege {
        let (wave, towers) = (draw::wave_count(siege), counted(siege.towers.len(), "tower"));
        return world.reword(&format!("The best try reached wave {wave}, with {towers}."));
    }
    let cell = world.wizard.position.cell();
    let mut place = format!("column {}, row {}", cell.column(), cell.row());
    if game.pack().has_rooms() {
        place += &format!(" of level {}", game.level());
    }
    let left = signs::goal_in_words(game);
    let left = if left.is_empty() { left } else { format!(" Progress: {left}") };
    if world.has_hero() {
        format!("The best try got to {place}.{left}")
    } else {
        left.trim().into()
    }
}

/// Describes a level that has just been won.
fn how_won(game: &Game) -> String {
    let Some(siege) = &game.world().siege else {
        let room = format!(" It ends on level {}.", game.level());
        let room = if game.pack().has_rooms() { &room } else { "" };
        return format!("The green line shows the solver's route.{room}");
    };
    let mut towers = BTreeMap::new();
    for tower in &siege.towers {
        *towers.entry(&siege.kinds[tower.kind.0].name).or_insert(0) += 1;
    }
    let towers: Vec<_> =
        towers.iter().map(|(name, count)| format!("{} ×{count}", titled(name))).collect();
    let towers = if towers.is_empty() { "none".into() } else { towers.join(", ") };
    format!("{} of 3 stars. Towers at the end: {towers}.", siege.stars())
}

pub(super) struct Route {
    /// Where the hero is on each tick that is spent on this level.
    pub points: Vec<Point>,
    pub time: Ticks,
    pub summary: String,
    pub recording: Rc<Recording>,
}

impl Route {
    fn of(start: &Game, script: &Script) -> Self {
        let (mut run, mut points) = (Run::new(start.clone()), Vec::new());
        for action in script.acts() {
            match action {
                ScriptAction::Tick(input) => run.update(input),
                ScriptAction::Order(order) => _ = run.order(order),
            }
            let is_here = run.game().level() == start.level() && run.game().world().has_hero();
            points.extend(is_here.then_some(run.game().world().wizard.position));
        }
        let won = run.game().last_win().unwrap_or(run.game());
        let recording = Rc::new(run.recording());
        Self { points, time: Ticks(won.tick() as u32), summary: how_won(won), recording }
    }
}

pub(super) struct Search {
    start: Game,
    solver: Result<Solver, SolveError>,
    steps_per_frame: u32,
    spent: Duration,
}

impl Search {
    pub fn percent(&self) -> u32 {
        self.solver.as_ref().map_or(0, |solver| solver.progress().percent)
    }

    /// Returns the winning script once it is found.
    fn advance(&mut self, elapsed: Duration) -> Result<Option<Script>, SolveError> {
        let solver = self.solver.as_mut().map_err(|error| error.clone())?;
        self.spent += elapsed;
        let steps = self.steps_per_frame;
        let steps = if elapsed < SLOW_FRAME { steps + steps / 2 + 1 } else { steps * 3 / 4 };
        self.steps_per_frame = steps.clamp(1, MOST_STEPS);
        if self.spent > if self.start.pack().has_rooms() { ROOMS_BUDGET } else { BUDGET } {
            return solver.settle();
        }
        Ok((0..self.steps_per_frame).find_map(|_| solver.step()))
    }
}
