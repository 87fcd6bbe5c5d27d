//! The screens, driven through `App` as the window drives them.

mod authoring;
mod bench;
mod campaign;
mod clicking;
mod clock;
mod duel;
mod duel_first_match;
mod editor;
mod editor_forms;
mod editor_maps;
mod editor_new_games;
mod editor_on_phones;
mod examples;
mod first_minute;
mod folders;
mod gold;
mod inventing;
mod lost_work;
mod memory;
mod menu;
mod messages;
mod notices;
mod options;
mod own_words_and_sounds;
mod pictures;
mod play;
mod regions;
mod released;
mod rewinding;
mod saved_games;
mod sharing;
mod side_panel;
mod siege;
mod siege_campaign;
mod siege_for_two;
mod test_play;
mod undo;
mod viewer;
mod watching;
mod wording;
mod zoom;

use super::App;
use super::session::Session;
use crate::draw::recording::RecordingCanvas;
use crate::duel::Duel;
use crate::duel::screens::MatchScreen;
use crate::game::Game;
use crate::game::testing::*;
use crate::pack::source::Source;
use crate::run::{self, Clock};
use crate::screen::{Action, Context, GameRequest, SystemRequest, research};
use crate::store::draft::EditTarget;
use crate::store::{Change, DataFolder, Store};
use crate::ui::{Mouse, UiEvent, UiKey};
use crate::world::Direction::*;
use crate::world::Point;
use serde_json::json;
use std::time::Duration;

const TICK: Duration = Duration::from_nanos(16_666_667);
const SPACE: UiKey = UiKey::Character(' ');

pub(crate) fn context(folder: &std::path::Path) -> Context {
    let data = DataFolder(folder.to_owned());
    Context::new(Store::open(data, crate::duel::upgrade_old_match), 0)
}

/// The folders of the packs that the editor has made in this data folder.
fn own_packs(data: &std::path::Path) -> Vec<std::path::PathBuf> {
    crate::platform::disk::list(&data.join("packs"))
}

/// An app that saves nothing.
pub(crate) fn playing(game: Game) -> App {
    App::playing(Source::classic(), game, Context::new(Store::default(), 0))
}

fn stars_in(pack: &crate::Pack, store: &Store) -> u32 {
    pack.levels().map(|level| store.stars(crate::store::LevelId::of(level))).sum()
}

impl App {
    /// An app that opens in the editor, as `gremlins edit` does.
    pub fn editing(subject: EditTarget, level: usize, game: Game, context: Context) -> Self {
        let mut app = Self::new(Source::classic(), game, context);
        app.act(Action::Edit { subject, level });
        app
    }

    /// The highest screen of this type on the stack.
    #[track_caller]
    pub fn screen<S: 'static>(&self) -> &S {
        let found =
            self.stack.iter().rev().find_map(|layer| (*layer.screen).as_any().downcast_ref());
        found.expect("no such screen is on the stack")
    }

    pub fn session(&self) -> &Session {
        self.screen()
    }

    pub fn game(&self) -> &Game {
        self.session().run.game()
    }

    pub fn source(&self) -> Source {
        self.stack[0].screen.current_game().unwrap().source
    }

    /// The controls that the web page lists, each as `label` or `label: value`.
    pub fn listed(&self) -> Vec<String> {
        let text = |control: super::page_view::PageControl| match &*control.value {
            "" => control.label,
            value => format!("{}: {value}", control.label),
        };
        self.page_view().controls.into_iter().map(text).collect()
    }

    /// Presses the web page's button with this label.
    #[track_caller]
    pub fn press_listed(&mut self, label: &str) -> &mut Self {
        let found = self.page_view().controls.into_iter().find(|control| control.label == label);
        let Some(control) = found else { panic!("no `{label}` in {:?}", self.listed()) };
        self.press_control(&control.id, Default::default());
        self
    }

    pub fn duel(&self) -> &Duel {
        &self.screen::<MatchScreen>().duel
    }

    /// Whether any screen lies over the game.
    pub fn is_paused(&self) -> bool {
        self.stack.len() > 1
    }

    /// Runs one frame of this length, as the loop does.
    pub fn advance(&mut self, elapsed: Duration) -> &mut Self {
        let ticks = Clock::default().ticks_due(elapsed, self.speed());
        run::update(self, ticks, elapsed);
        self
    }

    /// Runs frames at sixty a second.
    pub fn frames(&mut self, count: u32) -> &mut Self {
        let mut clock = Clock::default();
        for _ in 0..count {
            let ticks = clock.ticks_due(TICK, self.speed());
            run::update(self, ticks, TICK);
        }
        self
    }

    pub fn input(&mut self, event: UiEvent) -> &mut Self {
        self.handle_from_window(event);
        self
    }

    pub fn hold(&mut self, key: UiKey, frames: u32) -> &mut Self {
        self.input(UiEvent::KeyDown(key)).frames(frames).input(UiEvent::KeyUp(key))
    }

    pub fn press(&mut self, key: UiKey) -> &mut Self {
        self.hold(key, 0)
    }

    /// A click on its own, which is never the second half of a double click.
    pub fn click(&mut self, at: Point) -> &mut Self {
        self.opening_click = None;
        self.input(UiEvent::PointerMoved(at))
            .input(UiEvent::MouseDown(Mouse::Left, at))
            .input(UiEvent::MouseUp(Mouse::Left, at))
    }

    /// Clicks the topmost control on the picture whose label, or else whose value, begins with these words.
    #[track_caller]
    pub fn click_on(&mut self, words: &str) -> &mut Self {
        self.click(self.place_of(words, |text| text.starts_with(words)))
    }

    #[track_caller]
    pub fn point_at(&mut self, words: &str) -> &mut Self {
        self.input(UiEvent::PointerMoved(self.place_of(words, |text| text.starts_with(words))))
    }

    #[track_caller]
    pub fn click_exactly(&mut self, words: &str) -> &mut Self {
        self.click(self.place_of(words, |text| text == words))
    }

    #[track_caller]
    fn place_of(&self, words: &str, is_it: impl Fn(&str) -> bool) -> Point {
        self.picture();
        let mut controls = self.layout().controls;
        controls.retain(|control| control.area.is_some());
        let found = controls.iter().rfind(|control| is_it(&control.label));
        let Some(area) = found
            .or(controls.iter().rfind(|control| is_it(&control.value)))
            .and_then(|found| found.area)
        else {
            panic!(
                "no `{words}` in {:?}",
                controls.iter().map(|control| &control.label).collect::<Vec<_>>()
            )
        };
        area.at(area.width.min(16) / 2, area.height / 2)
    }

    /// What is on the screen. No text may run off it, or into another in the bar at the bottom.
    pub fn picture(&self) -> RecordingCanvas {
        let picture = RecordingCanvas::of(|canvas| self.draw(canvas));
        for (text, at, style) in &picture.texts {
            assert!(at.x >= 0, "`{text}` does not fit");
            assert!(at.x + style.width(text) <= 720, "`{text}` does not fit");
            let span = at.x + 1..at.x + style.width(text);
            let is_hit = |(_, other, _): &(_, Point, _)| other.y == at.y && span.contains(&other.x);
            assert!(at.y < 660 || !picture.texts.iter().any(is_hit), "`{text}` runs into the next");
        }
        picture
    }

    pub fn has_text(&self, words: &str) -> bool {
        self.picture().has_text(words)
    }

    pub fn wizard(&self) -> Point {
        self.game().world().wizard.position
    }
}
