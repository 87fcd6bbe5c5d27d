//! What the screen tells a player of Gold.

use super::*;
use crate::assets::sprite::Sprite;

/// Returns a game of this one row, between two rows of stone.
fn corridor(row: &str, mut settings: serde_json::Value) -> App {
    settings["legend"] = json!({
        "l": "light_blue_brick", "R": "red_bucket", "v": "green_brick", "V": "green_bucket",
        "$": "gold", "~": "inverter",
    });
    playing(Game::new(&fit_pack(&["XXXXXXX", row, "XXXXXXX"], settings), 0))
}

/// A brick that the hero cannot break is not drawn as a brick.
#[test]
fn only_a_breakable_brick_looks_like_one() {
    for (hero, count) in [("wizard", 1), ("ball", 0)] {
        let app = corridor("B W $", json!({"hero": hero}));
        assert_eq!(app.on_map(Sprite::Brickwall).len(), count, "{hero}");
    }
}

/// A ball that changes colour too early is told why it is stuck, and which key restarts. This also
/// holds on a level whose triggers change the map.
#[test]
fn losing_light_blue_is_explained() {
    for triggers in [json!([]), json!(["every 1: set floor 6 0"])] {
        let mut app = corridor("$l W R", json!({"hero": "ball", "triggers": triggers}));
        app.context.device.keys.bind(UiKey::Character('r'), UiKey::Character('k'));
        assert!(!app.frames(5).has_text("You cannot"));
        app.hold(UiKey::Arrow(Right), 40);
        assert!(app.has_text("You cannot turn blue again. Press K to restart."));
    }
}

/// There is no warning if a trigger will take the last light blue brick away.
#[test]
fn a_brick_that_a_trigger_removes_is_no_dead_end() {
    let settings = json!({"hero": "ball", "triggers": ["every 9: set floor 1 1"]});
    assert!(!corridor("$l W R", settings).hold(UiKey::Arrow(Right), 40).has_text("You cannot"));
}

/// Any other dead end gets a general message.
#[test]
fn another_dead_end_is_reported() {
    assert!(corridor("$v W XV", json!({"hero": "ball"})).has_text("You cannot win from here."));
}

/// The HUD names the ball's next step, and warns when left and right are swapped.
#[test]
fn the_hud_names_the_next_step() {
    let ball = |row| corridor(row, json!({"hero": "ball"}));
    assert!(ball("$l W R").has_text("Hit bricks of your colour."));
    assert!(ball("$v W V").has_text("Find a new paint bucket."));
    assert!(ball("$  W").has_text("Now take the gold!"));
    assert!(ball("$  W ~").hold(UiKey::Arrow(Right), 40).has_text("are swapped!"));
}
