use super::{Direction::*, *};

fn room(drawing: &[&str]) -> Scene {
    let breeds = json!({"dummy": {"sprite": "golem", "moves": "stand", "health": 3, "damage": 2}});
    let settings = json!({"hearts": 10, "hero": "knight", "dash_cooldown": 1, "mouse_aim": true, "breeds": breeds, "legend": {"M": "dummy"}});
    rich_scene(drawing, settings)
}

/// The sword hits everything in the half circle in front, but not behind, far away or through a
/// wall.
#[test]
fn the_sword_hits_an_arc() {
    assert_eq!(room(&["MMM ", "MWMM", " MM "]).run("1 fire").healths(), [3, 2, 2, 3, 2, 3, 2, 2]);
    let mut scene = room(&["WXM"]);
    scene.gremlins[0].position.x -= 3;
    assert_eq!(scene.run("1 fire").healths(), [3]);
}

/// The sword does not reach between two walls that meet at a corner, on any diagonal.
#[test]
fn the_sword_stops_at_a_closed_corner() {
    for direction in ["left", "right", "up", "down"] {
        assert_eq!(
            room(&["MXM", "XWX", "MXM"]).run(&format!("1 fire aim_{direction}")).healths(),
            [3; 4]
        );
    }
}

/// The sword knocks an enemy back 2 tiles or to a wall, and waits for the level's cooldown.
#[test]
fn the_sword_knocks_back() {
    assert_eq!(room(&["WM    "]).run("1 fire; 20").gremlins[0].position, at(3, 0));
    let mut cornered = room(&["WM"]);
    assert_eq!(cornered.run("40 fire").healths(), [1]);
    assert_eq!(cornered.gremlins[0].position, at(1, 0));
    assert!(cornered.run("1 fire").gremlins.is_empty());
}

/// The sword breaks bricks and destroys slime, and the knight has no spells.
#[test]
fn the_sword_cuts_bricks_and_slime() {
    let mut scene = room(&["WB", "  "]);
    scene.throw(at(1, 1), Left).run("1 fire frost");
    assert_eq!(scene.bricks(), 0);
    assert!(scene.slimes.is_empty());
    assert!(scene.fireballs.is_empty());
    assert!(scene.frost_bolts.is_empty());
}

/// A hit costs the enemy's damage in hearts, and the hero is then safe for 90 ticks. The game ends
/// at 0 hearts.
#[test]
fn hits_cost_hearts() {
    let mut scene = room(&["WM"]);
    assert_eq!((scene.run("10 right").game.lives(), scene.game.state()), (8, State::Playing));
    assert_eq!([scene.run("82").game.lives(), scene.run("1").game.lives()], [8, 6]);
    assert_eq!(scene.run("310").game.state(), State::GameOver);
}

/// Hearts can exceed the starting 10 and carry over to the next level. A restart gives none twice.
#[test]
fn hearts_are_picked_up() {
    let mut scene =
        Scene::of(&rich_pack(&[map(&["W++E"]), map(&["W+"])], json!({"hearts": 10})), 0);
    assert_eq!((scene.run("30 right").game.lives(), scene.game.level()), (12, 2));
    assert_eq!(scene.run("0; 10 right").game.lives(), 13);
    assert_eq!(scene.run("1 restart").game.lives(), 12);
}

/// The player cannot collect the same hearts again and again by dying on a level that reloads.
#[test]
fn hearts_cannot_be_farmed_by_dying() {
    let mut scene = rich_scene(&["W++D"], json!({}));
    assert!((0..5).all(|_| scene.run("25 right; 40").game.lives() == 3));
}

/// The exit is shut until the hero has the door key, which may be inside a barrel.
#[test]
fn the_door_key_opens_the_exit() {
    for drawing in ["EWK", "EWY"] {
        let mut scene = room(&[drawing]);
        assert_eq!(scene.run("20 left").game.state(), State::Playing);
        assert_eq!(scene.run("40 right fire; 20 left").game.state(), State::Won);
    }
}

/// A barrel breaks at once, and about one in three holds a heart.
#[test]
fn barrels_break() {
    let pack = rich_pack(&[map(&["W U"])], json!({}));
    let left: Vec<_> =
        (0..90).map(|seed| Scene::of(&pack, seed).run("1 fire; 9").tiles[cell(2, 0)]).collect();
    assert!(left.iter().all(|tile| !tile.is_wall()));
    assert!((18..42).contains(&left.iter().filter(|&&tile| tile == Tile::Heart).count()));
}

/// A dash crosses four tiles fast and safely, stops at a wall, and then must cool down.
#[test]
fn a_dash_crosses_four_tiles() {
    let mut scene = room(&["W M   X "]);
    assert_eq!((scene.run("1 dash; 11").hero_position(), scene.game.lives()), (at(4, 0), 10));
    assert_eq!(scene.run("48 dash").hero_position(), at(4, 0));
    assert_eq!(scene.run("1 dash; 30").hero_position(), at(5, 0));
    assert_eq!(
        scene.run("60; 5 dash").wizard.dash_timer,
        Ticks::ZERO,
        "a dash into a wall is not spent"
    );
    assert_eq!(
        super::scene(&["W    "]).run("20 dash").hero_position(),
        at(0, 0),
        "the classic game has none"
    );
}

/// The aim keys direct attacks and dashes, even between tiles, but only on a level with mouse aim.
#[test]
fn aim_overrides_facing() {
    let mut scene = room(&["W  ", "   ", "   "]);
    assert_eq!(scene.run("7 right; 1 dash aim_down; 20").hero_position(), at(1, 2));
    let shot =
        |settings| scene_with(&["W ", "  "], settings).run("2 right; 1 fire aim_down").fireballs[0];
    assert_eq!(shot(json!({"mouse_aim": true})).position, at(0, 0).moved(Down, 4));
    assert_eq!(shot(json!({})).direction, Right);
}

