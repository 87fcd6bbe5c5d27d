//! Unsaved work against other editors and a failing disk. `tests/lost_work.rs` has real processes.

use super::editor::{editing, middle};
use super::*;
use std::fs;

const DANGER: &str = "A crash would lose";

fn bricks_offered(folder: &TempFolder) -> usize {
    editing(folder, "new").click_on("Bring it back").bricks()
}

/// A second editor is not offered a live one's work, and gets it once that is put aside.
#[test]
fn a_live_editors_work_is_its_own() {
    let folder = TempFolder::new();
    let mut first = editing(&folder, "new");
    first.type_text("b").click(middle(5, 5));
    let mut second = editing(&folder, "new");
    assert!(!second.has_text("unsaved work"));
    assert!(!second.press(UiKey::Escape).click_on("Editor").has_text("Unsaved work"));
    first.click(middle(6, 6)).press(UiKey::Escape).click_on("Put it aside");
    assert!(first.has_text("work not saved"));
    assert_eq!(bricks_offered(&folder), 2);
}

/// Putting aside and quitting write the work, with a stroke under way too, whatever became of its copy.
#[test]
fn leaving_always_writes() {
    for is_asked in [true, false] {
        let folder = TempFolder::new();
        let mut app = editing(&folder, "new");
        app.type_text("b").click(middle(5, 5));
        app.input(UiEvent::MouseDown(Mouse::Left, middle(6, 6)));
        if is_asked {
            app.input(UiEvent::CloseRequested);
        }
        fs::remove_dir_all(folder.join("data/drafts")).unwrap();
        if is_asked {
            app.click_on("Put it aside");
        } else {
            app.act(Action::Quit);
        }
        drop(app);
        assert_eq!(bricks_offered(&folder), 2);
    }
}

/// While no copy can be kept the warning stays and the work cannot be put aside. Once one can, it
/// is kept with no further stroke.
#[test]
fn a_failed_copy_warns_until_it_is_made() {
    let folder = TempFolder::new();
    let obstacle = folder.write("data/drafts", "");
    let mut app = editing(&folder, "new");
    app.type_text("b").click(middle(5, 5)).click(middle(6, 6)).type_text("q");
    app.advance(Duration::from_secs(60));
    assert!(app.has_text(DANGER));
    assert!(app.press(UiKey::Escape).click_on("Put it aside").has_text("cannot put it aside"));
    app.click_on("Keep editing");
    fs::remove_file(obstacle).unwrap();
    assert!(!app.frames(61).has_text(DANGER));
    drop(app);
    assert_eq!(bricks_offered(&folder), 2);
}

/// A copy that failed is tried again during a test play too.
#[test]
fn a_failed_copy_is_made_during_a_test_play() {
    let folder = TempFolder::new();
    let obstacle = folder.write("data/drafts", "");
    let mut app = editing(&folder, "new");
    assert!(app.type_text("b").click(middle(5, 5)).function(7).would_lose_work());
    fs::remove_file(obstacle).unwrap();
    assert!(!app.frames(61).would_lose_work());
}

/// The data folder is private also when a saved pack or a draft is the first thing in it.
#[cfg(unix)]
#[test]
fn the_editor_makes_a_private_folder() {
    use std::os::unix::fs::PermissionsExt;
    for event in [UiEvent::Shortcut('s'), UiEvent::MouseDown(Mouse::Left, middle(5, 5))] {
        let folder = TempFolder::new();
        editing(&folder, "data/packs/new").input(event).input(UiEvent::FocusLost);
        let mode = fs::metadata(folder.join("data")).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700);
    }
}
