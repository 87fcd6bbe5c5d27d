//! The kinds of tile, and how a brick crumbles.

use super::{Cell, Direction, Event, Grid, Ticks, World};

const CRUMBLE_IMAGES: u32 = 4;
const TICKS_PER_IMAGE: u32 = 4;
const RUNE_FREEZE: Ticks = Ticks::seconds(5);

/// What stands on one cell of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Plain floor.
    Floor,
    /// A wall that nothing breaks.
    Stone,
    /// A wall that a fireball breaks.
    Brick,
    /// A brick that freezes every enemy when it is hit.
    RuneBrick,
    /// A brick that has been hit, and is a wall until it has fallen.
    Crumbling,
    /// The way out of the level.
    Exit,
    /// Where power-ups appear.
    Pad,
    /// A teleport door.
    Door,
}

impl Tile {
    /// Whether it stops the wizard, enemies and shots.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Stone | Self::Brick | Self::RuneBrick | Self::Crumbling)
    }

    pub(crate) fn is_brick(self) -> bool {
        matches!(self, Self::Brick | Self::RuneBrick)
    }

    /// Whether it is a wall that nothing the player does can remove.
    pub(crate) fn is_permanent(self) -> bool {
        self == Self::Stone
    }
}

impl Grid<Tile> {
    pub(crate) fn is_open(&self, from: Cell, direction: Direction) -> bool {
        !self[from.neighbour(direction)].is_wall()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crumbling {
    pub cell: Cell,
    left: Ticks,
}

impl Crumbling {
    const TIME: Ticks = Ticks(CRUMBLE_IMAGES * TICKS_PER_IMAGE);

    /// Which of the four images shows, from 0.
    pub fn image(self) -> usize {
        ((Self::TIME.0 - self.left.0) / TICKS_PER_IMAGE) as usize
    }
}

impl World {
    /// How many bricks have not been hit yet, rune bricks included.
    pub fn bricks(&self) -> usize {
        self.tiles.cells_where(Tile::is_brick).count()
    }

    /// Every change to the map goes through here, because it may open or close a path.
    pub(super) fn set_tile(&mut self, cell: Cell, tile: Tile) {
        self.tiles[cell] = tile;
        self.trail.forget();
    }

    /// What a fireball does to a tile.
    pub(super) fn strike_tile(&mut self, cell: Cell) {
        let tile = self.tiles[cell];
        if tile.is_brick() {
            self.set_tile(cell, Tile::Crumbling);
            self.crumbling.push(Crumbling { cell, left: Crumbling::TIME });
            self.events.push(Event::BrickHit(cell));
        }
        if tile == Tile::RuneBrick {
            self.gremlins.iter_mut().for_each(|gremlin| gremlin.freeze(RUNE_FREEZE));
            self.events.push(Event::RuneHit(cell));
        }
    }

    pub(super) fn crumble_bricks(&mut self) {
        self.crumbling.iter_mut().for_each(|brick| brick.left.count_down());
        // All take equally long, so they fall in the order they were hit.
        while self.crumbling.first().is_some_and(|brick| !brick.left.is_running()) {
            let fallen = self.crumbling.remove(0);
            self.set_tile(fallen.cell, Tile::Floor);
        }
    }
}
