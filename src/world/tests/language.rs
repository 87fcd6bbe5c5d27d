//! What each word of a trigger means, for things and for variables.

use crate::State;
use crate::game::testing::*;
use crate::world::trigger::{MAX_LIVING, MAX_VALUE, WORK_PER_TICK};
use serde_json::{Value, json};

/// A room with a standing `doll` on each `D`, which has these triggers. `n` and `m` are variables.
fn dolls(drawing: &[&str], triggers: &[&str]) -> Scene {
    drawn_scene(drawing, doll_settings(triggers))
}

fn doll_settings(triggers: &[&str]) -> Value {
    json!({
        "hearts": 9, "variables": {"n": 0, "m": 0}, "legend": {"D": "doll", "R": "rat", "c": "coin"},
        "tiles": {"coin": {"triggers": ["on touch hero: add 1 to n; remove me", "on click: add 1 to m; remove me"]}},
        "breeds": {
            "doll": {"sprite": "bat", "moves": "stand", "side": "neutral", "health": 3, "triggers": triggers},
            "rat": {"sprite": "bat", "moves": "stand", "health": 5, "bounty": 7},
        },
    })
}

/// Each filter narrows a group as the reference says.
#[test]
fn filters_narrow_a_group() {
    let drawing = ["R R R  ", " RRR   ", "R DXR R", "  R    ", "W R   E"];
    for (group, count) in [
        ("rat", 11),
        ("enemies within 1", 4),
        ("rat within 2", 8),
        ("rat in row", 3),
        ("rat in column", 4),
        ("rat in sight", 5),
        ("rat in row within 2", 2),
        ("rat on floor", 11),
        ("rat at above", 1),
        ("rat at 6 2", 1),
        ("stone at right", 1),
        ("stone", 1),
        ("hero in row", 0),
        ("me on floor", 1),
    ] {
        let line = format!("on spawn: set n to count {group}");
        assert_eq!(dolls(&drawing, &[&line]).run("1").variable("n"), count, "{group}");
    }
    let mut edge = dolls(&["D  ", "   ", "W E"], &["on spawn: set n to count stone at left"]);
    assert_eq!(edge.run("1").variable("n"), 1, "outside is wall");
}

/// The index of a large crowd finds the same things as looking at each would.
#[test]
fn a_crowd_is_searched_exactly() {
    let row = "DDDDDDDDDD";
    let lines =
        ["on spawn: add count doll within 1 to n", "every 1 if me at 0 0: remove doll in column"];
    let mut game = dolls(&[row, row, row, row, "W        E"], &lines);
    assert_eq!(game.run("1").variable("n"), (3 * 10 - 2) * (3 * 4 - 2));
    assert_eq!(game.run("60").places_of("doll").len(), 36);
}

/// `not` binds more tightly than `and`, and `and` more tightly than `or`.
#[test]
fn conditions_combine() {
    for (condition, is_true) in [
        ("health = 3 or health = 1 and m > 0", true),
        ("health = 1 and m = 0 or m < 0", false),
        ("not m and count doll", true),
        ("not health = 3 or not m = 0", false),
        ("count doll < health", true),
        ("m > -1", true),
        ("time < lives", true),
        ("chance 100", true),
        ("chance 0", false),
    ] {
        let line = format!("on spawn if {condition}: add 1 to n");
        let n = dolls(&["D  ", "   ", "W E"], &[&line]).run("1").variable("n");
        assert_eq!(n == 1, is_true, "{condition}");
    }
    let mut game = dolls(&["D  ", "   ", "W E"], &["every 0.01 if chance 25: add 1 to n"]);
    assert!((400..600).contains(&game.run("2000").variable("n")));
}

/// `when` fires once for each thing, `whenever` on each change, and `every` from the thing's birth.
#[test]
fn events_fire_as_often_as_they_should() {
    let lines = ["when hero in row: add 1 to n", "whenever hero in row: add 1 to m"];
    let mut game = dolls(&["  DD", "W   ", "   E"], &lines);
    game.run("10 up; 20; 10 down; 10 up; 20");
    assert_eq!((game.variable("n"), game.variable("m")), (2, 4));
    let mut settings = doll_settings(&["every 1: add 1 to n"]);
    settings["triggers"] = json!(["when time >= 0.5: spawn doll 2 0"]);
    let mut game = drawn_scene(&["W  ", "   ", "  E"], settings);
    assert_eq!(game.ticks_until("", |game| game.variable("n") == 1), 90);
}

