//! The small menus about games: other games to play, heroes, research and sharing.

use super::levels::LevelSelect;
use super::{Menu, packs};
use crate::app::receiving::challenge_question;
use crate::draw::{self, Picture};
use crate::pack::Pack;
use crate::pack::source::Source;
use crate::platform::disk;
use crate::screen::Examples;
use crate::screen::{
    Action, Campaign, Context, CurrentGame, GameRequest, SystemRequest, Transition, research,
    sharing,
};
use crate::siege::{describe_research, picture_of_research};
use crate::store::{GameKind, LevelId, Origin};
use crate::text::{counted, titled};
use crate::ui::{MENU_ROWS, NewControl, Rows};
use crate::world::{Direction, Hero};

const HEROES: [(Hero, &str); 3] = [
    (Hero::Knight, "His sword hits every enemy in front of him. It also stops shots."),
    (Hero::Wizard, "His fireballs fly a long way. His frost bolt freezes a group of enemies."),
    (Hero::Ranger, "His arrows are quick, and hit everything in a line."),
];

/// Starts a game that is new to the player, and shows the levels of one that has been played.
pub(super) fn pick(source: Source) -> Action {
    Action::run(move |context| match Campaign::load(&source) {
        Some(campaign) if campaign.has_been_played(&context.store) => {
            Transition::push(LevelSelect::of_campaign(campaign, &context.store))
        }
        _ => Action::Start { source: source.clone(), level: 1, hero: None }.into(),
    })
}

/// The packs that were made in the editor or opened lately. A broken pack has no campaign.
type FoundPacks = Vec<(Source, Option<Campaign>)>;

fn find_packs(context: &Context) -> FoundPacks {
    let mut paths =
        context.store.folder().map(|folder| disk::list(&folder.packs())).unwrap_or_default();
    paths.extend(context.store.recent().iter().map(Into::into));
    let mut found = FoundPacks::new();
    for source in paths.iter().filter_map(|path| Source::at(&disk::canonical(path)?).ok()) {
        if found.iter().all(|(other, _)| *other != source) {
            found.push((source.clone(), Campaign::load(&source)));
        }
    }
    found
}

pub(super) fn more_games() -> Menu<(Examples, FoundPacks)> {
    let load = |context: &Context| (Examples::load(), find_packs(context));
    let menu = Menu::loading("More games", load, |rows, (examples, found), context| {
        for (source, campaign) in found {
            let name = campaign.as_ref().map_or_else(|| source.name(), Campaign::name);
            let progress = campaign.as_ref().map(|campaign| campaign.progress(&context.store));
            let place = packs::place_of(source, &context.device);
            rows.row(&name)
                .value(progress.unwrap_or("broken".into()))
                .hint(place)
                .sends(pick(source.clone()));
        }
        // A game from a link has no files. It is kept in its saved games, of which the newest is listed.
        let mut listed = Vec::new();
        for saved in context.store.games() {
            let is_from_link =
                matches!(saved.origin, Origin::Shared(_)) && saved.kind != GameKind::Damaged;
            if is_from_link && !listed.contains(&&saved.origin) {
                listed.push(&saved.origin);
                let hint = format!("A friend's game: {}.", saved.place);
                rows.row(&saved.name)
                    .value("from a link")
                    .hint(hint)
                    .sends(Action::Continue(saved.id.clone()));
            }
        }
        super::examples::add_rows(examples, rows, context);
        let hint =
            "Games that you make in the editor, or open from a file or a link, are listed here.";
        rows.row("Make one").hint(hint).sends(Action::show(|_| packs::menu()));
    });
    Menu { art: |(examples, _)| Some(examples.art.clone()), ..menu }
}

pub(in crate::app) fn heroes() -> Menu<()> {
    Menu::about_game("Choose your hero", |rows, CurrentGame { source, game, .. }, _| {
        for (hero, hint) in HEROES {
            if !game.pack().levels().any(|level| level.rules.heroes.contains(&hero)) {
                continue;
            }
            let start =
                Action::Start { source: source.clone(), level: game.level(), hero: Some(hero) };
            rows.row(&titled(hero.name()))
                .hint(hint)
                .default_if(hero == game.world().wizard.hero)
                .sends(start);
            if rows.is_last_highlighted() {
                let portrait = Picture::of(draw::hero_sprite(hero, Direction::Down)).scaled(9);
                rows.ui.canvas.sprite(portrait, MENU_ROWS.at(MENU_ROWS.width / 2 - 10, 280));
            }
        }
    })
}

