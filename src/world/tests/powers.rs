//! Levels that switch off the hero, or some of the hero's powers.

use super::*;
use crate::pack::Pack;
use serde_json::Value;

/// Reads a pack of one level, which has no cooldowns unless `keys` gives them.
fn read(map: &str, mut keys: Value) -> Result<Pack, String> {
    keys["lives"] = json!(3);
    keys["levels"] = json!([{"layout": "a.txt"}]);
    Pack::from_text(&keys.to_string(), &[("a.txt", map)]).map_err(|error| error.to_string())
}

/// Only the listed powers work. With no list, the dash needs a cooldown.
#[test]
fn only_listed_powers_work() {
    for (settings, expected) in [
        (json!({}), (1, 1, false)),
        (json!({"powers": []}), (0, 0, false)),
        (json!({"powers": "frost", "dash_cooldown": 2}), (0, 1, false)),
        (json!({"powers": ["dash", "fire"]}), (1, 0, true)),
    ] {
        let mut scene = scene_with(&["W         "], settings);
        scene.run("1 fire frost dash");
        let used = (scene.fireballs.len(), scene.frost_bolts.len(), scene.wizard.is_dashing());
        assert_eq!(used, expected);
    }
    let mut scene = scene_with(&["W     "], json!({"powers": ["dash"]}));
    assert_eq!(scene.run("1 dash").wizard.dash_timer, Ticks::seconds(1));
}

/// `"powerups": false` leaves a map with no pad as it is.
#[test]
fn the_random_pad_can_be_switched_off() {
    for (powerups, pads) in [(true, 1), (false, 0)] {
        let pack = pack(&[map(&["W   E"]).replace('P', "X")], json!({"powerups": powerups}));
        assert_eq!(Scene::of(&pack, 0).tiles.count(|tile| tile == Tile::Pad), pads);
    }
}

/// A cooldown is required only where something uses it.
#[test]
fn an_unused_cooldown_is_not_required() {
    let error = |drawing, keys| read(&map(&[drawing]), keys).err().unwrap_or_default();
    assert_eq!(error("W &E", json!({"powers": ["frost"]})), "");
    assert!(error("W &E", json!({})).contains("`wizard_cooldown` is missing"));
    assert!(error("W GE", json!({"powers": []})).contains("`enemy_cooldown` is missing"));
    let spawns = json!({"powers": [], "triggers": ["every 1: spawn gremlin 2 1"]});
    assert!(error("W  E", spawns).contains("`enemy_cooldown` is missing"));
    let own = json!({"powers": [], "breeds": {"gremlin": {"shot_cooldown": 2}}});
    assert_eq!(error("W GE", own), "");
}

/// Bricks seal an exit off from a hero who has no attack.
#[test]
fn bricks_stop_a_hero_with_no_attack() {
    let pack = read(&map(&["W B E"]), json!({"powers": []})).unwrap();
    assert!(pack.warnings()[0].to_string().contains("no attack to break bricks"));
    assert!(scene(&["W B E"]).game.pack().warnings().is_empty());
}

/// With no hero, enemies stay on the map, and nothing is chased, hurt or picked up.
#[test]
fn nothing_meets_a_missing_hero() {
    let keys = json!({
        "hero": "none", "enemy_cooldown": 0.2, "legend": {"^": "spikes", "+": "heart"},
        "triggers": ["when time >= 20: win"],
    });
    let pack = read(&map(&["&G^ P+&"]).replace('W', "X"), keys).unwrap();
    let mut scene = Scene::of(&pack, 0);
    let start = scene.wizard.clone();
    for _ in 0..1199 {
        assert!(scene.run("1 right fire").gremlins.iter().all(|enemy| !enemy.is_alert));
        assert_eq!((scene.game.lives(), scene.effect()), (3, None));
    }
    assert_eq!((scene.gremlins.len(), &scene.wizard), (3, &start));
    assert_eq!(scene.run("1").game.state(), State::Won);
}

/// With no hero, an exit is no way to win.
#[test]
fn a_level_with_no_hero_needs_a_goal() {
    let error = read(&map(&["W E"]), json!({"hero": "none"})).unwrap_err();
    assert!(error.contains("the level has no hero"), "{error}");
}

/// A siege with no hero needs no start and no cooldowns, and a tower can stand on every tile.
#[test]
fn a_siege_needs_no_hero() {
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    config["hero"] = json!("none");
    config.as_object_mut().unwrap().retain(|key, _| !key.ends_with("cooldown"));
    let map = siege_map(&["S...K", ",,,,,"]).replace('W', "X");
    let pack = Pack::from_text(&config.to_string(), &[("a.txt", &map)]).unwrap();
    let mut scene = Scene::of(&pack, 0);
    for column in 1..=5 {
        scene.run(&format!("build arrow {column} 2"));
    }
    assert_eq!(scene.run("wave; 200").game.state(), State::Won);
}
