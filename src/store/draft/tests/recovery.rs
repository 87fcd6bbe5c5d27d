//! Tests of recovering unsaved work. Dropping a `Recovery` acts like an editor closing or crashing.

use super::*;

fn recoverable_in(data: &DataFolder) -> Vec<Source> {
    Recovery::recoverable_in(data).into_iter().map(|(source, _)| source).collect()
}

/// Unsaved work is recovered after a crash, and conflicts are still found. An unreadable recovery
/// file is left alone.
#[test]
fn unsaved_work_is_recovered() {
    let folder = two_levels();
    let data = DataFolder(folder.join("data"));
    let mut draft = open(&folder);
    put(&mut draft, 1, 'é');
    Recovery::of(&draft.storage, &data).keep(&draft.draft, &draft.storage).unwrap();
    assert_eq!(recoverable_in(&data), [draft.source()]);

    folder.write("a.txt", map(&["WE"]));
    let mut again = open(&folder);
    let mut recovery = Recovery::of(&again.storage, &data);
    assert!(recovery.keep(&again.draft, &again.storage).is_ok(), "a clean editor leaves it be");
    assert!(recovery.recoverable_name().is_some(), "a clean editor leaves it be");
    recovery.restore(&mut again.draft, &mut again.storage);
    assert_eq!(again.grid(), draft.grid());
    assert!(matches!(again.save(OnConflict::Stop), Err(SaveError::ChangedOnDisk(_))));

    let file = disk::list(&data.drafts()).remove(0);
    let newer = read(&file).replace("\"version\":2", "\"version\":3");
    fs::write(&file, &newer).unwrap();
    let mut recovery = Recovery::of(&again.storage, &data);
    assert!(recovery.recoverable_name().is_none());
    assert!(recovery.keep(&again.draft, &again.storage).is_ok());
    assert_eq!(read(&file), newer);
}

/// Work is found however the pack's path is spelled.
#[test]
fn work_is_found_by_any_path() {
    let folder = two_levels();
    let data = DataFolder(folder.join("data"));
    let mut draft = open(&folder);
    put(&mut draft, 1, 'B');
    Recovery::of(&draft.storage, &data).keep(&draft.draft, &draft.storage).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&*folder, folder.join("link")).unwrap();
    for spelling in [
        "config.json",
        "data/..",
        "./a.txt",
        #[cfg(unix)]
        "link",
    ] {
        assert!(
            Recovery::of(&open(&folder.join(spelling)).storage, &data).recoverable_name().is_some(),
            "{spelling}"
        );
    }
}

/// Restoring work on one map leaves the config and the other maps as they are on disk by then.
#[test]
fn restoring_brings_back_only_what_was_changed() {
    let folder = two_levels();
    let data = DataFolder(folder.join("data"));
    let mut draft = open(&folder);
    put(&mut draft, 1, 'B');
    Recovery::of(&draft.storage, &data).keep(&draft.draft, &draft.storage).unwrap();
    folder.write("config.json", config(&["a.txt", "level1.txt"]).replace("\"3\"", "7"));
    folder.write("level1.txt", map(&["WG E"]));

    let mut again = open(&folder);
    Recovery::of(&again.storage, &data).restore(&mut again.draft, &mut again.storage);
    assert_eq!((again.config().lives, again.grid()[cell(1, 0)]), (7, 'B'));
    again.level = 1;
    assert_eq!(again.grid()[cell(1, 0)], 'G');
    assert!(again.save(OnConflict::Stop).is_ok());
}

/// Several editors on one pack each keep their own copy, and each copy can be recovered in turn.
#[test]
fn several_editors_keep_their_own_copies() {
    let folder = TempFolder::new();
    let data = DataFolder(folder.join("data"));
    folder.write("config.json", config(&["a.txt"]));
    folder.write("a.txt", map(&["W   E"]));
    let [first, second] = [(); 2].map(|()| Recovery::of(&open(&folder).storage, &data));
    let draw = |mut recovery: Recovery, symbol| {
        let mut draft = open(&folder);
        put(&mut draft, 1, symbol);
        recovery.keep(&draft.draft, &draft.storage).unwrap();
    };
    draw(first, 'B');
    draw(second, 'G');
    draw(Recovery::of(&open(&folder).storage, &data), 'P');
    assert_eq!(Recovery::recoverable_in(&data).len(), 1);

    let mut found = [(); 3].map(|()| {
        let mut draft = open(&folder);
        let mut recovery = Recovery::of(&draft.storage, &data);
        recovery.restore(&mut draft.draft, &mut draft.storage);
        recovery.discard();
        draft.grid()[cell(1, 0)]
    });
    found.sort_unstable();
    assert_eq!(found, ['B', 'G', 'P']);
    assert!(Recovery::recoverable_in(&data).is_empty());
}

