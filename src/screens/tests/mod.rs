//! The screens, driven through `App` as the window drives them.

mod authoring;
mod bench;
mod campaign;
mod duel;
mod editor;
mod lost_work;
mod memory;
mod menu;
mod messages;
mod notices;
mod options;
mod pictures;
mod play;
mod regions;
mod released;
mod rewinding;
mod saved_games;
mod sharing;
mod siege;
mod viewer;
mod watching;

use super::*;
use crate::draw::recording::Recording;
use crate::game::Game;
use crate::game::testing::*;
use crate::pack::source::Source;
use crate::store::{Change, DataFolder, Store};
use crate::world::Direction::*;
use crate::world::Point;
use serde_json::json;
use std::time::Duration;

const TICK: Duration = Duration::from_nanos(16_666_667);
const SPACE: Button = Button::Character(' ');

fn context(folder: &std::path::Path) -> Context {
    let data = DataFolder(folder.to_owned());
    Context::new(Store::open(data.clone(), crate::duel::upgrade_old_match), Some(data), 0)
}

/// The folders of the packs that the editor has made in this data folder.
fn own_packs(data: &std::path::Path) -> Vec<std::path::PathBuf> {
    crate::platform::disk::list(&data.join("packs"))
}

/// An app that saves nothing.
fn playing(game: Game) -> App {
    App::playing(Play::new(Source::classic(), game), Context::new(Store::default(), None, 0))
}

impl App {
    fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.update(TICK);
        }
        self
    }

    fn send(&mut self, event: UiEvent) -> &mut Self {
        self.handle_own_key(event);
        self
    }

    fn hold(&mut self, button: Button, frames: u32) -> &mut Self {
        self.send(UiEvent::KeyDown(button)).frames(frames).send(UiEvent::KeyUp(button))
    }

    fn press(&mut self, button: Button) -> &mut Self {
        self.hold(button, 0)
    }

    fn click(&mut self, at: Point) -> &mut Self {
        self.send(UiEvent::PointerMoved(at))
            .send(UiEvent::MouseDown(Mouse::Left, at))
            .send(UiEvent::MouseUp(Mouse::Left, at))
    }

    /// Clicks the topmost text that begins with these words.
    #[track_caller]
    fn click_on(&mut self, words: &str) -> &mut Self {
        self.click_text(words, |text| text.starts_with(words))
    }

    #[track_caller]
    fn click_exactly(&mut self, words: &str) -> &mut Self {
        self.click_text(words, |text| text == words)
    }

    #[track_caller]
    fn click_text(&mut self, words: &str, is_it: impl Fn(&str) -> bool) -> &mut Self {
        let texts = self.picture().texts;
        // The editor's hints repeat the names of its buttons.
        let is_hint = |at: &Point| at.x == 8 && at.y > 620 && at.y != 691;
        let Some((_, at, _)) = texts.iter().rfind(|(text, at, _)| is_it(text) && !is_hint(at))
        else {
            panic!("no `{words}` in {:?}", texts.iter().map(|text| &text.0).collect::<Vec<_>>())
        };
        self.click(*at + Point::new(3, 3))
    }

    /// What is on the screen. No text may run off it, or into another in the bar at the bottom.
    fn picture(&self) -> Recording {
        let picture = Recording::of(|canvas| self.draw(canvas));
        for (text, at, style) in &picture.texts {
            assert!(at.x >= 0 && at.x + style.width(text) <= 720, "`{text}` does not fit");
            let span = at.x + 1..at.x + style.width(text);
            let is_hit = |(_, other, _): &(_, Point, _)| other.y == at.y && span.contains(&other.x);
            assert!(at.y < 660 || !picture.texts.iter().any(is_hit), "`{text}` runs into the next");
        }
        picture
    }

    fn says(&self, words: &str) -> bool {
        self.picture().says(words)
    }

    fn wizard(&self) -> Point {
        self.play.game().world().wizard.position
    }
}