/// A touch fires once for each meeting, whether the hero overlaps the thing or bumps into it.
#[test]
fn a_touch_fires_once_for_each_meeting() {
    for is_solid in [false, true] {
        let mut settings = doll_settings(&["on touch hero: add 1 to m"]);
        settings["breeds"]["doll"]["solid"] = json!(is_solid);
        let mut game = drawn_scene(&["WDX", "   ", "  E"], settings);
        assert_eq!(game.run("100 right").variable("m"), 1);
        assert_eq!(game.run("30 left; 30 right").variable("m"), 2);
    }
}

/// A thing that is picked up or clicked twice in one tick pays once.
#[test]
fn a_coin_pays_once() {
    let mut game = dolls(&["Wcc", "  c", "  E"], &[]);
    game.run("click 2 1; click 2 1; 30 right");
    assert_eq!((game.variable("n"), game.variable("m")), (2, 1));
    assert!(game.game.order(&crate::Order::Click(crate::Place(2, 1))).is_err());
}

/// What an action causes is handled on the next tick, so a chain takes one tick for each link.
#[test]
fn a_chain_reaction_takes_a_tick_for_each_link() {
    let lines = ["on click: hurt me 9", "on beaten: hurt doll within 1 9"];
    let mut game = dolls(&["DDDDD", "     ", "W   E"], &lines);
    game.run("click 0 0");
    for left in (0..5).rev() {
        assert_eq!(game.run("1").places_of("doll").len(), left);
    }
}

/// `hurt` pays the bounty and `remove` does not. `heal` stops at full health.
#[test]
fn hurting_and_removing_differ() {
    for (action, score, health) in [
        ("hurt rat 5", 7, None),
        ("remove rat", 0, None),
        ("hurt rat 3; heal rat 1", 0, Some(3)),
        ("hurt rat 3; heal rat 9", 0, Some(5)),
    ] {
        let mut game = dolls(&["D R", "   ", "W E"], &[&format!("on spawn: {action}")]);
        game.run("2");
        assert_eq!((game.score, game.gremlins.get(1).map(|rat| rat.health)), (score, health));
    }
    assert_eq!(dolls(&["D  ", "   ", "W E"], &["on spawn: hurt hero 4"]).run("2").game.lives(), 5);
}

/// In a hit, `it` is the attacker. After `replace me`, `me` is the new thing.
#[test]
fn me_and_it_follow_their_things() {
    let mut game =
        dolls(&["W  D", "    ", "   E"], &["on hit: move it down; replace me with rat; hurt me 2"]);
    game.run("1 fire; 30");
    assert_eq!(game.hero_cell(), (0, 1));
    assert_eq!(game.places_of("rat"), [(3, 0)]);
    assert_eq!(game.gremlins[0].health, 3);
}

/// An enemy that splits does not let `enemies = 0` win, however it is beaten.
#[test]
fn splitting_leaves_no_gap() {
    for attack in ["1 fire", "click 3 0"] {
        let mut settings = doll_settings(&["on beaten: spawn 2 rat here", "on click: hurt me 9"]);
        settings["breeds"]["doll"]["side"] = json!("enemy");
        settings["attack"] = json!(3);
        settings["triggers"] = json!(["when enemies = 0: win"]);
        let mut game = drawn_scene(&["W  D", "    ", "    "], settings);
        assert_eq!(game.run(attack).run("30").places_of("rat"), [(3, 0); 2]);
        assert_eq!(game.game.state(), State::Playing);
    }
}

/// `random` uses every free cell of its kind before it uses one twice.
#[test]
fn random_places_are_free_ones() {
    let mut game = dolls(&["DXc", "cXc", "WXE"], &["on spawn: spawn 3 rat random coin"]);
    assert_eq!(game.run("1").places_of("rat"), [(0, 1), (2, 0), (2, 1)]);
}

/// `change` lasts for its time, renews itself, and adds up with other changes.
#[test]
fn changes_last_and_add_up() {
    let ticks_to_cross = |lines: &[&str]| {
        let mut game = dolls(&["D        ", "W        ", "        E"], lines);
        game.run("30").ticks_until("right", |game| game.wizard.position.x == 160)
    };
    assert_eq!(ticks_to_cross(&[]), 80);
    assert_eq!(ticks_to_cross(&["on spawn: change hero speed by 100"]), 40);
    assert_eq!(ticks_to_cross(&["on spawn: change hero speed by 100 for 0.1"]), 80);
    assert_eq!(ticks_to_cross(&["every 0.1: change hero speed by -50 for 1"]), 160);
    assert_eq!(ticks_to_cross(&["on spawn: change hero speed by 50; change hero speed by 50"]), 40);
}

