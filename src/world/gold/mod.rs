//! The tiles of the Gold game: colours, keys, locks, devils, inverters and gold. They are all
//! walls, and any hero uses them by running into them.
//!
//! A hero who walks runs into a tile by facing it with nowhere else to go. A fireball keeps the
//! colour that the hero had when it was cast. A direct hit from a fireball or a sword breaks a
//! brick of that colour, and does nothing to the other tiles here.

pub(super) mod ball;

use super::trigger::ThingId;
use super::{Cell, Event, OnTouch, Requirement, Tile, World};
use crate::text::names::names;
use crate::world::input::{Key, Keys};

/// The colour of a hero, a bucket or a coloured brick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    /// Every hero starts in this colour, and no bucket gives it back.
    #[default]
    LightBlue,
    /// Only an orange hero can take keys and open locks.
    Orange,
    Red,
    Green,
    Purple,
}

names!(pub Colour { LightBlue "light_blue", Orange "orange", Red "red", Green "green", Purple "purple" });

/// What the hero has collected on this level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Inventory {
    pub colour: Colour,
    /// A key opens one lock.
    pub has_key: bool,
    /// A door key opens the exit.
    pub has_door_key: bool,
    pub is_inverted: bool,
}

impl Inventory {
    /// Returns whether running into `tile` removes it from the map.
    pub fn takes(self, tile: Tile, coloured_bricks_left: u32) -> bool {
        let OnTouch::Take { needs, .. } = tile.properties().touch else { return false };
        match needs {
            Requirement::Nothing => true,
            Requirement::Colour(colour) => colour == self.colour,
            Requirement::NoKeyYet => self.colour == Colour::Orange && !self.has_key,
            Requirement::Key => self.colour == Colour::Orange && self.has_key,
            Requirement::NoColouredBricks => coloured_bricks_left == 0,
            Requirement::DoorKey => self.has_door_key,
        }
    }

    /// Returns the keys with left and right swapped, if an inverter is active.
    pub(super) fn steer(self, keys: Keys) -> Keys {
        if !self.is_inverted {
            return keys;
        }
        let swapped = |key: Key| match key {
            Key::Left => Key::Right,
            Key::Right => Key::Left,
            other => other,
        };
        keys.oldest_first().map(swapped).collect()
    }
}

impl World {
    /// Handles the hero running into the wall at `cell`.
    pub(super) fn bump(&mut self, cell: Cell) {
        let tile = self.tiles[cell];
        if tile.is_wall() {
            self.note_bump(ThingId::Hero, self.obstacle_id(cell));
        }
        match tile.properties().touch {
            OnTouch::Paint(colour) if colour != self.inventory.colour => {
                self.inventory.colour = colour;
                self.events.push(Event::Touched(tile, cell));
            }
            OnTouch::Hurt if self.can_be_hurt() => {
                self.record_damage(1);
                self.events.push(Event::Touched(tile, cell));
            }
            OnTouch::Take { .. } if self.inventory.takes(tile, self.coloured_bricks_left) => {
                self.take_tile(cell)
            }
            OnTouch::Nothing
            | OnTouch::Push
            | OnTouch::Paint(_)
            | OnTouch::Hurt
            | OnTouch::Take { .. } => {}
        }
    }

    /// Returns whether light blue bricks are left that the hero can never take. Unlike
    /// `is_unwinnable`, this also works on a level whose triggers open walls.
    pub(crate) fn has_lost_light_blue(&self) -> bool {
        let brick = Tile::ColouredBrick(Colour::LightBlue);
        let is_removed_later =
            self.level.rules.tile_changes().any(|change| self.tiles[change.cell] == brick);
        self.inventory.colour != Colour::LightBlue
            && self.gold_left > 0
            && self.fireballs.is_empty()
            && !is_removed_later
            && !self.level.cast.has_own_mechanics
            && self.level.goals().next().is_none()
            && self.tiles.count(|tile| tile == brick) > 0
    }

    pub(super) fn count_collectibles(&mut self) {
        self.coloured_bricks_left = self.tiles.count(|tile| matches!(tile, Tile::ColouredBrick(_)));
        self.gold_left = self.tiles.count(|tile| tile == Tile::Gold);
    }

    /// Updates the counts after a trigger has replaced the tile `old` with `new`.
    pub(super) fn recount_collectibles(&mut self, old: Tile, new: Tile) {
        let is_brick = |tile| u32::from(matches!(tile, Tile::ColouredBrick(_)));
        let is_gold = |tile| u32::from(tile == Tile::Gold);
        self.coloured_bricks_left = self.coloured_bricks_left + is_brick(new) - is_brick(old);
        self.gold_left = self.gold_left + is_gold(new) - is_gold(old);
    }

    pub(super) fn take_tile(&mut self, cell: Cell) {
        let tile = self.tiles[cell];
        self.note_taking(cell);
        self.set_tile(cell, Tile::Floor);
        self.score = self.score.saturating_add(tile.points());
        self.events.push(Event::Touched(tile, cell));
        match tile {
            Tile::ColouredBrick(_) => self.coloured_bricks_left -= 1,
            Tile::Key => self.inventory.has_key = true,
            Tile::Lock => self.inventory.has_key = false,
            Tile::Inverter => self.inventory.is_inverted = !self.inventory.is_inverted,
            Tile::Gold => self.gold_left -= 1,
            // Any other tile only gives points.
            _ => {}
        }
    }
}
