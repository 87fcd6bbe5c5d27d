//! What can be done when a level has ended.

use super::pages::Choice;
use super::{sharing, siege};
use crate::game::State;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Gift, Play};

pub(super) fn rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let Some(debrief) = &play.debrief else { return Vec::new() };
    let game = play.game();
    let is_siege = debrief.game.world().siege.is_some();
    let following = debrief.game.level() + 1;
    let mut rows = Vec::new();
    if game.state() == State::Won && (!is_siege || game.pack().config().screens.ending.is_some()) {
        rows.push(Row::new("The ending", Choice::Do(Action::LeaveResult)));
    }
    if let Some(next) = game.pack().level(following).filter(|_| debrief.is_won()) {
        let name = next.name.as_deref().unwrap_or("The next level");
        let source = play.source.clone();
        let start = Action::Start { source, level: following, hero: game.chosen_hero() };
        rows.push(match next.is_endless() {
            true => Row::new("Next level", Choice::Do(start)).hint(format!(
                "You have won the campaign! {name} goes on for ever: how long can you hold it?"
            )),
            false => Row::new("Next level", Choice::Do(Action::LeaveResult))
                .hint(format!("Level {following}: {name}")),
        });
    }
    let has_a_life_for_it = !debrief.is_won() && game.lives() > 0;
    let again = if has_a_life_for_it { Action::LeaveResult } else { Action::Again };
    let key = if is_siege { String::new() } else { context.keys.worded("R") };
    let again = Row::new("Again", Choice::Do(again)).value(key);
    rows.push(again.hint("This level from its start. You keep all that you have earned."));
    if !debrief.is_won() && play.run.can_go_back() {
        let row = Row::new("Back to this wave", Choice::Do(Action::GoBack));
        rows.push(row.hint("To just before the last wave began. It costs no life."));
    } else if !debrief.is_won() && !is_siege && play.run.can_rewind() {
        rows.push(Row::new("Rewind", Choice::Do(Action::GoBack)).hint("By three seconds."));
    }
    rows.extend(siege::research_row(play, context));
    let share = sharing::row_of("Share", Gift::Run);
    rows.push(share.hint("Send this run to a friend as a challenge."));
    let saved = if context.store.is_saving() { " Your progress is saved." } else { "" };
    rows.push(Row::new("Quit", Choice::Back).hint(format!("To the title screen.{saved}")));
    rows
}
