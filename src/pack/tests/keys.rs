//! The tables of keys, each row against what it claims.

use super::*;
use crate::pack::config::{Config, level_keys};
use crate::pack::keys::{Description, Keyed, Role};
use crate::pack::kinds::Shape;
use crate::replay::Checksum;
use serde_json::{Value, json};

/// A pack in which every table has an object, and every key has something to bear on.
fn base() -> Value {
    json!({
        "lives": 3, "legend": {"$": "gold"}, "breeds": {"imp": {"sprite": "imp"}},
        "levels": [{"layout": "a", "wizard_cooldown": 1, "enemy_cooldown": 1, "spawns": {"imp": 1}}],
    })
}

/// The ids of its levels, and the checksum of a short run that scores.
fn fingerprint(config: &Value) -> Option<(Vec<Checksum>, Checksum)> {
    let maze = map(&["$W$"]);
    let pack = Pack::from_text(&config.to_string(), &[("a", &maze), ("7", &map(&["WE"]))]).ok()?;
    let mut scene = Scene::of(&pack, 0);
    Some((
        pack.levels().map(Checksum::of_level).collect(),
        Checksum::of_game(&scene.run("1 right").game),
    ))
}

/// Each key under `place` that holds one value, with its object's place.
fn leaves(config: &Value, place: &str, shape: &Shape, found: &mut Vec<(String, Description)>) {
    let node = config.pointer(place).unwrap_or_else(|| panic!("`base` needs {place}"));
    match shape {
        Shape::Object(keys) => {
            for key in keys {
                match key.shape {
                    Shape::Object(_) | Shape::List(_) | Shape::Named(..) => {
                        leaves(config, &format!("{place}/{}", key.name), &key.shape, found)
                    }
                    _ => found.push((place.into(), key.clone())),
                }
            }
        }
        Shape::List(item) => leaves(config, &format!("{place}/0"), item, found),
        Shape::Named(item, _) => {
            let first = node.as_object().unwrap().keys().next().unwrap();
            leaves(config, &format!("{place}/{first}"), item, found)
        }
        _ => {}
    }
}

/// Changing any key that bears on play changes a checksum, and changing one that only bears on
/// looks changes none.
#[test]
fn every_key_that_affects_play_is_in_a_checksum() {
    let config = base();
    let before = fingerprint(&config).unwrap();
    let mut keys = Vec::new();
    leaves(&config, "", &Shape::Object(Config::descriptions()), &mut keys);
    leaves(&config, "/levels/0", &Shape::Object(level_keys()), &mut keys);
    assert!(keys.len() >= 28);
    for (place, key) in keys {
        let mut values = vec![
            json!(2),
            json!(7),
            json!("7"),
            json!("bone"),
            json!({"imp": 2}),
            json!({"$": "gold", "P": "heart"}),
        ];
        if let Shape::Choice(words) = &key.shape {
            values = words.iter().map(|word| json!(word)).collect();
        }
        let changed = values.into_iter().filter_map(|value| {
            let mut config = config.clone();
            config.pointer_mut(&place).unwrap()[key.name] = value;
            fingerprint(&config)
        });
        let after: Vec<_> = changed.collect();
        assert!(!after.is_empty(), "no sample suits {place}/{}", key.name);
        let is_summed = after.iter().any(|after| *after != before);
        assert_eq!(is_summed, key.role != Role::Looks, "{place}/{}", key.name);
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
