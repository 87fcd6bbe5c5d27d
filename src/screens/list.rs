//! A list of rows to choose from by keyboard or mouse. Every menu is one of these.

use super::{Button, Mouse, UiEvent};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{Canvas, GLYPH, Part, Picture, Rect, Style};
use crate::text::shortened;
use crate::world::{Direction, Point, TILE};

const MARGIN: i32 = 12;
const MOST_STARS: u32 = 6;
const DETAIL_COLUMNS: usize = 28;

/// What left and right do to a row's value.
#[derive(Clone, Copy, PartialEq)]
enum Arrows {
    DoNothing,
    /// Once for each press, however long it is held.
    Switch,
    /// Again and again while held.
    Adjust,
}

/// One line of a list. `T` is what choosing it means.
pub(super) struct Row<T> {
    pub label: String,
    pub value: String,
    /// A sentence about it, for the foot of the page.
    pub hint: String,
    /// Two lines of small print, at the right.
    details: Option<[String; 2]>,
    arrows: Arrows,
    icon: Option<Picture>,
    /// How many are lit, of how many.
    stars: (u32, u32),
    /// Of one that is a card, which its page draws.
    place: Option<Rect>,
    pub meaning: T,
}

impl<T> Row<T> {
    pub fn new(label: impl Into<String>, meaning: T) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            hint: String::new(),
            details: None,
            arrows: Arrows::DoNothing,
            icon: None,
            stars: (0, 0),
            place: None,
            meaning,
        }
    }

    pub fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn details(self, lines: [String; 2]) -> Self {
        let value = lines.join(", ");
        Self { value, details: Some(lines.map(|line| shortened(&line, DETAIL_COLUMNS))), ..self }
    }

    pub fn adjustable(self, value: impl std::fmt::Display) -> Self {
        Self { arrows: Arrows::Adjust, ..self.value(format!("← {value} →")) }
    }

    pub fn switch(self, value: impl std::fmt::Display) -> Self {
        Self { arrows: Arrows::Switch, ..self.adjustable(value) }
    }

    pub fn icon(self, icon: Picture) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Too many to draw become a number.
    pub fn stars(self, lit: u32, all: u32) -> Self {
        match all {
            ..=MOST_STARS => Self { stars: (lit, all), ..self },
            _ => Self { stars: (lit.min(1), 1), ..self.value(all.to_string()) },
        }
    }

    /// Cards below the list's area are on its later pages, and those above it are on all of them.
    pub fn at(self, place: Rect) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

/// What was done to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Nudge {
    Choose,
    Less,
    More,
}

pub(super) struct List {
    pub area: Rect,
    scale: i32,
    pub selected: usize,
    /// The first row in view.
    top: usize,
}

impl List {
    pub fn new(area: Rect, scale: i32) -> Self {
        Self { area, scale, selected: 0, top: 0 }
    }

    fn row_height(&self) -> i32 {
        GLYPH.y * self.scale + 8
    }

    fn rows_in_view(&self) -> usize {
        (self.area.height / self.row_height()).max(1) as usize
    }

    fn row_area(&self, index: usize) -> Rect {
        Rect {
            y: self.area.y + (index - self.top) as i32 * self.row_height(),
            height: self.row_height(),
            ..self.area
        }
    }

    fn in_view(&self, count: usize) -> std::ops::Range<usize> {
        self.top..count.min(self.top + self.rows_in_view())
    }

    /// The rows that are in view, and where.
    pub fn places<T>(&self, rows: &[Row<T>]) -> Vec<(usize, Rect)> {
        let Some(chosen) = rows.get(self.selected).and_then(|row| row.place) else {
            return self.in_view(rows.len()).map(|index| (index, self.row_area(index))).collect();
        };
        let page_of = |place: Rect| (place.y - self.area.y).max(0) / self.area.height;
        let shift = page_of(chosen) * self.area.height;
        let shown = |place: Rect| match place.y < self.area.y {
            true => Some(place),
            false => {
                (page_of(place) == page_of(chosen)).then_some(Rect { y: place.y - shift, ..place })
            }
        };
        rows.iter()
            .enumerate()
            .filter_map(|(index, row)| Some((index, shown(row.place?)?)))
            .collect()
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index;
        self.top = self.top.clamp((index + 1).saturating_sub(self.rows_in_view()), index);
    }

    pub fn handle<T>(&mut self, event: UiEvent, mut rows: Vec<Row<T>>) -> Option<(T, Nudge)> {
        let last = rows.len().checked_sub(1)?;
        self.select(self.selected.min(last));
        let places = self.places(&rows);
        let row_at =
            |at| places.iter().find(|(_, place)| place.contains(at)).map(|&(index, _)| index);
        let beside = |way| nearest(&rows, self.selected, way);
        let page = self.rows_in_view();
        let takes_arrows = match rows[self.selected].arrows {
            Arrows::DoNothing => false,
            Arrows::Switch => matches!(event, UiEvent::KeyDown(_)),
            Arrows::Adjust => true,
        };
        let (index, nudge) = match event {
            UiEvent::RowPointed(index) => (index.min(last), None),
            UiEvent::PointerMoved(at) => (row_at(at)?, None),
            UiEvent::MouseDown(Mouse::Left, at) => {
                let index = row_at(at)?;
                (index, Some(self.click(&rows[index], at)))
            }
            UiEvent::Wheel(way) if rows[0].place.is_some() => (beside(way)?, None),
            UiEvent::Wheel(Direction::Up) => (self.selected.saturating_sub(1), None),
            UiEvent::Wheel(_) => ((self.selected + 1).min(last), None),
            UiEvent::KeyDown(Button::Enter | Button::Character(' ')) => {
                (self.selected, Some(Nudge::Choose))
            }
            _ => match event.repeating_key()? {
                Button::PageUp => (self.selected.saturating_sub(page), None),
                Button::PageDown => ((self.selected + page).min(last), None),
                Button::Home => (0, None),
                Button::End => (last, None),
                button => match button.direction()? {
                    way if rows[0].place.is_some() => {
                        let round =
                            if matches!(way, Direction::Up | Direction::Left) { last } else { 1 };
                        (beside(way).unwrap_or((self.selected + round) % rows.len()), None)
                    }
                    Direction::Up => ((self.selected + last) % rows.len(), None),
                    Direction::Down => ((self.selected + 1) % rows.len(), None),
                    _ if !takes_arrows => return None,
                    Direction::Left => (self.selected, Some(Nudge::Less)),
                    Direction::Right => (self.selected, Some(Nudge::More)),
                },
            },
        };
        self.select(index);
        nudge.map(|nudge| (rows.swap_remove(index).meaning, nudge))
    }

