//! What helps a new player: the lesson, messages that name their controls, and help when stuck.

use super::campaign::{campaign, title_screen};
use super::editor::ENTER;
use super::*;

/// The title screen offers the lesson until a level has been won. Its first enemy is met within 10
/// seconds, and its messages name the player's own controls.
#[test]
fn a_new_player_is_offered_the_lesson() {
    let folder = TempFolder::new();
    let mut app = title_screen(&folder);
    assert!(app.click_on("Learn to play").frames(5).has_text("to walk to the right"));
    assert!(app.hold(UiKey::Arrow(Right), 50).frames(150).has_text("Use Space to break"));
    app.context.device.is_touch = true;
    assert!(app.has_text("Use the Fire button to break"));
    app.context.device.is_touch = false;
    let enemies = app.game().world().gremlins.len();
    assert_eq!(app.hold(SPACE, 240).game().world().gremlins.len(), enemies - 1);
    assert!(app.game().tick() < 600);

    let level = crate::store::LevelId::of(&app.game().world().level);
    let folder = TempFolder::new();
    let mut app = title_screen(&folder);
    let time = crate::world::Ticks(1);
    app.context.store.change(Change::Won { level, time, is_assisted: false });
    assert!(!app.has_text("Learn to play"));
}

/// The second game over on a level offers the assists, and a skip that opens the next level.
#[test]
fn two_game_overs_bring_an_offer_of_help() {
    let folder = TempFolder::new();
    let settings = json!({"lives": 1, "triggers": ["when time >= 1: lose"]});
    let source = campaign(&folder, &[&["W E"], &["W  E"]], settings);
    let game = Game::new(&source.load().unwrap(), 0);
    let mut app = App::playing(source, game, Context::new(Store::default(), 0));
    assert!(app.press(ENTER).frames(300).has_text("Game over"));
    assert!(!app.has_text("Skip this level"));
    app.click_on("Again").frames(300).click_on("Make it easier").click_on("Assist: can't be hurt");
    assert!(app.context.store.options().unhurtable);
    assert_eq!(app.press(UiKey::Escape).click_on("Skip this level").game().level(), 2);
    assert!(app.context.store.has_reached(crate::store::LevelId::of(&app.game().world().level)));
}

/// A briefing shows only the things that are new on its level, and then the exit is pointed out.
#[test]
fn a_briefing_shows_what_is_new() {
    let folder = TempFolder::new();
    let source = campaign(&folder, &[&["W E"], &["W E?"]], json!({"lives": 3, "briefing": "Go!"}));
    let mut app = super::campaign::begin(&source, &folder);
    assert!(app.has_text("Exit") && !app.has_text("Rune brick"));
    assert!(app.press(ENTER).frames(1).has_text("Exit"));
    app.hold(UiKey::Arrow(Right), 30).frames(80).click_on("Next level");
    assert!(app.has_text("Rune brick") && !app.has_text("Exit"));
}
