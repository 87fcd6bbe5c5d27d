//! Moves the focus and scrolls lists, with the arrow keys, the pointer and the wheel.

use super::{Focus, Reaction};
use crate::draw::Rect;
use crate::ui::list::ListView;
use crate::ui::{Control, KeyboardMode, Kind, Layout, Listing, UiEvent, UiKey};
use crate::world::{Direction, Point};

impl Focus {
    /// If the focus is on no control, moves it to the nearest one, or to the default one.
    pub(super) fn keep_on_a_control(&mut self, layout: &Layout) {
        if layout.has_focus() && self.focused(layout).is_none() {
            // In a list of choices, the current one comes before the first one.
            let defaults = focusable(layout).filter(|(control, _)| control.is_default);
            let default = defaults.min_by_key(|(control, _)| !control.is_on);
            let stop = match self.point {
                Some(point) => focusable(layout).min_by_key(|&(_, area)| offset(area, point)),
                None if layout.keyboard == KeyboardMode::Menu => {
                    default.or(focusable(layout).next())
                }
                None => default,
            };
            self.point = stop.map(|(_, area)| area.middle());
        }
    }

    pub(super) fn focused<'l>(&self, layout: &'l Layout) -> Option<(&'l Control, Rect)> {
        let point = self.point?;
        focusable(layout).filter(|(_, area)| area.contains(point)).last()
    }

    /// The focus stays where it is when the pointer is on no control. Returns whether it moved.
    pub(super) fn move_to_pointer(&mut self, at: Point, layout: &Layout) -> bool {
        let before = self.focused(layout).map(|(_, area)| area);
        if focusable(layout).any(|(_, area)| area.contains(at)) {
            self.point = Some(at);
        }
        self.focused(layout).map(|(_, area)| area) != before
    }

    pub(super) fn scroll(&mut self, name: &str, top: usize) {
        if let Some(list) = self.lists.iter_mut().find(|list| list.name == name) {
            list.top = top.min(list.last_top);
        }
    }

    /// Scrolls, or moves the focus. Returns None if the event does neither.
    pub(super) fn navigate(&mut self, event: UiEvent, layout: &Layout) -> Option<Reaction> {
        let at = if let UiEvent::Wheel(_) = event { self.pointer } else { self.point };
        let mut lists = layout.lists.iter().filter(|list| !list.is_covered);
        let list = lists.clone().find(|list| at.is_some_and(|at| list.area.contains(at)));
        let list = list.or(lists.next_back());
        match (event, event.repeating_key().filter(|_| layout.has_focus())) {
            // In a menu that does not scroll, the wheel moves the focus.
            (UiEvent::Wheel(direction), _)
                if layout.keyboard == KeyboardMode::Menu
                    && list.is_none_or(|list| list.last_top == 0) =>
            {
                self.point = Some(nearest(self.focused(layout)?.1, direction, layout)?.middle());
            }
            (UiEvent::Wheel(direction), _) => {
                let list = list?;
                let rows = (list.rows_in_view() / 6).max(1);
                self.scroll_by(list, direction, rows);
                return Some(Reaction::Used);
            }
            (_, Some(UiKey::PageUp)) if list?.top > 0 => {
                self.scroll_by(list?, Direction::Up, list?.rows_in_view())
            }
            (_, Some(UiKey::PageDown)) if list?.top < list?.last_top => {
                self.scroll_by(list?, Direction::Down, list?.rows_in_view())
            }
            (_, Some(UiKey::Home | UiKey::PageUp)) => self.go_to_end(Direction::Up, list, layout),
            (_, Some(UiKey::End | UiKey::PageDown)) => {
                self.go_to_end(Direction::Down, list, layout)
            }
            (_, key) => return Some(self.step(key?.direction()?, event, layout)),
        }
        Some(Reaction::Moved)
    }

    fn scroll_by(&mut self, list: &ListView, direction: Direction, rows: usize) {
        let is_up = direction == Direction::Up;
        self.scroll(
            &list.name,
            if is_up { list.top.saturating_sub(rows) } else { list.top + rows },
        );
    }

    fn go_to_end(&mut self, direction: Direction, list: Option<&ListView>, layout: &Layout) {
        let is_in_list = |area: &Rect| list.is_none_or(|list| list.area.contains(area.middle()));
        let mut areas = focusable(layout).map(|(_, area)| area).filter(is_in_list);
        let end = if direction == Direction::Up { areas.next() } else { areas.last() };
        self.point = end.map(Rect::middle).or(self.point);
        if let Some(list) = list {
            self.scroll_by(list, direction, list.last_top);
        }
    }

    /// What an arrow key does.
    fn step(&mut self, direction: Direction, event: UiEvent, layout: &Layout) -> Reaction {
        let Some((control, from)) = self.focused(layout) else {
            self.point = focusable(layout).next().map(|(_, area)| area.middle());
            return Reaction::Moved;
        };
        let is_sideways = matches!(direction, Direction::Left | Direction::Right);
        if let Some([less, more]) = control.steps.as_ref().filter(|_| is_sideways) {
            return Reaction::Send(if direction == Direction::Left { less } else { more }.clone());
        }
        if is_sideways && control.kind == Kind::Switch && layout.keyboard == KeyboardMode::Menu {
            let is_repeat = matches!(event, UiEvent::KeyRepeat(_));
            return if is_repeat { Reaction::Used } else { self.press(control, false) };
        }
        let mut lists = layout.lists.iter().filter(|list| !list.is_covered);
        if let Some(list) = lists.clone().find(|list| list.would_scroll(from, direction)) {
            self.scroll_by(list, direction, 1);
        } else if let Some(next) = nearest(from, direction, layout) {
            self.point = Some(next.middle());
        } else if is_sideways || layout.keyboard != KeyboardMode::Menu {
            return Reaction::Used;
        } else {
            // A menu wraps around at its top and its bottom.
            self.go_to_end(direction.opposite(), lists.next(), layout);
        }
        Reaction::Moved
    }
}

/// The controls that can have the focus, with their places.
fn focusable(layout: &Layout) -> impl Iterator<Item = (&Control, Rect)> {
    let can_focus =
        |control: &&Control| control.message.is_some() && control.listing != Listing::Nowhere;
    layout.controls.iter().filter(can_focus).filter_map(|control| Some((control, control.area?)))
}

/// The closest control in a direction. One that is straight ahead counts as closer.
fn nearest(from: Rect, direction: Direction, layout: &Layout) -> Option<Rect> {
    let across = direction.perpendicular();
    let distance = |to: &Rect| {
        let sideways = gap(from, *to, across).max(gap(from, *to, across.opposite()));
        let off_centre = (to.middle() - from.middle()).along(across).abs();
        (gap(from, *to, direction) + 4 * (sideways + 1).max(0), off_centre)
    };
    let areas = focusable(layout).map(|(_, area)| area);
    areas.filter(|&to| gap(from, to, direction) >= 0).min_by_key(distance)
}

/// The distance from the side of `from` that faces this direction to the near side of `to`.
fn gap(from: Rect, to: Rect, direction: Direction) -> i32 {
    match direction {
        Direction::Left => from.x - (to.x + to.width),
        Direction::Right => to.x - (from.x + from.width),
        Direction::Up => from.y - (to.y + to.height),
        Direction::Down => to.y - (from.y + from.height),
    }
}

/// How far a control is from a point. A control in the same row counts as nearest.
fn offset(area: Rect, point: Point) -> (i32, i32) {
    ((area.middle().y - point.y).abs(), (area.middle().x - point.x).abs())
}
