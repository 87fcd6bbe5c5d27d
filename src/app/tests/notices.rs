//! What the player is told, and for how long.

use super::*;

fn paused(context: Context) -> App {
    let mut app = App::playing(Source::classic(), scene(&["WE"]).game, context);
    app.press(UiKey::Escape);
    app
}

/// Every line of a long notice is shown in its turn, even while the notice is given again and again.
#[test]
fn a_long_notice_is_shown_whole() {
    let lines: Vec<_> = (1..=30).map(|number| format!("line {number}.")).collect();
    for is_lasting in [false, true] {
        let mut app = paused(Context::new(Store::default(), 0));
        app.context.feedback.say(lines.join("\n"));
        let mut unseen = lines.clone();
        for _ in 0..100 {
            if is_lasting {
                app.context.feedback.warn_until_fixed(&lines.join("\n"));
            }
            let picture = app.picture();
            unseen.retain(|line| !picture.has_text(line));
            app.advance(Duration::from_secs(1));
        }
        assert_eq!(unseen, [""; 0]);
        assert_eq!(app.has_text("(part "), is_lasting);
    }
}

/// A save that fails is reported in the menu, and is tried again automatically.
#[test]
fn a_failed_save_is_shown_and_tried_again() {
    let folder = TempFolder::new();
    let obstacle = folder.write("data", "");
    let mut app = paused(context(&obstacle));
    app.context.store.change(Change::Music(false));
    app.advance(Duration::from_secs(60));
    assert!(app.has_text("Progress is not being saved"));
    std::fs::remove_file(&obstacle).unwrap();
    assert!(app.frames(61).has_text("saved again"));
    assert!(!context(&obstacle).store.options().music);
}

/// A page has the editor and full screen, and only a desktop has a program to quit.
#[test]
fn only_a_desktop_has_quit() {
    for is_desktop in [true, false] {
        let mut app = paused(Context::new(Store::default(), 0));
        app.context.device.is_web_page = !is_desktop;
        assert_eq!(app.has_text("Quit"), is_desktop);
        assert!(app.has_text("Editor"));
        assert!(app.click_on("Options").has_text("Full screen"));
    }
}
