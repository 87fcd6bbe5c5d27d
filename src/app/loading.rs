//! Going back to a saved game.

use super::App;
use super::session::Session;
use super::starting::screen_for;
use crate::duel::Duel;
use crate::duel::screens::MatchScreen;
use crate::game::Game;
use crate::pack::source::Source;
use crate::screen::{Action, Context, Question, SaveSlot, Screen, research};
use crate::store::replay::{Recording, Run};
use crate::store::share::source_of;
use crate::store::{GameId, GameKind, PackId, SavedGame};

impl App {
    pub(super) fn continue_game(&mut self, id: &GameId) {
        if self.context.slot.game(&self.context.store).is_some_and(|game| game.id == *id) {
            return self.act(Action::Resume);
        }
        if let Err(reason) = self.load(id) {
            self.context.feedback.warn(format!("That game cannot be continued: {reason}."));
        }
    }

    fn load(&mut self, id: &GameId) -> Result<(), String> {
        let store = &mut self.context.store;
        let gone = "another window has played it further or deleted it";
        let saved = store.game(id).ok_or(gone)?.clone();
        let text = store.text_of(&saved).map_err(|reason| {
            store.flush();
            if store.game(id).is_some() { reason } else { gone.into() }
        })?;
        if saved.is_duel() {
            let screen = MatchScreen::continued(Duel::from_bytes(text.as_bytes())?, Some(&saved));
            self.play(Box::new(screen), SaveSlot::of(&saved));
            return Ok(());
        }
        let screen = restored_game(&saved, &text, &mut self.context)?;
        self.play(screen, SaveSlot::of(&saved));
        if saved.kind == GameKind::NotBegun {
            self.offer_heroes();
        }
        Ok(())
    }

    /// The newest other saved game of the pack that is being played.
    fn newest_saved_game(&self) -> Option<&SavedGame> {
        let current = self.stack[0].screen.current_game()?;
        self.context.slot.newest_other_game(
            &current.source,
            current.game.pack(),
            &self.context.store,
        )
    }

    /// Asks whether to continue the newest saved run of the pack that has just been started.
    pub(super) fn offer_saved_game(&mut self) {
        let Some(saved) = self.newest_saved_game().filter(|saved| saved.kind == GameKind::Run)
        else {
            return;
        };
        let text = format!(
            "You have a saved game: {}, {}.\nIt stays in Saved games if you start a new one.",
            saved.name, saved.place
        );
        let question =
            Question::new(text).answer("Continue it", Action::Continue(saved.id.clone()));
        self.push(Box::new(question.or_close("Start a new game")));
    }

    /// A link is opened only once, so its game is listed among the saved games at once.
    pub(super) fn keep_shared_game(&mut self, source: Source, game: Game) {
        match self.newest_saved_game() {
            Some(saved) if saved.kind != GameKind::NotBegun => return self.offer_saved_game(),
            Some(saved) => self.context.slot = SaveSlot::of(saved),
            None => {}
        }
        Session::new(source, game).save_before_playing(&mut self.context);
    }
}

/// Plays the recording through. The game goes on with today's pack if that has the same levels, and
/// otherwise with the copy in the saved game.
fn restored_game(
    saved: &SavedGame,
    text: &str,
    context: &mut Context,
) -> Result<Box<dyn Screen>, String> {
    let recording = Recording::from_bytes(text.as_bytes())?;
    let own_pack = recording.start.pack();
    let replay = |start| {
        let run = Run::of(start, &recording.script);
        (run.outcome() == recording.outcome).then_some(run)
    };
    let today = saved.origin.source().and_then(|source| Some((source.load().ok()?, source)));
    let today = today.filter(|(pack, _)| pack.is_for_duels() == own_pack.is_for_duels());
    let (pack, source) = today.unwrap_or_else(|| (own_pack.clone(), source_of(own_pack)));
    let has_same_levels = PackId::of_levels(&pack) == PackId::of_levels(own_pack);
    let start = recording.start_on(&pack).ok().filter(|_| has_same_levels);
    let run_on_todays_pack = start.and_then(replay);
    let has_old_levels = run_on_todays_pack.is_none();
    let run = run_on_todays_pack.or_else(|| replay(recording.start.clone()));
    let run = run.ok_or("its file is damaged")?;
    if has_old_levels {
        context
            .feedback
            .say("The levels have changed since you saved. You are playing the old ones.");
    }
    research::carry_over(&saved.origin, &source, run.game(), &mut context.store);
    // This is a duel's pack from a link, on which no match has been begun.
    if own_pack.is_for_duels() {
        return Ok(screen_for(source, run.game, context));
    }
    let session = Session::loaded(source, run, SavedGame::ghost_in(text), saved, &context.store);
    Ok(Box::new(session.with_old_levels(has_old_levels)))
}
