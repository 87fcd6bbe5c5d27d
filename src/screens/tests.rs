use super::*;
use crate::testing::{at, scene_with};
use crate::world::Direction::*;
use serde_json::json;
use std::time::Duration;

const TICK: Duration = Duration::from_nanos(16_666_667);

fn play() -> Play {
    Play::new(scene_with(&["W                  "], json!({"wizard_cooldown": 0})).game)
}

/// A tap is used exactly once, whether the next frames run no tick or three.
#[test]
fn a_press_is_used_exactly_once() {
    let mut play = play();
    play.handle(UiEvent::KeyDown(Button::Character(' ')));
    play.handle(UiEvent::KeyUp(Button::Character(' ')));
    play.update(Duration::from_millis(1));
    assert_eq!(play.game.tick(), 0);
    play.update(3 * TICK);
    assert_eq!((play.game.tick(), play.game.world().fireballs.len()), (3, 1));
}

/// Losing focus releases held keys.
#[test]
fn losing_focus_releases_keys() {
    let mut play = play();
    play.handle(UiEvent::KeyDown(Button::Arrow(Right)));
    play.update(TICK);
    play.handle(UiEvent::FocusLost);
    (0..60).for_each(|_| play.update(TICK));
    assert_eq!(play.game.world().wizard.position, at(1, 0));
}

/// The keyboard's auto-repeat is not a fresh press, so a held key does not leave an end screen.
#[test]
fn auto_repeat_is_not_a_press() {
    let mut play = Play::new(scene_with(&["WE"], json!({})).game);
    for _ in 0..100 {
        play.handle(UiEvent::KeyDown(Button::Arrow(Right)));
        play.update(TICK);
    }
    assert!(play.game.awaits_key());
    play.handle(UiEvent::KeyDown(Button::Escape));
    play.update(TICK);
    assert!(!play.game.has_ended());
}
