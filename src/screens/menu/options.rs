//! The menu's options, and what choosing each one changes.

use super::pages::{Choice, Page};
use crate::screens::list::{Nudge, Row};
use crate::store::{Change, Options, Percent};
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Switch(fn(bool) -> Change, bool),
    /// With its value, its least and its most.
    Dial(fn(Percent) -> Change, Percent, (u32, u32)),
}

pub(super) fn rows(options: Options) -> Vec<Row<Choice>> {
    let switch = |label, change, is_on| {
        let setting = Setting::Switch(change, is_on);
        Row::new(label, Choice::Set(setting)).switch(if is_on { "  on" } else { " off" })
    };
    let dial = |label, change, now: Percent, range: RangeInclusive<u32>| {
        let setting = Setting::Dial(change, now, range.into_inner());
        Row::new(label, Choice::Set(setting)).adjustable(format!("{:>3}%", now.0))
    };
    vec![
        switch("Sound", Change::Sound, options.sound),
        switch("Music", Change::Music, options.music),
        dial("Volume of effects", Change::Volume, options.volume, Options::VOLUMES),
        dial("Volume of music", Change::MusicVolume, options.music_volume, Options::VOLUMES),
        switch("Full screen", Change::FullScreen, options.full_screen),
        switch("Less motion", Change::LessMotion, options.less_motion)
            .hint("The map does not shake or flash."),
        switch("Timer", Change::Timer, options.timer).hint("The level's time so far, and its par."),
        switch("Ghost of your best run", Change::Ghost, options.ghost)
            .hint("It runs beside you on every level that you have won."),
        Row::new("Keys", Choice::Open(|_, _| Page::Keys(None))).hint("Change any key that is used in play."),
        dial("Assist: game speed", Change::Speed, options.speed, Options::SPEEDS)
            .hint("The same game, slower or faster. A best time made at another speed is marked."),
        switch("Assist: rewind", Change::Rewind, options.rewind)
            .hint("Hold Backspace to go back up to ten seconds, also out of a death. A best time made with it is marked."),
        switch("Assist: unhurtable", Change::Unhurtable, options.unhurtable)
            .hint("Nothing hurts the hero, though a time limit still runs out. Not in a duel. A best time made with it is marked."),
    ]
}

/// Choosing a dial turns it up, and round again from its top.
pub(super) fn adjusted(setting: Setting, nudge: Nudge) -> Change {
    match setting {
        Setting::Switch(change, is_on) => change(!is_on),
        Setting::Dial(change, Percent(now), (least, most)) => change(Percent(match nudge {
            Nudge::Less => now.saturating_sub(10).max(least),
            Nudge::Choose if now == most => least,
            Nudge::More | Nudge::Choose => (now + 10).min(most),
        })),
    }
}
