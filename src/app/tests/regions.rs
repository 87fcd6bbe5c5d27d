//! The Map page's regions, mirrors, dragged tiles and test plays.

use super::editor::{CTRL_Z, ENTER, editing, middle};
use super::*;
use crate::assets::sprite::Sprite;

fn ctrl(letter: char) -> UiEvent {
    UiEvent::Shortcut(letter)
}

/// Opens a map, and selects a corner that has three bricks and the start.
fn with_selection(folder: &TempFolder) -> App {
    let blank = " ".repeat(34);
    let mut rows = vec!["WBB     E", "  B      "];
    rows.resize(20, &blank);
    folder.write("a.txt", map(&rows));
    let mut app = editing(folder, "a.txt");
    app.input(ctrl('a')).drag(Mouse::Left, middle(2, 1), middle(0, 0));
    app
}

/// A copy is pasted where the click is, flipped on its way, and without a second start.
#[test]
fn a_region_is_copied_and_pasted() {
    let folder = TempFolder::new();
    let mut app = with_selection(&folder);
    app.input(ctrl('c')).input(ctrl('v')).input(ctrl('F')).click(middle(10, 10));
    assert_eq!(app.on_map(Sprite::Brickwall)[3..], [at(11, 9), at(10, 10), at(11, 10)]);
    assert!(app.has_text("Valid"));
    assert!(app.input(CTRL_Z).bricks() == 3);
    assert_eq!(app.input(ctrl('v')).function(1).bricks(), 3, "a paste with no place is given up");
    app.input(ctrl('v')).click(Point::new(715, 300));
    assert!(app.bricks() == 6, "it stops at the border");
    assert!(app.has_text("Valid"), "it stops at the border");
}

/// A selection is flipped where it is, dragged with its start, and cut.
#[test]
fn a_region_is_flipped_moved_and_cut() {
    let folder = TempFolder::new();
    let mut app = with_selection(&folder);
    assert_eq!(app.click_on("Flip ←→").on_map(Sprite::WizardRight), [at(2, 0)]);
    assert_eq!(
        app.drag(Mouse::Left, middle(1, 1), middle(6, 6)).on_map(Sprite::WizardRight),
        [at(7, 5)]
    );
    assert!(app.click_on("Cut").bricks() == 0);
    assert!(app.has_text("1 problem"));
    assert!(app.click_on("Paste").click(middle(3, 3)).bricks() == 3);
    assert!(app.has_text("Valid"));
}

/// Each mirror paints its images, except for the start.
#[test]
fn drawing_is_mirrored() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    for expected in
        [&[(2, 3), (31, 3)][..], &[(2, 3), (2, 27)], &[(2, 3), (31, 3), (2, 27), (31, 27)]]
    {
        app.input(ctrl('d')).type_text("b").click(middle(2, 3));
        assert!(
            app.on_map(Sprite::Brickwall).into_iter().eq(expected.iter().map(|&(x, y)| at(x, y)))
        );
        app.input(CTRL_Z);
    }
    assert_eq!(app.type_text("w").click(middle(4, 4)).on_map(Sprite::WizardRight), [at(4, 4)]);
}

/// A thing is dragged in from the bar or from the page of tiles, and a mere click paints nothing.
/// The bar then holds it.
#[test]
fn things_are_dragged_in() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    let gremlin = app.picture().positions_of(Sprite::Gremlin)[0];
    assert_eq!(app.drag(Mouse::Left, gremlin, middle(7, 7)).on_map(Sprite::Gremlin), [at(7, 7)]);
    assert!(app.tab("Palette").click_on("Crate").on_map(Sprite::Crate).is_empty());
    let heart = app.tab("Palette").on_map(Sprite::Heart)[0];
    assert_eq!(app.drag(Mouse::Left, heart, middle(9, 9)).on_map(Sprite::Heart), [at(9, 9)]);
    assert_eq!(app.picture().positions_of(Sprite::Crate).len(), 1);
}

/// In a siege the bar has its tiles, erasing leaves turf, and dots show the marchers' way.
#[test]
fn a_siege_has_its_own_bar_and_ground() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    let dots = |app: &App| {
        app.picture()
            .rectangles
            .iter()
            .filter(|(area, _)| area.width == 4 && area.height == 4)
            .count()
    };
    assert!(
        app.begin("Tower defence", "The Long Bend").picture().positions_of(Sprite::Gate).len() == 2
    );
    assert!(dots(&app) > 50);
    assert!(app.drag(Mouse::Right, middle(5, 7), middle(5, 7)).has_text("no way to the castle"));
    assert!(dots(&app) == 0);
    assert!(app.click(middle(5, 7)).has_text("Valid"), "the brush is road");
    let mut app = editing(&folder, "doors");
    assert!(dots(app.type_text("1").click(middle(2, 2))) == 0);
    assert!(dots(app.click(middle(20, 20))) > 20);
}

/// A test begins at the cursor, as any hero, and the map keeps its own start.
#[test]
fn a_test_begins_anywhere() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.input(UiEvent::PointerMoved(middle(8, 9)))
        .input(ctrl('p'))
        .click_on("As the knight")
        .click_on("A place");
    assert_eq!(app.press(ENTER).on_map(Sprite::KnightRight), [at(8, 9)]);
    assert_eq!(app.press(UiKey::Escape).on_map(Sprite::WizardRight), [at(0, 0)]);
    assert!(app.function(7).on_map(Sprite::KnightRight) == [at(0, 0)]);
}

/// Wherever a copy with the start in it lands, the map has one start: over the old one too.
#[test]
fn a_paste_leaves_one_start() {
    for (column, row) in [(0, 0), (1, 0), (1, 1), (9, 9)] {
        let folder = TempFolder::new();
        let mut app = with_selection(&folder);
        app.input(ctrl('c')).input(ctrl('v')).click(middle(column, row));
        assert_eq!(app.on_map(Sprite::WizardRight).len(), 1, "{column}, {row}");
    }
}

/// Another kind of game takes the place that `edit` was given, unless the work there is kept.
#[test]
fn a_new_game_keeps_an_unused_path() {
    for answer in ["Throw it away", "Save it"] {
        let folder = TempFolder::new();
        let mut app = editing(&folder, "mine");
        app.click(middle(5, 5)).click_on("New…").click_on("Gold");
        app.press(UiKey::Arrow(Down)).press(ENTER).click_on(answer).input(ctrl('s'));
        let new_pack = own_packs(&folder.join("data")).pop();
        assert_eq!(new_pack.is_some(), answer == "Save it");
        let config =
            std::fs::read_to_string(new_pack.unwrap_or(folder.join("mine")).join("config.json"));
        assert!(config.unwrap().contains("ball"), "{answer}");
    }
}
