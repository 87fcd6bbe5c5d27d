//! Checks each row of the key tables against its declared role.

use super::*;
use crate::game::Checksum;
use crate::pack::config::{Config, level_keys};
use crate::pack::keys::{KeyInfo, KeyRole, Keyed};
use crate::pack::kinds::Shape;
use crate::world::siege::OwnedResearch;
use crate::{Game, Input, Key};
use serde_json::{Value, json};

/// Returns a config that has an object for every table, and in which every key has an effect.
fn base() -> Value {
    let tower = json!({"sprite": "imp", "cost": 10, "damage": 10, "upgrades": [{"cost": 10}]});
    let mut arrow = tower.clone();
    arrow["becomes"] = json!("spear");
    let marcher = json!({"sprite": "imp", "moves": "march", "attack": {}});
    let waves = json!([{"groups": [{"breed": "imp"}]}]);
    json!({
        "lives": 3, "legend": {"$": "gold", "S": "gate", "K": "keep", "~": "water"}, "wizard_cooldown": 1, "enemy_cooldown": 1,
        "breeds": {"imp": marcher, "sprite": marcher},
        "words": {}, "sounds": {"zap": {}},
        "screens": {"title": {}, "ending": {}},
        "duel": {"armour": {}, "attack": {}, "wares": {"spikes": {"cost": 1}}},
        "tiles": {"mud": {}},
        "siege": {
            "towers": {"arrow": arrow, "bone": tower, "spear": tower},
            "research": {"all": {"stars": 1, "tower": "arrow", "damage": 50}, "arrows": {"stars": 1}},
        },
        "levels": [
            {"layout": "s", "spawns": {"imp": 1}, "siege": {"waves": waves, "offers": ["arrow"]}},
            {"layout": "a", "spawns": {"sprite": 1}, "triggers": ["every 9: set mud 1 1"]},
            {"layout": "s", "siege": {"waves": waves}},
        ],
    })
}

/// Returns each level's id, and the checksums of a short run on it with and without research.
fn fingerprint(config: &Value) -> Option<Vec<Checksum>> {
    let maps = [map(&["$W$"]), map(&["S K S", "~~~~~"]), map(&["S K"])];
    let files = [("a", &*maps[0]), ("s", &*maps[1]), ("7", &*maps[2])];
    let mut config = config.clone();
    // A duel's checksum includes these settings. A pack with its own tiles cannot be a duel.
    let duel = json!({"duel": config.as_object_mut()?.remove("duel")}).to_string();
    let duel = Config::of(&crate::pack::json::Json::parse("", &duel).ok()?).duel?;
    let pack = Pack::from_text(&config.to_string(), &files).ok()?;
    let mut sums: Vec<_> = pack.levels().map(Checksum::of_level).collect();
    sums.push(*Checksum::default().json(&duel.id_values()));
    for level in 1..=pack.level_count() {
        for research in [OwnedResearch::default(), OwnedResearch::default().with(0)] {
            let mut game = Game::nearest_level(&pack, level, 0).with_research(research);
            game.update(Input::holding(&[Key::Right]));
            sums.push(Checksum::of_game(&game));
        }
    }
    Some(sums)
}

/// Collects each key under `place` that holds a single value, with the path of its object.
fn leaves(config: &Value, place: &str, shape: &Shape, found: &mut Vec<(String, KeyInfo)>) {
    let node = config.pointer(place).unwrap_or_else(|| panic!("`base` needs {place}"));
    match shape {
        Shape::Object(keys) => {
            for key in keys {
                match &key.shape {
                    Shape::List(item) if !matches!(**item, Shape::Object(_)) => {
                        found.push((place.into(), key.clone()))
                    }
                    Shape::Object(_) | Shape::List(_) | Shape::Named(..) => {
                        leaves(config, &format!("{place}/{}", key.name), &key.shape, found)
                    }
                    _ => found.push((place.into(), key.clone())),
                }
            }
        }
        Shape::List(item) => leaves(config, &format!("{place}/0"), item, found),
        Shape::Named(item) => {
            let first = node.as_object().unwrap().keys().next().unwrap();
            leaves(config, &format!("{place}/{first}"), item, found)
        }
        _ => {}
    }
}

/// Changing a key that affects play changes a checksum. Changing a cosmetic key changes none.
#[test]
fn every_key_that_affects_play_is_in_a_checksum() {
    let config = base();
    let before = fingerprint(&config).unwrap();
    let mut keys = Vec::new();
    leaves(&config, "", &Shape::Object(Config::descriptions()), &mut keys);
    leaves(&config, "/levels/0", &Shape::Object(level_keys()), &mut keys);
    // A siege ignores the first two keys, and a wave allows only one value of `moves`.
    for (place, key) in &mut keys {
        match key.name {
            "keep_map" | "time_limit" => *place = "/levels/1".into(),
            "moves" => *place = "/breeds/sprite".into(),
            _ => {}
        }
    }
    for (place, key) in keys {
        let mut values = vec![
            json!(2),
            json!(7),
            json!("7"),
            json!("bone"),
            json!(70),
            json!("sprite"),
            json!(["bone"]),
            json!(["every 1: coins 1"]),
            json!({"imp": 2}),
            json!("time > 1"),
            json!({"$": "gold", "P": "heart", "S": "gate", "K": "keep"}),
        ];
        if let Shape::Choice(words) = &key.shape {
            values = words.iter().map(|word| json!(word)).collect();
        }
        if key.shape == Shape::Switch {
            values = vec![json!(true), json!(false)];
        }
        if let Shape::List(item) = &key.shape {
            if let Shape::Choice(words) = &**item {
                values = words.iter().map(|word| json!([word])).collect();
            }
        }
        let changed = values.into_iter().filter_map(|value| {
            let mut config = config.clone();
            config.pointer_mut(&place).unwrap()[key.name] = value;
            fingerprint(&config)
        });
        let after: Vec<_> = changed.collect();
        assert!(!after.is_empty(), "no sample suits {place}/{}", key.name);
        let is_summed = after.iter().any(|after| *after != before);
        assert_eq!(is_summed, key.role != KeyRole::Cosmetic, "{place}/{}", key.name);
    }
}

/// Every list and table of names has a limit, and a longer one is refused with one message.
#[test]
fn every_list_has_a_limit() {
    let names: Value = (0x4E00..0x5E00)
        .map(|code| (char::from_u32(code).unwrap().to_string(), json!("floor")))
        .collect();
    for (key, value) in [
        ("hero", json!(vec!["wizard"; 4096])),
        ("levels", json!(vec![1; 4096])),
        ("legend", names.clone()),
        ("breeds", names),
    ] {
        let mut config: Value = serde_json::from_str(CONFIG).unwrap();
        config[key] = value;
        let read = Pack::from_text(&config.to_string(), &[("a.txt", &clean_map())]);
        assert_only_message(read, "error: there are 4096 ");
    }
}
