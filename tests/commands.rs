//! Tests the commands that need no window, by running the real binary.

mod common;

use common::Sandbox;
use serde_json::json;
use std::io::Write;

fn with_level(row: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_level("a.txt", row);
    sandbox
}

fn config(layout: &str) -> String {
    json!({"lives": 5, "legend": {"S": "shield"}, "levels": [
        {"layout": layout, "wizard_cooldown": 1, "enemy_cooldown": 1},
        {"layout": layout, "wizard_cooldown": 1, "enemy_cooldown": 1}]})
    .to_string()
}

/// `simulate` prints tick 0 and then one line per tick, with every documented field.
#[test]
fn simulate_prints_state_lines() {
    let result = with_level("WBXG & E").run("simulate a.txt", "1 fire; 1");
    assert_eq!((result.status, result.out.lines().count()), (0, 3));
    assert!(result.out.starts_with(r#"{"tick":0,"state":"playing","level":1,"lives":3,"wizard":{"x":20,"y":20,"facing":"right""#));
    let state = result.last_state();
    for (field, value) in [
        ("/gremlins/0/x", json!(82)),
        ("/gremlins/0/frozen", json!(false)),
        ("/gremlins/1/kind", json!("hunter")),
        ("/crumbling", json!([{"x": 40, "y": 20, "image": 0}])),
        ("/bricks", json!(0)),
        ("/effect", json!(null)),
    ] {
        assert_eq!(state.pointer(field), Some(&value), "{field}");
    }
    for list in ["slimes", "fireballs", "frost_bolts", "powerups"] {
        assert_eq!(state[list], json!([]), "{list}");
    }
}

/// `./config.json` is the default, with its legend; `--level`, `--seed` and `--last` work.
#[test]
fn options_shape_a_simulation() {
    let sandbox = with_level("WS E");
    sandbox.write("config.json", &config("a.txt"));
    let result = sandbox.run("simulate --last --level=2", "600; 3 right");
    let state = result.last_state();
    assert_eq!(
        (result.out.lines().count(), &state["level"], &state["lives"]),
        (1, &json!(2), &json!(5))
    );
    assert_eq!(state["effect"], json!({"kind": "shield", "ticks_left": 600}));
    let with_seed = |seed: &str| sandbox.run(&format!("simulate {seed}"), "600").out;
    assert_eq!(with_seed(""), with_seed("--seed 0"));
    assert_ne!(with_seed(""), with_seed("--seed 1"));
}

/// Help and the version go to standard output, also after a command.
#[test]
fn help_and_version() {
    for (args, start) in
        [("--help", "Gremlins: "), ("solve x -h", "Gremlins: "), ("check --version", "gremlins 0.")]
    {
        let result = Sandbox::new().run(args, "");
        assert_eq!(result.status, 0, "{args}");
        assert!(result.out.starts_with(start), "{args}");
    }
}

/// Wrong usage exits with 2 and says what is wrong.
#[test]
fn wrong_usage_is_status_2() {
    for (args, words) in [
        ("simulate a.txt --level 2", "expected 1 to 1"),
        ("a.txt --level 0", "expected 1 to 1"),
        ("simulate --sead 1", "the nearest is `--seed`"),
        ("simulate --seed", "needs a value"),
        ("simulate --seed -1", "expected a whole number"),
        ("simulate --last=1", "takes no value"),
        ("check --last", "no option `--last`"),
        ("solve --seconds 0", "above 0"),
        ("solve --seconds NaN", "above 0"),
        ("replay", "needs a FILE"),
        ("simulat a.txt", "put `simulate` first"),
        ("help", "put `--help` first"),
        ("check -- a.txt b.txt", "one PATH at most"),
    ] {
        let result = with_level("WE").run(args, "");
        assert_eq!(result.status, 2, "{args}: {}", result.err);
        assert!(result.out.is_empty(), "{args}: {}", result.err);
        assert!(result.err.contains(words), "{args}: {}", result.err);
    }
}

/// A bad file exits with 1 and the error's location, before any window or output.
#[test]
fn a_bad_file_is_status_1() {
    for command in ["", "simulate", "check", "solve"] {
        let result = with_level("WWE").run(&format!("{command} a.txt"), "");
        assert_eq!(result.status, 1, "{}", result.err);
        assert!(result.out.is_empty());
        assert!(result.err.starts_with("a.txt:2:3: error: "), "{}", result.err);
    }
    let result = with_level("WE").run("simulate a.txt", "5 right\n1 hop");
    assert_eq!(result.status, 1);
    assert!(result.out.is_empty());
    assert!(result.err.starts_with("<stdin>:2:3: error: "));
}

/// With no display there is one clear line and status 1, and nothing is saved.
#[cfg(target_os = "linux")]
#[test]
fn no_display_is_one_line() {
    let sandbox = with_level("WE");
    let result = sandbox.run("a.txt", "");
    assert_eq!(result.status, 1);
    assert_eq!(result.err.lines().count(), 1);
    assert!(result.err.contains("no display"));
    assert!(!sandbox.data_folder().exists());
}

/// `check` passes with warnings, including one for a map that is found only in the working folder.
#[test]
fn check_counts_warnings() {
    let sandbox = with_level("WQE");
    sandbox.write("pack/config.json", &config("a.txt"));
    sandbox.write("pack/resources/slime.png", "not a picture");
    let result = sandbox.run("check pack", "");
    assert_eq!((result.status, &*result.out), (0, "ok: 2 levels, 4 warnings\n"));
    assert!(result.err.contains("a.txt, so a.txt from the working folder"));
    assert!(result.err.contains("slime.png: warning"));
}

/// What `solve` prints wins in `simulate`, both record the same run, and it verifies after the
/// level is gone. None of this touches the saved data.
#[test]
fn solve_simulate_and_verify_agree() {
    let sandbox = with_level("W B G           E");
    let solved = sandbox.run("solve a.txt --seed 4 --record one.json", "");
    assert_eq!(
        sandbox.run("simulate a.txt --seed 4 --last --record two.json", &solved.out).last_state()["state"],
        "won"
    );
    std::fs::remove_file(sandbox.0.join("a.txt")).unwrap();
    let result = sandbox.run("replay --verify one.json two.json", "");
    let outcomes: Vec<_> =
        result.out.lines().map(|line| line.split_once(": ok: won").unwrap().1).collect();
    assert_eq!(result.status, 0);
    assert_eq!(outcomes[0], outcomes[1]);
    assert!(!sandbox.data_folder().exists());
}

/// `solve` exits with 1, and says whether the level is impossible or the time ran out.
#[test]
fn solve_says_why_not() {
    for (row, words) in [("WXE", "cannot be won"), ("WGE", "in the time allowed")] {
        let result = with_level(row).run("solve a.txt --seconds 0.05", "");
        assert_eq!(result.status, 1, "{}", result.err);
        assert!(result.out.is_empty());
        assert!(result.err.contains(words), "{}", result.err);
    }
}

/// An edited recording cannot be verified or watched. The other files are still checked.
#[test]
fn a_changed_recording_is_refused() {
    let sandbox = with_level("W  E");
    sandbox.run("simulate a.txt --record good.json", "10 right");
    let good = std::fs::read_to_string(sandbox.0.join("good.json")).unwrap();
    sandbox.write("bad.json", &good.replace("10 right", "10 left"));
    let result = sandbox.run("replay --verify bad.json good.json", "");
    assert_eq!(result.status, 1);
    assert!(result.err.contains("damaged"));
    assert!(result.out.starts_with("good.json: ok"));
    assert!(sandbox.run("replay bad.json", "").err.contains("damaged"));
}

/// `--record` refuses, before the run, to overwrite a file that is not a recording.
#[test]
fn record_does_not_overwrite_other_files() {
    let sandbox = with_level("WE");
    let result = sandbox.run("simulate a.txt --record a.txt", "1");
    assert_eq!(result.status, 1);
    assert!(result.out.is_empty());
    assert_eq!(sandbox.run("check a.txt", "").status, 0);
}

/// A closed pipe ends the program quietly.
#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = with_level("WE");
    let mut child = sandbox.command("simulate a.txt").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"4000000000").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert!(output.stderr.is_empty());
}

