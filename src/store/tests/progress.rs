//! Options and progress in `save.json`.

use super::*;

/// Options, reached levels and best times are still there after reopening. Assists start off.
#[test]
fn progress_is_kept() {
    let folder = TempFolder::new();
    let mut save = open(&folder.join("new/home"));
    assert!(save.options().speed.is_full());
    assert!(!save.options().rewind);
    for change in [
        Change::Music(false),
        Change::Reached(level("W E")),
        won("WE", 90, false),
        won("WE", 99, false),
    ] {
        save.change(change);
    }
    let save = open(&folder.join("new/home"));
    assert!(!save.options().music);
    assert!(save.has_reached(level("W E")));
    assert!(!save.has_reached(level("W  E")));
    assert_eq!(save.best_time(level("WE")), Some(BestTime { time: Ticks(90), is_assisted: false }));
}

/// A version 1 file opens with nothing lost. Its key also checks that level ids do not change.
#[test]
fn a_version_1_file_opens() {
    let folder = TempFolder::new();
    folder.write("save.json", r#"{"version": 1, "levels": {"d03df0fe87fb13dd": {"best": 70, "best_assisted": 60}},
        "options": {"sound": false, "music": false, "volume": 30, "full_screen": true, "speed": 50, "rewind": true}}"#);
    let save = open(&folder);
    let expected = Options {
        sound: false,
        music: false,
        volume: Percent(30),
        full_screen: true,
        speed: Percent(50),
        rewind: true,
        music_volume: Percent(30),
        ..Options::default()
    };
    assert_eq!(save.options(), expected);
    assert_eq!(level("WB?G&TTPE").key(), "d03df0fe87fb13dd");
    assert_eq!(
        save.best_time(level("WB?G&TTPE")),
        Some(BestTime { time: Ticks(60), is_assisted: true })
    );
}

/// A best time belongs to a map and its settings, not to a name.
#[test]
fn a_level_is_known_by_its_map_and_settings() {
    let with = |settings| LevelId::of(&scene_with(&["WE"], settings).level);
    assert_eq!(with(json!({"name": "Other", "lives": 9})), level("WE"));
    assert_ne!(with(json!({"enemy_cooldown": 2})), level("WE"));
    assert!(["WEG", "WE&", "WEB", "EW"].iter().all(|other| level(other) != level("WE")));
}

/// Two copies of the game, even saving at the same moment, both keep their progress.
#[test]
fn two_copies_lose_nothing() {
    let folder = TempFolder::new();
    let drawing =
        |copy: usize, count: usize| format!("W{}E{}", " ".repeat(count), "B".repeat(copy));
    let play = |copy| {
        let mut save = open(&folder);
        for count in 0..10 {
            save.change(won(&drawing(copy, count), 1, false));
        }
        save
    };
    let copies = std::thread::scope(|scope| {
        let threads = [0, 1].map(|copy| scope.spawn(move || play(copy)));
        threads.map(|thread| thread.join().unwrap())
    });
    // A change that found the lock taken is still waiting.
    for mut copy in copies {
        copy.flush();
    }
    assert_eq!(open(&folder).progress.levels.len(), 20);
}

/// A change waits while another copy holds the lock, and is saved once the lock is free.
#[test]
fn a_held_lock_delays_saving() {
    let folder = TempFolder::new();
    let lock = DataFolder(folder.to_path_buf()).lock("save.json".as_ref()).unwrap();
    let mut save = open(&folder);
    save.change(Change::Sound(false));
    assert!(save.take_message().unwrap().contains("another copy"));
    assert!(open(&folder).options().sound);
    drop(lock);
    save.flush();
    assert!(!open(&folder).options().sound);
    assert!(save.failure().is_none());
}

/// The files that a killed game leaves do not block saving, and its temporary file is removed.
#[test]
fn a_killed_games_files_do_not_block_saving() {
    let folder = TempFolder::new();
    folder.write("locks/save", "");
    folder.write("save.lock", "");
    let temp_file = folder.write("save.json.123.tmp", "{");
    let other_file = folder.write("save.json.mine.tmp", "{");
    let mut save = open(&folder);
    save.change(Change::Sound(false));
    assert_eq!(save.take_message(), None);
    assert!(!open(&folder).options().sound);
    assert!(!temp_file.exists());
    assert!(other_file.exists());
}

/// Only its owner can read the data folder, whichever file is written there first.
#[cfg(unix)]
#[test]
fn the_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempFolder::new();
    open(&folder.join("a")).change(Change::Sound(false));
    let recording = Run::new(scene(&["WE"]).game).recording();
    DataFolder(folder.join("b")).write_recent_run(RunId::unique(), &recording).unwrap();
    for name in ["a", "b"] {
        assert_eq!(fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777, 0o700);
    }
}

