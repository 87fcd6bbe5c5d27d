//! The title screen, which is also the pause menu. To add a button, add one statement to
//! `game_row` or `last_row`. The buttons of a row share its width, and five fit with short labels.

use super::levels::LevelSelect;
use super::posters::{self, Poster};
use super::{back_on_right_click, backups, games, help, options, packs, saved_games};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, Picture, Rect, SCREEN};
use crate::pack::built_in::{BUILT_IN, BuiltIn};
use crate::pack::source::Source;
use crate::screen::{
    Action, Campaign, Context, CurrentGame, GameProgress, GameRequest, Screen, Transition,
    side_panel,
};
use crate::store::Medal;
use crate::store::draft::Recovery;
use crate::text::{shortened, titled};
use crate::ui::{Ui, UiEvent, UiKey};
use crate::world::{Direction, Point, TILE};
use std::time::Duration;

const MAIN_ROW: Rect = Rect::new(12, 164, 696, 44);
const GAME_ROW: Rect = Rect::new(12, 216, 696, 30);
const CARDS: Rect = Rect::new(12, 260, 696, 168);
const CARDS_IN_A_ROW: usize = 4;
const LAST_ROW: Rect = Rect::new(12, 618, 696, 30);
const LOGO_HEIGHT: i32 = 112;

#[derive(Default)]
pub(in crate::app) struct Title {
    /// Whether the program has just started, so that the game behind is not one that the player chose.
    is_at_start: bool,
    has_unsaved_work: bool,
}

impl Title {
    pub fn at_start() -> Self {
        Self { is_at_start: true, ..Self::default() }
    }

    /// The buttons about the paused game.
    fn game_row(&self, ui: &mut Ui, paused: &CurrentGame, context: &Context) {
        let pack = paused.game.pack();
        ui.side_by_side(GAME_ROW, |row| {
            if pack.is_for_duels() {
                row.button("Another match")
                    .hint("You can come back to this one from Saved games.")
                    .sends(Action::ToGame(GameRequest::PlayAgain));
            } else {
                match paused.progress {
                    GameProgress::NotBegun => {}
                    GameProgress::UnderWay => row
                        .button("Restart level")
                        .hint("Back to the start of this level. It costs no life.")
                        .costly()
                        .asks_if(
                            paused.game.world().started_siege().is_some(),
                            "Restart this level, and lose your towers?",
                        )
                        .sends(Action::ToGame(GameRequest::RestartLevel)),
                    GameProgress::Over => row
                        .button(if pack.has_rooms() { "Play again" } else { "This level again" })
                        .hint("Starts a new game.")
                        .sends(Action::ToGame(GameRequest::PlayAgain)),
                }
                row.button("Level select")
                    .hint("Your times and medals, and any level that you have reached.")
                    .sends(self.level_select(paused));
            }
            if !pack.catalog().research.is_empty() {
                games::research_button(row.button("Research"), &paused.source, pack, context);
            }
            row.button("How to play")
                .hint("The controls, and what everything on the map does.")
                .sends(help::open(paused));
            row.button("Share")
                .hint("Send a level, a game or a replay to a friend, or open one of theirs.")
                .sends(Action::show(|_| games::sharing()));
        });
    }

    /// At the start, it shows the levels of the game that Continue leads to.
    fn level_select(&self, paused: &CurrentGame) -> Action {
        let (paused, is_at_start) = (paused.clone(), self.is_at_start);
        Action::show(move |context| {
            let saved = context
                .slot
                .other_games(&context.store)
                .next()
                .filter(|saved| is_at_start && !saved.is_duel());
            match saved.and_then(|saved| Campaign::load(&saved.origin.source()?)) {
                Some(campaign) => LevelSelect::of_campaign(campaign, &context.store),
                None => LevelSelect::of_game(&paused),
            }
        })
    }

    fn cards(&self, ui: &mut Ui, context: &Context) {
        for (index, pack) in BUILT_IN.iter().enumerate() {
            let campaign = context.campaigns.get(index).and_then(Option::as_ref);
            let progress =
                campaign.map(|campaign| campaign.progress(&context.store)).unwrap_or_default();
            let words = (&*titled(pack.title), &*progress, pack.about);
            let area = card(
                ui,
                index,
                words,
                posters::of_pack(pack.name),
                games::pick(Source::BuiltIn(pack)),
            );
            if let Some((earned @ 1.., _)) =
                campaign.map(|campaign| campaign.medals(&context.store))
            {
                ui.canvas.sprite(draw::medal(Medal::Won, true), area.at(area.width - 28, 128));
                ui.canvas.centred_text(&earned.to_string(), area.at(area.width - 18, 152), ACCENT);
            }
        }
        let editor = if self.has_unsaved_work {
            ("Editor", "work not saved", "The editor has work that you have not saved yet.")
        } else {
            ("Editor", "make a game", "Make levels, or a whole game, of your own.")
        };
        card(ui, BUILT_IN.len(), editor, Some(&posters::EDITOR), Action::show(|_| packs::menu()));
        let more = (
            "More",
            "other games",
            "Example games, and the games that you have made or opened lately.",
        );
        card(
            ui,
            BUILT_IN.len() + 1,
            more,
            Some(&posters::MORE),
            Action::show(|_| games::more_games()),
        );
    }
}

