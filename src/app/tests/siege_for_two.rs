//! Two people build at once in a siege, one with the mouse and one with the keys.

use super::*;
use crate::world::Cell;

/// Two levels. The shop has an arrow tower and then a wall, and the hero is at column 11 of row 0.
fn alone() -> App {
    let mut config =
        siege_config(json!({"offers": ["arrow", "wall"], "waves": waves_of(&["walker"])}));
    let level = config["levels"][0].clone();
    config["levels"].as_array_mut().unwrap().push(level);
    let drawing = [",,,,,,,,,,,W", "S..........K", ",,,,,,,,,,,,"];
    playing(Game::new(&read_siege(&drawing, &config).unwrap(), 0))
}

fn together() -> App {
    let mut app = alone();
    app.click_on("Two players");
    app
}

fn towers(app: &App) -> Vec<(&str, Cell, usize)> {
    let siege = app.siege();
    siege.towers.iter().map(|it| (&*siege.kinds[it.kind.0].name, it.cell, it.rank)).collect()
}

/// One person alone has one card and one cursor for both the mouse and the keys, and sees no labels.
#[test]
fn one_player_has_one_cursor() {
    let mut app = alone();
    app.keys("1").click_cell(cell(3, 2)).keys("2<!");
    assert_eq!(towers(&app), [("arrow", cell(3, 2), 0), ("wall", cell(2, 2), 0)]);
    assert!(!app.has_text("P2"));
}

/// Each player keeps their own card and cursor, whatever the other does in between.
#[test]
fn each_player_has_a_card_and_a_cursor() {
    let mut app = together();
    app.click_on("Arrow").keys("2<").click_cell(cell(3, 2)).keys("<!");
    app.input(UiEvent::MouseDown(Mouse::Right, at(5, 2))).keys("<!");
    assert_eq!(
        towers(&app),
        [("arrow", cell(3, 2), 0), ("wall", cell(9, 0), 0), ("wall", cell(8, 0), 0)]
    );
    assert!(app.has_text("P1") && app.has_text("P2"));
    app.click_on("Arrow").press(UiKey::Escape).click_cell(cell(4, 2));
    assert_eq!(towers(&app)[3], ("arrow", cell(4, 2), 0));
}

/// The keys act on the second player's tower, and the buttons on the first player's.
#[test]
fn each_player_upgrades_their_own_tower() {
    let mut app = together();
    app.click_on("Arrow").click_cell(cell(0, 2)).click_cell(cell(0, 2)).keys("1<!u");
    assert_eq!(towers(&app), [("arrow", cell(0, 2), 0), ("arrow", cell(10, 0), 1)]);
    assert_eq!(towers(app.keys("<").click_on("Upgrade"))[0].2, 1);
}

/// One player's moves do not cancel the other's question.
#[test]
fn a_question_outlasts_the_other_players_moves() {
    let mut app = together();
    app.click_on("Arrow").click_cell(cell(0, 2)).click_cell(cell(0, 2));
    app.click_on("Sell").keys("<<").frames(30).click_on("Sell").frames(1);
    assert!(towers(&app).is_empty());
}

/// The second player stays for the next level, and the same key makes it a game for one again.
#[test]
fn the_second_player_stays_until_switched_off() {
    let mut app = alone();
    app.keys("mn").frames(600).click_on("Next level").frames(1);
    assert!(app.game().level() == 2 && app.has_text("P2"));
    assert!(!app.keys("m").has_text("P2"));
}

/// The second player's panel never stops the mouse from building.
#[test]
fn the_second_players_panel_avoids_the_mouse() {
    let mut app = together();
    app.click_on("Arrow").keys("1<<<<<<<<<<<!!");
    app.input(UiEvent::PointerMoved(at(8, 2))).click_cell(cell(8, 2));
    assert_eq!(towers(&app), [("arrow", cell(0, 0), 0), ("arrow", cell(8, 2), 0)]);
}

/// Two players who choose towers side by side can each see their own buttons.
#[test]
fn the_two_panels_do_not_overlap() {
    let mut app = together();
    app.click_on("Arrow").click_cell(cell(10, 2)).click_cell(cell(10, 2)).keys("1<!!");
    let controls = app.layout().controls.clone().into_iter();
    let panels: Vec<_> = controls.filter(|it| it.label.is_empty()).flat_map(|it| it.area).collect();
    assert!(panels.len() == 2 && panels[0].within(panels[1]).is_none(), "{panels:?}");
}
