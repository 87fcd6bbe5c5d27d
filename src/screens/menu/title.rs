//! The title screen: the logo, what can be done with the game behind it, and a card for each other.

use super::pages::{Choice, Page};
use super::{campaigns, levels, packs, posters, saved_games, siege};
use crate::assets::sprite::Sprite;
use crate::draw::colours::{self, ACCENT, QUIET, TEXT};
use crate::draw::{self, Canvas, Picture, Rect, SCREEN};
use crate::pack::built_in::BUILT_IN;
use crate::pack::source::Source;
use crate::screens::list::Row;
use crate::screens::{Action, Context, Play};
use crate::store::Medal;
use crate::text::{shortened, titled};
use crate::world::{Direction, Point, TILE};

const GAP: i32 = 8;
const MAIN_BUTTONS: Rect = Rect::new(12, 164, 696, 44);
const GAME_BUTTONS: Rect = Rect::new(12, 216, 696, 30);
const CARDS: [Rect; 2] = [Rect::new(12, 260, 696, 168), Rect::new(12, 436, 696, 168)];
const LAST_BUTTONS: Rect = Rect::new(12, 618, 696, 30);
const LEDGE: i32 = 112;

pub(super) fn rows(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let mut cards = cards(context);
    let lower = cards.split_off(cards.len() / 2);
    let mut last = vec![
        Row::new("Saved games", Choice::Open(|_, _| Page::SavedGames))
            .hint("Lists every game that you have begun, to continue or delete it."),
        Row::new("Backup and space", Choice::Open(saved_games::storage_page))
            .hint("Export or import all of your progress and packs, or free some space."),
        Row::new("Options", Choice::Open(|_, _| Page::Options))
            .hint("Sound, keys, a timer, a ghost to race, and assists."),
    ];
    last.extend(context.is_desktop.then(|| Row::new("Quit", Choice::Do(Action::AskToQuit))));
    let lines = [
        (main_buttons(play, context), MAIN_BUTTONS),
        (game_buttons(play, context), GAME_BUTTONS),
        (cards, CARDS[0]),
        (lower, CARDS[1]),
        (last, LAST_BUTTONS),
    ];
    lines.into_iter().flat_map(|(rows, area)| side_by_side(rows, area)).collect()
}

fn side_by_side(rows: Vec<Row<Choice>>, area: Rect) -> impl Iterator<Item = Row<Choice>> {
    let step = (area.width + GAP) / rows.len() as i32;
    let place = move |index| Rect { x: area.x + index * step, width: step - GAP, ..area };
    (0..).zip(rows).map(move |(index, row)| row.at(place(index)))
}

pub(super) fn is_untouched(play: &Play) -> bool {
    play.game().tick() == 0 && !play.game().pack().is_for_duels()
}

fn main_buttons(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let game = play.debrief.as_ref().map_or(play.game(), |debrief| &debrief.game);
    let is_duel = game.pack().is_for_duels();
    let name = game.pack().name().map_or_else(|| play.source.name(), str::to_owned);
    let label = if is_untouched(play) { "Play" } else { "Resume" };
    let level = (!is_duel).then_some(game.level());
    let mut rows = vec![Row::new(label, Choice::Do(Action::Resume)).value(place(&name, level))];
    if let Some(saved) = context.game_to_continue() {
        let row = Row::new("Continue", Choice::Do(Action::Continue(saved.id.clone())));
        let row = row.value(place(&saved.name, (!saved.is_duel()).then_some(saved.level)));
        rows.push(row.hint(format!("Go back to where you stopped: {}.", saved.place)));
    }
    rows
}

fn place(name: &str, level: Option<usize>) -> String {
    level.map_or(shortened(name, 20), |level| format!("{}, level {level}", shortened(name, 11)))
}

