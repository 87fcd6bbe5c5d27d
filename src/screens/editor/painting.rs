//! The pointer and the keys on the map: moving the cursor, choosing a tile, and making strokes.

use super::Editor;
use super::panel::Pick;
use super::tools::{Stroke, Tool};
use crate::draw::MAP;
use crate::pack::symbols::Thing;
use crate::screens::list::Nudge;
use crate::screens::{Button, Context, Mouse, UiEvent};
use crate::world::{Cell, Point, TILE};

impl Editor {
    pub(super) fn handle_map(&mut self, event: UiEvent, context: &mut Context) {
        match event {
            UiEvent::PointerMoved(at) if self.stroke.is_some() || MAP.contains(at) => {
                self.move_cursor(cell_nearest(at))
            }
            UiEvent::MouseDown(button, at) if MAP.contains(at) => {
                self.move_cursor(cell_nearest(at));
                self.press(button == Mouse::Right, context);
            }
            UiEvent::KeyDown(Button::Enter) => self.press(false, context),
            UiEvent::KeyDown(Button::Delete | Button::Backspace) => self.press(true, context),
            UiEvent::MouseUp(..)
            | UiEvent::KeyUp(Button::Enter | Button::Delete | Button::Backspace)
            | UiEvent::FocusLost => {
                if !self.stroke.as_ref().is_some_and(Stroke::waits_for_second_press) {
                    self.end_stroke(context);
                }
            }
            UiEvent::Typed(symbol) => match self.view.config.legend.look_up(symbol) {
                Some((symbol, _)) => self.choose_brush(symbol),
                None => context
                    .say(format!("`{symbol}` has no meaning in this pack. Tab shows every tile.")),
            },
            _ => match event.repeating_key() {
                Some(Button::Arrow(way)) => {
                    self.move_cursor(self.cursor.beside(way).unwrap_or(self.cursor))
                }
                Some(Button::PageUp) => self.pick(Pick::Level, Nudge::Less, context),
                Some(Button::PageDown) => self.pick(Pick::Level, Nudge::More, context),
                _ => {}
            },
        }
    }

    fn move_cursor(&mut self, to: Cell) {
        self.cursor = to;
        self.stroke.iter_mut().for_each(|stroke| stroke.move_to(to, &self.view.config.legend));
    }

    /// Choosing a tile is a wish to paint it, so it puts down a tool that cannot.
    pub(super) fn choose_brush(&mut self, symbol: char) {
        self.brush = symbol;
        if matches!(self.tool, Tool::Eyedropper | Tool::Hand) {
            self.tool = Tool::Brush;
        }
    }

    fn press(&mut self, erases: bool, context: &mut Context) {
        let (view, under) = (&self.view, self.view.grid[self.cursor]);
        match (self.tool, erases) {
            _ if self.stroke.is_some() => self.end_stroke(context),
            (Tool::Eyedropper, false) => self.choose_brush(
                view.config.legend.look_up(under).map_or(under, |(symbol, _)| symbol),
            ),
            _ if !view.is_in_shape => self.offer_reshaping(),
            (Tool::Hand, false) if under.is_whitespace() => {}
            (tool, _) => {
                let tool = if erases && matches!(tool, Tool::Eyedropper | Tool::Hand) {
                    Tool::Brush
                } else {
                    tool
                };
                let symbol = if erases { ' ' } else { self.brush };
                if self.cursor.is_border() && view.config.legend.thing(symbol) != Thing::STONE {
                    context.say("The border must stay stone.");
                }
                self.stroke =
                    Some(Stroke::begin(tool, symbol, self.cursor, &view.grid, &view.config.legend));
            }
        }
    }

    pub(super) fn end_stroke(&mut self, context: &mut Context) {
        if let Some(stroke) = self.stroke.take() {
            self.draft.paint(&stroke.grid);
            self.refresh(context);
        }
    }
}

/// A drag that leaves the map goes on along its edge.
fn cell_nearest(at: Point) -> Cell {
    let along = |pixels: i32, size: i32| (pixels.clamp(0, size - 1) / TILE) as usize;
    Cell::new(along(at.x, MAP.width), along(at.y, MAP.height))
}
