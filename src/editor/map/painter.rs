//! Paints a grid of symbols with the pointer or the keys. The grid's owner lends it as a `Board`,
//! and gets a new grid back after each stroke.

use super::clipboard::Clipboard;
use super::region::{Clip, Flip, Region, in_tiles};
use super::tools::{CarriedClip, Mirror, Stroke, Tool};
use crate::assets::sprite::Sprite;
use crate::draw::terrain::visible_cells;
use crate::draw::{self, Canvas, MAP, MapView, Picture, Rect, Style, colours};
use crate::pack::config::Config;
use crate::pack::layout::OUTSIDE;
use crate::pack::symbols::Thing;
use crate::store::draft::Painting;
use crate::ui::{Mouse, UiEvent, UiKey};
use crate::world::{Cell, Direction, Grid, Point, Rules, TILE, Tile};

const NO_REGION: &str = "Select a region first: choose Select, and then drag.";
const OTHER_TEXT: &str =
    "What you copied last is not part of a map. The Paste button pastes your last region.";

/// The grid to paint on, with the tables that say what its symbols mean and look like.
#[derive(Clone, Copy)]
pub(in crate::editor) struct Board<'a> {
    pub grid: &'a Grid<char>,
    pub config: &'a Config,
    pub rules: &'a Rules,
    /// The symbol that erasing leaves.
    pub ground: char,
    /// No stroke begins on a locked board.
    pub is_locked: bool,
}

/// What the grid's owner has to act on.
pub(in crate::editor) enum PaintResult {
    Painted(Painting),
    Locked,
    Refused(&'static str),
}

pub(in crate::editor) struct Painter {
    pub tool: Tool,
    /// The symbol that the tools paint.
    pub brush: char,
    pub cursor: Cell,
    pub mirror: Mirror,
    /// Whether every press erases, as the right mouse button does.
    pub is_erasing: bool,
    stroke: Option<Stroke>,
    selection: Option<Region>,
    pub(super) clipboard: Option<Clipboard>,
}

impl Painter {
    pub fn new(brush: char) -> Self {
        Self {
            tool: Tool::Brush,
            brush,
            cursor: Cell::new(0, 0),
            mirror: Mirror::None,
            is_erasing: false,
            stroke: None,
            selection: None,
            clipboard: None,
        }
    }

    pub fn handle(&mut self, event: UiEvent, board: Board, view: MapView) -> Option<PaintResult> {
        self.move_cursor(event, board, view);
        match event {
            UiEvent::MouseDown(button, at) if is_on_map(at, view) => {
                self.press(button == Mouse::Right, board)
            }
            UiEvent::KeyDown(UiKey::Enter) => self.press(false, board),
            UiEvent::KeyDown(UiKey::Delete | UiKey::Backspace) => match self.selection {
                Some(region) if !self.is_in_stroke() => erased(region, board),
                _ => self.press(true, board),
            },
            UiEvent::MouseUp(..)
            | UiEvent::KeyUp(UiKey::Enter | UiKey::Delete | UiKey::Backspace) => {
                let waits = self.stroke.as_ref().is_some_and(Stroke::waits_for_second_press);
                if waits { None } else { self.finish().map(PaintResult::Painted) }
            }
            _ => None,
        }
    }

    /// A stroke that is under way follows the cursor.
    pub fn move_cursor(&mut self, event: UiEvent, board: Board, view: MapView) {
        self.cursor = match (event, event.repeating_key()) {
            (UiEvent::PointerMoved(at), _) if self.is_in_stroke() => {
                cell_nearest(view.to_map(at), board)
            }
            (UiEvent::PointerMoved(at) | UiEvent::MouseDown(_, at), _) if is_on_map(at, view) => {
                cell_nearest(view.to_map(at), board)
            }
            (_, Some(UiKey::Arrow(way))) => {
                cell_nearest(self.cursor.neighbour(way).position(), board)
            }
            _ => return,
        };
        if let Some(stroke) = &mut self.stroke {
            stroke.move_to(self.cursor, board);
        }
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.is_erasing &= tool == tool.for_painting();
        if tool != Tool::Select {
            self.selection = None;
        }
    }

