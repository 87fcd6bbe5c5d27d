//! Testing a game from the editor: the inspector, the whole game, rooms, and what Solve says.

use super::editor::editing;
use super::*;
use crate::editor::Editor;
use crate::store::LevelId;
use crate::store::replay::Run;
use crate::world::input::{Input, Key};
use serde_json::Value;

const RIGHT: UiKey = UiKey::Arrow(Right);
const GEM_LINE: &str = "on touch hero: add 1 to gems; remove me";

/// Opens the editor on a game with gems, which has these maps and settings.
fn gem_game(folder: &TempFolder, maps: &[&str], more: Value) -> App {
    let mut config = json!({
        "lives": 3, "size": "fit", "powers": [], "powerups": false, "variables": {"gems": 0},
        "tiles": {"gem": {"sprite": "gold", "triggers": [GEM_LINE]}},
        "legend": {"*": "gem", ".": "floor"}, "levels": vec![json!({}); maps.len()],
    });
    config.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    for (index, row) in maps.iter().enumerate() {
        let (name, wall) = (format!("{index}.txt"), "X".repeat(row.len()));
        folder.write(&name, format!("{wall}\n{row}\n{wall}\n"));
        config["levels"][index]["layout"] = json!(name);
    }
    folder.write("config.json", config.to_string());
    editing(folder, "config.json")
}

fn two_rooms(folder: &TempFolder) -> App {
    let levels = json!([{"triggers": ["whenever hero at 2 1: Goto level 2"]}, {}]);
    gem_game(folder, &["W..", "W*.E"], json!({"levels": levels}))
}

/// Opens the editor on a siege with one wave of enemies that have this health.
fn siege(folder: &TempFolder, health: u32) -> App {
    let group = json!([{"breed": "walker", "health": health}]);
    let mut config = config_with_towers(json!({"arrow": {"damage": 5}}), group);
    config["levels"][0]["siege"]["keep"] = json!(1);
    config["levels"][0]["siege"]["coins"] = json!(20);
    folder.write("a.txt", siege_map(&["W,,,,,,,", "S......K", ",,,,,,,,"]));
    folder.write("config.json", config.to_string());
    editing(folder, "config.json")
}

impl App {
    fn is_in_editor(&self) -> bool {
        (*self.top().screen).as_any().is::<Editor>()
    }

    fn says(&self, words: &str) -> bool {
        self.layout().words.iter().any(|line| line.contains(words))
    }

    /// Lets the solver work for a few frames, and then uses up its time.
    fn solve_briefly(&mut self) -> String {
        self.function(8).frames(14).advance(Duration::from_secs(20));
        self.context.feedback.notice().unwrap().into()
    }
}

/// The inspector shows the variables, and folds the firings of one line into one row.
#[test]
fn the_inspector_shows_variables_and_firings() {
    let folder = TempFolder::new();
    let mut app = gem_game(&folder, &["W**....E"], json!({}));
    assert!(app.function(7).click_on("Inspect").has_text("No trigger has fired yet"));
    assert!(app.hold(RIGHT, 30).has_text(GEM_LINE));
    assert!(app.says("gems: 2") && app.says("lives: 3") && app.says("Gem, 0.2 s ago ×2"));
    assert_eq!(app.game().firings().unwrap().firings[0].cells.len(), 1);
    assert!(!app.function(4).has_text(GEM_LINE));
}

/// The last screen shows the trigger that has ended the game, even if it fired at once.
#[test]
fn the_last_screen_shows_why() {
    let (folder, line) = (TempFolder::new(), "when gems = 0: win");
    let mut app = gem_game(&folder, &["W*E"], json!({"triggers": [line]}));
    assert!(app.function(7).frames(90).has_text(line));
    assert!(app.click_on("Back to the editor").is_in_editor());
}

/// Pausing and stepping work by key, mouse and touch, in a maze and in a siege.
#[test]
fn a_test_play_pauses_and_steps() {
    let folders = [TempFolder::new(), TempFolder::new()];
    for mut app in [gem_game(&folders[0], &["W*E"], json!({})), siege(&folders[1], 100)] {
        let paused_at = app.function(7).frames(5).function(5).game().tick();
        assert_eq!(app.frames(20).game().tick(), paused_at);
        app.function(6).click_on("Next tick").set_touch(true);
        assert_eq!(
            app.frames(60).press_listed("Next tick").frames(20).game().tick(),
            paused_at + 3
        );
        assert_eq!(app.listed().iter().filter(|label| *label == "Pause").count(), 1);
        assert!(app.press_listed("Pause").frames(20).game().tick() > paused_at + 20);
        let left_at = app.input(UiEvent::FocusLost).game().tick();
        assert_eq!(app.frames(20).game().tick(), left_at);
    }
}

