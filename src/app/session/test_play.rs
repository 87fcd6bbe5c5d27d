//! A session that the editor starts. It lies on top of the editor, and saves nothing.

use super::features::Features;
use super::{Session, Stage, opening_stage};
use crate::game::Game;
use crate::pack::source::Source;

impl Session {
    pub fn test_play(source: Source, game: Game) -> Self {
        let features = Features::of_test_play(game.pack());
        Self { features, stage: opening_stage(&game), ..Self::new(source, game.with_firings()) }
    }

    pub fn test_whole_game(source: Source, game: Game) -> Self {
        let features = Features::of_whole_test(game.pack());
        let test_records = Some(Box::default());
        Self { features, test_records, ..Self::new(source, game.with_firings()) }
    }

    /// Plays the level again from a result page, which only a test of the whole game has.
    pub(super) fn test_again(&mut self, seed: u64) {
        let game = self.shown_game();
        let level = if game.pack().has_rooms() { 1 } else { game.level() };
        let game = Game::nearest_level(game.pack(), level, seed).with_hero(game.chosen_hero());
        let fresh = Self::test_whole_game(self.source.clone(), game);
        let test_records = self.test_records.take();
        *self = Self {
            stage: Stage::Playing,
            is_inspecting: self.is_inspecting,
            test_records,
            ..fresh
        };
    }

    pub(super) fn can_inspect(&self) -> bool {
        !self.features.keeps_progress && self.is_playing() && !self.run.game().has_ended()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.builder.as_ref().map_or(self.is_paused, |builder| builder.is_paused)
    }

    pub(super) fn pause_test(&mut self, is_paused: bool) {
        self.is_inspecting |= is_paused;
        self.is_paused = is_paused && self.builder.is_none();
        if let Some(builder) = &mut self.builder {
            builder.is_paused = is_paused;
        }
    }
}
