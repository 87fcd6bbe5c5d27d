//! Watching a recording.

use super::*;
use crate::game::script::Script;
use crate::store::replay::{Run, Timeline};

fn watching() -> App {
    let run = Run::of(scene(&["W      G"]).game, &Script::parse("", "1200").unwrap());
    playing(scene(&["W"]).game).watching(Timeline::new(run.recording()))
}

/// Space pauses, the comma and full stop step, and the arrows, Home and the mouse seek.
#[test]
fn pauses_steps_and_seeks() {
    let mut app = watching();
    assert!(app.frames(20).press(SPACE).frames(20).has_text("tick 20"));
    assert!(app.input(UiEvent::Typed('.')).has_text("tick 21"));
    assert!(app.input(UiEvent::Typed(',')).has_text("tick 20"));
    for (button, tick) in
        [(UiKey::Arrow(Right), 320), (UiKey::Arrow(Left), 20), (UiKey::End, 1200), (UiKey::Home, 0)]
    {
        assert!(app.press(button).has_text(&format!("tick {tick}")), "{button:?}");
    }
    assert!(app.click(Point::new(210, 650)).has_text("tick 600"));
    assert!(app.press(UiKey::Escape).has_quit);
}

/// Up and down change the speed. At the end the replay stops, and Space plays it again.
#[test]
fn plays_faster_and_slower() {
    let mut app = watching();
    assert!(app.press(UiKey::Arrow(Up)).frames(30).has_text("0:01.0/0:20.0 ×2"));
    assert!(
        app.press(UiKey::Arrow(Down)).press(UiKey::Arrow(Down)).frames(121).has_text("0:02.0/")
    );
    assert!(app.frames(3000).is_at_rest());
    assert!(app.press(SPACE).has_text("0:00.0/"));
}

/// Keys that would steer a game change nothing in a replay.
#[test]
fn live_keys_do_not_leak_in() {
    let (mut touched, mut untouched) = (watching(), watching());
    touched.hold(UiKey::Character('d'), 20).hold(UiKey::Character('f'), 20);
    assert_eq!(touched.picture().sprites, untouched.frames(40).picture().sprites);
}
