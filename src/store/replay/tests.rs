mod old_rules;
mod research;
mod work_limit;

use super::*;
use crate::game::testing::*;
use crate::pack::{Pack, Problem};
use crate::platform::disk;
use crate::world::Random;
use crate::world::input::Input;
use serde_json::json;
use std::path::Path;

impl Recording {
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let read = disk::read(path, LIMIT).and_then(|bytes| Self::from_bytes(&bytes));
        read.map_err(|reason| Problem::error(path.display(), reason))
    }
}

fn busy_game(seed: u64) -> Game {
    let map = random_map(&mut Random::new(seed), &format!("{}XXXXXBBBBB?PG&T", " ".repeat(200)));
    Game::new(&pack(&[map], json!({"enemy_cooldown": 2})), seed)
}

fn busy_run(seed: u64, ticks: usize) -> Run {
    let mut run = Run::new(busy_game(seed));
    for input in random_inputs(seed).take(ticks) {
        run.update(input);
    }
    run
}

fn reread(recording: &Recording) -> Result<Recording, String> {
    Recording::from_bytes(recording.to_json().to_string().as_bytes())
}

/// For any random keys, the file gives back the same inputs and ends in the same state.
#[test]
fn any_run_replays_exactly() {
    for seed in [0, 1, 2, 3, 4, u64::MAX] {
        let run = busy_run(seed, 1500);
        let recording = reread(&run.recording()).unwrap();
        assert!(recording.script.inputs().eq(random_inputs(seed).take(1500)), "seed {seed}");
        assert_eq!(recording.verify(), Ok(Outcome::of(run.game())));
    }
}

/// A recording holds a clean copy of its pack: titles are kept, but not unknown keys and symbols.
#[test]
fn a_recording_stands_alone() {
    let config = r#"{"Lives": "2", "colour": 1, "legend": {"m": "hunter"},
        "levels": [{"layout": "a", "wizard_cooldown": 1, "enemy_cooldown": 1, "speed": 9}]}"#;
    let pack =
        Pack::from_text(config, &[("a", &format!("Cellar\r\n{}", map(&["WQM bE"])))]).unwrap();
    let copy = reread(&Run::new(Game::new(&pack, 0)).recording()).unwrap().start;
    assert_eq!(copy.pack().level(1), pack.level(1));
    assert_eq!(copy.lives(), 2);
    assert_eq!((pack.warnings().len(), copy.pack().warnings().len()), (3, 0));
}

/// Each kind of unusable file is refused with its reason.
#[test]
fn bad_files_are_refused_with_the_reason() {
    let text = busy_run(1, 100).recording().to_json().to_string();
    for (bad, reason) in [
        ("{}".into(), "not a recording"),
        (text[..text.len() / 2].into(), "damaged: the file is incomplete"),
        (text.replace("\"version\": 3", "\"version\": 4"), "a newer Gremlins"),
        (text.replace("\"version\": 3", "\"version\": 0"), "`version` is wrong"),
        (text.replace("\"seed\": \"1\"", "\"seed\": \"x\""), "`seed`"),
        (text.replacen("\"level\": 1", "\"level\": 2", 1), "no such `level`"),
        (text.replace(" W ", "   "), "the map has no start"),
        (text.replace("\"inputs\": [", "\"inputs\": [\"1 jump\","), "found `jump`"),
        (text.replace("\"inputs\": [", "\"inputs\": [\"5184000\","), "over 24 hours"),
        (
            text.replace(
                "\"levels\"",
                &format!("\"hero\": [{}1], \"levels\"", "1,".repeat(1 << 20)),
            ),
            "2 MiB",
        ),
        (
            text.replace(
                "\"level1.txt\": [",
                &format!("\"level1.txt\": [{}", "\"\",".repeat(1 << 16)),
            ),
            "128 KiB",
        ),
    ] {
        let error = Recording::from_bytes(bad.as_bytes()).unwrap_err();
        assert!(error.contains(reason), "{reason}: {error}");
    }
    let folder = TempFolder::new();
    let big = folder.write("big", vec![b' '; 17 << 20]);
    assert!(Recording::load(&big).unwrap_err().message.contains("16 MiB"));
}

