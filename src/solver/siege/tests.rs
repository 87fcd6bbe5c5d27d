//! Each siege here can be won only by using a rule that its config invents.

use super::own_rules::{Role, find_roles};
use super::*;
use crate::game::testing::*;
use serde_json::{Value, json};

const ROAD: [&str; 3] = [",,,,,,,,,,,,", "S..........K", ",,,,,,,,,,,,"];

/// One enemy comes after 30 seconds, and the level is lost if it reaches the keep.
fn config(towers: Value, coins: u32, health: u32) -> Value {
    let group = json!({"breed": "walker", "delay": 30, "health": 10 * health});
    let mut config = config_with_towers(towers, json!([group]));
    config["hero"] = json!("none");
    config["breeds"]["walker"]["speed"] = json!(0.5);
    config["levels"][0]["siege"]["coins"] = json!(coins);
    config["levels"][0]["siege"]["keep"] = json!(1);
    config
}

#[track_caller]
fn assert_wins(config: Value) {
    let mut game = drawn_scene(&ROAD, config).game;
    let mut search = SiegeSearch::new(&game);
    let script = (0..5_000).find_map(|_| search.step()).expect("no win was found");
    game.play_script(&script);
    assert_eq!(game.state(), State::Won);
}

fn add_pickup(config: &mut Value, name: &str, action: &str) {
    let triggers = [format!("on click: {action}; remove me")];
    config["breeds"][name] =
        json!({"sprite": "gold", "moves": "stand", "side": "neutral", "triggers": triggers});
}

/// A trial in the real world tells what each tower is for, whatever it costs.
#[test]
fn finds_what_towers_are_for() {
    let towers = json!({
        "a": {"damage": 1},
        "b": {"cost": 500, "triggers": ["every 5: add 1 to coins"]},
        "c": {"triggers": ["every 1: hurt enemies within 1 9; remove me"]},
        "d": {"triggers": ["every 1: hurt enemies 9"]},
    });
    let roles = find_roles(drawn_scene(&ROAD, config(towers, 0, 1)).game.world());
    assert_eq!(roles, [Role::Plain, Role::Earner, Role::Bomb, Role::Helper]);
}

/// The solver clicks the gems that pay for a tower, and never the traps that destroy the keep.
#[test]
fn clicks_only_what_is_safe() {
    let mut config = config(json!({"bow": {"damage": 10}}), 0, 10);
    add_pickup(&mut config, "gem", "add 2 to coins");
    add_pickup(&mut config, "trap", "take 1 from keep");
    config["triggers"] = json!(["every 3: spawn gem random turf; spawn trap random road"]);
    assert_wins(config);
}

/// The only shooter costs too much until another tower's gems have been clicked.
#[test]
fn builds_a_tower_that_earns_by_trigger() {
    let towers = json!({
        "bow": {"cost": 50, "damage": 10},
        "mine": {"triggers": ["every 4: spawn gem random road"]},
    });
    let mut config = config(towers, 10, 10);
    add_pickup(&mut config, "gem", "add 10 to coins");
    assert_wins(config);
}

/// A bomb must be built next to the enemy, at the right moment.
#[test]
fn drops_a_bomb_on_an_enemy() {
    let bomb = json!({"triggers": ["every 0.5: hurt enemies within 1 99; remove me"]});
    assert_wins(config(json!({"bomb": bomb}), 10, 99));
}

/// A tower with no `damage` is tried beside the road, where its trigger shoots.
#[test]
fn builds_a_tower_that_shoots_by_trigger() {
    let gun = json!({"triggers": ["every 0.2: shoot slime at enemies within 2"]});
    assert_wins(config(json!({"gun": gun}), 10, 3));
}

/// Two bows are too weak, but one bow with a drum next to it is enough.
#[test]
fn builds_a_booster_beside_a_shooter() {
    let towers = json!({
        "bow": {"damage": 2},
        "drum": {"triggers": ["every 1: change towers within 1 damage by 900 for 2"]},
    });
    assert_wins(config(towers, 20, 50));
}

/// An upgrade whose only gain is a trigger is tried too.
#[test]
fn upgrades_into_a_tower_with_triggers() {
    let towers = json!({
        "egg": {"damage": 1, "becomes": "dragon"},
        "dragon": {"triggers": ["every 1: hurt enemies 99"]},
    });
    assert_wins(config(towers, 20, 99));
}

/// Being sent back to an earlier siege is not a win. The solver would go round for ever.
#[test]
fn leaving_a_siege_is_not_a_win() {
    let mut config = config(json!({"arrow": {"damage": 1}}), 0, 1);
    config["levels"] = json!([config["levels"][0], config["levels"][0]]);
    config["levels"][0]["triggers"] = json!(["when time >= 1: win"]);
    config["levels"][1]["triggers"] = json!(["when time >= 1: go to level 1"]);
    let mut scene = Scene::of(&drawn_pack(&[&ROAD, &ROAD], config), 0);
    let mut search = SiegeSearch::new(&scene.run("70").game);
    assert!((0..200).all(|_| search.step().is_none()));
}
