//! The menu's options, and what choosing each one changes.

use super::pages::Choice;
use crate::save::{Change, Options, Percent};
use crate::screens::list::{Nudge, Row};

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Sound,
    Music,
    Volume,
    FullScreen,
    Speed,
    Rewind,
}

pub(super) fn rows(options: Options) -> Vec<Row<Choice>> {
    let switch = |label, setting, is_on| {
        Row::new(label, Choice::Set(setting)).switch(if is_on { "  on" } else { " off" })
    };
    let dial = |label, setting, Percent(percent)| {
        Row::new(label, Choice::Set(setting)).adjustable(format!("{percent:>3}%"))
    };
    vec![
        switch("Sound", Setting::Sound, options.sound),
        switch("Music", Setting::Music, options.music),
        dial("Volume", Setting::Volume, options.volume),
        switch("Full screen", Setting::FullScreen, options.full_screen),
        dial("Assist: game speed", Setting::Speed, options.speed)
            .hint("The same game, slower or faster. A best time made at another speed is marked."),
        switch("Assist: rewind", Setting::Rewind, options.rewind)
            .hint("Hold Backspace to go back up to ten seconds, also out of a death. A best time made with it is marked."),
    ]
}

/// Choosing a dial turns it up, and round again from its top.
pub(super) fn adjusted(setting: Setting, nudge: Nudge, options: Options) -> Change {
    let turned = |Percent(now), range: std::ops::RangeInclusive<u32>| {
        let (least, most) = range.into_inner();
        Percent(match nudge {
            Nudge::Less => now.saturating_sub(10).max(least),
            Nudge::Choose if now == most => least,
            Nudge::More | Nudge::Choose => (now + 10).min(most),
        })
    };
    match setting {
        Setting::Sound => Change::Sound(!options.sound),
        Setting::Music => Change::Music(!options.music),
        Setting::Volume => Change::Volume(turned(options.volume, Options::VOLUMES)),
        Setting::FullScreen => Change::FullScreen(!options.full_screen),
        Setting::Speed => Change::Speed(turned(options.speed, Options::SPEEDS)),
        Setting::Rewind => Change::Rewind(!options.rewind),
    }
}
