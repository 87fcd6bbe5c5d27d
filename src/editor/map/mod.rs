//! The Map page: painting, dragging a tile in from a palette, and picking a place.

mod clipboard;
mod controls;
mod marks;
mod painter;
mod region;
pub(super) mod sizing;
mod tools;

pub(super) use controls::PlacePicker;

use super::command::{Command, Outcome, ask, edit};
use super::document::Document;
use super::level_view::LevelView;
use super::search::Route;
use crate::draw::{Canvas, MapView};
use crate::pack::symbols::Thing;
use crate::screen::{Context, Feedback, MapCamera, Question, Subject, SystemRequest};
use crate::ui::{Device, Mouse, UiEvent, UiKey};
use crate::world::{Cell, Point, TILE};
pub(super) use painter::Board;
use painter::{PaintResult, Painter, is_on_map};
use region::Flip;
use std::time::Duration;
use tools::Tool;

/// A drag of fewer pixels than this is a click.
const SHORTEST_DRAG: i32 = 16;
const MOST_RECENT_SYMBOLS: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum MapCommand {
    UseTool(Tool),
    /// Makes this the brush. If the mouse pressed it at a point, it can be dragged onto the map.
    ChooseTile(Thing, Option<Point>),
    MoveCursor(Cell),
    ToggleEraser,
    NextMirror,
    Copy,
    Cut,
    Paste,
    Flip(Flip),
    /// Zooms in by this many steps, or out if it is negative.
    Zoom(i32),
    Cancel,
}

pub(super) struct MapEditor {
    painter: Painter,
    camera: MapCamera,
    /// The symbols that were used last, newest first.
    recent: Vec<char>,
    pointer: Point,
    /// Whether a key has been pressed since the pointer last moved.
    pub is_using_keys: bool,
    /// Where a drag from a palette began.
    drag_start: Option<Point>,
    is_pressed_on_map: bool,
    /// Where a button was just clicked. The second click of a double click must not paint there.
    button_click: Option<Point>,
}

impl MapEditor {
    pub fn new(view: &LevelView) -> Self {
        let mut painter = Painter::new(view.first_brush());
        painter.cursor = middle_of(view);
        Self {
            painter,
            camera: MapCamera::default(),
            recent: Vec::new(),
            pointer: Point::default(),
            is_using_keys: false,
            drag_start: None,
            is_pressed_on_map: false,
            button_click: None,
        }
    }

    pub fn cursor(&self) -> Cell {
        self.painter.cursor
    }

    pub fn brush(&self, view: &LevelView) -> Thing {
        view.config.legend.thing(self.painter.brush)
    }

    /// Changes the brush if Undo has taken its symbol out of the legend. A map of another size gets a
    /// new view.
    pub fn follow(&mut self, old: &LevelView, new: &LevelView) {
        let has_brush = |view: &LevelView| view.config.legend.look_up(self.painter.brush).is_some();
        if has_brush(old) && !has_brush(new) {
            self.painter.brush = new.first_brush();
        }
        if old.grid.size() != new.grid.size() {
            self.painter.cancel();
            self.painter.cursor = middle_of(new);
            self.camera = MapCamera::default();
        }
    }

    /// Whether the map is larger than its room, or can be, so that two fingers must move it.
    pub fn can_scroll(&self, view: &LevelView) -> bool {
        view.rules.fits_text || self.map_view(view).tile_size > TILE
    }

    fn map_view(&self, view: &LevelView) -> MapView {
        self.camera.view(subject(view))
    }

    /// Zooms and scrolls. Returns whether that used the event. A sign that the legend uses chooses
    /// a tile instead, and then zooms only with Ctrl.
    pub fn move_view(&mut self, event: UiEvent, view: &LevelView, device: &Device) -> bool {
        let sign = match event {
            UiEvent::Typed(sign) if view.config.legend.look_up(sign).is_none() => Some(sign),
            UiEvent::Shortcut(sign) => Some(sign),
            _ => None,
        };
        let steps = match sign {
            Some('+' | '=') => 1,
            Some('-') => -1,
            _ => return self.camera.handle(event, subject(view), device),
        };
        self.camera.zoom_by(steps, subject(view));
        if self.camera.pointer.is_none() {
            self.reveal_cursor(view);
        }
        true
    }

