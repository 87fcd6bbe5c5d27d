use crate::game::testing::*;
use crate::game::{Game, State};
use crate::solver::SolveError;
use crate::solver::tests::solve_within;
use serde_json::{Value, json};

/// Returns the ticks of the win.
#[track_caller]
fn assert_wins(maps: &[&[&str]], config: Value) -> u64 {
    let mut game = Game::new(&drawn_pack(maps, config), 0);
    game.play_script(&solve_within(&game, maps.len(), 30_000).unwrap());
    assert_eq!(game.state(), State::Won);
    game.tick()
}

fn crates() -> Value {
    json!({
        "powers": [], "tiles": {"target": {}},
        "breeds": {"box": {"sprite": "crate", "moves": "stand", "side": "neutral", "pushable": true}},
        "legend": {"#": "stone", "@": "wizard", "$": "box", ".": "target", "*": ["box", "target"]},
        "triggers": ["when count box on target = count box: win"],
    })
}

/// A puzzle is won without wandering, also when a box has to leave its target.
#[test]
fn wins_a_crate_puzzle() {
    let map = [" .  #  ", " $* $  ", "@#   # ", "   * . "];
    assert!(assert_wins(&[&map], crates()) < 1000);
}

/// A count of moves does not make every position new.
#[test]
fn ignores_a_variable_that_nothing_reads() {
    let steps_with = |config: Value| {
        let game = Game::new(&drawn_pack(&[&["@$  #.", " $  ##", "     ."]], config), 0);
        let mut search = super::puzzle::PuzzleSearch::new(&game);
        (0..5000).find(|_| search.step().is_none() && search.has_ended())
    };
    let mut counting = crates();
    counting["variables"] = json!({"pushes": 0});
    counting["breeds"]["box"]["triggers"] = json!(["on touch hero: add 1 to pushes"]);
    assert!(steps_with(crates()).is_some());
    assert_eq!(steps_with(counting), steps_with(crates()));
}

/// A box in a corner looks lost, but the solver still finds that a trigger can free it.
#[test]
fn finds_what_its_hints_rule_out() {
    let mut config = crates();
    config["tiles"]["portal"] = json!({"triggers": ["on touch box: move it to 3 2"]});
    config["legend"]["O"] = json!("portal");
    assert_wins(&[&["@$ O", "####", "###."]], config);
}

/// A level with no hero is won by clicks.
#[test]
fn wins_by_clicking() {
    let flip = "on click: replace lit within 1 with was_lit; replace dark within 1 with lit; replace was_lit with dark";
    let config = json!({
        "hero": "none", "legend": {"o": "lit", ".": "dark"},
        "tiles": {"lit": {}, "dark": {}, "was_lit": {}},
        "triggers": [flip, "when count lit = 0: win"],
    });
    assert_wins(&[&["oo..", "o.oo", ".ooo", ".ooo"]], config);
}

/// The solver finds out that the attack key lays a trap, and stays out of the blast.
#[test]
fn wins_with_timed_bombs() {
    let config = json!({
        "powers": [], "legend": {"b": "blob"},
        "hero_triggers": ["on fire if not count bomb: spawn bomb here"],
        "breeds": {
            "blob": {"sprite": "bat", "speed": 0.5},
            "bomb": {"sprite": "crate", "moves": "stand", "side": "neutral", "triggers": [
                "every 1: hurt hero within 1 1; hurt brick within 1 1; hurt enemies within 1 1; remove me",
            ]},
        },
        "triggers": ["when enemies = 0: win"],
    });
    assert_wins(&[&["W  B   ", "   B b ", "   B  b"]], config);
}

/// The solver crosses a road between cars that triggers move.
#[test]
fn dodges_moving_tiles() {
    let car = json!({"triggers": [
        "every 0.2 if count stone at left: move me to 7 1", "every 0.2: move me left", "on touch hero: lose",
    ]});
    let config = json!({"powers": [], "tiles": {"car": car}, "legend": {"c": "car"}});
    assert_wins(&[&["XXXWXXXX", " cc cc c", "XXXEXXXX"]], config);
}

/// Going to the next room is not a win, and a room that looks sealed may be entered elsewhere.
#[test]
fn wins_across_rooms() {
    let config = json!({
        "powers": [], "keep_map": true, "variables": {"keys": 0}, "legend": {"k": "key", "D": "gate"},
        "tiles": {
            "key": {"triggers": ["on touch hero: add 1 to keys; remove me"]},
            "gate": {"solid": true, "triggers": ["on touch hero if keys: go to level 3 at 2 0"]},
        },
        "levels": [
            {"triggers": ["whenever hero at 2 2: go to level 2"]},
            {"triggers": ["whenever hero at 0 2: go to level 1"]},
            {},
        ],
    });
    let rooms: [&[&str]; 3] =
        [&["W D", "   ", "   "], &["W k", "   ", "   "], &["WX E", "XXXX", "XXXX"]];
    assert_wins(&rooms, config);
}

/// A hopeless puzzle is never called unwinnable, because a trigger might still change it.
#[test]
fn never_rules_out_a_win() {
    let game = Game::new(&drawn_pack(&[&["$@ ", "   ", "  ."]], crates()), 0);
    assert_eq!(solve_within(&game, 1, 300), Err(SolveError::OutOfTime { level: 1 }));
}
