//! Which button is meant. The focus is a point: the pointer puts it anywhere, and an arrow key
//! moves it to the next button that way.

use super::ui::{Scroll, Scroller, Spot, Tops};
use crate::draw::Rect;
use crate::screens::{Button, Mouse, UiEvent};
use crate::world::{Direction, Point};

#[derive(Default)]
pub(super) struct Focus {
    pub at: Option<Point>,
    pub tops: Tops,
    /// Whether the mouse has pressed a button, and not moved since.
    pub is_pressed: bool,
}

/// What was laid out, and can be used.
pub(super) struct Layout {
    pub spots: Vec<Spot>,
    pub scrolls: Vec<Scroll>,
}

impl Layout {
    /// The topmost.
    pub fn spot_at(&self, at: Option<Point>) -> Option<&Spot> {
        self.spots.iter().rfind(|spot| at.is_some_and(|at| spot.area.contains(at)))
    }

    fn buttons(&self) -> impl Iterator<Item = Rect> {
        self.spots.iter().filter(|spot| spot.deed.is_some()).map(|spot| spot.area)
    }
}

impl Focus {
    pub fn scroll(&mut self, scroller: Scroller, top: usize) {
        self.tops[scroller as usize] = Some(top);
    }

    /// Brings a list's chosen item into view.
    pub fn follow(&mut self, scroller: Scroller) {
        self.tops[scroller as usize] = None;
    }

    /// Returns the spot that was pressed.
    pub fn handle<'a>(&mut self, event: UiEvent, layout: &'a Layout) -> Option<&'a Spot> {
        // A list must not jump because another of its items is chosen.
        for scroll in &layout.scrolls {
            self.scroll(scroll.scroller, scroll.top);
        }
        self.is_pressed = matches!(event, UiEvent::MouseDown(..));
        let pointed = |scroll: &&Scroll| self.at.is_some_and(|at| scroll.area.contains(at));
        let list = layout.scrolls.iter().find(pointed).or(layout.scrolls.last());
        match (event, event.repeating_key()) {
            (UiEvent::PointerMoved(at), _) => self.at = Some(at),
            (UiEvent::MouseDown(Mouse::Left, at), _) => {
                self.at = Some(at);
                return layout.spot_at(self.at);
            }
            (UiEvent::Wheel(way), _) => self.scroll_by(list?, way, 2),
            (UiEvent::KeyDown(Button::Enter | Button::Character(' ')), _) => {
                return layout.spot_at(self.at);
            }
            (_, Some(Button::Home)) => self.scroll(list?.scroller, 0),
            (_, Some(Button::End)) => self.scroll(list?.scroller, list?.last_top),
            (_, Some(Button::PageUp)) => self.scroll_by(list?, Direction::Up, list?.rows_in_view()),
            (_, Some(Button::PageDown)) => {
                self.scroll_by(list?, Direction::Down, list?.rows_in_view())
            }
            (_, Some(Button::Arrow(way))) => self.step(way, layout),
            _ => {}
        }
        None
    }

    fn scroll_by(&mut self, list: &Scroll, way: Direction, rows: usize) {
        let top =
            if way == Direction::Up { list.top.saturating_sub(rows) } else { list.top + rows };
        self.scroll(list.scroller, top);
    }

    fn step(&mut self, way: Direction, layout: &Layout) {
        let Some(from) = layout.spot_at(self.at).filter(|spot| spot.deed.is_some()) else {
            self.at = layout.buttons().next().map(Rect::middle);
            return;
        };
        let from = from.area;
        if let Some(list) = layout.scrolls.iter().find(|list| list.would_scroll(from, way)) {
            return self.scroll_by(list, way, 1);
        }
        let remoteness = |to: &Rect| {
            let sideways =
                gap(from, *to, way.turned()).max(gap(from, *to, way.turned().opposite()));
            let aside = (to.middle() - from.middle()).along(way.turned()).abs();
            (gap(from, *to, way) + 4 * (sideways + 1).max(0), aside)
        };
        let ahead = layout.buttons().filter(|&to| gap(from, to, way) >= 0);
        self.at = ahead.min_by_key(remoteness).map(Rect::middle).or(self.at);
    }
}

impl Scroll {
    fn rows_in_view(&self) -> usize {
        (self.area.height / self.row_height) as usize
    }

    /// Whether a step from a button on its first or last row has more of the list to come to.
    fn would_scroll(&self, from: Rect, way: Direction) -> bool {
        let row = ((from.middle().y - self.area.y) / self.row_height) as usize;
        self.area.contains(from.middle())
            && match way {
                Direction::Up => row == 0 && self.top > 0,
                Direction::Down => row + 1 == self.rows_in_view() && self.top < self.last_top,
                Direction::Left | Direction::Right => false,
            }
    }
}

/// From the side of `from` that faces that way to the near side of `to`.
fn gap(from: Rect, to: Rect, way: Direction) -> i32 {
    match way {
        Direction::Left => from.x - (to.x + to.width),
        Direction::Right => to.x - (from.x + from.width),
        Direction::Up => from.y - (to.y + to.height),
        Direction::Down => to.y - (from.y + from.height),
    }
}
