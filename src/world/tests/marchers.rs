//! A siege's waves and marchers.

use super::*;

/// Nothing comes until the first wave is called, however long that takes.
#[test]
fn the_first_wave_waits_to_be_called() {
    let mut scene = siege(&["S....K"], json!([{"breed": "walker"}]));
    assert!(scene.run("3000").gremlins.is_empty());
    assert_eq!(scene.run("wave; 1").gremlins[0].position, at(0, 0).moved(Direction::Right, 1));
    assert_eq!(scene.siege().coins, 100);
}

/// A group spawns one by one after its delay, or all at once, with its percentage of health.
#[test]
fn groups_keep_their_times() {
    let groups = json!([
        {"breed": "walker", "count": 3, "every": 0.5, "delay": 1, "health": 250},
        {"breed": "knight", "count": 2, "every": 0},
    ]);
    let mut scene = siege(&["S..........K"], groups);
    assert_eq!(scene.run("wave; 59").healths(), [10, 10]);
    assert_eq!(scene.run("30").healths(), [10, 10, 25]);
    assert_eq!(scene.run("1").healths(), [10, 10, 25, 25]);
}

/// A group uses the gate that it names, or else each gate that has a route, in turn.
#[test]
fn gates_are_named_or_taken_in_turn() {
    let drawing = ["S..K", "XXX.", "S...", "XXXX", "S~~~"];
    let rows = |group| {
        let mut scene = siege(&drawing, json!([group, {"breed": "ship", "delay": 99}]));
        scene
            .run("wave; 1")
            .gremlins
            .iter()
            .map(|enemy| enemy.position.cell().row() - 1)
            .collect::<Vec<_>>()
    };
    assert_eq!(rows(json!({"breed": "walker", "count": 3, "every": 0})), [0, 2, 0]);
    assert_eq!(rows(json!({"breed": "walker", "count": 2, "every": 0, "gate": 2})), [2, 2]);
}

/// A walker avoids turf and takes the shortest route to the nearest keep. A flier goes straight.
#[test]
fn each_takes_its_shortest_way() {
    for (breed, tiles) in [("walker", 6), ("flier", 2)] {
        let mut scene = siege(&["S,K", ".,.", ".......K"], json!([{"breed": breed}]));
        scene.run("wave");
        assert_eq!(
            scene.ticks_until("", |scene| scene.siege().keep < 20),
            20 * tiles + 1,
            "{breed}"
        );
    }
}

/// Every marcher that arrives damages the keep, even on the same tick, and pays no bounty.
#[test]
fn every_arrival_counts() {
    let mut scene = siege(&["S.K"], json!([{"breed": "knight", "count": 4, "every": 0}]));
    scene.run("wave; 41");
    assert_eq!((scene.siege().keep, scene.siege().coins, scene.gremlins.len()), (8, 100, 0));
}

/// The level is won after the last wave. The stars depend on the keep's health.
#[test]
fn stars_follow_the_keep() {
    for (arrivals, stars) in [(2, 3), (3, 2), (10, 2), (11, 1), (19, 1)] {
        let mut scene =
            siege(&["S.K"], json!([{"breed": "walker", "count": arrivals, "every": 0}]));
        assert_eq!(scene.run("wave; 41").game.state(), State::Playing);
        assert_eq!((scene.run("1").game.state(), scene.siege().stars()), (State::Won, stars));
    }
}

/// A destroyed keep costs one life and restarts the level. This also applies to the last marcher,
/// with hearts, and with `keep_map`.
#[test]
fn a_fallen_keep_costs_a_life() {
    for (key, value) in [("lives", json!(3)), ("hearts", json!(3)), ("keep_map", json!(true))] {
        let mut config = siege_config(json!({"keep": 2, "waves": waves_of(&["knight"])}));
        config[key] = value;
        let mut scene = Scene::of(&read_siege(&["S.K,"], &config).unwrap(), 0);
        assert!(scene.run("build wall 4 1; wave; 41").is_dying(), "{key}");
        assert_eq!(scene.refusal("wave"), siege::Refusal::NotPlaying);
        scene.run("30");
        assert_eq!((scene.game.lives(), scene.siege().keep, scene.siege().coins), (2, 2, 100));
        assert!(scene.siege().is_untouched());
        assert_eq!(scene.tiles[cell(3, 0)], Tile::Turf);
    }
}

/// A wave pays when its last marcher is gone, and the next comes after the break.
#[test]
fn a_break_follows_a_wave() {
    let mut scene = siege_with(&["S.K"], json!({"break": 2, "waves": waves_of(&["walker"; 2])}));
    assert_eq!(scene.run("wave; 40").siege().coins, 100);
    assert_eq!(scene.run("1").siege().coins, 107);
    assert_eq!(scene.ticks_until("", |scene| scene.siege().waves.begun == 2), 120);
    assert_eq!(scene.refusal("wave"), siege::Refusal::NoMoreWaves);
}