/// Counters stay within their limits, and taking the last life ends the game.
#[test]
fn counters_have_limits() {
    let lines =
        ["on spawn: add 5 to n; take 5 from m; take 5 from score", "every 0.01: add n to n"];
    let mut game = dolls(&["D  ", "   ", "W E"], &lines);
    game.run("60");
    assert_eq!((game.variable("n"), game.variable("m"), game.score), (MAX_VALUE, -5, 0));
    let mut game = dolls(&["D  ", "   ", "W E"], &["every 1: take 4 from lives"]);
    assert_eq!(game.run("60").game.lives(), 5);
    assert_eq!(game.run("200").game.state(), State::GameOver);
}

/// A pack's variables are carried to the next level, and a lost life takes back what was gained.
#[test]
fn variables_are_carried() {
    let maps: [&[&str]; 2] = [&["WcE", "   ", "   "], &["Wc ", "   ", "  E"]];
    let mut settings = doll_settings(&[]);
    settings["levels"] = json!([{"variables": {"own": 4}}, {"variables": {"own": 6}}]);
    let mut game = Scene::of(&drawn_pack(&maps, settings), 0);
    game.run("20 right; 1");
    assert_eq!((game.game.level(), game.variable("n"), game.variable("own")), (2, 1, 6));
    assert_eq!(game.run("10 right").variable("n"), 2);
    assert_eq!(game.run("1 restart").variable("n"), 1);
}

/// An exit wins only while `win_requires` is true.
#[test]
fn an_exit_waits_for_win_requires() {
    let mut settings = doll_settings(&[]);
    settings["win_requires"] = json!("n >= 1");
    let mut game = drawn_scene(&["WEc", "   ", "   "], settings);
    assert!(!game.is_exit_open());
    assert_eq!(game.run("20 right").game.state(), State::Playing);
    assert!(game.is_exit_open());
    assert_eq!(game.run("10 left").game.state(), State::Won);
}

/// `go to level` keeps the variables. With `keep_map`, a room stays as it was left.
#[test]
fn rooms_can_be_visited_again() {
    for (keeps_map, coins) in [(false, 2), (true, 1)] {
        let mut settings = doll_settings(&[]);
        settings["keep_map"] = json!(keeps_map);
        settings["levels"] = json!([
            {"triggers": ["when hero at 2 0: go to level 2 at 0 1"]},
            {"triggers": ["when hero at 1 1: go to level 1"]},
        ]);
        let maps: [&[&str]; 2] = [&["Wc ", "   ", "   "], &["W  ", "   ", "  E"]];
        let mut game = Scene::of(&drawn_pack(&maps, settings), 0);
        for _ in 0..2 {
            game.run("11 right; 10");
            assert_eq!((game.game.level(), game.hero_cell()), (2, (0, 1)));
            assert_eq!(game.run("10 right; 1").game.level(), 1);
        }
        assert_eq!(game.variable("n"), coins);
        assert!(game.game.last_win().is_none());
    }
}

/// Every message is shown, in order, even across a lost life.
#[test]
fn messages_queue_up() {
    let lines = ["when hero at 1 2: say One; say Two; say One; say Three; lose"];
    let mut game = dolls(&["D  ", "   ", "W E"], &lines);
    let mut shown = Vec::new();
    game.run("10 right");
    for _ in 0..600 {
        shown.extend(game.run("1").message().map(str::to_owned));
    }
    shown.dedup();
    assert_eq!(shown, ["One", "Two", "Three"]);
}

/// A pack in which everything spawns and hurts everything stays within its limits, and says so.
#[test]
fn a_runaway_pack_is_kept_within_its_limits() {
    let lines = [
        "every 0.01: spawn 9 doll here; heal doll 9; shoot bone at doll",
        "on hit: hurt doll within 9 1",
        "on touch doll: hurt it 1",
        "on beaten: spawn 5 doll random floor",
    ];
    let mut game = dolls(&["D    ", "     ", "XXXXX", "W   E"], &lines);
    for _ in 0..40 {
        game.run("1");
        assert!(game.gremlins.len() <= MAX_LIVING as usize);
        assert!(game.triggers.work < WORK_PER_TICK + 3000, "{}", game.triggers.work);
    }
    assert!(game.message().unwrap().contains("too much to do"));
}

