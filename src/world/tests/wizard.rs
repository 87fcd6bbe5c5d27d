use super::{Direction::*, *};

/// The wizard starts on `W` facing right, and stays there while no key is down.
#[test]
fn starts_standing_and_facing_right() {
    let mut scene = scene(&[" W "]);
    scene.run("30");
    assert_eq!((scene.wizard.position, scene.wizard.facing), (at(1, 0), Right));
}

/// Each arrow key moves the wizard 2 px per tick, from the first tick.
#[test]
fn walks_two_pixels_a_tick_each_way() {
    for (word, direction) in [("left", Left), ("right", Right), ("up", Up), ("down", Down)] {
        let mut scene = scene(&["   ", " W ", "   "]);
        for tick in 1..=10 {
            scene.run(&format!("1 {word}"));
            assert_eq!(scene.wizard.position, at(1, 1).moved(direction, 2 * tick));
            assert_eq!(scene.wizard.facing, direction);
        }
    }
}

/// Any press of 0 to 10 ticks moves the wizard exactly one tile.
#[test]
fn a_tap_is_one_tile() {
    for ticks in 0..=10 {
        let mut scene = scene(&["W    "]);
        assert_eq!(scene.run(&format!("{ticks} right; 40")).wizard.position, at(1, 0));
    }
    assert_eq!(scene(&["W    "]).run("11 right; 40").wizard.position, at(2, 0));
}

/// A key that is released before the wizard reaches a tile starts no new step.
#[test]
fn a_key_released_before_the_tile_is_forgotten() {
    let mut scene = scene(&["W  ", "   "]);
    assert_eq!(scene.run("3 right; 3 down; 30").wizard.position, at(1, 0));
}

/// Stone, bricks and runes stop the wizard, who turns to face them.
#[test]
fn walls_stop_the_wizard() {
    for wall in ["XW", "BW", "?W"] {
        let mut scene = scene(&[wall]);
        scene.run("30 left");
        assert_eq!((scene.wizard.position, scene.wizard.facing), (at(1, 0), Left));
    }
}

/// On a whole tile the newest held direction wins. After its release, the older one wins again.
#[test]
fn the_newest_direction_counts() {
    let mut scene = scene(&["W  ", "   "]);
    assert_eq!(scene.run("10 right down").wizard.position, at(0, 1));
    assert_eq!(scene.run("10 right").wizard.position, at(1, 1));
}

/// A turn held early is taken at the first opening.
#[test]
fn a_turn_can_be_held_early() {
    let mut scene = scene(&["W    ", "XX XX"]);
    assert_eq!(scene.run("30 right down").wizard.position, at(2, 1));
}

/// If a wall blocks the newest key, an older key for the opposite direction is ignored.
#[test]
fn a_blocked_key_does_not_fall_back_to_its_opposite() {
    assert_eq!(scene(&[" WX"]).run("20 left right").wizard.position, at(1, 0));
}

/// Between tiles the wizard can turn around at once, but cannot turn sideways.
#[test]
fn turns_round_between_tiles() {
    let mut scene = scene(&["W  ", "   "]);
    assert_eq!(scene.run("3 right; 1 down").wizard.position, at(0, 0).moved(Right, 8));
    assert_eq!(scene.run("1 left").wizard.position, at(0, 0).moved(Right, 6));
    assert_eq!(scene.run("20").wizard.position, at(0, 0));
}

/// A door leads to the next door in reading order, and the last door leads to the first.
#[test]
fn doors_form_a_ring() {
    let mut scene = scene(&["WT", "XX", " T", "XX", " T"]);
    assert_eq!(scene.run("9 right").wizard.position, at(0, 0).moved(Right, 18));
    assert_eq!(scene.run("1 right; 30").wizard.position, at(1, 2));
    assert_eq!(scene.run("10 left; 10 right").wizard.position, at(1, 4));
    assert_eq!(scene.run("10 left; 10 right").wizard.position, at(1, 0));
}

/// Half a step off a door and back does not teleport the wizard again.
#[test]
fn a_door_teleports_only_from_another_tile() {
    let mut scene = scene(&["W1", "XX", " 1"]);
    assert_eq!(scene.run("10 right; 5 left; 5 right; 20").wizard.position, at(1, 2));
}

