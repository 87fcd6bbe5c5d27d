//! Asking the solver, a little in each frame so that the window stays alive.

use crate::game::Game;
use crate::game::script::{Act, Script};
use crate::solver::{Miss, Solver};
use crate::world::{Point, Ticks};
use std::time::Duration;

const BUDGET: Duration = Duration::from_secs(15);
/// The work of a frame grows until frames take this long.
const SLOW_FRAME: Duration = Duration::from_millis(30);
const MOST_STEPS: u32 = 2000;

pub(super) struct Route {
    pub start: Game,
    pub script: Script,
    /// Where the hero is on each tick.
    pub points: Vec<Point>,
}

impl Route {
    pub fn time(&self) -> Ticks {
        Ticks(self.points.len() as u32)
    }
}

pub(super) struct Search {
    start: Game,
    solver: Result<Solver, Miss>,
    steps_per_frame: u32,
    spent: Duration,
}

impl Search {
    pub fn start(start: Game) -> Self {
        Self {
            solver: Solver::new(&start, start.level()),
            start,
            steps_per_frame: 1,
            spent: Duration::ZERO,
        }
    }

    pub fn percent(&self) -> u32 {
        self.solver.as_ref().map_or(0, |solver| solver.progress().percent)
    }

    /// The answer, once there is one.
    pub fn poll(&mut self, elapsed: Duration) -> Option<Result<Route, Miss>> {
        let solver = match &mut self.solver {
            Ok(solver) => solver,
            Err(miss) => return Some(Err(miss.clone())),
        };
        self.spent += elapsed;
        let steps = self.steps_per_frame;
        let steps = if elapsed < SLOW_FRAME { steps + steps / 2 + 1 } else { steps * 3 / 4 };
        self.steps_per_frame = steps.clamp(1, MOST_STEPS);
        let script = if self.spent <= BUDGET {
            (0..self.steps_per_frame).find_map(|_| solver.step())?
        } else {
            match solver.settle() {
                Ok(script) => script?,
                Err(miss) => return Some(Err(miss)),
            }
        };
        let mut game = self.start.clone();
        let mut points = Vec::new();
        for act in script.acts() {
            game.act(act);
            if let Act::Tick(_) = act {
                points.push(game.world().wizard.position);
            }
        }
        Some(Ok(Route { start: self.start.clone(), script, points }))
    }
}