/// A different ending is blamed on damage if the rules are the same, and otherwise on the rules.
#[test]
fn a_mismatch_names_its_cause() {
    let mut recording = busy_run(1, 100).recording();
    recording.start = recording.start.with_rules(RulesVersion(99));
    assert!(recording.verify().is_ok());
    recording.outcome.checksum.0 ^= 1;
    assert!(recording.verify().unwrap_err().starts_with("the rules have changed"));
    recording.start = recording.start.with_rules(RulesVersion::NEWEST);
    assert!(recording.verify().unwrap_err().starts_with("the recording is damaged"));
}

/// `--record` may replace an earlier recording, but not any other file or a folder.
#[test]
fn only_a_recording_is_overwritten() {
    let folder = TempFolder::new();
    let path = folder.join("run.json");
    assert!(check_destination(&path).is_ok());
    assert!(crate::platform::disk::list(&folder).is_empty());
    busy_run(1, 10).recording().save(&path).unwrap();
    assert!(check_destination(&path).is_ok());
    for bad in [
        folder.write("config.json", r#"{"lives": 3}"#),
        folder.to_path_buf(),
        folder.join("no/run.json"),
    ] {
        assert!(check_destination(&bad).is_err(), "{bad:?}");
    }
}

/// A recording stops at either of its limits, and its file can still be read.
#[test]
fn an_endless_run_still_gives_a_readable_file() {
    let every_key = &crate::Key::ALL[..15];
    let (busy, idle) =
        ([0, 1].map(|skip| Input::holding(&every_key[skip..])), [Input::default(); 2]);
    for (inputs, ticks) in [(busy, 130_000), (idle, MAX_LENGTH.0 as usize + 9)] {
        let mut run = Run::new(scene_with(&["WG"], json!({"lives": 1})).game);
        for input in inputs.into_iter().cycle().take(ticks) {
            run.update(input);
        }
        let folder = TempFolder::new();
        run.recording().save(&folder.join("run")).unwrap();
        assert!(
            Recording::load(&folder.join("run")).unwrap().verify().unwrap().tick < ticks as u64
        );
        assert!(run.cut_off_warning().is_some());
    }
}

/// Rewinding goes back at most 10 seconds, and the recording is shortened to match.
#[test]
fn rewinding_cuts_the_recording() {
    let (mut run, mut inputs) = (Run::new(busy_game(3)), random_inputs(3));
    run.allow_rewinding(true);
    for input in inputs.by_ref().take(1000) {
        run.update(input);
    }
    run.rewind(900);
    assert_eq!(Outcome::of(run.game()), Outcome::of(busy_run(3, 400).game()));
    for _ in 0..100 {
        for input in inputs.by_ref().take(13) {
            run.update(input);
        }
        run.rewind(5);
    }
    assert_eq!(reread(&run.recording()).unwrap().verify().map(|outcome| outcome.tick), Ok(1200));
}

/// Seeking forwards or backwards gives the same game as playing from the start.
#[test]
fn seeking_matches_playing() {
    let mut timeline = Timeline::new(busy_run(2, 700).recording());
    for tick in [0, 700, 61, 60, 59, 333, 334, 9999] {
        timeline.seek(tick);
        assert_eq!(
            Outcome::of(timeline.game()),
            Outcome::of(busy_run(2, tick.min(700) as usize).game())
        );
    }
}

/// Rules 1 are supported on every level, unless it has both a crate and a randomly placed pad.
#[test]
fn the_first_rules_are_known_for_most_levels() {
    let is_known = |map: String| {
        let game = Game::new(&rich_pack(&[map], json!({})), 0).with_rules(RulesVersion(1));
        Run::new(game).recording().has_known_rules()
    };
    let with_no_pad = |drawing| map(&[drawing]).replace('P', "X");
    assert!(is_known(with_no_pad("W E")));
    assert!(is_known(map(&["WC E"])));
    assert!(!is_known(with_no_pad("WC E")));
}

/// A recording keeps its research, and the timeline gives each order at its tick.
#[test]
fn orders_and_research_are_recorded() {
    let game = siege(&["S...K", ",,,,,"], serde_json::json!([{"breed": "walker"}])).game;
    let game = game.with_research(game.pack().catalog().research_named(&["secrets"]).unwrap());
    for (script, towers) in
        [("9; build wall 0 0", 0), ("build secret 1 2; 9; build wall 2 2; wave; 9; sell 1 2", 2)]
    {
        let text = Run::of(game.clone(), &Script::parse("", script).unwrap())
            .recording()
            .to_json()
            .to_string();
        let mut timeline = Timeline::new(Recording::from_bytes(text.as_bytes()).unwrap());
        timeline.recording.compare(timeline.game()).unwrap();
        timeline.seek(9);
        assert_eq!(timeline.game().world().siege.as_ref().unwrap().towers.len(), towers);
    }
}

/// Rewinding takes back the orders of the ticks that it undoes.
#[test]
fn rewinding_undoes_orders() {
    let mut run =
        Run::new(siege(&["S...K", ",,,,,"], serde_json::json!([{"breed": "walker"}])).game);
    run.allow_rewinding(true);
    for column in 1..=3 {
        run.update(crate::Input::default());
        run.order(&crate::Order::Build("wall".into(), crate::Place(column, 2))).unwrap();
    }
    run.order(&crate::Order::Wave).unwrap();
    run.rewind(1);
    assert_eq!(
        (run.game().world().siege.as_ref().unwrap().towers.len(), run.can_retry_wave()),
        (2, false)
    );
    run.recording().verify().unwrap();
}

/// Going back to a wave cuts the recording exactly there, even in the middle of a step.
#[test]
fn going_back_cuts_the_recording() {
    let game = siege_with(&["S.K"], json!({"break": 1, "waves": waves_of(&["walker"; 3])})).game;
    for (played, kept) in
        [("wave; 9", ""), ("5; wave; 9; wave; 9", "5; wave; 9"), ("wave; 120", "wave; 100")]
    {
        let mut run = Run::of(game.clone(), &Script::parse("", played).unwrap());
        run.retry_wave();
        assert_eq!(String::from(run.recording().script), kept);
        run.recording().verify().unwrap();
    }
}

/// A track reads back as it was written. A damaged or newer track is ignored.
#[test]
fn a_track_is_stored() {
    let game = scene(&["W    ", "XXXX E"]).game;
    let run = Run::of(game, &Script::parse("", "9; 40 right; 10 down; 10 right").unwrap());
    let track = run.winning_track.unwrap();
    let text = track.to_text();
    assert_eq!(Track::from_bytes(text.as_bytes()), Some(track));
    for (good, bad) in
        [("\"version\":1", "\"version\":2"), ("[40,2,0]", "[4000000000,30000,0]"), ("]]", "")]
    {
        assert_eq!(Track::from_bytes(text.replace(good, bad).as_bytes()), None, "{bad}");
    }
}

/// A run on a random fit map verifies, whatever its size, its short rows and its symbols. Those
/// with no meaning can fill a whole row, and these take four bytes each.
#[test]
fn runs_on_fit_maps_replay_exactly() {
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let side = if seed == 0 { 128 } else { random.between(3..=128) as usize };
        let mut rows = vec!["  W&E".to_owned(), "🙂".repeat(side)];
        for _ in 2..side {
            let symbols = if seed == 0 { "🙂" } else { "                    XXBB-T?G" };
            let width = if seed == 0 { side } else { random.between(3..=side as u32) as usize };
            let row = (1..width).map(|_| random.pick(symbols.chars()).unwrap());
            rows.push(row.chain(['-']).collect());
        }
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let pack = fit_pack(&rows, json!({"enemy_cooldown": 2}));
        let mut run = Run::new(Game::new(&pack, seed));
        for input in random_inputs(seed).take(200) {
            run.update(input);
        }
        let recording = reread(&run.recording()).unwrap();
        assert!(recording.start.pack().level(1) == pack.level(1), "seed {seed}");
        assert_eq!(recording.verify(), Ok(Outcome::of(run.game())));
    }
}
