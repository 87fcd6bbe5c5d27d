//! Painting a grid of symbols with the pointer or the keys. It needs no editor round it: whoever
//! owns the grid lends it as a `Board`, and is handed a new grid after each stroke.

use super::region::{Clip, Flip, Region, tiles};
use super::tools::{Load, Mirror, Stroke, Tool};
use crate::assets::sprite::Sprite;
use crate::draw::{self, Canvas, MAP, Picture, Rect, Style, colours};
use crate::pack::config::Config;
use crate::pack::symbols::Thing;
use crate::screens::{Button, Mouse, UiEvent};
use crate::world::{COLUMNS, Cell, Direction, Grid, Point, ROWS, Rules, TILE, Tile};

const NO_REGION: &str = "Select a region first: Ctrl+A, and then drag.";

/// What is painted on, and what its symbols mean and look like.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub grid: &'a Grid<char>,
    pub config: &'a Config,
    pub rules: &'a Rules,
    /// What erasing leaves.
    pub ground: char,
    /// No stroke begins on a locked board.
    pub is_locked: bool,
}

/// What the grid's owner has to act on.
pub(crate) enum Outcome {
    /// The grid as a finished stroke leaves it.
    Painted(Box<Grid<char>>),
    Locked,
    /// With the reason.
    Refused(&'static str),
    UnknownSymbol(char),
}

pub(crate) struct Painter {
    pub tool: Tool,
    /// The symbol that the tools paint.
    pub brush: char,
    pub cursor: Cell,
    pub mirror: Mirror,
    stroke: Option<Stroke>,
    selection: Option<Region>,
    clipboard: Option<Clip>,
}

impl Painter {
    pub fn new(brush: char) -> Self {
        Self {
            tool: Tool::Brush,
            brush,
            cursor: Cell::new(17, 16),
            mirror: Mirror::None,
            stroke: None,
            selection: None,
            clipboard: None,
        }
    }

    pub fn handle(&mut self, event: UiEvent, board: Board) -> Option<Outcome> {
        self.point(event, board);
        match event {
            UiEvent::MouseDown(button, at) if MAP.contains(at) => {
                self.press(button == Mouse::Right, board)
            }
            UiEvent::KeyDown(Button::Enter) => self.press(false, board),
            UiEvent::KeyDown(Button::Delete | Button::Backspace) => match self.selection {
                Some(region) if !self.is_in_stroke() => erased(region, board),
                _ => self.press(true, board),
            },
            UiEvent::MouseUp(..)
            | UiEvent::KeyUp(Button::Enter | Button::Delete | Button::Backspace)
            | UiEvent::FocusLost => {
                let waits = self.stroke.as_ref().is_some_and(Stroke::waits_for_second_press);
                if waits { None } else { self.finish().map(Outcome::Painted) }
            }
            UiEvent::Typed(typed) => {
                let Some((symbol, _)) = board.config.legend.look_up(typed) else {
                    return Some(Outcome::UnknownSymbol(typed));
                };
                self.choose_brush(symbol);
                None
            }
            _ => None,
        }
    }

    /// Only moves the cursor, and any stroke with it.
    pub fn point(&mut self, event: UiEvent, board: Board) {
        self.cursor = match (event, event.repeating_key()) {
            (UiEvent::PointerMoved(at), _) if self.is_in_stroke() => cell_nearest(at),
            (UiEvent::PointerMoved(at) | UiEvent::MouseDown(_, at), _) if MAP.contains(at) => {
                cell_nearest(at)
            }
            (_, Some(Button::Arrow(way))) => self.cursor.beside(way).unwrap_or(self.cursor),
            _ => return,
        };
        if let Some(stroke) = &mut self.stroke {
            stroke.move_to(self.cursor, board);
        }
    }

    pub fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        if tool != Tool::Select {
            self.selection = None;
        }
    }

