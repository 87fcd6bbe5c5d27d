//! Immediate-mode buttons and lists. A page is one function, which draws each button and says
//! what it does in the same breath. To answer an event, the page is laid out on no canvas at all.

use super::Editor;
use super::commands::Command;
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, GLYPH, Part, Picture, Rect, Style};
use crate::text::shortened;
use crate::world::{Point, TILE};
use std::rc::Rc;

/// An error is shown beside the button that led to it.
pub(super) type Outcome = Result<(), String>;
pub(super) type Deed = Rc<dyn Fn(&mut Editor) -> Outcome>;

pub(super) const BUTTON_HEIGHT: i32 = 24;
const SCROLL_BAR: i32 = 18;

/// A place that can be pointed at.
pub(super) struct Spot {
    pub area: Rect,
    pub hint: String,
    pub deed: Option<Deed>,
    /// Whether the popup that it is on stays open after its deed.
    pub stays: bool,
}

impl Spot {
    pub fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = hint.into();
        self
    }

    pub fn stays(&mut self) -> &mut Self {
        self.stays = true;
        self
    }

    pub fn tries(&mut self, deed: impl Fn(&mut Editor) -> Outcome + 'static) {
        self.deed = Some(Rc::new(deed));
    }

    pub fn does(&mut self, deed: impl Fn(&mut Editor) + 'static) {
        self.tries(move |editor| {
            deed(editor);
            Ok(())
        });
    }

    /// For a deed that needs more than the editor, as a key's command may.
    pub fn asks(&mut self, command: Command) {
        self.does(move |editor| editor.wish = Some(command));
    }
}

/// The lists that can be on show at once. Each scrolls by itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scroller {
    Things,
    Form,
    Popup,
}

/// For each `Scroller`, its first row in view. With none, its chosen item is kept in view.
pub(super) type Tops = [Option<usize>; 3];

/// A list as it was laid out.
#[derive(Clone, Copy)]
pub(super) struct Scroll {
    pub scroller: Scroller,
    pub area: Rect,
    pub row_height: i32,
    pub top: usize,
    pub last_top: usize,
}

/// Items of one size, in as many columns as fit.
pub(super) struct Items {
    pub scroller: Scroller,
    pub count: usize,
    pub size: Point,
    pub chosen: usize,
}

impl Items {
    pub fn on_popup(count: usize, size: Point) -> Self {
        Self { scroller: Scroller::Popup, count, size, chosen: 0 }
    }
}

pub(super) struct Ui<'a> {
    pub canvas: &'a mut dyn Canvas,
    /// None, under a popup.
    pub pointer: Option<Point>,
    pub spots: Vec<Spot>,
    pub scrolls: Vec<Scroll>,
    /// Where the popup being laid out wants its Close button.
    pub closing: Option<Rect>,
    tops: Tops,
}

impl<'a> Ui<'a> {
    pub fn new(canvas: &'a mut dyn Canvas, tops: Tops) -> Self {
        Self { canvas, pointer: None, spots: Vec::new(), scrolls: Vec::new(), closing: None, tops }
    }

    /// Only what is laid out from now on can be used.
    pub fn cover(&mut self, pointer: Option<Point>) {
        self.canvas.describe(Part::Cover);
        self.pointer = pointer;
        self.spots.clear();
        self.scrolls.clear();
    }

    pub fn is_pointed(&self, area: Rect) -> bool {
        self.pointer.is_some_and(|at| area.contains(at))
    }

    pub fn spot(&mut self, area: Rect) -> &mut Spot {
        let index = self.spots.len();
        self.spots.push(Spot { area, hint: String::new(), deed: None, stays: false });
        &mut self.spots[index]
    }

    /// On one line, cut to fit, and in the middle of the height.
    pub fn label(&mut self, area: Rect, words: &str, style: Style) {
        let words = shortened(words, (area.width / (GLYPH.x * style.scale)).max(1) as usize);
        self.canvas.text(&words, area.at(0, (area.height - GLYPH.y * style.scale) / 2 + 1), style);
    }

    pub fn paragraph(&mut self, area: Rect, words: &str, style: Style) {
        let mut lines = draw::wrapped(words, (area.width / GLYPH.x) as usize);
        lines.truncate((area.height / draw::LINE_HEIGHT) as usize);
        draw::paragraph(self.canvas, &lines, area.at(0, 0), style);
    }

    /// At the top of `area`.
    pub fn heading(&mut self, area: Rect, words: &str) {
        self.label(Rect { height: 30, ..area }, words, ACCENT.scaled(2));
    }

    pub fn note(&mut self, area: Rect, words: &str) {
        self.paragraph(area, words, QUIET);
    }

    /// The ground of a button, for its owner to draw on.
    pub fn ground(&mut self, area: Rect, is_on: bool) {
        let is_pointed = self.is_pointed(area);
        draw::button(self.canvas, area, is_on, is_pointed);
        if is_pointed && !is_on {
            self.canvas.outline(area, 1, colours::MIST);
        }
    }

    pub fn name(&mut self, area: Rect, label: &str, is_on: bool) {
        if label.chars().any(char::is_alphanumeric) {
            self.canvas.describe(Part::Button { area, label, is_on });
        }
    }

