//! Every wave ends, whatever the player or the triggers do to its route.

use super::*;
use crate::world::siege::{MAX_WAIT, Order, Place};

/// A map with two routes to the keep. A tower in column 9 blocks either one.
const TWO_WAYS: [&str; 3] = ["S         K", " XXXXXXXXX ", "           "];

fn with_triggers(drawing: &[&str], breed: &str, triggers: &[&str]) -> Scene {
    let mut config = siege_config(json!({"waves": waves_of(&[breed])}));
    config["triggers"] = json!(triggers);
    Scene::of(&read_siege(drawing, &config).unwrap(), 0)
}

/// The third time that a marcher is turned back, it knocks down the tower in its way and walks on.
#[test]
fn a_marcher_that_keeps_being_turned_back_breaks_through() {
    let mut scene = siege(&TWO_WAYS, json!([{"breed": "walker"}]));
    scene.run("wave; 100; build wall 9 1; 30; sell 9 1; 180; build wall 9 3; 30; sell 9 3; 180");
    assert!(!scene.gremlins[0].is_alert);
    assert!(scene.run("build wall 9 1; 20").gremlins[0].is_alert);
    scene.ticks_until("", |scene| scene.siege().keep < 20);
    assert!(scene.siege().towers.is_empty());
}

/// Building a maze in front of a marcher, with no selling, never makes it break through.
#[test]
fn building_alone_turns_a_marcher_back_once() {
    let mut scene = siege(
        &["S            K", "              ", "              "],
        json!([{"breed": "walker"}]),
    );
    scene.run("wave; 1");
    for (column, rows) in [(6, [1, 2]), (8, [3, 2]), (10, [1, 2]), (12, [3, 2])] {
        for row in rows {
            scene.run(&format!("build wall {column} {row}; 20"));
        }
    }
    scene.ticks_until("", |scene| scene.siege().keep < 20);
    assert_eq!(scene.siege().towers.len(), 8);
}

/// Building a wall ahead of a marcher and selling it at once, on every tick, does not delay any
/// kind of walker for long.
#[test]
fn building_and_selling_walls_cannot_stall_a_wave() {
    for breed in ["walker", "biter", "slinger"] {
        let mut scene = siege(
            &["S              K", "                ", "                "],
            json!([{"breed": breed}]),
        );
        scene.run("wave; 1");
        for _ in 0..1200 {
            let Some(enemy) = scene.gremlins.first() else { break };
            for Place(column, row) in enemy.position.cell().square(1).map(Place::from) {
                if scene.game.order(&Order::Build("wall".into(), Place(column, row))).is_ok() {
                    scene.run(&format!("sell {column} {row}"));
                }
            }
            scene.run("1");
        }
        assert_eq!(scene.siege().keep, 19, "{breed}");
    }
}

/// A marcher with no route waits. If none opens, it gives up, does no damage and pays nothing.
#[test]
fn a_marcher_with_no_way_gives_up() {
    let cut = "when time > 0: set stone 4 1";
    let mut scene = with_triggers(&["S....K"], "walker", &[cut, "when time > 29: set road 4 1"]);
    scene.run("wave").ticks_until("", |scene| scene.siege().keep < 20);
    for breed in ["walker", "biter"] {
        let mut scene = with_triggers(&["S....K"], breed, &[cut]);
        let ticks = scene.run("1; wave").ticks_until("", |scene| scene.gremlins.is_empty());
        assert_eq!((ticks, scene.siege().keep, scene.score), (MAX_WAIT.0 + 1, 20, 0));
        assert_eq!(scene.run("1").game.state(), State::Won);
    }
}

/// If a trigger blocks one route and towers block the other, the marcher breaks through the towers.
#[test]
fn a_marcher_that_only_towers_stop_breaks_through() {
    let mut scene = with_triggers(&TWO_WAYS, "walker", &["when wave = 1: set stone 9 1"]);
    scene.run("build wall 9 3; wave").ticks_until("", |scene| scene.siege().keep < 20);
    assert!(scene.siege().towers.is_empty());
}

/// Triggers that open and close two routes in turn cannot make a wave last forever.
#[test]
fn a_marcher_that_triggers_keep_turning_back_gives_up() {
    let triggers =
        ["every 1: set floor 9 3; set stone 9 1", "every 2: set floor 9 1; set stone 9 3"];
    let mut scene = with_triggers(&TWO_WAYS, "walker", &triggers);
    scene.run("wave").ticks_until("", |scene| scene.game.state() == State::Won);
    assert_eq!(scene.siege().keep, 20);
}

/// The routes are computed once per tick, however many tiles the triggers set. A marcher that they
/// spawn stays only if it then has a route.
#[test]
fn routes_are_found_once_for_all_triggers() {
    let line = "when time > 0: set stone 4 1; spawn walker 2 1; set road 4 1; set turf 1 2; spawn walker 1 2";
    let mut scene = with_triggers(&["S....K", "."], "walker", &[line; 50]);
    assert_eq!((scene.run("9").siege().reroutings, scene.gremlins.len()), (1, 50));
}