/// The two large buttons: back to the paused game, and on with the newest saved game. A new
/// player has no saved game, and is offered the lesson instead.
fn main_row(ui: &mut Ui, paused: &CurrentGame, context: &Context) {
    let CurrentGame { source, game, progress } = paused;
    let place = |name: &str, level: Option<usize>| match level {
        Some(level) if name.chars().count() <= 11 => format!("{name}, level {level}"),
        _ => shortened(name, 20),
    };
    let name = game.pack().name().map_or_else(|| source.name(), str::to_owned);
    let is_new = *progress == GameProgress::NotBegun;
    let lesson = Source::BuiltIn(BuiltIn::lesson());
    ui.side_by_side(MAIN_ROW, |row| {
        let level = (!game.pack().is_for_duels()).then_some(game.level());
        let button = if is_new {
            row.item("Play").value(place(&name, level))
        } else {
            let name = Some(name.trim_start_matches("The ")).filter(|name| name.len() <= 7);
            row.item("Back to the game")
                .caption(&format!("Back to {}", name.map_or("playing".into(), titled)))
                .value(level.map(|level| format!("level {level}")).unwrap_or_default())
        };
        button.key(UiKey::Escape).sends(Action::Resume);
        if let Some(saved) = context.slot.other_games(&context.store).next() {
            row.item("Continue")
                .value(place(&saved.name, (!saved.is_duel()).then_some(saved.level)))
                .hint(format!("Go back to where you stopped: {}.", saved.place))
                .default_if(is_new)
                .sends(Action::Continue(saved.id.clone()));
        } else if !context.store.has_won_any_level() && *source != lesson {
            row.item("Learn to play")
                .value("1 minute")
                .value_style(ACCENT)
                .hint("New here? This short level shows you what to do.")
                .sends(Action::Start { source: lesson.clone(), level: 1, hero: None });
        }
    });
}

fn last_row(ui: &mut Ui) {
    let can_quit = !ui.device.is_web_page;
    ui.side_by_side(LAST_ROW, |row| {
        row.button("Saved games")
            .hint("Lists every game that you have begun, to continue or delete it.")
            .sends(Action::show(|_| saved_games::menu()));
        row.button("Backup and space")
            .hint("Export or import all of your progress and your own games, or free some space.")
            .sends(Action::show(|_| backups::menu()));
        row.button("Options")
            .hint("Sound, keys, a timer, a ghost to race, and assists.")
            .sends(Action::show(|_| options::menu()));
        if can_quit {
            row.button("Quit").sends(Action::AskToQuit);
        }
    });
}

/// Declares the card with this index, and returns its place.
fn card(
    ui: &mut Ui,
    index: usize,
    (label, detail, hint): (&str, &str, &str),
    poster: Option<&Poster>,
    action: Action,
) -> Rect {
    let row = Rect { y: CARDS.y + (index / CARDS_IN_A_ROW) as i32 * (CARDS.height + 8), ..CARDS };
    let area = row.column(index % CARDS_IN_A_ROW, CARDS_IN_A_ROW);
    ui.card(area, label).value(detail).hint(hint).sends(action);
    let (style, detail_style) =
        if ui.is_highlighted(area) { (ACCENT, TEXT) } else { (TEXT, QUIET) };
    posters::draw(ui.canvas, poster, area.at(4, 4));
    ui.canvas.text(label, area.at(8, 123), style.scaled(2));
    ui.canvas.text(detail, area.at(8, 151), detail_style);
    area
}

impl Screen for Title {
    fn draw(&self, canvas: &mut dyn Canvas, _: &Context) {
        canvas.clear(colours::INK);
        canvas.rectangle(Rect { height: LOGO_HEIGHT, ..SCREEN }, colours::PANEL);
        for x in (TILE / 2..SCREEN.width).step_by(2 * TILE as usize) {
            let wall = if (120..600).contains(&x) { Sprite::Brickwall } else { Sprite::Stonewall };
            canvas.sprite(Picture::of(wall).scaled(2), Point::new(x, LOGO_HEIGHT + TILE / 2));
        }
        let standing = |x| Point::new(x, LOGO_HEIGHT - 50);
        canvas.sprite(Picture::of(Sprite::WizardRight).scaled(4), standing(50));
        canvas
            .sprite(Picture::of(Sprite::Gremlin).scaled(4).facing(Direction::Left), standing(650));
        canvas.sprite(Picture::of(Sprite::Logo).scaled(5), Point::new(350, 58));
    }

    fn lay_out(&self, ui: &mut Ui, context: &Context) {
        let Some(paused) = &context.paused_game else { return };
        ui.layout.title = "Menu".into();
        main_row(ui, paused, context);
        self.game_row(ui, paused, context);
        self.cards(ui, context);
        last_row(ui);
        ui.screen_footer();
        if !self.is_at_start {
            side_panel::lay_out(ui, &paused.source, &paused.game, context.store.options());
        }
    }

    fn on_event(&mut self, event: UiEvent, _: &mut Context) -> Option<Transition> {
        back_on_right_click(event)
    }

    fn on_resume(&mut self, context: &mut Context) {
        let folder = context.store.folder();
        self.has_unsaved_work =
            folder.is_some_and(|folder| !Recovery::recoverable_in(folder).is_empty());
    }

    /// It reads one built-in pack in each frame, so that the title screen opens at once.
    fn on_frame(&mut self, _: Duration, context: &mut Context) -> Option<Transition> {
        let next = BUILT_IN.get(context.campaigns.len())?;
        context.campaigns.push(Campaign::load(&Source::BuiltIn(next)));
        None
    }

    fn is_busy(&self, context: &Context) -> bool {
        context.campaigns.len() < BUILT_IN.len()
    }
}
