//! Tests of reading a siege.

use super::*;
use serde_json::{Value, json};

fn changed(place: &str, value: Value) -> Value {
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    let (parent, key) = place.rsplit_once('/').unwrap();
    let parent = config.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    match value {
        Value::Null => parent.remove(key),
        value => parent.insert(key.into(), value),
    };
    config
}

/// Each invalid value gets one message, with its position in the config.
#[test]
fn an_invalid_siege_value_gives_one_error() {
    const GROUP: &str = "/levels/0/siege/waves/0/groups/0";
    let many = |count: usize, value: Value| {
        (0..count).map(|name| (format!("n{name}"), value.clone())).collect::<Value>()
    };
    for (place, value, expected) in [
        (&*format!("{GROUP}/breed"), json!("wlaker"), "such as `walker`"),
        (&format!("{GROUP}/breed"), json!("gremlin"), "\"moves\": \"march\""),
        (&format!("{GROUP}/count"), json!(1001), "from 1 to 1000"),
        (&format!("{GROUP}/every"), json!(-1), "seconds from 0"),
        ("/levels/0/siege/waves", json!([]), "a list of 1 to 200 waves"),
        ("/levels/0/siege/waves", json!(null), "`waves` is missing"),
        ("/levels/0/siege/waves", json!(vec![1; 201]), "201 waves, and the limit is 200"),
        ("/levels/0/siege/waves/0/groups", json!(vec![1; 21]), "21 groups, and the limit is 20"),
        ("/levels/0/siege/offers", json!(["arow"]), "such as `arrow`"),
        ("/levels/0/siege/keep", json!(0), "from 1 to 1000000"),
        ("/siege/towers/wall/cost", json!(null), "`cost` is missing"),
        ("/siege/towers/wall/cost", json!(0), "from 1 to 1000000"),
        ("/siege/towers/wall/range", json!(51), "tiles from 0 to 50"),
        ("/siege/towers/wall/hits", json!(["boats"]), "walkers, fliers or sailors"),
        (
            "/siege/towers/wall/upgrades",
            json!(vec![json!({}); 9]),
            "9 upgrades, and the limit is 8",
        ),
        (
            "/siege/towers/big wall",
            json!({"sprite": "bat", "cost": 1}),
            "a tower is called `big wall`",
        ),
        ("/siege/research", many(65, json!({"stars": 1})), "and the limit is 64"),
        ("/siege/research/purse/tower", json!("x"), "one of the game's `towers`"),
        ("/siege", json!(null), "this siege has no towers to build"),
        ("/breeds/walker/travels", json!("swim"), "one of walk, fly, sail"),
    ] {
        let messages = messages(read_siege(&["S.K"], &changed(place, value)));
        assert_eq!(messages.len(), 1, "{place}: {messages:?}");
        let message = &messages[0];
        assert!(message.starts_with("config.json:1:"), "{place}: {message}");
        assert!(message.contains(": error: "), "{place}: {message}");
        assert!(message.contains(expected), "{place}: {message}");
    }
}

/// A siege map with a missing gate, keep or route gets a message with a position on the map.
#[test]
fn a_siege_map_needs_a_way() {
    for (drawing, group, expected) in [
        (
            &["S.,K"][..],
            json!({"breed": "walker"}),
            "a.txt:2:2: error: this gate has no way to the castle for `walker` of wave 1",
        ),
        (
            &["S.K,S"],
            json!({"breed": "biter"}),
            "a.txt:2:6: error: this gate has no way to the castle for any",
        ),
        (
            &["S.K"],
            json!({"breed": "ship"}),
            "error: this gate has no way to the castle for `ship` of wave 1; expected water",
        ),
        (
            &["S.K"],
            json!({"breed": "flier", "gate": 2}),
            "error: `flier` of wave 1 is sent to gate 2, but the map has 1 gate",
        ),
        (&["S.."], json!({"breed": "walker"}), "error: the map has no keep"),
        (&["..K"], json!({"breed": "walker"}), "error: the map has no gate"),
        (&["WS.KE"], json!({"breed": "walker"}), "warning: an exit never opens"),
    ] {
        assert_only_message(
            read_siege(drawing, &siege_config(json!({"waves": [{"groups": [group]}]}))),
            expected,
        );
    }
    assert_only_message(
        read_siege(&["S.K"], &changed("/levels/0/siege", json!(null))),
        "error: the map has a castle and no exit",
    );
}

/// For a breed that does not march, marcher keys are unknown keys, as in the first release.
#[test]
fn only_a_marcher_has_a_marchers_keys() {
    let config = changed("/breeds/rat", json!({"sprite": "bat", "attack": "fierce"}));
    assert_only_message(read_siege(&["S.K"], &config), "warning: unknown key `attack` is ignored");
}

/// An endless siege is never won, so it belongs at the end of its pack.
#[test]
fn a_level_after_an_endless_siege_is_warned_of() {
    let mut config = changed("/levels/0/siege/endless", json!(10));
    let endless = config["levels"][0].clone();
    let usual = json!({"layout": "a.txt", "siege": {"waves": waves_of(&["walker"])}});
    config["levels"] = json!([usual, endless]);
    assert_eq!(messages(read_siege(&["WS.K"], &config)), [""; 0]);
    config["levels"] = json!([endless, usual]);
    assert_only_message(read_siege(&["WS.K"], &config), "warning: this siege is endless");
}
