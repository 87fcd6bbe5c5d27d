//! How many ticks a frame is worth.

use crate::world::Ticks;
use std::time::Duration;

/// After a stall the game catches up this much at most, and lets the rest go.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// How far the game may run ahead of or behind the clock, in ticks, to keep one tick a frame.
const SLACK: f64 = 0.9;

#[derive(Default)]
pub(crate) struct Clock {
    /// Ticks that are due and not yet run. Negative when the game is a little ahead.
    owed: f64,
}

impl Clock {
    /// `speed` is 1 for sixty ticks a second.
    pub fn ticks_for(&mut self, elapsed: Duration, speed: f64) -> u32 {
        let rate = f64::from(Ticks::PER_SECOND) * speed;
        let passed = elapsed.as_secs_f64() * rate;
        self.owed = (self.owed + passed).min(LONGEST_FRAME.as_secs_f64() * rate);
        // Plain rounding would turn the jitter of a 60 Hz display into frames of 0 and 2 ticks.
        let is_in_step = (passed - 1.0).abs() < 0.55 && (self.owed - 1.0).abs() < SLACK;
        let ticks = if is_in_step { 1.0 } else { self.owed.round().max(0.0) };
        self.owed -= ticks;
        ticks as u32
    }
}

/// For what moves on a screen while no game ticks.
pub(crate) fn frames_in(time: Duration) -> u64 {
    (time.as_secs_f64() * f64::from(Ticks::PER_SECOND)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Random;

    /// Ten seconds are 600 ticks at any frame rate.
    #[test]
    fn ten_seconds_are_600_ticks_at_any_frame_rate() {
        for rate in [30, 50, 59, 60, 61, 75, 120, 144, 240] {
            let mut clock = Clock::default();
            let frame = Duration::from_secs(1) / rate;
            let ticks: u32 = (0..10 * rate).map(|_| clock.ticks_for(frame, 1.0)).sum();
            assert!(ticks.abs_diff(600) <= 1, "{ticks} ticks at {rate} Hz");
        }
    }

    /// A stall is caught up by a quarter of a second at most, and the rest is forgotten.
    #[test]
    fn a_stall_is_caught_up_by_a_quarter_second() {
        let mut clock = Clock::default();
        assert_eq!(clock.ticks_for(Duration::from_secs(30), 1.0), 15);
        assert_eq!(clock.ticks_for(Duration::from_secs(1) / 60, 1.0), 1);
    }

    /// At 60 Hz with each frame up to 3 ms early or late, every frame is one tick, at any phase.
    #[test]
    fn jitter_at_60_hz_gives_one_tick_a_frame() {
        let mut random = Random::new(1);
        for phase in 0..17 {
            let mut clock = Clock::default();
            clock.ticks_for(Duration::from_millis(40 + phase), 1.0);
            let mut lateness = 3000;
            for _ in 0..2000 {
                let next = random.between(0..=6000);
                let frame = Duration::from_secs(1) / 60 + Duration::from_micros(next.into())
                    - Duration::from_micros(lateness.into());
                assert_eq!(clock.ticks_for(frame, 1.0), 1, "phase {phase}");
                lateness = next;
            }
        }
    }
}
