//! The real window under Xvfb, with real key and mouse events. Plain `cargo test` leaves these
//! out: run `cargo test --test window -- --ignored`, with the packages that `.ci/run` installs.

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod keys;
mod mouse;
mod picture;
mod sharing;

use desktop::{Desktop, wait_until};
use picture::Picture;

const BEIGE: [u8; 3] = [191, 153, 114];
const PANEL: [u8; 3] = [36, 28, 44];

fn with_level(row: &str) -> Desktop {
    let desktop = Desktop::new();
    desktop.sandbox.write_level("a.txt", row);
    desktop
}

/// A 720x720 window opens, real keys blast a brick and win, and the recording shows.
#[test]
#[ignore = "needs Xvfb"]
fn real_keys_win_a_level() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt --record run.json");
    assert!(desktop.tool("xdotool getwindowgeometry WINDOW").ends_with(b"720x720\n"));
    desktop.xdotool("key space keydown Right");
    desktop.text("You win");
    desktop.xdotool("keyup Right");
    desktop.close();
    assert_eq!(desktop.recording("run.json")["outcome"]["state"], "won");

    desktop.start("replay run.json");
    desktop.xdotool("key End");
    desktop.text("You win");
    desktop.close();
}

/// A resized window shows the whole game in its middle, in proportion.
#[test]
#[ignore = "needs Xvfb"]
fn a_resized_window_is_letterboxed() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    desktop.xdotool("windowsize WINDOW 760 360");
    desktop.wait_for("the game is between two black bars", |picture| {
        let places = [(235, 15), (198, 358), (558, 358), (562, 358)];
        picture.size() == (760, 360)
            && places.map(|place| picture.colour(place)) == [BEIGE, [0; 3], PANEL, [0; 3]]
    });
    desktop.close();
}

/// Leaving full screen brings back a window of the size that it had.
#[test]
#[ignore = "needs Xvfb"]
fn leaving_full_screen_restores_the_size() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    desktop.xdotool("windowsize WINDOW 800 720 key Escape");
    desktop.wait_for("it is wider", |picture| picture.size() == (800, 720));
    desktop.click(desktop.text("Options"));
    desktop.click(desktop.text("Full screen"));
    desktop.wait_for("it fills the screen", |picture| picture.size().0 > 1000);
    // The row is elsewhere now, and a resting pointer would choose another.
    desktop.xdotool("mousemove 0 0 sleep 0.5 key Return");
    desktop.wait_for("it is as it was", |picture| picture.size() == (800, 720));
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

/// Losing focus pauses the game and releases a held key, although no key-up event arrives.
#[test]
#[ignore = "needs Xvfb"]
fn losing_focus_pauses_and_releases() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt --record run.json");
    desktop.xdotool("keydown Left sleep 0.3 windowminimize --sync WINDOW sleep 0.3 keyup Left windowactivate --sync WINDOW");
    desktop.text("Back to");
    desktop.xdotool("key Escape");
    desktop.sprite("brickwall");
    desktop.xdotool("sleep 0.3");
    desktop.close();
    let inputs = desktop.recording("run.json")["inputs"].to_string();
    assert!(inputs.contains("left; "), "{inputs}");
}

/// Minimising saves the game, so nothing is lost if the process is then killed.
#[test]
#[ignore = "needs Xvfb"]
fn a_minimised_game_is_saved() {
    let mut desktop = with_level("W   B B E");
    desktop.start("a.txt");
    desktop.xdotool("key space");
    desktop.wait_for_sprites("brickwall", 1);
    desktop.xdotool("windowminimize --sync WINDOW windowactivate --sync WINDOW");
    desktop.text("Back to");
    desktop.signal("KILL");
    desktop.start("classic");
    desktop.xdotool("key Escape");
    desktop.click(desktop.text("Continue"));
    desktop.wait_for_sprites("brickwall", 1);
    desktop.close();
}

