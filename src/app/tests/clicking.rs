//! Clicking things with the mouse and the keys, and reading a level's last messages.

use super::*;
use crate::assets::sprite::Sprite;

fn coins(drawing: &[&str], hero: &str) -> Game {
    let settings = json!({
        "hero": hero, "variables": {"n": 0}, "hud": ["n"], "legend": {"c": "coin", "s": "sun"},
        "tiles": {"coin": {"sprite": "heart", "triggers": ["on click: add 1 to n; remove me"]}},
        "breeds": {"sun": {"sprite": "gold", "moves": "stand", "side": "neutral", "triggers": ["on click: add 10 to n; remove me"]}},
        "triggers": ["when n = 12: say First words; say Last words; win"],
    });
    drawn_scene(drawing, settings).game
}

/// The mouse clicks what it is on, and the key clicks the nearest thing.
#[test]
fn things_are_clicked_by_mouse_and_by_key() {
    let mut app = playing(coins(&["Wc c", "    ", "   s"], "wizard"));
    let sun = app.area_of(Sprite::Gold).middle();
    assert!(app.click(sun).frames(2).has_text("N 10"));
    assert!(app.click(sun).frames(2).has_text("N 10"));
    assert!(app.press(UiKey::Character('v')).frames(2).has_text("N 11"));
    assert_eq!(app.game().world().clickable_cells(), [crate::Cell::new(3, 0)]);
}

/// With no hero, the arrows move a cursor and Enter clicks.
#[test]
fn a_cursor_clicks_when_there_is_no_hero() {
    let mut app = playing(coins(&["   ", "  c", " c "], "none"));
    app.press(UiKey::Arrow(Right)).press(UiKey::Arrow(Right)).press(UiKey::Enter);
    assert!(app.frames(2).has_text("N 1"));
    assert_eq!(app.game().world().clickable_cells(), [crate::Cell::new(1, 2)]);
}

/// Messages that the win cut short are on the result page.
#[test]
fn the_result_page_shows_the_last_messages() {
    let mut app = playing(coins(&["Wc c", "    ", "   s"], "wizard"));
    for _ in 0..3 {
        app.press(UiKey::Character('v')).frames(2);
    }
    assert!(app.frames(200).has_text("Level won!"));
    assert!(app.has_text("Last words"));
}