    /// A click on either half of an adjustable value is a press of the arrow there.
    fn click<T>(&self, row: &Row<T>, at: Point) -> Nudge {
        let width = TEXT.scaled(self.scale).width(&row.value);
        let from_right = self.area.x + self.area.width - MARGIN - at.x;
        if row.arrows == Arrows::DoNothing || from_right >= width + MARGIN {
            Nudge::Choose
        } else if from_right > width / 2 {
            Nudge::Less
        } else {
            Nudge::More
        }
    }

    pub fn draw<T>(&self, canvas: &mut dyn Canvas, rows: &[Row<T>]) {
        self.draw_with_focus(canvas, rows, true);
    }

    pub fn draw_with_focus<T>(&self, canvas: &mut dyn Canvas, rows: &[Row<T>], has_focus: bool) {
        describe(canvas, rows);
        for index in self.in_view(rows.len()) {
            let row = &rows[index];
            let area = self.row_area(index);
            let is_selected = has_focus && index == self.selected;
            if is_selected {
                canvas.rectangle(area, colours::RAISED);
                canvas.rectangle(Rect { width: 3, ..area }, colours::GOLD);
            }
            let area = draw_pictures(canvas, row, area);
            let area = draw_details(canvas, row, area);
            let columns = ((area.width - 2 * MARGIN) / (GLYPH.x * self.scale)) as usize;
            let style = |plain: Style| if is_selected { ACCENT } else { plain }.scaled(self.scale);
            let value = if row.details.is_some() { "" } else { &row.value };
            let value = shortened(value, columns * 2 / 3);
            let label = shortened(
                &row.label,
                columns - value.chars().count() - usize::from(!value.is_empty()),
            );
            let top = 4 + self.scale / 2;
            canvas.text(&label, area.at(MARGIN, top), style(TEXT));
            canvas.text(
                &value,
                area.at(area.width - MARGIN - style(QUIET).width(&value), top),
                style(QUIET),
            );
        }
        if rows.len() > self.rows_in_view() {
            let along =
                |rows_above: usize| self.area.height * rows_above as i32 / rows.len() as i32;
            let track = Rect { x: self.area.x + self.area.width + 2, width: 4, ..self.area };
            canvas.rectangle(track, colours::INK);
            canvas.rectangle(
                Rect {
                    y: track.y + along(self.top),
                    height: along(self.rows_in_view()).max(4),
                    ..track
                },
                colours::MIST,
            );
        }
    }
}

pub(super) fn describe<T>(canvas: &mut dyn Canvas, rows: &[Row<T>]) {
    for (index, Row { label, value, arrows, .. }) in rows.iter().enumerate() {
        let is_adjustable = *arrows != Arrows::DoNothing;
        canvas.describe(Part::Row { index, label, value, is_adjustable });
    }
}

/// The card that an arrow key leads to. Sideways it is on the same line.
fn nearest<T>(rows: &[Row<T>], from: usize, way: Direction) -> Option<usize> {
    let own = rows[from].place?;
    let distance = |place: Rect| {
        let (across, down) = (place.x - own.x, place.y - own.y);
        let is_that_way = match way {
            Direction::Left | Direction::Right => down == 0 && Point::new(across, 0).along(way) > 0,
            Direction::Up | Direction::Down => Point::new(0, down).along(way) > 0,
        };
        is_that_way.then_some((down.abs(), across.abs()))
    };
    let others =
        rows.iter().enumerate().filter_map(|(index, row)| Some((distance(row.place?)?, index)));
    others.min().map(|(_, index)| index)
}

/// A row's icon and stars. Returns the room that they leave for its words.
fn draw_pictures<T>(canvas: &mut dyn Canvas, row: &Row<T>, mut area: Rect) -> Rect {
    let top = (area.height - TILE) / 2;
    if let Some(icon) = row.icon {
        canvas.sprite(icon, area.at(MARGIN, top));
        area.x += TILE + MARGIN;
        area.width -= TILE + MARGIN;
    }
    let (lit, all) = row.stars;
    for star in (0..all).rev() {
        area.width -= TILE + 2;
        let picture = Picture::of(Sprite::Star).frame(usize::from(star >= lit));
        canvas.sprite(picture, area.at(area.width - MARGIN + 4, top));
    }
    area
}

/// Returns the room that they leave for the row's label.
fn draw_details<T>(canvas: &mut dyn Canvas, row: &Row<T>, area: Rect) -> Rect {
    let Some(lines @ [first, second]) = &row.details else { return area };
    canvas.text_ending_at(first, area.at(area.width - MARGIN, 3), TEXT);
    canvas.text_ending_at(second, area.at(area.width - MARGIN, 4 + GLYPH.y), QUIET);
    Rect { width: area.width - TEXT.widest(lines) - MARGIN, ..area }
}
