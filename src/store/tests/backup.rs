//! Exporting and importing everything as one file.

use super::*;
use crate::pack::source::Source;
use crate::store::backup::Backup;
use serde_json::Value;

fn own_pack(folder: &Path, name: &str) -> Source {
    Source::Config(folder.join("packs").join(name).join("config.json"))
}

/// Makes a data folder with one of everything, and returns it with its backup.
fn filled() -> (TempFolder, String) {
    let folder = TempFolder::new();
    folder.write("packs/pack-1/config.json", "mine");
    folder.write("packs/pack-1/resources/rat.png", [0, 137, 255]);
    folder.write("trash/old/config.json", "deleted");
    let config = disk::resolved(own_pack(&folder, "pack-1").path().unwrap());
    folder.write("drafts/abc.json", json!({"path": config, "files": "é"}).to_string());
    folder.write("drafts/def.json", json!({"path": folder.join("elsewhere.txt")}).to_string());
    let mut store = open(&folder);
    store.change(won("WE", 90, false));
    store.change(Change::Music(false));
    store.change(Change::Opened(config.display().to_string()));
    let names = vec!["fletching".into()];
    store.change(Change::Research { pack: PackId::of(&own_pack(&folder, "pack-1")), names });
    store.save_ghost(level("WE"), Track::new(scene(&["WE"]).game.world()));
    store.save_game(
        SavedGame::of_run(Origin::Path(folder.join("elsewhere.txt")), &run_of(1), None),
        None,
    );
    store.save_game(SavedGame::of_run(Origin::Path(config), &run_of(2), None), None);
    let backup = store.export().unwrap().text;
    (folder, backup)
}

fn import(store: &mut Store, text: &str) -> Result<String, String> {
    store.import(&Backup::from_bytes(text.as_bytes())?)
}

/// Returns every file except the locks, with its bytes.
fn snapshot(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let files = disk::files_under(folder).into_iter();
    let files = files.filter(|file| !file.starts_with(folder.join("locks")));
    files.map(|file| (file.clone(), fs::read(file).unwrap())).collect()
}

/// A backup restores everything in another folder, and contains no path of the old folder.
#[test]
fn a_backup_moves_everything() {
    let (old, backup) = filled();
    assert!(!backup.contains(old.file_name().unwrap().to_str().unwrap()));
    let new = TempFolder::new();
    assert_eq!(import(&mut open(&new), &backup).unwrap(), "2 saved games and 2 own games");
    let store = open(&new);
    let pack = own_pack(&new, "pack-1");
    let config = disk::resolved(pack.path().unwrap());
    assert_eq!(fs::read(new.join("packs/pack-1/resources/rat.png")).unwrap(), [0, 137, 255]);
    assert!(new.join("trash/old/config.json").exists());
    assert!(new.join("drafts/def.json").exists());
    assert_eq!(store.research(&PackId::of(&pack)).unwrap(), ["fletching"]);
    assert_eq!(store.best_time(level("WE")).unwrap().time, Ticks(90));
    assert!(!store.options().music);
    assert!(store.ghost(level("WE")).is_some());
    assert_eq!(ticks_of_games(&store), [2, 1]);
    assert_eq!(store.games()[0].origin, Origin::Path(config.clone()));
    let draft: Value =
        serde_json::from_slice(&fs::read(new.join("drafts/abc.json")).unwrap()).unwrap();
    assert_eq!(draft, json!({"path": config, "files": "é"}));
}

/// An import replaces nothing. Importing again, or into the original folder, adds nothing.
#[test]
fn an_import_only_adds() {
    let (old, backup) = filled();
    let new = TempFolder::new();
    let theirs = new.write("packs/pack-1/config.json", "theirs");
    let mut store = open(&new);
    store.change(won("WE", 50, false));
    store.change(Change::Sound(false));
    import(&mut store, &backup).unwrap();
    assert_eq!(fs::read_to_string(theirs).unwrap(), "theirs");
    assert_eq!(store.best_time(level("WE")).unwrap().time, Ticks(50));
    assert!(store.options().music);
    assert!(!store.options().sound);
    let Origin::Path(moved) = &store.games()[0].origin else { panic!("it has lost its pack") };
    assert_eq!(fs::read_to_string(moved).unwrap(), "mine");
    for folder in [old, new] {
        let before = snapshot(&folder);
        assert_eq!(import(&mut open(&folder), &backup).unwrap(), "no saved games or own games");
        assert_eq!(snapshot(&folder), before);
    }
}

