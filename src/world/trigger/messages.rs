//! The messages of `say`. They wait in a queue, so that each one is seen.

use crate::world::{Ticks, World};
use std::sync::Arc;

/// With this many waiting, a new message is dropped.
const MAX_WAITING: usize = 100;
/// A message is shown for one of these times, plus `TICKS_PER_LETTER` for each letter.
const SHOWING_TIME: Ticks = Ticks::seconds(3);
const HURRIED_TIME: Ticks = Ticks::seconds(1);
const TICKS_PER_LETTER: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Messages {
    /// The first one is showing.
    queue: Vec<Arc<str>>,
    shown_for: Ticks,
}

impl Messages {
    /// A message that is already in the queue is not added again, so repeating it builds no backlog.
    pub(super) fn add(&mut self, words: &Arc<str>) {
        if self.queue.len() == 1 && self.queue[0] == *words {
            self.shown_for = Ticks::ZERO;
        } else if self.queue.len() < MAX_WAITING && !self.queue.contains(words) {
            self.queue.push(words.clone());
        }
    }

    pub(super) fn pass_one_tick(&mut self) {
        let Some(words) = self.queue.first() else { return };
        let reading_time = Ticks(words.chars().count() as u32 * TICKS_PER_LETTER);
        let time = if self.queue.len() > 1 { HURRIED_TIME } else { SHOWING_TIME };
        self.shown_for.count_up();
        if self.shown_for >= time.after(reading_time) {
            self.queue.remove(0);
            self.shown_for = Ticks::ZERO;
        }
    }

    /// Returns the message that is showing, and then those that are waiting.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().map(|words| &**words)
    }
}

impl World {
    /// Puts each variable's value in place of its name in braces, as in `{gems}`.
    pub(super) fn say(&mut self, words: &Arc<str>) {
        let mut words = words.clone();
        if words.contains('{') {
            for variable in &self.level.rules.variables {
                let value = self.triggers.variable(variable.id).to_string();
                words = words.replace(&format!("{{{}}}", variable.name), &value).into();
                self.triggers.work += 8;
            }
        }
        self.triggers.messages.add(&words);
    }

    /// Returns the message that is showing.
    pub(crate) fn message(&self) -> Option<&str> {
        self.triggers.messages.unread().next()
    }
}