/// `--hero` picks the hero, and the state line shows Gold's and the dungeon's things.
#[test]
fn the_state_line_shows_the_other_campaigns() {
    let sandbox = with_level("KW^$E");
    let level =
        json!({"layout": "a.txt", "wizard_cooldown": 1, "enemy_cooldown": 1, "time_limit": 2});
    let legend = json!({"K": "door_key", "^": "spikes", "$": "gold"});
    sandbox.write(
        "config.json",
        &json!({"hearts": 9, "legend": legend, "levels": [level]}).to_string(),
    );
    let state = sandbox.run("simulate --hero knight --last", "10 left").last_state();
    assert_eq!(state["wizard"]["hero"], "knight");
    assert_eq!(state["wizard"]["door_key"], true);
    assert_eq!(state["exit_open"], false);
    assert_eq!(state["lives"], 9);
    assert_eq!(state["time_left"], 110);
    assert_eq!(state["gold"], 1);
    assert_eq!(state["score"], 0);
    assert_eq!(state["things"][0], json!({"x": 60, "y": 20, "kind": "spikes", "phase": "idle"}));
    assert_eq!(sandbox.run("simulate --hero ball", "").status, 2);
}

/// If the output is closed, a failure still gives status 1, whichever file it is in.
#[cfg(unix)]
#[test]
fn a_closed_pipe_hides_no_failure() {
    let sandbox = with_level("W  E");
    sandbox.run("simulate a.txt --record good.json", "10 right");
    sandbox.write("bad.json", "{}");
    for (args, status) in [
        ("replay --verify bad.json good.json", 1),
        ("replay --verify good.json bad.json", 1),
        ("replay --verify good.json good.json", 0),
        ("check bad.json", 1),
    ] {
        let (reader, writer) = std::os::unix::net::UnixStream::pair().unwrap();
        drop(reader);
        let result =
            sandbox.command(args).stdout(std::os::fd::OwnedFd::from(writer)).output().unwrap();
        assert_eq!(result.status.code(), Some(status), "{args}");
    }
}

