//! The medals that a level offers, and which of them the player has.

use super::{LevelId, Store};
use crate::text::names::names;
use crate::world::Level;

/// The variants are in the same order as the frames of the medal sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medal {
    Won,
    UnderPar,
    Unhurt,
    BossBeaten,
}

names!(pub Medal { Won "Won", UnderPar "Fast", Unhurt "Not hurt", BossBeaten "Boss beaten" });

impl Store {
    /// Lists the level's medals, and whether the player has each. A siege has stars instead.
    pub fn medals(&self, level: &Level, id: LevelId) -> Vec<(Medal, bool)> {
        if level.siege.is_some() {
            return Vec::new();
        }
        let record = self.record(id);
        // `None` means that the level does not offer this medal.
        let is_earned = |medal| match medal {
            Medal::Won => Some(self.has_won(id)),
            Medal::UnderPar => {
                let was_fast = self.earlier_record(id).is_some_and(|(old, par)| old.beats(par));
                level.rules.par.map(|par| was_fast || record.beats(par))
            }
            Medal::Unhurt => (!level.allows_undo()).then_some(record.unhurt),
            Medal::BossBeaten => level.has_boss().then_some(record.boss_beaten),
        };
        Medal::ALL.into_iter().filter_map(|medal| Some((medal, is_earned(medal)?))).collect()
    }
}
