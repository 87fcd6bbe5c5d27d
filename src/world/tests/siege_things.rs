//! Triggers on towers and on marchers.

use crate::State;
use crate::game::testing::*;
use serde_json::{Value, json};

/// One lane, with a gate on the left and a keep on the right. `T` is a gun that is there already.
fn lane(drawing: &[&str], change: impl FnOnce(&mut Value)) -> Scene {
    let marcher =
        |health: u32| json!({"sprite": "bat", "moves": "march", "health": health, "bounty": 1});
    let mut settings = json!({
        "variables": {"n": 0}, "tiles": {},
        "legend": {"S": "gate", "K": "keep", ".": "road", ",": "turf", "T": "gun", "D": "drum"},
        "breeds": {"big": marcher(1), "small": marcher(1), "tough": marcher(999)},
        "siege": {"towers": {
            "gun": {"sprite": "archer", "cost": 10, "damage": 1, "range": 20, "reload": 1},
            "drum": {"sprite": "archer", "cost": 10},
        }},
        "levels": [{"siege": {"waves": [{"groups": [{"breed": "big"}]}]}}],
    });
    change(&mut settings);
    drawn_scene(drawing, settings)
}

const ROAD: &str = "S..............K";

/// What a marcher spawns or becomes goes on from its place, and its wave lasts until they are gone.
#[test]
fn a_wave_waits_for_what_splits_off() {
    for (line, count) in
        [("on beaten: spawn 2 small here", 2), ("on beaten: replace me with small", 1)]
    {
        let mut game = lane(&[ROAD, ",,,,,,,,T,,,,,,,", "W"], |settings| {
            settings["breeds"]["big"]["triggers"] = json!([line]);
        });
        game.run("wave").ticks_until("", |game| !game.places_of("small").is_empty());
        assert_eq!(game.places_of("small").len(), count);
        assert!(game.gremlins[0].position.x > 10);
        assert_eq!(game.run("5").game.state(), State::Playing);
        game.ticks_until("", |game| game.game.state() == State::Won);
        assert_eq!(game.siege.as_ref().unwrap().defeated, 1 + count as u32);
    }
}

/// A tower can speed up its neighbours, and only those.
#[test]
fn a_tower_helps_its_neighbours() {
    let damage_done = |row: &str| {
        let mut game = lane(&[ROAD, row, "W"], |settings| {
            settings["siege"]["towers"]["drum"]["triggers"] = json!([
                "every 0.1: change towers within 2 reload by -50 for 0.1; change gun within 2 damage by 200 for 1"
            ]);
            settings["levels"][0]["siege"]["waves"][0]["groups"][0]["breed"] = json!("tough");
        });
        999 - game.run("10; wave; 280").gremlins[0].health
    };
    assert_eq!(damage_done(",,,,,,,,T,,D,,,,"), 5);
    assert_eq!(damage_done(",,,,,,,,T,D,,,,,"), 27);
}

/// A tower can blow itself up, which frees its tile and pays for what it beats.
#[test]
fn a_tower_can_be_a_bomb() {
    let mut game = lane(&[ROAD, ",,,,,,,,,,,,,,,,", "W"], |settings| {
        settings["siege"]["towers"]["drum"]["triggers"] =
            json!(["when count enemies within 1: hurt enemies within 1 50; remove me"]);
    });
    game.run("build drum 3 1; wave").ticks_until("", |game| game.game.state() == State::Won);
    let siege = game.siege.as_ref().unwrap();
    assert_eq!((siege.towers.len(), siege.coins, siege.keep), (0, 91, 20));
}

/// A marcher is told which tower hit it, and a tower which marcher did.
#[test]
fn towers_and_marchers_feel_each_other() {
    let mut game = lane(&["S...T..........K", "XXXXXXXXXXXXXXXX", "W"], |settings| {
        settings["breeds"]["big"] = json!({"sprite": "bat", "moves": "march", "health": 50,
            "attack": {"damage": 10}, "triggers": ["on hit: heal it 1"]});
        settings["siege"]["towers"]["gun"]["triggers"] =
            json!(["on hit: add 1 to n", "on beaten: hurt it 99"]);
    });
    game.run("wave").ticks_until("", |game| game.game.state() == State::Won);
    let won = game.game.last_win().unwrap().world();
    assert_eq!(won.siege.as_ref().unwrap().keep, 20);
    assert_eq!(game.variable("n"), 3);
}

/// A solid thing holds a marcher up. One that can attack breaks it, and any other gives up.
#[test]
fn a_solid_thing_never_stalls_a_wave() {
    for (attack, keep) in [(json!({"damage": 1}), 19), (json!(null), 20)] {
        let mut game = lane(&["S..O....K", ",,,,,,,,,", "W"], |settings| {
            settings["breeds"]["big"]["attack"] = attack;
            settings["breeds"]["nut"] = json!({"sprite": "crate", "moves": "stand", "side": "friend", "solid": true, "health": 3});
            settings["legend"]["O"] = json!(["nut", "road"]);
        });
        assert_eq!(game.run("wave; 100").places_of("big"), [(2, 0)]);
        game.ticks_until("", |game| game.game.state() == State::Won);
        assert_eq!(game.siege.as_ref().unwrap().keep, keep);
    }
}

/// Towers leave a friendly marcher alone, and it does the keep no harm.
#[test]
fn a_friend_can_march_home() {
    let mut game = lane(&[ROAD, ",,,,,,,,T,,,,,,,", "W"], |settings| {
        settings["breeds"]["big"]["side"] = json!("friend");
    });
    game.run("wave").ticks_until("", |game| game.game.state() == State::Won);
    let siege = game.siege.as_ref().unwrap();
    assert_eq!((siege.defeated, siege.keep), (0, 20));
}

/// Coins and the keep can be changed, and a thing on the grass does not stop a tower being built.
#[test]
fn something_can_be_collected_in_a_siege() {
    let mut game = lane(&[ROAD, ",,,,,,,,,,,,,,,,", "W"], |settings| {
        settings["breeds"]["sun"] = json!({"sprite": "gold", "moves": "stand", "side": "neutral",
            "triggers": ["on click: add 25 to coins; take 3 from keep; remove me"]});
        settings["triggers"] = json!(["on spawn: spawn sun 4 1"]);
    });
    let siege = game.run("1; build drum 4 1; click 4 1; 1").siege.as_ref().unwrap();
    assert_eq!((siege.coins, siege.keep), (115, 17));
}

/// A tile under a tower cannot be moved, and is still there when the tower has gone.
#[test]
fn a_tower_holds_its_ground() {
    for action in ["move mud down", "move mud to 5 2"] {
        let mut game = lane(&[ROAD, ",m,", "W     "], |settings| {
            settings["tiles"]["mud"] = json!({"like": "turf"});
            settings["legend"]["m"] = json!("mud");
            settings["triggers"] =
                json!([format!("on spawn: spawn gun 1 1; {action}; remove gun")]);
        });
        assert_eq!(game.run("5").places_of("mud"), [(1, 1)], "{action}");
    }
}
