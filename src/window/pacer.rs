//! Holds the loop to sixty frames a second where there is no vsync to do it.

use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

#[derive(Default)]
pub(super) struct Pacer {
    deadline: Duration,
}

impl Pacer {
    /// How long to sleep before the next frame. The deadline moves on by one frame each time, so
    /// oversleeping does not add up, and where vsync has already waited there is nothing left.
    pub fn wait_at(&mut self, now: Duration) -> Duration {
        self.deadline = (self.deadline + FRAME).max(now.saturating_sub(FRAME));
        self.deadline.saturating_sub(now)
    }
}
