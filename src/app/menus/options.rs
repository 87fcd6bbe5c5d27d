//! The menu of options.

use super::Menu;
use super::keys::KeysMenu;
use crate::screen::{Action, Context, hero_keys};
use crate::store::{Change, Options, Percent};
use crate::ui::Rows;
use std::ops::RangeInclusive;

const STEP: u32 = 10;
const MARKED: &str =
    "Your time gets a *. You cannot earn a best score, or the Fast and Not hurt medals.";

/// The music plays here, because this is where its volume is set.
pub(super) fn menu() -> Menu<()> {
    Menu { plays_music: true, ..Menu::new("Options", add_rows) }
}

fn add_rows(rows: &mut Rows, context: &Context) {
    let options = context.store.options();
    switch(rows, "Sound", "", Change::Sound, options.sound);
    switch(rows, "Music", "", Change::Music, options.music);
    dial(rows, "Volume of effects", "", Change::Volume, options.volume, Options::VOLUMES);
    dial(rows, "Volume of music", "", Change::MusicVolume, options.music_volume, Options::VOLUMES);
    switch(rows, "Full screen", "", Change::FullScreen, options.full_screen);
    switch(
        rows,
        "Less motion",
        "The map does not shake or flash, and fewer sparks fly.",
        Change::LessMotion,
        options.less_motion,
    );
    switch(rows, "Timer", "Shows your time, and the time to beat.", Change::Timer, options.timer);
    let hint = "A see-through hero shows how you played your best time.";
    switch(rows, "Ghost of your best run", hint, Change::Ghost, options.ghost);
    rows.row("Keys")
        .hint("Change any key that is used in play.")
        .sends(Action::show(|_| KeysMenu::default()));
    add_assists(rows, context);
}

/// Only the assists, for a player who is stuck on a level.
pub(in crate::app) fn assists_menu() -> Menu<()> {
    Menu::new("Make it easier", add_assists)
}

fn add_assists(rows: &mut Rows, context: &Context) {
    let options = context.store.options();
    let hint = format!("Makes the game slower or faster. {MARKED}");
    dial(rows, "Assist: game speed", &hint, Change::Speed, options.speed, Options::SPEEDS);
    let rewind = rows.ui.by_device(rows.ui.key_name(hero_keys::REWIND.keys[0]), "Rewind".into());
    let hint = format!("Hold {rewind} to go back up to 10 seconds. {MARKED}");
    switch(rows, "Assist: rewind", &hint, Change::Rewind, options.rewind);
    let hint = format!("Nothing hurts the hero, except in a duel. {MARKED}");
    switch(rows, "Assist: can't be hurt", &hint, Change::Unhurtable, options.unhurtable);
}

fn switch(rows: &mut Rows, label: &str, hint: &str, change: fn(bool) -> Change, is_on: bool) {
    rows.row(label).switch(is_on).hint(hint).sends(Action::Change(change(!is_on)));
}

/// Choosing a dial turns it up, and from its top it goes back to its bottom.
fn dial(
    rows: &mut Rows,
    label: &str,
    hint: &str,
    change: fn(Percent) -> Change,
    Percent(now): Percent,
    range: RangeInclusive<u32>,
) {
    let (least, most) = range.into_inner();
    let set = |value: u32| Action::Change(change(Percent(value.clamp(least, most))));
    let next = if now == most { least } else { now + STEP };
    let row = rows.row(label).value(format!("{now:>3}%")).hint(hint);
    row.steps(set(now.saturating_sub(STEP)), set(now + STEP)).sends(set(next));
}
