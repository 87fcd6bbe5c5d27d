//! Time, as the rules count it.

use serde::{Deserialize, Serialize};

/// A length of time in sixtieths of a second, or a timer with that long to run.
///
/// Timers count down at the start of a tick, so a timer set to `n` on tick `t` ends on tick `t +
/// n`. There are many enemies, so they store an end time instead, counted from the level's start.
/// That needs no work on each tick.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Ticks(pub u32);

impl Ticks {
    pub const PER_SECOND: u32 = 60;
    pub const ZERO: Self = Self(0);

    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds * Self::PER_SECOND)
    }

    /// Returns the seconds rounded up, as a countdown shows them.
    pub fn whole_seconds(self) -> u32 {
        self.0.div_ceil(Self::PER_SECOND)
    }

    pub fn is_running(self) -> bool {
        self.0 > 0
    }

    pub fn after(self, time: Self) -> Self {
        Self(self.0.saturating_add(time.0))
    }

    pub fn count_up(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    pub fn count_down(&mut self) {
        self.count_down_by(1);
    }

    pub fn count_down_by(&mut self, ticks: u32) {
        self.0 = self.0.saturating_sub(ticks);
    }

    /// Counts down, and returns whether the timer has now run out.
    pub fn expires(&mut self) -> bool {
        self.count_down();
        !self.is_running()
    }
}
