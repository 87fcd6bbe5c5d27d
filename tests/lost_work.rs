//! Real processes that share a data folder, and are killed. Plain `cargo test` leaves these out:
//! run `cargo test --test lost_work -- --ignored`, with the packages that `.ci/run` installs.

mod common;
#[allow(dead_code, reason = "these tests start their own games, several at a time")]
#[path = "window/desktop.rs"]
mod desktop;
#[allow(dead_code, reason = "only `desktop` needs it")]
#[path = "window/picture.rs"]
mod picture;

use desktop::{Desktop, wait_until};
use std::fs;
use std::process::Child;

const PANEL: [u8; 3] = [36, 28, 44];

/// One running copy of the game. Dropping it kills the process with SIGKILL.
struct Running<'a> {
    desktop: &'a Desktop,
    process: Child,
    window: String,
}

impl<'a> Running<'a> {
    /// Starts the game, and returns once it has the focus and has drawn a frame.
    fn start(desktop: &'a Desktop, args: &str) -> Self {
        let output = |line| String::from_utf8(desktop.tool(line)).unwrap().trim().to_owned();
        let before = output("wmctrl -l");
        let mut command = desktop.sandbox.command(&format!("{args} --mute"));
        let process = command.env("DISPLAY", output("printenv DISPLAY")).spawn().unwrap();
        let mut game = Self { desktop, process, window: String::new() };
        wait_until("the new window has the focus", || {
            let active = output("xdotool getactivewindow").parse().unwrap_or(0_u32);
            game.window = format!("{active:#010x}");
            // For a moment, a closed window may still be reported as the active one.
            !before.contains(&game.window) && output("wmctrl -l").contains(&game.window)
        });
        // A question darkens the bar at the bottom.
        wait_until("a frame is drawn", || game.pixel(2, 718) == PANEL || game.is_asking());
        game
    }

    fn pixel(&self, x: u32, y: u32) -> Vec<u8> {
        let window = &self.window;
        self.desktop.tool(&format!("import -window {window} -crop 1x1+{x}+{y} -depth 8 rgb:-"))
    }

    fn press(&self, keys: &str) {
        self.desktop.tool(&format!("xdotool windowactivate --sync {} key {keys}", self.window));
    }

    /// Whether the editor is showing a question over the middle of the map.
    fn is_asking(&self) -> bool {
        self.pixel(70, 330) == PANEL
    }

    /// Whether the editor is showing a warning over the top of the map.
    fn is_warning(&self) -> bool {
        self.pixel(718, 26) == PANEL
    }

    /// The title screen has a panel where the editor has the map.
    fn is_on_the_title(&self) -> bool {
        self.pixel(2, 60) == PANEL
    }

    fn wait_for_the_end(mut self) {
        wait_until("the game ends", || self.process.try_wait().unwrap().is_some());
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
        // The next window may be given this one's number.
        if !std::thread::panicking() {
            let windows = || String::from_utf8_lossy(&self.desktop.tool("wmctrl -l")).into_owned();
            wait_until("the window has gone", || !windows().contains(&self.window));
        }
    }
}

/// How many bricks each draft has.
fn bricks_in_drafts(desktop: &Desktop) -> Vec<usize> {
    let mut counts = Vec::new();
    for entry in fs::read_dir(desktop.sandbox.data_folder().join("drafts")).into_iter().flatten() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "json") {
            counts.push(fs::read_to_string(path).unwrap_or_default().matches('B').count());
        }
    }
    counts
}

/// An open editor's work is not offered to another. It is offered once that editor closes or is
/// killed.
#[test]
#[ignore = "needs Xvfb"]
fn work_is_offered_only_once_its_editor_has_gone() {
    let desktop = Desktop::new();
    let first = Running::start(&desktop, "edit a.txt");
    first.press("b Return");
    wait_until("the stroke is kept", || bricks_in_drafts(&desktop) == [1]);
    assert!(!Running::start(&desktop, "edit a.txt").is_asking());
    first.press("Right Return Escape Down Return");
    wait_until("the work is put aside", || first.is_on_the_title());

    let second = Running::start(&desktop, "edit a.txt");
    assert!(second.is_asking());
    second.press("Return b Down Return");
    wait_until("the work goes on", || bricks_in_drafts(&desktop) == [3]);
    drop(second);
    assert!(Running::start(&desktop, "edit a.txt").is_asking());
}

/// A warning shows until a failed draft has been written. SIGTERM writes the draft again.
#[test]
#[ignore = "needs Xvfb"]
fn a_failed_draft_is_written_later() {
    let desktop = Desktop::new();
    let drafts = desktop.sandbox.data_folder().join("drafts");
    // A file with the folder's name blocks writing, even for root.
    desktop.sandbox.write("home/gremlins/drafts", "");
    let editor = Running::start(&desktop, "edit a.txt");
    editor.press("b Return Right Return");
    wait_until("it warns", || editor.is_warning());
    fs::remove_file(&drafts).unwrap();
    wait_until("it stops warning", || !editor.is_warning());
    editor.press("Right Return");
    wait_until("every stroke is kept", || bricks_in_drafts(&desktop) == [3]);

    fs::remove_dir_all(&drafts).unwrap();
    desktop.tool(&format!("kill -TERM {}", editor.process.id()));
    editor.wait_for_the_end();
    assert_eq!(bricks_in_drafts(&desktop), [3]);
}

/// A game that is stuck saving holds the lock, and the lock is free as soon as the game is killed.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb"]
fn a_killed_games_lock_is_free_at_once() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    for name in ["first.txt", "second.txt", "third.txt"] {
        sandbox.write_level(name, "WE");
    }
    // The link puts the temporary file outside the data folder, where a pipe can replace it.
    sandbox.write("real.json", "{}");
    fs::create_dir_all(sandbox.data_folder()).unwrap();
    let save = sandbox.data_folder().join("save.json");
    std::os::unix::fs::symlink(sandbox.0.join("real.json"), &save).unwrap();
    let has_saved = |name| fs::read_to_string(&save).unwrap().contains(name);

    let first = Running::start(&desktop, "first.txt");
    desktop.tool(&format!("mkfifo real.json.{}.tmp", first.process.id()));
    first.press("Right");
    wait_until("it is stuck saving its win", || {
        desktop.tool("flock --nonblock home/gremlins/locks/save echo free").is_empty()
    });
    drop(Running::start(&desktop, "second.txt"));
    assert!(has_saved("first.txt"));
    assert!(!has_saved("second.txt"));

    drop(first);
    let _third = Running::start(&desktop, "third.txt");
    assert!(has_saved("first.txt"));
    assert!(has_saved("third.txt"));
}
