//! Things that an author makes: own tiles, sides, and solid and pushable breeds.

use crate::State;
use crate::game::testing::*;
use crate::world::{Cell, Tile};
use serde_json::{Value, json};

fn crates() -> Value {
    json!({
        "powers": [],
        "tiles": {"target": {"sprite": "pad"}, "ice": {"triggers": [
            "on touch hero: move it forward", "on touch box: move it forward",
        ]}},
        "breeds": {"box": {"sprite": "crate", "moves": "stand", "side": "neutral", "solid": true, "pushable": true}},
        "legend": {"#": "stone", "@": "wizard", "$": "box", ".": "target", "~": "ice",
            "%": ["box", "ice"], "*": ["box", "target"], "+": ["wizard", "target"]},
        "triggers": ["when count box on target = count box: win"],
    })
}

/// One tap moves one tile and pushes one box. The level is won when the last box has arrived.
#[test]
fn a_crate_puzzle_is_played_a_tap_at_a_time() {
    let mut game = drawn_scene(&["  ####", "###  #", "#+$* #", "#  $.#", "######"], crates());
    game.run("1 right; 20");
    assert_eq!(game.hero_cell(), (1, 2), "a box never pushes another");
    game.run("1 down; 20; 1 right; 20; 1 right; 20");
    assert_eq!(game.places_of("box"), [(2, 2), (3, 2), (4, 3)]);
    let mut game = drawn_scene(&["#####", "#@$.#", "#####"], crates());
    assert_eq!(game.ticks_until("right", |game| game.game.state() == State::Won), 10);
}

/// The hero cannot turn back in the middle of a push.
#[test]
fn a_push_is_always_finished() {
    let mut game = drawn_scene(&["@$  .", "     ", "     "], crates());
    assert_eq!(game.run("3 right; 2 left; 20").hero_cell(), (1, 0));
}

/// Ice carries the hero and boxes to its end, whatever keys are held.
#[test]
fn ice_cannot_be_steered_on() {
    let mut game = drawn_scene(&["@~~~~  ", "       ", " $~~~ ."], crates());
    assert_eq!(game.run("1 right; 9; 19 down; 1").hero_cell(), (5, 0));
    let mut game = drawn_scene(&["@$~~~ .", "       ", "       "], crates());
    assert_eq!(game.run("1 right; 60").places_of("box"), [(5, 0)]);
}

/// A push onto ice ends the same way in every direction.
#[test]
fn ice_works_alike_in_every_direction() {
    let travel = |key: &str, rows: &[&str]| {
        let mut game = drawn_scene(rows, crates());
        let start = game.hero_cell();
        let end = game.run(&format!("1 {key}; 120")).hero_cell();
        start.0.abs_diff(end.0) + start.1.abs_diff(end.1)
    };
    let down = ["@ .", "%  ", "~  ", "~  ", "~  ", "   ", "   "];
    let up: Vec<_> = down.into_iter().rev().collect();
    let right = travel("right", &["@%~~~  ", "       ", ".      "]);
    assert_eq!(travel("left", &["  ~~~%@", "       ", ".      "]), right);
    assert_eq!(travel("down", &down), right);
    assert_eq!(travel("up", &up), right);
}

/// A hero who is carried slowly can still be steered off.
#[test]
fn the_hero_can_step_off_a_raft() {
    let river = json!({"triggers": ["every 0.5: move hero at here right"]});
    let settings = json!({"tiles": {"river": river}, "legend": {"~": "river"}});
    let mut game = drawn_scene(&["W      E", "~~~~~~~~", "        "], settings);
    assert_eq!(game.run("1 down; 70").hero_cell(), (2, 1));
    assert_eq!(game.run("1 down; 20").hero_cell(), (2, 2));
}

/// A solid thing blocks walkers and shots, and a chaser goes around it.
#[test]
fn a_solid_thing_blocks_everyone() {
    let settings = json!({
        "breeds": {"rock": {"sprite": "crate", "moves": "stand", "side": "neutral", "solid": true}},
        "legend": {"O": "rock"},
    });
    let mut game = drawn_scene(&["W O G E", "XXXXXXX", "XXXXXXX"], settings.clone());
    game.run("600 right fire");
    assert_eq!((game.hero_cell(), game.game.lives()), ((1, 0), 3));
    assert_eq!(game.game.stats().enemies, 0);
    assert_eq!(game.places_of("rock"), [(2, 0)]);
    let mut game = drawn_scene(&["W O & E", "X   XXX", "XXXXXXX"], settings);
    assert!(game.ticks_until("", |game| game.game.lives() == 2) < 140);
}

/// Only an enemy hurts by touch and counts in `enemies`. The hero's shots pass a friend.
#[test]
fn only_enemies_are_hostile() {
    for (side, lives, left) in [("enemy", 2, 1), ("friend", 3, 0), ("neutral", 3, 0)] {
        let mut game = drawn_scene(
            &["W P  ", "     ", "    E"],
            json!({
                "breeds": {"pal": {"sprite": "bat", "moves": "stand", "side": side}},
                "legend": {"P": "pal"}, "variables": {"n": 9}, "triggers": ["on spawn: set n to enemies"],
            }),
        );
        assert_eq!(game.run("1").variable("n"), left);
        assert_eq!(game.run("20 right").game.lives(), lives, "{side}");
        assert_eq!(game.run("60; 1 restart; 30 fire").places_of("pal").len(), 1 - left as usize);
    }
}