/// Calling a wave early pays 1 coin for each second of break skipped, up to 30.
#[test]
fn an_early_call_pays() {
    for (pause, script, coins) in [(9, "", 109), (9, "41; 240", 107 + 5), (9999, "", 130)] {
        let mut scene =
            siege_with(&["S.K"], json!({"break": pause, "waves": waves_of(&["walker"; 2])}));
        assert_eq!(scene.run("wave").run(script).run("wave").siege().coins, coins);
    }
}

/// Endless waves repeat and grow stronger. Reaching an endless level wins the game.
#[test]
fn endless_waves_grow() {
    let endless = json!({"endless": 50, "waves": waves_of(&["walker"])});
    assert_eq!(
        siege_with(&["S.K"], endless.clone()).run("wave; wave; wave; 1").healths(),
        [10, 15, 23]
    );
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    config["levels"].as_array_mut().unwrap().push(json!({"layout": "a.txt", "siege": endless}));
    let mut scene = Scene::of(&read_siege(&["S.K"], &config).unwrap(), 0);
    assert_eq!((scene.run("wave; 50").game.state(), scene.game.level()), (State::Won, 1));
}

/// However many waves are called, the map holds 2,000 enemies and the rest wait.
#[test]
fn the_number_of_enemies_has_a_limit() {
    let waves = json!([{"groups": [{"breed": "walker", "count": 1000, "every": 0}]}]);
    let mut scene = siege_with(&["S.K"], json!({"endless": 100, "waves": waves}));
    assert_eq!(scene.run(&"wave;".repeat(200)).run("2").gremlins.len(), 2000);
    assert_eq!(scene.refusal("wave"), siege::Refusal::TooManyWaves);
}

/// A marcher finds a new route when a tower is built or sold.
#[test]
fn a_marcher_goes_round_towers() {
    let mut scene = siege(&["S     K", "XX   XX"], json!([{"breed": "walker"}]));
    scene.run("wave; 10; build wall 4 1");
    assert_eq!(scene.ticks_until("", |scene| scene.siege().keep < 20) + 10, 8 * 20 + 1);
}

/// A marcher with an attack stops at a tower in its way, destroys it, and walks on.
#[test]
fn an_attacker_destroys_a_tower_in_its_way() {
    let mut scene = siege(&["S   K", "X   X"], json!([{"breed": "biter"}]));
    scene.run("build wall 3 1; wave; 80");
    assert_eq!((scene.gremlins[0].position, scene.siege().towers[0].health), (at(1, 0), 10));
    assert_eq!(scene.run("1").tiles[cell(2, 0)], Tile::Floor);
    assert_eq!(scene.run("130").siege().keep, 19);
}

/// A ranged attacker stops for the nearest tower in range. A melee attacker walks past it.
#[test]
fn a_ranged_attacker_stops_for_towers_in_range() {
    for (breed, health) in [("slinger", 10), ("biter", 20)] {
        let mut scene = siege(&["S.....K", "XXX,,XX"], json!([{"breed": breed}]));
        scene.run("build wall 5 2; build wall 4 2; wave; 100");
        assert_eq!(
            scene.siege().towers.iter().map(|tower| tower.health).collect::<Vec<_>>(),
            [20, health]
        );
    }
}

/// A ship sails into a keep on the shore. It shoots at any other keep from the nearest water.
#[test]
fn a_ship_lands_or_shells() {
    let mut scene = siege(&["S~~K"], json!([{"breed": "ship"}]));
    assert_eq!((scene.run("wave; 61").siege().keep, scene.gremlins.len()), (19, 0));
    let mut scene = siege(&["S~~~~", "XX,,X", "XXXKX"], json!([{"breed": "ship"}]));
    assert_eq!((scene.run("wave; 61").siege().keep, scene.gremlins[0].position), (16, at(3, 0)));
    assert_eq!(scene.run("60").siege().keep, 12);
}

/// The wizard's spells fly over water and towers, hurt and freeze marchers, and earn the bounty.
#[test]
fn the_wizard_fights_too() {
    let level = json!({"spell_damage": 7, "waves": waves_of(&["knight", "walker"])});
    let mut scene = siege_with(&["W~,K........S"], level);
    assert_eq!(scene.run("build wall 3 1; wave; 1 fire; 60").healths(), [5]);
    let frozen_at = scene.run("1 frost; 40").gremlins[0].position;
    assert_eq!(scene.run("60").gremlins[0].position, frozen_at);
    assert_eq!(scene.run("1 fire; 40; 20 right").siege().coins, 90 + 5 + 7);
    assert_eq!((scene.hero_position(), scene.score), (at(0, 0), 5));
}

