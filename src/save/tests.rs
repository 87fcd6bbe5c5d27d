use super::*;
use crate::disk;
use crate::replay::Run;
use crate::testing::*;
use serde_json::json;
use std::fs;
use std::time::{Duration, SystemTime};

fn open(folder: &std::path::Path) -> Save {
    Save::open(Box::new(DataFolder(folder.to_owned())))
}

fn level(drawing: &str) -> LevelId {
    LevelId::of(&scene(&[drawing]).level)
}

fn won(drawing: &str, ticks: u32, is_assisted: bool) -> Change {
    Change::Won { level: level(drawing), time: Ticks(ticks), is_assisted }
}

/// A disk with no room, over a real folder that can still be read.
struct FullDisk(DataFolder);

impl Shelf for FullDisk {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        self.0.read()
    }

    fn write(&self, _: &str) -> Result<(), String> {
        Err("no space left on device".into())
    }

    fn set_aside(&self) -> Result<String, String> {
        self.0.set_aside()
    }

    fn exclusively(&self, work: &mut dyn FnMut() -> Result<(), String>) -> Result<(), String> {
        self.0.exclusively(work)
    }
}

/// Options, levels reached and best times are there the next time. Assists start off.
#[test]
fn progress_is_kept() {
    let folder = TempFolder::new();
    let mut save = open(&folder.join("new/home"));
    assert!(save.options().speed.is_full() && !save.options().rewind);
    for change in [
        Change::Music(false),
        Change::Reached(level("W E")),
        won("WE", 90, false),
        won("WE", 99, false),
    ] {
        save.change(change);
    }
    let save = open(&folder.join("new/home"));
    assert!(
        !save.options().music && save.has_reached(level("W E")) && !save.has_reached(level("W  E"))
    );
    assert_eq!(save.best_time(level("WE")), Some(BestTime { time: Ticks(90), is_assisted: false }));
}

/// A version 1 file, as first released, opens whole. Its key pins how a level is identified.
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
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let folder = &folder;
            scope.spawn(move || {
                let mut save = open(folder);
                (0..10).for_each(|count| save.change(won(&drawing(copy, count), 1, false)));
                while !save.unsaved.is_empty() {
                    save.flush();
                }
            });
        }
    });
    assert_eq!(open(&folder).data.levels.len(), 20);
}

/// While another copy holds the lock a change waits, and a lock left by a killed game is cleared.
#[test]
fn a_held_lock_delays_saving() {
    let folder = TempFolder::new();
    let lock = fs::File::create(folder.join("save.lock")).unwrap();
    let mut save = open(&folder);
    save.change(Change::Sound(false));
    assert!(save.take_news().unwrap().contains("another copy") && open(&folder).options().sound);
    lock.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    save.flush();
    assert!(!open(&folder).options().sound);
}

/// On a full disk the old file stays whole, the change holds in memory, and the player hears once.
#[test]
fn a_full_disk_loses_nothing() {
    let folder = TempFolder::new();
    open(&folder).change(won("WE", 90, false));
    let mut save = Save::open(Box::new(FullDisk(DataFolder(folder.to_path_buf()))));
    save.change(won("WE", 50, false));
    assert!(save.take_news().unwrap().contains("no space"));
    save.change(Change::Sound(false));
    assert_eq!((save.take_news(), save.best_time(level("WE")).unwrap().time), (None, Ticks(50)));
    assert_eq!(open(&folder).best_time(level("WE")).unwrap().time, Ticks(90));
}

/// A write that runs out of room half way leaves the old file, and no scraps.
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

/// With a home that cannot be written, or a read-only file, changes still hold for this game.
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
        assert!(
            save.options().rewind
                && save.take_news().unwrap().starts_with("Progress is not being saved")
        );
    }
    assert_eq!(fs::read_to_string(file).unwrap(), r#"{"version": 1}"#);
}

/// The folder is the platform's usual one, and with no home there is none.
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

/// Each damaged file is set aside under a name of its own, and saving starts afresh.
#[test]
fn a_damaged_file_is_set_aside() {
    let folder = TempFolder::new();
    for (number, damage) in
        (1..).zip(["{\"version\": 1, \"lev", "", r#"{"version": 1, "options": {"speed": "fast"}}"#])
    {
        folder.write("save.json", damage);
        let mut save = open(&folder);
        save.change(Change::Music(false));
        assert!(save.take_news().unwrap().contains("set aside") && !open(&folder).options().music);
        assert_eq!(
            fs::read_to_string(folder.join(format!("save-damaged-{number}.json"))).unwrap(),
            damage
        );
    }
}

/// An option out of its range is brought within it, and the rest of the file still counts.
#[test]
fn a_wild_option_is_tamed() {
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
    assert!(save.take_news().unwrap().contains("newer version"));
    assert_eq!(fs::read_to_string(file).unwrap(), r#"{"version": 2, "levels": 7}"#);
    assert_eq!(disk::list(&folder).len(), 1);
}

/// Five runs are kept, one file each however often it is written, and renamed files are spared.
#[test]
fn the_last_five_runs_are_kept() {
    let folder = TempFolder::new();
    let kept = folder.write("replays/run-my-best.json", "");
    let (data, recording) =
        (DataFolder(folder.to_path_buf()), Run::new(scene(&["WE"]).game).recording());
    for count in 1..9 {
        let id = RunId::unique();
        (0..2).for_each(|_| data.keep_run(&id, &recording).unwrap());
        assert_eq!(disk::list(&folder.join("replays")).len(), count.min(5) + 1);
    }
    assert!(kept.exists());
}
