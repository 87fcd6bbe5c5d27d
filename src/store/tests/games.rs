//! The list of saved games.

use super::*;
use crate::duel::Player;
use std::time::{Duration, SystemTime};

/// A pack keeps its 5 latest runs and its 3 longest older ones. Other packs and duels are untouched.
#[test]
fn only_old_short_runs_are_dropped() {
    let folder = TempFolder::new();
    let mut store = open(&folder);
    let duel = duel_of([Player::Human, Player::Easy], 1);
    for _ in 0..12 {
        store.save_game(SavedGame::of_duel(Origin::BuiltIn("gold".into()), &duel), None);
    }
    store.save_game(saved_run("tower", 1), None);
    for ticks in [90, 2, 70, 3, 80, 4, 5, 6, 7, 8, 9] {
        store.save_game(saved_run("gold", ticks), None);
    }
    let store = open(&folder);
    let (duels, runs): (Vec<_>, Vec<_>) = store.games().iter().partition(|game| game.is_duel());
    assert_eq!(duels.len(), 12);
    let ticks: Vec<_> = runs.iter().map(|run| run.ticks).collect();
    assert_eq!(ticks, [9, 8, 7, 6, 5, 80, 70, 90, 1]);
}

/// Games of different packs that are saved in turn each hold their own pack.
#[test]
fn each_game_holds_its_own_pack() {
    let folder = TempFolder::new();
    let mut store = open(&folder);
    let runs = ["W E", "WBBG"].map(|drawing| Run::new(scene(&[drawing]).game));
    for run in [&runs[0], &runs[0], &runs[1], &runs[0]] {
        store.save_game(SavedGame::of_run(Origin::BuiltIn("gold".into()), run, None), None);
        assert_eq!(outcome_of(&store, &store.games()[0]), run.outcome());
    }
}

/// While the disk is full, the old save is safe and the new one can still be played. When there is
/// room again, only the newest save is written.
#[test]
fn a_game_waits_for_room() {
    let folder = TempFolder::new();
    let mut store = open(&folder);
    store.save_game(saved_run("gold", 1), None);
    faults::plan(Fault::Stops, 0);
    for ticks in [2, 3] {
        store.save_game(saved_run("gold", ticks), Some(store.games()[0].id.clone()));
    }
    assert!(store.failure().unwrap().contains("no space"));
    assert!(!store.is_saving());
    assert_eq!((ticks_of_games(&store), ticks_of_games(&open(&folder))), (vec![3], vec![1]));
    faults::clear();
    store.refresh();
    assert!(store.is_saving());
    assert_eq!(disk::list(&folder.join("games")).len(), 1);
    assert_eq!(ticks_of_games(&open(&folder)), [3]);
}

/// On a desktop, saving returns while the disk is busy, and quitting waits for it.
#[test]
fn saving_does_not_wait_for_the_disk() {
    let folder = TempFolder::new();
    let mut store = open(&folder).in_background();
    let lock = DataFolder(folder.to_path_buf()).wait_for_lock().unwrap();
    store.change(Change::Sound(false));
    store.save_game(saved_run("gold", 5), None);
    assert_eq!((store.pending_jobs, ticks_of_games(&store)), (2, vec![5]));
    drop(lock);
    store.flush();
    let store = open(&folder);
    assert_eq!((store.options().sound, ticks_of_games(&store)), (false, vec![5]));
}

/// A file that cannot be read is listed with the reason, and stays until the player deletes it.
#[test]
fn a_damaged_game_is_listed() {
    let whole = saved_run("gold", 1).unwritten_text(StoredPack::write).unwrap();
    for damage in [&whole[..whole.len() / 2], "[]", "\0\0\0"] {
        let folder = TempFolder::new();
        let file = folder.write("games/mine.json", damage);
        let mut store = open(&folder);
        let game = store.games()[0].clone();
        assert_eq!(game.kind, GameKind::Damaged);
        assert!(game.place.contains("recording"), "{}", game.place);
        assert_eq!(fs::read_to_string(&file).unwrap(), damage);
        store.delete_game(game.id);
        assert!(!file.exists());
    }
}

/// Temporary files from a killed game are removed from the whole folder at the next start.
#[test]
fn temp_files_are_removed() {
    let folder = TempFolder::new();
    let names = ["save.json", "games/a.json", "drafts/b.json", "replays/c.json", "packs/d/e.txt"];
    for name in names {
        folder.write(&format!("{name}.123.tmp"), "{");
    }
    let other_file = folder.write("games/notes.tmp", "");
    open(&folder);
    let mut left = disk::files_under(&folder);
    left.retain(|file| !file.starts_with(folder.join("locks")));
    assert_eq!(left, [other_file]);
}

/// An interrupted save is not finished if one of its files has been changed since then.
#[test]
fn a_journal_never_replaces_newer_work() {
    let folder = TempFolder::new();
    let [first, second] = ["a", "b"].map(|name| folder.write(name, "old"));
    let files = [&first, &second].map(|path| (path.clone(), b"new"[..].into()));
    // Staging the two files takes 4 changes, and writing the journal 3.
    faults::plan(Fault::Stops, 7);
    DataFolder(folder.join("data")).write_all(&files).unwrap_err();
    faults::clear();
    assert!(folder.join("data/journal.json").exists());
    fs::write(&second, "by hand").unwrap();
    open(&folder.join("data"));
    assert_eq!([first, second].map(|path| fs::read_to_string(path).unwrap()), ["old", "by hand"]);
}

/// A saved game's age is shown in the largest unit that fits.
#[test]
fn times_are_shown_in_words() {
    let then = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000);
    let shown = [59, 60, 3599, 7200, 86_400]
        .map(|seconds| Timestamp::of(then).ago(then + Duration::from_secs(seconds)));
    assert_eq!(shown, ["just now", "1 minute ago", "59 minutes ago", "2 hours ago", "1 day ago"]);
    assert_eq!(Timestamp::default().ago(then), "some time ago");
}
