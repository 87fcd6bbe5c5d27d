use super::*;
use crate::game::script::Script;
use crate::store::replay::{Run, Timeline};

fn watching() -> App {
    let run = Run::of(scene(&["W      G"]).game, &Script::parse("", "1200").unwrap());
    App::watching(
        Viewer::new(Timeline::new(run.recording()), Action::Quit),
        Context::new(Store::default(), None, 0),
    )
}

/// Space pauses, the comma and full stop step, and the arrows, Home and the mouse seek.
#[test]
fn pauses_steps_and_seeks() {
    let mut app = watching();
    assert!(app.frames(20).press(SPACE).frames(20).says("tick 20"));
    assert!(app.send(UiEvent::Typed('.')).says("tick 21"));
    assert!(app.send(UiEvent::Typed(',')).says("tick 20"));
    for (button, tick) in [
        (Button::Arrow(Right), 320),
        (Button::Arrow(Left), 20),
        (Button::End, 1200),
        (Button::Home, 0),
    ] {
        assert!(app.press(button).says(&format!("tick {tick}")), "{button:?}");
    }
    assert!(app.click(Point::new(210, 650)).says("tick 600"));
    assert!(app.press(Button::Escape).has_quit);
}

/// Up and down change the speed. At the end it rests, and Space plays it again.
#[test]
fn plays_faster_and_slower() {
    let mut app = watching();
    assert!(app.press(Button::Arrow(Up)).frames(30).says("0:01.0/0:20.0 ×2"));
    assert!(app.press(Button::Arrow(Down)).press(Button::Arrow(Down)).frames(121).says("0:02.0/"));
    assert!(app.frames(3000).is_at_rest() && app.press(SPACE).says("0:00.0/"));
}

/// Keys that would steer a game change nothing in a replay.
#[test]
fn live_keys_do_not_leak_in() {
    let (mut touched, mut untouched) = (watching(), watching());
    touched.hold(Button::Character('d'), 20).hold(Button::Character('f'), 20);
    assert_eq!(touched.picture().sprites, untouched.frames(40).picture().sprites);
}
