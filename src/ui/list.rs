//! Places for many controls: lists that scroll, and rows of buttons.

use super::{NewControl, Ui};
use crate::draw::colours::{self, TEXT};
use crate::draw::{NoCanvas, Picture, Rect};
use crate::world::{Direction, Point, TILE};

pub(crate) const ROW_BUTTON_HEIGHT: i32 = 24;
pub(super) const SCROLL_BAR_WIDTH: i32 = 18;
/// The web page also lists this many rows on each side of the rows that are in view.
const ROWS_AROUND_VIEW: usize = 100;

/// Items of one size, in as many columns as fit.
pub(crate) struct Items<'n> {
    /// A list keeps its scroll position for as long as a list with this name is showing.
    pub name: &'n str,
    pub count: usize,
    pub size: Point,
    /// The list scrolls to this item whenever it changes.
    pub chosen: usize,
}

/// A list as it was laid out.
#[derive(Clone)]
pub(super) struct ListView {
    pub name: String,
    pub area: Rect,
    pub row_height: i32,
    /// The first row in view.
    pub top: usize,
    pub last_top: usize,
    pub chosen: usize,
    pub is_covered: bool,
}

/// The message of a scroll bar, which the focus handles itself.
pub(super) struct ScrollTo {
    pub list: String,
    pub top: usize,
}

impl ListView {
    pub fn new(name: &str, area: Rect, row_height: i32) -> Self {
        let name = name.into();
        Self { name, area, row_height, top: 0, last_top: 0, chosen: 0, is_covered: false }
    }

    pub fn rows_in_view(&self) -> usize {
        (self.area.height / self.row_height).max(1) as usize
    }

    /// Whether a step from this control leads to a row that is out of view.
    pub fn would_scroll(&self, from: Rect, direction: Direction) -> bool {
        if !self.area.contains(from.middle()) {
            return false;
        }
        let row = ((from.middle().y - self.area.y) / self.row_height) as usize;
        match direction {
            Direction::Up => row == 0 && self.top > 0,
            Direction::Down => row + 1 == self.rows_in_view() && self.top < self.last_top,
            Direction::Left | Direction::Right => false,
        }
    }
}

impl Ui<'_> {
    /// Returns the items that are in view, with their places. Adds a scroll bar if there are more.
    pub fn list(&mut self, area: Rect, items: Items) -> Vec<(usize, Rect)> {
        let Items { name, count, size, chosen } = items;
        let mut view = ListView { chosen, ..ListView::new(name, area, size.y) };
        let columns = (area.width / size.x).max(1) as usize;
        let rows = view.rows_in_view();
        view.last_top = count.div_ceil(columns).saturating_sub(rows);
        let before = self.focus.list_named(name);
        let mut top = before.map_or(0, |list| list.top);
        if before.is_none_or(|list| list.chosen != chosen) {
            top = top.clamp((chosen / columns + 1).saturating_sub(rows), chosen / columns);
        }
        view.top = top.min(view.last_top);

        let bar = if view.last_top > 0 { SCROLL_BAR_WIDTH + 2 } else { 0 };
        let width = (area.width - bar) / columns as i32;
        let extra = if self.lists_everything { ROWS_AROUND_VIEW } else { 0 };
        let first = view.top.saturating_sub(extra) * columns;
        let mut places = Vec::new();
        for index in first..count.min((view.top + rows + extra) * columns) {
            let x = area.x + (index % columns) as i32 * width;
            let y = area.y + ((index / columns) as i32 - view.top as i32) * size.y;
            places.push((index, Rect::new(x, y, width - 2, size.y - 2)));
        }
        self.add_list(view);
        places
    }

    pub(super) fn add_list(&mut self, view: ListView) {
        if view.last_top > 0 {
            self.scroll_bar(&view);
        }
        self.layout.lists.push(view);
    }

    /// Its arrows turn a page, and a click on its track goes that far down.
    fn scroll_bar(&mut self, view: &ListView) {
        let ListView { area, top, last_top, .. } = *view;
        let rows = view.rows_in_view();
        let scroll_to = |top| ScrollTo { list: view.name.clone(), top };
        let bar = Rect { height: area.height - 2, ..area.beyond(area.width - SCROLL_BAR_WIDTH) };
        let track =
            Rect { height: bar.height - 2 * ROW_BUTTON_HEIGHT, ..bar.below(ROW_BUTTON_HEIGHT) };
        let length = (track.height * rows as i32 / (last_top + rows) as i32).max(12);
        let travel = (track.height - length).max(1);
        let y = track.y + travel * top as i32 / last_top as i32;
        self.canvas.rectangle(track, colours::INK);
        self.canvas.rectangle(Rect { y, height: length, ..track }.grown(-3), colours::MIST);

        let along = self.pointer().map_or(0, |at| at.y - track.y - length / 2).max(0);
        let pointed_top = along as usize * (last_top + 1) / travel as usize;
        self.region(track, "").unlisted().sends(scroll_to(pointed_top));
        let up = Rect { height: ROW_BUTTON_HEIGHT, ..bar };
        self.button(up, "↑").unlisted().sends(scroll_to(top.saturating_sub(rows)));
        let down = Rect { y: track.y + track.height, ..up };
        self.button(down, "↓").unlisted().sends(scroll_to(top + rows));
    }
}

/// Hands out equal parts of a row. See `Ui::side_by_side`.
pub(crate) struct EqualRow<'u, 'a> {
    ui: &'u mut Ui<'a>,
    area: Rect,
    count: usize,
    used: usize,
}

impl<'a> EqualRow<'_, 'a> {
    fn next(&mut self) -> Rect {
        self.used += 1;
        self.area.column(self.used - 1, self.count)
    }

    pub fn button(&mut self, label: &str) -> NewControl<'_, 'a> {
        let area = self.next();
        self.ui.button(area, label)
    }

    /// A button with a large label and a small value.
    pub fn item(&mut self, label: &str) -> NewControl<'_, 'a> {
        let area = self.next();
        self.ui.item(area, label).large().value_style(TEXT)
    }
}

impl Ui<'_> {
    /// Shares the width of `area` equally among however many buttons `add_buttons` adds.
    pub fn side_by_side(&mut self, area: Rect, add_buttons: impl Fn(&mut EqualRow)) {
        // The first pass only counts them.
        let mut nowhere = NoCanvas;
        let mut counting = Ui::new(&mut nowhere, self.focus, self.device);
        let mut row = EqualRow { ui: &mut counting, area, count: 1, used: 0 };
        add_buttons(&mut row);
        let count = row.used;
        add_buttons(&mut EqualRow { ui: self, area, count, used: 0 });
    }
}

/// Hands out places for buttons from left to right. It holds the corner of the next one.
pub(crate) struct ButtonRow(pub Point);

impl ButtonRow {
    pub fn next(&mut self, width: i32) -> Rect {
        let area = Rect::new(self.0.x, self.0.y, width, ROW_BUTTON_HEIGHT);
        self.0.x += width + 4;
        area
    }

    pub fn button<'u, 'a>(&mut self, ui: &'u mut Ui<'a>, label: &str) -> NewControl<'u, 'a> {
        ui.button(self.next(TEXT.width(label) + 16), label)
    }

    pub fn item<'u, 'a>(
        &mut self,
        ui: &'u mut Ui<'a>,
        picture: Picture,
        label: &str,
    ) -> NewControl<'u, 'a> {
        ui.item(self.next(TEXT.width(label) + TILE + 20), label).picture(picture)
    }
}
