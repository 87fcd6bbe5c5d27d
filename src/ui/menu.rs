//! A menu: a panel with a heading, a column of large rows, and the hint of the focused row.

use super::list::{ListView, SCROLL_BAR_WIDTH};
use super::{NewControl, Ui};
use crate::draw::colours::{self, QUIET, TEXT};
use crate::draw::{self, LINE_HEIGHT, Rect, SCREEN, Style};
use crate::text::shortened;

pub(crate) const MENU_PANEL: Rect = Rect::new(70, 14, 580, 632);
pub(crate) const MENU_ROWS: Rect = Rect::new(94, 104, 532, 468);
const ROW_HEIGHT: i32 = 36;
const LIST_NAME: &str = "rows";

/// Hands out the rows of a menu from top to bottom.
pub(crate) struct Rows<'u, 'a> {
    pub ui: &'u mut Ui<'a>,
    view: ListView,
    count: usize,
}

impl<'a> Rows<'_, 'a> {
    /// The next row. If it is scrolled out of view, only the web page shows it.
    pub fn row(&mut self, label: &str) -> NewControl<'_, 'a> {
        let place = self.next_place();
        self.ui.item(place, label).large().wide()
    }

    /// The place of the next row, for the caller to fill. None if it is scrolled out of view.
    pub fn next_place(&mut self) -> Option<Rect> {
        let ListView { area, top, last_top, .. } = self.view;
        let is_in_view = (top..top + self.view.rows_in_view()).contains(&self.count);
        let y = area.y + (self.count as i32 - top as i32) * ROW_HEIGHT;
        let width = area.width - if last_top > 0 { SCROLL_BAR_WIDTH + 2 } else { 0 };
        let place = Rect::new(area.x, y, width, ROW_HEIGHT - 2);
        self.count += 1;
        is_in_view.then_some(place)
    }

    pub fn is_last_highlighted(&self) -> bool {
        let last = self.ui.layout.controls.last().and_then(|control| control.area);
        last.is_some_and(|area| self.ui.is_highlighted(area))
    }
}

impl<'a> Ui<'a> {
    /// Darkens what is behind, and draws a panel that stops clicks. `title` names the new layer.
    pub fn panel(&mut self, area: Rect, title: &str) {
        self.cover(title);
        self.canvas.rectangle(SCREEN, colours::INK.faded(170));
        draw::panel(self.canvas, area);
        self.region(area, "").unlisted().add();
    }

    /// A panel with its title as a large heading.
    pub fn menu_panel(&mut self, area: Rect, title: &str, style: Style) {
        self.panel(area, title);
        let middle = area.at(area.width / 2, 22);
        self.canvas.centred_text(&shortened(title, 23), middle, style.scaled(3));
    }

    /// A line under the heading of `MENU_PANEL`.
    pub fn subtitle(&mut self, words: &str) {
        self.describe(words);
        let middle = MENU_PANEL.at(MENU_PANEL.width / 2, 68);
        self.canvas.centred_text(&shortened(words, 70), middle, TEXT);
    }

    /// A column of rows that scrolls if `add_rows` adds more than fit.
    pub fn rows(&mut self, area: Rect, add_rows: impl FnOnce(&mut Rows<'_, 'a>)) {
        let mut view = ListView::new(LIST_NAME, area, ROW_HEIGHT);
        if let Some(before) = self.focus.list_named(LIST_NAME) {
            view.top = before.top;
            view.last_top = before.last_top;
        }
        let mut rows = Rows { ui: self, view, count: 0 };
        add_rows(&mut rows);
        let Rows { mut view, count, .. } = rows;
        view.last_top = count.saturating_sub(view.rows_in_view());
        view.top = view.top.min(view.last_top);
        self.add_list(view);
    }

    /// The hint and the keys at the bottom of a menu that fills the screen.
    pub fn screen_footer(&mut self) {
        if self.is_covered {
            return;
        }
        let hint = self.hint().unwrap_or_default();
        self.canvas.centred_text(&shortened(&hint, 88), SCREEN.at(SCREEN.width / 2, 666), TEXT);
        self.layout.status = hint;
        let keys = self.by_device("←↑↓→ select · Enter choose · Esc back", "");
        self.canvas.centred_text(keys, SCREEN.at(SCREEN.width / 2, 696), QUIET);
    }

    /// The hint and the keys at the bottom of a menu's panel. Call it after declaring the rows.
    pub fn menu_footer(&mut self, panel: Rect, keys: &str) {
        let area =
            Rect::new(panel.x + 24, panel.y + panel.height - 66, panel.width - 48, 2 * LINE_HEIGHT);
        self.status(area, &self.hint().unwrap_or_default(), TEXT);
        let keys = self.by_device(keys, "");
        self.canvas.centred_text(keys, panel.at(panel.width / 2, panel.height - 22), QUIET);
    }
}
