//! The few things that can be drawn. The window has one `Canvas`, and the tests have another.

use crate::assets::sprite::Sprite;
use crate::world::{COLUMNS, Cell, Direction, Point, ROWS, Size, TILE};

/// The game's own pixels. The window scales them to fit.
pub(crate) const SCREEN: Rect = Rect::new(0, 0, 720, 720);
pub(crate) const MAP: Rect = Rect::new(0, 0, COLUMNS as i32 * TILE, ROWS as i32 * TILE);
pub(crate) const HUD: Rect = Rect::new(0, MAP.height, SCREEN.width, SCREEN.height - MAP.height);
/// The map's first and last rows of cells. They are border, so a screen may write over them.
pub(crate) const TOP_ROW: Rect = Rect::new(0, 0, MAP.width, TILE);
pub(crate) const BOTTOM_ROW: Rect = Rect::new(0, MAP.height - TILE, MAP.width, TILE);
/// The map's area without those two rows. A map with no border stays clear of them.
pub(crate) const FIELD: Rect = Rect::new(0, TILE, MAP.width, MAP.height - 2 * TILE);

/// The size of a character at scale 1.
pub(crate) const GLYPH: Point = Point::new(8, 14);

pub(crate) trait Canvas {
    /// Draws a picture centred on the tile-sized square whose top-left corner is `at`.
    fn sprite(&mut self, picture: Picture, at: Point);
    /// Fills the whole picture with this colour.
    fn clear(&mut self, colour: Rgba);
    fn rectangle(&mut self, area: Rect, colour: Rgba);
    fn text(&mut self, text: &str, at: Point, style: Style);

    /// Whether anything that is drawn can be seen. If not, slow drawing can be skipped.
    fn is_visible(&self) -> bool {
        true
    }

    /// The part of a map that can be seen, in this canvas's pixels.
    fn visible_area(&self) -> Rect {
        MAP
    }

    fn shadowed_text(&mut self, text: &str, middle: Point, colour: Rgba) {
        self.centred_text(text, middle + Point::new(1, 1), Style::plain(super::colours::INK));
        self.centred_text(text, middle, Style::plain(colour));
    }

    fn centred_text(&mut self, text: &str, middle: Point, style: Style) {
        self.text(text, Point::new(middle.x - style.width(text) / 2, middle.y), style);
    }

    fn text_ending_at(&mut self, text: &str, end: Point, style: Style) {
        self.text(text, Point::new(end.x - style.width(text), end.y), style);
    }

    fn outline(&mut self, area: Rect, thickness: i32, colour: Rgba) {
        let Rect { x, y, width, height } = area;
        self.rectangle(Rect::new(x, y, width, thickness), colour);
        self.rectangle(Rect::new(x, y + height - thickness, width, thickness), colour);
        self.rectangle(Rect::new(x, y, thickness, height), colour);
        self.rectangle(Rect::new(x + width - thickness, y, thickness, height), colour);
    }
}

/// A canvas that draws nothing, for laying a screen out without showing it.
pub(crate) struct NoCanvas;

impl Canvas for NoCanvas {
    fn sprite(&mut self, _: Picture, _: Point) {}
    fn clear(&mut self, _: Rgba) {}
    fn rectangle(&mut self, _: Rect, _: Rgba) {}
    fn text(&mut self, _: &str, _: Point, _: Style) {}

    fn is_visible(&self) -> bool {
        false
    }
}

/// A canvas that moves everything by an offset.
pub(crate) struct Shifted<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub by: Point,
}