/// Doors with different symbols are different rings, and letter case does not matter.
#[test]
fn each_symbol_is_its_own_ring() {
    let drawing = ["1Wt", "XXX", "T 1"];
    assert_eq!(scene(&drawing).run("10 left").wizard.position, at(2, 2));
    assert_eq!(scene(&drawing).run("10 right").wizard.position, at(0, 2));
}

/// A level is won only when the wizard is exactly on the exit.
#[test]
fn wins_when_wholly_on_the_exit() {
    let mut scene = scene(&["WE"]);
    assert_eq!(scene.run("9 right").game.state(), State::Playing);
    assert_eq!(scene.run("1 right").game.state(), State::Won);
}

/// Reaching the exit wins even if the wizard is hit on the same tick.
#[test]
fn the_exit_beats_a_hit_on_the_same_tick() {
    let mut scene = scene(&["WE"]);
    scene.run("9 right").throw(at(1, 0), Left).run("1 right");
    assert_eq!((scene.game.state(), scene.game.lives()), (State::Won, 3));
}

/// An enemy hurts as soon as the two 16 px boxes overlap, and not before.
#[test]
fn an_enemy_hurts_at_sixteen_pixels() {
    let mut scene = scene(&["W G"]);
    assert_eq!(scene.ticks_until("", Scene::is_dying), 25);
    assert_eq!(scene.gremlins[0].position.x - scene.wizard.position.x, 15);
}

/// Slime hurts, whatever the gap and the speed at which they meet.
#[test]
fn slime_never_passes_through_the_wizard() {
    for gap in 0..40 {
        let mut scene = scene(&["W        "]);
        scene.give(Effect::Haste).throw(at(4, 0).moved(Right, gap), Left);
        assert!(scene.ticks_until("right", Scene::is_dying) < 25);
    }
}

/// Several hits at the same time cost only one life.
#[test]
fn many_hits_cost_one_life() {
    let mut scene = scene(&["G W G"]);
    scene.ticks_until("", Scene::is_dying);
    assert_eq!(scene.run("29").game.lives(), 2);
}

/// For every hero, with and without a dash, a key works exactly when the hero has that power.
#[test]
fn a_hero_has_just_the_powers_that_work() {
    let heroes = Hero::ALL.iter().filter(|&&hero| hero != Hero::None);
    for (hero, dash) in heroes.flat_map(|hero| [(hero.name(), None), (hero.name(), Some(1))]) {
        let settings = json!({"hero": hero, "dash_cooldown": dash});
        let scene = &mut scene_with(&["W     "], settings);
        let events = scene.run("1 fire frost dash").events.clone();
        for (power, worked) in [
            (Power::Fireball, events.contains(&Event::Cast(ShotKind::Fireball(Colour::default())))),
            (Power::Bow, events.contains(&Event::Cast(ShotKind::Arrow(Colour::default())))),
            (Power::Spell(crate::world::SpellId(0)), !scene.frost_bolts.is_empty()),
            (Power::Sword, events.iter().any(|event| matches!(event, Event::Swung { .. }))),
            (Power::Dash, events.contains(&Event::Dashed)),
        ] {
            assert_eq!(scene.can(power), worked, "{hero} {power:?}");
        }
    }
}

/// The wizard counts as moving from the first step until stopping on a tile with no key held.
#[test]
fn is_moving_is_false_only_when_standing() {
    let mut scene = scene(&["W  "]);
    assert!(!scene.wizard.is_moving());
    assert!(scene.run("1 right; 5").wizard.is_moving());
    assert!(!scene.run("10").wizard.is_moving());
}

/// The player's choice of hero applies only if both heroes walk.
#[test]
fn only_walking_heroes_can_be_swapped() {
    for (own, chosen, playing) in [
        ("wizard", Hero::Knight, Hero::Knight),
        ("wizard", Hero::Ball, Hero::Wizard),
        ("ball", Hero::Knight, Hero::Ball),
    ] {
        let game = scene_with(&["W"], json!({"hero": own})).game.with_hero(Some(chosen));
        assert_eq!(game.world().wizard.hero, playing);
    }
}
