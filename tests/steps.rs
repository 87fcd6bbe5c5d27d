//! Tests of `gremlins simulate --step`, as a program in another language uses it.

mod common;

use common::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};

fn answers(sandbox: &Sandbox, arguments: &str, input: &str) -> Vec<Value> {
    let result = sandbox.run(&format!("simulate --step {arguments}"), input);
    assert_eq!((result.status, &*result.err), (0, ""));
    result.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn with_level(row: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_level("a.txt", row);
    sandbox
}

/// Each answer comes before the next line is sent.
#[test]
fn every_line_is_answered_at_once() {
    let sandbox = with_level("W B E");
    let mut game = sandbox.command("simulate a.txt --step").spawn().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    for tick in 0..3 {
        let state: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        assert_eq!(state["tick"], tick);
        writeln!(game.stdin.as_ref().unwrap(), "1 right").unwrap();
    }
    assert!(game.wait().unwrap().success());
}

/// The first line has the map. Later ones have changed tiles, new events, shots and cooldowns.
#[test]
fn answers_describe_what_changed() {
    let lines = answers(&with_level("W B E"), "a.txt", "1 fire\n60\n\n");
    assert_eq!(lines[0]["map"][1].as_array().unwrap()[..4], ["stone", "floor", "floor", "brick"]);
    assert_eq!(lines[1].get("map"), None);
    assert_eq!(lines[1]["fireballs"][0]["direction"], "right");
    assert_eq!(lines[1]["cooldowns"]["fire"], 20);
    assert_eq!(lines[1]["cooldowns"].get("dash"), Some(&Value::Null));
    assert_eq!(lines[2]["events"], json!([{"kind": "brick_hit", "x": 60, "y": 20}]));
    assert_eq!(lines[2]["changed"], json!([{"x": 60, "y": 20, "kind": "floor"}]));
    assert_eq!((&lines[3]["events"], &lines[3]["changed"]), (&json!([]), &json!([])));
}

/// A script gives the same game line by line as it does whole, and its recording verifies.
#[test]
fn steps_play_like_a_whole_script() {
    let sandbox = Sandbox::new();
    let script = sandbox.run("solve climb --level 1", "").out.replace(';', "\n");
    let whole = sandbox.run("simulate climb --last", &script).last_state();
    let lines = answers(&sandbox, "climb --record run.json", &script);
    let last = lines.last().unwrap();
    for field in ["tick", "level", "wizard", "gremlins", "cooldowns"] {
        assert_eq!(last[field], whole[field], "{field}");
    }
    assert_eq!(lines.iter().filter(|line| line.get("map").is_some()).count(), 2);
    assert_eq!(sandbox.run("replay --verify run.json", "").status, 0);
}

/// `reset` is answered like a start with that seed, and keeps the level and the hero.
#[test]
fn reset_starts_again() {
    let sandbox = Sandbox::new();
    let game = "dungeon --level 2 --hero wizard";
    let lines = answers(&sandbox, game, "90 right fire\nreset 7\n90\n");
    assert_eq!(lines[2..], answers(&sandbox, &format!("{game} --seed 7"), "90\n"));
}

/// Every kind of bad line gets an `error` and changes nothing, and the game goes on.
#[test]
fn a_bad_line_gets_an_error() {
    let long = "1;".repeat(40_000);
    let bad = ["1 right; jump", "reset", "reset -1", "reset 1 2", "4294967295", "wave", &long];
    let lines = answers(&with_level("W E"), "a.txt", &format!("{}\r\n1", bad.join("\n")));
    for (line, answer) in bad.iter().zip(&lines[1..]) {
        assert!(answer["error"].is_string(), "{line}");
        assert_eq!(answer["tick"], 0, "{line}");
    }
    let last = &lines[bad.len() + 1];
    assert_eq!((&last["tick"], &last["error"]), (&json!(1), &Value::Null));
}

/// The manual's table lists exactly the fields that every state line has.
#[test]
fn the_manual_lists_every_field() {
    let manual = include_str!("../docs/commands.md").split("| Field | Value |").nth(1).unwrap();
    let rows = manual.lines().skip(2).take_while(|row| row.starts_with('|'));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split(','));
    let mut listed: Vec<_> = names.map(|name| name.trim_matches([' ', '`'])).collect();
    listed.sort();
    for game in ["classic", "gold", "siege", "quest"] {
        let state = Sandbox::new().run(&format!("simulate {game}"), "").last_state();
        assert_eq!(state.as_object().unwrap().keys().collect::<Vec<_>>(), listed, "{game}");
    }
}
