//! The ball: a hero that bounces up and down by itself, and is steered left and right.
//!
//! - The ball is 15 pixels wide, and starts by going up. It moves 2 pixels a tick on each axis.
//! - It bounces off every tile that it touches, even one that it takes. It bounces 8 pixels back
//!   from a wall beside it.
//! - If it meets two tiles side by side, it touches only the one that its centre is heading for.
//! - If only its edge meets a corner, it is guided into the gap. From the side, it turns up or
//!   down. From above or below, it rolls off stone or brick, unless the player steers against
//!   that.
//! - It wins when its centre is on an open exit.

use crate::world::input::Keys;
use crate::world::{Cell, Direction, Event, OnTouch, Point, Ticks, Tile, World};

const SPEED: i32 = 2;
/// The ball is 15 pixels wide: a centre pixel, and this many on each side.
pub(in crate::world) const RADIUS: i32 = 7;
/// The offset of the ball's centre pixel from the corner of its sprite.
pub(in crate::world) const MIDDLE: Point = Point::new(9, 9);
/// How long the ball flies back after it is steered into a wall. This is short enough that a ball
/// steered along a wall always finds a gap.
const RECOIL: Ticks = Ticks(4);

/// How a move of the ball ended.
enum BallMove {
    Free,
    /// The ball's centre hit a wall.
    Wall,
    /// The ball's edge hit a corner. This holds the direction around the corner, and the tile.
    Corner(Direction, Tile),
}

impl World {
    /// Moves the ball one axis at a time, so that it can never slip between two corners.
    pub(in crate::world) fn move_ball(&mut self, keys: Keys) {
        let horizontal = self.move_sideways(keys);
        match self.roll(self.wizard.bounce) {
            BallMove::Free => {}
            // The ball rolls off a plain corner into the gap, unless it is steered the other way.
            BallMove::Corner(around, wall)
                if wall.properties().touch == OnTouch::Nothing
                    && horizontal != Some(around.opposite()) =>
            {
                _ = self.roll(around)
            }
            _ => self.turn(self.wizard.bounce.opposite()),
        }
    }

    /// Returns the direction in which the ball tried to move.
    fn move_sideways(&mut self, keys: Keys) -> Option<Direction> {
        if self.wizard.recoil.is_running() {
            self.wizard.recoil.count_down();
            self.roll(self.wizard.facing.opposite());
            return Some(self.wizard.facing.opposite());
        }
        self.wizard.facing = keys.directions().find(|direction| direction.is_horizontal())?;
        match self.roll(self.wizard.facing) {
            BallMove::Free => {}
            BallMove::Wall => {
                self.wizard.recoil = RECOIL;
                self.events.push(Event::Bounced);
            }
            // A corner turns the ball towards the gap, so entering a gap needs no exact timing.
            BallMove::Corner(around, _) => self.turn(around),
        }
        Some(self.wizard.facing)
    }

    fn turn(&mut self, direction: Direction) {
        if self.wizard.bounce != direction {
            self.wizard.bounce = direction;
            self.events.push(Event::Bounced);
        }
    }

    /// Moves the ball one pixel at a time. Of two adjacent walls, it hits the one ahead of its
    /// centre.
    fn roll(&mut self, direction: Direction) -> BallMove {
        let side = direction.perpendicular();
        for _ in 0..SPEED {
            let front = (self.wizard.position + MIDDLE).moved(direction, RADIUS + 1);
            for (offset, around) in
                [(0, None), (-RADIUS, Some(side)), (RADIUS, Some(side.opposite()))]
            {
                let cell = Cell::under(front.moved(side, offset));
                let tile = self.tiles[cell];
                if tile.is_wall() {
                    self.bump(cell);
                    return around.map_or(BallMove::Wall, |around| BallMove::Corner(around, tile));
                }
            }
            self.wizard.position = self.wizard.position.moved(direction, 1);
        }
        BallMove::Free
    }
}