/// A map or a folder takes priority over a built-in pack with the same name.
#[test]
fn a_file_comes_before_a_built_in_pack() {
    let sandbox = with_level("WE");
    sandbox.write_level("tower", "WE");
    sandbox.write("siege/config.json", &config("../a.txt"));
    assert_eq!(sandbox.run("check tower", "").out, "ok: 1 level, 0 warnings\n");
    assert_eq!(sandbox.run("check siege", "").out, "ok: 2 levels, 0 warnings\n");
}

/// A command word is a command even if a pack has that name. The pack is opened with `./`.
#[test]
fn a_command_word_is_always_a_command() {
    let sandbox = with_level("WE");
    sandbox.write("share/config.json", &config("../a.txt"));
    assert!(sandbox.run("share a.txt", "").out.starts_with("GremlinsMap"));
    assert_eq!(sandbox.run("check ./share", "").out, "ok: 2 levels, 0 warnings\n");
}

/// With no config, `check` checks each map that it finds, or else says that it checked the built-in
/// pack. Other commands say that they are ignoring the maps.
#[test]
fn check_says_what_it_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "Buy milk.\nDraw a map.\nPlay it.\n");
    assert!(sandbox.run("check", "").out.ends_with(", in the built-in game `classic`\n"));
    sandbox.write_level("a.txt", "WE");
    let result = sandbox.run("check", "");
    assert_eq!(result.status, 0, "{}", result.out);
    assert!(result.out.ends_with("a.txt: ok: 1 level, 0 warnings\n"), "{}", result.out);
    assert!(sandbox.run("simulate", "").err.contains("the built-in game `classic` is used"));
    sandbox.write_level("tower/bad.txt", "WWE");
    sandbox.write_level("tower/good.txt", "WE");
    let result = sandbox.run("check tower", "");
    assert_eq!(result.status, 1);
    assert!(result.err.contains("2 starts"));
    assert!(result.out.contains("good.txt: ok"));
}

