//! Playing a level: the player's keys, assists, end screens and recordings.

use super::*;
use crate::assets::sound::Sound;
use crate::store::{LevelId, Percent};

fn in_a_lane() -> App {
    playing(scene_with(&["W                  ", "  "], json!({"wizard_cooldown": 0})).game)
}

/// A tap is used exactly once, whether the next frames run no tick or three.
#[test]
fn a_press_is_used_exactly_once() {
    let mut app = in_a_lane();
    app.press(SPACE).advance(Duration::from_millis(1));
    assert_eq!(app.game().tick(), 0);
    app.advance(3 * TICK);
    assert_eq!((app.game().tick(), app.game().world().fireballs.len()), (3, 1));
    assert_eq!(app.context.feedback.sounds, [Sound::Cast]);
}

/// Losing focus pauses the game and releases held keys.
#[test]
fn losing_focus_pauses_and_releases_keys() {
    let mut app = in_a_lane();
    app.input(UiEvent::KeyDown(UiKey::Arrow(Right))).frames(1).input(UiEvent::FocusLost).frames(60);
    assert!(app.is_at_rest());
    assert!(app.game().tick() == 1);
    assert_eq!(app.press(UiKey::Escape).frames(60).wizard(), at(1, 0));
}

/// WASD walks like the arrows, and a direction is held until both of its keys are up.
#[test]
fn wasd_works_like_the_arrows() {
    let mut app = in_a_lane();
    for (letter, place) in [('s', at(0, 1)), ('d', at(1, 1)), ('w', at(1, 0)), ('a', at(0, 0))] {
        assert_eq!(app.hold(UiKey::Character(letter), 10).wizard(), place);
    }
    app.input(UiEvent::KeyDown(UiKey::Arrow(Right))).hold(UiKey::Character('d'), 10).frames(10);
    assert_eq!(app.wizard(), at(2, 0));
}

/// On an end screen Esc opens the menu, behind which the results stay. Auto-repeat does nothing.
#[test]
fn escape_opens_the_menu_over_an_end_screen() {
    let mut app = playing(scene(&["WE"]).game);
    app.hold(UiKey::Arrow(Right), 50).input(UiEvent::KeyRepeat(SPACE)).frames(5);
    assert!(app.has_text("You win"));
    assert!(app.has_text("menu"));
    assert!(app.press(UiKey::Escape).frames(5).has_text("Options"));
    assert!(app.press(UiKey::Escape).frames(5).has_text("You win"));
    assert!(!app.has_text("Options"));
}

/// Steering that goes on past the end, by taps or by auto-repeat, leaves the results on the screen. Any
/// other key plays again at once, and so does a direction after a second's rest.
#[test]
fn steering_does_not_dismiss_an_end_screen() {
    for (rest, key) in [(0, SPACE), (0, UiKey::Character('x')), (61, UiKey::Arrow(Up))] {
        let mut app = playing(scene_with(&["WG"], json!({"lives": 1})).game);
        for button in [UiKey::Arrow(Up), UiKey::Character('a')].repeat(10) {
            app.hold(button, 5).frames(20).input(UiEvent::KeyRepeat(UiKey::Arrow(Down))).frames(1);
            app.input(UiEvent::KeyUp(UiKey::Arrow(Down)));
            assert_eq!(app.game().level(), 1);
            assert!(app.game().tick() < 40 || app.has_text("Game over"));
        }
        assert!(!app.frames(rest).press(key).frames(1).has_text("Game over"), "{key:?}");
    }
}

/// Aiming with a mouse button that is still held does not dismiss an end screen.
#[test]
fn aiming_does_not_dismiss_an_end_screen() {
    let mut app = playing(scene_with(&["WE"], json!({"mouse_aim": true})).game);
    app.input(UiEvent::MouseDown(Mouse::Left, Point::new(700, 30))).hold(UiKey::Arrow(Right), 60);
    assert!(app.input(UiEvent::PointerMoved(Point::new(30, 600))).frames(2).has_text("You win"));
}

/// A second tap is kept until the next tile, however soon it follows, and the recording replays.
#[test]
fn a_tap_between_tiles_is_kept() {
    for (first, second, end) in
        [(Right, Down, at(2, 2)), (Up, Left, at(0, 0)), (Right, Right, at(3, 1))]
    {
        for ticks in 0..=4 {
            let mut app = playing(scene(&["     ", " W   ", "     "]).game);
            app.hold(UiKey::Arrow(first), ticks).hold(UiKey::Arrow(second), ticks).frames(60);
            assert_eq!(app.wizard(), end, "{first:?}, {second:?}, {ticks} ticks each");
            assert!(app.session().run.recording().verify().is_ok());
        }
    }
}

