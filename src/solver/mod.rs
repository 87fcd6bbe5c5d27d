//! Finding inputs that win, by playing copies of the real game. There is no second set of rules.

mod compass;
mod search;
#[cfg(test)]
mod tests;

use crate::game::{Game, State};
use crate::input::Input;
use crate::pack::winnable::obstacle;
use crate::script::Script;
use search::{MOVE_TIME, Search};
use std::fmt;
use std::ops::ControlFlow;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub level: usize,
    /// Of the way through that level, in the present attempt.
    pub percent: u32,
}

/// Why there is no win to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    /// The map alone shows that there is none.
    NoWay { level: usize, reason: String },
    /// None was found, though there may be one.
    OutOfTime { level: usize },
}

impl Miss {
    /// A sentence that begins with `subject`, the caller's name for the level.
    pub fn about(&self, subject: &str) -> String {
        match self {
            Self::NoWay { reason, .. } => format!("{subject} cannot be won: {reason}"),
            Self::OutOfTime { .. } => {
                format!("{subject} may be winnable, but no win was found in the time allowed")
            }
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::NoWay { level, .. } | Self::OutOfTime { level }) = self;
        out.write_str(&self.about(&format!("level {level}")))
    }
}

/// Looks for inputs that take a game past the end of `last_level` with no life lost. It works a
/// little at each `step`, so that a window can stay alive with no thread.
pub(crate) struct Solver {
    /// At the start of the level being searched.
    game: Game,
    last_level: usize,
    script: Script,
    search: Search,
}

impl Solver {
    pub fn new(start: &Game, last_level: usize) -> Result<Self, Miss> {
        for level in start.level()..=last_level {
            if let Some(reason) = start.pack().level(level).and_then(|level| obstacle(level)) {
                return Err(Miss::NoWay { level, reason });
            }
        }
        Ok(Self {
            game: start.clone(),
            last_level,
            script: Script::default(),
            search: Search::new(start),
        })
    }

    pub fn progress(&self) -> Progress {
        Progress { level: self.game.level(), percent: self.search.percent() }
    }

    /// The whole script, once there is one.
    pub fn step(&mut self) -> Option<Script> {
        for held in self.search.step()? {
            for _ in 0..MOVE_TIME.0 {
                let input = Input { held, ..Input::default() };
                self.script.push(input);
                self.game.update(input);
            }
        }
        if self.game.level() > self.last_level || self.game.state() == State::Won {
            return Some(self.script.clone());
        }
        self.search = Search::new(&self.game);
        None
    }
}

/// Steps a solver to its end. `watch` hears of progress often, and ends the search by breaking.
pub(crate) fn solve(
    start: &Game,
    last_level: usize,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Script, Miss> {
    let mut solver = Solver::new(start, last_level)?;
    while watch(solver.progress()).is_continue() {
        if let Some(script) = solver.step() {
            return Ok(script);
        }
    }
    Err(Miss::OutOfTime { level: solver.progress().level })
}
