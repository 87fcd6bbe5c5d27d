//! Tests of the dash at any angle.

use super::*;

const ROOM: [&str; 5] = ["W    ", "     ", "     ", "     ", "     "];

/// Dashes towards the middle of a cell, and waits until the dash is over.
fn dash_towards(drawing: &[&str], is_any_angle: bool, column: usize, row: usize) -> Scene {
    let settings = json!({"mouse_aim": true, "dash_cooldown": 9, "dash_any_angle": is_any_angle});
    let mut scene = rich_scene(drawing, settings);
    let Point { x, y } = at(column, row).middle();
    scene.run(&format!("point {x} {y}; 1 dash at_pointer; 30"));
    scene
}

/// The dash ends on the tile that is about 4 tiles along the line to the pointer.
#[test]
fn a_dash_follows_the_pointer() {
    for (pointer, end) in [((1, 1), (3, 3)), ((8, 2), (4, 1)), ((1, 2), (2, 4)), ((0, 9), (0, 4))] {
        let scene = dash_towards(&ROOM, true, pointer.0, pointer.1);
        assert_eq!(scene.wizard.position, at(end.0, end.1));
        assert!(!scene.wizard.is_moving());
    }
}

/// Without the key, as in older recordings, the dash goes in the closest of 4 directions.
#[test]
fn a_dash_has_four_directions_by_default() {
    assert_eq!(dash_towards(&ROOM, false, 4, 3).wizard.position, at(4, 0));
}

/// The hero slides along a wall, and takes what is on the way.
#[test]
fn a_dash_slides_along_a_wall() {
    let scene = dash_towards(&["WK    "], true, 3, 3);
    assert_eq!(scene.wizard.position, at(3, 0));
    assert!(scene.inventory.has_door_key);
}

/// The hero cannot slip between two walls that meet at a corner, and the dash stays ready.
#[test]
fn a_corner_stops_a_dash() {
    let scene = dash_towards(&["WX   ", "X    ", "     ", "     "], true, 3, 3);
    assert_eq!(scene.wizard.position, at(0, 0));
    assert!(!scene.wizard.dash_timer.is_running());
}

/// The hero is safe for the whole dash, and is drawn on a straight line.
#[test]
fn a_dash_is_safe_and_looks_straight() {
    let settings = json!({"mouse_aim": true, "dash_cooldown": 9, "dash_any_angle": true});
    let mut scene = scene_with(&ROOM, settings);
    scene.run("point 200 200; 1 dash at_pointer");
    for _ in 0..12 {
        scene.run("1");
        let (drawn, _) = scene.wizard.drawn_at(scene.age);
        assert!(drawn.x == drawn.y && !scene.can_be_hurt());
    }
}