/// Makes a button open the research of this pack, and show the stars that are left to spend.
pub(in crate::app) fn research_button(
    button: NewControl,
    source: &Source,
    pack: &Pack,
    context: &Context,
) {
    let free = research::owned(source, pack, &context.store, &context.launch).free_stars;
    let value =
        if free > 0 { format!("{} free", counted(free as usize, "star")) } else { String::new() };
    let (source, pack) = (source.clone(), pack.clone());
    let open = Action::show(move |_| {
        let (source, pack) = (source.clone(), pack.clone());
        Menu::new("Research", move |rows, context| research_rows(rows, &source, &pack, context))
    });
    button
        .value(value)
        .hint("Spend your stars on new towers and upgrades that you keep.")
        .sends(open);
}

fn research_rows(rows: &mut Rows, source: &Source, pack: &Pack, context: &Context) {
    let owned = research::owned(source, pack, &context.store, &context.launch);
    let free = counted(owned.free_stars as usize, "star");
    rows.ui.subtitle(&format!("{free} to spend · choose one again to get its stars back"));
    let catalog = pack.catalog();
    let pack_words = &pack.config().words;
    for (index, item) in catalog.research.iter().enumerate() {
        let (source, pack) = (source.clone(), pack.clone());
        let toggle = move |context: &mut Context| {
            research::toggle(&source, &pack, index, &mut context.store)
                .err()
                .map(Transition::Refuse)
        };
        let is_owned = owned.items.has(index);
        let fixed = "--research has fixed what you own, until the game is started without it.";
        rows.row(&item.title())
            .picture(picture_of_research(item, catalog))
            .stars(if is_owned { item.stars } else { 0 }, item.stars)
            .value(if is_owned { "owned".into() } else { counted(item.stars as usize, "star") })
            .hint(describe_research(item, catalog, pack_words))
            .disabled_if(context.launch.research.is_some(), fixed)
            .sends(Action::run(toggle));
    }
}

pub(super) fn sharing() -> Menu<()> {
    Menu::about_game("Share", |rows, CurrentGame { game, .. }, context| {
        let share = |level| {
            let pack = game.pack().clone();
            Action::run(move |context| {
                sharing::offer_pack(&pack, level, context, |question| question)
            })
        };
        rows.row("This level")
            .hint("Short enough for a chat message.")
            .sends(share(Some(game.level())));
        rows.row("The whole game").hint("Every level, with its pictures.").sends(share(None));
        let (label, hint) = if game.pack().is_for_duels() {
            ("This match", "As far as it has been played.")
        } else {
            ("This run", "A friend can watch how you played, or race against it.")
        };
        rows.row(label).hint(hint).sends(Action::ToGame(GameRequest::Share));
        let hint = rows.ui.by_device(
            "A link or a code that you have copied. Ctrl+V opens it too, and so does dropping its file here.",
            "A link or a code that you have copied, or a file.",
        );
        rows.row("Open a code").hint(hint).sends(Action::Request(SystemRequest::Receive));
        let level = LevelId::of(&game.world().level);
        if context.wins.iter().any(|(known, _)| *known == level) {
            let hint = "Watch the author or the computer win this level.";
            rows.row("Show how it is won")
                .hint(hint)
                .sends(Action::run(move |context| offer_win(level, context)));
        }
    })
}

/// Offers the winning run that was shared with the paused level.
fn offer_win(level: LevelId, context: &mut Context) -> Option<Transition> {
    let game = &context.paused_game.as_ref()?.game;
    let mut wins = context.wins.iter().rev().filter(|(known, _)| *known == level);
    match wins.find_map(|(_, win)| win.recording(game.pack(), game.level())) {
        Some(recording) => Transition::push(challenge_question(recording)),
        None => {
            Some(Transition::Refuse("The win that came with this level does not win it.".into()))
        }
    }
}
