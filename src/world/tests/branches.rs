//! Towers that become others, and towers that recharge.

use super::*;
use crate::game::script::Script;
use serde_json::Value;
use siege::Refusal;

const ROAD: [&str; 2] = ["S..........K", ",,,,,,,,,,,,"];

fn tree() -> Value {
    let towers = json!({
        "dart": {"damage": 1, "upgrades": [{"cost": 5}], "becomes": ["fan", "spike"]},
        "fan": {"cost": 20, "becomes": "storm"},
        "spike": {"cost": 30, "damage": 10},
        "storm": {"cost": 40},
    });
    config_with_towers(towers, json!([{"breed": "walker"}]))
}

fn start(config: &Value) -> Scene {
    Scene::of(&read_siege(&ROAD, config).unwrap(), 0)
}

fn kind_of_first(scene: &Scene) -> &str {
    &scene.siege().kinds[scene.siege().towers[0].kind.0].name
}

/// At its last rank a tower becomes a branch for that branch's cost. One choice needs no name.
#[test]
fn a_tower_becomes_a_branch() {
    let mut scene = start(&tree());
    assert_eq!(scene.run("build dart 3 2").refusal("upgrade fan 3 2"), Refusal::NotTopRank);
    let needs_choice = Refusal::NeedsChoice { choices: vec!["fan".into(), "spike".into()] };
    assert_eq!(scene.run("upgrade 3 2").refusal("upgrade 3 2"), needs_choice);
    assert_eq!(scene.refusal("upgrade storm 3 2"), needs_choice);
    assert_eq!(kind_of_first(scene.run("upgrade 3 2 fan")), "fan");
    assert_eq!(kind_of_first(scene.run("upgrade 3 2")), "storm");
    assert_eq!(scene.siege().coins, 100 - 10 - 5 - 20 - 40);
    assert_eq!(scene.refusal("upgrade 3 2"), Refusal::TopRank);
    assert_eq!(scene.run("sell 3 2").siege().coins, 100);
}

/// Both spellings of the order are written back with the name first.
#[test]
fn a_branch_order_is_written_with_its_name_first() {
    let script = Script::parse("test", "upgrade 3 2 fan; upgrade 7 3 2").unwrap();
    assert_eq!(String::from(script), "upgrade fan 3 2; upgrade 7 3 2");
}

/// A branch is in the shop only if `offers` names it. Towers that only become each other stay in.
#[test]
fn branches_are_not_in_the_shop() {
    let mut config = tree();
    assert_eq!(start(&config).refusal("build storm 3 2"), Refusal::NotOffered);
    config["siege"]["towers"]["storm"]["becomes"] = json!("dart");
    assert_eq!(start(&config).siege().shop.len(), 4);
    config = tree();
    config["levels"][0]["siege"]["offers"] = json!(["storm"]);
    assert_eq!(kind_of_first(start(&config).run("build storm 3 2")), "storm");
}

/// A branch that is not in the shop is still part of the level's id, and can need research.
#[test]
fn a_branch_has_an_id_and_research() {
    let id = |config: &Value| crate::game::Checksum::of_level(&start(config).level);
    let mut config = tree();
    config["siege"]["towers"]["storm"]["cost"] = json!(41);
    assert_ne!(id(&config), id(&tree()));
    config["siege"]["research"] = json!({"fans": {"stars": 1, "unlocks": "fan"}});
    let refusal = start(&config).run("build dart 3 2; upgrade 3 2").refusal("upgrade fan 3 2");
    assert_eq!(refusal, Refusal::NotResearched);
}

/// A tower cannot become itself, or a tower that the pack lacks.
#[test]
fn bad_branches_are_errors() {
    for (name, message) in [("fan", "`fan` becomes itself"), ("strom", "such as `storm`")] {
        let mut config = tree();
        config["siege"]["towers"]["fan"]["becomes"] = json!(name);
        let error = read_siege(&ROAD, &config).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

/// After a tower is built, another of its kind is refused for exactly its `recharge`.
#[test]
fn a_tower_recharges() {
    let towers = json!({"pea": {"recharge": 2}, "nut": {}});
    let mut scene = start(&config_with_towers(towers, json!([{"breed": "walker"}])));
    scene.run("build pea 3 2; build nut 4 2; build nut 5 2");
    assert_eq!(scene.refusal("build pea 6 2"), Refusal::Recharging { seconds: 2 });
    assert_eq!(scene.run("119").refusal("build pea 6 2"), Refusal::Recharging { seconds: 1 });
    assert_eq!(scene.run("1; build pea 6 2").siege().towers.len(), 4);
}
