//! The kinds of tile, and how a brick crumbles.

use super::{Cell, Colour, Direction, Event, Grid, Ticks, World};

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

    /// A wall that a hero of its colour takes.
    ColouredBrick(Colour),
    /// A wall that gives the hero its colour.
    Bucket(Colour),
    /// A wall that an orange hero takes, to open one lock with.
    Key,
    /// A wall that an orange hero opens with a key.
    Lock,
    /// A wall that hurts.
    Devil,
    /// A wall that is taken, and swaps left and right.
    Inverter,
    /// A wall that is taken once the coloured bricks are gone.
    Gold,

    /// A heart to pick up.
    Heart,
    /// The key to the exit, to pick up.
    DoorKey,
    /// Floor that hurts on a rhythm.
    Spikes,
    /// Floor that hurts on a rhythm, which runs along a row of them.
    FireJet,
    /// A slamming wall while it is open.
    SlamWall,
    /// A slamming wall while it is shut.
    Slammed,
    /// A wall that can be pushed.
    Crate,
    /// A wall that breaks, and may leave a heart.
    Barrel,
    /// A barrel with the door key in it.
    KeyBarrel,
}

impl Tile {
    /// Whether it stops the hero, enemies and shots.
    pub fn is_wall(self) -> bool {
        !matches!(
            self,
            Self::Floor | Self::Exit | Self::Pad | Self::Door | Self::Heart | Self::DoorKey
        ) && !self.is_trap()
    }

    /// Whether it is one of the tiles in `gold.rs`.
    pub(crate) fn is_golds(self) -> bool {
        matches!(
            self,
            Self::ColouredBrick(_)
                | Self::Bucket(_)
                | Self::Key
                | Self::Lock
                | Self::Devil
                | Self::Inverter
                | Self::Gold
        )
    }

    pub(crate) fn is_trap(self) -> bool {
        matches!(self, Self::Spikes | Self::FireJet | Self::SlamWall)
    }

    /// A barrel counts, for what may be in it.
    pub(crate) fn is_trap_or_item(self) -> bool {
        self.is_trap() || self.holds_door_key() || matches!(self, Self::Heart | Self::Barrel)
    }

    pub(crate) fn holds_door_key(self) -> bool {
        matches!(self, Self::DoorKey | Self::KeyBarrel)
    }

    pub(crate) fn is_brick(self) -> bool {
        matches!(self, Self::Brick | Self::RuneBrick)
    }
}

impl Grid<Tile> {
    /// Whether no wall stands between two cells, going by one corner or the other.
    pub(super) fn has_way_round(&self, from: Cell, to: Cell) -> bool {
        let is_clear = |corner: Cell| {
            from.line_to(corner)
                .into_iter()
                .chain(corner.line_to(to))
                .all(|cell| [from, to].contains(&cell) || !self[cell].is_wall())
        };
        [Cell::new(from.column(), to.row()), Cell::new(to.column(), from.row())]
            .into_iter()
            .any(is_clear)
    }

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
        self.tiles.count(Tile::is_brick) as usize
    }

    /// Every change to the map goes through here, because it may open or close a path.
    pub(super) fn set_tile(&mut self, cell: Cell, tile: Tile) {
        self.tiles[cell] = tile;
        self.trail.forget();
    }

    /// What a fireball or a sword does to a tile. Only a direct hit has a colour.
    pub(super) fn strike_tile(&mut self, cell: Cell, colour: Option<Colour>) {
        let tile = self.tiles[cell];
        match tile {
            Tile::Barrel | Tile::KeyBarrel => self.break_barrel(cell),
            Tile::ColouredBrick(own) if Some(own) == colour => self.take(cell),
            _ => {}
        }
        if tile.is_brick() {
            self.set_tile(cell, Tile::Crumbling);
            self.crumbling.push(Crumbling { cell, left: Crumbling::TIME });
            self.events.push(Event::BrickHit(cell));
        }
        if tile == Tile::RuneBrick {
            self.gremlins
                .iter_mut()
                .for_each(|gremlin| gremlin.freeze_until(self.age.after(RUNE_FREEZE)));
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
