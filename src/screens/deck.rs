//! The words and buttons of the screen, said again beside it at a size that suits a finger. They
//! come from drawing the screen on a canvas that keeps only what each part means.

use super::{App, Button, Mouse, UiEvent};
use crate::draw::{Canvas, Part, Picture, Rect, Rgba, Style};
use crate::text::titled;
use crate::world::{Direction, Point};
use serde::Serialize;

/// Buttons that stand closer than this stay in one row.
const GAP: i32 = 8;

#[derive(Default, Serialize)]
pub(crate) struct Deck {
    pub words: Vec<String>,
    pub rows: Vec<DeckRow>,
    /// These act for as long as they are held.
    pub keys: Vec<DeckButton>,
    /// What has been typed, where something can be.
    pub field: Option<String>,
    pub can_steer: bool,
    #[serde(skip)]
    last_area: Option<Rect>,
    #[serde(skip)]
    count: usize,
}

#[derive(Serialize)]
pub(crate) struct DeckRow {
    pub buttons: Vec<DeckButton>,
    /// Whether it is a row of a list, which has a line to itself.
    is_wide: bool,
}

#[derive(Serialize)]
pub(crate) struct DeckButton {
    pub number: usize,
    pub label: String,
    is_on: bool,
    /// What pressing it does. Lifting the finger lets go of the last of these.
    #[serde(skip)]
    pub events: Vec<UiEvent>,
}

impl Deck {
    pub fn of(app: &App) -> Self {
        let handling = app.handling();
        let mut deck = Self { can_steer: handling.hero.is_some(), ..Self::default() };
        app.draw(&mut deck);
        for (action, key) in handling.keys {
            let button = deck.button(&titled(action), vec![UiEvent::KeyDown(key)]);
            deck.keys.push(button);
        }
        deck
    }

    pub fn buttons(&self) -> impl Iterator<Item = &DeckButton> {
        self.rows.iter().flat_map(|row| &row.buttons).chain(&self.keys)
    }

    fn button(&mut self, label: &str, events: Vec<UiEvent>) -> DeckButton {
        self.count += 1;
        DeckButton { number: self.count, label: label.into(), is_on: false, events }
    }

    fn add_button(&mut self, area: Rect, label: &str, is_on: bool) {
        let at = area.middle();
        let click = vec![UiEvent::PointerMoved(at), UiEvent::MouseDown(Mouse::Left, at)];
        let button = DeckButton { is_on, ..self.button(label, click) };
        let last = self.last_area.replace(area);
        let is_beside = last.is_some_and(|last| {
            last.y == area.y && (0..GAP).contains(&(area.x - last.x - last.width))
        });
        match self.rows.last_mut().filter(|_| is_beside) {
            Some(row) => row.buttons.push(button),
            None => self.rows.push(DeckRow { buttons: vec![button], is_wide: false }),
        }
    }

    fn add_row(&mut self, index: usize, label: &str, value: &str, is_adjustable: bool) {
        let press = |key| vec![UiEvent::RowPointed(index), UiEvent::KeyDown(key)];
        let value = value.trim_matches(['←', '→', '…', ' ']);
        let words = if value.is_empty() { label.to_owned() } else { format!("{label}: {value}") };
        let mut buttons = vec![self.button(&words, press(Button::Enter))];
        if is_adjustable {
            buttons.push(self.button("←", press(Button::Arrow(Direction::Left))));
            buttons.push(self.button("→", press(Button::Arrow(Direction::Right))));
        }
        self.rows.push(DeckRow { buttons, is_wide: true });
    }
}

impl Canvas for Deck {
    fn sprite(&mut self, _: Picture, _: Point) {}
    fn rectangle(&mut self, _: Rect, _: Rgba) {}
    fn text(&mut self, _: &str, _: Point, _: Style) {}

    fn clear(&mut self, _: Rgba) {
        self.describe(Part::Cover);
    }

    fn describe(&mut self, part: Part) {
        match part {
            Part::Cover => *self = Self { can_steer: self.can_steer, ..Self::default() },
            Part::Words("") => {}
            Part::Words(words) => self.words.push(words.into()),
            Part::Lines(lines) => self.describe(Part::Words(lines.join(" ").trim())),
            Part::Button { area, label, is_on } => self.add_button(area, label, is_on),
            Part::Row { index, label, value, is_adjustable } => {
                self.add_row(index, label, value, is_adjustable)
            }
            Part::Field(text) => self.field = Some(text.into()),
        }
    }
}
