//! The title screen and its menus.

use super::*;
use crate::pack::built_in::BUILT_IN;
use crate::pack::symbols::TABLE;
use crate::store::Percent;

fn paused() -> App {
    let mut app = playing(scene(&["W    "]).game);
    app.hold(UiKey::Arrow(Right), 20).press(UiKey::Escape);
    app
}

/// Esc pauses over the game, the HUD says so, and Esc or Resume goes on.
#[test]
fn escape_pauses_and_resumes() {
    let mut app = paused();
    assert!(app.frames(30).has_text("Back to"));
    assert!(app.has_text("Esc"));
    assert!(app.game().tick() == 20);
    assert!(app.input(UiEvent::KeyRepeat(UiKey::Escape)).is_at_rest());
    assert!(app.volumes().music == 0.0);
    assert!(!app.press(UiKey::Escape).is_at_rest());
    assert!(app.volumes().music > 0.0);
    assert!(!app.press(UiKey::Escape).press(UiKey::Enter).is_at_rest());
}

/// Up from the top wraps around to Quit.
#[test]
fn quit_by_keyboard() {
    assert!(paused().press(UiKey::Arrow(Up)).press(UiKey::Enter).has_quit);
    assert!(
        paused()
            .press(UiKey::End)
            .input(UiEvent::Wheel(Up))
            .input(UiEvent::Wheel(Down))
            .press(SPACE)
            .has_quit
    );
}

/// "Restart level" is an input, so it is in the recording and replays.
#[test]
fn restart_level_replays() {
    let mut app = paused();
    assert_eq!(app.click_on("Restart level").frames(5).wizard(), at(0, 0));
    let recording = app.session().run.recording();
    assert!(recording.script.lines().any(|line| line.contains("1 restart")));
    assert!(recording.verify().is_ok());
}

/// Every option changes by mouse or keys, and stays within its range.
#[test]
fn options_change() {
    let mut app = paused();
    app.click_on("Options").click_on("Music").click_on("Full screen").click_on("Assist: rewind");
    app.point_at("Assist: game speed").press(UiKey::Arrow(Left)).click_on("Volume of effects");
    let options = app.context.store.options();
    assert!(!options.music);
    assert!(options.full_screen);
    assert!(options.rewind);
    assert_eq!((options.speed, options.volume), (Percent(90), Percent(90)));
    app.point_at("Assist: game speed");
    for (way, limit) in [(Right, 150), (Left, 50)] {
        for _ in 0..20 {
            app.input(UiEvent::KeyRepeat(UiKey::Arrow(way)));
        }
        assert_eq!(app.context.store.options().speed, Percent(limit));
    }
    assert_eq!(app.click_on("Sound").volumes().effects, 0.0);
    assert!(app.click_on("Back").has_text("Back to"));
}

/// A key that is held on a switch switches it once.
#[test]
fn a_held_key_switches_once() {
    for button in [UiKey::Enter, SPACE, UiKey::Arrow(Left), UiKey::Arrow(Right)] {
        let mut app = paused();
        app.click_on("Options").click_on("Full screen").input(UiEvent::KeyDown(button));
        assert!(!app.input(UiEvent::KeyRepeat(button)).context.store.options().full_screen);
    }
}

/// The help page names every key and click that works on the level.
#[test]
fn help_names_every_key() {
    let settings = json!({"mouse_aim": true, "dash_cooldown": 1});
    let mut app = playing(scene_with(&["W"], settings).game);
    app.context.store.change(Change::Rewind(true));
    app.press(UiKey::Escape).click_on("How to play");
    for words in ["WASD", "Enter", "E or right click", "Bksp"] {
        assert!(app.has_text(words), "{words}");
    }
    assert!(!paused().click_on("How to play").has_text("click"));
}

/// How to play is one page. It shows the keys and what is in this game, and nothing else.
#[test]
fn help_shows_only_this_game() {
    let mut app = playing(Game::new(&crate::Pack::from_rows(&["W B G", "T E T"]).unwrap(), 0));
    app.press(UiKey::Escape).click_on("How to play");
    assert!(app.has_text("WASD"));
    let shown = ["stone", "brick", "wizard", "exit", "gremlin", "door"];
    for entry in &TABLE[1..] {
        let has_card = app.layout().controls.iter().any(|it| it.label == entry.title());
        assert_eq!(has_card, shown.contains(&entry.name), "{}", entry.name);
    }
    assert!(app.has_text("It throws slime."));
    assert_eq!(app.click_exactly("Back").layout().title, "Menu");
}

/// Level select lists the levels reached, with best times, and starts a new run.
#[test]
fn level_select_lists_what_was_reached() {
    let folder = TempFolder::new();
    let level =
        |name| format!(r#"{{"layout": "{name}", "wizard_cooldown": 1, "enemy_cooldown": 1}}"#);
    for number in 1..=3 {
        folder.write(&number.to_string(), map(&[&format!("W{}E", " ".repeat(number))]));
    }
    let source = Source::Config(folder.write(
        "config.json",
        format!(r#"{{"lives": 3, "levels": [{}, {}, {}]}}"#, level(1), level(2), level(3)),
    ));
    let start =
        || App::playing(source.clone(), Game::new(&source.load().unwrap(), 0), context(&folder));
    start().hold(UiKey::Arrow(Right), 25);
    let mut app = start();
    app.frames(9).press(UiKey::Escape).click_on("Level select");
    assert!(app.has_text("0:00.3"));
    assert!(app.has_text("Level 2"));
    assert!(!app.has_text("Level 3"));
    let game = app.click_on("2 Level 2").game();
    assert_eq!((game.level(), game.tick()), (2, 0));
    folder.write("1", "broken");
    assert!(
        app.press(UiKey::Escape).click_on("Level select").press(UiKey::Enter).has_text("error")
    );
}

/// The title screen starts each built-in pack.
#[test]
fn shipped_campaigns_start_from_the_menu() {
    for built_in in BUILT_IN {
        let mut app = playing(scene(&["W"]).game);
        app.press(UiKey::Escape).click_exactly(&crate::text::titled(built_in.title));
        let opening = match built_in.name {
            "duel" => "Begin a new match",
            "dungeon" => "Choose your hero",
            _ => "Level 1/",
        };
        assert!(app.source() == Source::BuiltIn(built_in));
        assert!(app.frames(1).has_text(opening));
    }
}
