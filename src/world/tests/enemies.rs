use super::{Direction::*, *};
use std::collections::HashSet;

/// A gremlin moves 1 px on every tick, also at each tile and each turn.
#[test]
fn a_gremlin_never_loses_a_tick() {
    let mut scene = scene(&["G   ", " XX ", "    "]);
    for _ in 0..500 {
        let before = scene.gremlins[0].position;
        assert_eq!(scene.run("1").gremlins[0].position.distance_squared(before), 1);
    }
}

/// A gremlin starts in a random open direction.
#[test]
fn sets_off_at_random() {
    let scenes = seeded_scenes(&["X X", " G ", "XBX"], 40);
    let headings: HashSet<_> = scenes.map(|mut scene| scene.run("1").gremlins[0].heading).collect();
    assert_eq!(headings, HashSet::from([Left, Right, Up].map(Some)));
}

/// A gremlin passes side openings while the way ahead is open.
#[test]
fn goes_straight_until_a_wall() {
    for mut scene in seeded_scenes(&["G    ", "X X X"], 10) {
        assert_eq!(scene.run("80").gremlins[0].position, at(4, 0));
    }
}

/// At a wall, a gremlin turns to either side with equal odds, and never goes back.
#[test]
fn turns_to_a_random_side() {
    let scenes = seeded_scenes(&["XX ", "G  ", "XX "], 400);
    let headings: Vec<_> =
        scenes.filter_map(|mut scene| scene.run("41").gremlins[0].heading).collect();
    assert!(!headings.contains(&Left));
    assert!((170..230).contains(&headings.iter().filter(|&&direction| direction == Up).count()));
}

/// A gremlin turns back only from a dead end.
#[test]
fn reverses_in_a_dead_end() {
    let mut scene = scene(&["G  "]);
    assert_eq!(scene.run("41").gremlins[0].position, at(2, 0).moved(Left, 1));
}

/// A walled-in gremlin waits and throws nothing. It leaves once a brick is broken.
#[test]
fn a_walled_in_gremlin_waits() {
    let mut scene = scene_with(&["W     BG"], json!({"enemy_cooldown": 0}));
    for _ in 0..100 {
        scene.run("1");
        assert!(scene.slimes.is_empty());
        assert_eq!(scene.gremlins[0].position, at(7, 0));
    }
    scene.run("1 fire").ticks_until("", |scene| scene.tiles[cell(6, 0)] == Tile::Floor);
    assert_eq!(scene.gremlins[0].position, at(7, 0).moved(Left, 1));
}

/// A gremlin throws in the direction that it moves, once per cooldown from the start.
#[test]
fn throws_at_its_cooldown() {
    let mut scene = scene_with(&["G                             "], json!({"enemy_cooldown": 1}));
    assert_eq!(scene.ticks_until("", |scene| scene.slimes.len() == 1), 60);
    assert_eq!(scene.slimes[0].position, at(3, 0).moved(Right, 4));
    assert_eq!(scene.ticks_until("", |scene| scene.slimes.len() == 2), 60);
}

/// The throw timer pauses while a gremlin is frozen.
#[test]
fn freezing_stops_the_throw_timer() {
    let mut scene = scene_with(&["G                   "], json!({"enemy_cooldown": 1}));
    scene.run("50").gremlins[0].freeze_until(Ticks(151));
    assert_eq!(scene.ticks_until("", |scene| !scene.slimes.is_empty()), 110);
}

/// Enemies pass through each other, and ignore doors.
#[test]
fn enemies_ignore_each_other_and_doors() {
    let mut scene = scene(&["G T T G"]);
    scene.run("120");
    assert_eq!([scene.gremlins[0].position, scene.gremlins[1].position], [at(6, 0), at(0, 0)]);
}

fn shoot_first_enemy(scene: &mut Scene) -> Point {
    scene.give(Effect::Freeze).run("1 fire").ticks_until("", |scene| scene.fireballs.is_empty());
    scene.gremlins[0].position
}

/// A shot gremlin respawns at once, on empty floor 200 px or more away: no pad, door, exit or
/// enemy.
#[test]
fn reappears_on_a_far_empty_tile() {
    let scenes = seeded_scenes(&["W G         PGTTE "], 60);
    let places: HashSet<_> = scenes.map(|mut scene| shoot_first_enemy(&mut scene)).collect();
    assert_eq!(places, HashSet::from([at(10, 0), at(11, 0), at(17, 0)]));
}

/// The distance is a straight line: 6 across and 8 down is exactly 200 px.
#[test]
fn the_respawn_distance_is_a_straight_line() {
    let drawing = ["W G", "", "", "", "", "", "", "XXXXXXX ", "XXXXX  "];
    for mut scene in seeded_scenes(&drawing, 10) {
        assert_eq!(shoot_first_enemy(&mut scene), at(6, 8));
    }
}

/// With no cell 10 tiles away, a gremlin respawns on the farthest, and never closer than it was.
#[test]
fn with_no_far_tile_it_takes_the_farthest() {
    assert_eq!(shoot_first_enemy(&mut scene(&["W G   "])), at(5, 0));
    assert_eq!(shoot_first_enemy(&mut scene(&["W   G"])), at(4, 0));
    assert_eq!(shoot_first_enemy(&mut scene(&["WG"])), at(1, 0));
}

/// A frozen gremlin that is shot reappears thawed.
#[test]
fn reappears_thawed() {
    let mut scene = scene(&["W  G           "]);
    scene.run("1 frost; 15");
    assert!(scene.is_frozen(&scene.gremlins[0]));
    scene.run("1 fire; 15");
    assert!(!scene.is_frozen(&scene.gremlins[0]));
}

/// A hunter in range takes the shortest open path, even where that leads away first.
#[test]
fn a_hunter_takes_the_shortest_path() {
    for mut scene in
        seeded_scenes(&["      ", " XXXX ", "WX&   ", " XXXX ", " XXXX ", "      "], 10)
    {
        assert!(scene.run("1").gremlins[0].is_alert);
        assert_eq!(scene.ticks_until("", Scene::is_dying), 12 * 20 - 16);
    }
}

/// A hunter notices the hero at 160 px and not beyond, and never throws.
#[test]
fn a_hunter_sees_160_pixels() {
    assert!(scene(&["W       & "]).run("1").gremlins[0].is_alert);
    let mut far = scene_with(&["W        &"], json!({"enemy_cooldown": 0}));
    assert!(!far.run("20").gremlins[0].is_alert);
    assert!(far.slimes.is_empty());
}

/// A hunter with no path wanders. It starts to chase when a broken brick opens a path.
#[test]
fn a_hunter_with_no_path_wanders() {
    let mut scene = scene(&["W B&  "]);
    assert_eq!(scene.run("30").gremlins[0].position, at(3, 0).moved(Right, 30));
    assert!(!scene.gremlins[0].is_alert);
    assert!(scene.run("1 fire; 31").gremlins[0].is_alert);
}
