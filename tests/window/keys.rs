//! Keyboard tests. A number given to `xdotool key` is a physical key, whatever the layout is.

use crate::desktop::{Desktop, wait_until};
use crate::with_level;

const W: u32 = 25;
const A: u32 = 38;
const S: u32 = 39;
const D: u32 = 40;
const F: u32 = 41;
const Y: u32 = 29;
const Z: u32 = 52;

fn assert_keys_go_by_their_places(layouts: &[&str]) {
    let mut desktop = with_level("W   B E");
    for layout in layouts {
        desktop.tool(&format!("setxkbmap {layout}"));
        desktop.start("a.txt --record run.json");
        desktop.xdotool(&format!("key --delay 200 {W} {A} {S} {F}"));
        desktop
            .xdotool(&format!("keydown {D} keydown {W} sleep 0.2 keyup {W} sleep 0.2 keyup {D}"));
        desktop.wait_for("the wizard has stopped at the brick", |picture| {
            picture.find_sprites("wizard1").first().is_some_and(|&(x, _)| x > 40)
        });
        desktop.xdotool("sleep 0.2");
        desktop.close();
        let mut held = desktop.held_keys("run.json");
        assert_eq!(held.last().unwrap(), "", "{layout}");
        held.retain(|keys| !keys.is_empty());
        assert_eq!(held[..4], ["up", "left", "down", "frost"], "{layout}");
        assert!(held.join(",").contains("right up,right"), "{layout}: {held:?}");
    }
}

/// The keys in the WASD and F positions do the same on every layout, even when two are held.
#[test]
#[ignore = "needs Xvfb"]
fn keys_go_by_their_places() {
    assert_keys_go_by_their_places(&["fr", "de"]);
}

/// Keys also work by position on layouts with no Latin letters, where miniquad cannot name them.
#[test]
#[ignore = "needs Xvfb"]
fn non_latin_keys_go_by_their_places() {
    assert_keys_go_by_their_places(&["ru", "gr", "il", "ru,us"]);
}

/// Keys also work by position on Dvorak, where some of them type punctuation.
#[test]
#[ignore = "needs Xvfb"]
fn dvorak_keys_go_by_their_places() {
    assert_keys_go_by_their_places(&["us -variant dvorak"]);
}

fn assert_undo_and_save_work(layout: &str, undo: u32) {
    let mut desktop = with_level("W   B E");
    desktop.tool(&format!("setxkbmap {layout}"));
    desktop.start("edit a.txt");
    desktop.xdotool("key Delete Right Delete");
    desktop.xdotool(&format!("keydown Control_L key {undo} {S} keyup Control_L"));
    wait_until("one erased tile is saved", || {
        desktop.read("a.txt").lines().skip(2).any(|row| row.contains("X X"))
    });
    desktop.close();
}

/// Ctrl+Z and Ctrl+S are the keys that type those letters.
#[test]
#[ignore = "needs Xvfb"]
fn shortcuts_go_by_their_letters() {
    assert_undo_and_save_work("fr", W);
    assert_undo_and_save_work("de", Y);
}

/// On a layout with no Z or S, the shortcuts use the keys in those positions.
#[test]
#[ignore = "needs Xvfb"]
fn non_latin_shortcuts_go_by_their_places() {
    assert_undo_and_save_work("ru", Z);
}

/// Two taps in quick succession both reach the game, the second on the next tile.
#[test]
#[ignore = "needs Xvfb"]
fn a_quick_turn_is_kept() {
    let mut desktop = Desktop::new();
    let stone = "X".repeat(36) + "\n";
    let map = format!("{stone}{:X<36}\n{:X<36}\n{}", "XW  XP", "XXEX", stone.repeat(30));
    desktop.sandbox.write("a.txt", &map);
    desktop.start("a.txt");
    desktop.xdotool("key --delay 60 Right Down");
    desktop.text("You win");
    desktop.close();
}

/// Direction keys and Esc do not close the results screen, and Space plays again.
#[test]
#[ignore = "needs Xvfb"]
fn the_results_outlast_steering_and_escape() {
    let mut desktop = with_level("WE");
    desktop.start("a.txt");
    desktop.xdotool("key --delay 100 --repeat 8 --repeat-delay 0 Right Up");
    desktop.text("play again");
    desktop.xdotool("key Escape");
    desktop.text("Options");
    desktop.xdotool("key Escape");
    desktop.text("You win");
    desktop.xdotool("key space");
    desktop.sprite("wizard1");
    desktop.close();
}

/// Holding Enter on "Full screen" switches it only once, although the key repeats.
#[test]
#[ignore = "needs Xvfb"]
fn a_held_enter_switches_once() {
    let mut desktop = with_level("W   B E");
    desktop.tool("xset r rate 200 25");
    desktop.start("a.txt");
    desktop.xdotool("key Escape");
    desktop.click(desktop.text("Options"));
    desktop.point_at(desktop.text("Full screen"));
    desktop.xdotool("sleep 0.2 keydown Return");
    let is_on = || desktop.read("home/gremlins/save.json").contains("\"full_screen\": true");
    wait_until("it is on", is_on);
    for _ in 0..40 {
        desktop.xdotool("sleep 0.05");
        assert!(is_on());
    }
    desktop.xdotool("keyup Return");
    desktop.close();
}

/// Opens the editor on a pack called "xad", and presses Space on its name.
fn at_the_name_prompt() -> Desktop {
    let mut desktop = with_level("W   B E");
    let level = r#"{"layout": "a.txt", "wizard_cooldown": 1, "enemy_cooldown": 1}"#;
    let config = format!(r#"{{"name": "xad", "lives": 3, "levels": [{level}]}}"#);
    desktop.sandbox.write("config.json", &config);
    desktop.start("edit config.json");
    desktop.click(desktop.text("Game"));
    desktop.point_at(desktop.text("xad"));
    desktop.xdotool("sleep 0.2 key space");
    desktop
}

fn assert_name_is_saved_as(mut desktop: Desktop, name: &str) {
    desktop.text(name);
    desktop.xdotool("key Return ctrl+s");
    wait_until("the name is saved", || desktop.read("config.json").contains(&format!("{name:?}")));
    desktop.close();
}

/// Space opens a setting with its value, and the caret moves in it.
#[test]
#[ignore = "needs Xvfb"]
fn a_prompt_is_edited_in_the_middle() {
    let desktop = at_the_name_prompt();
    desktop.xdotool("key Home Delete Right b End Left c");
    assert_name_is_saved_as(desktop, "abcd");
}

/// Ctrl+V inserts the clipboard's text at the caret.
#[test]
#[ignore = "needs Xvfb"]
fn a_prompt_takes_the_clipboard() {
    let desktop = at_the_name_prompt();
    desktop.sandbox.write("clipboard", "bc\n");
    let _owner = desktop.spawn("xclip -quiet -selection clipboard clipboard");
    wait_until("it is copied", || desktop.tool("xclip -o -selection clipboard") == b"bc\n");
    desktop.xdotool("key Left ctrl+v");
    assert_name_is_saved_as(desktop, "xabcd");
}