/// Only the newest tap is kept. Turning back is done at once, and so is not done again.
#[test]
fn one_turn_is_kept() {
    for (taps, end) in [([Right, Down, Up], at(2, 0)), ([Right, Down, Left], at(1, 1))] {
        let mut app = playing(scene(&["     ", " W   ", "     "]).game);
        for way in taps {
            app.hold(UiKey::Arrow(way), 3);
        }
        assert_eq!(app.frames(60).wizard(), end);
    }
}

/// A turn tapped during a dash is taken where the dash ends.
#[test]
fn a_turn_waits_for_the_end_of_a_dash() {
    let mut app = playing(scene_with(&["W      ", "       "], json!({"dash_cooldown": 1})).game);
    app.hold(UiKey::Shift, 1).hold(UiKey::Arrow(Down), 1).frames(60);
    assert_eq!(app.wizard(), at(4, 1));
}

/// A kept turn does not outlive its level, or a pause.
#[test]
fn a_kept_turn_is_forgotten() {
    let turning = || {
        let mut app = in_a_lane();
        app.hold(UiKey::Arrow(Right), 2).hold(UiKey::Arrow(Down), 2);
        app
    };
    let mut app = turning();
    app.act(Action::ToGame(GameRequest::RestartLevel));
    assert_eq!(app.frames(60).wizard(), at(0, 0));
    assert_eq!(turning().press(UiKey::Escape).press(UiKey::Escape).frames(60).wizard(), at(1, 0));
}

/// In a test play, the key that would play again leaves instead, and steering does not.
#[test]
fn a_new_key_ends_a_finished_test_play() {
    let mut app = playing(scene(&["W"]).game);
    app.act(Action::TestPlay(Source::classic(), Box::new(scene(&["WE"]).game)));
    app.input(UiEvent::KeyDown(UiKey::Arrow(Right))).frames(60);
    assert!(app.press(UiKey::Arrow(Up)).has_text("You win"));
    assert!(!app.press(SPACE).has_text("You win"));
    assert!(!app.is_paused());
}

/// Game speed changes only how many ticks run, and marks the best time.
#[test]
fn game_speed_is_the_tick_rate() {
    for (speed, ticks) in [(50, 60), (100, 120), (150, 180)] {
        let mut app = playing(scene(&["W E"]).game);
        app.context.store.change(Change::Speed(Percent(speed)));
        assert!(app.hold(UiKey::Arrow(Right), 120).game().tick().abs_diff(ticks) <= 1);
        let best = app.context.store.best_time(LevelId::of(&app.game().world().level)).unwrap();
        assert_eq!((best.time.0, best.is_assisted), (20, speed != 100));
    }
}

/// Rewinding is off by default. Switched on, it undoes a death, and the time is marked.
#[test]
fn rewinding_undoes_a_death() {
    let mut app = playing(scene(&["EW  G"]).game);
    assert_eq!(app.hold(UiKey::Backspace, 5).game().tick(), 5);
    app.context.store.change(Change::Rewind(true));
    assert_eq!(app.frames(55).game().lives(), 2);
    assert_eq!(app.hold(UiKey::Backspace, 20).game().lives(), 3);
    assert!(app.hold(UiKey::Arrow(Left), 10).has_text("You win"));
    assert!(app.session().run.recording().verify().is_ok());
    assert!(
        app.context.store.best_time(LevelId::of(&app.game().world().level)).unwrap().is_assisted
    );
}

/// A run with any input is kept at a lost life and at quitting; one with none is not.
#[test]
fn runs_with_input_are_kept() {
    let folder = TempFolder::new();
    let kept = || {
        let files = crate::platform::disk::list(&folder.join("replays"));
        files
            .iter()
            .map(|path| crate::store::replay::Recording::load(path).unwrap().verify().unwrap().tick)
            .collect::<Vec<_>>()
    };
    let start = || App::playing(Source::classic(), scene(&["W G"]).game, context(&folder));
    assert!(start().frames(40).input(UiEvent::CloseRequested).has_quit);
    assert!(kept().is_empty());
    let mut app = start();
    app.press(UiKey::Arrow(Up)).frames(40);
    assert_eq!(kept(), [25]);
    app.input(UiEvent::CloseRequested);
    assert_eq!(kept(), [40]);
}

/// A recording that cannot be written is reported in the window for a while, and play goes on.
#[test]
fn a_failed_recording_is_reported() {
    let folder = TempFolder::new();
    let mut app = playing(scene(&["W E"]).game);
    app.context.launch.record = Some(folder.join("gone/run.json"));
    assert!(app.hold(UiKey::Arrow(Right), 30).has_text("cannot record"));
    assert!(app.context.store.record_failure().is_some());
    assert!(!app.frames(600).has_text("cannot record"));
}

