//! The pages of the menu, and the rows of those that only lead somewhere.

use super::campaigns::{self, Found};
use super::levels::Levels;
use super::options::{self, Setting};
use super::packs::{self, Chore, Shelf};
use super::saved_games::{self, Sizes};
use super::{keys, result, sharing, siege, title};
use crate::pack::source::Source;
use crate::screens::debrief::Debrief;
use crate::screens::list::Row;
use crate::screens::{Action, Button, Context, Play};
use crate::store::GameId;
use crate::store::draft::OwnPack;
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
    Campaigns(Found),
    Levels(Levels),
    Options,
    /// With the usual key whose new one is awaited.
    Keys(Option<Button>),
    Sharing,
    Heroes,
    Editor(Shelf),
    Pack(OwnPack),
    Result,
    Research,
    SavedGames,
    Storage(Sizes),
}

#[derive(Clone)]
pub(super) enum Choice {
    Do(Action),
    Open(fn(&Play, &Context) -> Page),
    Pick(Source),
    Rebind(Button),
    UsualKeys,
    Look(OwnPack),
    Tend(OwnPack, Chore),
    Set(Setting),
    /// By its place in the pack's research.
    ResearchItem(usize),
    /// Shows a question with these answers.
    Ask(String, Vec<(&'static str, Choice)>),
    /// Asks before a choice that deletes something for good.
    Confirm(&'static str, Box<Choice>),
    /// Only closes the question.
    Cancel,
    DeleteGame(GameId),
    EmptyTrash,
    ChooseBackup,
    Help,
    Back,
    Nothing,
}

impl Page {
    pub fn heading(&self, play: &Play) -> Option<&str> {
        match self {
            Self::Title | Self::Levels(_) => None,
            Self::Keys(_) => Some("Keys"),
            Self::Pack(pack) => Some(&pack.name),
            Self::Campaigns(_) => Some("More games"),
            Self::Options => Some("Options"),
            Self::Sharing => Some("Share"),
            Self::Heroes => Some("Choose your hero"),
            Self::Editor(_) => Some("Editor"),
            Self::Result => play.debrief.as_ref().map(Debrief::heading),
            Self::Research => Some("Research"),
            Self::SavedGames => Some("Saved games"),
            Self::Storage(_) => Some("Backup and space"),
        }
    }

    pub fn first_selection(&self, play: &Play, context: &Context) -> usize {
        match self {
            // Continue, if there is nothing to resume.
            Self::Title => {
                usize::from(context.game_to_continue().is_some() && title::is_untouched(play))
            }
            Self::Levels(levels) => levels.first_selection(),
            Self::Keys(_) => 1,
            Self::Heroes => heroes_on_offer(play)
                .position(|(hero, _)| hero == play.game().world().wizard.hero)
                .unwrap_or(0),
            Self::Campaigns(_) | Self::Options | Self::Editor(_) | Self::Pack(_) => 0,
            Self::Result | Self::Research | Self::SavedGames | Self::Storage(_) | Self::Sharing => {
                0
            }
        }
    }

    pub fn rows(&self, play: &Play, context: &Context) -> Vec<Row<Choice>> {
        let mut rows = match self {
            Self::Heroes => return hero_rows(play),
            Self::Title => return title::rows(play, context),
            Self::Levels(levels) => return levels.rows(&context.store),
            Self::Result => return result::rows(play, context),
            Self::SavedGames => saved_games::rows(context),
            Self::Storage(sizes) => saved_games::storage_rows(sizes),
            Self::Research => siege::research_rows(play, context),
            Self::Campaigns(found) => campaigns::rows(found, context),
            Self::Keys(awaited) => keys::rows(&context.keys, *awaited),
            Self::Options => options::rows(context.store.options()),
            Self::Sharing => sharing::rows(play, context),
            Self::Editor(shelf) => packs::rows(shelf, play),
            Self::Pack(pack) => packs::rows_of_pack(pack),
        };
        rows.push(Row::new("Back", Choice::Back));
        rows
    }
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
