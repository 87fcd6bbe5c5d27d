//! The ball: a hero that bounces up and down by itself, and is steered left and right.

use super::{Cell, Direction, Event, Point, TILE, Ticks, World};
use crate::input::Keys;

const SPEED: i32 = 2;
/// It is 15 px across: this many to each side of its middle pixel.
pub(super) const RADIUS: i32 = 7;
/// Its middle pixel, from its sprite's corner.
pub(super) const MIDDLE: Point = Point::new(9, 9);
/// How long it flies back from something it was steered into. Short enough that a ball steered
/// along a wall always finds a gap two tiles high.
const RECOIL: Ticks = Ticks(4);

/// The tile that holds a pixel.
pub(super) fn cell_at(pixel: Point) -> Cell {
    (pixel - Point::new(TILE / 2, TILE / 2)).cell()
}

impl World {
    /// One axis at a time, so that at a corner it meets one face or the other and never the point.
    pub(super) fn move_ball(&mut self, keys: Keys) {
        let steered = keys.directions().find(|way| way.is_horizontal());
        if self.wizard.recoil.is_running() {
            self.wizard.recoil.count_down();
            self.roll(self.wizard.facing.opposite());
        } else if let Some(way) = steered {
            self.wizard.facing = way;
            if !self.roll(way) {
                self.wizard.recoil = RECOIL;
            }
        }
        if !self.roll(self.wizard.bounce) {
            self.wizard.bounce = self.wizard.bounce.opposite();
        }
    }

    /// A pixel at a time. Returns whether it went all the way.
    fn roll(&mut self, way: Direction) -> bool {
        for _ in 0..SPEED {
            let front = (self.wizard.position + MIDDLE).moved(way, RADIUS + 1);
            // Of two walls side by side it meets one: that which its middle is heading for.
            let edge = [0, -RADIUS, RADIUS].map(|aside| cell_at(front.moved(way.turned(), aside)));
            if let Some(wall) = edge.into_iter().find(|&cell| self.tiles[cell].is_wall()) {
                self.events.push(Event::Bounced);
                self.bump(wall);
                return false;
            }
            self.wizard.position = self.wizard.position.moved(way, 1);
        }
        true
    }
}
