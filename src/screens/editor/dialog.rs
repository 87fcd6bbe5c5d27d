//! A question that must be answered before editing goes on, and a box to type a value in.

use crate::draw::colours::{self, ACCENT, BAD, QUIET, TEXT};
use crate::draw::{self, Canvas, GLYPH, LINE_HEIGHT, Part, Rect};
use crate::screens::caret::Caret;
use crate::screens::list::{List, Row};
use crate::screens::{Button, Mouse, UiEvent};
use crate::text::{sentence, shortened};
use crate::world::Point;

const COLUMNS: usize = 70;
const WIDTH: i32 = 600;
const MOST_LINES: usize = 20;

pub(crate) struct Question<T> {
    lines: Vec<String>,
    /// The last is the one that Esc gives, and so the one that loses nothing.
    answers: Vec<(&'static str, T)>,
    list: List,
    area: Rect,
}

impl<T: Clone> Question<T> {
    pub fn new(text: &str, answers: Vec<(&'static str, T)>) -> Self {
        let mut lines = draw::wrapped(text, COLUMNS);
        lines.truncate(MOST_LINES);
        let text_height = lines.len() as i32 * LINE_HEIGHT + 34;
        let list_height = answers.len() as i32 * 36;
        let height = text_height + list_height + 16;
        let area = Rect::new(60, (draw::MAP.height - height) / 2, WIDTH, height);
        let list =
            List::new(Rect::new(area.x + 20, area.y + text_height, WIDTH - 40, list_height), 2);
        Self { lines, answers, list, area }
    }

    /// Enter also paints, so a stray one must not give a risky answer.
    pub fn starting_on_last(mut self) -> Self {
        self.list.select(self.answers.len() - 1);
        self
    }

    fn rows(&self) -> Vec<Row<T>> {
        self.answers.iter().map(|(label, answer)| Row::new(*label, answer.clone())).collect()
    }

    pub fn handle(&mut self, event: UiEvent) -> Option<T> {
        match event {
            UiEvent::KeyDown(Button::Escape) => {
                self.answers.last().map(|(_, answer)| answer.clone())
            }
            _ => self.list.handle(event, self.rows()).map(|(answer, _)| answer),
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        draw::dim_map(canvas);
        draw::panel(canvas, self.area);
        draw::paragraph(canvas, &self.lines, self.area.at(20, 20), TEXT);
        self.list.draw(canvas, &self.rows());
    }
}

pub(crate) struct Prompt {
    pub text: String,
    /// Why the last value was not taken.
    pub error: Option<String>,
    title: String,
    help: String,
    caret: Caret,
    area: Rect,
}

pub(crate) enum Reply {
    Accept,
    Cancel,
}

impl Prompt {
    pub fn new(title: &str, help: &str, text: String) -> Self {
        Self {
            caret: Caret::selecting(&text),
            text,
            error: None,
            title: shortened(title, COLUMNS / 2),
            help: help.into(),
            area: Rect::new(60, 230, WIDTH, 184),
        }
    }

    /// With its field level with the value that it is for.
    pub fn near(mut self, at: Option<Point>) -> Self {
        if let Some(at) = at {
            self.area.y = (at.y - 63).clamp(30, draw::MAP.height - self.area.height - 46);
        }
        self
    }

    fn buttons(&self) -> [(Rect, &'static str, Reply); 2] {
        let area = |x| Rect::new(self.area.x + x, self.area.y + self.area.height - 34, 120, 26);
        [(area(20), "OK (Enter)", Reply::Accept), (area(146), "Cancel (Esc)", Reply::Cancel)]
    }

    pub fn handle(&mut self, event: UiEvent) -> Option<Reply> {
        match event {
            UiEvent::KeyDown(Button::Enter) => return Some(Reply::Accept),
            UiEvent::KeyDown(Button::Escape) => return Some(Reply::Cancel),
            UiEvent::MouseDown(Mouse::Left, at) if !self.area.contains(at) => {
                return Some(if self.error.is_some() { Reply::Cancel } else { Reply::Accept });
            }
            UiEvent::MouseDown(Mouse::Left, at) => {
                let pressed = self.buttons().into_iter().find(|(area, ..)| area.contains(at));
                return pressed.map(|(.., reply)| reply);
            }
            _ => {}
        }
        if let Err(reason) = self.caret.edit(&mut self.text, event) {
            self.error = Some(reason);
        }
        None
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let area = self.area;
        draw::dim_map(canvas);
        draw::panel(canvas, area);
        canvas.describe(Part::Words(&self.title));
        canvas.text(&self.title, area.at(20, 12), ACCENT.scaled(2));
        let field = Rect::new(area.x + 20, area.y + 50, WIDTH - 40, 26);
        text_field(canvas, field, &self.text, &self.caret);
        let (note, style) = match &self.error {
            Some(error) => (sentence(error.trim_end_matches('.')), BAD),
            None => (self.help.clone(), QUIET),
        };
        let mut lines = draw::wrapped(&note, COLUMNS);
        lines.truncate(3);
        draw::paragraph(canvas, &lines, area.at(20, 88), style);
        for (area, label, _) in self.buttons() {
            let word = label.split(' ').next().unwrap_or(label);
            canvas.describe(Part::Button { area, label: word, is_on: false });
            draw::button(canvas, area, false, false);
            canvas.centred_text(label, area.at(area.width / 2, 7), TEXT);
        }
    }
}

/// A long text scrolls, so that the caret is always in the field.
pub(super) fn text_field(canvas: &mut dyn Canvas, field: Rect, text: &str, caret: &Caret) {
    let columns = (field.width / GLYPH.x - 3) as usize;
    let first = caret.column.saturating_sub(columns);
    let shown: String = text.chars().skip(first).take(columns).collect();
    let before_caret = (caret.column - first) as i32 * GLYPH.x;
    canvas.describe(Part::Field(text));
    canvas.rectangle(field, colours::INK);
    if caret.selects_all {
        let selected = Rect::new(field.x + 6, field.y + 4, TEXT.width(&shown) + 4, 18);
        canvas.rectangle(selected, colours::RAISED);
    }
    canvas.text(&shown, field.at(8, 7), TEXT);
    canvas.rectangle(Rect::new(field.x + 7 + before_caret, field.y + 4, 2, 18), colours::GOLD);
}
