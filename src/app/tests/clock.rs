//! The loop's clock.

use crate::run::Clock;
use crate::world::Random;
use std::time::Duration;

/// Ten seconds are 600 ticks at any frame rate.
#[test]
fn ten_seconds_are_600_ticks_at_any_frame_rate() {
    for rate in [30, 50, 59, 60, 61, 75, 120, 144, 240] {
        let mut clock = Clock::default();
        let frame = Duration::from_secs(1) / rate;
        let ticks: u32 = (0..10 * rate).map(|_| clock.ticks_due(frame, 1.0)).sum();
        assert!(ticks.abs_diff(600) <= 1, "{ticks} ticks at {rate} Hz");
    }
}

/// A stall is caught up by a quarter of a second at most, and the rest is forgotten.
#[test]
fn a_stall_is_caught_up_by_a_quarter_second() {
    let mut clock = Clock::default();
    assert_eq!(clock.ticks_due(Duration::from_secs(30), 1.0), 15);
    assert_eq!(clock.ticks_due(Duration::from_secs(1) / 60, 1.0), 1);
}

/// At 60 Hz with each frame up to 3 ms early or late, every frame is one tick, at any phase.
#[test]
fn jitter_at_60_hz_gives_one_tick_a_frame() {
    let mut random = Random::new(1);
    for phase in 0..17 {
        let mut clock = Clock::default();
        clock.ticks_due(Duration::from_millis(40 + phase), 1.0);
        let mut lateness = 3000;
        for _ in 0..2000 {
            let next = random.between(0..=6000);
            let frame = Duration::from_secs(1) / 60 + Duration::from_micros(next.into())
                - Duration::from_micros(lateness.into());
            assert_eq!(clock.ticks_due(frame, 1.0), 1, "phase {phase}");
            lateness = next;
        }
    }
}

/// A screen at rest gets no ticks and saves none up, and a frame at any speed has a limit.
#[test]
fn speed_sets_the_number_of_ticks() {
    let mut clock = Clock::default();
    assert_eq!(clock.ticks_due(Duration::from_secs(5), 0.0), 0);
    assert_eq!(clock.ticks_due(Duration::from_secs(1) / 60, 1.0), 1);
    assert_eq!(clock.ticks_due(Duration::from_secs(1), 120.0), 120);
}
