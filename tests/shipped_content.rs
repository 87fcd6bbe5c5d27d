//! Tests of the levels that ship with the game. No other tests read them, so only these may fail if
//! you replace `config.json` or the levels with your own.

mod common;

use common::Sandbox;
use gremlins::{Game, Input, Pack};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// Each built-in pack, with its folder.
const PACKS: [(&str, &str); 11] = [
    ("lesson", "resources/lesson"),
    ("classic", ""),
    ("tower", "resources/tower"),
    ("gold", "resources/gold"),
    ("dungeon", "resources/dungeon"),
    ("siege", "resources/siege"),
    ("balloons", "resources/examples/balloons"),
    ("bombs", "resources/examples/bombs"),
    ("crates", "resources/examples/crates"),
    ("lawn", "resources/examples/lawn"),
    ("quest", "resources/examples/quest"),
];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn recordings(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replays").join(folder);
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Every shipped pack loads by name from any folder, with no warning.
#[test]
fn shipped_packs_are_clean() {
    for name in PACKS.map(|(name, _)| name).into_iter().chain(["duel"]) {
        let result = Sandbox::new().run(&format!("check {name}"), "");
        assert_eq!(result.status, 0, "{}", result.err);
        assert!(result.err.is_empty(), "{}", result.err);
    }
}

/// On every shipped level, standing still is safe for three seconds on each of 100 seeds.
#[test]
fn shipped_levels_start_safely() {
    for (name, _) in PACKS {
        let pack = Pack::load(name).unwrap();
        for (level, seed) in
            (1..=pack.level_count()).flat_map(|level| (0..100).map(move |seed| (level, seed)))
        {
            let mut game = Game::at_level(&pack, level, seed).unwrap();
            for _ in 0..180 {
                game.update(Input::default());
            }
            assert!(game.lives() >= pack.lives(), "{name}, level {level}, seed {seed}");
        }
    }
}

/// Every shipped pack has a recorded win from its first level to its last, made on exactly the
/// files that ship. `docs/replays.md` says how to make a new one.
#[test]
fn shipped_packs_have_recorded_wins() {
    for (name, folder) in PACKS {
        let shipped = |file: &str| read(Path::new(folder).join(file));
        assert!(!recordings(name).is_empty());
        for path in recordings(name) {
            let win: Value = serde_json::from_str(&read(&path)).unwrap();
            assert_eq!(win["level"], 1, "{path:?}");
            assert_eq!(win["outcome"]["state"], "won", "{path:?}");
            let mut config: Value = serde_json::from_str(&shipped("config.json")).unwrap();
            // A recording has its own names for the maps.
            for (index, level) in config["levels"].as_array_mut().unwrap().iter_mut().enumerate() {
                let rows = Value::from_iter(shipped(level["layout"].as_str().unwrap()).lines());
                level["layout"] = win["config"]["levels"][index]["layout"].clone();
                assert_eq!(win["maps"][level["layout"].as_str().unwrap()], rows, "{path:?}");
            }
            assert_eq!(win["config"], config);
        }
    }
}

/// The recorded win of the built-in siege also wins all its levels under the current rules.
#[test]
fn shipped_siege_is_won_under_todays_rules() {
    let win: Value = serde_json::from_str(&read("tests/replays/siege/win.json")).unwrap();
    let lines: Vec<_> =
        win["inputs"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let seed = win["seed"].as_str().unwrap();
    let result =
        Sandbox::new().run(&format!("simulate siege --last --seed {seed}"), &lines.join("\n"));
    assert_eq!((&result.last_state()["state"], &*result.err), (&"won".into(), ""));
}

/// One tower cannot hold The Sheepfold by opening and shutting two gaps in turn.
#[test]
fn shipped_sheepfold_is_not_won_by_turning_marchers_back() {
    let across = (13..=25).map(|column| format!("build wall {column} 16;"));
    let down = [8, 9, 15, 17, 24].map(|row| format!("build wall 25 {row};"));
    let walls: String = across.chain(down).collect();
    let turns = "sell 25 9; 181; build wall 25 23; 60; upgrade 12 16; sell 25 23; 181; build wall 25 9; 60;";
    let script = format!("{walls} build arrow 12 16; wave; 300; {}", turns.repeat(60));
    let end = Sandbox::new().run("simulate siege --level 4 --last", &script).last_state();
    assert_eq!(end["level"], 4, "{end}");
    assert_eq!(end["lives"], 2, "{end}");
}

/// Both heroes have a recorded win of the shipped dungeon.
#[test]
fn shipped_dungeon_is_won_by_both_heroes() {
    for hero in ["knight", "wizard"] {
        let win: Value =
            serde_json::from_str(&read(format!("tests/replays/dungeon/{hero}.json"))).unwrap();
        assert_eq!(win["hero"], hero);
    }
}

/// Every stored recording still ends as it was recorded.
#[test]
fn stored_recordings_verify() {
    let all: Vec<_> =
        recordings("").iter().flat_map(|folder| recordings(folder.to_str().unwrap())).collect();
    let output = Sandbox::new().command("replay --verify").args(&all).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), all.len());
}
