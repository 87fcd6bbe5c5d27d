//! A `Timeline` moves through a recording in both directions.

use super::Recording;
use super::work::{ProgressCallback, WorkMeter};
use crate::game::script::{ScriptAction, ScriptCursor};
use crate::game::{Game, State};
use crate::world::input::Input;

/// Seeking back replays from the last bookmark. More bookmarks are faster but use more memory.
const MAX_BOOKMARKS: u64 = 256;

pub(crate) struct Timeline {
    pub recording: Recording,
    /// Each tick on which a life was lost or a level began, with the game's new state.
    pub milestones: Vec<(u64, State)>,
    bookmarks: Vec<(Game, ScriptCursor)>,
    now: (Game, ScriptCursor),
    length: u64,
}

impl Timeline {
    /// Plays the whole recording once, and stays at its end.
    pub fn new(recording: Recording) -> Self {
        Self::with_progress(recording, &mut |_| Ok(())).expect("only the watcher can stop it")
    }

    /// Like `new`, for a caller that shows progress.
    pub fn with_progress(
        recording: Recording,
        on_progress: ProgressCallback,
    ) -> Result<Self, String> {
        let length = recording.script.ticks();
        let mut meter = WorkMeter::new(length, on_progress);
        let now = (recording.start.clone(), ScriptCursor::default());
        let mut timeline =
            Self { recording, milestones: Vec::new(), bookmarks: Vec::new(), now, length };
        timeline.give_orders();
        loop {
            let game = timeline.game();
            meter.count_act(game, ScriptAction::Tick(Input::default()))?;
            meter.finish_step();
            let (tick, level, state) = (game.tick(), game.level(), game.state());
            if tick % timeline.spacing() == 0 {
                timeline.bookmarks.push(timeline.now.clone());
            }
            if !timeline.step() {
                return Ok(timeline);
            }
            let game = timeline.game();
            if game.level() != level || (state == State::Playing && game.state() != state) {
                timeline.milestones.push((game.tick(), game.state()));
            }
        }
    }

    pub fn game(&self) -> &Game {
        &self.now.0
    }

    /// The length in ticks.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Runs one tick and the orders that follow it. Returns false at the end of the recording.
    pub fn step(&mut self) -> bool {
        let (game, cursor) = &mut self.now;
        let Some(tick) = cursor.next(&self.recording.script) else { return false };
        game.act(tick);
        self.give_orders();
        true
    }

    fn give_orders(&mut self) {
        let (game, cursor) = &mut self.now;
        while let Some(order) = cursor.next_order(&self.recording.script) {
            game.act(ScriptAction::Order(order));
        }
    }

    pub fn seek(&mut self, tick: u64) {
        let tick = tick.min(self.length);
        let bookmark = &self.bookmarks[(tick / self.spacing()) as usize];
        if !(bookmark.0.tick()..=tick).contains(&self.game().tick()) {
            self.now = bookmark.clone();
        }
        while self.game().tick() < tick && self.step() {}
    }

    fn spacing(&self) -> u64 {
        (self.length / MAX_BOOKMARKS).max(60)
    }
}
