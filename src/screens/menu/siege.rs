//! The menu's pages for a siege: its result, research, and a saved game.

use super::pages::{Choice, Page};
use crate::game::{Game, State};
use crate::screens::list::Row;
use crate::screens::siege::{describe_study, picture_of_study};
use crate::screens::{Action, Context, Gift, Play};
use crate::text::{counted, titled};

pub(super) fn research_row(play: &Play, context: &Context) -> Option<Row<Choice>> {
    let pack = play.game().pack();
    if pack.armoury().research.is_empty() {
        return None;
    }
    let free = context.research(&play.source, pack).free_stars;
    let row = Row::new("Research", Choice::Open(|_, _| Page::Research));
    let value =
        if free > 0 { format!("{} free", counted(free as usize, "star")) } else { String::new() };
    Some(row.value(value).hint("Spend your stars on new towers and lasting boosts."))
}

pub(super) fn result_rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let Some(debrief) = &play.debrief else { return Vec::new() };
    let game = play.game();
    let start =
        |level| Action::Start { source: play.source.clone(), level, hero: game.chosen_hero() };
    let mut rows = Vec::new();
    let mut again = start(debrief.level);
    if !debrief.world.is_won {
        if game.lives() > 0 {
            again = Action::LeaveResult;
        }
    } else if let Some(next) = game.pack().level(debrief.level + 1) {
        let name = next.name.as_deref().unwrap_or("The next level");
        rows.push(match next.is_endless() {
            true => Row::new("Next level", Choice::Do(start(debrief.level + 1))).hint(format!(
                "You have won the campaign! {name} goes on for ever: how long can you hold it?"
            )),
            false => Row::new("Next level", Choice::Do(Action::LeaveResult)).hint(name),
        });
    }
    if game.state() == State::Won && game.pack().config().screens.ending.is_some() {
        rows.insert(0, Row::new("The ending", Choice::Do(Action::LeaveResult)));
    }
    rows.push(
        Row::new("Again", Choice::Do(again))
            .hint("This level from its start. Your best stars stay."),
    );
    if !debrief.world.is_won && play.run.can_go_back() {
        let row = Row::new("Back to this wave", Choice::Do(Action::GoBack));
        rows.push(row.hint("To just before the last wave began. It costs no life."));
    }
    rows.extend(research_row(play, context));
    let share = super::sharing::row_of("Share", Gift::Run);
    rows.push(share.hint("Send this siege to a friend as a challenge."));
    rows.push(Row::new("Quit", Choice::Back).hint("To the menu. Your stars are saved."));
    rows
}

pub(super) fn research_rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let pack = play.game().pack();
    let armoury = pack.armoury();
    let studies = context.research(&play.source, pack).studies;
    let mut rows = Vec::new();
    for (index, study) in armoury.research.iter().enumerate() {
        let picture = picture_of_study(study, armoury);
        let lit = if studies.has(index) { study.stars } else { 0 };
        let row = Row::new(titled(&study.name), Choice::Study(index)).icon(picture);
        rows.push(row.stars(lit, study.stars).hint(describe_study(study, armoury)));
    }
    rows
}

pub(super) fn saved_rows(saved: &Game, play: &Play) -> Vec<Row<Choice>> {
    let siege = saved.world().siege_under_way();
    let wave =
        siege.map(|siege| format!(", wave {}", siege.waves.begun.max(1))).unwrap_or_default();
    vec![
        Row::new(format!("Go on: level {}{wave}", saved.level()), Choice::Do(Action::GoOn))
            .hint("From where you left it."),
        Row::new(format!("Start level {} afresh", play.game().level()), Choice::Do(Action::Resume))
            .hint("The saved game is replaced when you first build. Your stars stay."),
    ]
}
