//! A puzzle's undo, and its keyboard on which one tap is one step.

use super::*;
use crate::store::replay::Run;
use crate::world::Tile;
use crate::world::input::{Input, Key};

const UNDO: UiKey = UiKey::Character('z');
const RIGHT: UiKey = UiKey::Arrow(Right);

fn puzzle() -> Game {
    rich_scene(&["WC            ", "    "], json!({"undo": true})).game
}

fn verifies(run: &Run) -> bool {
    let recording = run.recording();
    Run::of(recording.start, &recording.script).outcome() == recording.outcome
}

/// A tap of 250 ms moves one tile, and so does each tap that comes during a step.
#[test]
fn one_tap_is_one_tile() {
    let mut app = playing(puzzle());
    assert_eq!(app.hold(RIGHT, 15).frames(60).wizard(), at(1, 0));
    for key in [RIGHT, RIGHT, UiKey::Arrow(Down), UiKey::Arrow(Left)] {
        app.hold(key, 1);
    }
    assert_eq!(app.frames(60).wizard(), at(2, 1));
}

/// A held direction walks on after a delay, and a held undo goes back to the start and stops there.
#[test]
fn held_keys_repeat() {
    let mut app = playing(puzzle());
    assert_eq!(app.hold(RIGHT, 55).frames(20).wizard(), at(5, 0));
    assert_eq!(app.hold(UNDO, 15).wizard(), at(4, 0));
    assert_eq!(app.hold(UiKey::Delete, 100).wizard(), at(0, 0));
}

/// Undo takes back a push but not a bump. It is no assist, and the recording still verifies.
#[test]
fn undo_takes_back_one_move() {
    let mut app = playing(puzzle());
    app.press(RIGHT).press(RIGHT).press(UiKey::Arrow(Up)).frames(40);
    assert_eq!(app.hold(UNDO, 2).wizard(), at(1, 0));
    assert_eq!(app.game().world().tiles[cell(2, 0)], Tile::Crate);
    assert_eq!(app.press(UiKey::Arrow(Down)).frames(20).wizard(), at(1, 1));
    assert!(verifies(&app.session().run));
    assert!(!app.session().is_assisted());
}

/// A run that is rebuilt from its recording, as a saved game is, can undo to the level's start.
#[test]
fn a_loaded_run_can_undo() {
    let mut app = playing(puzzle());
    let recording = app.press(RIGHT).press(RIGHT).frames(30).session().run.recording();
    let mut run = Run::of(recording.start, &recording.script);
    assert_eq!([run.undo(), run.undo(), run.undo()], [true, true, false]);
    assert!(run.game().world() == puzzle().world());
}

/// Only the last 2,000 moves can be taken back, and none from before a restart.
#[test]
fn undo_has_limits() {
    let mut run = Run::new(puzzle());
    for key in [Key::Down, Key::Up].repeat(1010) {
        for _ in 0..10 {
            run.update(Input::holding(&[key]));
        }
    }
    assert_eq!((0..3000).filter(|_| run.undo()).count(), 2000);
    run.update(Input::holding(&[Key::Down]));
    run.update(Input::holding(&[Key::Restart]));
    assert!(!run.undo());
}

/// Any mix of keys, undos and rewinding leaves a recording that verifies.
#[test]
fn undone_runs_verify() {
    for seed in 0..20 {
        let mut run = Run::new(puzzle());
        run.allow_rewinding(true);
        let mut random = crate::world::Random::new(seed);
        for input in random_inputs(seed).take(600) {
            match random.between(0..=40) {
                0 => _ = run.undo(),
                1 => run.rewind(12),
                _ => run.update(input.without(Key::Restart)),
            }
        }
        assert!(verifies(&run), "seed {seed}");
    }
}

/// The HUD and a phone offer undo and a restart, but only on a level that has undo.
#[test]
fn undo_is_shown_where_it_works() {
    let mut app = playing(puzzle());
    assert!(app.has_text("undo"));
    assert!(app.has_text("again"));
    app.set_touch(true);
    assert!(app.listed().contains(&"Undo".into()));
    let mut app = playing(scene(&["W  "]).game);
    assert!(!app.has_text("undo"));
    assert_eq!(app.hold(RIGHT, 10).hold(UNDO, 10).wizard(), at(1, 0));
}
