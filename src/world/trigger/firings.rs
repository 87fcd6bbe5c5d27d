//! The triggers that have fired, for an author who is testing a game. No rule reads this.

use crate::world::{Cell, Thing, Ticks};
use std::sync::Arc;

/// A line that fires again within this time is counted on, and keeps its place in the list.
const REPEAT_TIME: Ticks = Ticks::seconds(2);
const MAX_CELLS: usize = 50;

/// One line of one kind of thing, however often it has fired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Firing {
    /// `None` for a level's own line.
    pub owner: Option<Thing>,
    pub text: Arc<str>,
    pub times: u32,
    /// When it last fired, by the log's clock, and where it did on that tick.
    pub last: Ticks,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FiringLog {
    now: Ticks,
    /// The newest is first. A line that fires all the time sinks, so that it hides no rare one.
    pub firings: Vec<Firing>,
}

impl FiringLog {
    pub fn pass_one_tick(&mut self) {
        self.now.count_up();
    }

    pub fn age_of(&self, firing: &Firing) -> Ticks {
        Ticks(self.now.0 - firing.last.0)
    }

    /// The cells of a level that has been left mean nothing on the next map.
    pub fn forget_places(&mut self) {
        self.firings.iter_mut().for_each(|firing| firing.cells.clear());
    }

    pub(super) fn add(&mut self, owner: Option<Thing>, text: &Arc<str>, cell: Option<Cell>) {
        let found = self.firings.iter().position(|it| it.owner == owner && it.text == *text);
        let mut index = found.unwrap_or_else(|| {
            let (text, cells) = (text.clone(), Vec::new());
            self.firings.insert(0, Firing { owner, text, times: 0, last: self.now, cells });
            0
        });
        if self.age_of(&self.firings[index]) > REPEAT_TIME {
            self.firings[..=index].rotate_right(1);
            index = 0;
        }
        let firing = &mut self.firings[index];
        if std::mem::replace(&mut firing.last, self.now) != self.now {
            firing.cells.clear();
        }
        firing.times = firing.times.saturating_add(1);
        if firing.cells.len() < MAX_CELLS {
            firing.cells.extend(cell);
        }
    }
}