/// A file that is not a map gets a one-line error. A map with unknown wall symbols still gets
/// advice.
#[test]
fn a_file_that_is_not_a_map_gets_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "prose",
        &"We went out. It was an EXIT, a WALL!\nThen it rained all day.\n".repeat(30),
    );
    std::fs::write(
        sandbox.0.join("picture"),
        include_bytes!("../resources/sprites/enemies/bat.png"),
    )
    .unwrap();
    sandbox.write("table", "| Key | Meaning |\n|---|---|\n| a | left |\n| Space | fire |\n");
    sandbox.write("script", "10 right; 1\n1 fire; 60\n20 left; 2\n600\n");
    for file in ["prose", "picture", "table", "script"] {
        let result = sandbox.run(&format!("check {file}"), "");
        assert_eq!(result.status, 1, "{}", result.err);
        assert_eq!(result.err.lines().count(), 1, "{}", result.err);
        assert!(result.err.contains("this is not a map"), "{}", result.err);
    }
    sandbox.write("hashes", "#####\n#W E#\n#####\n");
    assert!(sandbox.run("check hashes", "").err.contains("`#` has no meaning"));
}

/// An unknown key, name or option gets a suggestion only if one is close.
#[test]
fn only_a_close_name_is_suggested() {
    let sandbox = with_level("WE");
    for (key, tile, option, suggestions) in
        [("Ligend", "sheild", "--lats", 3), ("author", "pizza", "--quiet", 0)]
    {
        let config =
            config("a.txt").replace("shield", tile).replacen('{', &format!("{{\"{key}\": 1, "), 1);
        sandbox.write("config.json", &config);
        let stderr =
            sandbox.run("check", "").err + &sandbox.run(&format!("simulate {option}"), "").err;
        assert_eq!(stderr.matches("the nearest is").count(), suggestions, "{stderr}");
    }
}

/// Sprites in the Java version's folder get a hint about where to put them, until they are there.
#[test]
fn a_java_versions_sprites_are_pointed_out() {
    let sandbox = with_level("WE");
    sandbox.write("config.json", &config("a.txt"));
    sandbox.write("src/main/resources/gremlins/gremlin.png", "");
    let stderr = sandbox.run("simulate", "").err;
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
    assert!(stderr.contains("copy them to resources"), "{stderr}");
    sandbox.write("resources/gremlin.png", "");
    assert_eq!(sandbox.run("simulate", "").err, "");
}

/// `simulate` carries out orders, explains a refused order and continues, and accepts `--research`.
#[test]
fn a_shipped_siege_takes_orders() {
    let sandbox = Sandbox::new();
    let result = sandbox.run(
        "simulate siege --last --research war_chest",
        "build arrow 2 3; build arrow 2 4; wave; 10",
    );
    assert_eq!(result.status, 0, "{}", result.err);
    assert!(
        result.err.contains("`build arrow 2 3` is refused at tick 0: towers stand only"),
        "{}",
        result.err
    );
    let state = result.last_state();
    let tower = serde_json::json!({"x": 40, "y": 80, "kind": "arrow", "rank": 1, "health": 30, "sold": false});
    assert_eq!(state["siege"]["towers"][0], tower);
    assert_eq!(state["siege"]["coins"], 73);
    assert_eq!(state["siege"]["wave"], 1);
    assert_eq!(state["gremlins"][0]["stance"], "marching");
    assert!(sandbox.run("simulate tower", "").last_state()["siege"].is_null());
    let result = sandbox.run("solve siege --research warchets", "");
    assert_eq!(result.status, 2, "{}", result.err);
    assert!(result.err.contains("the nearest is `war_chest`"), "{}", result.err);
}

