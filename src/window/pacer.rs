//! Limits the main loop to 60 frames per second when there is no vsync.

use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

#[derive(Default)]
pub(super) struct Pacer {
    deadline: Duration,
}

impl Pacer {
    /// Returns how long to sleep before the next frame. The deadline advances by exactly one frame,
    /// so sleeping too long does not add up. If vsync has already waited, the result is zero.
    pub fn wait_at(&mut self, now: Duration) -> Duration {
        self.deadline = (self.deadline + FRAME).max(now.saturating_sub(FRAME));
        self.deadline.saturating_sub(now)
    }
}