impl Canvas for Shifted<'_> {
    fn sprite(&mut self, picture: Picture, at: Point) {
        self.canvas.sprite(picture, at + self.by);
    }

    fn clear(&mut self, colour: Rgba) {
        self.canvas.clear(colour);
    }

    fn rectangle(&mut self, area: Rect, colour: Rgba) {
        self.canvas
            .rectangle(Rect { x: area.x + self.by.x, y: area.y + self.by.y, ..area }, colour);
    }

    fn text(&mut self, text: &str, at: Point, style: Style) {
        self.canvas.text(text, at + self.by, style);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const fn opaque(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    pub const fn faded(mut self, alpha: u8) -> Self {
        self.0[3] = alpha;
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn of_cell(cell: Cell) -> Self {
        Self::new(cell.position().x, cell.position().y, TILE, TILE)
    }

    /// Returns the cells of a map that this rectangle touches, in reading order.
    pub fn cells_of(self, size: Size) -> impl Iterator<Item = Cell> + Clone {
        let span = |start: i32, length: i32, count: usize| {
            let tiles = |pixels: i32| (pixels.max(0) / TILE) as usize;
            tiles(start)..tiles(start + length + TILE - 1).min(count)
        };
        let columns = span(self.x, self.width, size.columns);
        span(self.y, self.height, size.rows)
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }

    /// Larger by `margin` on every side; smaller if it is negative.
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.x + self.width).contains(&point.x)
            && (self.y..self.y + self.height).contains(&point.y)
    }

    /// Returns the point of this rectangle that is nearest to `point`.
    pub fn nearest_to(self, point: Point) -> Point {
        let last = self.at(self.width - 1, self.height - 1);
        Point::new(point.x.clamp(self.x, last.x), point.y.clamp(self.y, last.y))
    }

    /// Returns the part of this rectangle that is inside `other`.
    #[inline]
    pub fn within(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.x + self.width).min(other.x + other.width) - x;
        let height = (self.y + self.height).min(other.y + other.height) - y;
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }

    /// The rectangle without this many pixels on its left.
    pub const fn beyond(self, pixels: i32) -> Self {
        Self { x: self.x + pixels, width: self.width - pixels, ..self }
    }

    /// The rectangle without this many pixels at its top.
    pub const fn below(self, pixels: i32) -> Self {
        Self { y: self.y + pixels, height: self.height - pixels, ..self }
    }

    /// One of `count` equal columns, with a gap of 8 pixels between them.
    pub const fn column(self, index: usize, count: usize) -> Self {
        let step = (self.width + 8) / count as i32;
        Self { x: self.x + index as i32 * step, width: step - 8, ..self }
    }

    pub const fn middle(self) -> Point {
        self.at(self.width / 2, self.height / 2)
    }

    /// A point at this offset from the top-left corner.
    pub const fn at(self, x: i32, y: i32) -> Point {
        Point::new(self.x + x, self.y + y)
    }
}

/// A sprite, and how to show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub sprite: Sprite,
    /// The frame number wraps around, so it may be larger than the number of frames.
    pub frame: usize,
    pub tint: Rgba,
    /// Art faces right. Left mirrors it, and up and down turn it.
    pub facing: Direction,
    /// How large a tile-sized sprite is drawn, in pixels.
    pub tile_size: i32,
}

impl Picture {
    pub const fn of(sprite: Sprite) -> Self {
        Self { sprite, frame: 0, tint: Rgba([255; 4]), facing: Direction::Right, tile_size: TILE }
    }

    pub const fn frame(self, frame: usize) -> Self {
        Self { frame, ..self }
    }

    pub const fn tinted(self, tint: Rgba) -> Self {
        Self { tint, ..self }
    }

    pub const fn facing(self, facing: Direction) -> Self {
        Self { facing, ..self }
    }

    pub const fn scaled(self, scale: i32) -> Self {
        Self { tile_size: scale * TILE, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub colour: Rgba,
    pub scale: i32,
}

impl Style {
    pub const fn plain(colour: Rgba) -> Self {
        Self { colour, scale: 1 }
    }

    pub const fn scaled(self, scale: i32) -> Self {
        Self { scale, ..self }
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().count() as i32 * GLYPH.x * self.scale
    }

    pub fn widest(self, lines: &[String]) -> i32 {
        lines.iter().map(|line| self.width(line)).max().unwrap_or(0)
    }
}
