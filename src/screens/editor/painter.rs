//! Painting a grid of symbols with the pointer or the keys. It needs no editor round it: whoever
//! owns the grid lends it as a `Board`, and is handed a new grid after each stroke.

use super::tools::{Stroke, Tool};
use crate::draw::{self, Canvas, MAP, Picture, Rect, Style, colours};
use crate::pack::config::Config;
use crate::pack::symbols::{Legend, Thing};
use crate::screens::{Button, Mouse, UiEvent};
use crate::world::{COLUMNS, Cell, Direction, Grid, Point, ROWS, Rules, TILE, Tile};

const ERASER: char = ' ';

/// What is painted on, and what its symbols mean and look like.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub grid: &'a Grid<char>,
    pub config: &'a Config,
    pub rules: &'a Rules,
    /// No stroke begins on a locked board.
    pub is_locked: bool,
}

/// What the grid's owner has to act on.
pub(crate) enum Outcome {
    /// The grid as a finished stroke leaves it.
    Painted(Box<Grid<char>>),
    Locked,
    /// A stroke began on the border, which takes only stone.
    OnBorder,
    UnknownSymbol(char),
}

pub(crate) struct Painter {
    pub tool: Tool,
    /// The symbol that the tools paint.
    pub brush: char,
    pub cursor: Cell,
    stroke: Option<Stroke>,
}

impl Painter {
    pub fn new(brush: char) -> Self {
        Self { tool: Tool::Brush, brush, cursor: Cell::new(17, 16), stroke: None }
    }

    pub fn handle(&mut self, event: UiEvent, board: Board) -> Option<Outcome> {
        let legend = &board.config.legend;
        match event {
            UiEvent::PointerMoved(at) if self.is_in_stroke() || MAP.contains(at) => {
                self.move_cursor(cell_nearest(at), legend)
            }
            UiEvent::MouseDown(button, at) if MAP.contains(at) => {
                self.move_cursor(cell_nearest(at), legend);
                return self.press(button == Mouse::Right, board);
            }
            UiEvent::KeyDown(Button::Enter) => return self.press(false, board),
            UiEvent::KeyDown(Button::Delete | Button::Backspace) => return self.press(true, board),
            UiEvent::MouseUp(..)
            | UiEvent::KeyUp(Button::Enter | Button::Delete | Button::Backspace)
            | UiEvent::FocusLost => {
                if !self.stroke.as_ref().is_some_and(Stroke::waits_for_second_press) {
                    return self.end_stroke().map(Outcome::Painted);
                }
            }
            UiEvent::Typed(typed) => match legend.look_up(typed) {
                Some((symbol, _)) => self.choose_brush(symbol),
                None => return Some(Outcome::UnknownSymbol(typed)),
            },
            _ => {
                if let Some(Button::Arrow(way)) = event.repeating_key() {
                    self.move_cursor(self.cursor.beside(way).unwrap_or(self.cursor), legend);
                }
            }
        }
        None
    }

    /// Choosing a tile is a wish to paint it, so it puts down a tool that cannot.
    pub fn choose_brush(&mut self, symbol: char) {
        self.brush = symbol;
        self.tool = self.tool.for_painting();
    }

    pub fn is_in_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    /// The grid as the stroke leaves it, if one was under way.
    pub fn end_stroke(&mut self) -> Option<Box<Grid<char>>> {
        self.stroke.take().map(|stroke| Box::new(stroke.grid))
    }

    pub fn cancel_stroke(&mut self) {
        self.stroke = None;
    }

    fn move_cursor(&mut self, to: Cell, legend: &Legend) {
        self.cursor = to;
        if let Some(stroke) = &mut self.stroke {
            stroke.move_to(to, legend);
        }
    }

    fn press(&mut self, erases: bool, board: Board) -> Option<Outcome> {
        if self.is_in_stroke() {
            return self.end_stroke().map(Outcome::Painted);
        }
        let legend = &board.config.legend;
        let under = board.grid[self.cursor];
        let tool = if erases { self.tool.for_painting() } else { self.tool };
        let symbol = if erases { ERASER } else { self.brush };
        match tool {
            Tool::Eyedropper => {
                self.choose_brush(legend.look_up(under).map_or(under, |(symbol, _)| symbol))
            }
            _ if board.is_locked => return Some(Outcome::Locked),
            Tool::Hand if under.is_whitespace() => {}
            _ => {
                self.stroke = Some(Stroke::begin(tool, symbol, self.cursor, board.grid, legend));
                if self.cursor.is_border() && legend.thing(symbol) != Thing::STONE {
                    return Some(Outcome::OnBorder);
                }
            }
        }
        None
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
            Some((_, Thing::Start)) => {
                let hero = draw::hero_sprite(self.rules.heroes[0], Direction::Right);
                canvas.sprite(Picture::of(hero), at);
            }
            Some((_, thing)) => canvas.sprite(self.config.entry(thing).picture(), at),
        }
    }
}

/// A drag that leaves the map goes on along its edge.
fn cell_nearest(at: Point) -> Cell {
    let along = |pixels: i32, size: i32| (pixels.clamp(0, size - 1) / TILE) as usize;
    Cell::new(along(at.x, MAP.width), along(at.y, MAP.height))
}
