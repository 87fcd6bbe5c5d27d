use super::{Direction::*, *};

const LANE: &str = "W                                 ";

fn casts_in(scene: &mut Scene, keys: &str, ticks: u32) -> Vec<u32> {
    scene.ticks_with(ticks, keys, |event| matches!(event, Event::Cast(_)))
}

/// A tap casts a fireball. It flies forward at 4 px per tick, starting on the tick it is cast.
#[test]
fn a_fireball_moves_on_the_tick_it_is_cast() {
    let mut scene = scene(&[LANE]);
    assert_eq!(scene.run("0 fire; 1").fireballs[0].position, at(0, 0).moved(Right, 4));
    assert_eq!(scene.run("9").fireballs[0].position, at(2, 0));
}

/// A fireball starts at the wizard's position, even between tiles.
#[test]
fn casts_between_tiles() {
    let mut scene = scene(&["W", " ", " "]);
    assert_eq!(scene.run("2 down; 1 fire").fireballs[0].position, at(0, 0).moved(Down, 10));
}

/// A held key casts once per cooldown. A cooldown rounds to the nearest tick, and is at least 1.
#[test]
fn a_held_key_casts_at_the_cooldown() {
    for (seconds, interval) in
        [(json!(0.3333), 20), (json!(1), 60), (json!(0), 1), (json!(0.03), 2)]
    {
        let mut scene = scene_with(&[LANE], json!({"wizard_cooldown": seconds}));
        assert_eq!(casts_in(&mut scene, "fire", 130), Vec::from_iter((1..=130).step_by(interval)));
    }
}

/// A tap while the mana is low is lost, and not kept for later.
#[test]
fn no_cast_without_mana() {
    assert_eq!(scene(&[LANE]).run("1 fire; 5; 1 fire; 40").fireballs.len(), 1);
}

/// A hit brick shows four images for four ticks each, and is then floor.
#[test]
fn a_brick_crumbles_in_sixteen_ticks() {
    let mut scene = scene(&["WBB"]);
    scene.run("1 fire; 1");
    assert!(scene.fireballs.is_empty());
    for tick in 0..16 {
        assert_eq!(scene.tiles[cell(1, 0)], Tile::Crumbling);
        assert_eq!(scene.crumbling[0].image(), tick / 4);
        assert_eq!(scene.wizard.position, at(0, 0), "a crumbling brick is still a wall");
        scene.run("1 right");
    }
    assert_eq!((scene.tiles[cell(1, 0)], scene.tiles[cell(2, 0)]), (Tile::Floor, Tile::Brick));
    assert_eq!(scene.bricks(), 1);
}

/// A crumbling brick stops more fireballs, and its crumbling does not restart.
#[test]
fn a_second_hit_does_not_restart_the_crumbling() {
    let mut scene = scene_with(&["WB"], json!({"wizard_cooldown": 0}));
    assert_eq!(scene.ticks_until("fire", |scene| scene.tiles[cell(1, 0)] == Tile::Floor), 18);
}

/// A shot ends on the tick that its 10 px box enters a wall, the same in all four directions.
#[test]
fn stone_stops_shots_at_the_same_depth_each_way() {
    for direction in Direction::ALL {
        let mut scene = scene(&["   ", "   ", "   "]);
        scene.throw(at(1, 1).moved(direction, 1), direction).run("6");
        assert_eq!(scene.slimes[0].position, at(1, 1).moved(direction, 25), "flush with the wall");
        let mut deeper = super::scene(&["   ", "   ", "   "]);
        assert!(deeper.throw(at(1, 1).moved(direction, 2), direction).run("6").slimes.is_empty());
    }
}

/// Shots fly over exits, pads and doors.
#[test]
fn shots_fly_over_what_is_not_a_wall() {
    assert_eq!(scene(&["WEPT TB"]).run("1 fire; 30").bricks(), 0);
}

/// Slime breaks nothing and passes through enemies.
#[test]
fn slime_passes_enemies_and_spares_bricks() {
    let mut scene = scene(&["  G    B"]);
    assert_eq!(scene.throw(at(0, 0), Right).run("25").slimes.len(), 1);
    assert_eq!((scene.run("20").slimes.len(), scene.bricks()), (0, 1));
}

