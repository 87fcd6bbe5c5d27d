//! The editor on a phone, where the web page lists its controls as large buttons.

use super::editor::{editing, middle};
use super::*;
use crate::editor::Page;

fn on_phone(folder: &TempFolder, genre: &str, map: &str) -> App {
    let mut app = editing(folder, "new");
    app.begin(genre, map).context.device.is_touch = true;
    app
}

impl App {
    /// Presses a phone's large button, long enough after the last tap.
    fn tap_listed(&mut self, label: &str) -> &mut Self {
        self.frames(30).press_listed(label).frames(30)
    }

    fn listed_labels(&self) -> Vec<String> {
        self.page_view().controls.into_iter().map(|control| control.label).collect()
    }
}

/// On a phone, every page starts with the main actions, and names no key and no mouse button.
#[test]
fn a_phone_has_real_labels_on_every_page() {
    let folder = TempFolder::new();
    let mut app = on_phone(&folder, "Tower defence", "Lakeside");
    for page in Page::ALL.into_iter().filter(|&page| page != Page::Duel).map(Page::full_name) {
        let view = app.tap_listed("Page").tap_listed(page).page_view();
        assert_eq!(view.title, page);
        assert_eq!(
            app.listed_labels()[..6],
            ["Play", "Play from…", "Solve", "Undo", "Redo", "Save"]
        );
        for control in &view.controls {
            assert!(control.label.chars().any(char::is_alphabetic), "{page}: {}", control.label);
        }
        let hints = view.controls.iter().map(|control| &control.hint);
        for text in hints.chain(&view.words).chain([&view.status]) {
            for word in ["Click", "click", "Ctrl", "F7", "Enter"] {
                assert!(!text.contains(word), "{page}: {text}");
            }
        }
    }
}

/// A phone's buttons stay where they are while the author paints, changes numbers and draws.
#[test]
fn a_phones_buttons_never_move() {
    let folder = TempFolder::new();
    let mut app = on_phone(&folder, "Maze", "The Rings");
    let tap_each = |app: &mut App, labels: &[&str]| {
        let before = app.listed_labels();
        for label in labels {
            assert_eq!(
                app.tap_listed(label).click(middle(5, 5)).listed_labels(),
                before,
                "{label}"
            );
        }
    };
    tap_each(&mut app, &["Brick", "Undo", "Erase", "Line", "Cancel", "Select", "Fill", "Solve"]);
    app.tap_listed("Page").tap_listed("Enemies and objects").tap_listed("Draw it");
    tap_each(&mut app, &["Dark red", "Add a frame", "Frame 1", "Remove frame", "Clear", "Undo"]);
    let before = app.tap_listed("Page").tap_listed("Game").listed_labels();
    let controls = app.page_view().controls;
    let number = controls.iter().find(|control| control.label == "Lives").unwrap();
    app.press_control(&number.id, crate::app::page_view::ControlPart::More);
    assert_eq!(app.value_of("Lives"), "6");
    assert_eq!(app.listed_labels(), before);
}

/// Erase and Cancel have buttons, because a phone has no right click and no Esc.
#[test]
fn a_finger_can_erase_and_cancel() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.context.device.is_touch = true;
    assert_eq!(app.tap_listed("Brick").drag(Mouse::Left, middle(2, 2), middle(5, 2)).bricks(), 4);
    assert_eq!(app.tap_listed("Erase").click(middle(2, 2)).bricks(), 3);
    assert_eq!(app.tap_listed("Brick").tap_listed("Line").click(middle(9, 9)).bricks(), 4);
    assert_eq!(app.tap_listed("Cancel").bricks(), 3);
    app.tap_listed("Play from…").tap_listed("A place…");
    assert_eq!(app.tap_listed("Cancel").layout().title, "Map");
}
