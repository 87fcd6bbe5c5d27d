//! What a browser gives the loop: a clock, storage, and the page around the canvas.

use super::browser::{ask, ask_text, tell};
use super::page::Page;
use super::viewport;
use crate::disk;
use crate::draw::{Canvas, Rect};
use crate::save::{DataFolder, Save, Shelf};
use crate::screens::dashboard::verdict;
use crate::screens::{App, Context};
use macroquad::miniquad::date;
use macroquad::miniquad::window::{dpi_scale, screen_size};
use std::path::Path;
use std::time::Duration;

struct BrowserStorage;

impl Shelf for BrowserStorage {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        Ok(ask("save"))
    }

    fn write(&self, text: &str) -> Result<(), String> {
        tell("save", text)
    }

    fn set_aside(&self) -> Result<String, String> {
        let damaged = String::from_utf8_lossy(&ask("save").unwrap_or_default()).into_owned();
        let place = "a separate entry of the browser's storage".into();
        tell("damaged", &damaged).map(|()| place)
    }

    fn read_game(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(ask(&format!("game {name}")).filter(|text| !text.is_empty()))
    }

    fn write_game(&self, name: &str, text: Option<&str>) -> Result<(), String> {
        tell(&format!("game {name}"), text.unwrap_or_default())
    }

    /// Reading and writing happen within one frame, which leaves another tab next to no gap.
    fn exclusively(&self, work: &mut dyn FnMut() -> Result<(), String>) -> Result<(), String> {
        work()
    }
}

pub(crate) fn context() -> Context {
    let folder = DataFolder("/gremlins".into());
    let probe = disk::check_writable(&folder.0.join("probe"));
    let mut context =
        Context::new(Save::open(Box::new(BrowserStorage)), Some(folder), disk::entropy());
    context.is_desktop = false;
    context.site = ask_text("site");
    if let Err(reason) = probe {
        context.warn(format!("Nothing can be kept: {reason}. Share can still download your work."));
    }
    context
}

pub(super) struct Host {
    last_frame: f64,
    page: Page,
}

impl Host {
    pub fn new() -> Self {
        Self { last_frame: date::now(), page: Page::default() }
    }

    /// The page can fail only to store something, so nothing here is checked.
    pub fn exchange(&mut self, app: &mut App) {
        while let Some(request) = ask("request") {
            self.measure();
            self.page.obey(app, &request);
        }
        if let Some(file) = ask("recording") {
            _ = tell("verdict", &verdict(&file));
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