    /// If the tool cannot paint, this also changes to the brush.
    pub fn choose_brush(&mut self, symbol: char) {
        self.brush = symbol;
        self.is_erasing = false;
        self.choose_tool(self.tool.for_painting());
    }

    pub fn toggle_eraser(&mut self) {
        self.is_erasing = !self.is_erasing;
        self.choose_tool(self.tool.for_painting());
    }

    /// This uses the brush, whatever the tool is. `at` is in map pixels.
    pub fn paint_one_cell(&mut self, at: Point, board: Board) -> Option<PaintResult> {
        self.cursor = cell_nearest(at, board);
        let refusal = self.begin(Tool::Brush, self.brush, board);
        let painted = self.finish().map(PaintResult::Painted);
        refusal.or(painted)
    }

    pub fn is_in_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn is_pasting(&self) -> bool {
        self.stroke.as_ref().is_some_and(Stroke::is_floating)
    }

    /// Returns the painted grid, if a stroke was under way. A paste that is not placed yet is dropped.
    pub fn end_stroke(&mut self) -> Option<Painting> {
        self.stroke.take_if(|stroke| stroke.is_floating());
        self.finish()
    }

    fn finish(&mut self) -> Option<Painting> {
        let stroke = self.stroke.take()?;
        self.selection = stroke.region().filter(|_| self.tool == Tool::Select);
        let is_moved_by_paste = stroke.is_floating() && !stroke.moves.is_empty();
        if let Some(clipboard) = self.clipboard.as_mut().filter(|_| is_moved_by_paste) {
            clipboard.pasted_on = Some(stroke.before);
        }
        Some(Painting { grid: stroke.grid, moves: stroke.moves })
    }

    pub fn can_cancel(&self) -> bool {
        self.stroke.is_some() || self.selection.is_some()
    }

    /// Drops the stroke, or else the selection.
    pub fn cancel(&mut self) {
        if self.stroke.take().is_none() {
            self.selection = None;
        }
    }

    fn press(&mut self, erases: bool, board: Board) -> Option<PaintResult> {
        if self.is_in_stroke() {
            return self.finish().map(PaintResult::Painted);
        }
        let under = board.grid[self.cursor];
        match (self.tool, self.selection.filter(|region| region.contains(self.cursor))) {
            _ if erases || self.is_erasing => {
                return self.begin(self.tool.for_painting(), board.ground, board);
            }
            (Tool::Eyedropper, _) => self.choose_brush(
                board.config.legend.look_up(under).map_or(under, |(symbol, _)| symbol),
            ),
            (Tool::Hand, _) if under.is_whitespace() || under == board.ground => {}
            (Tool::Select, Some(region)) if !board.is_locked => {
                let offset = in_tiles(self.cursor) - region.corner();
                let clip = Clip::of(board.grid, region);
                let carried = CarriedClip { clip, offset, is_floating: false, is_moved: true };
                let grid = &without(region, board);
                self.stroke = Some(Stroke::carrying(carried, self.cursor, Board { grid, ..board }));
            }
            (tool, _) => return self.begin(tool, self.brush, board),
        }
        None
    }

    fn begin(&mut self, tool: Tool, symbol: char, board: Board) -> Option<PaintResult> {
        if board.is_locked {
            return Some(PaintResult::Locked);
        }
        self.stroke = Some(Stroke::begin(tool, symbol, self.mirror, self.cursor, board));
        let is_refused = !board.grid.size().is_inside(self.cursor)
            && tool != Tool::Select
            && board.config.legend.thing(symbol) != Thing::STONE;
        is_refused.then_some(PaintResult::Refused("The border must stay stone."))
    }

