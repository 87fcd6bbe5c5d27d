//! The clipboard and dropped files.

use crate::desktop::{Desktop, wait_until};
use crate::picture::Picture;
use crate::with_level;

fn at_the_share_page() -> Desktop {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    desktop.xdotool("key Escape");
    desktop.click(desktop.text("Share"));
    desktop
}

/// Writes a level with 3 bricks. The level that is being played has 1.
fn write_other_level(desktop: &Desktop) -> String {
    desktop.sandbox.write_level("other level.txt", "W BBB E");
    desktop.sandbox.0.join("other level.txt").display().to_string()
}

/// After "Copied", a program that first asks which formats there are can paste the code.
#[test]
#[ignore = "needs Xvfb"]
fn other_programs_can_paste_a_copied_code() {
    let mut desktop = at_the_share_page();
    desktop.click(desktop.text("This level"));
    desktop.click(desktop.text("Copy the code"));
    desktop.text("Copied");
    let paste = |format| {
        String::from_utf8(desktop.tool(&format!("xclip -o -selection clipboard -t {format}")))
            .unwrap()
    };
    wait_until("text is on offer", || paste("TARGETS").lines().any(|name| name == "UTF8_STRING"));
    assert_eq!(paste("UTF8_STRING"), desktop.sandbox.run("share a.txt", "").out.trim());
    assert_eq!(paste("image/png"), "");
    // The game can paste its own code, too.
    desktop.click(desktop.text("Open a code"));
    desktop.text("A shared game");
    desktop.close();
}

/// Without XWayland the game cannot tell whether a copy worked, so it suggests saving a file.
#[test]
#[ignore = "needs Xvfb"]
fn copying_says_only_what_is_true() {
    let mut desktop = at_the_share_page();
    desktop.click(desktop.text("This level"));
    desktop.click(desktop.text("Copy the code"));
    desktop.text(if desktop.is_weston() { "If pasting fails" } else { "Copied" });
    desktop.close();
}

/// "Open a code" opens the file whose path has been copied.
#[test]
#[ignore = "needs Xvfb"]
fn a_copied_path_is_opened() {
    let mut desktop = at_the_share_page();
    let path = write_other_level(&desktop);
    desktop.sandbox.write("clipboard", &path);
    let _owner = desktop.spawn("xclip -quiet -selection clipboard clipboard");
    wait_until("it is copied", || desktop.tool("xclip -o -selection clipboard") == path.as_bytes());
    desktop.click(desktop.text("Open a code"));
    desktop.wait_for_sprites("brickwall", 3);
    desktop.close();
}

fn is_wine() -> bool {
    std::env::var("GREMLINS_LAUNCHER").is_ok_and(|name| name.ends_with("wine"))
}

/// Drags `path` from a small Tk window to the game, until the game shows the result. A drop is lost
/// if it comes before the game has answered the drag.
fn drop_until(desktop: &Desktop, path: &str, has_result: impl Fn(&Picture) -> bool) {
    // On X11 miniquad takes a drop only as a plain path.
    let (kind, data) =
        if is_wine() { ("DND_Files", format!("{{{path}}}")) } else { ("DND_Text", path.into()) };
    let script = format!(
        "package require tkdnd; wm title . Files; wm geometry . 100x100+20+100
         tkdnd::drag_source register . {kind}
         bind . <<DragInitCmd>> {{list copy {kind} {{{data}}}}}"
    );
    desktop.sandbox.write("files.tcl", &script);
    let _files = desktop.spawn("wish files.tcl");
    desktop.xdotool("search --sync --onlyvisible --name ^Files$");
    desktop.wait_for("the drop has its result", |picture| {
        let is_done = has_result(picture);
        if !is_done {
            let moves = [90, 110, 500, 510, 520].map(|x| format!("mousemove {x} 170 sleep 0.2"));
            desktop.xdotool(&format!(
                "mousemove 70 170 mousedown 1 {} mouseup 1 sleep 1",
                moves.join(" ")
            ));
        }
        is_done
    });
}

/// A dropped file is opened. On Windows, a dropped folder gives a message and not a panic.
#[test]
#[ignore = "needs Xvfb"]
fn a_dropped_file_is_opened() {
    let mut desktop = with_level("W   B E");
    desktop.start("a.txt");
    desktop.xdotool("windowmove --sync WINDOW 300 50");
    let path = write_other_level(&desktop);
    drop_until(&desktop, &path, |picture| picture.find_sprites("brickwall").len() == 3);
    if is_wine() {
        desktop.sandbox.write("folder/note", "");
        let path = desktop.sandbox.0.join("folder").display().to_string();
        drop_until(&desktop, &path, |picture| picture.find_text("cannot be opened").is_some());
    }
    desktop.close();
}
