use super::{Direction::*, *};
use serde_json::Value;

fn with_breed(drawing: &[&str], mut attributes: Value) -> Scene {
    attributes["sprite"] = json!("bat");
    scene_with(
        drawing,
        json!({"hearts": 99, "breeds": {"own": attributes}, "legend": {"M": "own"}}),
    )
}

/// A breed moves at its speed, fractions included.
#[test]
fn speed_is_an_attribute() {
    for (speed, pixels) in [(0.25, 10), (1.5, 60), (4.0, 160)] {
        assert_eq!(
            with_breed(&["M         "], json!({"speed": speed})).run("40").gremlins[0].position,
            at(0, 0).moved(Right, pixels)
        );
    }
}

/// An enemy survives its health in hits, plus `extra_health`. Then it dies or respawns healed.
#[test]
fn health_is_an_attribute() {
    let lane = ["W M           "];
    let mut mortal = with_breed(&lane, json!({"moves": "stand", "health": 2}));
    assert_eq!(mortal.run("20 fire").gremlins.len(), 1);
    assert_eq!(mortal.run("20 fire").gremlins.len(), 0);
    let mut undead = with_breed(&lane, json!({"moves": "stand", "health": 2, "comes_back": true}));
    assert_eq!(undead.run("30 fire").gremlins[0].health, 2);
    assert!(undead.gremlins[0].position.x >= at(10, 0).x);
    assert_eq!(scene_with(&["G"], json!({"extra_health": 2})).gremlins[0].health, 3);
}

/// A shooter notices a hero within its sight, fires at its own rate, and stops outside its sight.
#[test]
fn sight_and_shots_are_attributes() {
    let mut scene = with_breed(
        &["   W    M"],
        json!({"moves": "stand", "sight": 5, "shot": "bone", "shot_cooldown": 0.5, "damage": 3}),
    );
    assert_eq!(scene.ticks_until("", |scene| !scene.slimes.is_empty()), 30);
    assert!(scene.gremlins[0].is_alert);
    assert_eq!(scene.slimes[0].direction, Left);
    assert_eq!(scene.run("25").game.lives(), 96);
    assert!(scene.slimes.is_empty());
    assert!(!scene.run("20 left; 100").gremlins[0].is_alert);
    assert!(scene.slimes.is_empty());
}

/// A chaser stays alert when it reaches the hero's tile.
#[test]
fn a_chaser_on_top_of_the_hero_stays_alert() {
    let mut scene = with_breed(&[" W M"], json!({"moves": "chase"}));
    assert!((0..200).all(|_| scene.run("1").gremlins[0].is_alert));
}

/// With `keep_map`, dead enemies stay dead after a lost life, and the others return to their
/// starts.
#[test]
fn dead_enemies_stay_dead_with_keep_map() {
    let breeds = json!({"own": {"sprite": "bat", "moves": "stand"}});
    let settings = json!({"keep_map": true, "breeds": breeds, "legend": {"M": "own"}, "spawns": {"gremlin": 1}, "spawn_distance": 6});
    let mut scene = rich_scene(&["DW MX        "], settings);
    let home = scene.gremlins[1].position;
    scene.run("1 fire; 20; 1 left; 30");
    assert_eq!(scene.gremlins.iter().map(|enemy| enemy.position).collect::<Vec<_>>(), [home]);
}

/// The gremlin is an ordinary breed, so a config can change it.
#[test]
fn the_gremlin_is_a_breed_too() {
    let mut scene = scene_with(
        &["G     "],
        json!({"enemy_cooldown": 0, "breeds": {"gremlin": {"speed": 2, "shot": null}}}),
    );
    assert_eq!(scene.run("10").gremlins[0].position, at(1, 0));
    assert!(scene.slimes.is_empty());
}

/// As many random enemies as fit appear on free floor at `spawn_distance`. The seed decides where.
#[test]
fn random_enemies_keep_their_distance() {
    let places = |count, seed| {
        let pack = pack(
            &[map(&["W         "])],
            json!({"spawns": {"hunter": count}, "spawn_distance": 6}),
        );
        Scene::of(&pack, seed)
            .gremlins
            .iter()
            .map(|enemy| enemy.position.cell())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert!(places(9, 0).into_iter().eq((6..10).map(|column| cell(column, 0))));
    assert!((1..9).any(|seed| places(1, seed) != places(1, 0)));
}

/// A boss warns for 50 ticks, charges 8 tiles, and then rests.
#[test]
fn a_boss_charges_after_a_signal() {
    let mut scene =
        with_breed(&["      W    M"], json!({"moves": "stand", "boss_attack": "charge"}));
    scene.ticks_until("", |scene| scene.gremlins[0].stance != EnemyState::Roaming);
    assert_eq!(scene.run("50").gremlins[0].position, at(11, 0));
    assert_eq!(scene.run("45").gremlins[0].position, at(3, 0));
    assert_eq!(scene.gremlins[0].stance.name(), "resting");
    assert_eq!(scene.game.lives(), 98);
    assert_eq!(scene.run("50").gremlins[0].stance, EnemyState::Roaming);
}

/// A volley has 3 shots in each direction, except those that would start in a wall.
#[test]
fn a_boss_fires_a_volley() {
    for (row, shots) in [("  M  ", 12), (" XM  ", 9)] {
        let mut scene = with_breed(
            &["W    ", "     ", row, "     ", "     "],
            json!({"moves": "stand", "boss_attack": "volley"}),
        );
        scene.ticks_until("", |scene| !scene.slimes.is_empty());
        assert_eq!(scene.run("2").slimes.len(), shots);
    }
}

/// The hero can win without defeating a boss.
#[test]
fn a_boss_is_optional() {
    assert_eq!(
        with_breed(&["EW   M"], json!({"boss_attack": "charge"})).run("10 left").game.state(),
        State::Won
    );
}

/// A knockback ends on the whole tile closest to 2 tiles away. In a tie it ends on the further one.
#[test]
fn a_knockback_ends_on_the_nearest_tile() {
    for (offset, column) in [(9, 2), (10, 3)] {
        let mut scene = with_breed(&["M     "], json!({"moves": "stand"}));
        scene.gremlins[0].position = at(0, 0).moved(Right, offset);
        scene.gremlins[0].knock_back(Right);
        assert_eq!(scene.run("30").gremlins[0].position, at(column, 0));
    }
}
