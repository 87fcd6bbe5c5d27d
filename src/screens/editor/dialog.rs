//! A question that must be answered before editing goes on, and a box to type a value in.

use crate::draft::Setting;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, LINE_HEIGHT, Rect, Style};
use crate::screens::caret::Caret;
use crate::screens::list::{List, Row};
use crate::screens::{Button, Mouse, UiEvent};

const COLUMNS: usize = 70;
const WIDTH: i32 = 600;
const MOST_LINES: usize = 20;
const FIELD_COLUMNS: usize = COLUMNS - 3;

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

pub(super) struct Prompt {
    pub setting: Setting,
    pub text: String,
    /// Why the last value was not taken.
    pub error: Option<String>,
    caret: Caret,
}

pub(super) enum Reply {
    Accept,
    Cancel,
}

impl Prompt {
    const AREA: Rect = Rect::new(60, 230, WIDTH, 190);

    pub fn new(setting: Setting, text: String) -> Self {
        Self { caret: Caret::selecting(&text), setting, text, error: None }
    }

    pub fn handle(&mut self, event: UiEvent) -> Option<Reply> {
        match event {
            UiEvent::KeyDown(Button::Enter) => return Some(Reply::Accept),
            UiEvent::KeyDown(Button::Escape) => return Some(Reply::Cancel),
            UiEvent::MouseDown(Mouse::Left, at) if !Self::AREA.contains(at) => {
                return Some(Reply::Accept);
            }
            _ => {}
        }
        if let Err(reason) = self.caret.edit(&mut self.text, event) {
            self.error = Some(reason);
        }
        None
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let area = Self::AREA;
        draw::dim_map(canvas);
        draw::panel(canvas, area);
        canvas.text(&self.setting.title(), area.at(20, 14), ACCENT.scaled(2));
        let field = Rect::new(area.x + 20, area.y + 54, WIDTH - 40, 26);
        // A long value scrolls, so that the caret is always in the field.
        let first = self.caret.column.saturating_sub(FIELD_COLUMNS);
        let shown: String = self.text.chars().skip(first).take(FIELD_COLUMNS).collect();
        let before_caret: String = shown.chars().take(self.caret.column - first).collect();
        canvas.rectangle(field, colours::INK);
        if self.caret.selects_all {
            canvas.rectangle(
                Rect::new(field.x + 6, field.y + 4, TEXT.width(&shown) + 4, 18),
                colours::RAISED,
            );
        }
        canvas.text(&shown, field.at(8, 7), TEXT);
        canvas.rectangle(
            Rect::new(field.x + 7 + TEXT.width(&before_caret), field.y + 4, 2, 18),
            colours::GOLD,
        );
        let (note, style) = self
            .error
            .as_deref()
            .map_or((&*self.setting.help, TEXT), |error| (error, Style::plain(colours::RED)));
        let mut lines = draw::wrapped(note, COLUMNS);
        lines.truncate(4);
        draw::paragraph(canvas, &lines, area.at(20, 92), style);
        canvas.centred_text(
            "Enter accept · Esc cancel",
            area.at(WIDTH / 2, area.height - 22),
            QUIET,
        );
    }
}
