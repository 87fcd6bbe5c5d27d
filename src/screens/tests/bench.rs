//! The editor's benchmark. It stands here because no screen is public:
//! `cargo test --lib editor_speed -- --ignored --nocapture`.

use super::editor::{CTRL_Z, editing, middle};
use super::*;
use std::time::Instant;

/// Prints how long each kind of change takes in a pack of 1,000 levels, with its frame.
#[test]
#[ignore = "a benchmark"]
fn editor_speed() {
    let folder = TempFolder::new();
    let levels: Vec<_> =
        (0..1000).map(|n| json!({"name": "A level", "layout": format!("{n}.txt")})).collect();
    for number in 0..1000 {
        folder
            .write(&format!("{number}.txt"), include_str!("../../../resources/presets/rings.txt"));
    }
    let config = json!({"lives": 3, "wizard_cooldown": 1, "enemy_cooldown": 1, "levels": levels});
    folder.write("config.json", format!("{config:#}"));
    let mut app = editing(&folder, "config.json");
    let mut time = |what: &str, deed: &dyn Fn(&mut App, usize) -> &mut App| {
        let mut times: Vec<_> = (0..21)
            .map(|round| {
                let start = Instant::now();
                deed(&mut app, round).picture();
                start.elapsed()
            })
            .collect();
        times.sort();
        println!("{what}: median {:.1?}, slowest {:.1?}", times[10], times[20]);
    };
    time("a stroke", &|app, round| app.click(middle(round + 3, 0)));
    time("its undo", &|app, _| app.send(CTRL_Z));
    time("the next level", &|app, _| app.press(Button::PageDown));
    time("the page of levels", &|app, _| app.click(Point::new(180, 10)));
    time("a number stepped", &|app, _| app.click(Point::new(670, 208)));
    time("its undo", &|app, _| app.send(CTRL_Z));
    time("ten frames of checking", &|app, _| app.frames(10));
    assert!(app.says("Valid") && app.says("Duplicate"));
}
