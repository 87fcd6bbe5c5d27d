//! The list of saved games.

use super::Menu;
use crate::platform::disk;
use crate::screen::{Action, Context, Question, SaveSlot};
use crate::store::{GameId, GameKind, SavedGame};
use crate::text::sentence;
use crate::ui::Rows;

pub(super) fn menu() -> Menu<()> {
    Menu::new("Saved games", add_rows)
}

fn add_rows(rows: &mut Rows, context: &Context) {
    if context.store.games().is_empty() {
        rows.ui.subtitle("Games are saved here automatically as you play.");
    }
    for saved in context.store.games().iter().cloned() {
        let place = if saved.kind == GameKind::Damaged { "cannot be read" } else { &saved.place };
        let time = if context.slot.holds(&saved.id) {
            "playing now".into()
        } else {
            saved.time.ago(disk::now())
        };
        let row = rows
            .row(&saved.name)
            .details([place.into(), time])
            .hint(format!("{}: {}.", saved.name, saved.place));
        row.sends(Action::show(move |_| question_about(&saved)));
    }
}

fn question_about(saved: &SavedGame) -> Question {
    let time = saved.time.ago(disk::now());
    let mut question =
        Question::new(format!("{}:\n{}\nSaved {time}.", saved.name, sentence(&saved.place)));
    if saved.kind != GameKind::Damaged {
        question = question.answer("Continue", Action::Continue(saved.id.clone()));
    }
    let id = saved.id.clone();
    question.answer("Delete", Action::show(move |_| ask_to_delete(id.clone())))
}

fn ask_to_delete(id: GameId) -> Question {
    let delete = Action::run(move |context| {
        if context.slot.holds(&id) {
            context.slot = SaveSlot::default();
        }
        context.store.delete_game(id.clone());
        None
    });
    let question =
        Question::new("Delete this saved game for ever? You keep your medals and stars.");
    question.answer("Yes, delete", delete).or_close("No, keep it").risky()
}
