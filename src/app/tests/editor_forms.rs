//! The editor's forms, popups and goals, used in the ways that a newcomer tries first.

use super::authoring::saved;
use super::editor::{CTRL_Z, ENTER, editing, middle};
use super::*;
use crate::assets::sprite::Sprite;
use crate::world::Hero;

/// A click that ends the typing in a field also presses what it is on. It never presses a button
/// that the new value has only just brought up.
#[test]
fn a_click_goes_from_one_field_to_the_next() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Game").click_value("Game's name").type_text("Sheep").fill_in("Lives", "7");
    assert_eq!([app.value_of("Game's name"), app.value_of("Lives")], ["Sheep", "7"]);

    let reset = app.fill_in("Time limit", "9").place_of("×", |text| text == "Reset Time limit");
    app.click(reset).click_value("Time limit").type_text("30").click(reset);
    assert_eq!(app.value_of("Time limit"), "30 s");
}

/// A field that is opened and left as it was does not give the level a value of its own.
#[test]
fn an_unchanged_field_changes_nothing() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Game").fill_in("Time limit", "9").tab("Levels").click_value("Time limit");
    app.tab("Game").fill_in("Time limit", "20");
    assert_eq!(app.tab("Levels").value_of("Time limit"), "20 s");
}

/// Digits go straight into the number that has the focus, and a stray click keeps the size popup.
#[test]
fn a_size_is_typed_at_once() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("New…").click_on("Your own kind").enter_text("11").click(Point::new(5, 600));
    app.click_value("Height").type_text("9").click(Point::new(495, 453));
    let size = saved(&mut app, &folder).level(1).unwrap().tiles.size();
    assert_eq!((size.columns, size.rows), (11, 9));
}

/// A tab goes back to the page that it showed last, and a list opens on its current choice.
#[test]
fn the_editor_keeps_its_place() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert_eq!(app.tab("Tiles").tab("Map").tab("Things").layout().title, "Tiles");
    app.tab("Enemies").click_on("New object").press(ENTER).click_value("How it moves");
    assert_eq!(app.press(ENTER).value_of("How it moves"), "stand");
}

/// Solve's button does not hide Resize, and Undo closes a preview that it would make wrong.
#[test]
fn resize_stays_in_reach_and_up_to_date() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.click_on("Solve").wait_for_solver();
    app.click_on("Resize…").enter_text("2").click_on("Resize it").click_on("Resize…");
    assert!(app.has_text("38 by 33"));
    assert!(app.input(CTRL_Z).click_on("Resize…").has_text("36 by 33"));
}

fn with_two_levels_and_two_variables(folder: &TempFolder) -> App {
    let mut app = editing(folder, "new");
    app.tab("Levels").click_on("Duplicate").tab("Variables");
    app.click_on("New variable").enter_text("gems").click_on("New variable").enter_text("eggs");
    app
}

/// A goal counts only what was collected on its own level, on every level that it is for.
#[test]
fn a_goal_restarts_its_variable() {
    let folder = TempFolder::new();
    let mut app = with_two_levels_and_two_variables(&folder);
    app.tab("Triggers").click_on("Add a goal").click_on("Win with enough gems").press(ENTER);
    app.tab("Triggers for all").click_on("Add a goal");
    app.click_on("The exit opens with enough eggs").press(ENTER);
    let pack = saved(&mut app, &folder);
    let carried = [1, 2].map(|level| {
        let variables = pack.level(level).unwrap().rules.variables.iter();
        Vec::from_iter(variables.filter(|it| it.is_carried).map(|it| &*it.name))
    });
    assert_eq!(carried, [vec!["gems"], vec![]]);
}

/// A second thing that the exit needs joins the first, and a new amount replaces the old one.
#[test]
fn the_exit_can_need_two_things() {
    let folder = TempFolder::new();
    let mut app = with_two_levels_and_two_variables(&folder);
    for (name, amount) in [("gems", "1"), ("eggs", "2"), ("gems", "3")] {
        app.tab("Triggers").click_on("Add a goal");
        app.click_on(&format!("The exit opens with enough {name}")).enter_text(amount);
    }
    assert!(app.has_text("only when eggs >= 2 and gems >= 3"));
    app.click_on("Add a goal").click_on("The exit opens with something").enter_text("time > 5");
    assert!(app.has_text("only when eggs >= 2 and gems >= 3 and time > 5"));
}

