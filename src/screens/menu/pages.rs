//! What each page of the menu lists.

use crate::draft::{Recovery, Subject};
use crate::draw::clock_time;
use crate::pack::Pack;
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::Source;
use crate::pack::text::{counted, titled};
use crate::save::{Change, LevelId, Options, Percent};
use crate::screens::list::{Nudge, Row};
use crate::screens::{Action, Context, Play};
use crate::world::Hero;

pub(super) enum Page {
    Title,
    /// These two read files or hash maps, so they do that once, on opening.
    Campaigns(Vec<Campaign>),
    Levels(Vec<(usize, LevelId)>),
    Options,
    Heroes,
    /// With the packs whose unsaved work is waiting.
    Editor(Vec<Source>),
}

pub(super) struct Campaign {
    source: Source,
    pack: Option<Pack>,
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
            Self::Heroes => Some("Choose your hero"),
            Self::Editor(_) => Some("Level editor"),
        }
    }

    pub fn first_selection(&self, play: &Play) -> usize {
        match self {
            Self::Campaigns(all) => {
                all.iter().position(|each| each.holds(Some(play.game().pack()))).unwrap_or(0)
            }
            Self::Levels(open) => {
                open.iter().position(|&(number, _)| number == play.game().level()).unwrap_or(0)
            }
            Self::Title | Self::Options | Self::Heroes | Self::Editor(_) => 0,
        }
    }

    pub fn rows(&self, play: &Play, context: &Context) -> Vec<Row<Choice>> {
        let mut rows = match self {
            Self::Heroes => return hero_rows(play),
            Self::Title => return title_rows(play, context),
            Self::Campaigns(campaigns) => campaigns.iter().map(Campaign::row).collect(),
            Self::Levels(levels) => level_rows(levels, play, context),
            Self::Options => option_rows(context.save.options()),
            Self::Editor(waiting) => editor_rows(waiting, play),
        };
        rows.retain(|row| {
            context.is_desktop || !matches!(row.meaning, Choice::Set(Setting::FullScreen))
        });
        rows.push(Row::new("Back", Choice::Back));
        rows
    }
}

fn title_rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let mut rows = vec![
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
    ];
    if play.game().has_ended() || play.game().lives() == 0 {
        rows.retain(|row| !matches!(row.meaning, Choice::Do(Action::RestartLevel)));
    }
    if context.is_desktop {
        rows.push(Row::new("Level editor", Choice::Open(editor)).hint("Draw levels of your own."));
        rows.push(Row::new("Quit", Choice::Do(Action::Quit)));
    }
    rows
}

fn hero_rows(play: &Play) -> Vec<Row<Choice>> {
    let row = |(hero, hint): (Hero, &str)| {
        let start = Action::Start {
            source: play.source.clone(),
            level: play.game().level(),
            hero: Some(hero),
        };
        Row::new(titled(hero.name()), Choice::Do(start)).hint(hint)
    };
    let heroes = [
        (
            Hero::Knight,
            "His sword hits everything in an arc and knocks it back, and cuts shots out of the air.",
        ),
        (
            Hero::Wizard,
            "His fireballs hit one thing from afar, and his frost bolt freezes a crowd.",
        ),
    ];
    heroes.map(row).into()
}

fn editor(_: &Play, context: &Context) -> Page {
    Page::Editor(context.folder.iter().flat_map(Recovery::waiting_in).collect())
}

fn editor_rows(waiting: &[Source], play: &Play) -> Vec<Row<Choice>> {
    let edit = |subject, level| Choice::Do(Action::Edit { subject, level });
    let this = Subject::Pack(play.source.clone());
    let (label, hint) = match play.source.path() {
        Some(path) => ("Edit this level", path.display().to_string()),
        None => (
            "Edit a copy of this level",
            "A built-in pack is saved as a new one of your own.".into(),
        ),
    };
    let recover = |source: &Source| {
        Row::new(format!("Unsaved work: {}", source.name()), edit(Subject::Pack(source.clone()), 1))
    };
    let mut rows: Vec<_> = waiting.iter().map(recover).collect();
    rows.push(
        Row::new("New pack", edit(Subject::NewPack, 1))
            .hint("Once saved, it is listed under Campaigns."),
    );
    rows.push(Row::new(label, edit(this, play.game().level())).hint(hint));
    rows
}