    fn reveal_cursor(&mut self, view: &LevelView) {
        self.camera.reveal(self.cursor().position().middle(), subject(view));
    }

    /// Scrolls while the pointer is at an edge.
    pub fn on_frame(&mut self, elapsed: Duration, view: &LevelView) {
        self.camera.on_frame(elapsed, subject(view));
        if let Some(pointer) = self.camera.pointer.filter(|_| self.is_scrolling(view)) {
            self.painter.move_cursor(
                UiEvent::PointerMoved(pointer),
                view.board(),
                self.map_view(view),
            );
        }
    }

    pub fn is_scrolling(&self, view: &LevelView) -> bool {
        self.camera.edge_direction(subject(view)).is_some()
    }

    /// Says what is under the cursor, unless that is bare ground or a stroke is under way.
    pub fn explain_cursor(&self, view: &LevelView) -> Option<String> {
        let symbol = view.grid[self.cursor()];
        let thing = view.things[self.cursor()];
        let is_bare = thing == Thing::FLOOR || symbol == view.board().ground;
        (!is_bare && !self.painter.is_in_stroke()).then(|| view.explain(thing))
    }

    /// Returns whether a stroke was under way.
    pub fn end_stroke(&mut self, document: &mut Document) -> bool {
        let Some(painting) = self.painter.end_stroke() else { return false };
        _ = document.draft.paint(&painting);
        true
    }

    pub fn run(
        &mut self,
        command: MapCommand,
        document: &mut Document,
        context: &mut Context,
    ) -> Outcome {
        let painter = &mut self.painter;
        let board = document.view.board();
        let mut result = None;
        match command {
            MapCommand::UseTool(tool) => painter.choose_tool(tool),
            MapCommand::ChooseTile(thing, drag_start) => {
                // Doors have several symbols, one for each ring, so the latest one is used again.
                let mut recent = self.recent.iter().copied();
                let symbol = recent.find(|&symbol| board.config.legend.thing(symbol) == thing);
                painter.choose_brush(symbol.map_or_else(|| document.draft.symbol_for(thing), Ok)?);
                self.remember_brush();
                self.drag_start = drag_start;
            }
            MapCommand::MoveCursor(cell) => {
                painter.cursor = cell;
                self.reveal_cursor(&document.view);
            }
            MapCommand::ToggleEraser => painter.toggle_eraser(),
            MapCommand::NextMirror => painter.mirror = painter.mirror.next(),
            MapCommand::Copy | MapCommand::Cut => {
                result = painter.copy(matches!(command, MapCommand::Cut), board);
                // The system's clipboard then says which is newer: this region, or something else.
                if let (Some(it), None | Some(PaintResult::Painted(_))) =
                    (&painter.clipboard, &result)
                {
                    context.requests.push(SystemRequest::CopyQuietly(it.clip.text()));
                }
            }
            MapCommand::Paste => result = painter.paste(context.pasted.take().as_deref(), board),
            MapCommand::Zoom(steps) => {
                // The pointer is on the button, which is not the place to zoom in on.
                self.camera.pointer = None;
                self.camera.zoom_by(steps, subject(&document.view));
            }
            MapCommand::Flip(flip) => result = painter.flip(flip, board),
            MapCommand::Cancel => painter.cancel(),
        }
        command_for(result, document)
    }

