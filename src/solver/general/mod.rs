//! The solver for levels whose rules an author has invented. It is never told what the triggers
//! do. It tries errands in the real game, and looks at what has changed.
//!
//! - `errand` is one move of the search: walk somewhere, and do one thing there.
//! - `puzzle` tries every errand from every position, for levels that wait for the player.
//! - `explorer` tries random errands from the best positions, for levels that do not. It gets
//!   them from `guessing`, and judges positions by `records`.
//! - `clues` and `delivery` read the triggers for hints about what matters.
//! - `tree` remembers the positions.

mod clues;
mod delivery;
mod errand;
mod explorer;
mod guessing;
mod puzzle;
mod records;
#[cfg(test)]
mod tests;
mod tree;

use super::beam_search::BeamSearch;
use crate::game::Game;
use crate::game::script::Script;
use explorer::Explorer;
use puzzle::PuzzleSearch;

/// The puzzle search finds the tidiest wins, so it has this many steps to itself at first.
/// It has fewer on a level where each move takes long to play out.
const HEAD_START: u32 = 3000;

/// No one search suits every game, so they take turns.
pub(super) struct GeneralSearch {
    puzzle: Option<PuzzleSearch>,
    explorer: Explorer,
    /// The search of the built-in games is the best at dodging on the way to an exit.
    beam: Option<BeamSearch>,
    steps: u32,
    head_start: u32,
}

impl GeneralSearch {
    pub fn new(start: &Game) -> Self {
        let world = start.world();
        let cast = &world.level.cast;
        let is_ball = world.level.rules.has_ball();
        let has_built_in_goal = cast.has_walkers && !world.level.tasks.is_empty();
        Self {
            puzzle: (!cast.has_walkers && !is_ball).then(|| PuzzleSearch::new(start)),
            explorer: Explorer::new(start),
            beam: (is_ball || has_built_in_goal).then(|| BeamSearch::new(start)),
            steps: 0,
            head_start: HEAD_START / clues::Clues::of(start).reaction_time.0,
        }
    }

    pub fn percent(&self) -> u32 {
        self.explorer.percent().max(self.puzzle.as_ref().map_or(0, PuzzleSearch::percent))
    }

    pub fn closest(&self) -> &Game {
        &self.explorer.closest.1
    }

    /// Does a little work. Returns a win once it is found.
    pub fn step(&mut self) -> Option<Script> {
        self.steps += 1;
        let improved = self.puzzle.as_mut().and_then(|puzzle| puzzle.improved.take());
        if let Some(closest) = improved.filter(|(stage, _)| *stage < self.explorer.closest.0) {
            self.explorer.closest = closest;
        }
        self.puzzle.take_if(|puzzle| puzzle.has_ended());
        match (&mut self.puzzle, &mut self.beam) {
            (Some(puzzle), _) if self.steps < self.head_start || self.steps % 2 == 0 => {
                puzzle.step()
            }
            (None, Some(beam)) if self.steps % 2 == 0 => beam.step(),
            _ => self.explorer.step(),
        }
    }
}