/// `toward` and `away from` take the free direction that suits best, once for each step of the hero.
#[test]
fn things_can_take_turns_with_the_hero() {
    let drawing = ["W      ", "   XD  ", "      E"];
    let mut game = dolls(&drawing, &["on step: move me toward hero"]);
    assert_eq!(game.run("60").places_of("doll"), [(4, 1)]);
    assert_eq!(game.run("1 right; 20").places_of("doll"), [(4, 0)]);
    assert_eq!(game.run("1 up; 20").places_of("doll"), [(4, 0)], "a bump is not a step");
    let mut game = dolls(&drawing, &["on step: move me away from hero"]);
    assert_eq!(game.run("20 down; 5").places_of("doll"), [(6, 1)]);
}

/// A direction that `walks` leaves out only turns the hero, even while a trigger is moving the hero.
#[test]
fn a_level_can_limit_walking() {
    let drawing = ["W     ", "      ", "     E"];
    let mut game = drawn_scene(&drawing, json!({"walks": ["left", "right"]}));
    assert_eq!(game.run("30 down; 20 right").hero_cell(), (2, 0));
    let snake = json!({"walks": [], "hero_triggers": ["every 0.1: move me forward"]});
    let mut game = drawn_scene(&drawing, snake);
    assert_eq!(game.run("13 right; 1 down; 6").hero_cell(), (2, 1));
}

/// A message can show a variable. Other braces stay as they are.
#[test]
fn a_message_shows_variables() {
    let mut game = dolls(&["D  ", "   ", "W E"], &["on spawn: add 7 to n; say {n} of {all}"]);
    assert_eq!(game.run("2").message(), Some("7 of {all}"));
}

/// After a lost life with `keep_map`, a replaced enemy goes back to where the first one started.
#[test]
fn a_replacement_keeps_its_start() {
    let lines = ["when time >= 0.1: move rat right; replace rat with gremlin; lose"];
    let mut settings = doll_settings(&[]);
    settings.as_object_mut().unwrap().remove("hearts");
    (settings["keep_map"], settings["triggers"]) = (json!(true), json!(lines));
    let mut game = drawn_scene(&["R  ", "XXX", "W E"], settings);
    assert_eq!(game.run("36").places_of("gremlin"), [(0, 0)]);
}

/// `check` warns of a line that can never fire or act, and of no other.
#[test]
fn useless_lines_are_warnings() {
    for (line, health, expected) in [
        ("on beaten: win", None, "trigger 1 of `pot` never fires"),
        ("on beaten: heal me 1", Some(2), ""),
        ("on click: remove me | on click: win", None, "trigger 1 removes or replaces it first"),
        ("on click: win | on click: remove me", None, ""),
        ("on click if chance 5: remove me | on click: win", None, ""),
        ("every 1: replace me with stone | every 1: win", None, "trigger 2 of `pot` never fires"),
        ("on beaten: replace me with stone | on beaten: win", Some(2), ""),
        ("on hit: heal me 1", None, "uses `heal` on a tile"),
        ("on hit: change me speed by 50", None, "uses `change` on a tile"),
        ("on hit: change floor speed by 50", None, "uses `change` on a tile"),
        ("on hit: replace me with gremlin; change me speed by 50", None, ""),
    ] {
        let mut pot = json!({"triggers": line.split(" | ").collect::<Vec<_>>()});
        if let Some(health) = health {
            pot["health"] = json!(health);
        }
        let config = json!({"tiles": {"pot": pot}, "legend": {"p": "pot"}});
        let pack = drawn_pack(&[&["WpE", "   ", "   "]], config);
        let warnings: String = pack.warnings().iter().map(ToString::to_string).collect();
        assert!(
            warnings.contains(expected) && warnings.is_empty() == expected.is_empty(),
            "{warnings}"
        );
    }
    let pack =
        drawn_pack(&[&["W E", "   ", "   "]], json!({"hero_triggers": ["on touch hero: win"]}));
    assert!(pack.warnings()[0].to_string().contains("trigger 1 of the hero never fires"));
}

/// A thing's later lines still run after one has moved it, but not after one has replaced it.
#[test]
fn later_lines_follow_a_thing_that_moves() {
    for (action, expected) in
        [("move me right", 3), ("move me to below", 3), ("replace me with NAME", 0)]
    {
        for (table, name, symbol) in [("tiles", "coin", "c"), ("breeds", "doll", "D")] {
            let first = format!("every 0.1: {}", action.replace("NAME", name));
            let mut settings = doll_settings(&[]);
            settings[table][name]["triggers"] = json!([first, "every 0.1: add 1 to n"]);
            let top = format!("{symbol}    ");
            let mut game = drawn_scene(&[&top, "     ", "     ", "     ", "W   E"], settings);
            assert_eq!(game.run("20").variable("n"), expected, "{name}: {action}");
        }
    }
}
