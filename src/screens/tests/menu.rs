use super::*;
use crate::pack::built_in::BUILT_IN;
use crate::pack::symbols::TABLE;
use crate::store::Percent;

fn paused() -> App {
    let mut app = playing(scene(&["W    "]).game);
    app.hold(Button::Arrow(Right), 20).press(Button::Escape);
    app
}

/// Esc pauses over the game, the HUD says so, and Esc or Resume goes on.
#[test]
fn escape_pauses_and_resumes() {
    let mut app = paused();
    assert!(app.frames(30).says("Resume") && app.says("Esc") && app.play.game().tick() == 20);
    assert!(
        app.send(UiEvent::KeyRepeat(Button::Escape)).is_at_rest() && app.volumes().music == 0.0
    );
    assert!(!app.press(Button::Escape).is_at_rest() && app.volumes().music > 0.0);
    assert!(!app.press(Button::Escape).press(Button::Enter).is_at_rest());
}

/// Up from the top wraps round to Quit.
#[test]
fn quit_by_keyboard() {
    assert!(paused().press(Button::Arrow(Up)).press(Button::Enter).has_quit);
    assert!(
        paused()
            .press(Button::End)
            .send(UiEvent::Wheel(Up))
            .send(UiEvent::Wheel(Down))
            .press(SPACE)
            .has_quit
    );
}

/// "Restart level" is an input, so it is in the recording and replays.
#[test]
fn restart_level_replays() {
    let mut app = paused();
    assert_eq!(app.click_on("Restart level").frames(5).wizard(), at(0, 0));
    let recording = app.play.run.recording();
    assert!(
        recording.script.lines().any(|line| line.contains("1 restart"))
            && recording.verify().is_ok()
    );
}

/// Every option changes by mouse or keys, and stays within its range.
#[test]
fn options_change() {
    let mut app = paused();
    app.click_on("Options").click_on("Music").click_on("Full screen").click_on("Assist: rewind");
    app.click_on("← 100%").click_on("Volume of effects");
    let options = app.context.store.options();
    assert!(!options.music && options.full_screen && options.rewind);
    assert_eq!((options.speed, options.volume), (Percent(90), Percent(90)));
    app.send(UiEvent::RowPointed(9));
    for (way, limit) in [(Right, 150), (Left, 50)] {
        for _ in 0..20 {
            app.send(UiEvent::KeyRepeat(Button::Arrow(way)));
        }
        assert_eq!(app.context.store.options().speed, Percent(limit));
    }
    assert_eq!(app.click_on("Sound").volumes().effects, 0.0);
    assert!(app.click_on("Back").says("Resume"));
}

/// A key that is held on a switch switches it once.
#[test]
fn a_held_key_switches_once() {
    for button in [Button::Enter, SPACE, Button::Arrow(Left), Button::Arrow(Right)] {
        let mut app = paused();
        app.click_on("Options").click_on("Full screen").send(UiEvent::KeyDown(button));
        assert!(!app.send(UiEvent::KeyRepeat(button)).context.store.options().full_screen);
    }
}

/// The help page names every way in that the level has, and they all fit on it.
#[test]
fn help_names_every_key() {
    let settings = json!({"mouse_aim": true, "dash_cooldown": 1});
    let mut app = playing(scene_with(&["W"], settings).game);
    app.context.change(Change::Rewind(true));
    app.press(Button::Escape).click_on("How to play");
    for words in ["WASD", "Enter", "E or right click", "Bksp"] {
        assert!(app.says(words), "{words}");
    }
    assert!(!paused().click_on("How to play").says("click"));
}

/// How to play shows the keys, and every row of the symbol table with its sprite and its line.
#[test]
fn help_shows_the_whole_table() {
    let mut app = paused();
    app.click_on("How to play");
    assert!(app.says("WASD"));
    let pages: Vec<_> =
        (0..9).map(|_| (app.picture(), app.press(Button::Arrow(Right))).0).collect();
    for entry in &TABLE[1..] {
        assert!(
            pages
                .iter()
                .any(|page| page.says(entry.help) && !page.places_of(entry.sprite).is_empty()),
            "{}",
            entry.name
        );
    }
    assert!(app.click_on("Esc Back").says("Resume"));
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
    let start = || {
        App::playing(
            Play::new(source.clone(), Game::new(&source.load().unwrap(), 0)),
            context(&folder),
        )
    };
    start().hold(Button::Arrow(Right), 25);
    let mut app = start();
    app.frames(9).press(Button::Escape).click_on("Level select");
    assert!(app.says("0:00.3") && app.says("Level 2") && !app.says("Level 3"));
    let game = app.click_on("Level 2").play.game();
    assert_eq!((game.level(), game.tick()), (2, 0));
    folder.write("1", "broken");
    assert!(app.press(Button::Escape).click_on("Level select").press(Button::Enter).says("error"));
}

/// The title screen starts each built-in pack.
#[test]
fn shipped_campaigns_start_from_the_menu() {
    for built_in in BUILT_IN {
        let mut app = playing(scene(&["W"]).game);
        app.press(Button::Escape).click_exactly(&crate::text::titled(built_in.name));
        let opening = if app.duel.is_some() { "Begin a new match" } else { "Level 1/" };
        assert!(app.play.source == Source::BuiltIn(built_in) && app.frames(1).says(opening));
    }
}
