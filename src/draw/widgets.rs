//! Pieces that several screens share: panels, bars, and laid-out text.

use super::colours::{self, ACCENT, BAD, QUIET};
use super::{BOTTOM_ROW, Canvas, GLYPH, MAP, Picture, Rect, Rgba, Style, TOP_ROW};
use crate::assets::sprite::Sprite;
use crate::store::Medal;
use crate::world::{Cell, Point, TILE, Ticks};

pub(crate) const LINE_HEIGHT: i32 = GLYPH.y + 3;

/// Draws a dark box with a border, as a background for text.
pub(crate) fn panel(canvas: &mut dyn Canvas, area: Rect) {
    canvas.outline(area.grown(4), 2, colours::INK);
    canvas.outline(area.grown(2), 2, colours::EDGE);
    canvas.rectangle(area, colours::PANEL);
}

/// A cost, in red if there are not enough coins.
pub(crate) fn price(cost: u32, coins: u32) -> (String, Style) {
    (cost.to_string(), if cost <= coins { ACCENT } else { BAD })
}

/// Backgrounds for text, over the map's first and last rows.
pub(crate) fn strips(canvas: &mut dyn Canvas) {
    canvas.rectangle(TOP_ROW, colours::PANEL);
    canvas.rectangle(BOTTOM_ROW, colours::INK);
}

/// Dots that run along a row of cells.
pub(crate) fn dotted_way(canvas: &mut dyn Canvas, cells: &[Cell], colour: Rgba, frame: u64) {
    let along = (frame / 3 % TILE as u64) as i32;
    for step in cells.windows(2) {
        let from = step[0].position();
        let at = from.moved(from.direction_to(step[1].position()), along).middle();
        let dot = Rect::new(at.x - 2, at.y - 2, 4, 4);
        canvas.rectangle(dot.grown(1), colours::INK.faded(150));
        canvas.rectangle(dot, colour);
    }
}

/// Words on a panel in the middle of the map's width.
pub(crate) fn banner(canvas: &mut dyn Canvas, words: &str, top: i32, style: Style) {
    let mut lines = wrapped(words, 76 / style.scale as usize);
    lines.truncate(8);
    let width = style.widest(&lines) + 28;
    let height = lines.len() as i32 * LINE_HEIGHT * style.scale + 10;
    let area =
        Rect::new((MAP.width - width) / 2, top.min(MAP.height - height - TILE), width, height);
    panel(canvas, area);
    paragraph(canvas, &lines, area.at(14, 7), style);
}

/// Darkens the map behind a panel.
pub(crate) fn dim_map(canvas: &mut dyn Canvas) {
    canvas.rectangle(MAP, colours::INK.faded(130));
}

/// A medal that has not been earned is shown as a shadow.
pub(crate) fn medal(medal: Medal, is_earned: bool) -> Picture {
    Picture::of(Sprite::Medal).frame(if is_earned { medal as usize } else { Medal::ALL.len() })
}

/// A picture on a patch of floor, as it looks on a map.
pub(crate) fn swatch(canvas: &mut dyn Canvas, picture: Picture, at: Point) {
    canvas.rectangle(Rect::new(at.x, at.y, TILE, TILE).grown(2), colours::BEIGE);
    canvas.sprite(picture, at);
}

/// A bar filled `part` of the way to `whole`.
pub(crate) fn bar(canvas: &mut dyn Canvas, area: Rect, (part, whole): (u32, u32), colour: Rgba) {
    canvas.rectangle(area.grown(1), colours::EDGE);
    canvas.rectangle(area, colours::INK);
    let width = i64::from(area.width) * i64::from(part.min(whole)) / i64::from(whole.max(1));
    let filled = Rect { width: width as i32, ..area };
    canvas.rectangle(filled, colour);
    canvas.rectangle(Rect { height: area.height / 4, ..filled }, colours::CREAM.faded(110));
}

/// The frame number for an animation that goes by real time instead of by ticks.
pub(crate) fn frames_in(time: std::time::Duration) -> u64 {
    (time.as_secs_f64() * f64::from(Ticks::PER_SECOND)) as u64
}

/// Minutes and seconds: `1:07`.
pub(crate) fn minutes(time: Ticks) -> String {
    let seconds = time.whole_seconds();
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Minutes, seconds and tenths: `1:07.5`.
pub(crate) fn clock_time(time: Ticks) -> String {
    let tenths = time.0 / (Ticks::PER_SECOND / 10);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// Breaks text into lines at spaces, and inside a word that is longer than a line.
pub(crate) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut rest: &[char] = &paragraph.chars().collect::<Vec<_>>();
        while rest.len() > columns {
            let space = rest[..=columns].iter().rposition(|&c| c == ' ').filter(|&space| space > 0);
            lines.push(rest[..space.unwrap_or(columns)].iter().collect());
            rest = &rest[space.map_or(columns, |space| space + 1)..];
        }
        lines.push(rest.iter().collect());
    }
    lines
}

pub(crate) fn paragraph(canvas: &mut dyn Canvas, lines: &[String], at: Point, style: Style) {
    for (row, line) in (0..).zip(lines) {
        canvas.text(line, at + Point::new(0, row * LINE_HEIGHT), style);
    }
}

/// Lays things out from left to right.
pub(crate) struct Line<'a> {
    canvas: &'a mut dyn Canvas,
    at: Point,
}

impl<'a> Line<'a> {
    pub fn at(canvas: &'a mut dyn Canvas, at: Point) -> Self {
        Self { canvas, at }
    }

    pub fn text(&mut self, text: &str, style: Style) -> &mut Self {
        self.canvas.text(text, self.at, style);
        self.at.x += style.width(text);
        self
    }

    pub fn icon(&mut self, picture: Picture) -> &mut Self {
        self.canvas.sprite(picture, self.at - Point::new(0, 3));
        self.at.x += TILE + 2;
        self
    }

    /// Many of one icon, close together.
    pub fn icons(&mut self, picture: Picture, count: u32) -> &mut Self {
        for _ in 0..count {
            self.icon(picture).space(-3);
        }
        self
    }

    pub fn bar(&mut self, width: i32, filled: (u32, u32), colour: Rgba) -> &mut Self {
        bar(self.canvas, Rect::new(self.at.x, self.at.y + 3, width, 7), filled, colour);
        self.at.x += width;
        self
    }

    pub fn space(&mut self, pixels: i32) -> &mut Self {
        self.at.x += pixels;
        self
    }

    pub fn gap(&mut self) -> &mut Self {
        self.space(GLYPH.x * 3 / 2)
    }

    /// Each key, and what it does.
    pub fn keys(&mut self, keys: &[(impl AsRef<str>, &str)]) -> &mut Self {
        for (key, action) in keys {
            self.text(key.as_ref(), ACCENT).at.x += GLYPH.x * 3 / 4;
            self.text(action, QUIET).gap();
        }
        self
    }
}
