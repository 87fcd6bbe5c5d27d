//! Runs the solver a little in each frame, so that the window keeps responding.

use crate::game::Game;
use crate::game::script::{Script, ScriptAction};
use crate::screen::Context;
use crate::solver::{SolveError, Solver};
use crate::world::{Point, Ticks};
use std::time::Duration;

const BUDGET: Duration = Duration::from_secs(15);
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
                *self = Self::Found(Route::of(search.start.clone(), &script));
            }
            Err(error) => {
                context.feedback.warn(error.about("This level"));
                *self = Self::Idle;
            }
        }
    }
}

pub(super) struct Route {
    /// Where the hero is on each tick.
    pub points: Vec<Point>,
}

impl Route {
    fn of(mut game: Game, script: &Script) -> Self {
        let mut points = Vec::new();
        for action in script.acts() {
            game.act(action);
            if let ScriptAction::Tick(_) = action {
                points.push(game.world().wizard.position);
            }
        }
        Self { points }
    }

    pub fn time(&self) -> Ticks {
        Ticks(self.points.len() as u32)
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
        if self.spent > BUDGET {
            return solver.settle();
        }
        Ok((0..self.steps_per_frame).find_map(|_| solver.step()))
    }
}
