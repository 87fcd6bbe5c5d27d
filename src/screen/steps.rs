//! The keyboard on a level with undo. A puzzle needs exact moves, so each press is one step, which
//! waits for its turn. A held key repeats only after a delay.

use crate::ui::UiKey;
use crate::world::Ticks;
use crate::world::input::Key;
use std::collections::VecDeque;

/// This is longer than a slow tap.
const REPEAT_DELAY: Ticks = Ticks(20);
const UNDO_INTERVAL: Ticks = Ticks(6);
/// More taps than this are dropped, so that the hero stops soon after the player does.
const MAX_WAITING: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Walk(Key),
    Undo,
}

#[derive(Default)]
pub(super) struct Steps {
    waiting: VecDeque<Step>,
    /// The keys that are down. The newest is last, and is the one that repeats.
    held: Vec<(UiKey, Step)>,
    until_repeat: Ticks,
}

impl Steps {
    pub fn press(&mut self, key: UiKey, step: Step) {
        self.release(key);
        self.held.push((key, step));
        self.until_repeat = REPEAT_DELAY;
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(step);
        }
    }

    pub fn release(&mut self, key: UiKey) {
        if self.held.last().is_some_and(|&(newest, _)| newest == key) {
            self.until_repeat = REPEAT_DELAY;
        }
        self.held.retain(|&(held, _)| held != key);
    }

    /// Call this once in each tick. Returns the step that is due, if any.
    pub fn take(&mut self, can_walk: bool) -> Option<Step> {
        let repeats = self.until_repeat.expires();
        let repeated = self.held.last().filter(|_| repeats).map(|&(_, step)| step);
        let step = self.waiting.front().copied().or(repeated)?;
        match step {
            Step::Walk(_) if !can_walk => return None,
            Step::Walk(_) => {}
            Step::Undo => self.until_repeat = self.until_repeat.max(UNDO_INTERVAL),
        }
        self.waiting.pop_front();
        Some(step)
    }
}
