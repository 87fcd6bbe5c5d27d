use super::*;

fn gold(drawing: &[&str]) -> Scene {
    rich_scene(drawing, json!({}))
}

/// Only a hero of the same colour takes a coloured brick. A bucket gives its colour, and stays.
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

/// A fireball keeps the colour that it was cast with. Of the Gold tiles, it takes only bricks.
#[test]
fn fireballs_keep_their_colour() {
    let mut scene = gold(&["RW       lr~"]);
    assert_eq!(scene.run("1 fire; 1 left; 50").coloured_bricks_left, 1);
    assert_eq!(scene.run("1 right; 1 fire; 60; 1 fire; 60").coloured_bricks_left, 0);
    assert_eq!(scene.tiles[cell(11, 0)], Tile::Inverter);
}

/// Taking a key needs orange and no other key. Opening a lock needs orange, and uses up a key.
#[test]
fn keys_open_locks() {
    let mut scene = gold(&["XkX", "OW#", "XkX"]);
    assert!(!scene.run("1 up").inventory.has_key);
    assert_eq!(scene.run("1 left; 1 right").tiles[cell(2, 1)], Tile::Lock);
    assert!(scene.run("1 up; 1 down").inventory.has_key);
    assert_eq!(scene.tiles[cell(1, 2)], Tile::Key);
    scene.inventory.colour = Colour::Red;
    assert_eq!(scene.run("1 right").tiles[cell(2, 1)], Tile::Lock);
    assert!(!scene.run("1 left; 1 right").inventory.has_key);
    assert_eq!(scene.tiles[cell(2, 1)], Tile::Floor);
}

/// A devil costs the wizard or the ball a life, and stays. A shield protects against it.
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
    assert_eq!(scene.run("1 right; 10 right").hero_position(), at(1, 0));
    assert_eq!(scene.run("1 right; 10 right").hero_position(), at(2, 0));
}

/// Gold can be taken only after the last coloured brick. Taking the last piece wins.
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

/// Each unused second scores a point, the score carries over, and every 200 points give a life.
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

/// Running out of time costs a life, even with a shield, and the clock restarts.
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

/// With `keep_map`, a lost life also keeps the inventory and score, but not the colour. Without it,
/// and after a restart, everything is reset.
#[test]
fn a_lost_life_may_keep_the_map() {
    let after_death = |keeps_map| {
        let mut scene = rich_scene(&["OWk", "X ", "XD$"], json!({"keep_map": keeps_map}));
        scene.run("1 left; 1 right; 11 down; 30");
        scene
    };
    let mut kept = after_death(true);
    assert_eq!(kept.hero_position(), at(1, 0));
    assert_eq!(kept.game.score(), 5);
    assert_eq!(kept.tiles[cell(2, 0)], Tile::Floor);
    assert_eq!(kept.inventory, Inventory { has_key: true, ..Inventory::default() });
    for reset in [kept.run("1 restart"), &mut after_death(false)] {
        assert_eq!(reset.game.score(), 0);
        assert!(!reset.inventory.has_key);
        assert_eq!(reset.tiles[cell(2, 0)], Tile::Key);
    }
}

/// With `keep_map`, the level's age continues after a lost life, so that the win time is correct.
#[test]
fn a_kept_map_keeps_its_age() {
    let mut scene = rich_scene(&["WD"], json!({"keep_map": true}));
    assert_eq!(scene.run("50; 1 right; 30").age, Ticks(51));
    assert_eq!((scene.game.state(), scene.game.lives()), (State::Playing, 2));
}
