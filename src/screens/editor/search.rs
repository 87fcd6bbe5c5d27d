//! Asking the solver, on a thread of its own so that the window stays alive.

use crate::game::Game;
use crate::solver::{self, Miss};
use crate::world::{Point, Ticks};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const BUDGET: Duration = Duration::from_secs(15);

pub(super) struct Route {
    /// Where the hero is on each tick.
    pub points: Vec<Point>,
}

impl Route {
    pub fn time(&self) -> Ticks {
        Ticks(self.points.len() as u32)
    }
}

#[derive(Default)]
struct Shared {
    must_stop: AtomicBool,
    percent: AtomicU32,
}

/// Dropping it stops the solver.
pub(super) struct Search {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<Route, Miss>>>,
    spent: Duration,
}

impl Search {
    pub fn start(mut game: Game) -> Self {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let thread = thread::spawn(move || {
            let script = solver::solve(&game, game.level(), &mut |progress| {
                theirs.percent.store(progress.percent, Relaxed);
                if theirs.must_stop.load(Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
            let points = script.inputs().map(|input| {
                game.update(input);
                game.world().wizard.position
            });
            Ok(Route { points: points.collect() })
        });
        Self { shared, thread: Some(thread), spent: Duration::ZERO }
    }

    pub fn percent(&self) -> u32 {
        self.shared.percent.load(Relaxed)
    }

    /// The answer, once there is one.
    pub fn poll(&mut self, elapsed: Duration) -> Option<Result<Route, Miss>> {
        self.spent += elapsed;
        self.shared.must_stop.store(self.spent > BUDGET, Relaxed);
        self.thread.take_if(|thread| thread.is_finished())?.join().ok()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.shared.must_stop.store(true, Relaxed);
    }
}
