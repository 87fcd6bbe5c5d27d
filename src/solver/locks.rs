//! Decides which locks are worth a key.

use crate::world::{Cell, OpenLocks, Tile, World};
use std::collections::HashMap;

/// With more shut locks than this, checking each is too slow, so all are assumed to be useful.
const MAX_LOCKS_CHECKED: usize = 16;

/// A cache that stores, for each set of open locks, whether too few keys are left.
#[derive(Default)]
pub(super) struct Locks(HashMap<OpenLocks, bool>);

impl Locks {
    /// Returns the locks that would waste the hero's key, or `None` if a key was already wasted.
    pub fn wasteful(&mut self, world: &World) -> Option<Vec<Cell>> {
        let level = &world.level;
        let (shut, open): (OpenLocks, OpenLocks) =
            level.locks().partition(|&lock| world.tiles[lock] == Tile::Lock);
        if !(1..=MAX_LOCKS_CHECKED).contains(&shut.len()) || !level.is_decided_by_map() {
            return Some(Vec::new());
        }
        let mut lacks_keys = |open: OpenLocks| {
            *self.0.entry(open).or_insert_with_key(|open| level.lacks_keys_to_win(open))
        };
        if lacks_keys(open.clone()) {
            return None;
        }
        if !world.inventory.has_key {
            return Some(Vec::new());
        }
        let is_wasteful = |&lock: &Cell| {
            let mut more = open.clone();
            more.insert(lock);
            lacks_keys(more)
        };
        Some(shut.into_iter().filter(is_wasteful).collect())
    }
}
