//! What each page of the menu lists.

use crate::draw::clock_time;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::Source;
use crate::pack::text::counted;
use crate::save::{Change, LevelId, Options, Percent};
use crate::screens::list::{Nudge, Row};
use crate::screens::{Action, Context, Play};

pub(super) enum Page {
    Title,
    /// These two read files or hash maps, so they do that once, on opening.
    Campaigns(Vec<Campaign>),
    Levels(Vec<LevelId>),
    Options,
}

pub(super) struct Campaign {
    source: Source,
    name: String,
    progress: String,
    about: String,
}

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Sound,
    Music,
    Volume,
    FullScreen,
    Speed,
    Rewind,
}

pub(super) enum Choice {
    Do(Action),
    Open(fn(&Play, &Context) -> Page),
    Set(Setting),
    Help,
    Back,
}

impl Page {
    pub fn heading(&self) -> Option<&'static str> {
        match self {
            Self::Title => None,
            Self::Campaigns(_) => Some("Campaigns"),
            Self::Levels(_) => Some("Level select"),
            Self::Options => Some("Options"),
        }
    }

    pub fn first_selection(&self, play: &Play) -> usize {
        match self {
            Self::Campaigns(all) => {
                all.iter().position(|each| each.source == play.source).unwrap_or(0)
            }
            Self::Levels(_) => play.game().level() - 1,
            Self::Title | Self::Options => 0,
        }
    }

    pub fn rows(&self, play: &Play, context: &Context) -> Vec<Row<Choice>> {
        let mut rows = match self {
            Self::Title => return title_rows(),
            Self::Campaigns(campaigns) => campaigns.iter().map(Campaign::row).collect(),
            Self::Levels(levels) => level_rows(levels, play, context),
            Self::Options => option_rows(context.save.options()),
        };
        rows.push(Row::new("Back", Choice::Back));
        rows
    }
}

fn title_rows() -> Vec<Row<Choice>> {
    vec![
        Row::new("Resume", Choice::Do(Action::Resume)),
        Row::new("Restart level", Choice::Do(Action::RestartLevel))
            .hint("Back to the start of this level. It costs no life."),
        Row::new("Campaigns", Choice::Open(campaigns)).hint("Play another set of levels."),
        Row::new("Level select", Choice::Open(levels))
            .hint("Start a new run at a level that you have reached."),
        Row::new("How to play", Choice::Help)
            .hint("The keys, and what everything on the map does."),
        Row::new("Options", Choice::Open(|_, _| Page::Options))
            .hint("Sound, full screen and assists."),
        Row::new("Quit", Choice::Do(Action::Quit)),
    ]
}

fn campaigns(_: &Play, context: &Context) -> Page {
    Page::Campaigns(
        BUILT_IN.iter().map(|pack| Campaign::new(Source::BuiltIn(pack), context)).collect(),
    )
}

impl Campaign {
    fn new(source: Source, context: &Context) -> Self {
        let pack = source.load().ok();
        let name =
            pack.as_ref().and_then(|pack| pack.name()).map_or_else(|| source.name(), str::to_owned);
        let progress = pack.map_or("broken".into(), |pack| {
            let won =
                pack.levels().filter(|level| context.save.best_time(LevelId::of(level)).is_some());
            format!("{}/{}", won.count(), counted(pack.level_count(), "level"))
        });
        let about = match &source {
            Source::BuiltIn(pack) => pack.about.into(),
            Source::Config(path) | Source::Level(path) => path.display().to_string(),
        };
        Self { source, name, progress, about }
    }

    fn row(&self) -> Row<Choice> {
        let start = Action::Start { source: self.source.clone(), level: 1 };
        Row::new(&self.name, Choice::Do(start)).value(&self.progress).hint(&self.about)
    }
}

fn levels(play: &Play, context: &Context) -> Page {
    let mut levels: Vec<_> = play.game().pack().levels().map(LevelId::of).collect();
    let furthest = levels.iter().rposition(|&level| context.save.has_reached(level));
    levels.truncate(play.game().level().max(furthest.map_or(0, |index| index + 1)));
    Page::Levels(levels)
}

fn level_rows(reached: &[LevelId], play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let levels = (1..).zip(play.game().pack().levels().zip(reached));
    let row = |(number, (level, &id)): (usize, (&crate::world::Level, &LevelId))| {
        let (time, hint) = match context.save.best_time(id) {
            None => (String::new(), "Not won yet."),
            Some(best) if best.is_assisted => {
                (clock_time(best.time) + "*", "* This best time was made with an assist.")
            }
            Some(best) => (clock_time(best.time) + " ", "Your best time."),
        };
        let label = level
            .name
            .as_ref()
            .map_or_else(|| format!("Level {number}"), |name| format!("{number} {name}"));
        Row::new(label, Choice::Do(Action::Start { source: play.source.clone(), level: number }))
            .value(time)
            .hint(hint)
    };
    levels.map(row).collect()
}

fn option_rows(options: Options) -> Vec<Row<Choice>> {
    let switch = |label, setting, is_on| {
        Row::new(label, Choice::Set(setting)).adjustable(if is_on { " on " } else { "off " })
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
    let turned = |Percent(now), range: std::ops::RangeInclusive<u8>| {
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
