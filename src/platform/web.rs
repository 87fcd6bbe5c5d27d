//! What a browser gives the loop: a clock, storage, and the page around the canvas. The other half
//! is `resources/web/page.js`, and the two exchange text by topic.
#![allow(unsafe_code)]

use super::page;
use crate::save::{Save, Shelf};
use crate::screens::{App, Context};
use macroquad::miniquad::date;
use std::time::Duration;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns whether the page could take it.
    fn page_tell(topic: *const u8, topic_length: usize, text: *const u8, length: usize) -> bool;
    /// Returns the answer's length in bytes, or -1 for none.
    fn page_ask(topic: *const u8, topic_length: usize) -> isize;
    fn page_copy_answer(buffer: *mut u8);
}

fn tell(topic: &str, text: &str) -> bool {
    // SAFETY: the page reads just these bytes, and only during the call.
    unsafe { page_tell(topic.as_ptr(), topic.len(), text.as_ptr(), text.len()) }
}

fn ask(topic: &str) -> Option<Vec<u8>> {
    // SAFETY: the page reads just the topic, and writes exactly as many bytes as it announced.
    unsafe {
        let mut answer = vec![0; usize::try_from(page_ask(topic.as_ptr(), topic.len())).ok()?];
        page_copy_answer(answer.as_mut_ptr());
        Some(answer)
    }
}

/// The loader checks this against the version that `page.js` gives its plugin.
#[unsafe(no_mangle)]
extern "C" fn gremlins_crate_version() -> u32 {
    1
}

const NO_ROOM: &str = "the browser's storage is full or switched off";

struct BrowserStorage;

impl Shelf for BrowserStorage {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        Ok(ask("save"))
    }

    fn write(&self, text: &str) -> Result<(), String> {
        tell("save", text).then_some(()).ok_or(NO_ROOM.into())
    }

    fn set_aside(&self) -> Result<String, String> {
        let damaged = String::from_utf8_lossy(&ask("save").unwrap_or_default()).into_owned();
        let place = "a separate entry of the browser's storage".into();
        tell("damaged", &damaged).then_some(place).ok_or("the browser's storage is full".into())
    }

    fn read_game(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(ask(&format!("game {name}")).filter(|text| !text.is_empty()))
    }

    fn write_game(&self, name: &str, text: Option<&str>) -> Result<(), String> {
        tell(&format!("game {name}"), text.unwrap_or_default()).then_some(()).ok_or(NO_ROOM.into())
    }

    /// Reading and writing happen within one frame, which leaves another tab next to no gap.
    fn exclusively(&self, work: &mut dyn FnMut() -> Result<(), String>) -> Result<(), String> {
        work()
    }
}

pub(crate) fn context() -> Context {
    let mut context =
        Context::new(Save::open(Box::new(BrowserStorage)), None, date::now().to_bits());
    context.is_desktop = false;
    context
}

pub(super) struct Host {
    last_frame: f64,
}

impl Host {
    pub fn new() -> Self {
        Self { last_frame: date::now() }
    }

    pub fn exchange(&mut self, app: &mut App) {
        while let Some(request) = ask("request") {
            page::obey(app, &request);
        }
        if let Some(file) = ask("recording") {
            tell("verdict", &page::verdict(&file));
        }
        tell("dashboard", &page::dashboard(app));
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
