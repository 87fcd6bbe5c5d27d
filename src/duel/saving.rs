//! A duel as an entry in the list of saved games.

use super::{Duel, DuelSetup, Player};
use crate::store::{Document, GameKind, OldGame, Origin, SavedGame};

impl SavedGame {
    pub fn of_duel(origin: Origin, duel: &Duel) -> Self {
        let DuelSetup { pack, level, players, .. } = &duel.start;
        let rival = match players.iter().find(|&&player| player != Player::Human) {
            Some(rival) => format!("vs {}", rival.shown_name()),
            None => "for two".into(),
        };
        let friend = duel.friends_seat();
        let (kind, stage) = match duel.phase.active_seat() {
            None => (GameKind::FinishedDuel, "finished"),
            Some(seat) if Some(seat) == friend => (GameKind::Duel, "their turn"),
            Some(_) => (GameKind::Duel, "your turn"),
        };
        let map = pack.level(*level).and_then(|level| level.name.clone());
        let place =
            format!("round {}, {stage}, {}", duel.round, map.unwrap_or(format!("map {level}")));
        let name = format!("{} {rival}", origin.name_of(pack));
        let mut game = Self::new(kind, name, place, origin);
        game.level = *level;
        game.match_id = friend.map(|_| duel.id().0);
        game.with_document(Document::Duel(Box::new(duel.clone())))
    }
}

/// Makes the entry for a match that release 864d2e6 saved. Pass this function to `Store::open`.
///
/// That release saved a duel with a friend twice. The result is `None` for the extra copy.
pub(crate) fn upgrade_old_match(old: &OldGame, text: &str) -> Result<Option<SavedGame>, String> {
    let duel = Duel::from_bytes(text.as_bytes())?;
    let main_copy = old.text_of_other_game(format!("match-{}", duel.id()));
    let main_copy = main_copy.and_then(|text| Duel::from_bytes(text.as_bytes()).ok());
    if main_copy.is_some_and(|main| main.history.starts_with(&duel.history)) {
        return Ok(None);
    }
    Ok(Some(SavedGame::of_duel(old.origin(&duel.start.pack), &duel)))
}