/// A friend's shots hurt enemies and not the hero, and an enemy's shots hurt a friend.
#[test]
fn a_shot_hits_the_other_side() {
    let breeds = |thrower: &str, victim: &str| {
        json!({
            "breeds": {
                "a": {"sprite": "bat", "moves": "stand", "side": thrower, "triggers": ["every 1: shoot bone right"]},
                "b": {"sprite": "bat", "moves": "stand", "side": victim, "health": 2},
            },
            "legend": {"1": "a", "2": "b"},
        })
    };
    for (thrower, victim, left) in [
        ("friend", "enemy", 0),
        ("enemy", "friend", 0),
        ("enemy", "enemy", 1),
        ("neutral", "enemy", 0),
    ] {
        let mut game = drawn_scene(&["1  2 ", "     ", "W   E"], breeds(thrower, victim));
        assert_eq!(game.run("150").places_of("b").len(), left, "{thrower} at {victim}");
    }
    for (thrower, lives) in [("friend", 3), ("enemy", 2)] {
        let mut game = drawn_scene(&["1  W ", "     ", "    E"], breeds(thrower, "enemy"));
        assert_eq!(game.run("90").game.lives(), lives);
    }
}

/// A friend that has a `shot` and `sight` aims at the nearest enemy.
#[test]
fn a_friend_shoots_at_enemies() {
    let mut game = drawn_scene(
        &["W F  R", "      ", "     E"],
        json!({
            "breeds": {
                "pal": {"sprite": "archer", "moves": "stand", "side": "friend", "shot": "bone", "shot_cooldown": 0.5},
                "rat": {"sprite": "bat", "moves": "stand"},
            },
            "legend": {"F": "pal", "R": "rat"},
        }),
    );
    assert_eq!(game.run("60").places_of("rat"), []);
    assert_eq!(game.game.lives(), 3);
}

/// An own tile follows the rules of the tile that it is like.
#[test]
fn an_own_tile_is_like_a_built_in_one() {
    let like = |tile: &str, script: &str| {
        let tiles = json!({"mine": {"like": tile, "triggers": ["on touch hero: add 1 to n"]}});
        let settings = json!({"tiles": tiles, "legend": {"M": "mine"}, "variables": {"n": 0}});
        let mut game = drawn_scene(&["WM  ", "    ", "   E"], settings);
        game.run(script);
        game
    };
    assert_eq!(like("exit", "10 right").game.state(), State::Won);
    assert_eq!(like("stone", "30 right").hero_cell(), (0, 0));
    assert_eq!(like("brick", "1 fire; 30").places_of("mine"), []);
    assert_eq!(like("crate", "10 right").places_of("mine"), [(2, 0)]);
    let heart = like("heart", "20 right");
    assert_eq!((heart.game.lives(), heart.variable("n")), (4, 1));
}

/// A tile with `health` takes that much damage, tells of each hit, and is then beaten.
#[test]
fn a_tile_with_health_breaks_in_the_end() {
    for like in ["floor", "brick"] {
        let triggers = ["on hit: add 1 to hits", "on beaten: replace me with heart"];
        let mut game = drawn_scene(
            &["W M", "   ", "  E"],
            json!({
                "tiles": {"rock": {"like": like, "solid": true, "health": 3, "triggers": triggers}},
                "legend": {"M": "rock"}, "variables": {"hits": 0},
            }),
        );
        assert_eq!(game.run("35 fire").places_of("rock"), [(2, 0)]);
        assert_eq!(game.run("25 fire; 30").variable("hits"), 3);
        assert_eq!(game.tiles[Cell::new(2, 0)], Tile::Heart);
    }
}

/// Rocks fall, as tiles or as a breed, and one that lands on the hero hurts.
#[test]
fn rocks_fall() {
    let triggers = ["every 0.2: move me down", "on touch hero if hero at below: hurt it 1"];
    for (table, rock) in [
        ("tiles", json!({"solid": true, "triggers": triggers})),
        (
            "breeds",
            json!({"sprite": "crate", "moves": "stand", "side": "neutral", "solid": true, "triggers": triggers}),
        ),
    ] {
        let settings = json!({table: {"rock": rock}, "legend": {"O": "rock"}});
        let mut game = drawn_scene(&["O  ", "O  ", "   ", "   ", " WE"], settings.clone());
        assert_eq!(game.run("60").places_of("rock"), [(0, 3), (0, 4)], "{table}");
        let mut game = drawn_scene(&[" O ", "   ", " WE"], settings);
        assert_eq!(game.run("30").game.lives(), 2, "{table}");
    }
}

/// A level with `powers: []` still has a fire key for `on fire`, once for each press.
#[test]
fn the_fire_key_can_lay_bombs() {
    let mut game = drawn_scene(
        &["B X  ", "BBW  ", "  B E"],
        json!({
            "powers": [], "variables": {"bombs": 0},
            "tiles": {"bomb": {"triggers": ["every 1: hurt brick in sight within 2 1; remove me"]}},
            "hero_triggers": ["on fire: set bomb here; add 1 to bombs"],
        }),
    );
    assert_eq!(game.run("100 fire").variable("bombs"), 1);
    assert_eq!(game.places_of("brick"), [(0, 0), (0, 1)]);
}
