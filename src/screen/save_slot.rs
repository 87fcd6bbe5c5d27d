//! Which of the saved games is the one being played.

use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::{GameId, GameKind, Origin, SavedGame, Store};

/// The entry that the game was loaded from or last saved to. It is empty before the first save.
#[derive(Clone, Default)]
pub(crate) struct SaveSlot(Option<(GameId, Origin)>);

impl SaveSlot {
    pub fn of(saved: &SavedGame) -> Self {
        Self(Some((saved.id.clone(), saved.origin.clone())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn holds(&self, id: &GameId) -> bool {
        self.0.as_ref().is_some_and(|(own, _)| own == id)
    }

    /// None if the game has not been saved, or if its entry has been replaced or deleted since.
    pub fn game<'s>(&self, store: &'s Store) -> Option<&'s SavedGame> {
        store.game(&self.0.as_ref()?.0)
    }

    /// The other saved games that can be continued, the newest first.
    pub fn other_games<'s>(&self, store: &'s Store) -> impl Iterator<Item = &'s SavedGame> {
        store.games().iter().filter(|game| game.kind != GameKind::Damaged && !self.holds(&game.id))
    }

    pub fn newest_other_game<'s>(
        &self,
        source: &Source,
        pack: &Pack,
        store: &'s Store,
    ) -> Option<&'s SavedGame> {
        let origin = Origin::of(source, pack);
        self.other_games(store)
            .find(|game| game.origin == origin && game.kind != GameKind::FinishedDuel)
    }

    /// A game keeps the origin of its first save, even while its pack is in the trash.
    pub fn origin(&self, source: &Source, pack: &Pack) -> Origin {
        match &self.0 {
            Some((_, origin)) => origin.clone(),
            None => Origin::of(source, pack),
        }
    }

    pub fn save(&mut self, game: SavedGame, store: &mut Store) {
        let earlier = std::mem::replace(self, Self::of(&game));
        store.save_game(game, earlier.0.map(|(id, _)| id));
    }

    pub fn delete(&mut self, store: &mut Store) {
        if let Some((id, _)) = self.0.take() {
            store.delete_game(id);
        }
    }
}
