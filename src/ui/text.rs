//! The text of a screen.

use super::{Ui, looks};
use crate::draw::colours::{ACCENT, QUIET};
use crate::draw::{self, BOTTOM_ROW, GLYPH, LINE_HEIGHT, Rect, Style};
use crate::text::shortened;

impl Ui<'_> {
    /// Tells the web page about words that the screen draws in its own way.
    pub fn describe(&mut self, words: impl Into<String>) {
        let words = words.into();
        if !words.is_empty() {
            self.layout.words.push(words);
        }
    }

    /// Tells the web page which keys work now, and what each does.
    pub fn describe_keys(&mut self, keys: &[(String, &str)]) {
        self.layout.key_help = keys.iter().map(|(key, job)| (key.clone(), (*job).into())).collect();
    }

    /// One line beside a control, cut to fit. The web page does not repeat it.
    pub fn label(&mut self, area: Rect, words: &str, style: Style) {
        looks::line(self.canvas, area, words, style);
    }

    /// A line in large letters at the top of `area`.
    pub fn heading(&mut self, area: Rect, words: &str) {
        self.label(Rect { height: 30, ..area }, words, ACCENT.scaled(2));
    }

    /// Wraps the words to the area. Returns the height that they take.
    pub fn paragraph(&mut self, area: Rect, words: &str, style: Style) -> i32 {
        self.describe(words);
        self.draw_wrapped(area, words, style)
    }

    pub fn note(&mut self, area: Rect, words: &str) {
        self.paragraph(area, words, QUIET);
    }

    /// Shows the screen's advice of the moment.
    pub fn status(&mut self, area: Rect, words: &str, style: Style) {
        self.layout.status = words.into();
        self.draw_wrapped(area, words, style);
    }

    /// Shows the screen's advice on the bottom row of the map.
    pub fn status_line(&mut self, words: &str, style: Style) {
        self.layout.status = words.into();
        let middle = BOTTOM_ROW.at(BOTTOM_ROW.width / 2, 4);
        self.canvas.centred_text(&shortened(words, 89), middle, style);
    }

    fn draw_wrapped(&mut self, area: Rect, words: &str, style: Style) -> i32 {
        let mut lines = draw::wrapped(words, (area.width / GLYPH.x) as usize);
        lines.truncate((area.height / LINE_HEIGHT) as usize);
        draw::paragraph(self.canvas, &lines, area.at(0, 0), style);
        lines.len() as i32 * LINE_HEIGHT
    }
}
