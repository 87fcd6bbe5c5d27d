//! Mouse tests. They find what to click on in a screenshot.

use crate::desktop::{Desktop, wait_until};
use crate::picture::TILE;
use crate::with_level;

/// The pointer leaves straight upwards, so that a brush stroke crosses only the border.
const LEAVE_AND_LET_GO: &str =
    "sleep 0.3 mousemove_relative -- 0 -1000 sleep 0.3 mouseup 1 sleep 0.3";

fn with_mouse_aim(row: &str) -> Desktop {
    let desktop = with_level(row);
    let level =
        r#"{"layout": "a.txt", "wizard_cooldown": 1, "enemy_cooldown": 1, "mouse_aim": true}"#;
    desktop.sandbox.write("config.json", &format!(r#"{{"lives": 3, "levels": [{level}]}}"#));
    desktop
}

/// The mouse works in the menu, one notch of the wheel moves one row, and options are saved.
#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_changes_an_option() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    desktop.xdotool("key Escape");
    desktop.click(desktop.text("Options"));
    desktop.click(desktop.text("Music"));
    let is_saved = |option| desktop.read("home/gremlins/save.json").contains(option);
    wait_until("the music is off", || is_saved("\"music\": false"));
    desktop.xdotool("click --repeat 4 --delay 300 5");
    desktop.text("does not shake");
    desktop.close();
}

/// On a level with mouse aim, a click casts towards the pointer, even behind the wizard.
#[test]
#[ignore = "needs Xvfb"]
fn a_real_click_aims() {
    let mut desktop = with_mouse_aim("B  W  E");
    desktop.start("--record run.json");
    desktop.click(desktop.sprite("brickwall"));
    desktop.wait_for_sprites("brickwall", 0);
    desktop.close();
    assert!(desktop.held_keys("run.json").contains(&"fire at_pointer".into()));
}

/// Releasing the button outside the window stops firing, before the pointer comes back.
#[test]
#[ignore = "needs Xvfb"]
fn a_release_outside_the_window_stops_firing() {
    let mut desktop = with_mouse_aim("B  W  E");
    desktop.start("--record run.json");
    desktop.point_at(desktop.sprite("brickwall"));
    desktop.xdotool("mousedown 1");
    desktop.wait_for_sprites("brickwall", 0);
    desktop.xdotool(LEAVE_AND_LET_GO);
    desktop.close();
    assert_eq!(desktop.held_keys("run.json").last().unwrap(), "");
}

/// Releasing the button outside the window stops painting, so the pointer returns without a trail.
#[test]
#[ignore = "needs Xvfb"]
fn a_release_outside_the_window_stops_painting() {
    let mut desktop = with_level("W       E");
    desktop.start("edit a.txt");
    let (x, y) = desktop.sprite("wizard1");
    desktop.xdotool("key b");
    desktop.point_at((x + TILE, y));
    desktop.xdotool("mousedown 1");
    desktop.wait_for_sprites("brickwall", 1);
    desktop.xdotool(LEAVE_AND_LET_GO);
    desktop.point_at((x + 3 * TILE, y));
    desktop.point_at((x + 5 * TILE, y));
    desktop.xdotool("sleep 0.3 key ctrl+s");
    wait_until("it is saved", || desktop.read("a.txt").contains('B'));
    assert!(desktop.read("a.txt").contains("XWB      E"));
    desktop.close();
}

/// An author can make a pack with the mouse, draw a level, test it, save it and play it.
#[test]
#[ignore = "needs Xvfb"]
fn a_pack_is_drawn_saved_and_played() {
    let mut desktop = with_level("W   B E");
    let walk_to_the_exit = |desktop: &Desktop| {
        desktop.xdotool("keydown Right");
        desktop.text("You win");
        desktop.xdotool("keyup Right");
    };
    desktop.start("a.txt");
    desktop.xdotool("key Escape");
    desktop.click(desktop.text("Editor"));
    desktop.click(desktop.text("Make a new game"));
    desktop.click(desktop.text("Close"));
    desktop.wait_for("the map is bare", |picture| picture.find_sprites("exit").len() == 1);
    let (x, y) = desktop.sprite("wizard1");
    desktop.xdotool("key b");
    desktop.point_at((x, y + TILE));
    desktop.xdotool("mousedown 1");
    // The window manager delays clicks, so a move or a key just after one could arrive first.
    desktop.wait_for_sprites("brickwall", 1);
    desktop.point_at((x + 10 * TILE, y + TILE));
    desktop.xdotool("mouseup 1");
    desktop.wait_for_sprites("brickwall", 11);
    desktop.xdotool("key e");
    let exit = (x + 5 * TILE, y);
    desktop.click(exit);
    desktop.wait_for("the exit is drawn", |picture| picture.find_sprites("exit").contains(&exit));
    desktop.xdotool("key F7");
    walk_to_the_exit(&desktop);
    desktop.xdotool("key Escape key ctrl+s key Escape");
    desktop.click(desktop.text("Play"));
    desktop.sprite("wizard1");
    walk_to_the_exit(&desktop);
    desktop.close();
    let mut packs = std::fs::read_dir(desktop.sandbox.0.join("home/gremlins/packs")).unwrap();
    let map =
        std::fs::read_to_string(packs.next().unwrap().unwrap().path().join("level1.txt")).unwrap();
    let rows: Vec<_> = map.lines().collect();
    assert!(rows[1].starts_with("XW    E "), "{map}");
    assert!(rows[2].starts_with("XBBBBBBBBBBB "), "{map}");
}

/// A siege started with real input can be continued after the game is killed.
#[test]
#[ignore = "needs Xvfb"]
fn a_shipped_siege_goes_on_after_a_kill() {
    let mut desktop = Desktop::new();
    desktop.start("siege");
    desktop.text("Start wave 1");
    desktop.xdotool("key 1 key Left key Return key Escape key Escape");
    desktop.click(desktop.text("Start wave 1"));
    let games = desktop.sandbox.data_folder().join("games");
    let is_saved = || {
        let mut files = std::fs::read_dir(&games).into_iter().flatten().flatten();
        files.any(|file| {
            let text = std::fs::read_to_string(file.path()).unwrap_or_default();
            let is_in_place = file.path().extension().is_some_and(|extension| extension == "json");
            is_in_place && text.contains("; wave")
        })
    };
    wait_until("the wave is saved", is_saved);
    desktop.signal("KILL");
    desktop.start("siege");
    desktop.text("Siege, level 1, wave 1");
    desktop.click(desktop.text("Continue it"));
    desktop.text("Paused. You can still build.");
    desktop.close();
}