    pub fn handle(
        &mut self,
        event: UiEvent,
        document: &Document,
        notice: &mut Feedback,
    ) -> Outcome {
        let board = document.view.board();
        let map_view = self.map_view(&document.view);
        match event {
            UiEvent::PointerMoved(at) => {
                self.pointer = at;
                self.is_using_keys = false;
                self.button_click.take_if(|click| *click != at);
            }
            UiEvent::MouseDown(_, at) if self.button_click == Some(at) => return Ok(None),
            UiEvent::MouseDown(..) => {
                self.is_pressed_on_map = true;
                self.drag_start = None;
            }
            UiEvent::MouseUp(_, at) if self.is_dragging_to(at) && is_on_map(at, map_view) => {
                self.drag_start = None;
                return command_for(
                    self.painter.paint_one_cell(map_view.to_map(at), board),
                    document,
                );
            }
            UiEvent::MouseUp(_, at) => {
                self.button_click = (!self.is_pressed_on_map).then_some(at);
                self.is_pressed_on_map = false;
                self.drag_start = None;
            }
            UiEvent::KeyDown(_) => self.is_using_keys = true,
            UiEvent::KeyUp(_) => self.drag_start = None,
            UiEvent::Typed(typed) => match board.config.legend.look_up(typed) {
                Some((symbol, _)) => self.painter.choose_brush(symbol),
                None => notice.say(format!(
                    "`{typed}` has no meaning in this game. The Palette page shows every tile."
                )),
            },
            _ => {}
        }
        let result = self.painter.handle(event, board, map_view);
        if let Some(UiKey::Arrow(_)) = event.repeating_key() {
            self.reveal_cursor(&document.view);
        }
        self.remember_brush();
        command_for(result, document)
    }

    /// Moves the cursor, and returns its cell once the author has chosen that place.
    pub fn pick(&mut self, event: UiEvent, view: &LevelView) -> Result<Option<Cell>, String> {
        let map_view = self.map_view(view);
        self.painter.move_cursor(event, view.board(), map_view);
        if let Some(UiKey::Arrow(_)) = event.repeating_key() {
            self.reveal_cursor(view);
        }
        match event {
            UiEvent::MouseDown(Mouse::Left, at) if is_on_map(at, map_view) => {}
            UiEvent::KeyDown(UiKey::Enter) => {}
            _ => return Ok(None),
        }
        if !view.grid.size().is_inside(self.cursor()) {
            return Err("Choose a place inside the border.".into());
        }
        Ok(Some(self.cursor()))
    }

    fn remember_brush(&mut self) {
        self.recent.retain(|&symbol| symbol != self.painter.brush);
        self.recent.insert(0, self.painter.brush);
        self.recent.truncate(MOST_RECENT_SYMBOLS);
    }

    fn is_dragging_to(&self, at: Point) -> bool {
        self.drag_start.is_some_and(|start| start.distance_squared(at) >= SHORTEST_DRAG.pow(2))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, view: &LevelView, route: Option<&Route>) {
        let map_view = self.map_view(view);
        self.painter.draw(&mut map_view.on(canvas), view.board());
        // A stroke that is under way would make the paths wrong.
        if !self.painter.is_in_stroke() {
            marks::paths(canvas, view, map_view);
        }
        marks::trigger_places(canvas, view, map_view);
        if let Some(route) = route {
            marks::route(&mut map_view.on(canvas), route);
        }
        marks::problems_and_cursor(canvas, view, self.cursor(), map_view);
    }

    pub fn draw_dragged_tile(&self, canvas: &mut dyn Canvas, view: &LevelView) {
        if self.is_dragging_to(self.pointer) {
            let picture = view.board().picture_of(self.brush(view));
            canvas.sprite(picture, self.pointer - Point::new(TILE / 2, TILE / 2));
        }
    }
}

fn subject(view: &LevelView) -> Subject {
    Subject::whole_map(view.grid.size())
}

fn middle_of(view: &LevelView) -> Cell {
    let size = view.grid.size();
    Cell::new((size.columns - 1) / 2, (size.rows - 1) / 2)
}

fn command_for(result: Option<PaintResult>, document: &Document) -> Outcome {
    match result {
        None => Ok(None),
        Some(PaintResult::Painted(painting)) => Ok(Some(edit(move |it| it.draft.paint(&painting)))),
        Some(PaintResult::Refused(reason)) => Err(reason.into()),
        Some(PaintResult::Locked) => Ok(Some(offer_to_resize(document))),
    }
}

fn offer_to_resize(document: &Document) -> Command {
    let file = document.draft.layout();
    let size = document.view.grid.size();
    let size = format!("{} by {}", size.columns, size.rows);
    let text = format!(
        "{file} is not {size}, so it must be cropped or padded before you can draw on it. Saving keeps a copy of the file as it is now."
    );
    let resize = edit(|document| document.draft.fix_size());
    let label = if document.view.rules.fits_text { "Resize it" } else { "Make it 36 by 33" };
    ask(Question::new(text).answer(label, resize).or_close("Leave it"))
}