    /// Choosing a tile is a wish to paint it, so it puts down a tool that cannot.
    pub fn choose_brush(&mut self, symbol: char) {
        self.brush = symbol;
        self.take_up(self.tool.for_painting());
    }

    /// Paints one cell with the brush, whatever the tool.
    pub fn dab(&mut self, at: Point, board: Board) -> Option<Outcome> {
        self.cursor = cell_nearest(at);
        let refusal = self.begin(Tool::Brush, self.brush, board);
        let painted = self.finish().map(Outcome::Painted);
        refusal.or(painted)
    }

    pub fn is_in_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn is_pasting(&self) -> bool {
        self.stroke.as_ref().is_some_and(Stroke::is_floating)
    }

    /// The grid as the stroke leaves it, if one was under way. A paste that has no place yet is given up.
    pub fn end_stroke(&mut self) -> Option<Box<Grid<char>>> {
        self.stroke.take_if(|stroke| stroke.is_floating());
        self.finish()
    }

    fn finish(&mut self) -> Option<Box<Grid<char>>> {
        let stroke = self.stroke.take()?;
        self.selection = stroke.region().filter(|_| self.tool == Tool::Select);
        Some(Box::new(stroke.grid))
    }

    /// Gives up the stroke, or else the selection. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.stroke.take().is_some() || self.selection.take().is_some()
    }

    fn press(&mut self, erases: bool, board: Board) -> Option<Outcome> {
        if self.is_in_stroke() {
            return self.finish().map(Outcome::Painted);
        }
        let under = board.grid[self.cursor];
        match (self.tool, self.selection.filter(|region| region.holds(self.cursor))) {
            _ if erases => return self.begin(self.tool.for_painting(), board.ground, board),
            (Tool::Eyedropper, _) => self.choose_brush(
                board.config.legend.look_up(under).map_or(under, |(symbol, _)| symbol),
            ),
            (Tool::Hand, _) if under.is_whitespace() || under == board.ground => {}
            (Tool::Select, Some(region)) if !board.is_locked => {
                let grip = tiles(self.cursor) - region.corner();
                let load = Load { clip: Clip::of(board.grid, region), grip, is_floating: false };
                let grid = &without(region, board);
                self.stroke = Some(Stroke::carrying(load, self.cursor, Board { grid, ..board }));
            }
            (tool, _) => return self.begin(tool, self.brush, board),
        }
        None
    }

    fn begin(&mut self, tool: Tool, symbol: char, board: Board) -> Option<Outcome> {
        if board.is_locked {
            return Some(Outcome::Locked);
        }
        self.stroke = Some(Stroke::begin(tool, symbol, self.mirror, self.cursor, board));
        let is_in_vain = self.cursor.is_border()
            && tool != Tool::Select
            && board.config.legend.thing(symbol) != Thing::STONE;
        is_in_vain.then_some(Outcome::Refused("The border must stay stone."))
    }

    pub fn has_clip(&self) -> bool {
        self.clipboard.is_some()
    }

    pub fn copy(&mut self, board: Board) -> Option<Outcome> {
        let Some(region) = self.selection else { return Some(Outcome::Refused(NO_REGION)) };
        self.clipboard = Some(Clip::of(board.grid, region));
        None
    }

    pub fn cut(&mut self, board: Board) -> Option<Outcome> {
        self.copy(board).or_else(|| erased(self.selection?, board))
    }

    pub fn paste(&mut self, board: Board) -> Option<Outcome> {
        let Some(clip) = self.clipboard.clone() else {
            return Some(Outcome::Refused("Nothing has been copied yet."));
        };
        if board.is_locked {
            return Some(Outcome::Locked);
        }
        let size = clip.size();
        let load = Load { clip, grip: Point::new(size.x / 2, size.y / 2), is_floating: true };
        self.tool = Tool::Select;
        self.stroke = Some(Stroke::carrying(load, self.cursor, board));
        None
    }

    /// What is being carried, or else what is selected.
    pub fn flip(&mut self, flip: Flip, board: Board) -> Option<Outcome> {
        if let Some(stroke) = &mut self.stroke {
            stroke.load.as_mut()?.clip.flip(flip);
            stroke.move_to(self.cursor, board);
            return None;
        }
        let Some(region) = self.selection else { return Some(Outcome::Refused(NO_REGION)) };
        let mut clip = Clip::of(board.grid, region);
        let mut grid = Box::new(board.grid.clone());
        clip.flip(flip);
        clip.stamp(&mut grid, region);
        Some(Outcome::Painted(grid))
    }

    /// The board, with the stroke so far.
    pub fn draw(&self, canvas: &mut dyn Canvas, board: Board) {
        let grid = self.stroke.as_ref().map_or(board.grid, |stroke| &stroke.grid);
        let tiles = Grid::from_fn(|cell| board.config.legend.thing(grid[cell]).tile());
        let theme = board.rules.theme;
        draw::terrain::draw(canvas, &tiles, theme, 0);
        for (cell, tile) in tiles.iter() {
            if let Some(picture) = draw::map::still_picture(tile, cell, theme) {
                canvas.sprite(picture, cell.position());
            }
        }
        let faint = colours::INK.faded(24);
        for column in 1..COLUMNS as i32 {
            canvas.rectangle(Rect::new(column * TILE, 0, 1, MAP.height), faint);
        }
        for row in 1..ROWS as i32 {
            canvas.rectangle(Rect::new(0, row * TILE, MAP.width, 1), faint);
        }
        for (cell, symbol) in grid.iter() {
            board.draw_on_tile(canvas, symbol, cell.position());
        }
        for (flip, axis) in [
            (Flip::Sideways, Rect::new(MAP.width / 2 - 1, 0, 2, MAP.height)),
            (Flip::Upright, Rect::new(0, MAP.height / 2 - 1, MAP.width, 2)),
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

    /// Apart from `draw`, so that the owner's marks can go under it.
    pub fn draw_cursor(&self, canvas: &mut dyn Canvas) {
        let cursor = Rect::of_cell(self.cursor);
        canvas.outline(cursor.grown(2), 3, colours::INK);
        canvas.outline(cursor.grown(1), 1, colours::CREAM);
    }
}

impl Board<'_> {
    /// What a symbol shows besides its plain tile. One with no meaning shows itself.
    pub fn draw_on_tile(self, canvas: &mut dyn Canvas, symbol: char, at: Point) {
        match self.config.legend.look_up(symbol) {
            None => {
                canvas.text(&symbol.to_string(), at + Point::new(6, 4), Style::plain(colours::INK))
            }
            Some((ring, Thing::Tile(Tile::Door))) => draw::map::door(canvas, ring, at, 0),
            Some((_, Thing::Tile(_))) => {}
            Some((_, thing)) => canvas.sprite(self.picture_of(thing), at),
        }
    }

    /// With this level's hero and theme.
    pub fn picture_of(self, thing: Thing) -> Picture {
        match thing {
            Thing::Start => Picture::of(draw::hero_sprite(self.rules.heroes[0], Direction::Right)),
            Thing::Tile(Tile::Keep) => Picture::of(Sprite::KeepIcon),
            _ => self.config.entry(thing).picture_in(self.rules.theme),
        }
    }
}

fn without(region: Region, board: Board) -> Grid<char> {
    Grid::from_fn(|cell| if region.holds(cell) { board.ground } else { board.grid[cell] })
}

fn erased(region: Region, board: Board) -> Option<Outcome> {
    Some(if board.is_locked {
        Outcome::Locked
    } else {
        Outcome::Painted(Box::new(without(region, board)))
    })
}

/// A drag that leaves the map goes on along its edge.
fn cell_nearest(at: Point) -> Cell {
    let along = |pixels: i32, size: i32| (pixels.clamp(0, size - 1) / TILE) as usize;
    Cell::new(along(at.x, MAP.width), along(at.y, MAP.height))
}
