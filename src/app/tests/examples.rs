//! The example games. These tests go through whatever `resources/examples/` holds.

use super::*;
use crate::pack::Pack;
use crate::pack::built_in::{BuiltIn, EXAMPLES};
use crate::pack::source::check_sprites;
use crate::store::replay::{Recording, Run};
use std::path::{Path, PathBuf};

fn folder_of_examples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("resources/examples")
}

/// Opens the More menu, and returns the example as it loads by its name.
fn open_more(app: &mut App, example: &BuiltIn) -> Pack {
    app.press(UiKey::Escape).click_exactly("More").picture();
    Pack::load(example.name).unwrap()
}

/// Each folder is a built-in pack with the same levels and pictures, a title page and no warning.
#[test]
fn every_shipped_example_is_compiled_in() {
    let mut folders = crate::platform::disk::list(&folder_of_examples());
    folders.retain(|path| path.is_dir());
    assert_eq!(folders.len(), EXAMPLES.len());
    for folder in folders {
        let on_disk = Pack::load(&folder).unwrap();
        let by_name = Pack::load(folder.file_name().unwrap()).unwrap();
        assert!(by_name.is_same_as(&on_disk), "{folder:?}");
        assert_eq!(by_name.art().custom_pngs(), on_disk.art().custom_pngs());
        assert_eq!(on_disk.warnings(), []);
        assert_eq!(check_sprites(&by_name.art()), []);
        assert!(by_name.config().screens.title.as_ref().is_some_and(|page| page.text.is_some()));
    }
}

/// The More menu shows a picture of each example, and starts it with its own pictures.
#[test]
fn shipped_examples_start_from_the_menu() {
    for example in EXAMPLES {
        let mut app = playing(scene(&["W"]).game);
        let pack = open_more(&mut app, example);
        assert_eq!(app.art().pictures.files.len(), EXAMPLES.len());
        assert_eq!(check_sprites(&app.art()), []);
        app.press_listed(pack.name().unwrap());
        assert!(app.source() == Source::BuiltIn(example));
        assert_eq!(app.art().pictures, example.pictures());
    }
}

/// A copy of an example opens in the editor, and is saved with its pictures.
#[test]
fn shipped_examples_are_copied_with_their_pictures() {
    for example in EXAMPLES {
        let data = TempFolder::new();
        let mut app = App::playing(Source::classic(), scene(&["W"]).game, context(&data));
        let pack = open_more(&mut app, example);
        app.press_listed(&format!("Edit a copy of {}", pack.name().unwrap()));
        app.frames(2).input(UiEvent::Shortcut('s'));
        let copy = Pack::load(&own_packs(&data)[0]).unwrap();
        assert!(copy.is_same_as(&pack));
        assert_eq!(copy.art().custom_pngs(), pack.art().custom_pngs());
    }
}

/// A recording of an example carries its pictures, as a code does.
#[test]
fn shipped_examples_are_recorded_with_their_pictures() {
    for example in EXAMPLES {
        let pack = Pack::load(example.name).unwrap();
        let text = Run::new(Game::new(&pack, 0)).recording().to_json().to_string();
        let read = Recording::from_bytes(text.as_bytes()).unwrap();
        assert!(!pack.art().custom_pngs().is_empty(), "{}", example.name);
        assert_eq!(read.start.pack().art().custom_pngs(), pack.art().custom_pngs());
    }
}
