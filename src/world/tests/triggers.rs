//! Tests of triggers. A trigger's column and row count the border, so they are 1 more than in the
//! test's drawing.

use crate::game::State;
use crate::game::testing::*;
use crate::world::trigger::MAX_LIVING;
use crate::world::trigger::{Comparison, Quantity, QuantityTest, TriggerSound};
use crate::world::{Event, Tile};
use serde_json::{Value, json};

fn trigger_scene(drawing: &[&str], lines: &[&str]) -> Scene {
    rich_scene(
        drawing,
        json!({"triggers": lines, "breeds": {"rat": rat()}, "legend": {"Z": "rat"}}),
    )
}

fn rat() -> Value {
    json!({"sprite": "bat", "moves": "stand"})
}

fn trigger_siege(drawing: &[&str], waves: Value, lines: &[&str]) -> Scene {
    let mut config = siege_config(waves);
    config["levels"][0]["triggers"] = json!(lines);
    Scene::of(&read_siege(drawing, &config).unwrap_or_else(|error| panic!("{error}")), 0)
}

/// `when` fires at the end of the first tick on which its condition is true, and never again.
#[test]
fn when_fires_once() {
    let mut scene = trigger_scene(&["W"], &["when time >= 1: coins 5"]);
    assert_eq!([scene.run("59").score, scene.run("1").score, scene.run("200").score], [0, 5, 5]);
}

/// `every` fires once per period, and not at the start.
#[test]
fn every_repeats() {
    let mut scene = trigger_scene(&["W"], &["every 0.5: coins 2"]);
    assert_eq!([scene.run("29").score, scene.run("1").score, scene.run("60").score], [0, 2, 6]);
}

/// Each comparison operator is true for exactly the right values.
#[test]
fn comparisons_are_exact() {
    for (sign, expected) in [("<", "..x"), ("<=", ".xx"), ("=", ".x."), (">=", "xx."), (">", "x..")]
    {
        let fires = |number| {
            let line = format!("when lives {sign} {number}: coins 1");
            if trigger_scene(&["W"], &[&line]).run("1").score == 1 { 'x' } else { '.' }
        };
        assert_eq!([2, 3, 4].map(fires).iter().collect::<String>(), expected, "{sign}");
    }
}

/// All the conditions of a trigger must be true on the same tick.
#[test]
fn conditions_hold_together() {
    let mut scene = trigger_scene(&["W  "], &["when hero at 2 1 and time >= 1: coins 1"]);
    assert_eq!(scene.run("20 right; 60").score, 0);
    assert_eq!(scene.run("10 left").score, 1);
}

/// Lines run in their written order, so a later one sees what an earlier one did on that tick.
#[test]
fn lines_run_in_order() {
    let lines = ["when time > 0: coins 5", "when score = 5: coins 10"];
    assert_eq!(trigger_scene(&["W"], &lines).run("1").score, 15);
    assert_eq!(trigger_scene(&["W"], &[lines[1], lines[0]]).run("1").score, 5);
}

/// A level with a `win` trigger needs no exit, and then nothing else wins it.
#[test]
fn a_trigger_wins_with_no_exit() {
    let map = map(&["W"]).replace('E', "X");
    let mut scene = Scene::of(&pack(&[map], json!({"triggers": ["when time >= 2: win"]})), 0);
    assert_eq!(scene.ticks_until("", |scene| scene.game.state() == State::Won), 120);
}

/// `lose` costs a life and skips the later triggers. The triggers restart with the level.
#[test]
fn losing_restarts_the_triggers() {
    let mut scene = trigger_scene(&["WB"], &["when bricks = 0: lose", "when bricks = 0: win"]);
    for lives in [2, 1] {
        scene.ticks_until("fire", |scene| scene.game.state() == State::Dying);
        assert_eq!(scene.game.lives(), lives);
        assert_eq!(scene.run("31").tiles[cell(1, 0)], Tile::Brick);
    }
}

/// With `keep_map`, a lost life keeps the triggers' changes, and they do not fire again.
#[test]
fn a_kept_map_keeps_its_triggers() {
    let lines = ["when time >= 1: set shield 3 1; set floor 2 1; lose"];
    let mut scene = rich_scene(&["WP  "], json!({"keep_map": true, "triggers": lines}));
    scene.ticks_until("", |scene| scene.powerups().next().is_some());
    assert_eq!((scene.game.lives(), scene.powerups().next().unwrap().0), (2, cell(2, 0)));
    assert_eq!(scene.run("2000").powerups().count(), 1);
}

/// `lives` is the value at the end of the tick, so a trigger sees a lost heart at once.
#[test]
fn lives_are_counted_on_the_same_tick() {
    let settings = json!({"hearts": 3, "triggers": ["when lives < 3: coins 1"]});
    let mut scene = rich_scene(&["WD"], settings);
    scene.ticks_until("right", |scene| scene.game.lives() == 2);
    assert_eq!(scene.score, 1);
}

