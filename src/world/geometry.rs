//! Pixels, tiles and the four directions.

use super::Size;
use crate::text::names::names;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::{Add, Sub};

/// The side of a tile, and of a sprite, in pixels.
pub(crate) const TILE: i32 = 20;

/// One of the four ways to face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

names!(pub(crate) Direction { Left "left", Right "right", Up "up", Down "down" });

impl Direction {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// Returns a direction at a right angle to this one.
    pub(crate) fn perpendicular(self) -> Self {
        if self.is_horizontal() { Self::Down } else { Self::Right }
    }

    pub(crate) fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    pub(crate) fn is_across(self, other: Self) -> bool {
        self.is_horizontal() != other.is_horizontal()
    }

    pub(crate) fn unit(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }
}

/// A position in pixels. For a sprite it is the top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// Pixels from the map's left edge.
    pub x: i32,
    /// Pixels from the map's top edge.
    pub y: i32,
}

impl Point {
    /// The point `x` pixels to the right of the map's top left corner, and `y` pixels down.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn moved(self, direction: Direction, pixels: i32) -> Self {
        let unit = direction.unit();
        Self::new(self.x + unit.x * pixels, self.y + unit.y * pixels)
    }

    /// Returns the centre of a sprite at this position.
    pub(crate) fn middle(self) -> Self {
        self + Self::new(TILE / 2, TILE / 2)
    }

    /// The cell under the centre of a sprite at this position. A cell is 20 pixels wide.
    ///
    /// ```
    /// # use gremlins::*;
    /// let cell = Point::new(44, 20).cell();
    /// assert_eq!((cell.column(), cell.row()), (2, 1));
    /// assert_eq!(cell.position(), Point::new(40, 20));
    /// ```
    pub fn cell(self) -> Cell {
        Cell::under(self.middle())
    }

    /// Returns the cell that a sprite here is exactly on, or `None` if it is between two cells.
    pub(crate) fn whole_cell(self) -> Option<Cell> {
        self.is_on_whole_cell().then(|| self.cell())
    }

    /// A walker is always aligned with a row or a column, so testing `x + y` is enough.
    pub(crate) fn is_on_whole_cell(self) -> bool {
        (self.x + self.y) as u32 % TILE as u32 == 0
    }

    /// Returns the cells under the four corners of the hitbox of a sprite here.
    pub(crate) fn cells_under(self, hitbox: Hitbox) -> [Cell; 4] {
        let near = -(hitbox as i32) / 2;
        let far = hitbox as i32 / 2 - 1;
        [(near, near), (far, near), (near, far), (far, far)]
            .map(|(x, y)| (self + Self::new(x, y)).cell())
    }

    /// Returns the pixels to the next whole tile in `direction`, from 1 to `TILE`.
    pub(crate) fn to_next_tile(self, direction: Direction) -> i32 {
        TILE - self.along(direction).rem_euclid(TILE)
    }

    /// Returns the component of this vector in `direction`.
    pub(crate) fn along(self, direction: Direction) -> i32 {
        let unit = direction.unit();
        self.x * unit.x + self.y * unit.y
    }

    /// Returns this point moved sideways into the nearest row or column that runs in `direction`.
    pub(crate) fn in_lane(self, direction: Direction) -> Self {
        let nearest = self.cell().position();
        if direction.is_horizontal() {
            Self { y: nearest.y, ..self }
        } else {
            Self { x: nearest.x, ..self }
        }
    }

    /// Returns the direction that points most nearly at `other`.
    pub(crate) fn direction_to(self, other: Self) -> Direction {
        Direction::ALL
            .into_iter()
            .max_by_key(|&direction| (other - self).along(direction))
            .unwrap_or(Direction::Right)
    }

    /// The distance is squared so that it can be compared without floats.
    pub(crate) fn distance_squared(self, other: Self) -> i32 {
        let gap = self - other;
        gap.x * gap.x + gap.y * gap.y
    }

    /// Returns whether a body here is on `cell`, even partly.
    pub(crate) fn overlaps(self, cell: Cell) -> bool {
        self.touches(Hitbox::Body, cell.position(), Hitbox::Lane)
    }

    /// Returns whether the hitbox of a sprite here overlaps the hitbox of a sprite at `other`.
    pub(crate) fn touches(self, own: Hitbox, other: Self, others: Hitbox) -> bool {
        let reach = (own as i32 + others as i32) / 2;
        let is_near = |gap: i32| (1 - reach..reach).contains(&gap);
        is_near(self.x - other.x) && is_near(self.y - other.y)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The side of a square collision box, in pixels.
#[derive(Clone, Copy)]
pub(crate) enum Hitbox {
    Shot = 10,
    Body = 16,
    /// A tile with this box touches every `Body` that is on the tile, even partly.
    Lane = 24,
}

/// A column and a row. Cells sort in reading order. A cell may be outside the map, so the rules
/// can look at any neighbour without testing for the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: i16,
    column: i16,
}

