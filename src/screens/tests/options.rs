//! The options that change how a level is played or shown.

use super::*;
use crate::assets::sprite::Sprite;
use crate::store::{LevelId, Percent};

fn rebind<'a>(app: &'a mut App, job: &str, key: Button) -> &'a mut App {
    app.press(Button::Escape).click_on("Options").click_on("Keys").click_on(job).press(key);
    app.press(Button::Escape).press(Button::Escape).press(Button::Escape)
}

/// A key that is changed works, is named in the HUD and is saved. The menus keep their own, and
/// have the way back.
#[test]
fn keys_can_be_changed_and_put_back() {
    let folder = TempFolder::new();
    let start =
        || App::playing(Play::new(Source::classic(), scene(&["W    "]).game), context(&folder));
    rebind(rebind(&mut start(), "Right", Button::Character('l')), "Fire", Button::Enter);
    let mut app = start();
    assert_eq!(app.hold(Button::Arrow(Right), 10).wizard(), at(0, 0));
    assert_eq!(app.hold(Button::Character('l'), 10).wizard(), at(1, 0));
    assert_eq!(app.hold(Button::Enter, 1).play.game().world().fireballs.len(), 1);
    assert!(app.says("←↑↓L") && app.says("Enter") && !app.says("Space"));
    app.press(Button::Escape)
        .click_on("Options")
        .click_on("Keys")
        .press(Button::Home)
        .press(Button::Enter);
    assert_eq!(start().hold(Button::Arrow(Right), 10).wizard(), at(1, 0));
}

/// Every key of the table, in a siege and in a duel too, has a row on the page.
#[test]
fn every_job_is_listed() {
    let mut app = playing(scene(&["W"]).game);
    app.press(Button::Escape).click_on("Options").click_on("Keys");
    let deck = deck::Deck::of(&app);
    for job in [
        "Left",
        "Dash",
        "Again: R",
        "Siege: again: F9",
        "tower 9",
        "Duel: armour",
        "Rewind",
        "F4",
        "Menu",
    ] {
        assert!(deck.buttons().any(|button| button.label.contains(job)), "{job}");
    }
}

/// The assist saves the hero from enemies, marks the time, and is in the recording.
#[test]
fn the_unhurtable_hero_walks_through_enemies() {
    let mut app = playing(scene(&["W G E"]).game);
    app.context.change(Change::Unhurtable(true));
    assert!(app.hold(Button::Arrow(Right), 45).frames(99).says("You win"));
    let best = app.context.store.best_time(LevelId::of(&app.play.game().world().level));
    assert!(best.unwrap().is_assisted && app.play.game().lives() == 3);
    let file = app.play.run.recording().to_json().to_string();
    assert!(crate::store::replay::Recording::from_bytes(file.as_bytes()).unwrap().verify().is_ok());
}

/// A hit shakes the map, unless there is to be less motion.
#[test]
fn less_motion_keeps_the_map_still() {
    for less_motion in [false, true] {
        let mut app = playing(scene_with(&["W GXE"], json!({"par": 9})).game);
        app.context.change(Change::LessMotion(less_motion));
        let is_still = app.frames(27).picture().places_of(Sprite::Exit) == [at(4, 0)];
        assert_eq!(is_still, less_motion);
    }
}

/// The music's volume is its own. A save file from before it had one keeps its loudness.
#[test]
fn music_has_its_own_volume() {
    let folder = TempFolder::new();
    folder.write("save.json", r#"{"version": 1, "options": {"volume": 50}}"#);
    let mut app = App::playing(Play::new(Source::classic(), scene(&["W"]).game), context(&folder));
    assert_eq!((app.volumes().effects, app.volumes().music), (0.25, 0.25));
    app.context.change(Change::Volume(Percent(0)));
    assert_eq!((app.volumes().effects, app.volumes().music), (0.0, 0.25));
}