/// Two computers play the built-in duel and print one line per round. The recording verifies.
#[test]
fn a_shipped_duel_is_played_and_verified() {
    let sandbox = Sandbox::new();
    let result =
        sandbox.run("duel --no-window --players hard,easy --seed 1 --record match.json", "");
    let end = result.last_state();
    assert_eq!(end["round"], result.out.lines().count());
    assert!(end["winner"].is_u64());
    assert!(end["gold"][1].is_u64());
    assert!(sandbox.run("replay --verify match.json", "").out.contains("ok: won by player"));
    for (command, status, expected) in [
        ("duel --no-window --players human,easy", 2, "needs two computers"),
        ("duel --players easy", 2, "expected two of"),
        ("duel tower --no-window", 1, "has no `duel`"),
    ] {
        let result = sandbox.run(command, "");
        assert_eq!(result.status, status, "{command}: {}", result.err);
        assert!(result.err.contains(expected), "{command}: {}", result.err);
    }
}

/// A code, a link, or a text file with one of them can be used wherever a PATH can.
#[test]
fn a_shared_map_is_a_path() {
    let sandbox = with_level("WB G E");
    let code = sandbox.run("share a.txt", "");
    let link = sandbox.run("share a.txt --site https://example.org/play/", "").out;
    assert_eq!((code.status, &*code.err), (0, ""));
    assert_eq!(link, format!("https://example.org/play/#{}", code.out));
    sandbox.write("letter", &format!("Dear Sam,\n<{}\n{}>.\n", &link[..60], link[60..].trim()));
    let expected = sandbox.run("simulate a.txt", "1 fire; 50 right").out;
    for path in [code.out.trim(), link.trim(), "letter"] {
        assert_eq!(sandbox.run(&format!("simulate {path}"), "1 fire; 50 right").out, expected);
        assert_eq!(sandbox.run(&format!("share {path}"), "").out, code.out);
        assert_eq!(sandbox.run(&format!("check {path}"), "").status, 0);
    }
    let cut = sandbox.run(&format!("check {}", &code.out[..50]), "");
    assert_eq!(cut.status, 1);
    assert!(cut.err.contains("cut short"), "{}", cut.err);
    assert!(!sandbox.data_folder().exists());
}

/// A recording and a match can be shared, and their codes verify. A long code comes with advice.
#[test]
fn played_games_are_shared() {
    let sandbox = with_level("W  E");
    sandbox.run("solve a.txt --record run.json", "");
    sandbox.run("duel --no-window --players easy,easy --record match.json", "");
    for (file, word) in [("run.json", "GremlinsRun2-"), ("match.json", "GremlinsTurn2-")] {
        let code = sandbox.run(&format!("share {file}"), "");
        assert!(code.out.starts_with(word));
        assert_eq!(code.err.contains("send a file"), code.out.len() > 2001);
        sandbox.write("code.txt", &code.out);
        let [by_file, by_code] =
            [file, "code.txt"].map(|path| sandbox.run(&format!("replay --verify {path}"), "").out);
        assert_eq!(by_code.replace("code.txt", file), by_file);
    }
}

/// `--level` must name a level that exists, and `--solved` adds a winning run to the code.
#[test]
fn share_takes_a_level_and_the_solvers_win() {
    let sandbox = Sandbox::new();
    let plain = sandbox.run("share tower --level 2", "").out;
    assert!(plain.starts_with("GremlinsMap2-"));
    assert!(sandbox.run("share tower --level 2 --solved", "").out.len() > plain.len());
    assert!(
        sandbox.run(&format!("replay --verify {}", plain.trim()), "").err.contains("not a run")
    );
    for wrong in ["share tower --level 99", "share tower --site nowhere"] {
        assert_eq!(sandbox.run(wrong, "").status, 2, "{wrong}");
    }
}

/// `share` refuses a match whose moves do not lead to its checksum, with or without `--level`.
#[test]
fn a_damaged_match_is_not_shared() {
    let sandbox = Sandbox::new();
    let text = include_str!("replays/duel/match.json");
    sandbox.write("match.json", &text.replacen("\"checksum\": \"", "\"checksum\": \"0", 1));
    for args in ["share match.json", "share match.json --level 1"] {
        let result = sandbox.run(args, "");
        assert_eq!(result.status, 1);
        assert!(
            result.err.starts_with("match.json: error: the match is damaged"),
            "{}",
            result.err
        );
    }
}
