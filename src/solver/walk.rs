//! Walks through a level with damage turned off. Unlike a flood fill, this proves that each key can
//! be reached before its door, and that the crates can be moved.

use super::cost_map::CostMaps;
use crate::world::input::{Key, Keys};
use crate::world::{Cell, Level, Random, Ticks, World};
use std::sync::Arc;

/// Why a walk did not reach the end of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WalkError {
    Blocked,
    TooLong,
}

/// Returns the cells that the hero crosses to win within `limit`. Enemies are left out.
pub(crate) fn walk_through(level: &Level, limit: Ticks) -> Result<Vec<Cell>, WalkError> {
    let mut world = World::new(Arc::new(level.without_enemies()), None, Random::new(0));
    world.wizard.invulnerable_time = limit;
    let mut cost_maps = CostMaps::default();
    let mut route = Vec::new();
    let mut keys = Keys::NONE;
    let mut standing = Ticks::ZERO;
    for _ in 0..limit.0 {
        if let Some(cell) = world.wizard.position.whole_cell() {
            standing.count_up();
            if route.last() != Some(&cell) {
                route.push(cell);
                standing = Ticks::ZERO;
            }
            let direction = cost_maps.of(&world).and_then(|cost_map| cost_map.direction(&world));
            let direction = direction.ok_or(WalkError::Blocked)?;
            if standing > Ticks::seconds(1).after(level.rules.wizard_cooldown) {
                return Err(WalkError::Blocked);
            }
            keys = Keys::NONE.with(Key::towards(direction));
            if world.tiles[cell.neighbour(direction)].is_breakable() {
                keys = keys.with(Key::Fire);
            }
        }
        world.update(keys);
        if world.is_won {
            route.push(world.wizard.position.cell());
            return Ok(route);
        }
    }
    Err(WalkError::TooLong)
}