/// Spikes and fire jets warn for half a second, and hurt only while they strike.
#[test]
fn traps_keep_a_visible_rhythm() {
    for drawing in ["W^", "Wf"] {
        let mut scene = room(&[drawing]);
        let phase = |scene: &Scene| scene.trap_phase(cell(1, 0));
        scene.ticks_until("", |scene| phase(scene) == Some(TrapPhase::Striking));
        scene.ticks_until("", |scene| phase(scene) == Some(TrapPhase::Idle));
        scene.ticks_until("right", |scene| phase(scene) == Some(TrapPhase::Warning));
        assert_eq!(scene.ticks_until("", |scene| scene.game.lives() == 9), 30);
    }
}

/// A slamming wall hits a hero who runs straight through. It is safe to pass while it rests.
#[test]
fn a_wall_slams_and_then_rests() {
    assert_eq!(room(&["W   |  "]).run("60 right").game.lives(), 8);
    let mut scene = room(&["W   |  "]);
    scene.run("30 right").ticks_until("", |scene| scene.tiles[cell(4, 0)].is_wall());
    assert_eq!((scene.run("70 right").hero_position(), scene.game.lives()), (at(6, 0), 10));
}

/// A crate is pushed onto bare floor only, and stops shots.
#[test]
fn crates_are_pushed() {
    let mut scene = room(&["WC  "]);
    assert_eq!(scene.run("50 right").hero_position(), at(2, 0));
    assert_eq!(scene.tiles[cell(3, 0)], Tile::Crate);
    for blocked in ["WCC ", "WCM ", "WCE", "WC^"] {
        assert_eq!(room(&[blocked]).run("20 right").hero_position(), at(0, 0), "{blocked}");
    }
    assert_eq!(room(&["WC   "]).throw(at(4, 0), Left).run("40").game.lives(), 10);
}

/// A crate that is being pushed stops a shot, whatever the timing.
#[test]
fn a_moving_crate_is_still_cover() {
    for gap in 0..60 {
        let mut scene = room(&["WC            "]);
        assert_eq!(
            scene.throw(at(6, 0).moved(Right, gap), Left).run("80 right").game.lives(),
            10,
            "{gap}"
        );
    }
}

/// With all features and random keys, nobody enters a wall or leaves the rows and columns.
#[test]
fn invariants_hold_in_a_random_dungeon() {
    let breeds = json!({
        "ogre": {"sprite": "ogre", "moves": "chase", "health": 9, "speed": 3.7, "boss_attack": "charge"},
        "lich": {"sprite": "lich", "health": 9, "speed": 0.3, "boss_attack": "volley", "shot": "ember", "comes_back": true},
        "imp": {"sprite": "imp", "moves": "stand", "health": 5, "shot": "ember"}});
    for seed in 0..24 {
        let map = random_map(
            &mut Random::new(seed),
            &format!("{}XXXXXXXXBCCCUY+^f|TPlrRO~D", " ".repeat(70)),
        );
        let mut settings = json!({"hero": (["knight", "wizard"][seed as usize % 2]), "dash_cooldown": 0.3, "mouse_aim": true,
            "breeds": breeds, "spawns": {"ogre": 6, "lich": 6, "imp": 20}, "spawn_distance": 3, "enemy_cooldown": 1, "keep_map": true});
        settings[["hearts", "lives"][seed as usize / 2 % 2]] = json!(999);
        let mut game = crate::Game::new(&rich_pack(&[map], settings), seed);
        for mut input in random_inputs(seed).take(3000) {
            input.held = input.held.filtered(|key| key != crate::Key::Restart);
            game.update(input);
            let world = game.world();
            for body in
                world.gremlins.iter().map(|enemy| enemy.position).chain([world.wizard.position])
            {
                let under = body.cells_under(Hitbox::Body).map(|cell| world.tiles[cell]);
                assert!(
                    under.iter().all(|&tile| !tile.is_wall() || tile == Tile::Slammed),
                    "seed {seed}"
                );
                assert!(body.x % TILE == 0 || body.y % TILE == 0, "seed {seed}");
            }
        }
    }
}

/// A crate can be pushed across the random pad on any seed, and the pad remains. With `keep_map`,
/// the crate stays where it was left, even on the pad.
#[test]
fn the_random_pad_never_stops_a_crate() {
    let drawing = map(&["WC    ", "XXXXE"]).replace('P', "X");
    let pack = rich_pack(&[drawing], json!({"keep_map": true, "time_limit": 2}));
    for seed in 0..40 {
        let mut scene = Scene::of(&pack, seed);
        assert_eq!(scene.run("20 right; 140").tiles[cell(3, 0)], Tile::Crate, "seed {seed}");
        assert_eq!(scene.game.lives(), 2);
        assert_eq!(scene.run("40 right; 20 down").game.state(), State::Won);
        let is_covered = scene.random_pad == Some(cell(5, 0));
        assert_eq!(scene.tiles.count(|tile| tile == Tile::Pad) == 0, is_covered);
    }
}

/// Each fire jet lights 15 ticks after the one to its left.
#[test]
fn flames_run_along_a_row() {
    let mut scene = rich_scene(&["W  ff"], json!({}));
    let is_lit =
        |scene: &Scene, column| scene.trap_phase(cell(column, 0)) == Some(TrapPhase::Striking);
    scene.ticks_until("", |scene| !is_lit(scene, 3) && !is_lit(scene, 4));
    scene.ticks_until("", |scene| is_lit(scene, 3));
    assert_eq!(scene.ticks_until("", |scene| is_lit(scene, 4)), 15);
}