/// The released game's save file opens, and saving it again loses nothing.
#[test]
fn the_released_save_opens_whole() {
    let released = include_str!("../../../tests/released/save.json");
    let pack = crate::Pack::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/cellar"));
    let folder = TempFolder::new();
    let file = folder.write("save.json", released);
    let mut save = open(&folder);
    let options = Options {
        sound: true,
        music: false,
        volume: Percent(60),
        full_screen: false,
        speed: Percent(80),
        rewind: true,
        music_volume: Percent(60),
        ..Options::default()
    };
    assert_eq!(save.options(), options);
    assert_eq!(save.recent(), ["/tmp/gremlins/cellar/config.json"]);
    let times: Vec<_> =
        pack.unwrap().levels().map(|level| save.best_time(LevelId::of(level)).unwrap()).collect();
    assert_eq!(times[0], BestTime { time: Ticks(308), is_assisted: false });
    assert_eq!(times[1], BestTime { time: Ticks(137), is_assisted: true });

    save.change(Change::Sound(false));
    let written = lenient::parse(&fs::read_to_string(file).unwrap());
    let expected = lenient::parse(released);
    for key in ["version", "levels", "recent"] {
        assert_eq!(written[key], expected[key]);
    }
    assert_eq!(open(&folder).options(), Options { sound: false, ..options });
}

/// If one value is invalid, every other value is read, and is still there after the next save.
#[test]
fn a_bad_value_does_not_spoil_the_others() {
    let good = json!({
        "version": 1,
        "options": {"sound": false, "music": false, "volume": 30, "full_screen": true, "speed": 50, "rewind": true},
        "levels": {"a": {"best": 70, "best_assisted": 60}, "b": {"best": 9}},
        "recent": ["x", "y"],
    });
    let leaves = [
        "/version",
        "/options/sound",
        "/options/music",
        "/options/volume",
        "/options/full_screen",
        "/options/speed",
        "/options/rewind",
        "/levels/a/best",
        "/levels/a/best_assisted",
        "/levels/b/best",
        "/recent/1",
    ];
    let deep = "[".repeat(500) + &"]".repeat(500);
    let bad_values = ["0.5", "-1", "1e999", "null", "\"\\ud800\"", "[]", "{}", &deep];
    for place in leaves.into_iter().chain(["/options", "/levels", "/levels/a", "/recent"]) {
        for wrong in bad_values {
            let mut json = good.clone();
            *json.pointer_mut(place).unwrap() = json!("HERE");
            let folder = TempFolder::new();
            folder.write("save.json", json.to_string().replace("\"HERE\"", wrong));
            let mut save = open(&folder);
            save.change(Change::Reached(level("WE")));
            assert_eq!(save.take_message(), None, "{place} {wrong}");
            let kept = serde_json::to_value(&open(&folder).progress).unwrap();
            for leaf in leaves.iter().filter(|leaf| !leaf.starts_with(place)) {
                assert_eq!(kept.pointer(leaf), good.pointer(leaf), "{place} {wrong}");
            }
        }
    }
}

/// Keys that this version does not know stay in the file, at every depth.
#[test]
fn unknown_keys_are_kept() {
    let folder = TempFolder::new();
    let id = level("WE").key();
    let old = json!({"version": 1, "a": [1], "options": {"b": 2}, "levels": {&id: {"c": 3}}});
    let file = folder.write("save.json", old.to_string());
    open(&folder).change(won("WE", 90, false));
    let new = lenient::parse(&fs::read_to_string(file).unwrap());
    assert_eq!([&new["a"], &new["options"]["b"]], [&json!([1]), &json!(2)]);
    assert_eq!(new["levels"][&id], json!({"best": 90, "c": 3}));
}

/// On a full disk the old file is safe, the change stays in memory, and the player is told once.
#[test]
fn a_full_disk_loses_nothing() {
    let folder = TempFolder::new();
    open(&folder).change(won("WE", 90, false));
    let mut save = open(&folder);
    faults::plan(Fault::Stops, 0);
    save.change(won("WE", 50, false));
    assert!(save.take_message().unwrap().contains("no space"));
    save.change(Change::Sound(false));
    assert_eq!((save.take_message(), save.best_time(level("WE")).unwrap().time), (None, Ticks(50)));
    faults::clear();
    assert_eq!(open(&folder).best_time(level("WE")).unwrap().time, Ticks(90));
}

/// A write that runs out of space leaves the old file, and no temporary file.
#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_atomic() {
    let folder = TempFolder::new();
    let path = folder.write("file", "old");
    std::os::unix::fs::symlink(
        "/dev/full",
        folder.join(format!("file.{}.tmp", std::process::id())),
    )
    .unwrap();
    assert_eq!(disk::write(&path, b"new"), Err("no space left on device".into()));
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), disk::list(&folder)),
        ("old".into(), vec![path])
    );
}

