//! Benchmarks of the editor and of saving. They are here because no screen is public:
//! `cargo test --lib editor_speed -- --ignored --nocapture`, and the same with `saving_speed`.

use super::editor::{CTRL_Z, editing, middle};
use super::*;
use crate::ui::Control;
use std::time::Instant;

type Step<'a> = &'a dyn Fn(&mut App, usize) -> &mut App;

fn time(app: &mut App, what: &str, change: Step) {
    let mut times: Vec<_> = (0..21)
        .map(|round| {
            let start = Instant::now();
            change(app, round).picture();
            start.elapsed()
        })
        .collect();
    times.sort();
    println!("{what}: median {:.1?}, slowest {:.1?}", times[10], times[20]);
}

/// Prints how long each kind of change takes on the largest map, in a pack of ten such maps.
#[test]
#[ignore = "a benchmark"]
fn editor_speed_on_large_maps() {
    let folder = TempFolder::new();
    let rows = format!("W{}E\n", " ".repeat(126)) + &format!("{}\n", "B  X".repeat(32)).repeat(127);
    let level = |number| {
        folder.write(&format!("{number}.txt"), &rows);
        json!({"layout": format!("{number}.txt"), "triggers": ["when hero at 5,5: win"]})
    };
    let levels: Vec<_> = (0..10).map(level).collect();
    let config = json!({"lives": 3, "size": "fit", "wizard_cooldown": 1, "enemy_cooldown": 1, "levels": levels});
    folder.write("config.json", config.to_string());
    let mut app = editing(&folder, "config.json");
    app.type_text("g");
    let mut time = |what, change: Step| time(&mut app, what, change);
    time("a frame", &|app, _| app);
    time("a stroke", &|app, round| app.click(middle(round + 3, 5)));
    time("its undo", &|app, _| app.input(CTRL_Z));
    time("a frame of a drag", &|app, round| match round {
        0 => app.input(UiEvent::MouseDown(Mouse::Left, middle(2, 9))),
        _ => app.input(UiEvent::PointerMoved(middle(round + 3, 9))),
    });
    time("a frame of checking", &|app, round| match round {
        0 => app.input(UiEvent::MouseUp(Mouse::Left, middle(23, 9))),
        _ => app.advance(Duration::from_millis(200)),
    });
    time("a frame of the whole map", &|app, _| app.input(UiEvent::Wheel(Down)));
    time("a frame of resizing", &|app, round| match round {
        0 => app.input(UiEvent::Shortcut('g')),
        _ => app,
    });
}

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
    let mut time = |what, change: Step| time(&mut app, what, change);
    time("a stroke", &|app, round| app.click(middle(round + 3, 0)));
    time("its undo", &|app, _| app.input(CTRL_Z));
    time("the next level", &|app, _| app.press(UiKey::PageDown));
    time("the page of levels", &|app, _| app.tab("Levels"));
    time("the game's page", &|app, _| app.tab("Game"));
    time("a number stepped", &|app, _| {
        let is_number =
            |it: &&Control| it.steps.is_some() && it.value.starts_with(char::is_numeric);
        let field = app.layout().controls.iter().find(is_number).and_then(|it| it.area).unwrap();
        app.click(field.at(field.width + 10, 10))
    });
    time("its undo", &|app, _| app.input(CTRL_Z));
    time("ten frames of checking", &|app, _| app.frames(10));
    assert!(app.has_text("Valid"));
}

/// Prints how long a save holds up its frame, at the end of a run through each whole campaign.
#[test]
#[ignore = "a benchmark"]
fn saving_speed() {
    use crate::store::replay::{Recording, Run};
    for name in ["tower", "dungeon", "siege"] {
        let wins = crate::platform::disk::list(&std::path::Path::new("tests/replays").join(name));
        let wins = wins.iter().map(|file| Recording::load(file).unwrap());
        let win = wins.max_by_key(|win| win.outcome.tick).unwrap();
        let start = Instant::now();
        let mut play = Session::new(Source::at(name.as_ref()).unwrap(), win.start.clone());
        play.run = Run::of(win.start, &win.script);
        println!("{name}: {} ticks, played through in {:.1?}", win.outcome.tick, start.elapsed());
        for has_thread in [true, false] {
            let folder = TempFolder::new();
            let mut context = context(&folder);
            if has_thread {
                context.store = context.store.in_background();
            }
            let mut times = [(); 21].map(|()| {
                context.store.flush();
                let start = Instant::now();
                context.slot.save(play.as_saved_game(&context), &mut context.store);
                start.elapsed()
            });
            times.sort();
            context.store.flush();
            let size = crate::platform::disk::size_of(&folder.join("games"));
            println!("  own thread {has_thread}: median {:.1?}, {size} bytes", times[10]);
            assert!(context.store.is_saving());
            assert!(size > 0);
        }
    }
}