/// Triggers count living and defeated enemies, in total or by breed. A respawn counts as a defeat.
#[test]
fn enemies_are_counted_by_breed() {
    let lines = [
        "when beaten rat >= 1: coins 1",
        "when enemies rat = 0 and enemies = 1: coins 10",
        "when beaten >= 2: coins 100",
        "when beaten hunter >= 1: coins 1000",
    ];
    let mut scene = trigger_scene(&["W Z  BG"], &lines);
    scene.ticks_until("fire", |scene| scene.score > 0);
    assert_eq!(scene.score, 11);
    scene.ticks_until("fire", |scene| scene.score > 11);
    assert_eq!(scene.score, 111);
}

/// `set` changes a tile, and the new tile works as if it had been on the map from the start.
#[test]
fn set_tiles_work() {
    let lines = ["when time > 0: set floor 2 1; set heart 3 1; set gold 4 1; set exit 5 1"];
    let map = map(&["WXXXX"]).replace('E', "X");
    let mut scene = Scene::of(&rich_pack(&[map], json!({"triggers": lines})), 0);
    scene.ticks_until("right", |scene| scene.game.state() == State::Won);
    assert_eq!((scene.game.lives(), scene.score), (4, 10));
}

/// A door key that a trigger will add keeps the exit shut from the start.
#[test]
fn a_key_from_a_trigger_shuts_the_exit() {
    let mut scene = trigger_scene(&["W E"], &["when time >= 2: set door_key 2 1"]);
    assert_eq!(scene.run("60 right; 70 left").game.state(), State::Playing);
    assert_eq!(scene.run("30 right").game.state(), State::Won);
}

/// A new wall waits until no hero or enemy is on its cell.
#[test]
fn no_wall_lands_on_anybody() {
    let mut scene = trigger_scene(&["W   Z"], &["when time > 0: set stone 1 1; set stone 5 1"]);
    let walls = |scene: &Scene| [0, 4].map(|column| scene.tiles[cell(column, 0)].is_wall());
    assert_eq!(walls(scene.run("100; 5 right")), [false, false]);
    assert_eq!(walls(scene.run("5")), [true, false]);
    assert_eq!(walls(scene.run("30 fire")), [true, true]);
}

/// A tile that is set over a crumbling brick does not crumble away.
#[test]
fn a_set_tile_does_not_crumble_away() {
    let mut scene = trigger_scene(&["W B"], &["when bricks = 0: set stone 3 1"]);
    assert_eq!(scene.run("100 fire").tiles[cell(2, 0)], Tile::Stone);
}

/// Enemies spawn only on open ground, and only up to the limit on living enemies.
#[test]
fn spawning_has_a_cap() {
    let mut scene = trigger_scene(&["WX X"], &["every 0.01: spawn rat 3 1; spawn rat 4 1"]);
    assert!(scene.run("3").gremlins.iter().map(|rat| rat.position).eq([at(2, 0); 3]));
    assert_eq!(scene.run("600").gremlins.len(), MAX_LIVING as usize);
}

/// A message keeps its exact text, and disappears after a while. A sound is an event.
#[test]
fn messages_and_sounds() {
    let mut scene = trigger_scene(&["W"], &["WHEN time>0:SAY Look: the Gate, 2 = two;sound HORN"]);
    assert_eq!(scene.run("1").message(), Some("Look: the Gate, 2 = two"));
    assert_eq!(scene.events, [Event::SoundPlayed(TriggerSound::Horn)]);
    assert!(scene.run("180").message().is_some());
    assert!(scene.run("120").message().is_none());
}

/// In a siege, triggers can test the siege's values, pay coins, and win before the last wave.
#[test]
fn a_siege_has_more_quantities() {
    let lines = [
        "when towers = 1 and coins = 90 and keep = 20 and wave = 0: coins 7",
        "when beaten walker >= 1 and wave = 1: win",
    ];
    let waves = json!({"waves": waves_of(&["walker", "walker"])});
    let mut scene = trigger_siege(&["S.....K", ",,,,,,,"], waves, &lines);
    assert_eq!(scene.run("build arrow 4 2; 1").siege().coins, 97);
    scene.run("build arrow 3 2; wave").ticks_until("", |scene| scene.game.state() == State::Won);
    assert_eq!(scene.siege().waves.begun, 1);
}

