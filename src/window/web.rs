//! What a browser gives the loop: a clock, and the page around the canvas.

use super::page::Page;
use super::viewport;
use crate::draw::{Canvas, Rect};
use crate::platform::system::Backend;
use crate::platform::web::{ask, ask_text, tell};
use crate::screens::App;
use crate::screens::dashboard::verdict;
use crate::store::replay;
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

    /// The page can fail only to store something, so nothing here is checked.
    pub fn exchange(&mut self, app: &mut App) {
        while let Some(request) = ask("request") {
            self.measure();
            self.page.obey(app, &request);
        }
        if let Some(file) = ask("recording") {
            let checked = replay::LIMIT.check(file.len()).map(|()| verdict(&file));
            _ = tell(
                "verdict",
                &checked.unwrap_or_else(|reason| format!("does not verify: {reason}.")),
            );
        }
        if let Some((name, bytes)) = ask_text("arrival-name").zip(ask("arrival")) {
            app.receive(Path::new(&name), &bytes);
        }
        for errand in std::mem::take(&mut app.context.errands) {
            _ = tell("errand", &serde_json::to_string(&errand).unwrap_or_default());
        }
        if let Some(news) = ask_text("news") {
            app.context.say(news);
        }
        self.measure();
        _ = tell("dashboard", &self.page.show(app));
    }

    /// The text of the browser's latest paste event.
    pub fn clipboard(&self) -> Option<String> {
        clipboard_get()
    }

    fn measure(&mut self) {
        if let Some(fingers) = &mut self.page.fingers {
            fingers.window = screen_size();
            fingers.density = dpi_scale();
        }
    }

    pub fn view(&self, window: (f32, f32)) -> Rect {
        self.page.fingers.as_ref().map_or(viewport::fit(window), |fingers| fingers.view(window))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        if let Some(fingers) = &self.page.fingers {
            fingers.draw(canvas);
        }
    }

    /// The whole page, and not the canvas alone, so that a phone keeps its controls.
    pub fn set_full_screen(&self, is_on: bool) {
        _ = tell("full-screen", &is_on.to_string());
    }

    /// This is the wall clock, which can be put back.
    pub fn time_since_last_frame(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_frame, date::now());
        Duration::try_from_secs_f64(self.last_frame - before).unwrap_or_default()
    }

    /// The browser sets the pace.
    pub fn wait(&mut self, _is_idle: bool) {}

    /// A page has no way to quit, and so nothing to finish.
    pub fn finish(&self, _app: &App) {}
}
