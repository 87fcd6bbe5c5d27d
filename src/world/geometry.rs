//! Pixels, tiles and the four directions.

use crate::text::names::names;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::{Add, Index, IndexMut, Sub};

/// The side of a tile, and of a sprite, in pixels.
pub(crate) const TILE: i32 = 20;
pub(crate) const COLUMNS: usize = 36;
pub(crate) const ROWS: usize = 33;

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
    pub(crate) const fn new(x: i32, y: i32) -> Self {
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

    /// Returns the cell under the centre of a sprite at this position.
    pub(crate) fn cell(self) -> Cell {
        let tiles = |pixels: i32| ((pixels + TILE / 2) as u32 / TILE as u32) as usize;
        Cell::new(tiles(self.x), tiles(self.y))
    }

    /// Returns the cell that a sprite here is exactly on, or `None` if it is between two cells. A
    /// walker is always aligned with a row or a column, so testing `x + y` is enough.
    pub(crate) fn whole_cell(self) -> Option<Cell> {
        ((self.x + self.y) as u32 % TILE as u32 == 0).then(|| self.cell())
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

/// One of the map's 36 by 33 cells. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u16);

/// A cell is stored as its column and row.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.column(), self.row()).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (column, row) = Deserialize::deserialize(from)?;
        Self::at(column, row).ok_or_else(|| serde::de::Error::custom("a cell is off the map"))
    }
}

impl Cell {
    pub(crate) const fn new(column: usize, row: usize) -> Self {
        Self((row * COLUMNS + column) as u16)
    }

    /// The cell at a column and row counted from 0, if the map has one there.
    pub fn at(column: usize, row: usize) -> Option<Self> {
        (column < COLUMNS && row < ROWS).then(|| Self::new(column, row))
    }

    /// Returns the cell that contains a pixel, if the pixel is on the map.
    pub(crate) fn under(pixel: Point) -> Option<Self> {
        let tiles = |pixels: i32| usize::try_from(pixels.div_euclid(TILE)).ok();
        Self::at(tiles(pixel.x)?, tiles(pixel.y)?)
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..(COLUMNS * ROWS) as u16).map(Self)
    }

    /// The column, counted from 0.
    pub fn column(self) -> usize {
        usize::from(self.0) % COLUMNS
    }

    /// The row, counted from 0.
    pub fn row(self) -> usize {
        usize::from(self.0) / COLUMNS
    }

    /// The position of a sprite that is exactly on this cell.
    pub fn position(self) -> Point {
        Point::new(self.column() as i32 * TILE, self.row() as i32 * TILE)
    }

    /// Call this only for a cell inside the border. The border is stone on every valid map.
    pub(crate) fn neighbour(self, direction: Direction) -> Self {
        let unit = direction.unit();
        Self((i32::from(self.0) + unit.x + unit.y * COLUMNS as i32) as u16)
    }

    /// Returns all four neighbours. The cell must be inside the border.
    pub(crate) fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.neighbour(direction))
    }

    /// Returns the neighbour in `direction`, or `None` at the edge of the map.
    pub(crate) fn beside(self, direction: Direction) -> Option<Self> {
        let unit = direction.unit();
        Self::at(
            self.column().checked_add_signed(unit.x as isize)?,
            self.row().checked_add_signed(unit.y as isize)?,
        )
    }

    /// Returns a line of cells with no diagonal steps. Nothing can slip through a wall that is
    /// drawn with it, and a corridor that is drawn with it can be walked.
    pub(crate) fn line_to(self, to: Self) -> Vec<Self> {
        let across = self.column().abs_diff(to.column());
        let down = self.row().abs_diff(to.row());
        let sideways = if to.column() < self.column() { Direction::Left } else { Direction::Right };
        let upright = if to.row() < self.row() { Direction::Up } else { Direction::Down };
        let mut cells = vec![self];
        let mut cell = self;
        while cell != to {
            let x = cell.column().abs_diff(self.column());
            let y = cell.row().abs_diff(self.row());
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

    pub(crate) fn is_border(self) -> bool {
        [0, COLUMNS - 1].contains(&self.column()) || [0, ROWS - 1].contains(&self.row())
    }

    /// Returns whether this cell is in the square that reaches `radius` tiles from `centre`.
    pub(crate) fn is_within(self, radius: usize, centre: Self) -> bool {
        self.column().abs_diff(centre.column()) <= radius
            && self.row().abs_diff(centre.row()) <= radius
    }

    /// Returns the map's cells in the square that reaches `radius` tiles from this cell.
    pub(crate) fn square(self, radius: usize) -> impl Iterator<Item = Self> {
        let span = move |middle: usize| middle.saturating_sub(radius)..=middle + radius;
        span(self.row())
            .flat_map(move |row| span(self.column()).filter_map(move |x| Self::at(x, row)))
    }
}

/// A value for each cell, read as `grid[cell]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T>([T; COLUMNS * ROWS]);

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self([value; COLUMNS * ROWS])
    }

    pub(crate) fn from_fn(mut value: impl FnMut(Cell) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Cell(index as u16))))
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> + Clone {
        Cell::all().zip(self.0.iter().copied())
    }

    pub(crate) fn count(&self, test: impl Fn(T) -> bool) -> u32 {
        self.0.iter().filter(|&&value| test(value)).count() as u32
    }

    pub(crate) fn cells_where(&self, test: impl Fn(T) -> bool) -> impl Iterator<Item = Cell> {
        self.iter().filter_map(move |(cell, value)| test(value).then_some(cell))
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.0)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.0)]
    }
}
