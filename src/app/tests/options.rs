//! The options that change how a level is played or shown.

use super::*;
use crate::assets::sprite::Sprite;
use crate::store::{LevelId, Percent};

fn rebind<'a>(app: &'a mut App, job: &str, key: UiKey) -> &'a mut App {
    app.press(UiKey::Escape).click_on("Options").click_on("Keys").click_on(job).press(key);
    app.press(UiKey::Escape).press(UiKey::Escape).press(UiKey::Escape)
}

/// A key that is changed works, is named in the HUD and is saved. The menus keep the usual keys,
/// and can reset them.
#[test]
fn keys_can_be_changed_and_put_back() {
    let folder = TempFolder::new();
    let start = || App::playing(Source::classic(), scene(&["W    "]).game, context(&folder));
    rebind(rebind(&mut start(), "Right", UiKey::Character('l')), "Fire", UiKey::Enter);
    let mut app = start();
    assert_eq!(app.hold(UiKey::Arrow(Right), 10).wizard(), at(0, 0));
    assert_eq!(app.hold(UiKey::Character('l'), 10).wizard(), at(1, 0));
    assert_eq!(app.hold(UiKey::Enter, 1).game().world().fireballs.len(), 1);
    assert!(app.has_text("←↑↓L"));
    assert!(app.has_text("Enter"));
    assert!(!app.has_text("Space"));
    app.press(UiKey::Escape)
        .click_on("Options")
        .click_on("Keys")
        .press(UiKey::Home)
        .press(UiKey::Enter);
    assert_eq!(start().hold(UiKey::Arrow(Right), 10).wizard(), at(1, 0));
}

/// Every key of the table, in a siege and in a duel too, has a row on the page.
#[test]
fn every_job_is_listed() {
    let mut app = playing(scene(&["W"]).game);
    app.press(UiKey::Escape).click_on("Options").click_on("Keys");
    let listed = app.listed();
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
        assert!(listed.iter().any(|row| row.contains(job)), "{job}");
    }
}

/// The assist saves the hero from enemies, marks the time, and is in the recording.
#[test]
fn the_unhurtable_hero_walks_through_enemies() {
    let mut app = playing(scene(&["W G E"]).game);
    app.context.store.change(Change::Unhurtable(true));
    assert!(app.hold(UiKey::Arrow(Right), 45).frames(99).has_text("You win"));
    let best = app.context.store.best_time(LevelId::of(&app.game().world().level));
    assert!(best.unwrap().is_assisted);
    assert!(app.game().lives() == 3);
    let file = app.session().run.recording().to_json().to_string();
    assert!(crate::store::replay::Recording::from_bytes(file.as_bytes()).unwrap().verify().is_ok());
}

/// A hit shakes the map, unless "Less motion" is on.
#[test]
fn less_motion_keeps_the_map_still() {
    for less_motion in [false, true] {
        let mut app = playing(scene_with(&["W GXE"], json!({"par": 9})).game);
        app.context.store.change(Change::LessMotion(less_motion));
        let is_still = app.frames(27).picture().positions_of(Sprite::Exit) == [at(4, 0)];
        assert_eq!(is_still, less_motion);
    }
}

/// The music has its own volume. An older save file without that setting keeps its loudness.
#[test]
fn music_has_its_own_volume() {
    let folder = TempFolder::new();
    folder.write("save.json", r#"{"version": 1, "options": {"volume": 50}}"#);
    let mut app = App::playing(Source::classic(), scene(&["W"]).game, context(&folder));
    assert_eq!((app.volumes().effects, app.volumes().music), (0.25, 0.25));
    app.context.store.change(Change::Volume(Percent(0)));
    assert_eq!((app.volumes().effects, app.volumes().music), (0.0, 0.25));
}