/// A fireball or frost bolt that meets slime head-on destroys both, from every distance.
#[test]
fn spells_and_slime_cancel() {
    for (key, gap) in (13..60).flat_map(|gap| [("fire", gap), ("frost", gap)]) {
        let mut scene = scene(&[LANE]);
        scene.throw(at(0, 0).moved(Right, gap), Left).run(&format!("1 {key}; 12"));
        assert!(scene.slimes.is_empty());
        assert!(scene.fireballs.is_empty());
        assert!(scene.frost_bolts.is_empty());
        assert_eq!(scene.game.lives(), 3);
    }
}

/// One fireball hits only one thing: an enemy before slime, and only one of two slimes.
#[test]
fn one_fireball_hits_one_thing() {
    let mut scene = scene(&[LANE]);
    scene.throw(at(9, 0), Left).throw(at(9, 0), Left).run("1 fire; 25");
    assert_eq!((scene.slimes.len(), scene.fireballs.len()), (1, 0));

    let mut scene = super::scene(&["W  G", "XXXX", "XXX "]);
    scene.give(Effect::Freeze).run("1 fire; 10").throw(at(3, 0), Left).run("1");
    assert_eq!((scene.gremlins[0].position, scene.slimes.len()), (at(3, 2), 1));
}

/// Every shot is gone once it has hit something.
#[test]
fn shots_are_removed_after_a_hit() {
    let mut scene = scene_with(&[LANE], json!({"wizard_cooldown": 0}));
    assert!(scene.run("2000 fire frost").fireballs.len() < 170);
    scene.run("200");
    assert!(scene.fireballs.is_empty());
    assert!(scene.frost_bolts.is_empty());
}

/// A frost bolt has its own five-second cooldown, and breaks nothing.
#[test]
fn frost_has_its_own_cooldown() {
    let mut scene = scene(&["W B"]);
    assert_eq!(casts_in(&mut scene, "frost", 610), [1, 301, 601]);
    assert_eq!(scene.bricks(), 1);
    assert_eq!(scene.run("1 fire").fireballs.len(), 1);
}

/// Frost freezes the enemies in the 5 by 5 tiles around the hit, for 4 seconds.
#[test]
fn frost_freezes_five_by_five_for_four_seconds() {
    let mut scene = scene(&["W   XXXG", "XXXXXXXX", "XXGXXXGX", "XXXXGXXX"]);
    scene.ticks_until("frost", |scene| scene.frost_bolts.is_empty());
    let frozen: Vec<_> = scene.gremlins.iter().map(|enemy| scene.is_frozen(enemy)).collect();
    assert_eq!(frozen, [false, true, true, false]);
    assert_eq!(scene.ticks_until("", |scene| !scene.is_frozen(&scene.gremlins[1])), 240);
}

/// A rune freezes every enemy for five seconds, and leaves the wizard's effect alone.
#[test]
fn a_rune_freezes_everyone_for_five_seconds() {
    let mut scene = scene(&["W?XG                    G"]);
    scene.give(Effect::Haste).run("1 fire; 1");
    let before = scene.gremlins.clone();
    assert_eq!(
        scene.ticks_until("", |scene| scene.gremlins[0].position != before[0].position),
        300
    );
    assert_eq!(scene.gremlins[1].position, before[1].position.moved(Left, 1));
    assert_eq!((scene.effect(), scene.tiles[cell(1, 0)]), (Some(Effect::Haste), Tile::Floor));
}

/// Slime that costs a life stays visible. Slime also stays if the hero cannot be hurt yet.
#[test]
fn slime_stays_after_a_hit_that_pauses_the_game() {
    let mut scene = scene(&["W    "]);
    scene.throw(at(2, 0), Direction::Left).ticks_until("", Scene::is_dying);
    assert_eq!(scene.slimes.len(), 1);
    let mut scene = scene_with(&["  W    "], json!({"hearts": 3}));
    scene.wizard.invulnerable_time = Ticks(99);
    assert_eq!(scene.throw(at(4, 0), Direction::Left).run("10").slimes.len(), 1);
}
