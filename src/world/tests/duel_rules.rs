//! Rules that the duel uses, and that any pack can use: the bow, aiming at any angle, darkness,
//! wall traps, locked doors, and more kinds of enemy.

use super::*;
use serde_json::Value;

const ROOM: [&str; 5] = ["W      ", "       ", "       ", "       ", "       "];

/// Builds a scene with hearts and mouse aim. `d` is an enemy of the given breed.
fn dummy_scene(drawing: &[&str], mut breed: Value, mut settings: Value) -> Scene {
    breed["sprite"] = json!("imp");
    for (key, value) in [("moves", json!("stand")), ("health", json!(5))] {
        breed.as_object_mut().unwrap().entry(key).or_insert(value);
    }
    settings["breeds"] = json!({"dummy": breed});
    settings["legend"] = json!({"d": "dummy", "i": "torch", "s": "spike_wall", "F": "fire_wall", "L": "locked_door"});
    settings["hearts"] = json!(9);
    settings["mouse_aim"] = json!(true);
    rich_scene(drawing, settings)
}

fn pointing_at(column: usize, row: usize) -> String {
    let Point { x, y } = at(column, row).middle();
    format!("point {x} {y}; 1 at_pointer fire; 60")
}

/// An arrow hits each enemy in its line once, and a fireball only the first.
#[test]
fn an_arrow_pierces() {
    for (hero, healths) in [("ranger", [3, 3, 5]), ("wizard", [3, 5, 5])] {
        let mut scene = dummy_scene(&["W dd Bd"], json!({}), json!({"hero": hero, "attack": 2}));
        assert_eq!(scene.run("1 fire; 60").healths(), healths, "{hero}");
    }
}

/// An arrow is twice as quick as a fireball, and does not stop slime.
#[test]
fn an_arrow_passes_slime() {
    let mut scene = dummy_scene(&["W        "], json!({}), json!({"hero": "ranger"}));
    scene.throw(at(6, 0), Direction::Left).run("1 fire; 14");
    assert_eq!((scene.fireballs[0].position, scene.slimes.len()), (at(6, 0), 1));
}

/// A shot aimed at the pointer hits an enemy there, at every angle, and misses one to the side.
#[test]
fn a_shot_goes_to_the_pointer() {
    for hero in ["wizard", "ranger"] {
        for (column, row) in [(6, 0), (6, 1), (5, 3), (4, 4), (1, 4), (0, 4)] {
            let mut drawing = ROOM.map(String::from);
            drawing[row].replace_range(column..=column, "d");
            let drawing: Vec<_> = drawing.iter().map(String::as_str).collect();
            let mut scene = dummy_scene(&drawing, json!({}), json!({"hero": hero}));
            assert_eq!(
                scene.run(&pointing_at(column, row)).healths(),
                [4],
                "{hero} at {column}, {row}"
            );
            assert_eq!(scene.run(&pointing_at(row + 2, column)).healths(), [4]);
        }
    }
}

/// No shot slips between two walls that meet at a corner, or leaves the map, wherever the pointer is.
#[test]
fn a_slanting_shot_stops_at_walls() {
    let mut scene = dummy_scene(
        &["W X", "  X", "XX ", "   d"],
        json!({}),
        json!({"hero": "ranger", "wizard_cooldown": 0}),
    );
    assert_eq!(scene.run(&pointing_at(3, 3)).healths(), [5]);
    let mut random = Random::new(0);
    for _ in 0..300 {
        let [x, y] = [(); 2]
            .map(|()| random.pick([-32768, -90, 0, 29, 30, 31, 77, 32767].into_iter()).unwrap());
        scene.run(&format!("point {x} {y}; 1 at_pointer fire dash frost"));
    }
    assert!(scene.run("20").fireballs.is_empty());
    assert_eq!(scene.healths(), [5]);
}

/// The sword's arc is centred on the pointer.
#[test]
fn a_sword_swings_at_the_pointer() {
    let mut scene = dummy_scene(&["d  ", " W ", "d d"], json!({}), json!({"hero": "knight"}));
    assert_eq!(scene.run(&pointing_at(2, 2)).healths(), [5, 4, 4]);
}

/// A guard keeps the exit shut, and a hit that is too weak does nothing to it.
#[test]
fn a_guard_must_be_beaten() {
    for (attack, state) in [(2, State::Playing), (3, State::Won)] {
        let guard = json!({"guards": true, "immune_below": 3});
        let mut scene = dummy_scene(&["EW d"], guard, json!({"attack": attack}));
        assert_eq!(scene.run("60 fire; 20 left").game.state(), state);
    }
}

/// A defeated enemy gives its bounty, and a heart or speed. A barrel gives its gold.
#[test]
fn enemies_and_barrels_give_rewards() {
    for (reward, hearts, effect) in [("heart", 10, None), ("speed", 9, Some(Effect::Haste))] {
        let mut scene = dummy_scene(
            &["W dU"],
            json!({"health": 1, "bounty": 7, "gives": reward}),
            json!({"barrel_gold": 2}),
        );
        scene.run("50 fire");
        assert_eq!((scene.game.score(), scene.game.lives(), scene.effect()), (9, hearts, effect));
    }
}

/// An enemy knocks the hero back by `knockback` tiles, or until a wall.
#[test]
fn knockback() {
    for (drawing, column) in [("     W d", 4), ("    XW d", 5)] {
        let mut scene = dummy_scene(&[drawing], json!({"knockback": 3}), json!({}));
        scene.ticks_until("right", |scene| scene.game.lives() < 9);
        assert_eq!(scene.run("40").hero_position(), at(column, 0));
    }
}

