//! The chest. A hero who cannot hurt the guardian yet raids for a chest of gold instead.

use super::{Dungeon, Leg};
use crate::assets::sprite::Sprite;
use crate::pack::duel::DuelSettings;
use crate::pack::symbols::Thing;
use crate::world::{Cell, Level, Task, Tile};

/// The chest is more than this many tiles from every guardian.
const SAFE_DISTANCE: usize = 7;

impl Dungeon {
    /// Where the chest is for a raider with this attack, if there is one. In round 1 it is halfway
    /// to the guardian. It is further along the route in round 2, and furthest from round 3.
    pub fn chest(&self, attack: u32, terms: &DuelSettings, round: u32) -> Option<Cell> {
        if terms.chest_gold == 0 || attack >= self.attack_needed() {
            return None;
        }
        let level = &self.starting_level;
        let is_safe = |cell: Cell| {
            let mut guardians = level.enemies.iter().filter(|enemy| level.breed(enemy.1).guards);
            !guardians.any(|&(guardian, _)| cell.is_within(SAFE_DISTANCE, guardian))
        };
        let last_safe = self.way_in.iter().rposition(|&cell| is_safe(cell)).unwrap_or(0);
        let quarters = (round as usize + 1).min(4);
        let route = &self.way_in[..=last_safe * quarters / 4];
        // If the route has no free and safe cell, the chest is at the exit, behind the guardian.
        let is_free = |cell: Cell| self.things[cell] == Thing::FLOOR && cell != level.start;
        let place = route.iter().copied().rfind(|&cell| is_free(cell) && is_safe(cell));
        Some(place.unwrap_or(self.exit))
    }

    /// Makes the only level of a raid for the chest. The chest is its exit, and is never locked.
    pub(super) fn level_with_chest(&self, chest: Cell) -> Level {
        let mut level = self.level(Leg::Away);
        level.tiles[self.exit] = Tile::Floor;
        level.tiles[chest] = Tile::Exit;
        level.rules.exit_sprite = Some(Sprite::Chest);
        level.rules.win_requires = Default::default();
        for breed in &mut level.breeds {
            breed.guards = false;
        }
        level.work_out_facts();
        level.tasks.retain(|&task| task == Task::Leave);
        level
    }
}