/// A hit stuns the hero for 3 seconds, and costs no life.
#[test]
fn a_hit_only_stuns_the_hero() {
    let mut scene = siege_with(&["SW........K", "X,"], json!({"waves": waves_of(&["walker"; 2])}));
    scene.run("wave");
    scene.ticks_until("", |scene| scene.is_hero_stunned());
    assert_eq!(scene.ticks_until("down", |scene| scene.hero_position() != at(1, 0)), 181);
    assert_eq!((scene.game.lives(), scene.game.state()), (3, State::Playing));
}

fn pixels_in_40_ticks(scene: &mut Scene) -> i32 {
    let before = scene.gremlins[0].position.x;
    scene.run("40").gremlins[0].position.x - before
}

const LONG_ROAD: [&str; 2] =
    ["S...............................K", ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,"];

/// The `slow` power-up halves a marcher's speed.
#[test]
fn slow_holds_marchers_back() {
    let mut scene = siege(&LONG_ROAD, json!([{"breed": "walker"}]));
    assert_eq!(pixels_in_40_ticks(scene.run("wave; 1").give(Effect::Slow)), 20);
}

/// A weaker slow effect starts only after a stronger one ends. A plain hit does not slow.
#[test]
fn a_weaker_slow_starts_after_a_stronger_one() {
    let mut config = siege_config(json!({"waves": waves_of(&["walker"])}));
    config["siege"]["towers"]["rime"] =
        json!({"sprite": "archer", "cost": 1, "slow": 25, "range": 30});
    let mut scene = Scene::of(&read_siege(&LONG_ROAD, &config).unwrap(), 0);
    scene.run("build arrow 2 2; wave; 20; sell 2 2");
    assert_eq!(scene.healths(), [7]);
    assert!(!scene.gremlins[0].march.slow.lasts(scene.age));
    scene.run("build frost 4 2; 20; sell 4 2; build rime 6 2; 100");
    assert_eq!(pixels_in_40_ticks(&mut scene), 20);
    assert_eq!(pixels_in_40_ticks(scene.run("260")), 30);
}

/// Only a living enemy of a wave is marching. It stores its full health, and its defeat is counted.
#[test]
fn only_living_wave_enemies_march() {
    let mut scene =
        siege(&["S.....K", "XXXXXXX", "G"], json!([{"breed": "walker", "health": 200}]));
    let marching =
        |scene: &Scene| scene.gremlins.iter().map(Gremlin::is_marching).collect::<Vec<_>>();
    assert_eq!(marching(scene.run("wave; 1")), [false, true]);
    assert_eq!(scene.gremlins[1].march.full_health, 20);
    scene.gremlins[1].health = 0;
    assert_eq!(marching(&scene), [false, false]);
    assert_eq!(scene.run("1").siege().defeated, 1);
}

/// An attacker hits the tower in its way before another tower at the same distance.
#[test]
fn the_tower_in_the_way_comes_first() {
    let mut config = siege_config(json!({"waves": waves_of(&["slinger"])}));
    config["breeds"]["slinger"]["attack"]["range"] = json!(1);
    let mut scene = Scene::of(&read_siege(&["S    K", ",,,,,,"], &config).unwrap(), 0);
    let towers = &scene.run("build wall 3 2; build wall 4 1; wave; 45").siege().towers;
    assert!(towers[0].health > towers[1].health);
}

/// Overlapping waves each pay when they end. The break follows both, but not the level's last wave.
#[test]
fn waves_that_overlap_end_in_turn() {
    let waves = waves_of(&["walker"; 3]);
    let mut scene = siege_with(&["S..K"], json!({"waves": waves, "break": 1}));
    scene.run("wave; 30; wave").ticks_until("", |scene| scene.siege().waves.cleared > 0);
    assert_eq!((scene.siege().waves.cleared, scene.siege().waves.countdown), (1, None));
    scene.ticks_until("", |scene| scene.siege().waves.cleared == 2);
    assert_eq!(scene.ticks_until("", |scene| scene.siege().waves.is_due()), 59);
    assert_eq!(scene.run("1").siege().waves.begun, 3);
    scene.ticks_until("", |scene| scene.siege().waves.cleared == 3);
    assert_eq!(scene.siege().waves.countdown, None);
}

/// Waves that an author's test skips count as beaten, with their bounties and rewards.
#[test]
fn skipped_waves_count_as_beaten() {
    let mut level =
        (*siege_with(&["S..K"], json!({"waves": waves_of(&["walker"; 3])})).level).clone();
    Arc::make_mut(level.siege.as_mut().unwrap()).skipped_waves = 2;
    let siege = World::new(Arc::new(level), None, Random::new(0)).siege.unwrap();
    assert_eq!((siege.waves.begun, siege.waves.cleared, siege.coins), (2, 2, 100 + 2 * (5 + 7)));
}