    /// A cut also erases the region.
    pub fn copy(&mut self, is_cut: bool, board: Board) -> Option<PaintResult> {
        let Some(region) = self.selection else { return Some(PaintResult::Refused(NO_REGION)) };
        self.clipboard =
            Some(Clipboard::new(Clip::of(board.grid, region), is_cut.then_some(board)));
        erased(region, board).filter(|_| is_cut)
    }

    /// `text` is what the system's clipboard holds, if that is known.
    pub fn paste(&mut self, text: Option<&str>, board: Board) -> Option<PaintResult> {
        let is_ours = |text: &str| self.clipboard.as_ref().is_some_and(|it| it.matches(text));
        if let Some(text) = text.filter(|text| !text.is_empty() && !is_ours(text)) {
            let Some(clip) = Clip::from_text(text, &board.config.legend) else {
                return Some(PaintResult::Refused(OTHER_TEXT));
            };
            self.clipboard = Some(Clipboard::new(clip, None));
        }
        let Some(clipboard) = &self.clipboard else {
            return Some(PaintResult::Refused("Nothing has been copied yet."));
        };
        let (clip, is_moved) = (clipboard.clip.clone(), clipboard.is_moved_on(board));
        if board.is_locked {
            return Some(PaintResult::Locked);
        }
        let size = clip.size();
        let offset = Point::new(size.x / 2, size.y / 2);
        let carried = CarriedClip { clip, offset, is_floating: true, is_moved };
        self.choose_tool(Tool::Select);
        self.stroke = Some(Stroke::carrying(carried, self.cursor, board));
        None
    }

    /// Flips the clip that is being carried, or else the selection.
    pub fn flip(&mut self, flip: Flip, board: Board) -> Option<PaintResult> {
        if let Some(stroke) = &mut self.stroke {
            stroke.carried.as_mut()?.clip.flip(flip);
            stroke.move_to(self.cursor, board);
            return None;
        }
        let Some(region) = self.selection else { return Some(PaintResult::Refused(NO_REGION)) };
        let mut clip = Clip::of(board.grid, region);
        let mut grid = board.grid.clone();
        clip.flip(flip);
        let moves = clip.stamp(&mut grid, region);
        Some(PaintResult::Painted(Painting { grid, moves }))
    }

    /// Draws the board, with the stroke so far.
    pub fn draw(&self, canvas: &mut dyn Canvas, board: Board) {
        let grid = self.stroke.as_ref().map_or(board.grid, |stroke| &stroke.grid);
        let mut tiles = Grid::filled(grid.size(), Tile::Stone);
        for cell in visible_cells(canvas, grid.size()) {
            tiles[cell] = match board.config.legend.ground(grid[cell]) {
                Thing::OwnTile(id, _) => board.config.own_tiles[usize::from(id.0)].backing(),
                ground => ground.tile(),
            };
        }
        let theme = board.rules.theme;
        draw::terrain::draw(canvas, &tiles, theme, 0);
        for cell in visible_cells(canvas, grid.size()) {
            if grid[cell] == OUTSIDE {
                canvas.rectangle(Rect::of_cell(cell), colours::INK);
            } else if let Some(picture) = draw::map::still_picture(tiles[cell], cell, theme) {
                canvas.sprite(picture, cell.position());
            }
        }
        let faint = colours::INK.faded(24);
        let Point { x: width, y: height } = grid.size().pixels();
        for x in (TILE..width).step_by(TILE as usize) {
            canvas.rectangle(Rect::new(x, 0, 1, height), faint);
        }
        for y in (TILE..height).step_by(TILE as usize) {
            canvas.rectangle(Rect::new(0, y, width, 1), faint);
        }
        for cell in visible_cells(canvas, grid.size()) {
            board.draw_on_tile(canvas, grid[cell], cell.position());
        }
        for (flip, axis) in [
            (Flip::LeftRight, Rect::new(width / 2 - 1, 0, 2, height)),
            (Flip::TopBottom, Rect::new(0, height / 2 - 1, width, 2)),
        ] {
            if self.mirror.has(flip) {
                canvas.rectangle(axis, colours::GOLD.faded(200));
            }
        }
        if let Some(region) = self.stroke.as_ref().map_or(self.selection, Stroke::region) {
            canvas.rectangle(region.area(), colours::ICE.faded(50));
            canvas.outline(region.area().grown(2), 4, colours::INK);
            canvas.outline(region.area().grown(1), 2, colours::ICE);
        }
    }
}

impl Board<'_> {
    /// Draws what a symbol has on top of its tile. An unknown symbol is drawn as a letter.
    pub fn draw_on_tile(self, canvas: &mut dyn Canvas, symbol: char, at: Point) {
        let ground = self.config.legend.ground(symbol);
        if matches!(ground, Thing::OwnTile(..)) && ground != self.config.legend.thing(symbol) {
            canvas.sprite(self.picture_of(ground), at);
        }
        match self.config.legend.look_up(symbol) {
            None => {
                canvas.text(&symbol.to_string(), at + Point::new(6, 4), Style::plain(colours::INK))
            }
            Some((ring, Thing::Tile(Tile::Door))) => draw::map::door(canvas, ring, at, 0),
            Some((_, Thing::Tile(_))) => {}
            Some((_, thing)) => canvas.sprite(self.picture_of(thing), at),
        }
    }

