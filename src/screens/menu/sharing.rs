//! The menu's page for sending something to a friend, and opening what comes back.

use super::pages::Choice;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Errand, Gift, Play};
use crate::store::LevelId;

pub(super) fn row_of(label: &str, gift: Gift) -> Row<Choice> {
    Row::new(label, Choice::Do(Action::Share(gift)))
}

pub(super) fn rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let game = play.game();
    let mut rows = vec![
        row_of("This level", Gift::Level).hint("Short enough for a chat message."),
        row_of("The whole game", Gift::Pack).hint("Every level, with its pictures."),
        match game.pack().is_for_duels() {
            true => row_of("This match", Gift::Match).hint("As far as it has been played."),
            false => row_of("This run", Gift::Run).hint("As a challenge, or as a recording."),
        },
        Row::new("Open a code", Choice::Do(Action::Send(Errand::Receive)))
            .hint("A link or a code that you have copied. Ctrl+V opens it too, and so does dropping its file here."),
    ];
    let level = LevelId::of(&game.world().level);
    if context.wins.iter().any(|(known, _)| *known == level) {
        let row = Row::new("Show how it is won", Choice::Do(Action::ShowWin));
        rows.push(row.hint("A win came with this level. It may spoil it for you."));
    }
    rows
}
