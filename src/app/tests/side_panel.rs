//! The web page's side panel, which is made from the controls of the screen that is showing.

use super::*;
use crate::game::script::Script;
use crate::store::Percent;
use crate::store::replay::{Run, Timeline};

fn on_a_page(game: Game) -> App {
    let mut app = playing(game);
    app.context.device.is_web_page = true;
    app
}

impl App {
    fn meter(&self, name: &str) -> Option<String> {
        let meters = self.page_view().meters;
        meters.into_iter().find(|meter| meter.0 == name).map(|meter| meter.1)
    }

    fn lists(&self, label: &str) -> bool {
        self.page_view().controls.iter().any(|control| control.label == label)
    }
}

/// During a test play and a recording, the panel is about that game, and cannot restart the other.
#[test]
fn the_panel_is_about_the_screen_that_is_showing() {
    let other = || scene_with(&["W      G"], json!({"lives": 7})).game;
    let mut app = on_a_page(scene(&["W B"]).game);
    assert_eq!(app.meter("Lives").unwrap(), "3");
    assert!(app.lists("Restart"));

    app.act(Action::TestPlay(Source::classic(), Box::new(other())));
    assert_eq!(app.meter("Lives").unwrap(), "7");
    assert!(!app.lists("Restart"));
    assert!(!app.press_listed("Back to the editor").is_paused());

    let run = Run::of(other(), &Script::parse("", "20").unwrap());
    let app = app.watching(Timeline::new(run.recording()));
    assert_eq!(app.meter("Lives").unwrap(), "7");
    assert!(!app.lists("Restart"));
}

/// On a result, the panel has the result's own buttons.
#[test]
fn a_result_has_its_own_buttons() {
    let folder = TempFolder::new();
    let source = campaign::campaign(&folder, &[&["WE"], &["W  E"]], json!({"lives": 3}));
    let mut app = on_a_page(Game::new(&source.load().unwrap(), 0));
    app.hold(UiKey::Arrow(Right), 10).frames(90);
    assert_eq!(app.listed(), ["Next level", "Again: R", "Share", "Menu"]);
    assert_eq!(app.press_listed("Again").game().level(), 1);
}

/// A button from an earlier screen does nothing on a later one.
#[test]
fn a_stale_press_is_ignored() {
    let mut app = on_a_page(scene(&["W B"]).game);
    let pause = app.page_view().controls.remove(0);
    assert_eq!(pause.label, "Pause");
    app.press_control(&pause.id, Default::default());
    app.press_control(&pause.id, Default::default());
    assert!(app.is_paused());
}

/// Restart puts the level's clock back, and asks first if that would remove towers.
#[test]
fn restart_asks_in_a_siege() {
    let mut app = on_a_page(scene(&["W B"]).game);
    assert_eq!(app.frames(12).meter("Played").unwrap(), "0:00.2");
    assert_eq!(app.press_listed("Restart").frames(1).meter("Played").unwrap(), "0:00.0");

    let mut app = on_a_page(Game::new(&crate::Pack::load("siege").unwrap(), 0));
    app.frames(1).keys("!").keys("n").frames(5).press_listed("Restart").frames(30);
    assert_eq!(app.meter("Wave").unwrap(), "1/6");
    assert!(app.page_view().question.unwrap().contains("lose your towers"));
    assert_eq!(app.press_listed("Restart").frames(1).meter("Wave").unwrap(), "0/6");
}

/// Leaving full speed asks first and says what it costs. Speed stays within its range.
#[test]
fn changing_the_speed_warns_first() {
    for (label, end) in [("Slower", 50), ("Faster", 150)] {
        let mut app = on_a_page(scene(&["W B"]).game);
        assert!(app.press_listed(label).page_view().question.unwrap().contains("medals"));
        assert!(app.context.store.options().speed.is_full());
        for _ in 0..12 {
            app.frames(30).press_listed(label);
        }
        assert_eq!(app.context.store.options().speed, Percent(end));
    }
}

/// The hero can be changed on any level, and is kept when the level is.
#[test]
fn the_hero_can_be_changed() {
    let mut app = on_a_page(scene(&["W B"]).game);
    for label in ["Dungeon", "Knight", "3", "Wizard", "2"] {
        app.press_listed(label);
    }
    assert_eq!((app.game().level(), app.game().world().wizard.hero), (2, crate::Hero::Wizard));
}

/// Only a level with a time limit or gold has a meter for it.
#[test]
fn meters_suit_the_level() {
    let mut app = on_a_page(scene(&["W B"]).game);
    assert_eq!(app.meter("Bricks left").unwrap(), "1");
    assert_eq!(app.meter("Time left").or(app.meter("Gold left")), None);
    app.press_listed("Gold");
    assert!(app.meter("Time left").is_some());
    assert!(app.meter("Gold left").is_some());
}
