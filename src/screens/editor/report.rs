//! Messages in full, however long or many they are, on a page that scrolls.

use crate::draw::colours::{ACCENT, QUIET};
use crate::draw::{self, Canvas, LINE_HEIGHT, Rect, Style};
use crate::screens::{Button, UiEvent};
use crate::world::Direction;

/// It opens the report, and closes it.
pub(super) const KEY: Button = Button::Function(9);
pub(super) const KEY_NAME: &str = "F9";
const AREA: Rect = Rect::new(14, 24, 692, 612);
const COLUMNS: usize = 82;
const LINES_IN_VIEW: usize = 32;

pub(super) struct Report {
    lines: Vec<(String, Style)>,
    /// The first line in view.
    top: usize,
}

impl Report {
    pub fn new(messages: &[(String, Style)]) -> Self {
        let mut lines = Vec::new();
        for (message, style) in messages {
            for line in draw::wrapped(message, COLUMNS) {
                lines.push((line, *style));
            }
            lines.push((String::new(), *style));
        }
        lines.pop();
        Self { lines, top: 0 }
    }

    /// Returns whether it is to close.
    pub fn handle(&mut self, event: UiEvent) -> bool {
        let key = match event {
            UiEvent::KeyDown(Button::Escape | Button::Enter | KEY) | UiEvent::MouseDown(..) => {
                return true;
            }
            UiEvent::Wheel(way) => Some(Button::Arrow(way)),
            _ => event.repeating_key(),
        };
        let top = match key {
            Some(Button::Arrow(Direction::Up)) => self.top.saturating_sub(1),
            Some(Button::Arrow(Direction::Down)) => self.top + 1,
            Some(Button::PageUp) => self.top.saturating_sub(LINES_IN_VIEW),
            Some(Button::PageDown) => self.top + LINES_IN_VIEW,
            Some(Button::Home) => 0,
            Some(Button::End) => self.lines.len(),
            _ => self.top,
        };
        self.top = top.min(self.lines.len().saturating_sub(LINES_IN_VIEW));
        false
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        draw::panel(canvas, AREA);
        canvas.text("Messages", AREA.at(18, 12), ACCENT);
        let end = self.lines.len().min(self.top + LINES_IN_VIEW);
        for (row, (line, style)) in (0..).zip(&self.lines[self.top..end]) {
            canvas.text(line, AREA.at(18, 38 + row * LINE_HEIGHT), *style);
        }
        let keys = match self.lines.len() {
            ..=LINES_IN_VIEW => "Esc close".to_owned(),
            count => format!("Lines {} to {end} of {count} · ↑↓ scroll · Esc close", self.top + 1),
        };
        canvas.centred_text(&keys, AREA.at(AREA.width / 2, AREA.height - 20), QUIET);
    }
}
