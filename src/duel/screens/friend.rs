//! A duel with a friend: sharing a turn, opening theirs, and keeping two windows on one match in step.

use super::page::Topic;
use super::{MatchCommand, MatchScreen, Stage};
use crate::duel::{BadTurn, Duel};
use crate::screen::{Context, GameRequest, Question, SaveSlot, Transition, sharing};
use crate::store::share::Code;
use crate::store::{GameId, SavedGame, Store};
use crate::text::sentence;

const SPLIT: &str = "You and your friend have different copies of this match. \
    This happens when one of you plays the same turn twice, for example in two tabs.\n\
    Choose one copy to play on. Your own copy stays in Saved games.";
const NOT_SAVED_HERE: &str =
    "This match is not saved here, so the game cannot check that its earlier turns are the same.";

/// The match to show for a friend's turn, and a question to ask over it.
#[derive(Default)]
pub(crate) struct OpenedTurn {
    pub screen: Option<MatchScreen>,
    pub slot: SaveSlot,
    pub question: Option<Question>,
}

pub(crate) fn open_turn(sent: Duel, context: &mut Context) -> OpenedTurn {
    let copies = saved_copies(&sent, &mut context.store);
    // If the match was played on in two windows, the turn answers just one of the copies.
    let distance = |(_, own): &&(SavedGame, Duel)| match own.after_turn(&sent) {
        Ok(_) => 0,
        Err(BadTurn::Altered) => 2,
        Err(_) => 1,
    };
    let Some((saved, own)) = copies.iter().min_by_key(distance) else { return join(sent, context) };
    let mut screen = MatchScreen::continued(own.clone(), Some(saved));
    let mut question = None;
    match own.after_turn(&sent) {
        Ok(next) => {
            let has_new_raid = next.reports.len() > own.reports.len();
            screen = MatchScreen { saved_state: None, ..MatchScreen::continued(next, Some(saved)) };
            if has_new_raid {
                screen.stage = Stage::Page(Topic::RaidReport);
            }
        }
        Err(BadTurn::Altered) => {
            let theirs = MatchCommand::UseCopy(Box::new(sent.with_players_of(own)));
            let split = Question::new(SPLIT).answer("Play on from their copy", theirs);
            question = Some(split.answer("Send them my copy", GameRequest::Share).risky());
        }
        Err(refusal) => {
            question = Some(Question::new(refusal.to_string()).or_close("Back to the match"))
        }
    }
    OpenedTurn { screen: Some(screen), slot: SaveSlot::of(saved), question }
}

/// Our saved copies of this match, the newest first.
fn saved_copies(sent: &Duel, store: &mut Store) -> Vec<(SavedGame, Duel)> {
    store.flush();
    let mut copies = Vec::new();
    let id = Some(sent.id().0);
    for saved in store.games().iter().filter(|saved| saved.match_id == id) {
        if let Ok(own) = store.text_of(saved).and_then(|text| Duel::from_bytes(text.as_bytes())) {
            copies.push((saved.clone(), own));
        }
    }
    copies
}

/// Takes a seat in a match that is not known here. A match with no free seat is only watched.
fn join(sent: Duel, context: &mut Context) -> OpenedTurn {
    let screen = match sent.clone().joined() {
        Some(duel) => {
            if duel.round > 1 || duel.raid.is_some() {
                context.feedback.warn(NOT_SAVED_HERE);
            }
            Ok(MatchScreen { saved_state: None, ..MatchScreen::continued(duel, None) })
        }
        None => MatchScreen::watching(sent),
    };
    match screen {
        Ok(screen) => OpenedTurn { screen: Some(screen), ..OpenedTurn::default() },
        Err(reason) => {
            OpenedTurn { question: Some(Question::new(sentence(reason))), ..OpenedTurn::default() }
        }
    }
}

impl MatchScreen {
    pub(super) fn share(&self, context: &mut Context) -> Option<Transition> {
        let friend = self.duel.friends_seat();
        let is_own_turn = friend.is_some()
            && self.duel.phase.active_seat().is_some_and(|seat| Some(seat) != friend);
        let code = if is_own_turn {
            Err("finish your turn first".into())
        } else {
            Code::of_turn(&self.duel)
        };
        let about = match friend {
            Some(_) => "Send this turn to your friend. Then open the turn that they send back.",
            None => "This is the match so far. A friend can watch it, or play on from here.",
        };
        sharing::offer(
            code,
            (&format!("duel round {}", self.duel.round), about),
            context,
            |question| question,
        )
    }

    /// The save that another window has made in place of ours. Following it keeps the match from splitting.
    pub(super) fn newer_copy(&self, context: &mut Context) -> Option<GameId> {
        let Context { slot, store, .. } = context;
        if slot.is_empty() || slot.game(store).is_some() || !self.is_saved() {
            return None;
        }
        let id = Some(self.duel.id().0);
        let is_newer = |saved: &&SavedGame| {
            saved.match_id == id && self.tried_copy.as_ref() != Some(&saved.id)
        };
        store.games().iter().find(is_newer)?;
        // The other window may be saving every second, so its latest file is looked up again.
        store.flush();
        store.games().iter().find(is_newer).map(|saved| saved.id.clone())
    }
}
