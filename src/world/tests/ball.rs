use super::{Direction::*, *};
use crate::world::gold::ball::{MIDDLE, RADIUS};

fn ball(drawing: &[&str]) -> Scene {
    rich_scene(drawing, json!({"hero": "ball"}))
}

/// The ball is 15 px wide, moves 2 px per tick by itself, and bounces between floor and ceiling.
#[test]
fn bounces_up_and_down() {
    let mut scene = ball(&[" ", " ", "W"]);
    assert_eq!(scene.run("5 down fire").hero_position(), at(0, 2).moved(Up, 10));
    let heights: Vec<_> = (0..200).map(|_| scene.run("1").hero_position().y).collect();
    assert_eq!(heights.iter().min(), Some(&(at(0, 0).y - 2)));
    assert_eq!(heights.iter().max(), Some(&(at(0, 2).y + 3)));
    assert!(scene.fireballs.is_empty());
}

/// The ball is steered freely, not tile by tile, and flies back from a wall at its side.
#[test]
fn is_steered_freely_and_recoils() {
    let mut scene = ball(&["W "]);
    assert_eq!(scene.run("3 right; 20").hero_position().x, at(0, 0).x + 6);
    scene.ticks_until("right", |scene| scene.hero_position().x == at(1, 0).x + 3);
    assert_eq!(scene.run("9").hero_position().x, at(1, 0).x - 5);
}

/// The ball bounces off a brick that it takes, and takes one brick per bounce.
#[test]
fn takes_one_brick_a_bounce() {
    let mut scene = ball(&["ll", "  ", "W ", "  ", "  ", "$X"]);
    scene.run("4 right").ticks_until("", |scene| scene.score > 0);
    assert_eq!(scene.wizard.bounce, Down);
    assert_eq!(scene.tiles[cell(0, 0)], Tile::Floor);
    assert_eq!(scene.coloured_bricks_left, 1);
}

/// A ball held against a wall enters a 1-tile gap on its first pass, from any starting height.
#[test]
fn finds_a_one_tile_gap() {
    for wait in 0..40 {
        let mut scene = ball(&[" X ", " X ", " X ", "   ", " X ", "WX "]);
        scene.run(&wait.to_string());
        assert!(scene.ticks_until("right", |scene| scene.hero_position().x >= at(2, 0).x) < 80);
    }
}

/// The ball goes through a 1-tile hole if its centre is under the hole. Otherwise it bounces.
#[test]
fn rolls_off_a_corner_into_a_hole() {
    for (steps, goes_through) in [(5, false), (6, true), (15, true), (16, false)] {
        let mut scene = ball(&["   ", "X X", "   ", "   ", "W  "]);
        scene.run(&format!("{steps} right"));
        let went_through = (0..60).any(|_| scene.run("1").hero_position().y < at(0, 1).y);
        assert_eq!(went_through, goes_through, "{steps}");
    }
}

/// The ball wins when its centre is on an open exit.
#[test]
fn wins_on_an_exit() {
    assert_eq!(ball(&["E", "W"]).run("6").game.state(), State::Won);
}

/// After random steering among corners, a released ball still bounces by at least 5 px, which is
/// the free space in one tile.
#[test]
fn never_wedges_in_a_corner() {
    for seed in 0..60 {
        let map = random_map(&mut Random::new(seed), "    X");
        let mut scene = Scene::of(&rich_pack(&[map], json!({"hero": "ball"})), seed);
        for input in random_inputs(seed).take(200) {
            scene.game.update(input);
        }
        let heights: Vec<_> = (0..40).map(|_| scene.run("1").hero_position().y).skip(15).collect();
        assert!(heights.iter().max().unwrap() - heights.iter().min().unwrap() >= 5, "seed {seed}");
    }
}

/// On crowded random maps the ball never enters a wall, never jumps and never stops.
#[test]
fn never_sticks_in_or_slips_through_a_tile() {
    for seed in 0..30 {
        let map = random_map(&mut Random::new(seed), "            XXXBlorORk#~$");
        let mut game = crate::Game::new(&rich_pack(&[map], json!({"hero": "ball"})), seed);
        let mut still_for = 0;
        for input in random_inputs(seed).take(3000) {
            let before = game.world().wizard.position;
            game.update(input);
            let world = game.world();
            let now = world.wizard.position;
            for corner in [(-1, -1), (-1, 1), (1, -1), (1, 1)]
                .map(|(x, y)| Point::new(x * RADIUS, y * RADIUS))
            {
                assert!(!world.tiles[Cell::under(now + MIDDLE + corner)].is_wall(), "seed {seed}");
            }
            assert!(
                now.distance_squared(before) <= 20 || world.events.contains(&Event::LevelBegan),
                "seed {seed}"
            );
            still_for =
                if now.y == before.y && game.state() == State::Playing { still_for + 1 } else { 0 };
            assert!(still_for < 8, "seed {seed}");
        }
    }
}
