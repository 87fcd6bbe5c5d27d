//! Draws the tiles that are marked `reward`: on the map, on cards that explain the nearby ones, and
//! in the HUD once the hero has them.

use super::colours::{self, ACCENT, GOOD, TEXT};
use super::{Canvas, LINE_HEIGHT, MAP, MapView, Picture, Rect, panel, wrapped};
use crate::game::Game;
use crate::pack::symbols::Thing;
use crate::world::{Cell, OwnTile, OwnTileId, Point, TILE, World};

/// A reward gets a card when the hero is within this many tiles.
const CARD_DISTANCE: usize = 4;
const MAX_CARDS: usize = 3;
const CARD_WIDTH: i32 = 216;
const CARD_HEIGHT: i32 = 124;
const CARD_GAP: i32 = 8;
const CARD_COLUMNS: usize = 25;
const HEADING_HEIGHT: i32 = 26;
const MAX_HUD_ICONS: usize = 12;

pub(crate) struct RewardCard {
    cell: Cell,
    picture: Picture,
    pub title: String,
    pub help: String,
    /// How many of this reward the hero has already.
    owned: i32,
}

/// Returns the value of the variable that has the same name as the tile.
fn owned_count(world: &World, tile: &OwnTile) -> i32 {
    world.variable(&tile.name).unwrap_or(0)
}

/// Returns a card for each reward near the hero, in reading order.
pub(crate) fn nearby(game: &Game) -> Vec<RewardCard> {
    let world = game.world();
    let card_for = |cell: Cell| {
        let tile = world.level.own_tile(world.triggers.own_tile(cell)?.id);
        if !tile.is_reward {
            return None;
        }
        let entry = game.pack().config().entry(world.thing_at(cell));
        Some(RewardCard {
            cell,
            picture: entry.picture(),
            title: entry.title(),
            help: entry.help.into(),
            owned: owned_count(world, tile),
        })
    };
    let cells = world.wizard.position.cell().square(CARD_DISTANCE);
    cells.filter_map(card_for).take(MAX_CARDS).collect()
}

pub(crate) fn heading(cards: &[RewardCard]) -> &'static str {
    match cards.len() {
        1 => "Walk onto this reward to take it.",
        _ => "Choose 1 reward, and walk onto it.",
    }
}

/// Draws the stand that a reward is on, so that it does not look like a power-up.
pub(super) fn stand(canvas: &mut dyn Canvas, cell: Cell) {
    canvas.rectangle(Rect::of_cell(cell), colours::LIT);
    canvas.outline(Rect::of_cell(cell).grown(1), 1, colours::GOLD);
}

/// Draws the cards side by side, above or below the rewards. The nearest one is lit.
pub(super) fn cards(canvas: &mut dyn Canvas, game: &Game, view: MapView) {
    // The level's opening card is shown before the first tick, and would half cover these.
    if game.world().age.0 == 0 {
        return;
    }
    let cards = nearby(game);
    let hero = game.world().wizard.position;
    let distance = |card: &RewardCard| card.cell.position().distance_squared(hero);
    let Some(nearest) = cards.iter().map(distance).min() else { return };
    let is_tie = cards.iter().filter(|card| distance(card) == nearest).count() > 1;
    let area = cards_area(&cards, view);
    panel(canvas, area);
    canvas.centred_text(heading(&cards), area.at(area.width / 2, 6), ACCENT);
    for (place, card) in (0..).zip(&cards) {
        let margin = (area.width + CARD_GAP - cards.len() as i32 * (CARD_WIDTH + CARD_GAP)) / 2;
        let corner = area.at(margin + place * (CARD_WIDTH + CARD_GAP), HEADING_HEIGHT);
        let area = Rect::new(corner.x, corner.y, CARD_WIDTH, CARD_HEIGHT);
        draw_card(canvas, card, area, distance(card) == nearest && !is_tie);
    }
}

