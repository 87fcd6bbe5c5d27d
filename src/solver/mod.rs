//! Finding inputs that win, by playing copies of the real game. There is no second set of rules.
//!
//! The built-in rules use a beam search, which changes keys at most 6 times a second. It plans one
//! errand at a time, such as a key and then the exit. Where crates jam on the shortest path, every
//! second attempt plans the pushes, among up to 20,000 layouts. It does not break a brick to make
//! room for a crate. With up to 16 locks, it spends no key that would leave too few for the rest.
//!
//! A level with an author's own rules uses `general`. If nothing walks, it tries every errand from
//! every position, and skips those where a pushable thing can no longer reach its tile. It also
//! explores at random from the best positions, so its wins can wander. A position is better if the
//! goal is nearer, or if more things were taken, opened or beaten on the way. The search follows
//! `go to level`, but only a win ends it.
//!
//! A siege uses `siege`, which has its own notes.

mod beam_search;
mod bot;
mod cost_map;
mod general;
mod locks;
mod pushing;
mod siege;
#[cfg(test)]
mod tests;
mod trigger_goals;
mod walk;

pub(crate) use bot::{Bot, Skill};
pub(crate) use walk::{WalkError, walk_through};

use crate::game::script::Script;
use crate::game::{Game, State};
use crate::pack::winnable::obstacle;
use beam_search::BeamSearch;
use std::fmt;
use std::ops::ControlFlow;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub level: usize,
    /// The progress through that level, in the current attempt.
    pub percent: u32,
}

/// Why the solver found no win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SolveError {
    /// The map alone shows that the level cannot be won.
    Unwinnable { level: usize, reason: String },
    /// The solver found no win in time, but one may exist.
    OutOfTime { level: usize },
}

impl SolveError {
    /// Returns a sentence that begins with `subject`, the caller's name for the level.
    pub fn about(&self, subject: &str) -> String {
        match self {
            Self::Unwinnable { reason, .. } => format!("{subject} cannot be won: {reason}"),
            Self::OutOfTime { .. } => {
                format!("{subject} may be winnable, but no win was found in the time allowed")
            }
        }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Unwinnable { level, .. } | Self::OutOfTime { level }) = self;
        out.write_str(&self.about(&format!("level {level}")))
    }
}

/// Looks for inputs that take a game past the end of `last_level` with no life lost. Each `step`
/// does a little work, so that the window stays responsive without a thread.
pub(crate) struct Solver {
    /// The game at the start of the level that is being searched.
    game: Game,
    last_level: usize,
    script: Script,
    search: LevelSearch,
}

enum LevelSearch {
    Steering(Box<BeamSearch>),
    Building(Box<siege::SiegeSearch>),
    General(Box<general::GeneralSearch>),
}

impl LevelSearch {
    fn of(game: &Game) -> Self {
        let has_own_rules = game.world().level.cast.has_own_mechanics;
        match game.world().siege {
            None if has_own_rules => Self::General(Box::new(general::GeneralSearch::new(game))),
            None => Self::Steering(Box::new(BeamSearch::new(game))),
            Some(_) => Self::Building(Box::new(siege::SiegeSearch::new(game))),
        }
    }
}

impl Solver {
    pub fn new(start: &Game, last_level: usize) -> Result<Self, SolveError> {
        let is_endless =
            |&level: &usize| start.pack().level(level).is_some_and(|level| level.is_endless());
        let endless = (start.level() + 1..=last_level).find(is_endless);
        let last_level = endless.map_or(last_level, |level| level - 1);
        // With rooms, a level may be skipped, or entered at another place.
        for level in (start.level()..=last_level).filter(|_| !start.pack().has_rooms()) {
            if let Some(reason) = start.pack().level(level).and_then(|level| obstacle(level)) {
                return Err(SolveError::Unwinnable { level, reason });
            }
        }
        Ok(Self {
            game: start.clone(),
            last_level,
            script: Script::default(),
            search: LevelSearch::of(start),
        })
    }

    pub fn progress(&self) -> Progress {
        let percent = match &self.search {
            LevelSearch::Steering(search) => search.percent(),
            LevelSearch::Building(search) => search.percent(),
            LevelSearch::General(search) => search.percent(),
        };
        Progress { level: self.game.level(), percent }
    }

    /// Returns the game that has come closest to a win.
    pub fn closest(&self) -> &Game {
        match &self.search {
            LevelSearch::Steering(search) => &search.closest.1,
            LevelSearch::Building(search) => search.closest(),
            LevelSearch::General(search) => search.closest(),
        }
    }

    /// Does a little work. Returns the whole script once it is found.
    pub fn step(&mut self) -> Option<Script> {
        let win = match &mut self.search {
            LevelSearch::Steering(search) => search.step()?,
            LevelSearch::General(search) => search.step()?,
            LevelSearch::Building(search) => search.step()?,
        };
        self.continue_from(&win)
    }

    /// Accepts a siege's best win so far, and stops searching for a 3-star win.
    pub fn settle(&mut self) -> Result<Option<Script>, SolveError> {
        let win = match &self.search {
            LevelSearch::Steering(_) | LevelSearch::General(_) => None,
            LevelSearch::Building(search) => search.win(),
        };
        Ok(self.continue_from(&win.ok_or(SolveError::OutOfTime { level: self.game.level() })?))
    }

    fn continue_from(&mut self, win: &Script) -> Option<Script> {
        for act in win.acts() {
            self.game.act(act);
            self.script.push_act(act);
        }
        if self.game.level() > self.last_level || self.game.state() == State::Won {
            return Some(self.script.clone());
        }
        self.search = LevelSearch::of(&self.game);
        None
    }
}

/// Runs a solver to its end. `watch` is called often, and can stop the search by returning `Break`.
pub(crate) fn solve(
    start: &Game,
    last_level: usize,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Script, SolveError> {
    let mut solver = Solver::new(start, last_level)?;
    loop {
        let found = match watch(solver.progress()) {
            ControlFlow::Continue(()) => solver.step(),
            ControlFlow::Break(()) => solver.settle()?,
        };
        if let Some(script) = found {
            return Ok(script);
        }
    }
}
