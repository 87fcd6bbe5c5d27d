//! The knight's sword.

use crate::world::{Direction, Effect, Event, Gremlin, Point, TILE, World};

/// The distance from the knight's centre to an enemy's centre, in pixels.
const SWORD_REACH: i32 = 38;
/// The sword's arc reaches this many pixels behind the knight, so it is just over a half circle.
const SWORD_BACKSWING: i32 = 6;

impl World {
    /// Hits every enemy and shot in the arc around `aim_vector`. It also hits the tile in front.
    pub(in crate::world) fn swing_sword(&mut self, direction: Direction, aim_vector: Point) {
        let dot =
            |a: Point, b: Point| i64::from(a.x) * i64::from(b.x) + i64::from(a.y) * i64::from(b.y);
        let backswing = i64::from(SWORD_BACKSWING) * dot(aim_vector, aim_vector).isqrt();
        let at = self.wizard.position;
        let reach = self.wizard.boosts.range(SWORD_REACH);
        let tiles = self.tiles.clone();
        let is_in_arc = |target: Point, radius: i32| {
            at.distance_squared(target) <= (reach + radius).pow(2)
                && dot(target - at, aim_vector) >= -backswing
                && tiles.has_clear_corner_path(at.cell(), target.cell())
        };
        self.events.push(Event::Swung { at, direction });
        self.destroy_slime(|slime| is_in_arc(slime.position, 0));
        let ahead = at.moved(direction, TILE).cell();
        self.hit_tile(ahead, Some(self.inventory.colour));
        if self.has(Effect::Blast) {
            self.blast(ahead);
        } else {
            let level = self.level.clone();
            let radius = |enemy: &Gremlin| level.breed(enemy.breed).extra_radius();
            self.hit_enemies(|enemy| is_in_arc(enemy.position, radius(enemy)), Some(direction));
        }
    }
}