/// A tile with one of the names that an author tries first can be picked up and counted.
#[test]
fn common_names_can_be_picked_up() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    for name in ["coin", "gems", "star", "point"] {
        app.tab("Tiles").click_on("New tile").enter_text(name);
        assert_eq!(app.value_of("Blocks the way"), "no");
        app.click_on("Add a behaviour").click_on("Can be picked up");
        assert!(app.has_text("on touch hero: add 1"), "{name}: {}", app.page_view().status);
    }
    assert_eq!(saved(&mut app, &folder).warnings(), []);
}

/// One choice gives the hero a picture for each direction, and one undo brings the wizard back.
#[test]
fn the_hero_gets_another_picture() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    let pictures = |app: &mut App| {
        saved(app, &folder);
        [0, 1, 2, 3]
            .map(|it| std::fs::read(folder.join(format!("new/resources/wizard{it}.png"))).unwrap())
    };
    let sheep = pictures(app.tab("Hero").click_on("Pick a picture").click_exactly("Sheep"));
    assert_eq!([0, 1, 2].map(|index| sheep[index] == sheep[3]), [false, true, true]);
    let wizard = pictures(app.input(CTRL_Z));
    assert!(wizard.iter().all(|picture| !sheep.contains(picture)));
}

/// Redo shows the level whose rule it changes, wherever the author was before the undo.
#[test]
fn redo_shows_the_level_that_it_changes() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Levels").click_on("Duplicate").fill_in("Time limit", "9").click_on("1. Level 1");
    assert_eq!(app.input(CTRL_Z).click_on("Redo").value_of("Time limit"), "9 s");
}

/// A default shows as its value. Numbers are stepped or typed, a wrong one is explained and not
/// taken, and × goes back to what the pack says.
#[test]
fn forms_step_type_and_explain() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    assert_eq!(app.tab("Game").more("Enemies throw every").value_of("Enemies throw every"), "3 s");
    assert_eq!(app.sign("Enemies throw every", "+").value_of("Enemies throw every"), "3.5 s");
    assert!(app.fill_in("Lives", "0").page_view().status.contains("from 1 to 999"));
    assert_eq!(app.layout().typed_text.as_deref(), Some("0"));
    assert_eq!(
        app.press(UiKey::Backspace)
            .enter_text("19")
            .sign("Lives", "+")
            .sign("Lives", "+")
            .value_of("Lives"),
        "25"
    );
    app.fill_in("Dark beyond", "2").tab("Levels");
    assert_eq!(app.value_of("Dark beyond"), "2 tiles");
    assert_eq!(app.sign("Dark beyond", "-").value_of("Dark beyond"), "not dark");
    assert_eq!(saved(&mut app, &folder).level(1).unwrap().rules.darkness, None);
    assert_eq!(app.sign("Dark beyond", "×").value_of("Dark beyond"), "2 tiles");
    assert_eq!(app.click_value("Map stays changed").value_of("Map stays changed"), "yes");
}

/// Heroes are switched on and off, and the ball takes the others' place. Random enemies are counted.
#[test]
fn lists_and_counts_need_no_json() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Levels")
        .click_value("Random enemies")
        .sign("Hunter", "+")
        .sign("Hunter", "+")
        .click_on("Close");
    assert!(app.click_value("Played as").click_on("Wizard").has_text("At least one must stay"));
    let pack = saved(app.click_on("Knight"), &folder);
    assert_eq!(pack.level(1).unwrap().rules.heroes, [Hero::Wizard, Hero::Knight]);
    assert_eq!(Game::new(&pack, 0).world().gremlins.len(), 2);
    assert_eq!(
        app.click_value("Played as").click_on("Ball").click_on("Close").value_of("Played as"),
        "ball"
    );
}

/// Tab completes a word, a place is picked on the map, and a wrong line is explained and not kept.
#[test]
fn the_console_completes_and_explains() {
    let folder = TempFolder::new();
    let mut app = editing(&folder, "new");
    app.tab("Triggers").click_on("Add a trigger").type_text("wh").press(UiKey::Tab).type_text("he");
    app.press(UiKey::Tab)
        .type_text("a")
        .press(UiKey::Tab)
        .click_on("Pick the place")
        .click(middle(3, 0));
    assert!(app.enter_text(": wim").has_text("nearest is `win`"));
    assert!(app.has_text("A new trigger"));
    assert!(
        app.click_on("← Last word")
            .enter_text("say Hi; win")
            .has_text("when hero at 4 1: say Hi; win")
    );
    assert!(app.function(7).has_text("Reach the flag"));
    assert!(!app.on_map(Sprite::Flag).is_empty());
    assert!(app.hold(UiKey::Arrow(Right), 60).has_text("You win"));
}
