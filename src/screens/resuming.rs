//! Saving the game that is on the screen, and going back to a saved one.

use super::app::{App, Screen};
use super::context::SaveSlot;
use super::duel::Match;
use super::editor::Question;
use super::{Action, Play};
use crate::duel::Duel;
use crate::game::Game;
use crate::store::replay::{Recording, Run};
use crate::store::share::source_of;
use crate::store::{GameId, GameKind, PackId, SavedGame};

impl App {
    /// Writes everything that is not stored yet, because the window or the tab may be about to go.
    pub fn save_now(&mut self) {
        if let Screen::Editor(editor) = &mut self.screen {
            editor.close(&mut self.context);
        }
        self.play.keep_recording(&mut self.context);
        self.save_game();
        self.context.store.flush();
        self.context.follow_store();
    }

    /// Asks first if there is progress that could not be stored.
    pub(super) fn ask_to_quit(&mut self) {
        self.save_now();
        let Some(failure) = self.context.store.failure() else { return self.act(Action::Quit) };
        let text = format!("{failure}\nIf you quit now, you lose what has not been saved.");
        let answers = vec![
            ("Export a backup", Action::ExportBackup),
            ("Quit anyway", Action::Quit),
            ("Keep playing", Action::Dismiss),
        ];
        self.play.release_keys();
        self.question = Some(Question::new(&text, answers).starting_on_last());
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

    pub(super) fn continue_game(&mut self, id: &GameId) {
        if self.context.game_on_screen().is_some_and(|game| game.id == *id) {
            return self.resume();
        }
        if let Err(reason) = self.load(id) {
            self.context.warn(format!("That game cannot be continued: {reason}."));
        }
    }

    pub(super) fn load(&mut self, id: &GameId) -> Result<(), String> {
        let store = &mut self.context.store;
        let gone = "another window has played it further or deleted it";
        let saved = store.game(id).ok_or(gone)?.clone();
        let text = store.text_of(&saved).map_err(|reason| {
            store.flush();
            if store.game(id).is_some() { reason } else { gone.into() }
        })?;
        if saved.is_duel() {
            let duel = Duel::from_bytes(text.as_bytes())?;
            let reports_seen = duel.reports.len();
            self.show_match(duel, Some(&saved), reports_seen);
            return Ok(());
        }
        let play = self.restored_play(&saved, &text)?;
        self.take_up(play);
        self.context.slot = Some(SaveSlot::of(&saved));
        self.resume();
        if saved.kind == GameKind::NotBegun {
            self.offer_heroes();
        }
        Ok(())
    }

    /// Plays the recording through. It goes on with today's pack if that has the same levels, and
    /// otherwise with the copy in the saved game.
    fn restored_play(&mut self, saved: &SavedGame, text: &str) -> Result<Play, String> {
        let recording = Recording::from_bytes(text.as_bytes())?;
        let own_pack = recording.start.pack();
        let replay = |start| {
            let run = Run::of(start, &recording.script);
            (run.outcome() == recording.outcome).then_some(run)
        };
        let today = saved.origin.source().and_then(|source| Some((source.load().ok()?, source)));
        let (pack, source) = today.unwrap_or_else(|| (own_pack.clone(), source_of(own_pack)));
        let has_same_levels = PackId::of_levels(&pack) == PackId::of_levels(own_pack);
        let start = recording.start_on(&pack).ok().filter(|_| has_same_levels);
        let run_on_todays_pack = start.and_then(replay);
        let has_old_levels = run_on_todays_pack.is_none();
        let run = run_on_todays_pack.or_else(|| replay(recording.start.clone()));
        let run = run.ok_or("its file is damaged")?;
        if has_old_levels {
            self.context
                .say("The pack has changed since you saved. This game keeps its old levels.");
        }
        self.context.carry_research_over(&saved.origin, &source, run.game());
        let mut play =
            Play::resumed(source, run, SavedGame::ghost_in(text), saved, &self.context.store);
        play.has_old_levels = has_old_levels;
        Ok(play)
    }

    /// `saved` is the entry that the match goes on from. Raids after `reports_seen` are told first.
    pub(super) fn show_match(
        &mut self,
        duel: Duel,
        saved: Option<&SavedGame>,
        reports_seen: usize,
    ) {
        let pack = &duel.start.pack;
        let source =
            saved.and_then(|saved| saved.origin.source()).unwrap_or_else(|| source_of(pack));
        self.take_up(Play::behind_duel(
            source.clone(),
            Game::nearest_level(pack, duel.start.level, 0),
        ));
        self.context.slot = saved.map(SaveSlot::of);
        self.duel = Some(Box::new(Match::continued(source, duel, reports_seen)));
        self.screen = Screen::Play;
    }

    /// Asks whether to continue the newest saved run of the pack that has just been started.
    pub(super) fn offer_saved_game(&mut self) {
        let newest = self.context.newest_game_of(&self.play.source, self.play.game().pack());
        let Some(saved) = newest.filter(|saved| saved.kind == GameKind::Run) else { return };
        let text = format!(
            "You have a saved game: {}, {}.\nIt stays in Saved games if you start a new one.",
            saved.name, saved.place
        );
        let answers = vec![
            ("Continue it", Action::Continue(saved.id.clone())),
            ("Start a new game", Action::Dismiss),
        ];
        self.question = Some(Question::new(&text, answers));
    }

    /// A link is opened only once, so its game is saved before it has been played.
    pub(super) fn keep_shared_game(&mut self) {
        let newest = self.context.newest_game_of(&self.play.source, self.play.game().pack());
        if newest.is_some_and(|saved| saved.kind != GameKind::NotBegun) {
            return self.offer_saved_game();
        }
        self.context.slot = newest.map(SaveSlot::of).or(self.context.slot.take());
        let mut saved = self.play.as_saved_game(&self.context);
        saved.kind = GameKind::NotBegun;
        saved.place = "not begun".into();
        self.context.save_game(saved);
    }

    /// What the page's Resume button does. If nothing has been played yet, that is Continue.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(super) fn resume_or_continue(&mut self) {
        let newest = self.context.game_to_continue().map(|saved| saved.id.clone());
        self.act(
            newest.filter(|_| self.is_at_first_title).map_or(Action::Resume, Action::Continue),
        );
    }
}
