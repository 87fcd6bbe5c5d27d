use super::{Direction::*, *};
use std::collections::HashSet;

fn is_showing(scene: &Scene) -> bool {
    scene.powerups().next().is_some()
}

/// A pad shows a random power-up 2 to 10 s after the start, and again after it was taken.
#[test]
fn a_pad_fills_in_two_to_ten_seconds() {
    let mut seen = HashSet::new();
    for mut scene in seeded_scenes(&["WP"], 60) {
        assert!((120..=600).contains(&scene.ticks_until("", is_showing)));
        let (place, effect) = scene.powerups().next().unwrap();
        assert_eq!(scene.ticks_until("right", |scene| !is_showing(scene)), 3);
        assert_eq!((place, scene.effect()), (cell(1, 0), Some(effect)));
        assert!((120..=600).contains(&scene.ticks_until("left", is_showing)));
        seen.insert(effect.name());
    }
    assert_eq!(seen.len(), 6);
}

/// A map with no pad gets one that the hero can reach: not on the start, and not behind stone or
/// the exit. The pad stays in the same place after a lost life.
#[test]
fn a_map_with_no_pad_gets_one() {
    let pack = pack(&[map(&["W B E X "]).replace('P', "X")], json!({}));
    let pad = |scene: &Scene| scene.tiles.cells_where(|tile| tile == Tile::Pad).collect::<Vec<_>>();
    let mut seen = HashSet::new();
    for seed in 0..30 {
        let mut scene = Scene::of(&pack, seed);
        let first = pad(&scene);
        scene.throw(at(0, 0), Right).run("40");
        assert_eq!((scene.game.lives(), pad(&scene)), (2, first.clone()));
        seen.extend(first);
    }
    assert_eq!(seen, HashSet::from([cell(1, 0), cell(3, 0)]));
}

/// A map with no room for a pad still plays.
#[test]
fn a_map_with_no_floor_gets_no_pad() {
    let mut scene = Scene::of(&pack(&[map(&["WE"]).replace('P', "X")], json!({})), 0);
    assert!(!is_showing(scene.run("700")));
}

/// An effect lasts ten seconds, and a new one replaces it.
#[test]
fn an_effect_lasts_ten_seconds() {
    let mut scene = scene_with(&["WS "], json!({"legend": {"S": "shield"}}));
    scene.run("600").give(Effect::Slow).ticks_until("right", |scene| scene.has(Effect::Shield));
    scene.wizard.position = at(2, 0);
    assert_eq!(scene.ticks_until("", |scene| scene.effect().is_none()), 600);
}

/// Haste is 4 px a tick after the first tile, so a tap is still one tile.
#[test]
fn haste_doubles_the_speed_after_one_tile() {
    let mut scene = scene(&["W        "]);
    assert_eq!(scene.give(Effect::Haste).run("10 right; 20").wizard.position, at(1, 0));
    assert_eq!(scene.run("20 right").wizard.position, at(4, 0));
}

/// If haste begins between tiles, the hero still stops on a whole tile.
#[test]
fn haste_stops_on_whole_tiles() {
    for ticks in 11..20 {
        let mut scene = scene(&["W    "]);
        scene.run(&format!("{ticks} right")).give(Effect::Haste).run("20");
        assert_eq!(scene.wizard.position, at(2, 0));
    }
}

/// With a shield nothing hurts the hero, and slime that touches the hero disappears.
#[test]
fn the_shield_absorbs_slime() {
    let mut scene = scene(&["          W  G"]);
    scene.give(Effect::Shield).throw(at(12, 0), Left);
    assert!(scene.run("10").slimes.is_empty());
    assert_eq!(scene.run("200").game.lives(), 3);
}

/// With the freeze power-up, enemies neither move nor throw, but still hurt.
#[test]
fn freeze_stops_enemies() {
    let mut scene = scene_with(&["W  G "], json!({"enemy_cooldown": 0}));
    scene.give(Effect::Freeze).run("100");
    assert_eq!((scene.gremlins[0].position, scene.slimes.len()), (at(3, 0), 0));
    assert_eq!(scene.ticks_until("right", Scene::is_dying), 23);
}

/// With the slow power-up, enemies move at half speed.
#[test]
fn slow_halves_enemy_speed() {
    let mut scene = scene(&["G     "]);
    assert_eq!(scene.give(Effect::Slow).run("50").gremlins[0].position, at(0, 0).moved(Right, 25));
}

/// With the rapid power-up, mana refills 4 times as fast.
#[test]
fn rapid_refills_four_times_as_fast() {
    let mut scene = scene(&["W                    "]);
    assert_eq!(scene.give(Effect::Rapid).run("41 fire").fireballs.len(), 9);
}

/// A blast hits the bricks and enemies in the 3 by 3 tiles around the hit, and no others.
#[test]
fn blast_hits_three_by_three() {
    let mut scene = scene(&["XBBBB", "W XGB", "XBXBB", "XBBBBXXXXXXXX "]);
    scene.give(Effect::Blast).run("1 fire; 6");
    let hit: Vec<_> = scene.crumbling.iter().map(|brick| brick.cell).collect();
    assert_eq!(hit, [cell(1, 0), cell(2, 0), cell(3, 0), cell(1, 2), cell(3, 2)]);
    assert_eq!(scene.gremlins[0].position, at(13, 3));
}
