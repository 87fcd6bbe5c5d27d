//! Darkness, and what can be seen in it. No rule depends on this module. Only the drawing code and
//! the computer player use it.

use crate::world::{Cell, Gremlin, Point, Random, Shot, TILE, Ticks, Tile, World};

const TORCH_REACH: i32 = 4 * TILE;
/// The computer player sees nothing beyond this distance, even in full light.
const VIEW_DISTANCE: i32 = 9 * TILE;

/// The enemies and shots that could be seen at one moment.
pub(crate) struct EnemySnapshot {
    at: Ticks,
    gremlins: Vec<Gremlin>,
    slimes: Vec<Shot>,
}

impl World {
    /// Returns the position and radius of each light on a dark level.
    pub(crate) fn lights(&self) -> impl Iterator<Item = (Point, i32)> {
        let own = self
            .level
            .rules
            .darkness
            .filter(|_| self.has_hero())
            .map(|reach| (self.wizard.position, reach));
        let shining = |cell: &Cell| {
            (cell.position(), if self.tiles[*cell] == Tile::Exit { TILE * 2 } else { TORCH_REACH })
        };
        let light_cells =
            self.level.light_cells.iter().filter(|&&cell| self.tiles[cell].gives_light());
        own.into_iter().chain(light_cells.map(shining))
    }

    pub(crate) fn is_lit(&self, at: Point) -> bool {
        self.level.rules.darkness.is_none()
            || self.lights().any(|(light, reach)| light.distance_squared(at) <= reach.pow(2))
    }

    pub(crate) fn snapshot(&self) -> EnemySnapshot {
        let sees = |at: Point| {
            self.wizard.position.distance_squared(at) <= VIEW_DISTANCE.pow(2) && self.is_lit(at)
        };
        EnemySnapshot {
            at: self.age,
            gremlins: self.gremlins.iter().filter(|enemy| sees(enemy.position)).cloned().collect(),
            slimes: self.slimes.iter().filter(|slime| sees(slime.position)).copied().collect(),
        }
    }

    /// Returns a copy with only the enemies of an earlier snapshot, moved to where they would be
    /// now.
    pub(crate) fn predicted_from(&self, snapshot: &EnemySnapshot, random: Random) -> Self {
        let mut guess = self.clone();
        guess.random = random;
        guess.gremlins.clone_from(&snapshot.gremlins);
        guess.slimes.clone_from(&snapshot.slimes);
        for _ in snapshot.at.0..self.age.0 {
            guess.move_enemies();
            guess.move_slimes();
            guess.remove_slimes_in_walls();
        }
        guess
    }
}