/// A lurker stands still until it sees the hero.
#[test]
fn a_lurker_waits() {
    let mut scene = dummy_scene(&["W      d  "], json!({"moves": "lurk", "sight": 4}), json!({}));
    assert_eq!(scene.run("200").gremlins[0].position, at(7, 0));
    assert!(scene.run("30 right; 30").gremlins[0].position.x < at(7, 0).x);
}

/// A spike wall reaches 1 tile and a fire wall 2, in a straight line and not through a wall.
#[test]
fn traps_in_walls() {
    for (drawing, is_hurt) in [
        (&["sW"][..], true),
        (&["s W"], false),
        (&["F W"], true),
        (&["F  W"], false),
        (&["FBW"], false),
        (&["F ", " W"], false),
    ] {
        let mut scene = dummy_scene(drawing, json!({}), json!({}));
        assert_eq!(scene.run("99").game.lives(), 9);
        assert_eq!(scene.run("80").game.lives() < 9, is_hurt, "{drawing:?}");
    }
}

/// One key opens any number of locked doors.
#[test]
fn a_locked_door_needs_the_key() {
    let mut scene = dummy_scene(&["KWLLE"], json!({}), json!({}));
    assert_eq!(scene.run("40 right").hero_position(), at(1, 0));
    assert_eq!(scene.run("10 left; 60 right").game.state(), State::Won);
}

/// With `crates_crush`, a crate crushes any enemy except a guard.
#[test]
fn a_crate_can_crush() {
    for (crushes, guards, is_pushed) in
        [(false, false, false), (true, false, true), (true, true, false)]
    {
        let mut scene =
            dummy_scene(&["WCd "], json!({"guards": guards}), json!({"crates_crush": crushes}));
        assert_eq!(scene.run("5 right; 9").hero_position() == at(1, 0), is_pushed);
        assert_eq!(scene.gremlins.is_empty(), is_pushed);
    }
}

/// On a dark level, the areas around the hero and around torches are lit.
#[test]
fn torches_light_the_dark() {
    let scene = dummy_scene(&["W             i"], json!({}), json!({"darkness": 3}));
    assert_eq!([3, 4, 9, 10].map(|column| scene.is_lit(at(column, 0))), [true, false, false, true]);
}

/// The sword reaches exactly 6 pixels behind the knight, however far away the pointer is.
#[test]
fn the_sword_reaches_a_little_behind() {
    for swing in ["1 fire", "point 400 30; 1 at_pointer fire"] {
        for (behind, health) in [(6, 4), (7, 5)] {
            let mut scene =
                dummy_scene(&[" W ", "   ", " d "], json!({}), json!({"hero": "knight"}));
            scene.gremlins[0].position = at(1, 1).moved(Direction::Left, behind);
            assert_eq!(scene.run(swing).healths(), [health], "{swing}, {behind}");
        }
    }
}

/// A spell does not slip between two walls that meet at a corner.
#[test]
fn a_spell_stops_at_a_corner() {
    for (drawing, bricks) in [(["WX", "XB"], 1), (["W ", " B"], 0)] {
        let mut scene = dummy_scene(&drawing, json!({}), json!({}));
        assert_eq!(scene.run(&pointing_at(1, 1)).bricks(), bricks);
    }
}

/// A shot reports its direction of flight, also when it flies at an angle.
#[test]
fn a_shot_has_a_course() {
    let mut scene = dummy_scene(&ROOM, json!({}), json!({}));
    assert_eq!(scene.run("1 fire").fireballs[0].flight_vector(), Point::new(1, 0));
    let course = scene.run("60; point 110 110; 1 at_pointer fire").fireballs[0].flight_vector();
    assert!(course.x > 0);
    assert_eq!(course.x, course.y);
}

/// A barrel that pays gold never leaves a heart.
#[test]
fn a_barrel_of_gold_leaves_nothing() {
    let mut scene = rich_scene(&["WUUUUUUUUUUUU"], json!({"barrel_gold": 2}));
    assert_eq!(scene.run("400 fire").score, 24);
    assert_eq!(scene.tiles.count(|tile| tile == Tile::Heart), 0);
}

/// Any number of guards make one task.
#[test]
fn guards_make_one_task() {
    let guard = json!({"guards": true});
    let scene = dummy_scene(&["W dd"], guard, json!({}));
    assert_eq!(scene.level.tasks, [Task::BeatGuards, Task::Leave]);
}

/// In a level without enemies, a crate still stops where an enemy would have stopped it.
#[test]
fn a_level_without_enemies_still_stops_crates() {
    for (crush, guards, tile) in
        [(false, false, Tile::Road), (true, false, Tile::Floor), (true, true, Tile::Road)]
    {
        let scene =
            dummy_scene(&["W d"], json!({"guards": guards}), json!({"crates_crush": crush}));
        assert_eq!(scene.level.without_enemies().tiles[cell(2, 0)], tile, "{crush} {guards}");
    }
}

/// On a dark level, a torch lights 4 tiles around it, and an exit lights 2.
#[test]
fn lights_have_their_radius() {
    let scene = dummy_scene(&["W  i  E"], json!({}), json!({"darkness": 3}));
    assert_eq!(
        scene.lights().collect::<Vec<_>>(),
        [(at(0, 0), 60), (at(3, 0), 80), (at(6, 0), 40)]
    );
}
