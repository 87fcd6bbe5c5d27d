//! Starting a game, or going back to one, in place of the game so far.

use super::Play;
use super::app::{App, Screen};
use super::duel::Match;
use super::menu::Menu;
use super::saved_game::SavedGame;
use crate::game::State;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::{Change, LevelId, PackId};
use crate::text::sentence;
use crate::world::Hero;
use std::time::Duration;

impl App {
    pub(super) fn start(&mut self, source: Source, pack: &Pack, level: usize, hero: Option<Hero>) {
        let game = self.context.new_game(&source, pack, level, hero);
        self.take_up(Play::new(source, game));
    }

    /// A deleted pack cannot be gone back to. If it is being played, `classic` takes its place.
    pub(super) fn forget(&mut self, deleted: &PackId) {
        if PackId::of(&self.play.source) == *deleted {
            if let Ok(pack) = Source::classic().load() {
                self.start(Source::classic(), &pack, 1, None);
            }
        }
        self.context.left_game.take_if(|left| PackId::of(&left.source) == *deleted);
    }

    /// In place of the game so far, which is saved first.
    pub(super) fn take_up(&mut self, play: Play) {
        self.play.keep_recording(&mut self.context);
        self.save_game();
        let is_worth_keeping = self.play.is_begun() || self.duel.is_some();
        if is_worth_keeping && play.source != self.play.source {
            let left = match self.duel.as_ref().filter(|duel| duel.duel.friends_seat().is_some()) {
                Some(by_codes) => SavedGame::of_match(PackId::of_match(by_codes.duel.id())),
                None => SavedGame::of(&self.play.source, &self.context.store).ok().flatten(),
            };
            self.context.left_game = left.or(self.context.left_game.take());
        }
        self.play = play;
        self.note_start();
    }

    pub(super) fn go_back_to(&mut self, saved: &SavedGame) {
        if let Some(id) = &saved.match_id {
            return self.go_on_by_codes(id);
        }
        let source = &saved.source;
        let pack = match source.load() {
            Ok(pack) => pack,
            Err(error) => return self.context.warn(error.summary()),
        };
        if pack.is_for_duels() {
            self.start(source.clone(), &pack, 1, None);
        } else {
            match saved.resume(&pack) {
                Ok(play) => self.take_up(play),
                Err(reason) => return self.give_up_saved_game(source, &reason),
            }
        }
        if let Some(duel) = &mut self.duel {
            duel.go_on(&mut self.context);
        }
        self.context.left_game.take_if(|left| left.source == *source);
        self.screen = Screen::Play;
    }

    fn give_up_saved_game(&mut self, source: &Source, reason: &str) {
        self.context.warn(format!(
            "Your saved game cannot be played through: {reason}. You keep your stars and medals."
        ));
        self.context.store.copy_game_aside(&PackId::of(source));
    }

    /// Writes everything that is not stored yet, because the window or the tab may be about to go.
    pub fn save_now(&mut self) {
        if let Screen::Editor(editor) = &mut self.screen {
            editor.close(&mut self.context);
        }
        self.play.keep_recording(&mut self.context);
        self.save_game();
        self.context.store.flush();
    }

    /// Whether there is progress or work that could not be stored, and that leaving would lose.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn would_lose_work(&self) -> bool {
        let is_work_at_risk = matches!(&self.screen, Screen::Editor(editor) if editor.is_at_risk());
        is_work_at_risk || self.context.store.failure().is_some()
    }

    pub(super) fn save_game(&mut self) {
        self.play.save_game(&mut self.context);
        if let Some(duel) = &mut self.duel {
            duel.let_go();
            duel.save(&mut self.context);
        }
    }

    fn open_duel(&mut self) {
        let game = self.play.game();
        let players = self.duel.take().map(|last| last.duel.start.players);
        if game.pack().is_for_duels() {
            match Match::open(
                self.play.source.clone(),
                game.pack().clone(),
                game.level(),
                players,
                &mut self.context,
            ) {
                Ok(duel) => self.duel = Some(Box::new(duel)),
                Err(reason) => self.context.warn(sentence(reason)),
            }
        }
    }

    pub(super) fn resume(&mut self) {
        let game = self.play.game();
        let is_untouched = game.world().siege.as_ref().is_some_and(|siege| siege.is_untouched());
        if self.play.debrief.is_none() && (is_untouched || game.state() == State::Dying) {
            self.take_up_research();
        }
        self.saved_game = None;
        self.screen = Screen::Play;
    }

    /// Research is part of a run's start, so a change of it begins this level as a new run.
    pub(super) fn take_up_research(&mut self) {
        let game = self.play.game().clone();
        let source = self.play.source.clone();
        if self.context.research(&source, game.pack()).studies != game.chosen_research() {
            self.start(source, game.pack(), game.level(), game.chosen_hero());
        }
    }

    /// One that is under way always. One between two levels only on coming to its pack's first.
    pub(super) fn offer_saved_game(&mut self, is_new_to_pack: bool) {
        if !self.play.has_sieges() {
            return;
        }
        let game = self.play.game();
        let source = self.play.source.clone();
        let saved = SavedGame::of(&source, &self.context.store);
        match saved.and_then(|saved| saved.map(|saved| saved.resume(game.pack())).transpose()) {
            Err(reason) => self.give_up_saved_game(&source, &reason),
            Ok(None) => {}
            Ok(Some(play)) => {
                let saved = play.game();
                let is_under_way = saved.world().siege_under_way().is_some();
                if is_under_way || (is_new_to_pack && game.level() == 1 && saved.level() > 1) {
                    self.screen =
                        Screen::Menu(Menu::of_saved_game(saved, &self.play, &self.context));
                    self.saved_game = Some(play);
                }
            }
        }
    }

    pub(super) fn offer_heroes(&mut self) {
        if self.duel.is_none()
            && self.play.game().pack().offers_heroes()
            && self.play.game().chosen_hero().is_none()
        {
            self.screen = Screen::Menu(Menu::of_heroes(&self.play, &self.context));
        }
    }

    pub(super) fn note_start(&mut self) {
        self.context.change(Change::Reached(LevelId::of(&self.play.game().world().level)));
        self.context.remember(&self.play.source);
        self.open_duel();
    }

    /// For authors who keep their text editor: a changed pack starts its level again, as a new run.
    pub(super) fn follow_files(&mut self, elapsed: Duration) {
        match self.play.reloaded(elapsed) {
            None => {}
            Some(Err(error)) => self.context.warn_until_mended(error.summary()),
            Some(Ok(pack)) if pack.is_same_as(self.play.game().pack()) => {
                self.context.clear_notice()
            }
            Some(Ok(pack)) => {
                self.context.say("Reloaded from disk.");
                self.start(
                    self.play.source.clone(),
                    &pack,
                    self.play.game().level(),
                    self.play.game().chosen_hero(),
                );
            }
        }
    }
}
