//! Things to paint with, in rows, to choose from by the pointer or the keys. Like the painter, it
//! needs no editor round it.

use crate::draw::colours::{self, TEXT};
use crate::draw::{self, Canvas, Rect};
use crate::pack::config::Config;
use crate::pack::symbols::Thing;
use crate::screens::{Button, Mouse, UiEvent};
use crate::world::{Direction, Point};

const PER_ROW: usize = 19;

pub(crate) struct Palette {
    corner: Point,
    /// Never empty.
    things: Vec<Thing>,
    /// With none, the keys are for something else on the screen.
    focus: Option<usize>,
}

impl Palette {
    pub fn new(corner: Point, things: Vec<Thing>, focused: Thing) -> Self {
        let focus = things.iter().position(|&thing| thing == focused).unwrap_or(0);
        Self { corner, things, focus: Some(focus) }
    }

    pub fn offer(&mut self, things: Vec<Thing>) {
        self.things = things;
        self.focus = self.focus.map(|focus| focus.min(self.last()));
    }

    pub fn focused(&self) -> Option<Thing> {
        self.focus.map(|focus| self.things[focus])
    }

    pub fn focus_on_last(&mut self) {
        self.focus = Some(self.last());
    }

    pub fn give_up_focus(&mut self) {
        self.focus = None;
    }

    pub fn is_on_last_row(&self) -> bool {
        self.focus.is_some_and(|focus| focus / PER_ROW == self.last() / PER_ROW)
    }

    pub fn bottom(&self) -> i32 {
        let last = self.area_of(self.last());
        last.y + last.height
    }

    /// Returns what was chosen.
    pub fn handle(&mut self, event: UiEvent) -> Option<Thing> {
        match event {
            UiEvent::PointerMoved(at) => self.focus = self.index_at(at).or(self.focus),
            UiEvent::MouseDown(Mouse::Left, at) => return Some(self.things[self.index_at(at)?]),
            UiEvent::KeyDown(Button::Enter) => return self.focused(),
            _ => {
                if let Some(Button::Arrow(way)) = event.repeating_key() {
                    self.focus = Some(self.beside(self.focus?, way));
                }
            }
        }
        None
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, config: &Config) {
        for (index, &thing) in self.things.iter().enumerate() {
            let area = self.area_of(index);
            if self.focus == Some(index) {
                canvas.outline(area.grown(1), 2, colours::GOLD);
            }
            draw::swatch(canvas, config.entry(thing).picture(), area.at(5, 4));
            if let Some(symbol) = config.legend.symbol_for(thing) {
                canvas.text(&symbol.to_string(), area.at(11, 28), TEXT);
            }
        }
    }

    fn last(&self) -> usize {
        self.things.len() - 1
    }

    fn beside(&self, index: usize, way: Direction) -> usize {
        match way {
            Direction::Left => index.saturating_sub(1),
            Direction::Right => (index + 1).min(self.last()),
            Direction::Up => index.checked_sub(PER_ROW).unwrap_or(index),
            Direction::Down => (index + PER_ROW).min(self.last()),
        }
    }

    fn area_of(&self, index: usize) -> Rect {
        let column = (index % PER_ROW) as i32;
        let row = (index / PER_ROW) as i32;
        Rect::new(self.corner.x + 33 * column, self.corner.y + 44 * row, 30, 42)
    }

    fn index_at(&self, at: Point) -> Option<usize> {
        (0..self.things.len()).find(|&index| self.area_of(index).contains(at))
    }
}