/// With the music off, there is silence until a spell is cast. `--mute` plays nothing at all.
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
    desktop.wait_for_sprites("brickwall", 0);
    desktop.close();
    assert!(played().is_empty());

    desktop.start("a.txt");
    wait_until("samples are played", || !played().is_empty());
    assert!(!is_loud());
    desktop.xdotool("key space");
    wait_until("the cast is heard", is_loud);
    desktop.close();
}

fn assert_recording_survives(signal: &str) {
    let mut desktop = with_level("W   B E");
    desktop.start_by("env --default-signal GREMLINS a.txt --record run.json");
    desktop.xdotool("key space");
    desktop.wait_for_sprites("brickwall", 0);
    desktop.signal(signal);
    desktop.wait_for_the_end();
    assert!(desktop.held_keys("run.json").contains(&"fire".into()));
}

/// Ctrl+C in the terminal still writes the recording.
#[test]
#[ignore = "needs Xvfb"]
fn an_interrupted_game_keeps_its_recording() {
    assert_recording_survives("INT");
}

/// After `kill`, or after the terminal closes, the recording is still written.
#[test]
#[ignore = "needs Xvfb"]
fn a_killed_game_keeps_its_recording() {
    assert_recording_survives("TERM");
    assert_recording_survives("HUP");
}

/// Under `nohup`, the game keeps running after its terminal closes.
#[test]
#[ignore = "needs Xvfb"]
fn nohup_is_honoured() {
    let mut desktop = with_level("W   B E");
    desktop.start_by("nohup GREMLINS a.txt");
    desktop.signal("HUP");
    desktop.xdotool("key space");
    desktop.wait_for_sprites("brickwall", 0);
    desktop.close();
}

/// The window has the game's own class, and a gremlin for its icon.
#[test]
#[ignore = "needs Xvfb"]
fn the_window_is_ours() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    assert!(desktop.tool("xprop -id WINDOW WM_CLASS").ends_with(b"\"gremlins\"\n"));
    let icon = desktop.tool("xprop -id WINDOW -f _NET_WM_ICON 32x =$0+ _NET_WM_ICON");
    let [red, green, blue] = Picture::shipped("gremlin").colour((10, 10));
    let skin = format!("0xff{red:02x}{green:02x}{blue:02x}");
    assert!(String::from_utf8(icon).unwrap().contains(&skin));
    desktop.close();
}

/// With no OpenGL there is a message that says so, and no panic.
#[test]
#[ignore = "needs Xvfb"]
fn no_opengl_is_explained() {
    let desktop = Desktop::with_server_options(&["-extension", "GLX"]);
    let result =
        desktop.run("env LIBGL_DRIVERS_PATH=none __EGL_VENDOR_LIBRARY_DIRS=none GREMLINS classic");
    let message = String::from_utf8(result.stderr).unwrap();
    assert_eq!(result.status.code(), Some(1), "{message}");
    assert!(message.contains("OpenGL"), "{message}");
    assert!(!message.contains("panicked"), "{message}");
}

/// Drawing only the changed blocks gives the same picture as a full redraw, even at an odd size.
#[test]
#[ignore = "needs Xvfb"]
fn no_stale_pixel_is_left() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    let resize = |width, height| {
        desktop.xdotool(&format!("windowsize WINDOW {width} {height} sleep 0.5"));
        desktop.wait_for("it is resized", |picture| picture.size() == (width, height));
    };
    let pixels = || desktop.tool("import -window WINDOW -depth 8 rgb:-");
    resize(811, 853);
    desktop.xdotool("key space keydown Right sleep 2 keyup Right key Escape sleep 0.5");
    desktop.xdotool("key End key Left key Return sleep 0.5 key Down key Down sleep 0.5");
    let patched = pixels();
    resize(720, 720);
    resize(811, 853);
    wait_until("the two pictures are the same", || pixels() == patched);
    desktop.close();
}
