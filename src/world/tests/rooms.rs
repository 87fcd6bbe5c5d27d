//! Levels as rooms, between which `go to level` sends the hero.

use crate::State;
use crate::game::testing::*;
use serde_json::{Value, json};

/// The hall leads to a vault with a coin, which leads back.
fn two_rooms(more: Value) -> Scene {
    let mut config = json!({
        "keep_map": true, "powers": [], "variables": {"gems": 0},
        "tiles": {"gem": {"triggers": ["on touch hero: add 1 to gems; remove me"]}},
        "legend": {"*": "gem"},
        "levels": [
            {"triggers": ["whenever hero at 2 0: go to level 2 at 1 1"]},
            {"triggers": ["whenever hero at 0 1: go to level 1 at 1 0"]},
        ],
    });
    config.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Scene::of(&drawn_pack(&[&["W  ", "   ", "   "], &["W    ", "  * *", "     "]], config), 0)
}

/// A held direction carries the hero on through a doorway.
#[test]
fn the_hero_walks_on_through_a_doorway() {
    let mut game = two_rooms(json!({}));
    assert_eq!(game.run("25 right; 10").variable("gems"), 1);
}

/// Restarting a room goes back to how it was entered, so that nothing is gained twice or lost.
#[test]
fn a_room_restarts_as_it_was_entered() {
    let mut game = two_rooms(json!({}));
    game.run("25 right; 10; 20 left; 1; 1 right; 20; 30 right; 10");
    assert_eq!((game.game.level(), game.variable("gems")), (2, 2));
    game.run("1 restart; 1");
    assert_eq!(game.variable("gems"), 1);
    assert_eq!(game.places_of("gem"), [(4, 1)]);
    assert_eq!(game.hero_cell(), (1, 1));
}

/// The hero's `on beaten` can prevent a game over, by giving lives and choosing a room.
#[test]
fn a_beaten_hero_can_wake_up_elsewhere() {
    let lines =
        ["when hero at 1 1: hurt hero 9", "on beaten: set lives to 2; go to level 1 at 0 2"];
    let mut game = two_rooms(json!({"hearts": 3, "hero_triggers": lines}));
    game.run("11 right; 60");
    assert_eq!((game.game.state(), game.game.level()), (State::Playing, 1));
    assert_eq!((game.game.lives(), game.hero_cell()), (2, (0, 2)));
}
