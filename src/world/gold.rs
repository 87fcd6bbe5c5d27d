//! Gold's tiles: colours, keys, locks, devils, inverters and gold. They are all walls, and any hero
//! meets them by running into them.

use super::{Cell, Direction, Event, Tile, World};
use crate::input::{Key, Keys};

/// The colour of a hero, a bucket or a coloured brick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    /// Every hero starts so, and no bucket gives it back.
    #[default]
    LightBlue,
    /// The colour for keys and locks.
    Orange,
    Red,
    Green,
    Purple,
}

impl Colour {
    pub(crate) const ALL: [Self; 5] =
        [Self::LightBlue, Self::Orange, Self::Red, Self::Green, Self::Purple];

    /// Its name in legends and in the state line.
    pub fn name(self) -> &'static str {
        ["light_blue", "orange", "red", "green", "purple"][self as usize]
    }
}

/// What the hero has gathered on this level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Inventory {
    pub colour: Colour,
    /// For a lock.
    pub has_key: bool,
    /// For the exit.
    pub has_door_key: bool,
    pub is_inverted: bool,
}

impl Inventory {
    /// Whether running into `tile` takes it off the map.
    pub fn takes(self, tile: Tile, coloured_bricks_left: u32) -> bool {
        match tile {
            Tile::ColouredBrick(colour) => colour == self.colour,
            Tile::Key => self.colour == Colour::Orange && !self.has_key,
            Tile::Lock => self.colour == Colour::Orange && self.has_key,
            Tile::Gold => coloured_bricks_left == 0,
            Tile::Inverter => true,
            _ => false,
        }
    }

    /// The keys as they act on the hero.
    pub(super) fn steer(self, keys: Keys) -> Keys {
        let swapped =
            |key: Key| key.direction().filter(|way| way.is_horizontal()).map(Direction::opposite);
        if self.is_inverted {
            keys.oldest_first().map(|key| swapped(key).map_or(key, Key::towards)).collect()
        } else {
            keys
        }
    }
}

fn points(tile: Tile) -> u32 {
    match tile {
        Tile::ColouredBrick(_) => 2,
        Tile::Inverter => 3,
        Tile::Gold => 10,
        _ => 5,
    }
}

impl World {
    /// The hero has run into the wall at `cell`.
    pub(super) fn bump(&mut self, cell: Cell) {
        let tile = self.tiles[cell];
        match tile {
            Tile::Bucket(colour) if colour != self.inventory.colour => {
                self.inventory.colour = colour;
                self.events.push(Event::Met(tile, cell));
            }
            Tile::Devil if self.can_be_hurt() => {
                self.threaten(1);
                self.events.push(Event::Met(tile, cell));
            }
            _ if self.inventory.takes(tile, self.coloured_bricks_left) => self.take(cell),
            _ => {}
        }
    }

    pub(super) fn take(&mut self, cell: Cell) {
        let tile = self.tiles[cell];
        self.set_tile(cell, Tile::Floor);
        self.score += points(tile);
        self.events.push(Event::Met(tile, cell));
        match tile {
            Tile::Key | Tile::Lock => self.inventory.has_key ^= true,
            Tile::Inverter => self.inventory.is_inverted ^= true,
            Tile::Gold => self.gold_left -= 1,
            _ => self.coloured_bricks_left -= 1,
        }
        if tile == Tile::Gold && self.gold_left == 0 && !self.level.has(Tile::Exit) {
            self.win();
        }
    }
}
