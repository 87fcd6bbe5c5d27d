//! A duel with a friend: opening their turn, and keeping two windows on one match in step.

use super::app::Screen;
use super::duel::Match;
use super::editor::Question;
use super::{Action, App, Gift, Play};
use crate::duel::{BadTurn, Duel};
use crate::game::Game;
use crate::store::SavedGame;
use crate::store::share::source_of;

const SPLIT: &str = "This match has split: this turn has different earlier moves from your copy. \
    That happens when one of you plays the same turn twice, for example in two tabs.\n\
    To play on, one of you must use the other's copy. Your own stays in Saved games.";

impl App {
    pub(super) fn open_turn(&mut self, sent: Duel) {
        let copies = self.copies_of(&sent);
        // If the match was played on in two windows, the turn answers just one of the copies.
        let distance = |(_, own): &&(SavedGame, Duel)| match own.after_turn(&sent) {
            Ok(_) => 0,
            Err(BadTurn::Altered) => 2,
            Err(_) => 1,
        };
        let Some((saved, own)) = copies.iter().min_by_key(distance) else { return self.join(sent) };
        let next = own.after_turn(&sent);
        self.show_match(next.as_ref().unwrap_or(own).clone(), Some(saved), own.reports.len());
        self.question = match next {
            Ok(_) => return self.save_match(),
            Err(BadTurn::Altered) => {
                let theirs = sent.seated_like(own).to_text().as_bytes().into();
                let answers = vec![
                    ("Play on from their copy", Action::AcceptSplitMatch(theirs)),
                    ("Send them my copy", Action::Share(Gift::Match)),
                    ("Close", Action::Dismiss),
                ];
                Some(Question::new(SPLIT, answers).starting_on_last())
            }
            Err(refusal) => {
                let answers = vec![("Back to the match", Action::Dismiss)];
                Some(Question::new(&refusal.to_string(), answers))
            }
        };
    }

    /// Our saved copies of this match, the newest first.
    fn copies_of(&mut self, sent: &Duel) -> Vec<(SavedGame, Duel)> {
        let store = &mut self.context.store;
        store.flush();
        let mut copies = Vec::new();
        let id = Some(sent.id().0);
        for saved in store.games().iter().filter(|saved| saved.match_id == id) {
            if let Ok(own) = store.text_of(saved).and_then(|text| Duel::from_bytes(text.as_bytes()))
            {
                copies.push((saved.clone(), own));
            }
        }
        copies
    }

    /// For a match that is not known here. One that has no free seat is only watched.
    fn join(&mut self, sent: Duel) {
        let Some(duel) = sent.clone().joined() else {
            let pack = &sent.start.pack;
            self.take_up(Play::behind_duel(source_of(pack), Game::new(pack, 0)));
            self.duel = Match::watching(sent).map(Box::new);
            self.screen = Screen::Play;
            return;
        };
        if duel.round > 1 || duel.raid.is_some() {
            self.context
                .warn("This match is not saved here, so its earlier turns cannot be compared with your own copy.");
        }
        self.show_new_copy(duel);
    }

    pub(super) fn accept_split_match(&mut self, file: &[u8]) {
        if let Ok(duel) = Duel::from_bytes(file) {
            self.show_new_copy(duel);
        }
    }

    fn show_new_copy(&mut self, duel: Duel) {
        let reports_seen = duel.reports.len();
        self.show_match(duel, None, reports_seen);
        self.save_match();
    }

    fn save_match(&mut self) {
        if let Some(shown) = &mut self.duel {
            shown.save_even_if_unchanged(&mut self.context);
        }
    }

    /// When another window has played on, this one follows it, so that the match does not split.
    pub(super) fn catch_up_with_match(&mut self) {
        let is_replaced = self.context.slot.is_some() && self.context.game_on_screen().is_none();
        let Some(shown) = self.duel.as_ref().filter(|shown| is_replaced && shown.is_saved()) else {
            return;
        };
        let id = Some(shown.duel.id().0);
        // The other window may be saving every second, so its latest file is looked up afresh.
        let is_this_match = |saved: &&SavedGame| saved.match_id == id;
        if self.context.store.games().iter().any(|saved| is_this_match(&saved)) {
            self.context.store.flush();
        }
        let newer = self.context.store.games().iter().find(is_this_match);
        // If it cannot be loaded, the next frame tries again.
        if newer.map(|saved| saved.id.clone()).is_some_and(|newer| self.load(&newer).is_ok()) {
            self.context.say("This match was updated from another window.");
        }
    }
}
