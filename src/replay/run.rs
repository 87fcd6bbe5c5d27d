//! A game that keeps its own recording.

use super::{LONGEST, Outcome, Recording, rules_for};
use crate::game::Game;
use crate::input::Input;
use crate::script::Script;
use crate::world::Ticks;
use std::collections::VecDeque;

/// Even with every key down in each, this many fit the limit on a file's size.
const MOST_STEPS: usize = 100_000;

const LONGEST_REWIND: Ticks = Ticks::seconds(10);

pub(crate) struct Run {
    start: Game,
    game: Game,
    script: Script,
    /// Where the recording stopped, if it has reached a limit. The game goes on.
    cut_off: Option<Outcome>,
    /// The game before each of the latest ticks, while rewinding is allowed.
    past: Option<VecDeque<Game>>,
}

impl Run {
    pub fn new(start: Game) -> Self {
        Self { game: start.clone(), start, script: Script::default(), cut_off: None, past: None }
    }

    pub fn of(start: Game, script: &Script) -> Self {
        let mut run = Self::new(start);
        script.inputs().for_each(|input| run.update(input));
        run
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn update(&mut self, input: Input) {
        if self.game.tick() < LONGEST.0.into() && self.script.steps.len() < MOST_STEPS {
            self.script.push(input);
        } else if self.cut_off.is_none() {
            self.cut_off = Some(Outcome::of(&self.game));
        }
        if let Some(past) = &mut self.past {
            if past.len() == LONGEST_REWIND.0 as usize {
                past.pop_front();
            }
            past.push_back(self.game.clone());
        }
        self.game.update(input);
    }

    pub fn allow_rewinding(&mut self, is_allowed: bool) {
        self.past = is_allowed.then(|| self.past.take().unwrap_or_default());
    }

    /// Undoes ticks as if they had never been, in the recording too.
    pub fn rewind(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let Some(earlier) = self.past.as_mut().and_then(VecDeque::pop_back) else { return };
            if self.cut_off.is_none_or(|end| earlier.tick() < end.tick) {
                self.script.pop();
                self.cut_off = None;
            }
            self.game = earlier;
        }
    }

    pub fn recording(&self) -> Recording {
        let outcome = self.cut_off.unwrap_or_else(|| Outcome::of(&self.game));
        Recording {
            start: self.start.clone(),
            script: self.script.clone(),
            outcome,
            rules: rules_for(self.start.pack()),
        }
    }

    /// What to tell someone whose recording is shorter than their game.
    pub fn cut_off_warning(&self) -> Option<String> {
        let tick = self.cut_off?.tick;
        Some(format!(
            "the recording stops at tick {tick}: its limits are 24 hours and {MOST_STEPS} steps"
        ))
    }
}
