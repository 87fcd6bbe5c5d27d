//! What a browser gives the loop: a clock, and the page around the canvas.

use super::page::Page;
use super::verdict::verdict;
use crate::app::App;
use crate::draw::{Canvas, Rect};
use crate::platform::system::Backend;
use crate::platform::web::{ask, ask_text, tell};
use macroquad::miniquad::date;
use macroquad::miniquad::window::{clipboard_get, dpi_scale, screen_size};
use std::path::Path;
use std::time::Duration;

pub(super) struct Host {
    last_frame: f64,
    page: Page,
}

impl Host {
    pub fn new(_: Backend) -> Self {
        Self { last_frame: date::now(), page: Page::default() }
    }

    /// A page has nothing to prepare.
    pub fn note_window_open(&mut self) {}

    /// Handles the page's requests, and tells it what to show. None of these messages can fail.
    pub fn exchange(&mut self, app: &mut App) {
        self.page.fingers.window = screen_size();
        self.page.fingers.density = dpi_scale();
        while let Some(request) = ask("request") {
            self.page.handle(app, &request);
        }
        if let Some(file) = ask("recording") {
            _ = tell("verdict", &verdict(&file));
        }
        if let Some((name, bytes)) = ask_text("incoming-name").zip(ask("incoming")) {
            app.receive(Path::new(&name), &bytes);
        }
        for request in std::mem::take(&mut app.context.requests) {
            _ = tell("system-request", &serde_json::to_string(&request).unwrap_or_default());
        }
        if let Some(news) = ask_text("news") {
            app.context.feedback.say(news);
        }
        _ = tell("view", &self.page.view_as_json(app));
    }

    /// The text of the browser's latest paste event.
    pub fn clipboard(&self) -> Option<String> {
        clipboard_get()
    }

    pub fn view(&self, window: (f32, f32)) -> Rect {
        self.page.fingers.view(window)
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        self.page.fingers.draw(canvas);
    }

    /// The whole page fills the screen, not only the canvas, so that a phone keeps its controls.
    pub fn set_full_screen(&self, is_on: bool) {
        _ = tell("full-screen", &is_on.to_string());
    }

    /// It uses the time of day, which can jump backwards.
    pub fn time_since_last_frame(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_frame, date::now());
        Duration::try_from_secs_f64(self.last_frame - before).unwrap_or_default()
    }

    /// The browser sets the pace.
    pub fn wait(&mut self, _is_idle: bool) {}

    /// A page has no way to quit, and so nothing to finish.
    pub fn finish(&self, _app: &App) {}
}