fn game_buttons(play: &Play, context: &Context) -> Vec<Row<Choice>> {
    let game = play.game();
    let is_over = game.has_ended() || game.lives() == 0 || play.debrief.is_some();
    let mut rows = Vec::new();
    if game.pack().is_for_duels() {
        let again = Action::Start { source: play.source.clone(), level: game.level(), hero: None };
        let row = Row::new("Another match", Choice::Do(again));
        rows.push(row.hint("You can come back to this one from Saved games."));
    } else {
        if is_over {
            rows.push(
                Row::new("This level again", Choice::Do(Action::Again)).hint("As a new run."),
            );
        } else if !is_untouched(play) || play.is_begun() {
            let row = Row::new("Restart level", Choice::Do(Action::RestartLevel));
            rows.push(row.hint("Back to the start of this level. It costs no life."));
        }
        let row = Row::new("Level select", Choice::Open(levels::page));
        rows.push(row.hint("Your times and medals, and any level that you have reached."));
    }
    rows.extend(siege::research_row(play, context));
    rows.extend([
        Row::new("How to play", Choice::Help)
            .hint("The keys, and what everything on the map does."),
        Row::new("Share", Choice::Open(|_, _| Page::Sharing))
            .hint("Send a level, a game or a run to a friend, or open theirs."),
    ]);
    rows
}

fn cards(context: &Context) -> Vec<Row<Choice>> {
    let mut rows = Vec::new();
    for pack in BUILT_IN {
        let source = Source::BuiltIn(pack);
        let known = context.campaign(&source);
        let progress = known.map(|campaign| campaign.progress(&context.store)).unwrap_or_default();
        rows.push(
            Row::new(titled(pack.name), Choice::Pick(source)).value(progress).hint(pack.about),
        );
    }
    rows.extend([
        Row::new("Editor", Choice::Open(packs::page))
            .value("make a game")
            .hint("Make levels, or a whole game, of your own."),
        Row::new("More", Choice::Open(campaigns::page))
            .value("yours, or friends'")
            .hint("The games that you have made, or opened lately."),
    ]);
    rows
}

pub(super) fn draw_backdrop(canvas: &mut dyn Canvas) {
    canvas.clear(colours::INK);
    canvas.rectangle(Rect { height: LEDGE, ..SCREEN }, colours::PANEL);
    for x in (TILE / 2..SCREEN.width).step_by(2 * TILE as usize) {
        let wall = if (120..600).contains(&x) { Sprite::Brickwall } else { Sprite::Stonewall };
        canvas.sprite(Picture::of(wall).scaled(2), Point::new(x, LEDGE + TILE / 2));
    }
    let standing = |x| Point::new(x, LEDGE - 50);
    canvas.sprite(Picture::of(Sprite::WizardRight).scaled(4), standing(50));
    canvas.sprite(Picture::of(Sprite::Gremlin).scaled(4).facing(Direction::Left), standing(650));
    canvas.sprite(Picture::of(Sprite::Logo).scaled(5), Point::new(350, 58));
}

pub(super) fn draw_row(
    canvas: &mut dyn Canvas,
    row: &Row<Choice>,
    area: Rect,
    is_selected: bool,
    context: &Context,
) {
    let style = if is_selected { ACCENT } else { TEXT };
    draw::button(canvas, area, is_selected, false);
    if area.y == MAIN_BUTTONS.y {
        canvas.text(&row.label, area.at(14, 9), style.scaled(2));
        canvas.text_ending_at(&row.value, area.at(area.width - 14, 17), TEXT);
    } else if area.height == CARDS[0].height {
        posters::draw(canvas, &row.label, area.at(4, 4));
        canvas.text(&row.label, area.at(8, 125), style.scaled(2));
        canvas.text(&row.value, area.at(8, 152), if is_selected { TEXT } else { QUIET });
        if let Choice::Pick(source) = &row.meaning {
            draw_medals(canvas, source, area, context);
        }
    } else {
        let words =
            if row.value.is_empty() { row.label.clone() } else { format!("{} •", row.label) };
        canvas.centred_text(&words, area.at(area.width / 2, 9), style);
    }
}

fn draw_medals(canvas: &mut dyn Canvas, source: &Source, card: Rect, context: &Context) {
    let known = context.campaign(source);
    if let Some((earned @ 1.., _)) = known.map(|campaign| campaign.medals(&context.store)) {
        let count = earned.to_string();
        canvas.sprite(draw::medal(Medal::Won, true), card.at(card.width - 28, 128));
        canvas.centred_text(&count, card.at(card.width - 18, 152), ACCENT);
    }
}
