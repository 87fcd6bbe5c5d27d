//! News for the player, at the foot of the map. A long one turns its own pages, so none of it is lost.

use crate::draw::colours::{BAD, TEXT};
use crate::draw::{self, Canvas, LINE_HEIGHT, Rect, Style};
use std::time::Duration;

const COLUMNS: usize = 82;
const LINES_PER_PAGE: usize = 8;
const NEWS_TIME: Duration = Duration::from_secs(4);
const WARNING_TIME: Duration = Duration::from_secs(8);
const READING_TIME_PER_LINE: Duration = Duration::from_secs(2);

pub(super) struct Notice {
    pub age: Duration,
    lines: Vec<String>,
    style: Style,
    page_time: Duration,
    is_lasting: bool,
}

impl Notice {
    pub fn news(text: &str) -> Self {
        Self::new(text, TEXT, NEWS_TIME)
    }

    pub fn warning(text: &str) -> Self {
        Self::new(text, BAD, WARNING_TIME)
    }

    fn new(text: &str, style: Style, least_time: Duration) -> Self {
        let lines = draw::wrapped(text, COLUMNS);
        let reading_time = READING_TIME_PER_LINE * lines.len().min(LINES_PER_PAGE) as u32;
        let page_time = reading_time.max(least_time);
        Self { age: Duration::ZERO, lines, style, page_time, is_lasting: false }
    }

    /// After its last page it begins again.
    pub fn lasting(self) -> Self {
        Self { is_lasting: true, ..self }
    }

    pub fn repeats(&self, other: &Self) -> bool {
        self.lines == other.lines && self.is_lasting == other.is_lasting
    }

    pub fn is_over(&self) -> bool {
        !self.is_lasting && self.pages_shown() >= self.page_count()
    }

    fn page_count(&self) -> usize {
        self.lines.len().div_ceil(LINES_PER_PAGE).max(1)
    }

    fn pages_shown(&self) -> usize {
        self.age.div_duration_f64(self.page_time) as usize
    }

    /// At the foot of `within`.
    pub fn draw(&self, canvas: &mut dyn Canvas, within: Rect) {
        let page = self.pages_shown() % self.page_count();
        let mut lines = self.lines.chunks(LINES_PER_PAGE).nth(page).unwrap_or_default().to_vec();
        if self.page_count() > 1 {
            lines.push(format!("(part {} of {})", page + 1, self.page_count()));
        }
        let width = TEXT.widest(&lines) + 20;
        let height = lines.len() as i32 * LINE_HEIGHT;
        let area = Rect::new((within.width - width) / 2, within.height - 1 - height, width, height);
        draw::panel(canvas, area);
        draw::paragraph(canvas, &lines, area.at(10, 2), self.style);
    }
}