/// A direction pressed in the menu and still held on resuming moves the hero.
#[test]
fn a_key_held_through_a_pause_counts() {
    let mut app = in_a_lane();
    app.press(UiKey::Escape).input(UiEvent::KeyDown(UiKey::Arrow(Right))).press(UiKey::Escape);
    assert_eq!(app.input(UiEvent::KeyRepeat(UiKey::Arrow(Right))).frames(10).wizard(), at(1, 0));
}

/// An end screen asks for a key only once it accepts one.
#[test]
fn an_end_screen_asks_for_a_key_when_it_is_ready() {
    let mut app = playing(scene(&["WE"]).game);
    assert!(!app.hold(UiKey::Arrow(Right), 10).frames(29).has_text("any key"));
    assert!(app.frames(1).has_text("any key"));
}

/// An end screen needs no frames until a key comes, and offers no level to restart.
#[test]
fn an_end_screen_rests() {
    let mut app = playing(scene(&["WE"]).game);
    assert!(app.hold(UiKey::Arrow(Right), 50).frames(60).is_at_rest());
    assert!(!app.has_text("fire"));
    assert!(!app.input(UiEvent::FocusLost).has_text("Restart level"));
    assert!(!app.press(UiKey::Escape).press(SPACE).is_at_rest());
}

/// A run in which nothing was pressed does not replace `--record`'s file of one that was played.
#[test]
fn an_empty_run_keeps_the_recording() {
    let folder = TempFolder::new();
    let mut app = playing(scene(&["WE"]).game);
    app.context.launch.record = Some(folder.join("run.json"));
    app.hold(UiKey::Arrow(Right), 20).act(Action::Start {
        source: Source::at("tower".as_ref()).unwrap(),
        level: 1,
        hero: None,
    });
    app.frames(5).input(UiEvent::CloseRequested);
    assert_eq!(
        crate::store::replay::Recording::load(&folder.join("run.json")).unwrap().outcome.state,
        crate::State::Won
    );
}

/// A click attacks and a right click dashes, towards the pointer, and the recording holds where
/// that was. On a classic level the mouse does nothing.
#[test]
fn the_mouse_aims_where_the_level_allows() {
    let drawing = ["     ", "    W", "     "];
    let mut app =
        playing(scene_with(&drawing, json!({"mouse_aim": true, "dash_cooldown": 1})).game);
    assert_eq!(
        app.click(Point::new(105, 400)).frames(1).game().world().fireballs[0].direction,
        Down
    );
    assert_eq!(
        app.input(UiEvent::MouseDown(Mouse::Right, Point::new(0, 70))).frames(20).wizard(),
        at(0, 1)
    );
    assert!(
        app.session()
            .run
            .recording()
            .script
            .lines()
            .any(|line| line.starts_with("point 105 400; 1 fire at_pointer; "))
    );
    assert!(
        playing(scene(&drawing).game)
            .click(Point::new(0, 0))
            .frames(1)
            .game()
            .world()
            .fireballs
            .is_empty()
    );
}

/// A pack that offers two heroes asks first, and the recording holds the answer.
#[test]
fn the_player_picks_a_hero() {
    let folder = TempFolder::new();
    folder.write("a", map(&["W E"]));
    let config = r#"{"hearts": 3, "hero": ["knight", "wizard"], "levels": [{"layout": "a", "wizard_cooldown": 1, "enemy_cooldown": 1}]}"#;
    let source = Source::Config(folder.write("config.json", config));
    let mut app =
        App::playing(source.clone(), Game::new(&source.load().unwrap(), 0), context(&folder));
    assert!(app.has_text("Choose your hero"));
    assert!(!app.click_on("Wizard").is_at_rest());
    let stored = app.session().run.recording().to_json().to_string();
    assert_eq!(
        crate::store::replay::Recording::from_bytes(stored.as_bytes())
            .unwrap()
            .start
            .world()
            .wizard
            .hero,
        crate::Hero::Wizard
    );
}

/// The choice of hero starts on the one that the config names first.
#[test]
fn the_first_hero_is_preselected() {
    for heroes in [["knight", "wizard"], ["wizard", "knight"]] {
        let mut app = playing(scene_with(&["W E"], json!({"hero": heroes})).game);
        let chosen = app.press(UiKey::Enter).game().chosen_hero();
        assert_eq!(chosen.map(crate::Hero::name), Some(heroes[0]));
    }
}
