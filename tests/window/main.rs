//! The real window under Xvfb, with real key and mouse events. Plain `cargo test` leaves these
//! out: run `cargo test --test window -- --ignored`, with the packages that `.ci/run` installs.

#[path = "../common/mod.rs"]
mod common;
mod desktop;

use desktop::{Desktop, wait_until};

const BEIGE: [u8; 3] = [191, 153, 114];
const PANEL: [u8; 3] = [36, 28, 44];

fn with_level(row: &str) -> Desktop {
    let desktop = Desktop::new();
    desktop.sandbox.write_level("a.txt", row);
    desktop
}

/// A 720x720 window opens on beige, real keys blast a brick and win, and the recording shows.
#[test]
#[ignore = "needs Xvfb"]
fn real_keys_win_a_level() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt --record run.json");
    assert!(desktop.tool("xdotool getwindowgeometry WINDOW").ends_with(b"720x720\n"));
    desktop.wait_for_pixel(70, 30, BEIGE);
    desktop.xdotool("key space keydown Right");
    desktop.wait_for_pixel(150, 300, PANEL);
    desktop.xdotool("keyup Right");
    desktop.close();
    assert_eq!(desktop.recording("run.json")["outcome"]["state"], "won");

    desktop.start("replay run.json");
    desktop.xdotool("key End");
    desktop.wait_for_pixel(150, 300, PANEL);
    desktop.close();
}

/// A resized window shows the whole game in its middle, in proportion.
#[test]
#[ignore = "needs Xvfb"]
fn a_resized_window_is_letterboxed() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    desktop.xdotool("windowsize WINDOW 760 360");
    desktop.wait_for_pixel(558, 358, PANEL);
    assert_eq!(
        [desktop.pixel(235, 15), desktop.pixel(198, 358), desktop.pixel(562, 358)],
        [BEIGE, [0; 3], [0; 3]]
    );
    desktop.close();
}

/// In a smaller window, lines one pixel thick blend with their neighbours, and none is dropped.
#[test]
#[ignore = "needs Xvfb"]
fn a_small_window_loses_no_line() {
    let mut desktop = with_level("W   B E");
    desktop.start("edit a.txt");
    desktop.xdotool("windowsize WINDOW 360 360");
    desktop.wait_for_pixel(358, 358, PANEL);
    // The editor's grid, between two tiles of floor. At half the size it shares a pixel with floor.
    assert_eq!([desktop.pixel(29, 15), desktop.pixel(31, 15)], [BEIGE; 2]);
    let darkening = BEIGE[0] - desktop.pixel(30, 15)[0];
    assert!((6..=10).contains(&darkening), "{darkening}, and the whole line gives 16");
    desktop.close();
}

/// On a desktop scaled to 200% the whole game is still there.
#[test]
#[ignore = "needs Xvfb"]
fn a_scaled_desktop_shows_the_whole_game() {
    let mut desktop = with_level("W   B E");
    desktop.sandbox.write("resources", "Xft.dpi: 192\n");
    desktop.tool("xrdb -nocpp -merge resources");
    desktop.start("a.txt");
    assert_eq!([desktop.pixel(70, 30), desktop.pixel(718, 718)], [BEIGE, PANEL]);
    desktop.close();
}

/// Losing focus pauses and lets go of a held key, whose release the window never hears of.
#[test]
#[ignore = "needs Xvfb"]
fn losing_focus_pauses_and_releases() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt --record run.json");
    desktop.xdotool("keydown Left sleep 0.3 windowminimize --sync WINDOW sleep 0.3 keyup Left windowactivate --sync WINDOW");
    desktop.wait_for_pixel(80, 500, PANEL);
    desktop.xdotool("key Escape");
    desktop.wait_for_pixel(70, 30, BEIGE);
    desktop.xdotool("sleep 0.3");
    desktop.close();
    let inputs = desktop.recording("run.json")["inputs"].to_string();
    assert!(inputs.contains("left; "), "{inputs}");
}

/// The mouse works the menu, and an option is saved.
#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_changes_an_option() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    desktop.xdotool("key Escape mousemove --window WINDOW 200 362 click 1 mousemove --window WINDOW 200 218 click 1");
    let save = desktop.sandbox.data_folder().join("save.json");
    wait_until("the music is off", || {
        std::fs::read_to_string(&save).unwrap().contains("\"music\": false")
    });
    desktop.close();
}

