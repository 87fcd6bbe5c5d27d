//! What the dungeon game and the duel add to the classic rules.

pub(super) mod angled_dash;
pub(super) mod boss;
pub(super) mod light;
mod sword;
pub(super) mod traps;
