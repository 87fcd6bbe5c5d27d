//! Files that change on disk under a running game or editor.

use super::editor::editing;
use super::*;

fn playing_from(source: Source, folder: &TempFolder) -> App {
    let game = Game::new(&source.load().unwrap(), 0);
    App::playing(source, game, context(folder))
}

/// A running game reloads a changed level as a new run, and shows a broken one's error meanwhile.
#[test]
fn a_running_game_follows_its_files() {
    let folder = TempFolder::new();
    let source = Source::Level(folder.write("a.txt", map(&["W E"])));
    let mut app = playing_from(source, &folder);
    folder.write("a.txt", "broken");
    assert!(app.frames(900).has_text("a.txt:1:1: error"));
    assert!(app.game().tick() == 900);
    folder.write("a.txt", map(&["  WE"]));
    assert!(!app.frames(30).has_text("error"));
    assert!(app.wizard() == at(2, 0));
    assert!(app.game().tick() <= 30);
}

/// A pack that is fixed by a file it did not name before is reloaded too.
#[test]
fn a_new_file_fixes_a_running_game() {
    let folder = TempFolder::new();
    let config = |layout| crate::pack::single_level_config(layout);
    folder.write("a.txt", map(&["W E"]));
    let source = Source::Config(folder.write("config.json", config("a.txt")));
    let mut app = playing_from(source, &folder);
    folder.write("config.json", config("new.txt"));
    assert!(app.frames(30).has_text("error"));
    folder.write("new.txt", map(&[" WE"]));
    assert!(!app.frames(30).has_text("error"));
    assert!(app.wizard() == at(1, 0));
}

/// A game that paused when its author left for a text editor follows its files too, and stays paused.
#[test]
fn a_paused_game_follows_its_files() {
    let folder = TempFolder::new();
    let mut app = playing_from(Source::Level(folder.write("a.txt", map(&["W E"]))), &folder);
    folder.write("a.txt", "broken");
    assert!(app.input(UiEvent::FocusLost).frames(30).has_text("a.txt:1:1: error"));
    folder.write("a.txt", map(&["  WE"]));
    assert!(app.frames(30).is_paused());
    assert!(app.wizard() == at(2, 0));
}

/// Deleting the pack that is being played puts `classic` in its place, with no error about its files.
#[test]
fn a_deleted_game_gives_way() {
    let folder = TempFolder::new();
    folder.write("packs/mine/a.txt", map(&["W E"]));
    let config = folder.write("packs/mine/config.json", crate::pack::single_level_config("a.txt"));
    let mut app = playing_from(Source::Config(config), &folder);
    app.press(UiKey::Escape).click_on("Editor").click_exactly("mine").click_on("Delete");
    assert!(app.frames(30).has_text("is deleted"));
    assert!(!app.has_text("error"));
    assert_eq!(app.source(), Source::classic());
}

/// Pictures are read again when one comes, changes or goes, and at no other time.
#[test]
fn pictures_are_followed() {
    let folder = TempFolder::new();
    folder.write("resources/slime.png", "");
    let mut app = playing_from(Source::Level(folder.write("a.txt", map(&["W E"]))), &folder);
    let mut art = app.art();
    let mut has_changed = || std::mem::replace(&mut art, app.frames(30).art()) != art;
    assert!(!has_changed());
    for bytes in ["new", "changed"] {
        folder.write("resources/gremlin.png", bytes);
        assert!(has_changed());
        assert!(!has_changed());
    }
    std::fs::remove_file(folder.join("resources/gremlin.png")).unwrap();
    assert!(has_changed());
}

/// The editor's complaint about a breed's missing picture follows the file as it appears and is fixed.
#[test]
fn a_new_picture_fixes_a_draft() {
    let folder = TempFolder::new();
    let breeds = r#"{"breeds": {"rat": {"sprite": "rat"}}, "#;
    folder.write("p/config.json", crate::pack::single_level_config("a").replacen('{', breeds, 1));
    folder.write("p/a", map(&["W E"]));
    let mut app = editing(&folder, "p");
    assert!(app.frames(1).has_text("unknown sprite"));
    folder.write("p/resources/rat.png", "");
    app.input(UiEvent::PointerMoved(at(1, 0)));
    assert!(app.frames(30).has_text("rat.png: it is not a PNG"));
    folder
        .write("p/resources/rat.png", include_bytes!("../../../resources/sprites/enemies/bat.png"));
    assert!(app.frames(30).has_text("Valid"));
}
