//! `gremlins solve`: prints a script that wins.

use super::{Args, Failure, record, start_headless};
use crate::game::Game;
use crate::game::script::Script;
use crate::solver::{self, Progress, SolveError};
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);
const SIEGE_BUDGET: Duration = Duration::from_secs(30);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let game = start_headless(args)?;
    let last_level = args.level.unwrap_or(game.pack().level_count());
    let script = search(&game, last_level, args).map_err(Failure::because)?;
    record(args, &game, &script)?;
    let mut out = io::stdout().lock();
    for line in script.lines() {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Runs the solver, and shows its progress on a terminal.
pub(super) fn search(game: &Game, last_level: usize, args: &Args) -> Result<Script, SolveError> {
    let is_siege = |level| game.pack().level(level).is_some_and(|level| level.siege.is_some());
    let budget =
        |level| args.seconds.unwrap_or(if is_siege(level) { SIEGE_BUDGET } else { DEFAULT_BUDGET });
    let is_terminal = io::stderr().is_terminal();
    let show = |line: &str| {
        if is_terminal {
            _ = write!(io::stderr(), "\r{line:50}\r");
        }
    };
    let mut current_level = game.level();
    let mut began = Instant::now();
    let mut shown = began;
    let mut watch = |Progress { level, percent }| {
        let now = Instant::now();
        if level != current_level {
            current_level = level;
            began = now;
        }
        if now - shown > PROGRESS_INTERVAL {
            shown = now;
            show(&format!("level {level}: {percent}% of the way, after {:.1?}", now - began));
        }
        if now - began < budget(level) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let found = solver::solve(game, last_level, &mut watch);
    show("");
    found
}
