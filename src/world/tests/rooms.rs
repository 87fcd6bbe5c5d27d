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

/// On a map that is kept, an `on beaten` is not lost when its tick also leaves or loses the level.
#[test]
fn a_kept_map_keeps_a_waiting_on_beaten() {
    for ending in ["lose", "go to level 1"] {
        let breed = |line| json!({"sprite": "bat", "moves": "stand", "triggers": [line]});
        let config = json!({
            "keep_map": true, "variables": {"keys": 0}, "legend": {"a": "trap", "b": "boss"},
            "breeds": {
                "trap": breed(format!("on beaten: {ending}")),
                "boss": breed("on beaten: add 1 to keys".into()),
            },
            "triggers": ["when time >= 0.1: hurt enemies 9"],
        });
        let mut game = drawn_scene(&["W E", "   ", "a b"], config);
        assert_eq!(game.run("60").variable("keys"), 1, "{ending}");
    }
}

/// A room that has been won starts afresh, and not as it was on some earlier visit.
#[test]
fn a_won_room_forgets_earlier_visits() {
    let levels = json!([
        {"triggers": ["on spawn: add 1 to gems", "when time >= 0.1 and gems = 1: go to level 2", "when gems = 11: win"]},
        {"triggers": ["every 0.1: add 10 to gems; go to level 1"]},
    ]);
    assert_eq!(two_rooms(json!({"levels": levels})).run("22").variable("gems"), 22);
}
