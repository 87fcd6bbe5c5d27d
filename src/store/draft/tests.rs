mod recovery;

use super::*;
use crate::game::testing::*;
use crate::pack::Pack;
use crate::pack::config::level_keys;
use crate::pack::keys::Keyed;
use crate::pack::source::Source;
use crate::platform::disk;
use crate::platform::disk::faults::{self, Fault};
use crate::store::{DataFolder, Store};
use crate::world::{Cell, Effect, Random};
use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::Path;

/// A draft and its storage, as an editor has them. It derefs to the `Draft`.
struct OpenDraft {
    draft: Draft,
    storage: Storage,
}

impl OpenDraft {
    fn of(subject: &EditTarget, data: Option<&DataFolder>) -> Result<Self, LoadError> {
        let (draft, storage) = Storage::open(subject, 0, data)?;
        Ok(Self { draft, storage })
    }

    fn save(&mut self, on_conflict: OnConflict) -> Result<Vec<String>, SaveError> {
        self.storage.save(&mut self.draft, on_conflict)
    }

    fn add_level(&mut self) {
        self.draft
            .add_level(crate::world::Size::CLASSIC, |layout| self.storage.is_taken(layout))
            .unwrap();
    }

    fn has_unsaved_work(&self) -> bool {
        self.storage.has_unsaved_work(&self.draft)
    }

    fn source(&self) -> Source {
        self.storage.source(&self.draft)
    }

    fn load(&self) -> Pack {
        self.storage.preview(&self.draft).load().unwrap()
    }
}

impl Deref for OpenDraft {
    type Target = Draft;
    fn deref(&self) -> &Draft {
        &self.draft
    }
}

impl DerefMut for OpenDraft {
    fn deref_mut(&mut self) -> &mut Draft {
        &mut self.draft
    }
}

fn open(path: &Path) -> OpenDraft {
    OpenDraft::of(&EditTarget::at(path), None).unwrap()
}

fn config(layouts: &[&str]) -> String {
    let level =
        |layout| serde_json::json!({"layout": layout, "wizard_cooldown": 1, "enemy_cooldown": 1});
    format!(
        r#"{{"z": [1.50, {{}}], "Lives": "3", "levels": {}}}"#,
        serde_json::Value::from_iter(layouts.iter().map(level))
    )
}

fn two_levels() -> TempFolder {
    let folder = TempFolder::new();
    folder.write("config.json", config(&["a.txt", "level1.txt"]));
    folder.write("a.txt", map(&["W  E"]));
    folder.write("level1.txt", map(&["W E"]));
    folder
}