    /// The picture uses this level's hero and theme.
    pub fn picture_of(self, thing: Thing) -> Picture {
        match thing {
            Thing::Start => Picture::of(draw::hero_sprite(self.rules.heroes[0], Direction::Right)),
            Thing::Tile(Tile::Keep) => Picture::of(Sprite::KeepIcon),
            _ => self.config.entry(thing).picture_in(self.rules.theme),
        }
    }
}

fn without(region: Region, board: Board) -> Grid<char> {
    let mut grid = board.grid.clone();
    for cell in region.cells() {
        if grid[cell] != OUTSIDE {
            grid[cell] = board.ground;
        }
    }
    grid
}

fn erased(region: Region, board: Board) -> Option<PaintResult> {
    Some(if board.is_locked {
        PaintResult::Locked
    } else {
        PaintResult::Painted(without(region, board).into())
    })
}

pub(super) fn is_on_map(pointer: Point, view: MapView) -> bool {
    MAP.contains(pointer) && view.bounds.contains(view.to_map(pointer))
}

/// A drag that leaves the map continues along its edge.
fn cell_nearest(at: Point, board: Board) -> Cell {
    let along = |pixels: i32, size: i32| (pixels.clamp(0, size - 1) / TILE) as usize;
    let pixels = board.grid.size().pixels();
    Cell::new(along(at.x, pixels.x), along(at.y, pixels.y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::recording::RecordingCanvas;
    use crate::game::testing::{at, scene};

    /// A painter needs only a grid to paint and draw.
    #[test]
    fn the_painter_works_with_no_editor() {
        let middle = |column, row| at(column, row) + Point::new(10, 10);
        let pack = scene(&["WE"]).game.pack().clone();
        let config = pack.config();
        let mut painter = Painter::new('E');
        painter.tool = Tool::Rectangle;
        let grid = Grid::filled(crate::world::Size::CLASSIC, ' ');
        let board =
            Board { grid: &grid, config, rules: &Rules::default(), ground: ' ', is_locked: false };
        painter.handle(UiEvent::MouseDown(Mouse::Left, middle(1, 1)), board, MapView::default());
        painter.handle(UiEvent::PointerMoved(middle(3, 3)), board, MapView::default());
        let shown = RecordingCanvas::of(|canvas| painter.draw(canvas, board));
        assert_eq!(shown.positions_of(Sprite::Exit).len(), 8);
        let release = UiEvent::MouseUp(Mouse::Left, middle(3, 3));
        let Some(PaintResult::Painted(painted)) =
            painter.handle(release, board, MapView::default())
        else {
            panic!()
        };
        assert_eq!(painted.grid.iter().filter(|&(_, symbol)| symbol == 'E').count(), 8);
    }
}
