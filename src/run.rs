//! The game's one loop. In each frame it handles the events, runs the 60 Hz ticks that are due,
//! and draws.
//!
//! During play the top screen is the `Session` of `app/session/mod.rs`. Its `tick` calls
//! `Game::update`, which calls `World::update` in `world/mod.rs`. The draw pass starts at `scene`
//! in `draw/mod.rs`. Replays and raids are other screens, and get their ticks from this loop too.

use crate::app::App;
use crate::window::Window;
use crate::world::Ticks;
use std::time::Duration;

pub(crate) async fn run(mut app: App, mut window: Window) {
    let mut clock = Clock::default();
    while !app.has_quit {
        let elapsed = window.time_since_last_frame();
        let speed_before = app.speed();
        window.send_events_to(&mut app);

        // An event may have closed a menu, and the time spent in that menu must not be played.
        let ticks = clock.ticks_due(elapsed, app.speed().min(speed_before));
        update(&mut app, ticks, elapsed);

        app.draw(window.canvas_for(&app));
        window.show_frame(&mut app).await;
    }
    window.close(&app);
}

pub(crate) fn update(app: &mut App, ticks: u32, elapsed: Duration) {
    let (screen, context) = app.top_screen();
    for _ in 0..ticks {
        screen.tick(context);
    }
    app.on_frame(elapsed);
}

/// After a stall the game catches up by this much at most, and skips the rest.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// Even when a raid is being skipped, a frame has no more ticks than this, so the window stays alive.
const MOST_TICKS: f64 = 120.0;
/// How many ticks the game may run ahead of or behind real time, to keep to one tick a frame.
const ALLOWED_DRIFT: f64 = 0.9;

/// Turns real time into ticks.
#[derive(Default)]
pub(crate) struct Clock {
    /// Ticks that are due and have not been run. It is negative when the game is a little ahead.
    pending_ticks: f64,
}

impl Clock {
    /// `speed` is 1 for sixty ticks a second.
    pub fn ticks_due(&mut self, elapsed: Duration, speed: f64) -> u32 {
        let rate = f64::from(Ticks::PER_SECOND) * speed;
        let passed = elapsed.as_secs_f64() * rate;
        let most = (LONGEST_FRAME.as_secs_f64() * rate).min(MOST_TICKS);
        self.pending_ticks = (self.pending_ticks + passed).min(most);
        // Plain rounding would turn the jitter of a 60 Hz display into frames of 0 and 2 ticks.
        let is_in_step =
            (passed - 1.0).abs() < 0.55 && (self.pending_ticks - 1.0).abs() < ALLOWED_DRIFT;
        let ticks = if is_in_step { 1.0 } else { self.pending_ticks.round().max(0.0) };
        self.pending_ticks -= ticks;
        ticks as u32
    }
}