/// The built-in packs, those made in the editor, and those opened lately, each once.
fn campaigns(play: &Play, context: &Context) -> Page {
    let own = context.folder.iter().flat_map(|folder| crate::disk::list(&folder.packs()));
    let recent = context.save.recent().iter().map(Into::into);
    let paths = own.chain(recent).chain(play.source.path().map(Into::into));
    let on_disk = paths.filter_map(|path| Source::at(&std::fs::canonicalize(path).ok()?).ok());
    let mut found: Vec<Campaign> = Vec::new();
    for source in BUILT_IN.iter().map(Source::BuiltIn).chain(on_disk) {
        let campaign = Campaign::new(source, context);
        if !found.iter().any(|other| {
            other.source == campaign.source
                || other.name == campaign.name && other.holds(campaign.pack.as_ref())
        }) {
            found.push(campaign);
        }
    }
    Page::Campaigns(found)
}

impl Campaign {
    fn holds(&self, pack: Option<&Pack>) -> bool {
        self.pack.as_ref().zip(pack).is_some_and(|(own, pack)| own.is_same_as(pack))
    }

    fn new(source: Source, context: &Context) -> Self {
        let pack = source.load().ok();
        let name =
            pack.as_ref().and_then(|pack| pack.name()).map_or_else(|| source.name(), str::to_owned);
        let progress = pack.as_ref().map_or("broken".into(), |pack| {
            let won =
                pack.levels().filter(|level| context.save.best_time(LevelId::of(level)).is_some());
            format!("{}/{}", won.count(), counted(pack.level_count(), "level"))
        });
        let about = match &source {
            Source::BuiltIn(pack) => pack.about.into(),
            Source::Config(path) | Source::Level(path) => path.display().to_string(),
        };
        Self { source, pack, name, progress, about }
    }

    fn row(&self) -> Row<Choice> {
        let start = Action::Start { source: self.source.clone(), level: 1, hero: None };
        Row::new(&self.name, Choice::Do(start)).value(&self.progress).hint(&self.about)
    }
}

/// A level is open once it has been reached, or the one before it won.
fn levels(play: &Play, context: &Context) -> Page {
    let all: Vec<_> = (1..).zip(play.game().pack().levels().map(LevelId::of)).collect();
    let is_open = |&(number, id): &(usize, LevelId)| {
        number == 1
            || number == play.game().level()
            || context.save.has_reached(id)
            || context.save.best_time(all[number - 2].1).is_some()
    };
    Page::Levels(all.iter().copied().filter(is_open).collect())
}

fn level_rows(open: &[(usize, LevelId)], play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let row = |&(number, id): &(usize, LevelId)| {
        let name = play.game().pack().level(number).and_then(|level| level.name.as_ref());
        let (time, hint) = match context.save.best_time(id) {
            None => (String::new(), "Not won yet."),
            Some(best) if best.is_assisted => {
                (clock_time(best.time) + "*", "* This best time was made with an assist.")
            }
            Some(best) => (clock_time(best.time) + " ", "Your best time."),
        };
        let label =
            name.map_or_else(|| format!("Level {number}"), |name| format!("{number} {name}"));
        Row::new(
            label,
            Choice::Do(Action::Start {
                source: play.source.clone(),
                level: number,
                hero: play.game().chosen_hero(),
            }),
        )
        .value(time)
        .hint(hint)
    };
    open.iter().map(row).collect()
}

fn option_rows(options: Options) -> Vec<Row<Choice>> {
    let switch = |label, setting, is_on| {
        Row::new(label, Choice::Set(setting)).adjustable(if is_on { "  on" } else { " off" })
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
