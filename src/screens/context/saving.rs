//! The game on the screen, and its entry among the saved games.

use super::Context;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::replay::Run;
use crate::store::{Document, GameId, GameKind, Origin, RunId, SavedGame};

/// The entry that the game on the screen was loaded from or last saved to.
#[derive(Clone)]
pub(crate) struct SaveSlot {
    pub id: GameId,
    origin: Origin,
}

impl SaveSlot {
    pub fn of(saved: &SavedGame) -> Self {
        Self { id: saved.id.clone(), origin: saved.origin.clone() }
    }
}

impl Context {
    /// None if the game has not been saved, or if its entry has been replaced or deleted since.
    pub fn game_on_screen(&self) -> Option<&SavedGame> {
        self.store.game(&self.slot.as_ref()?.id)
    }

    /// The newest saved game, apart from the one on the screen.
    pub fn game_to_continue(&self) -> Option<&SavedGame> {
        self.other_games().next()
    }

    pub fn newest_game_of(&self, source: &Source, pack: &Pack) -> Option<&SavedGame> {
        let origin = Origin::of(source, pack);
        self.other_games().find(|game| game.origin == origin && game.kind != GameKind::FinishedDuel)
    }

    fn other_games(&self) -> impl Iterator<Item = &SavedGame> {
        let on_screen = self.slot.as_ref().map(|slot| &slot.id);
        let games = self.store.games().iter();
        games.filter(move |game| game.kind != GameKind::Damaged && Some(&game.id) != on_screen)
    }

    /// A game keeps the origin of its first save, even while its pack is in the trash.
    pub fn origin(&self, source: &Source, pack: &Pack) -> Origin {
        self.slot.as_ref().map_or_else(|| Origin::of(source, pack), |slot| slot.origin.clone())
    }

    pub fn save_game(&mut self, game: SavedGame) {
        let replaces = self.slot.replace(SaveSlot::of(&game)).map(|slot| slot.id);
        self.store.save_game(game, replaces);
    }

    pub fn delete_game(&mut self, id: GameId) {
        self.slot.take_if(|slot| slot.id == id);
        self.store.delete_game(id);
    }

    /// For a game that is over.
    pub fn delete_game_on_screen(&mut self) {
        if let Some(slot) = self.slot.take() {
            self.store.delete_game(slot.id);
        }
    }

    /// A run that had input has an `id`, and is kept among the recent runs too.
    pub fn keep_run(&mut self, run: &Run, id: Option<RunId>) {
        if let Some(id) = id.filter(|_| self.is_desktop) {
            self.store.keep_recent_run(id, run.recording());
        }
        // A run in which nothing was pressed does not replace one that was played.
        if id.is_some() || !self.has_recorded {
            self.has_recorded |= id.is_some();
            self.record_if_asked(|| Document::Run {
                recording: Box::new(run.recording()),
                ghost: None,
            });
        }
    }

    /// Writes the file that `--record` names, if there is one.
    pub fn record_if_asked(&mut self, document: impl FnOnce() -> Document) {
        if let Some(path) = &self.record {
            self.store.record_to(path.clone(), document());
        }
    }

    /// Tells the player how the store's latest writes went.
    pub fn follow_store(&mut self) {
        self.store.check_reports();
        if self.store.record_failure() != self.record_failure.as_ref() {
            self.record_failure = self.store.record_failure().cloned();
            if let Some(problem) = &self.record_failure {
                self.warn(problem.to_string());
            }
        }
        if self.was_saving_failing && self.store.failure().is_none() {
            self.say("Progress is being saved again.");
        }
        self.was_saving_failing = self.store.failure().is_some();
        if let Some(news) = self.store.take_news() {
            self.warn(news);
        }
    }
}
