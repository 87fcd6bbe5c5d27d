//! Choosing the kind of a new game, and the size of a blank map.

use super::editor::CTRL_S;
use super::*;
use crate::pack::Pack;
use crate::pack::built_in::EXAMPLES;
use crate::store::draft::Genre;

fn asking(folder: &TempFolder) -> App {
    let target = EditTarget::at(&folder.join("game"));
    App::editing(target, 1, scene(&["WE"]).game, context(&folder.join("data")))
}

/// A path that is not there asks for a kind of game, and each example is saved there whole.
#[test]
fn a_new_game_can_be_any_example() {
    for example in EXAMPLES {
        let (folder, pack) = (TempFolder::new(), Source::BuiltIn(example).load().unwrap());
        let mut app = asking(&folder);
        assert!(app.has_text("What kind of game?"));
        assert!(app.click_on(pack.name().unwrap()).input(CTRL_S).has_text("Valid"));
        let copy = Pack::load(folder.join("game")).unwrap();
        assert_eq!((copy.level_count(), copy.warnings()), (pack.level_count(), &[][..]));
    }
}

/// A blank map of each kind and size is valid, and is of that kind, in a new game and a new level.
#[test]
fn a_blank_map_keeps_its_kind_and_has_the_chosen_size() {
    let kinds = [Genre::Maze, Genre::Gold, Genre::Dungeon, Genre::Siege].map(Some);
    for genre in kinds.into_iter().chain([None]) {
        let folder = TempFolder::new();
        let mut app = asking(&folder);
        match genre {
            Some(genre) => app.click_on(genre.info().title).click_on("A blank map"),
            None => app.click_on("Your own kind"),
        };
        let sizes = [(5, 5), (36, 33), (40, 9)];
        for (index, (columns, rows)) in sizes.into_iter().enumerate() {
            if index > 0 {
                app.tab("Levels").click_on("Add a level").click_on("A blank map");
            }
            assert!(app.click_on("Width").enter_text("129").has_text("from 5 to 128"));
            app.press(UiKey::Escape).click_on("Width").enter_text(&columns.to_string());
            app.click_on("Height").enter_text(&rows.to_string()).click_on("Make the map");
        }
        app.input(CTRL_S);
        let pack = Pack::load(folder.join("game")).unwrap();
        assert_eq!((pack.level_count(), pack.warnings()), (3, &[][..]), "{genre:?}");
        assert_eq!(Genre::of(pack.config()), genre.unwrap_or(Genre::Maze));
        for (level, size) in pack.levels().zip(sizes) {
            assert_eq!((level.tiles.size().columns, level.tiles.size().rows), size);
            assert_eq!(level.siege.is_some(), genre == Some(Genre::Siege));
        }
    }
}
