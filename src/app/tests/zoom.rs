//! Maps of any size on the screen: zooming, scrolling, and pointing at them.

use super::editor::{CTRL_S, editing};
use super::*;
use crate::assets::sprite::Sprite;
use crate::draw::{Rect, thumbnail};
use crate::pack::Pack;
use crate::world::{Cell, TILE, Tile};

const ZOOM_IN: UiKey = UiKey::Character('=');

impl App {
    /// Returns the screen area of the first tile that shows this sprite.
    #[track_caller]
    pub(super) fn area_of(&self, sprite: Sprite) -> Rect {
        let sprites = self.picture().sprites;
        let (picture, at) = sprites.iter().find(|(picture, _)| picture.sprite == sprite).unwrap();
        let side = picture.tile_size;
        Rect::new(at.x + (TILE - side) / 2, at.y + (TILE - side) / 2, side, side)
    }

    fn wheel(&mut self, direction: crate::world::Direction, notches: u32) -> &mut Self {
        for _ in 0..notches {
            self.input(UiEvent::Wheel(direction));
        }
        self
    }
}

fn large_pack() -> Pack {
    let map = square_map(128, 'B', &[('W', 64, 64), ('E', 127, 127)]);
    fit_pack(&[&map], json!({}))
}

fn fit_siege(map: &str) -> App {
    let mut config = siege_config(json!({"waves": waves_of(&["flier"]), "towers": ["arrow"]}));
    config["size"] = json!("fit");
    playing(Game::new(&Pack::from_text(&config.to_string(), &[("a.txt", map)]).unwrap(), 0))
}

/// A small map is enlarged by a whole number and centred, and the mouse aims at what it shows.
#[test]
fn a_small_map_fills_the_screen() {
    let drawing = ["XXXXXXX", "X     X", "X  W  X", "X    EX", "XXXXXXX"];
    let mut app = playing(Game::new(&fit_pack(&drawing, json!({"mouse_aim": true})), 0));
    assert_eq!(app.area_of(Sprite::WizardRight), Rect::new(310, 280, 100, 100));
    app.click(Point::new(360, 180)).frames(1);
    assert_eq!(app.game().world().wizard.pointer, Some(Point::new(70, 20)));
}

/// With `fill_window`, a small map is as large as fits, and a large map is not made smaller.
#[test]
fn fill_window_enlarges_by_any_amount() {
    for (side, tile_size) in [(14, 44), (60, 20)] {
        let map = square_map(side, 'B', &[('W', 1, 1), ('E', 2, 2)]);
        let app = playing(Game::new(&fit_pack(&[&map], json!({"fill_window": true})), 0));
        assert_eq!(app.area_of(Sprite::WizardRight).width, tile_size);
    }
}

/// A large map has the hero in the middle, and only what is in view is drawn. It zooms out until
/// it is whole, and no further.
#[test]
fn a_large_map_follows_the_hero() {
    let mut app = playing(Game::new(&large_pack(), 0));
    assert_eq!(app.area_of(Sprite::WizardRight), Rect::new(350, 320, 20, 20));
    assert!(app.picture().sprites.len() < 1500);
    assert_eq!(app.wheel(Down, 20).area_of(Sprite::WizardRight), Rect::new(360, 330, 4, 4));
    assert_eq!(app.press(ZOOM_IN).area_of(Sprite::WizardRight).width, 7);
}

/// A classic map zooms too, by the player's own keys, and comes back to exactly its usual picture.
#[test]
fn a_classic_map_zooms_and_comes_back() {
    let mut app = playing(scene(&["W"]).game);
    let usual = app.picture().sprites;
    app.context.device.keys.bind(ZOOM_IN, UiKey::Character('z'));
    app.handle_from_window(UiKey::Character('z').into());
    assert_eq!(app.area_of(Sprite::WizardRight), Rect::new(40, 40, 40, 40));
    assert_eq!(app.wheel(Down, 3).picture().sprites, usual);
}

/// A click builds on the tile that it shows, even in the top row of a map with no border.
#[test]
fn a_small_siege_is_built_by_clicking() {
    let mut app = fit_siege(",,,,,,,,,,,,\nS..........K\n,,,,,W,,,,,,");
    app.press(UiKey::Character('1')).click(Point::new(715, 245));
    assert_eq!(app.game().world().tiles[Cell::new(11, 0)], Tile::Tower);
}

/// A large siege scrolls while the pointer rests at an edge, and follows the keyboard's cursor.
#[test]
fn a_large_siege_scrolls() {
    let mut app = fit_siege(&square_map(128, ',', &[('S', 0, 0), ('W', 1, 1), ('K', 127, 126)]));
    let corner = Point::new(715, 635);
    app.press(UiKey::Character('1')).input(UiEvent::PointerMoved(corner)).frames(200).click(corner);
    assert_eq!(app.game().world().tiles[Cell::new(127, 127)], Tile::Tower);
    app.press(UiKey::Character('1'));
    for _ in 0..60 {
        app.press(UiKey::Arrow(Left)).frames(1);
    }
    app.press(UiKey::Enter).input(UiEvent::PointerMoved(Point::new(120, 630))).frames(1);
    assert_eq!(app.game().world().tiles[Cell::new(67, 127)], Tile::Tower);
    assert!(app.picture().positions_of(Sprite::Archer).contains(&Point::new(110, 620)));
}

/// A thumbnail of any map stays inside its area.
#[test]
fn thumbnails_fit() {
    for pack in [large_pack(), fit_pack(&["W E", "X", "X"], json!({}))] {
        let corner = Point::new(50, 50);
        let level = pack.level(1).unwrap();
        let drawn = RecordingCanvas::of(|canvas| thumbnail::of_level(canvas, level, corner, 2));
        let areas = drawn.rectangles.iter().map(|&(area, _)| area);
        let shown = areas.filter_map(|area| area.within(thumbnail::area(corner, 2)));
        assert_eq!(shown.map(|area| area.width * area.height).sum::<i32>(), 66 * 66);
    }
}

/// The editor paints a ragged map's edge and past a short row, and changes nothing else in the
/// file. A row that is erased keeps one visible symbol, so that it is still a row.
#[test]
fn the_editor_keeps_a_ragged_map() {
    let folder = TempFolder::new();
    let level = json!({"layout": "a.txt", "wizard_cooldown": 1, "enemy_cooldown": 1});
    folder.write("config.json", json!({"lives": 3, "size": "fit", "levels": [level]}).to_string());
    let path = folder.write("a.txt", "\u{FEFF}  XXXX\r\n\r\nW   E \r\nXX\r\n B\r\n");
    let mut app = editing(&folder, "config.json");
    let middle = |column: i32, row: i32| Point::new(60 + 120 * column, 150 + 120 * row);
    app.type_text("B").click(middle(0, 0)).click(middle(3, 2));
    app.drag(Mouse::Right, middle(1, 3), middle(1, 3)).input(CTRL_S);
    let saved = std::fs::read_to_string(path).unwrap();
    assert_eq!(saved, "\u{FEFF}B XXXX\r\n\r\nW   E \r\nXXXB\r\n- \r\n");
    assert!(Pack::load(&*folder).unwrap().warnings().is_empty());
    assert_eq!(app.type_text("+").area_of(Sprite::Exit).width, 200);
    assert_eq!(app.input(UiEvent::Shortcut('-')).area_of(Sprite::Exit).width, 120);
}