/// Work is not offered while its editor is open, and is offered as soon as the editor closes.
#[test]
fn live_work_is_not_offered() {
    let folder = two_levels();
    let data = DataFolder(folder.join("data"));
    let mut draft = open(&folder);
    put(&mut draft, 1, 'B');
    let mut live = Recovery::of(&draft.storage, &data);
    live.keep(&draft.draft, &draft.storage).unwrap();
    let file = disk::list(&data.drafts()).remove(0);
    fs::copy(&file, disk::with_suffix(&file, ".1.tmp")).unwrap();
    assert!(Recovery::of(&draft.storage, &data).recoverable_name().is_none());
    assert_eq!(Recovery::recoverable_in(&data), []);

    drop(live);
    assert_eq!(recoverable_in(&data), [draft.source()]);
    Recovery::of(&draft.storage, &data).discard_recoverable();
    assert!(disk::list(&data.drafts()).is_empty());
    assert!(!data.lock_file(&file).exists());
}

/// If two editors are offered the same work and one discards it, the other can still restore it.
#[test]
fn offered_work_survives_the_removal_of_its_file() {
    let folder = two_levels();
    let data = DataFolder(folder.join("data"));
    let mut draft = open(&folder);
    put(&mut draft, 1, 'B');
    Recovery::of(&draft.storage, &data).keep(&draft.draft, &draft.storage).unwrap();
    let mut again = open(&folder);
    let mut recovery = Recovery::of(&again.storage, &data);
    Recovery::of(&again.storage, &data).discard_recoverable();
    recovery.restore(&mut again.draft, &mut again.storage);
    assert_eq!(again.grid()[cell(1, 0)], 'B');
}

/// A pack and a recovery file from the released editor both open with nothing lost.
#[test]
fn the_released_pack_and_draft_open_whole() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let folder = TempFolder::new();
    for file in disk::list(&released.join("cellar")) {
        folder.write(file.file_name().unwrap().to_str().unwrap(), read(&file));
    }
    let count = |draft: &Draft, symbol| draft.grid().iter().filter(|&(_, s)| s == symbol).count();
    let mut draft = open(&folder);
    let pack = draft.load();
    assert_eq!((pack.name(), pack.lives(), pack.warnings()), (Some("The cellar"), 5, &[][..]));
    let names: Vec<_> = pack.levels().map(|level| level.name.as_deref().unwrap()).collect();
    assert_eq!(names, ["Stairs", "Vault"]);
    assert_eq!(pack.config().legend.thing('S'), Thing::PadOf(Effect::Shield));
    let scene = Scene::of(&pack, 0);
    assert_eq!((scene.kind_of(&scene.gremlins[0]), scene.gremlins[0].health), ("rat", 3));
    assert_eq!(count(&draft, 'B'), 11);

    let written_for = "/tmp/gremlins/cellar/config.json";
    let waiting = recoverable_in(&DataFolder(released.clone()));
    assert_eq!(waiting, [Source::Config(written_for.into())]);
    // A draft is offered for the path that it names, so this one is given the copy's.
    let mut stored: serde_json::Value =
        serde_json::from_str(&read(&disk::list(&released.join("drafts"))[0])).unwrap();
    stored["path"] = disk::resolved(&folder.join("config.json")).to_str().into();
    folder.write("data/drafts/any.json", stored.to_string());
    Recovery::of(&draft.storage, &DataFolder(folder.join("data")))
        .restore(&mut draft.draft, &mut draft.storage);
    assert_eq!((draft.level, draft.config().lives, count(&draft, 'B')), (1, 7, 2));
    draft.save(OnConflict::Stop).unwrap();
    assert_eq!(read(folder.join("config.json")), stored["files"]["config"]);
    for map in ["level1.txt", "level2.txt"] {
        assert_eq!(read(folder.join(map)), stored["files"]["maps"][map]);
    }
}