/// If any write fails, the import leaves nothing behind.
#[test]
fn an_import_is_all_or_nothing() {
    let (_, backup) = filled();
    let folder = TempFolder::new();
    let mut store = open(&folder);
    store.change(Change::Sound(false));
    let before = snapshot(&folder);
    for changes_before in 0.. {
        faults::plan(Fault::FailsOnce, changes_before);
        if import(&mut store, &backup).is_ok() {
            assert!(changes_before > 20);
            assert_eq!(store.games().len(), 2);
            break;
        }
        assert_eq!(snapshot(&folder), before);
    }
    faults::clear();
}

/// With the storage full, a backup still holds the progress and the game that could not be stored.
#[test]
fn a_backup_rescues_what_is_waiting() {
    let (full, new) = (TempFolder::new(), TempFolder::new());
    let mut store = open(&full);
    faults::plan(Fault::Stops, 0);
    store.change(won("WE", 90, false));
    store.save_game(saved_run("gold", 7), None);
    let backup = store.export().unwrap().text;
    faults::clear();
    let mut store = open(&new);
    import(&mut store, &backup).unwrap();
    assert_eq!((ticks_of_games(&store), store.has_reached(level("WE"))), (vec![7], true));
}

/// A backup is refused if it is incomplete, too new, or saved in the wrong encoding.
#[test]
fn a_damaged_backup_is_refused() {
    let (_, backup) = filled();
    let cases = [
        (backup[..backup.len() / 2].to_owned(), "damaged"),
        (backup.replacen("\"version\":1", "\"version\":2", 1), "newer"),
        ("{}".into(), "not a backup"),
        (backup.replace('ÿ', "\u{FFFD}"), "another encoding"),
        (backup.bytes().map(char::from).collect(), "another encoding"),
    ];
    for (text, words) in cases {
        let reason = Backup::from_bytes(text.as_bytes()).err().unwrap();
        assert!(reason.contains(words), "{reason}");
    }
    let indented = format!("{:#}", serde_json::from_str::<Value>(&backup).unwrap());
    assert!(
        Backup::from_bytes(format!("\u{FEFF}{}", indented.replace('\n', "\r\n")).as_bytes())
            .is_ok()
    );
}

/// A backup that names a file outside its folder writes nothing at all.
#[test]
fn an_import_stays_in_the_folder() {
    let (_, backup) = filled();
    for name in ["old", "resources/rat.png", "abc.json", "pack-1/config.json"] {
        for way_out in ["../../x", "/x", "x/../../../y", ""] {
            let text = backup.replace(&format!("\"{name}\""), &format!("\"{way_out}\""));
            let folder = TempFolder::new();
            let imported =
                open(&folder.join("a/b/c")).import(&serde_json::from_str(&text).unwrap());
            assert!(imported.unwrap_err().contains("not a file's name"));
            assert!(snapshot(&folder).is_empty());
        }
    }
}

/// Imported runs do not count towards the limit on saved games, and are not removed by it.
#[test]
fn imported_runs_are_not_dropped() {
    let folders = [TempFolder::new(), TempFolder::new()];
    let [mut own, mut other] = folders.each_ref().map(|folder| open(folder));
    for ticks in 1..=7 {
        own.save_game(saved_run("gold", ticks), None);
        other.save_game(saved_run("gold", 10 + ticks), None);
    }
    import(&mut own, &other.export().unwrap().text).unwrap();
    own.save_game(saved_run("gold", 8), None);
    assert_eq!(own.games().len(), 15);
}

/// A file that cannot be read is named, and does not stop the rest from being exported.
#[cfg(unix)]
#[test]
fn an_unreadable_file_is_left_out() {
    let (folder, whole) = filled();
    let link = folder.join("packs/pack-1/.#level1.txt");
    std::os::unix::fs::symlink("nowhere", &link).unwrap();
    let game = folder.write("games/broken.json", "{");
    let export = open(&folder).export().unwrap();
    assert_eq!((export.text, export.left_out), (whole, vec![game, link]));
}
