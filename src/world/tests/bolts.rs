//! Bolts that pierce, and bolts that fly straight.

use super::*;
use serde_json::Value;

/// Builds a tower at the end of a road, once five walkers are coming towards it in a line, and
/// returns their healths after its one shot.
fn after_one_shot_along_the_road(mut tower: Value) -> Vec<u32> {
    tower["damage"] = json!(3);
    tower["range"] = json!(20);
    tower["reload"] = json!(1000);
    let groups = json!([{"breed": "walker", "count": 5, "every": 0.4}]);
    let config = config_with_towers(json!({"dart": tower}), groups);
    let mut scene = Scene::of(&read_siege(&["S..............K,"], &config).unwrap(), 0);
    scene.run("wave; 110; build dart 17 1; 5");
    scene.ticks_until("", |scene| scene.siege().bolts.is_empty());
    scene.healths()
}

/// A piercing bolt hits each enemy once, and no more of them than its `pierce`.
#[test]
fn a_bolt_pierces_so_many_enemies() {
    for homing in [true, false] {
        let healths =
            |pierce| after_one_shot_along_the_road(json!({"pierce": pierce, "homing": homing}));
        assert_eq!(healths(1), [7, 10, 10, 10, 10]);
        assert_eq!(healths(3), [7, 7, 7, 10, 10]);
        assert_eq!(healths(100), [7; 5]);
    }
}

/// A piercing bolt bursts at each enemy that it meets, but hurts nobody twice.
#[test]
fn a_piercing_splash_hurts_each_enemy_once() {
    let healths = after_one_shot_along_the_road(json!({"pierce": 2, "splash": 1.5}));
    assert_eq!(healths, [7, 7, 7, 7, 10]);
}

/// A straight bolt misses an enemy that has walked on, and ends a tile past its range.
#[test]
fn a_straight_bolt_can_miss() {
    for (homing, health, highest) in [(true, 7, 0), (false, 10, -20)] {
        let tower = json!({"damage": 3, "range": 8, "reload": 1000, "homing": homing});
        let config = config_with_towers(json!({"dart": tower}), json!([{"breed": "walker"}]));
        let map = ["S..............K", "", "", "", "", "", "", ","];
        let mut scene = Scene::of(&read_siege(&map, &config).unwrap(), 0);
        scene.run("build dart 1 8; wave");
        scene.ticks_until("", |scene| !scene.siege().bolts.is_empty());
        let goal = scene.siege().bolts[0].goal;
        scene.ticks_until("", |scene| scene.siege().bolts.is_empty());
        assert_eq!(scene.healths(), [health]);
        assert!((goal.y - at(0, 0).y - 2 * highest).abs() <= 1, "{goal:?}");
    }
}