/// With the music off there is silence until a cast, which is heard. `--mute` plays nothing at all.
#[test]
#[ignore = "needs Xvfb"]
fn a_cast_is_heard_unless_muted() {
    let mut desktop = with_level("W   B E");
    let capture =
        r#"pcm.!default { type file; slave.pcm { type null }; file "out.raw"; format raw }"#;
    desktop.sandbox.write("alsa.conf", capture);
    desktop
        .sandbox
        .write("home/gremlins/save.json", r#"{"version": 1, "options": {"music": false}}"#);
    let output = desktop.sandbox.0.join("out.raw");
    let played = || std::fs::read(&output).unwrap_or_default();
    let is_loud =
        || played().chunks_exact(2).any(|pair| i16::from_ne_bytes([pair[0], pair[1]]) > 1500);

    desktop.start("a.txt --mute");
    desktop.xdotool("key space");
    desktop.wait_for_pixel(110, 30, BEIGE);
    desktop.close();
    assert!(played().is_empty());

    desktop.start("a.txt");
    wait_until("samples are played", || !played().is_empty());
    assert!(!is_loud());
    desktop.xdotool("key space");
    wait_until("the cast is heard", is_loud);
    desktop.close();
}

/// The whole path of an author, with a real mouse: new pack, draw, try it, save, and play it.
#[test]
#[ignore = "needs Xvfb"]
fn a_pack_is_drawn_saved_and_played() {
    let mut desktop = with_level("W   B E");
    let click = |desktop: &Desktop, x, y| {
        desktop.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"))
    };
    let walk_to_the_exit = |desktop: &Desktop| {
        desktop.xdotool("keydown Right");
        desktop.wait_for_pixel(150, 300, PANEL);
        desktop.xdotool("keyup Right");
    };
    desktop.start("a.txt");
    desktop.xdotool("key Escape");
    click(&desktop, 200, 398); // Level editor
    click(&desktop, 200, 182); // New pack
    desktop.wait_for_pixel(150, 310, BEIGE);
    desktop.xdotool("key b mousemove --window WINDOW 30 50 mousedown 1 mousemove --window WINDOW 230 50 mouseup 1");
    // The window manager holds clicks up, so a key sent straight after one could overtake it.
    wait_until("the bricks are drawn", || desktop.pixel(230, 50) != BEIGE);
    desktop.xdotool("key e");
    click(&desktop, 130, 30);
    wait_until("the exit is drawn", || desktop.pixel(130, 30) != BEIGE);
    desktop.xdotool("key F7");
    walk_to_the_exit(&desktop);
    desktop.xdotool("key Escape key ctrl+s key Escape");
    desktop.wait_for_pixel(80, 500, PANEL);
    desktop.xdotool("key Return");
    desktop.wait_for_pixel(150, 310, BEIGE);
    walk_to_the_exit(&desktop);
    desktop.close();
    let map =
        std::fs::read_to_string(desktop.sandbox.data_folder().join("packs/pack-1/level1.txt"))
            .unwrap();
    let rows: Vec<_> = map.lines().collect();
    assert!(rows[1].starts_with("XW    E ") && rows[2].starts_with("XBBBBBBBBBBB "), "{map}");
}

/// Ctrl+C in the terminal still writes the recording.
#[test]
#[ignore = "needs Xvfb"]
fn an_interrupted_game_keeps_its_recording() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt --record run.json");
    desktop.xdotool("key space");
    desktop.wait_for_pixel(110, 30, BEIGE);
    desktop.interrupt();
    assert!(desktop.recording("run.json")["inputs"].to_string().contains("fire"));
}

/// On a level with mouse aim, a real click casts towards the pointer, behind the wizard's back.
#[test]
#[ignore = "needs Xvfb"]
fn a_real_click_aims() {
    let mut desktop = with_level("B  W  E");
    let level =
        r#"{"layout": "a.txt", "wizard_cooldown": 1, "enemy_cooldown": 1, "mouse_aim": true}"#;
    desktop.sandbox.write("config.json", &format!(r#"{{"lives": 3, "levels": [{level}]}}"#));
    desktop.start("--record run.json");
    desktop.xdotool("mousemove --window WINDOW 10 40 click 1");
    desktop.wait_for_pixel(30, 30, BEIGE);
    desktop.close();
    assert!(desktop.recording("run.json")["inputs"].to_string().contains("fire aim_left"));
}