/// Returns a place for the cards that hides neither the rewards nor a hero who is near them.
fn cards_area(cards: &[RewardCard], view: MapView) -> Rect {
    let row_width = cards.len() as i32 * (CARD_WIDTH + CARD_GAP) + CARD_GAP;
    let width = row_width.max(ACCENT.width(heading(cards)) + 2 * CARD_GAP);
    let height = HEADING_HEIGHT + CARD_HEIGHT + CARD_GAP;
    let reward = view.tile_at(cards[0].cell.position());
    let room = view.scaled(CARD_DISTANCE as i32 * TILE) + CARD_GAP;
    let is_low = reward.y > MAP.height / 2;
    let top = if is_low { reward.y - room - height } else { reward.y + reward.height + room };
    let left = (reward.middle().x - width / 2).clamp(TILE, MAP.width - TILE - width);
    Rect::new(left, top.clamp(TILE, MAP.height - height), width, height)
}

fn draw_card(canvas: &mut dyn Canvas, card: &RewardCard, area: Rect, is_lit: bool) {
    let middle = area.width / 2;
    canvas.rectangle(area, colours::RAISED);
    if is_lit {
        canvas.outline(area, 2, colours::GOLD);
    }
    canvas.sprite(card.picture.scaled(2), area.at(middle - TILE / 2, 18));
    canvas.centred_text(&card.title, area.at(middle, 52), ACCENT);
    for (row, line) in (0..3).zip(wrapped(&card.help, CARD_COLUMNS)) {
        canvas.centred_text(&line, area.at(middle, 72 + row * LINE_HEIGHT), TEXT);
    }
    if card.owned > 0 {
        let words = format!("You have {}", card.owned);
        canvas.text_ending_at(&words, area.at(area.width - 4, 4), GOOD);
    }
}

/// Draws the rewards that the hero has, in a row that ends at `end`.
pub(super) fn owned(canvas: &mut dyn Canvas, game: &Game, end: Point) {
    let world = game.world();
    let tiles = (0..).zip(world.level.own_tiles.iter());
    let owned = tiles.filter(|(_, tile)| tile.is_reward && owned_count(world, tile) > 0);
    let mut at = end;
    for (index, tile) in owned.take(MAX_HUD_ICONS) {
        at.x -= TILE + 1;
        let thing = Thing::OwnTile(OwnTileId(index), tile.base());
        canvas.sprite(game.pack().config().entry(thing).picture(), at);
        let count = owned_count(world, tile);
        if count > 1 {
            let number = count.to_string();
            let width = TEXT.width(&number);
            let badge = Rect::new(at.x + TILE - width, at.y + 9, width, 12);
            canvas.rectangle(badge, colours::INK);
            canvas.text(&number, badge.at(0, -1), TEXT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::sprite::Sprite;
    use crate::draw::recording::RecordingCanvas;
    use crate::game::testing::{Scene, scene_with};
    use serde_json::json;

    fn picture(scene: &Scene) -> RecordingCanvas {
        RecordingCanvas::of(|canvas| {
            cards(canvas, &scene.game, MapView::default());
            owned(canvas, &scene.game, Point::default());
        })
    }

    /// A reward is explained when the hero comes near, and is in the HUD once it is taken.
    #[test]
    fn a_reward_is_explained_and_then_listed() {
        let boots = json!({"sprite": "bat", "reward": true, "help": "You run.",
            "triggers": ["on touch hero: add 1 to fast_boots; remove me"]});
        let settings = json!({"variables": {"fast_boots": 0}, "tiles": {"fast_boots": boots},
            "legend": {"f": "fast_boots"}});
        let mut scene = scene_with(&["W    ff"], settings);
        assert!(picture(&scene).sprites.is_empty());
        let drawn = picture(scene.run("30 right"));
        assert!(["Choose 1", "Fast boots", "You run."].iter().all(|words| drawn.has_text(words)));
        assert!(picture(scene.run("20 right")).has_text("You have 1"));
        let drawn = picture(scene.run("20 right"));
        assert_eq!(drawn.positions_of(Sprite::Bat).len(), 1);
        assert!(drawn.has_text("2") && !drawn.has_text("Fast boots"));
    }
}
