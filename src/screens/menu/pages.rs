//! The pages of the menu, and the rows of those that only lead somewhere.

use super::campaigns::{self, Campaign};
use super::options::{self, Setting};
use super::packs::{self, Chore, Shelf};
use super::{levels, sharing, siege};
use crate::draft::OwnPack;
use crate::game::Game;
use crate::save::LevelId;
use crate::screens::list::Row;
use crate::screens::siege::Debrief;
use crate::screens::{Action, Context, Play};
use crate::text::titled;
use crate::world::Hero;

const HEROES: [(Hero, &str); 3] = [
    (
        Hero::Knight,
        "His sword hits everything in an arc and knocks it back, and cuts shots out of the air.",
    ),
    (Hero::Wizard, "His fireballs hit one thing from afar, and his frost bolt freezes a crowd."),
    (Hero::Ranger, "His arrows are quick, and hit everything in a line."),
];

pub(super) enum Page {
    Title,
    /// These two read files or hash maps, so they do that once, on opening.
    Campaigns(Vec<Campaign>),
    Levels(Vec<(usize, LevelId)>),
    Options,
    Sharing,
    Heroes,
    Editor(Shelf),
    Pack(OwnPack),
    Result,
    Research,
    SavedGame(Box<Game>),
}

pub(super) enum Choice {
    Do(Action),
    Open(fn(&Play, &Context) -> Page),
    Look(OwnPack),
    Tend(OwnPack, Chore),
    Set(Setting),
    /// By its place in the pack's research.
    Study(usize),
    Help,
    Back,
}

impl Page {
    pub fn heading(&self, play: &Play) -> Option<&str> {
        match self {
            Self::Title => None,
            Self::Pack(pack) => Some(&pack.name),
            Self::Campaigns(_) => Some("Campaigns"),
            Self::Levels(_) => Some("Level select"),
            Self::Options => Some("Options"),
            Self::Sharing => Some("Share"),
            Self::Heroes => Some("Choose your hero"),
            Self::Editor(_) => Some("Level editor"),
            Self::Result => play.debrief.as_ref().map(Debrief::heading),
            Self::Research => Some("Research"),
            Self::SavedGame(_) => Some("A siege is waiting"),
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
            Self::Heroes => heroes_on_offer(play)
                .position(|(hero, _)| hero == play.game().world().wizard.hero)
                .unwrap_or(0),
            Self::Title | Self::Options | Self::Editor(_) | Self::Pack(_) => 0,
            Self::Result | Self::Research | Self::SavedGame(_) | Self::Sharing => 0,
        }
    }

    pub fn rows(&self, play: &Play, context: &Context) -> Vec<Row<Choice>> {
        let mut rows = match self {
            Self::Heroes => return hero_rows(play),
            Self::Title => return title_rows(play, context),
            Self::Result => return siege::result_rows(play, context),
            Self::SavedGame(saved) => return siege::saved_rows(saved, play),
            Self::Research => siege::research_rows(play, context),
            Self::Campaigns(campaigns) => campaigns.iter().map(Campaign::row).collect(),
            Self::Levels(open) => levels::rows(open, play, context),
            Self::Options => options::rows(context.save.options()),
            Self::Sharing => sharing::rows(play, context),
            Self::Editor(shelf) => packs::rows(shelf, play),
            Self::Pack(pack) => packs::rows_of_pack(pack),
        };
        rows.push(Row::new("Back", Choice::Back));
        rows
    }
}

fn title_rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let mut rows = vec![
        Row::new("Resume", Choice::Do(Action::Resume)),
        Row::new("Restart level", Choice::Do(Action::RestartLevel))
            .hint("Back to the start of this level. It costs no life."),
        Row::new("Campaigns", Choice::Open(campaigns::page)).hint("Play another set of levels."),
        Row::new("Level select", Choice::Open(levels::page))
            .hint("Start a new run at a level that you have reached."),
        Row::new("How to play", Choice::Help)
            .hint("The keys, and what everything on the map does."),
        Row::new("Options", Choice::Open(|_, _| Page::Options))
            .hint("Sound, full screen and assists."),
        Row::new("Share", Choice::Open(|_, _| Page::Sharing))
            .hint("Send a level, a game or a run to a friend, or open theirs."),
    ];
    if let Some(research) = siege::research_row(play, context) {
        rows.insert(4, research);
    }
    if play.game().has_ended() || play.game().lives() == 0 || play.debrief.is_some() {
        rows.retain(|row| !matches!(row.meaning, Choice::Do(Action::RestartLevel)));
    }
    if play.game().pack().is_for_duels() {
        rows.retain(|row| !["Restart level", "Level select"].contains(&&*row.label));
        let again =
            Action::Start { source: play.source.clone(), level: play.game().level(), hero: None };
        rows.insert(
            1,
            Row::new("Another match", Choice::Do(again))
                .hint("This one is saved until you make a move in that."),
        );
    }
    rows.push(
        Row::new("Level editor", Choice::Open(packs::page))
            .hint("Make levels, or a whole game, of your own."),
    );
    if context.is_desktop {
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
    heroes_on_offer(play).map(row).collect()
}

fn heroes_on_offer(play: &Play) -> impl Iterator<Item = (Hero, &'static str)> {
    let is_offered =
        |hero| play.game().pack().levels().any(|level| level.rules.heroes.contains(&hero));
    HEROES.into_iter().filter(move |&(hero, _)| is_offered(hero))
}