/// A cell is stored as its column and row.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.column, self.row).serialize(out)
    }
}

/// Only a duel stores cells, and its maps are always 36 by 33.
impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (column, row) = Deserialize::deserialize(from)?;
        Self::at(column, row).ok_or_else(|| serde::de::Error::custom("a cell is off the map"))
    }
}

impl Cell {
    pub(crate) const fn new(column: usize, row: usize) -> Self {
        Self { row: row as i16, column: column as i16 }
    }

    /// The cell at a column and row counted from 0, if a 36 by 33 map has one there. For a map of
    /// any size, use [`Grid::at`](super::Grid::at).
    pub fn at(column: usize, row: usize) -> Option<Self> {
        Size::CLASSIC.cell(column, row)
    }

    /// Returns the cell that contains a pixel.
    pub(crate) fn under(pixel: Point) -> Self {
        // This is `div_euclid(TILE)`, but faster: the margin makes the number positive first.
        const MARGIN: i32 = 1 << 16;
        let tiles = |pixels: i32| ((pixels + MARGIN * TILE) as u32 / TILE as u32) as i16;
        Self { row: tiles(pixel.y), column: tiles(pixel.x) }
    }

    /// Every cell of a 36 by 33 map, in reading order. For a map of any size, use
    /// [`Grid::cells`](super::Grid::cells).
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Size::CLASSIC.cells()
    }

    /// The column, counted from 0. Left of the map, it is larger than any column of a map.
    #[inline]
    pub fn column(self) -> usize {
        usize::from(self.column as u16)
    }

    /// The row, counted from 0. Above the map, it is larger than any row of a map.
    #[inline]
    pub fn row(self) -> usize {
        usize::from(self.row as u16)
    }

    /// The position of a sprite that is exactly on this cell.
    #[inline]
    pub fn position(self) -> Point {
        Point::new(i32::from(self.column) * TILE, i32::from(self.row) * TILE)
    }

    /// The next cell in `direction`. Outside the map, every tile is stone.
    ///
    /// ```
    /// # use gremlins::*;
    /// let game = Game::new(&Pack::from_rows(&["WB E"])?, 0);
    /// let (tiles, start) = (&game.world().tiles, game.world().wizard.position.cell());
    /// assert_eq!(tiles[start.neighbour(Direction::Right)], Tile::Brick);
    /// assert!(start.neighbours().iter().all(|&cell| tiles[cell].is_wall()));
    /// # Ok::<(), LoadError>(())
    /// ```
    #[inline]
    pub fn neighbour(self, direction: Direction) -> Self {
        let unit = direction.unit();
        Self { row: self.row + unit.y as i16, column: self.column + unit.x as i16 }
    }

    /// The cells to the left, to the right, above and below.
    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        let Self { row, column } = self;
        [(row, column - 1), (row, column + 1), (row - 1, column), (row + 1, column)]
            .map(|(row, column)| Self { row, column })
    }

    /// Returns a line of cells with no diagonal steps. Nothing can slip through a wall that is
    /// drawn with it, and a corridor that is drawn with it can be walked.
    pub(crate) fn line_to(self, to: Self) -> Vec<Self> {
        let across = u32::from(self.column.abs_diff(to.column));
        let down = u32::from(self.row.abs_diff(to.row));
        let sideways = if to.column < self.column { Direction::Left } else { Direction::Right };
        let upright = if to.row < self.row { Direction::Up } else { Direction::Down };
        let mut cells = vec![self];
        let mut cell = self;
        while cell != to {
            let x = u32::from(cell.column.abs_diff(self.column));
            let y = u32::from(cell.row.abs_diff(self.row));
            // Step along whichever axis is further behind.
            let is_sideways = (2 * x + 1) * down < (2 * y + 1) * across;
            cell = cell.neighbour(if is_sideways { sideways } else { upright });
            cells.push(cell);
        }
        cells
    }

    /// Returns the squared distance to `other`, in pixels.
    pub(crate) fn distance_squared(self, other: Self) -> i32 {
        self.position().distance_squared(other.position())
    }

    /// Returns whether this cell is in the square that reaches `radius` tiles from `centre`.
    pub(crate) fn is_within(self, radius: usize, centre: Self) -> bool {
        let tiles = self.column.abs_diff(centre.column).max(self.row.abs_diff(centre.row));
        usize::from(tiles) <= radius
    }

    /// Returns the cells in the square that reaches `radius` tiles from this cell.
    pub(crate) fn square(self, radius: usize) -> impl Iterator<Item = Self> {
        let span = move |middle: i16| middle - radius as i16..middle + radius as i16 + 1;
        span(self.row)
            .flat_map(move |row| span(self.column).map(move |column| Self { row, column }))
    }
}