    pub fn button(&mut self, area: Rect, label: &str) -> &mut Spot {
        self.switch(area, label, false)
    }

    pub fn switch(&mut self, area: Rect, label: &str, is_on: bool) -> &mut Spot {
        self.name(area, label, is_on);
        self.ground(area, is_on);
        let margin = ((area.width - TEXT.width(label)) / 2).max(3);
        self.label(area.beyond(margin), label, if is_on { ACCENT } else { TEXT });
        self.spot(area)
    }

    /// A square button that shows only a picture. Its label is not drawn.
    pub fn icon(&mut self, area: Rect, sprite: Sprite, label: &str, is_on: bool) -> &mut Spot {
        self.name(area, label, is_on);
        self.ground(area, is_on);
        let margin = (area.width - TILE) / 2;
        self.canvas.sprite(Picture::of(sprite), area.at(margin, margin));
        self.spot(area)
    }

    /// A button with its words on the left, after a picture if there is one.
    pub fn item(
        &mut self,
        area: Rect,
        picture: Option<Picture>,
        label: &str,
        is_on: bool,
    ) -> &mut Spot {
        self.name(area, label, is_on);
        self.ground(area, is_on);
        let mut words = area.beyond(8);
        if let Some(picture) = picture {
            self.canvas.sprite(picture, area.at(7, (area.height - TILE) / 2));
            words = area.beyond(TILE + 14);
        }
        self.label(words, label, if is_on { ACCENT } else { TEXT });
        self.spot(area)
    }

    /// The items in view with their places, and a scroll bar if that is not all of them.
    pub fn list(&mut self, area: Rect, items: Items) -> Vec<(usize, Rect)> {
        let Items { scroller, count, size, chosen } = items;
        let columns = (area.width / size.x).max(1) as usize;
        let rows_in_view = (area.height / size.y).max(1) as usize;
        let last_top = count.div_ceil(columns).saturating_sub(rows_in_view);
        let showing_chosen = (chosen / columns + 1).saturating_sub(rows_in_view);
        let top = self.tops[scroller as usize].unwrap_or(showing_chosen).min(last_top);
        let scroll = Scroll { scroller, area, row_height: size.y, top, last_top };
        self.scrolls.push(scroll);
        let mut width = area.width / columns as i32;
        if last_top > 0 {
            self.scroll_bar(scroll, rows_in_view);
            width = (area.width - SCROLL_BAR - 2) / columns as i32;
        }
        let in_view = top * columns..count.min((top + rows_in_view) * columns);
        let place = |index: usize| {
            let (column, row) = ((index % columns) as i32, (index / columns - top) as i32);
            Rect::new(area.x + column * width, area.y + row * size.y, width - 2, size.y - 2)
        };
        in_view.map(|index| (index, place(index))).collect()
    }

    /// Its arrows turn a page, and a click on its track goes that far down.
    fn scroll_bar(&mut self, scroll: Scroll, rows_in_view: usize) {
        let Scroll { scroller, area, top, last_top, .. } = scroll;
        let bar = Rect { height: area.height - 2, ..area.beyond(area.width - SCROLL_BAR) };
        let track =
            Rect { y: bar.y + BUTTON_HEIGHT, height: bar.height - 2 * BUTTON_HEIGHT, ..bar };
        let length =
            (track.height * rows_in_view as i32 / (last_top + rows_in_view) as i32).max(12);
        let along = (track.height - length) * top as i32 / last_top as i32;
        self.canvas.rectangle(track, colours::INK);
        let thumb = Rect { y: track.y + along, height: length, ..track };
        self.canvas.rectangle(thumb.grown(-3), colours::MIST);
        self.spot(track).stays().does(move |editor| {
            let along = editor.focus.at.map_or(0, |at| at.y - track.y - length / 2);
            let top =
                along.max(0) as usize * (last_top + 1) / (track.height - length).max(1) as usize;
            editor.focus.scroll(scroller, top);
        });
        for (y, arrow, to) in [
            (bar.y, "↑", top.saturating_sub(rows_in_view)),
            (track.y + track.height, "↓", top + rows_in_view),
        ] {
            let button = self.button(Rect { y, height: BUTTON_HEIGHT, ..bar }, arrow);
            button.stays().does(move |editor| editor.focus.scroll(scroller, to));
        }
    }
}

/// Hands out places for buttons, from left to right.
pub(super) struct Row(pub Point);

impl Row {
    pub fn next(&mut self, width: i32) -> Rect {
        let area = Rect::new(self.0.x, self.0.y, width, BUTTON_HEIGHT);
        self.0.x += width + 4;
        area
    }

    pub fn button<'u>(&mut self, ui: &'u mut Ui, label: &str) -> &'u mut Spot {
        self.switch(ui, label, false)
    }

    pub fn switch<'u>(&mut self, ui: &'u mut Ui, label: &str, is_on: bool) -> &'u mut Spot {
        ui.switch(self.next(TEXT.width(label) + 16), label, is_on)
    }

    pub fn item<'u>(
        &mut self,
        ui: &'u mut Ui,
        picture: Picture,
        label: &str,
        is_on: bool,
    ) -> &'u mut Spot {
        ui.item(self.next(TEXT.width(label) + TILE + 22), Some(picture), label, is_on)
    }
}