/// The log changes nothing in play, and a line that fires all the time stays below a rare one.
#[test]
fn the_log_only_watches() {
    let lines = ["every 0.1 if chance 90: add 1 to score", "when time >= 1: say Hello"];
    let plain = drawn_scene(&["W E", "   ", "   "], json!({"triggers": lines})).game;
    let mut runs = [Run::new(plain.clone()), Run::new(plain.with_firings())];
    for run in &mut runs {
        (0..200).for_each(|_| run.update(Input::default()));
    }
    assert!(runs[0].game().world() == runs[1].game().world());
    assert_eq!(runs[0].outcome(), runs[1].outcome());
    let log = runs[1].game().firings().unwrap();
    assert_eq!(log.firings.iter().map(|it| &*it.text).collect::<Vec<_>>(), [lines[1], lines[0]]);
}

/// The whole game has its title, result pages and ending. It saves nothing, and keeps the editor.
#[test]
fn the_whole_game_can_be_tested() {
    let folder = TempFolder::new();
    let screens = json!({"title": {"text": "Dig deep"}, "ending": {"heading": "All done"}});
    let mut app = gem_game(&folder, &["W*E", "W.E"], json!({"screens": screens}));
    assert!(app.input(UiEvent::Shortcut('p')).click_on("The whole game").has_text("Dig deep"));
    let first = LevelId::of(&app.game().world().level);
    assert!(app.press(SPACE).hold(RIGHT, 30).frames(90).has_text("Level won!"));
    assert!(!app.has_text("Share"));
    app.click_on("Again").hold(RIGHT, 30).frames(90).click_on("Next level");
    assert!(app.hold(RIGHT, 30).frames(90).click_on("The ending").frames(60).has_text("All done"));
    assert!(app.click_on("Back to the editor").is_in_editor());
    assert!(app.context.store.best_time_by_assist(first, false).is_none());
}

/// Restarting a puzzle in a test play does not close the editor.
#[test]
fn a_restart_stays_in_the_test_play() {
    let folder = TempFolder::new();
    let mut app = gem_game(&folder, &["W*.E"], json!({"undo": true}));
    let start = app.function(7).wizard();
    app.press(RIGHT).frames(20).press(UiKey::Character('r'));
    assert_eq!(app.frames(2).wizard(), start);
    assert!(app.press(UiKey::Escape).is_in_editor());
}

/// A test play and the solver both follow `go to level`, and the win can be watched.
#[test]
fn rooms_can_be_tested_and_solved() {
    let folder = TempFolder::new();
    let mut app = two_rooms(&folder);
    assert_eq!(app.function(7).hold(RIGHT, 25).game().level(), 2);
    assert!(app.press(UiKey::Escape).function(8).wait_for_solver().has_text("It ends on level 2."));
    assert!(!app.click_on("Watch the win").frames(200).is_in_editor());
    assert!(app.press(UiKey::Escape).is_in_editor());
}

/// A recording that only walks into a later room is not a win.
#[test]
fn a_later_room_is_not_a_win() {
    let folder = TempFolder::new();
    let mut app = two_rooms(&folder);
    assert!(!app.function(7).hold(RIGHT, 25).session().run.recording().is_won());
    assert!(app.frames(2).hold(RIGHT, 40).session().run.recording().is_won());
}

/// Solve gives a siege's stars and towers.
#[test]
fn solve_describes_a_won_siege() {
    let folder = TempFolder::new();
    let mut app = siege(&folder, 100);
    assert!(app.function(8).wait_for_solver().has_text("3 of 3 stars. Towers at the end: "));
    assert!(app.has_text("Arrow ×"));
}

/// A solver that fails says which wave it reached, or how much of the goal.
#[test]
fn solve_says_how_far_it_got() {
    let folder = TempFolder::new();
    let words = siege(&folder, 10_000).solve_briefly();
    assert!(words.contains("The best try reached wave 1"), "{words}");
    let words = gem_game(&folder, &["W**E"], json!({"win_requires": "gems >= 3"})).solve_briefly();
    assert!(words.contains("The best try got to column") && words.contains("2/3"), "{words}");
}

/// On the largest map, undo keeps fewer copies of the game, which would otherwise take 700 MB.
#[test]
fn undo_is_limited_by_memory() {
    let map = square_map(128, '*', &[('W', 0, 0), ('E', 127, 127)]);
    let config = json!({"undo": true, "tiles": {"earth": {}}, "legend": {"*": "earth"}});
    let mut run = Run::new(drawn_scene(&map.lines().collect::<Vec<_>>(), config).game);
    for key in [Key::Down, Key::Up].repeat(200) {
        (0..10).for_each(|_| run.update(Input::holding(&[key])));
    }
    assert!((100..300).contains(&(0..400).filter(|_| run.undo()).count()));
}