/// A spawned marcher walks to the keep. A spawned gremlin comes before the marchers in the list.
#[test]
fn spawned_marchers_march() {
    let lines = ["when time > 0: spawn knight 2 1; spawn walker 1 2; spawn gremlin 1 4"];
    let waves = json!({"waves": waves_of(&["walker"])});
    let mut scene = trigger_siege(&["S.....K", ",,,,,,,", "X", " "], waves, &lines);
    let kinds: Vec<_> = scene.run("1").gremlins.iter().map(|enemy| enemy.march.id).collect();
    assert_eq!(kinds, [0, 1]);
    assert_eq!(scene.run("120").siege().keep, 17);
}

/// A gate may be blocked until a trigger opens its route. A trigger can win an endless siege.
#[test]
fn a_trigger_opens_a_gate() {
    let lines = ["when time >= 2: set road 3 1", "when keep < 20: win"];
    let waves = json!({"waves": waves_of(&["walker"]), "endless": 10});
    let mut scene = trigger_siege(&["S.X.K"], waves, &lines);
    assert!(!scene.level.is_endless());
    assert_eq!(scene.run("wave; 119").gremlins[0].position, at(0, 0));
    assert_eq!(scene.run("100").game.state(), State::Won);
}

/// `bricks` counts plain bricks and coloured bricks together.
#[test]
fn bricks_of_every_kind_count() {
    for (count, score) in [(5, 1), (6, 0)] {
        let line = format!("when bricks = {count}: coins 1");
        assert_eq!(trigger_scene(&["W BB?lr"], &[&line]).run("1").score, score);
    }
}

/// Only enemies are counted by breed. A comparison's target is the closest value that passes it.
#[test]
fn a_test_has_a_target() {
    let by_breed: Vec<_> = Quantity::ALL.into_iter().filter(|each| each.counts_enemies()).collect();
    assert_eq!(by_breed, [Quantity::Enemies, Quantity::Beaten]);
    let test =
        |comparison| QuantityTest { quantity: Quantity::Score, breed: None, comparison, number: 5 };
    assert_eq!(Comparison::ALL.map(|each| test(each).target()), [5, 6, 5, 4, 5]);
}

/// A message stays for three seconds, and three ticks more for each letter.
#[test]
fn a_longer_message_stays_longer() {
    let mut scene = trigger_scene(&["W"], &["when time >= 0: say Hello"]);
    assert_eq!(scene.run("1").ticks_until("", |scene| scene.message().is_none()), 180 + 15);
}

/// A level is won only once, so its unused seconds score only once.
#[test]
fn a_second_win_does_nothing() {
    let settings = json!({"time_limit": 10, "triggers": ["when time >= 1: win; win"]});
    assert_eq!(scene_with(&["W"], settings).run("60").score, 9);
}

/// A pad or slamming wall from `set` works until its own cell is set to floor.
#[test]
fn what_is_set_works_until_it_is_replaced() {
    let lines = [
        "when time >= 0: set haste 6 1; set haste 7 1; set slam_wall 8 1; set slam_wall 9 1",
        "when time >= 11: set floor 6 1; set floor 8 1",
    ];
    let mut scene = trigger_scene(&["W         "], &lines);
    let working = |scene: &Scene| {
        let pads = scene.powerups().map(|(cell, _)| cell.column()).filter(|&column| column < 30);
        let walls = scene.slam_walls.iter().map(|wall| wall.cell.column());
        pads.chain(walls).collect::<Vec<_>>()
    };
    assert_eq!(working(scene.run("650")), [6, 7, 8, 9]);
    assert_eq!(working(scene.run("20")), [7, 9]);
}

/// The pad that is placed at random is never where a trigger will set something.
#[test]
fn the_random_pad_avoids_trigger_cells() {
    let drawing = map(&["W   "]).replace('P', "X");
    let pack =
        pack(&[drawing], json!({"triggers": ["when time >= 9: set brick 2 1; set brick 4 1"]}));
    for seed in 0..10 {
        assert_eq!(Scene::of(&pack, seed).tiles[cell(2, 0)], Tile::Pad);
    }
}

/// A level's triggers begin with its first tick. A level with no triggers has no trigger state.
#[test]
fn triggers_wait_for_their_level() {
    let pack = pack(&[map(&["WE"]), map(&["W"])], json!({"triggers": ["every 1: coins 1"]}));
    let mut second = Scene::of(&pack, 0);
    second.ticks_until("right", |scene| scene.game.level() == 2);
    assert_eq!((second.score, scene(&["W"]).level.cast.has_triggers), (0, false));
}

/// The map decides a level only if no trigger wins or changes it. A level with triggers is not
/// classic.
#[test]
fn triggers_may_decide_a_level() {
    for (action, is_decided) in [("say Hi", true), ("win", false), ("set brick 3 1", false)] {
        let level = trigger_scene(&["W  E"], &[&format!("when time > 9: {action}")]).level.clone();
        assert_eq!(level.is_decided_by_map(), is_decided, "{action}");
        assert!(!level.is_classic(), "{action}");
    }
}
