//! A dash towards the pointer, at any angle.
//!
//! The hero still moves from tile to tile, along the steps that stay closest to the straight line.
//! So walls, items and triggers work as they do for a walk. Only the drawing follows the line.

use crate::world::{Cell, Direction, MoveState, Point, TILE, World};

/// Every step of a dash goes closer to its target, so no dash has more steps than this.
const MAX_STEPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AngledDash {
    from: Cell,
    target: Cell,
    /// Where the dash will stop. This is `target`, unless a wall is in the way.
    end: Cell,
}

impl AngledDash {
    /// Returns the closest of the 4 directions.
    pub fn direction(self) -> Direction {
        self.from.position().direction_to(self.target.position())
    }

    /// Returns where to draw a hero who has come as far as `position`.
    pub fn drawn_at(self, position: Point) -> Point {
        let start = self.from.position();
        let length = |vector: Point| vector.x.abs() + vector.y.abs();
        let line = self.end.position() - start;
        let whole = length(line).max(1);
        let done = length(position - start).min(whole);
        start + Point::new(line.x * done / whole, line.y * done / whole)
    }

    /// Returns a number that grows with the distance from `cell` to the straight line.
    fn distance_from_line(self, cell: Cell) -> i32 {
        let line = self.target.position() - self.from.position();
        let offset = cell.position() - self.from.position();
        (line.x * offset.y - line.y * offset.x).abs()
    }
}

impl World {
    /// Starts a dash of about `tiles` along `aim_vector`. Returns false if walls leave no way.
    pub(in crate::world) fn start_angled_dash(&mut self, aim_vector: Point, tiles: u8) -> bool {
        let from = self.wizard.position.cell();
        // The vector is made longer first, so that a pointer near the hero loses no precision.
        let [x, y] = [aim_vector.x, aim_vector.y].map(|part| i64::from(part) * 100);
        let length = (x * x + y * y).isqrt();
        let reach = i64::from(tiles) * i64::from(TILE);
        let offset = Point::new((x * reach / length) as i32, (y * reach / length) as i32);
        let mut dash = AngledDash { from, target: (from.position() + offset).cell(), end: from };
        for _ in 0..MAX_STEPS {
            let Some(direction) = self.next_dash_step(dash, dash.end) else { break };
            dash.end = dash.end.neighbour(direction);
        }
        if dash.end == from {
            return false;
        }
        self.wizard.jump_to(from);
        self.wizard.facing = dash.direction();
        self.wizard.move_state = MoveState::DashingAtAngle(dash);
        true
    }

    /// Returns the step from `cell`, or `None` at the dash's end. The hero slides along a wall.
    pub(in crate::world) fn next_dash_step(
        &self,
        dash: AngledDash,
        cell: Cell,
    ) -> Option<Direction> {
        let left = dash.target.position() - cell.position();
        Direction::ALL
            .into_iter()
            .filter(|&way| left.along(way) > 0 && self.is_open_for_hero(cell, way))
            .min_by_key(|&way| dash.distance_from_line(cell.neighbour(way)))
    }
}