/// If the home folder or the save file is read-only, changes still apply until the game closes.
#[test]
fn a_read_only_home_does_not_stop_play() {
    let folder = TempFolder::new();
    let file = folder.write("locked/save.json", r#"{"version": 1}"#);
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    for home in [folder.write("a file", "").join("gremlins"), folder.join("locked")] {
        let mut save = open(&home);
        save.change(Change::Rewind(true));
        assert!(save.options().rewind);
        assert!(save.take_message().unwrap().starts_with("Progress is not being saved"));
    }
    assert_eq!(fs::read_to_string(file).unwrap(), r#"{"version": 1}"#);
}

/// Each system uses its usual data folder. Without a home folder there is none.
#[test]
fn the_folder_follows_the_platform() {
    let find = |system, variables: &[(&str, &str)]| {
        let variable = |name: &str| {
            variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.into())
        };
        DataFolder::find(system, variable).map(|folder| folder.0)
    };
    assert_eq!(
        find("linux", &[("XDG_DATA_HOME", "/x"), ("HOME", "/h")]),
        Some("/x/gremlins".into())
    );
    assert_eq!(
        find("linux", &[("XDG_DATA_HOME", "x"), ("HOME", "/h")]),
        Some("/h/.local/share/gremlins".into())
    );
    assert_eq!(
        find("macos", &[("HOME", "/h")]),
        Some("/h/Library/Application Support/gremlins".into())
    );
    assert_eq!(find("windows", &[("APPDATA", "/a")]), Some("/a/gremlins".into()));
    assert_eq!(find("linux", &[("HOME", "")]), None);
}

/// Each damaged save file is kept under a new name, and a new save file is started.
#[test]
fn a_damaged_file_is_set_aside() {
    let folder = TempFolder::new();
    for (number, damage) in (1..).zip(["{\"version\": 1, \"lev", "", "[1]"]) {
        folder.write("save.json", damage);
        let mut save = open(&folder);
        save.change(Change::Music(false));
        assert!(save.take_message().unwrap().contains("set aside"));
        assert!(!open(&folder).options().music);
        assert_eq!(
            fs::read_to_string(folder.join(format!("save-damaged-{number}.json"))).unwrap(),
            damage
        );
    }
}

/// An option outside its range is clamped, and the rest of the file is still used.
#[test]
fn an_option_out_of_range_is_clamped() {
    let folder = TempFolder::new();
    folder.write(
        "save.json",
        r#"{"version": 1, "options": {"speed": 0, "volume": 900, "music": false}}"#,
    );
    let options = open(&folder).options();
    assert_eq!((options.speed, options.volume, options.music), (Percent(50), Percent(100), false));
}

/// A file from a newer version is left exactly as it is.
#[test]
fn a_newer_file_is_left_alone() {
    let folder = TempFolder::new();
    let file = folder.write("save.json", r#"{"version": 2, "levels": 7}"#);
    let mut save = open(&folder);
    save.change(Change::Music(false));
    assert!(save.take_message().unwrap().contains("newer version"));
    assert_eq!(fs::read_to_string(file).unwrap(), r#"{"version": 2, "levels": 7}"#);
    assert!(!folder.join("save-damaged-1.json").exists());
}

/// The last 5 runs are kept, with one file for each run. Renamed files are never removed.
#[test]
fn the_last_five_runs_are_kept() {
    let folder = TempFolder::new();
    let kept = folder.write("replays/run-my-best.json", "");
    let (data, recording) =
        (DataFolder(folder.to_path_buf()), Run::new(scene(&["WE"]).game).recording());
    for count in 1..9 {
        let id = RunId::unique();
        data.write_recent_run(id, &recording).unwrap();
        data.write_recent_run(id, &recording).unwrap();
        assert_eq!(disk::list(&folder.join("replays")).len(), count.min(5) + 1);
    }
    assert!(kept.exists());
}

/// All that was earned on a released level counts for the level that replaces it, except the best
/// time and score.
#[test]
fn progress_carries_over_to_changed_levels() {
    use crate::pack::built_in::BuiltIn;
    use changed_levels::CHANGED_LEVELS;
    let packs: Vec<_> = BuiltIn::all().map(|pack| pack.load().unwrap()).collect();
    let mut store = Store::default();
    for changed in CHANGED_LEVELS {
        let (old, new) = (LevelId(changed.released), LevelId(changed.now));
        let mut levels = packs.iter().flat_map(|pack| pack.levels());
        let level = levels.find(|level| LevelId::of(level) == new).unwrap();
        store.change(Change::Reached(old));
        assert_eq!((store.has_reached(new), store.has_won(new)), (true, false));
        store.change(Change::Won { level: old, time: changed.par, is_assisted: false });
        for change in [Change::Unhurt(old), Change::BossBeaten(old), Change::Stars(old, 2)] {
            store.change(change);
        }
        assert_eq!((store.has_won(new), store.stars(new)), (true, 2));
        assert!(store.medals(level, new).iter().all(|&(_, is_earned)| is_earned));
        assert!(store.best_time(new).is_none());
    }
    assert!(!CHANGED_LEVELS.is_empty());
}
