use super::*;

fn gold(drawing: &[&str]) -> Scene {
    rich_scene(drawing, json!({}))
}

/// A coloured brick is taken by its own colour only. A bucket gives its colour, and stays.
#[test]
fn colours_take_bricks() {
    let mut scene = gold(&["RWr", " l"]);
    assert_eq!(scene.run("1 right").coloured_bricks_left, 2);
    scene.run("1 left; 1 down; 1 right");
    assert_eq!(
        [cell(0, 0), cell(1, 1), cell(2, 0)].map(|cell| scene.tiles[cell]),
        [Tile::Bucket(Colour::Red), Tile::ColouredBrick(Colour::LightBlue), Tile::Floor]
    );
}

/// A fireball has the colour that he had when he cast it, and meets no other of Gold's tiles.
#[test]
fn fireballs_carry_his_colour() {
    let mut scene = gold(&["RW       lr~"]);
    assert_eq!(scene.run("1 fire; 1 left; 50").coloured_bricks_left, 1);
    assert_eq!(scene.run("1 right; 1 fire; 60; 1 fire; 60").coloured_bricks_left, 0);
    assert_eq!(scene.tiles[cell(11, 0)], Tile::Inverter);
}

/// A key needs orange and an empty hand. A lock needs orange and a key, and uses it up.
#[test]
fn keys_open_locks() {
    let mut scene = gold(&["XkX", "OW#", "XkX"]);
    assert!(!scene.run("1 up").inventory.has_key);
    assert_eq!(scene.run("1 left; 1 right").tiles[cell(2, 1)], Tile::Lock);
    assert!(scene.run("1 up; 1 down").inventory.has_key && scene.tiles[cell(1, 2)] == Tile::Key);
    scene.inventory.colour = Colour::Red;
    assert_eq!(scene.run("1 right").tiles[cell(2, 1)], Tile::Lock);
    assert!(
        !scene.run("1 left; 1 right").inventory.has_key && scene.tiles[cell(2, 1)] == Tile::Floor
    );
}

/// A devil costs a life and stays, for the ball too, but not through a shield.
#[test]
fn a_devil_costs_a_life() {
    assert_eq!(gold(&["WD"]).give(Effect::Shield).run("5 right").game.lives(), 3);
    for hero in ["wizard", "ball"] {
        let mut scene = rich_scene(&["WD"], json!({"hero": hero, "keep_map": true}));
        assert_eq!((scene.run("50 right").game.lives(), scene.tiles[cell(1, 0)]), (2, Tile::Devil));
    }
}

/// An inverter swaps left and right, and a second undoes it.
#[test]
fn inverters_swap_left_and_right() {
    let mut scene = gold(&["~ W~"]);
    assert_eq!(scene.run("1 right; 10 right").place(), at(1, 0));
    assert_eq!(scene.run("1 right; 10 right").place(), at(2, 0));
}

/// Gold waits for the last coloured brick, and its last piece wins.
#[test]
fn the_last_gold_wins() {
    let mut scene = gold(&["$Wl", "X$"]);
    assert_eq!(scene.run("1 left").gold_left, 2);
    assert_eq!(scene.run("1 right; 1 left").game.state(), State::Playing);
    assert_eq!((scene.run("1 down").game.state(), scene.game.score()), (State::Won, 22));
}

/// With both gold and an exit, the exit stays shut until the gold is gone.
#[test]
fn gold_keeps_the_exit_shut() {
    let mut scene = gold(&["WE $"]);
    assert_eq!(scene.run("21 right").game.state(), State::Playing);
    assert_eq!(scene.run("10 left").game.state(), State::Won);
}

/// Each unused second scores, the score carries on, and every 200 points give a life.
#[test]
fn time_scores_and_points_give_lives() {
    let pack = rich_pack(
        &[map(&["W$"]), map(&["W$"])],
        json!({"time_limit": 120, "extra_life_every": 200}),
    );
    let mut scene = Scene::of(&pack, 0);
    assert_eq!((scene.run("90; 1 right").game.score(), scene.game.lives()), (128, 3));
    assert_eq!((scene.run("1; 1 right").game.score(), scene.game.lives()), (257, 4));
    assert_eq!((scene.run("40; 1 any").game.score(), scene.game.lives()), (0, 3));
}

/// Running out of time costs a life, shield or not, and the clock starts afresh.
#[test]
fn time_runs_out() {
    let mut scene = rich_scene(&["W $"], json!({"time_limit": 2}));
    assert_eq!(scene.give(Effect::Shield).ticks_until("", Scene::is_dying), 120);
    assert_eq!(scene.run("30").time_left, Some(Ticks(120)));
    assert_eq!(
        rich_scene(&["W $"], json!({"time_limit": 1, "hearts": 5})).run("130").game.lives(),
        3
    );
}

/// Where the map is kept, a lost life keeps the inventory and score too, but not the colour.
/// Elsewhere, and on a restart, all of it is as loaded.
#[test]
fn a_lost_life_may_keep_the_map() {
    let after_death = |keeps_map| {
        let mut scene = rich_scene(&["OWk", "X ", "XD$"], json!({"keep_map": keeps_map}));
        scene.run("1 left; 1 right; 11 down; 30");
        scene
    };
    let mut kept = after_death(true);
    assert_eq!(
        (kept.place(), kept.game.score(), kept.tiles[cell(2, 0)]),
        (at(1, 0), 5, Tile::Floor)
    );
    assert_eq!(kept.inventory, Inventory { has_key: true, ..Inventory::default() });
    for reset in [kept.run("1 restart"), &mut after_death(false)] {
        assert_eq!(
            (reset.game.score(), reset.inventory.has_key, reset.tiles[cell(2, 0)]),
            (0, false, Tile::Key)
        );
    }
}

/// Where the map is kept, the level's age goes on after a lost life, so that its time is true.
#[test]
fn a_kept_map_keeps_its_age() {
    let mut scene = rich_scene(&["WD"], json!({"keep_map": true}));
    assert_eq!(scene.run("50; 1 right; 30").age, Ticks(51));
    assert_eq!((scene.game.state(), scene.game.lives()), (State::Playing, 2));
}
