//! Starting a game in place of the game so far.

use super::Play;
use super::app::{App, Screen};
use super::duel::Match;
use super::menu::Menu;
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::store::{Change, GameKind, LevelId, PackId};
use crate::text::sentence;
use crate::world::Hero;
use std::time::Duration;

impl App {
    pub(super) fn start(&mut self, source: Source, pack: &Pack, level: usize, hero: Option<Hero>) {
        let game = self.context.new_game(&source, pack, level, hero);
        self.take_up(Play::new(source, game));
    }

    /// Starts this level as a new run. A quick retry takes over the entry of the try before it.
    pub(super) fn start_again(&mut self) {
        self.save_game();
        let slot = self.context.slot.clone().filter(|_| self.play.is_short_try());
        let play = self.play.again(&mut self.context);
        let (source, game) = (play.source.clone(), play.game());
        match self.play.has_old_levels.then(|| source.load().ok()).flatten() {
            Some(today) => self.start(source, &today, game.level(), game.chosen_hero()),
            None => self.take_up(play),
        }
        self.context.slot = slot.or(self.context.slot.take());
        self.screen = Screen::Play;
    }

    /// If a deleted pack is being played, `classic` takes its place.
    pub(super) fn forget(&mut self, deleted: &PackId) {
        if PackId::of(&self.play.source) == *deleted {
            if let Ok(pack) = Source::classic().load() {
                self.start(Source::classic(), &pack, 1, None);
            }
        }
    }

    /// In place of the game so far, which is saved first.
    pub(super) fn take_up(&mut self, play: Play) {
        self.play.keep_recording(&mut self.context);
        self.save_game();
        // A new try takes over the entry of a game that is over or was never begun.
        let saved = self.context.game_on_screen();
        let has_nothing_to_keep = self.play.game().lives() == 0
            || saved.is_some_and(|saved| saved.kind == GameKind::NotBegun);
        if !has_nothing_to_keep || play.source != self.play.source {
            self.context.slot = None;
        }
        self.play = play;
        self.is_at_first_title = false;
        self.note_start();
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

    /// The player may have changed their research since the game was last on the screen.
    pub(super) fn resume(&mut self) {
        let owned = self.context.research(&self.play.source, self.play.game().pack());
        self.play.change_research(owned.studies);
        self.is_at_first_title = false;
        self.screen = Screen::Play;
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