fn put(draft: &mut Draft, column: usize, symbol: char) {
    let mut grid = draft.grid();
    grid[cell(column, 0)] = symbol;
    draft.paint(&grid.into()).unwrap();
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// A new pack, config or map is valid from the start, is written only when saved, and then loads.
#[test]
fn new_things_start_valid() {
    for (name, files) in [("pack", 2), ("pack/mine.json", 2), ("pack/cave.txt", 1)] {
        let folder = TempFolder::new();
        let mut draft = open(&folder.join(name));
        assert!(draft.load().warnings().is_empty());
        assert!(!draft.has_unsaved_work());
        assert!(disk::list(&folder).is_empty());
        draft.save(OnConflict::Stop).unwrap();
        assert!(Pack::load(folder.join(name)).is_ok());
        assert_eq!(disk::list(&folder.join("pack")).len(), files);
    }
}

/// A built-in pack opens as a copy, and each copy gets a new folder.
#[test]
fn a_shipped_pack_is_saved_as_a_copy() {
    let folder = TempFolder::new();
    let data = DataFolder(folder.to_path_buf());
    for count in 1..=2 {
        let mut draft = OpenDraft::of(&EditTarget::Pack(Source::classic()), Some(&data)).unwrap();
        draft.save(OnConflict::Stop).unwrap();
        assert_eq!(disk::list(&data.packs()).len(), count);
        let copy = draft.source().load().unwrap();
        assert!(copy.is_same_as(&Source::classic().load().unwrap()));
    }
}

/// If any write fails, or the program is killed at any point, a pack is all old or all new.
#[test]
fn a_save_is_all_or_nothing() {
    for fault in [Fault::FailsOnce, Fault::Stops] {
        for changes_before in 0.. {
            let folder = two_levels();
            let data = DataFolder(folder.join("data"));
            let old = open(&folder).draft.files;
            let mut draft = OpenDraft::of(&EditTarget::at(&folder), Some(&data)).unwrap();
            put(&mut draft, 1, 'B');
            draft.add_level();
            faults::plan(fault, changes_before);
            let is_saved = draft.save(OnConflict::Stop).is_ok();
            faults::clear();
            Store::open(data, crate::duel::upgrade_old_match);
            let found = open(&folder).draft.files;
            let may_be_new = is_saved || fault == Fault::Stops;
            assert!((may_be_new && found == draft.files) || (!is_saved && found == old));
            assert_eq!(draft.has_unsaved_work(), !is_saved);
            if is_saved {
                break;
            }
        }
    }
}

/// A painted map keeps its encoding, line ends, title, margins, letter case and unknown symbols.
#[test]
fn painting_changes_one_symbol_and_nothing_else() {
    let text = |row: &str| {
        format!("\u{FEFF}Cellar\r\n\r\n{}", map(&[row]).replace('\n', " \r\n\t").trim_end())
    };
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let latin1 = |text: String| text.chars().skip(1).map(|c| c as u8).collect::<Vec<_>>();
    for encode in [String::into_bytes, utf16, latin1] {
        let folder = TempFolder::new();
        let path = folder.write("a.txt", encode(text("W béE")));
        let mut draft = open(&path);
        put(&mut draft, 1, 'G');
        draft.save(OnConflict::Stop).unwrap();
        assert_eq!(fs::read(&path).unwrap(), encode(text("WGbéE")));
    }
}

/// Untouched files are not rewritten, and a changed config keeps every key and value.
#[test]
fn saving_writes_only_what_changed() {
    let folder = two_levels();
    let mut draft = open(&folder);
    folder.write("level1.txt", "changed by someone else");
    put(&mut draft, 1, 'B');
    draft.save(OnConflict::Stop).unwrap();
    assert_eq!(read(folder.join("config.json")), config(&["a.txt", "level1.txt"]));
    assert_eq!(read(folder.join("level1.txt")), "changed by someone else");
    let name = Setting::all(&JsonPath::of_level(0), level_keys(), &[]).remove(0);
    draft.set(&name, name.typed("7")).unwrap();
    draft.save(OnConflict::Stop).unwrap();
    let saved: String = read(folder.join("config.json")).split_whitespace().collect();
    assert!(saved.starts_with(r#"{"z":[1.50,{}],"Lives":"3","#), "{saved}");
    assert!(saved.contains(r#""name":"7""#), "{saved}");
}

/// Undo and redo go back and forth through any number of steps, also across a save.
#[test]
fn undo_and_redo_have_no_limit() {
    let folder = two_levels();
    let mut draft = open(&folder);
    for step in 0..300 {
        put(&mut draft, 1, ['B', 'G'][step % 2]);
    }
    draft.add_level();
    draft.save(OnConflict::Stop).unwrap();
    assert_eq!((0..999).filter(|_| draft.undo()).count(), 301);
    assert!(draft.has_unsaved_work());
    assert_eq!(draft.grid()[cell(1, 0)], ' ');
    assert_eq!(draft.level_count(), 2);
    assert_eq!((0..999).filter(|_| draft.redo()).count(), 301);
    assert!(!draft.has_unsaved_work());
    assert_eq!(draft.level, 1);
    assert_eq!(draft.level_count(), 3);
}

/// Levels are added, moved and removed. A new one takes no existing name, and no file is deleted.
#[test]
fn levels_are_added_moved_and_removed() {
    let folder = two_levels();
    folder.write("level2.txt", "not in the game");
    let mut draft = open(&folder);
    draft.add_level();
    draft.move_level(2);
    draft.move_level(3);
    assert_eq!(layouts(draft.json()), ["a.txt", "level1.txt", "level3.txt"]);
    draft.level = 0;
    for count in 0..5 {
        assert_eq!(draft.remove_level().is_ok(), count < 2);
    }
    draft.save(OnConflict::Stop).unwrap();
    assert_eq!((Pack::load(&*folder).unwrap().level_count(), disk::list(&folder).len()), (1, 5));
    assert_eq!(read(folder.join("level2.txt")), "not in the game");
}

/// A thing with no symbol gets one that no map of the pack uses, in either letter case.
#[test]
fn a_new_tile_joins_the_legend() {
    let folder = two_levels();
    folder.write("level1.txt", map(&["WhaE"]));
    let mut draft = open(&folder);
    let haste = Thing::PadOf(Effect::Haste);
    assert_eq!([draft.symbol_for(haste), draft.symbol_for(haste)], [Ok('C'), Ok('C')]);
    assert_eq!(draft.symbol_for(Thing::PadOf(Effect::Shield)), Ok('S'));
    assert_eq!(draft.config().legend.thing('c'), haste);
}

/// A map opens in the pack that lists it. If no pack does, the map gets a new config only when it
/// needs one, and an existing config is never replaced.
#[test]
fn a_single_map_gets_a_config_when_it_needs_one() {
    let folder = two_levels();
    assert_eq!(open(&folder.join("level1.txt")).level, 1);
    let mut draft = open(&folder.write("lone.txt", map(&["WE"])));
    draft.symbol_for(Thing::PadOf(Effect::Haste)).unwrap();
    draft.save(OnConflict::Stop).unwrap();
    assert_eq!(draft.source(), Source::Config(folder.join("config-1.json")));
    assert!(draft.source().load().is_ok());
    assert_eq!(Pack::load(&*folder).unwrap().level_count(), 2);
    assert_eq!(open(&folder.join("lone.txt")).source(), draft.source());
}

/// A value that the config reader would refuse is not set.
#[test]
fn a_bad_setting_is_refused() {
    let folder = two_levels();
    let mut draft = open(&folder);
    let lives = Setting::all(&JsonPath::default(), Config::descriptions(), &[]).remove(1);
    for typed in ["0", "many", "", "[1]"] {
        assert!(draft.set(&lives, lives.typed(typed)).unwrap_err().contains("`lives`"));
    }
    assert!(!draft.has_unsaved_work());
    assert!(draft.set(&lives, lives.typed(" 12 ")).is_ok());
    assert_eq!(draft.config().lives, 12);
}

/// A map of any shape opens and can be made 36 by 33, and saving keeps the old file.
#[test]
fn a_map_of_the_wrong_size_is_fixed_and_backed_up() {
    let good = map(&["W E"]);
    let wide = good.replace('\n', "XBX\n");
    for bad in [
        wide,
        good.repeat(2),
        good[..37 * 5].into(),
        good.replace("W ", "W\t"),
        "X".into(),
        " \n".into(),
    ] {
        let folder = TempFolder::new();
        let mut draft = open(&folder.write("a.txt", &bad));
        assert!(!draft.has_right_size());
        draft.fix_size().unwrap();
        assert!(draft.has_right_size());
        assert!(draft.save(OnConflict::Stop).unwrap()[0].contains("a.txt.old1"));
        assert_eq!(read(folder.join("a.txt.old1")), bad);
        assert!(
            draft
                .grid()
                .iter()
                .all(|(cell, symbol)| crate::world::Size::CLASSIC.is_inside(cell) || symbol == 'X')
        );
    }
}

/// Broken JSON, or a config with no levels to show, does not open.
#[test]
fn a_broken_config_does_not_open() {
    for broken in [
        "{\"lives\": 3,,}",
        "[]",
        "{\"port\": 80}",
        "{\"levels\": [{}]}",
        "{\"levels\": []}",
        &config(&["a"]).replace("\"a\"", "7"),
        &config(&["a"]).replace("[{\"e", "{\"e").replace("}]}", "}}"),
    ] {
        let folder = TempFolder::new();
        assert!(
            OpenDraft::of(&EditTarget::at(&folder.write("config.json", broken)), None).is_err(),
            "{broken}"
        );
    }
}

/// Saving stops if a file has changed on disk, or has appeared with a new map's name.
#[test]
fn a_change_on_disk_is_not_overwritten_without_asking() {
    for name in ["a.txt", "config.json", "level2.txt"] {
        let folder = two_levels();
        let mut draft = open(&folder);
        put(&mut draft, 1, 'B');
        draft.add_level();
        let theirs = folder.write(name, "theirs");
        assert_eq!(
            draft.save(OnConflict::Stop),
            Err(SaveError::ChangedOnDisk(vec![theirs.clone()]))
        );
        assert_eq!(read(&theirs), "theirs");
        assert!(!read(folder.join("a.txt")).contains('B'));
        assert!(draft.save(OnConflict::Replace).is_ok());
        assert!(Pack::load(&*folder).is_ok());
        assert_eq!(read(folder.join(format!("{name}.old1"))), "theirs");
    }
}

/// Saving reports every file that changed on disk, not only the first.
#[test]
fn all_conflicts_are_named() {
    let folder = two_levels();
    let mut draft = open(&folder);
    put(&mut draft, 1, 'B');
    draft.add_level();
    let theirs = ["a.txt", "level2.txt", "config.json"].map(|name| folder.write(name, "theirs"));
    assert_eq!(draft.save(OnConflict::Stop), Err(SaveError::ChangedOnDisk(theirs.into())));
}

/// Saving writes deleted files again, and also the map of a level that was edited and removed.
#[test]
fn a_save_leaves_nothing_out() {
    let folder = two_levels();
    let mut draft = open(&folder);
    put(&mut draft, 1, 'B');
    draft.remove_level().unwrap();
    fs::remove_dir_all(&*folder).unwrap();
    draft.save(OnConflict::Stop).unwrap();
    assert!(Pack::load(&*folder).is_ok());
    assert!(read(folder.join("a.txt")).contains("WB"));
}

/// Saving never changes a map outside the pack's folder, whichever way its `layout` leads there.
#[test]
fn saving_stays_inside_the_folder() {
    let folder = TempFolder::new();
    let outside = folder.write("outside.txt", map(&["W E"]));
    let mut layouts =
        vec!["../outside.txt", "sub\\..\\..\\outside.txt", outside.to_str().unwrap(), "../new.txt"];
    folder.write("pack/sub/file", "");
    #[cfg(unix)]
    for (link, target, layout) in
        [("link.txt", &*outside, "link.txt"), ("up", &*folder, "up/outside.txt")]
    {
        std::os::unix::fs::symlink(target, folder.join("pack").join(link)).unwrap();
        layouts.push(layout);
    }
    for layout in layouts {
        let mut draft = open(&folder.write("pack/config.json", config(&[layout])));
        put(&mut draft, 1, 'B');
        assert!(
            draft.save(OnConflict::Stop).unwrap()[0].contains("outside the game's folder"),
            "{layout}"
        );
        assert_eq!(read(&outside), map(&["W E"]));
        assert_eq!(disk::list(&folder).len(), 2);
        assert_eq!(open(&folder.join("pack")).grid()[cell(1, 0)], 'B');
    }
}

/// If a map cannot be saved, the error says why, the draft is kept, and the pack still loads.
#[test]
fn a_failed_save_leaves_a_pack_that_loads() {
    let folder = two_levels();
    let mut draft = open(&folder);
    put(&mut draft, 1, 'B');
    draft.add_level();
    folder.write("level2.txt/in the way", "");
    let saved = draft.save(OnConflict::Replace);
    assert!(matches!(saved, Err(SaveError::Failed(reason)) if reason.contains("level2.txt")));
    assert!(draft.has_unsaved_work());
    assert_eq!(Pack::load(&*folder).unwrap().level_count(), 2);
}

/// A draft needs no disk: it is made from a pack in memory, changed, undone and played there.
#[test]
fn a_draft_lives_in_memory() {
    let files = Files { config: config(&["a"]).as_bytes().into(), ..Files::default() };
    let pack = MemoryPack { name: "mine".into(), files, resources: None };
    let mut draft = Draft::of(&pack).unwrap();
    draft.add_level(crate::world::Size::CLASSIC, |_| false).unwrap();
    put(&mut draft, 1, 'E');
    put(&mut draft, 1, 'X');
    assert!(draft.undo());
    assert_eq!(draft.level_count(), 2);
    let level = MemoryPack { files: draft.files_of_current_level(), ..pack }.load().unwrap();
    assert_eq!(Scene::of(&level, 0).run("20 right").game.state(), crate::game::State::Won);
}

/// A line runs from end to end, and each of its cells shares a side with the next.
#[test]
fn lines_have_no_gaps() {
    let mut random = Random::new(0);
    for _ in 0..500 {
        let [from, to] = [(); 2].map(|()| random.pick(Cell::all()).unwrap());
        let line = from.line_to(to);
        assert_eq!((line[0], line[line.len() - 1]), (from, to));
        assert!(
            line.windows(2)
                .all(|pair| pair[0].position().distance_squared(pair[1].position()) == 400)
        );
    }
}
