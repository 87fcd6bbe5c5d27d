//! The ball: a hero that bounces up and down by itself, and is steered left and right.

use super::{Cell, Direction, Event, Point, TILE, Ticks, Tile, Touch, World};
use crate::world::input::Keys;

const SPEED: i32 = 2;
/// It is 15 px across: this many to each side of its middle pixel.
pub(super) const RADIUS: i32 = 7;
/// Its middle pixel, from its sprite's corner.
pub(super) const MIDDLE: Point = Point::new(9, 9);
/// How long it flies back from something it was steered into. Short enough that a ball steered
/// along a wall always finds a gap.
const RECOIL: Ticks = Ticks(4);

/// The tile that holds a pixel.
pub(super) fn cell_at(pixel: Point) -> Cell {
    (pixel - Point::new(TILE / 2, TILE / 2)).cell()
}

/// How a move of the ball ended.
enum Roll {
    Free,
    /// Its middle met a wall.
    HeadOn,
    /// Only its rim did: the way round that corner, and what it was.
    Glancing(Direction, Tile),
}

impl World {
    /// One axis at a time, so that it can never slip between two corners.
    pub(super) fn move_ball(&mut self, keys: Keys) {
        let sideways = self.move_sideways(keys);
        match self.roll(self.wizard.bounce) {
            Roll::Free => {}
            // It rolls off a bare corner into the gap beside it, unless it is driven the other way.
            Roll::Glancing(round, wall)
                if wall.nature().touch == Touch::Nothing && sideways != Some(round.opposite()) =>
            {
                _ = self.roll(round)
            }
            _ => self.turn(self.wizard.bounce.opposite()),
        }
    }

    /// Returns the way that it tried to go.
    fn move_sideways(&mut self, keys: Keys) -> Option<Direction> {
        if self.wizard.recoil.is_running() {
            self.wizard.recoil.count_down();
            self.roll(self.wizard.facing.opposite());
            return Some(self.wizard.facing.opposite());
        }
        self.wizard.facing = keys.directions().find(|way| way.is_horizontal())?;
        match self.roll(self.wizard.facing) {
            Roll::Free => {}
            Roll::HeadOn => {
                self.wizard.recoil = RECOIL;
                self.events.push(Event::Bounced);
            }
            // A corner turns it towards the gap, so that entering one needs no exact timing.
            Roll::Glancing(round, _) => self.turn(round),
        }
        Some(self.wizard.facing)
    }

    fn turn(&mut self, way: Direction) {
        if self.wizard.bounce != way {
            self.wizard.bounce = way;
            self.events.push(Event::Bounced);
        }
    }

    /// A pixel at a time. Of two walls side by side it meets the one that its middle is heading for.
    fn roll(&mut self, way: Direction) -> Roll {
        let side = way.turned();
        for _ in 0..SPEED {
            let front = (self.wizard.position + MIDDLE).moved(way, RADIUS + 1);
            for (aside, round) in
                [(0, None), (-RADIUS, Some(side)), (RADIUS, Some(side.opposite()))]
            {
                let cell = cell_at(front.moved(side, aside));
                let tile = self.tiles[cell];
                if tile.is_wall() {
                    self.bump(cell);
                    return round.map_or(Roll::HeadOn, |round| Roll::Glancing(round, tile));
                }
            }
            self.wizard.position = self.wizard.position.moved(way, 1);
        }
        Roll::Free
    }
}
