use super::*;
use crate::game::testing::*;
use crate::world::{Effect, Tile};
use serde_json::json;

impl Game {
    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

fn is_dying(scene: &Scene) -> bool {
    scene.game.state == State::Dying
}

fn two_levels() -> Scene {
    Scene::of(&pack(&[map(&["G WE"]), map(&["XX", "W  E"])], json!({})), 0)
}

/// A hit costs a life at once and pauses the game for 30 ticks. Then the level is reset.
#[test]
fn a_lost_life_pauses_and_then_resets_the_level() {
    let mut scene = scene_with(&["G    WB "], json!({"wizard_cooldown": 9, "enemy_cooldown": 0.5}));
    let loaded = scene.game.world.clone();
    scene.give(Effect::Haste).run("1 fire frost").ticks_until("", is_dying);
    let (hit, tiles) = (scene.gremlins.clone(), scene.tiles[cell(6, 0)]);
    assert_eq!((scene.game.lives, tiles), (2, Tile::Floor));
    assert!(is_dying(scene.run("29")));
    assert_eq!(scene.gremlins, hit);
    assert_eq!(scene.run("1").game.state, State::Playing);
    assert_eq!(scene.tiles, loaded.tiles);
    assert_eq!(scene.wizard, loaded.wizard);
    assert_eq!(scene.gremlins, loaded.gremlins);
    assert!(scene.slimes.is_empty());
    assert_eq!(scene.effect(), None);
    assert_ne!(scene.random, loaded.random, "the generator runs on");
}

/// A direction held since before a lost life does not move the hero. A new press does.
#[test]
fn a_held_key_is_ignored_after_a_lost_life() {
    let mut scene = scene(&["W      G"]);
    scene.ticks_until("right", is_dying);
    assert_eq!(scene.run("50 right").wizard.position, at(0, 0));
    assert_eq!(scene.run("0; 10 right").wizard.position, at(1, 0));
}

/// A direction pressed during the pause counts.
#[test]
fn a_key_pressed_during_the_pause_counts() {
    let mut scene = scene(&["W      G"]);
    scene.ticks_until("right", is_dying);
    assert_eq!(scene.run("5; 35 right").wizard.position, at(1, 0));
}

/// The exit starts the next level at once. Lives carry over and are not refilled. The hero stands
/// still until a key is pressed again.
#[test]
fn the_next_level_keeps_the_lives() {
    let mut scene = two_levels();
    scene.ticks_until("", is_dying);
    scene.run("30; 10 right");
    assert_eq!((scene.game.level, scene.game.lives, scene.game.state), (2, 2, State::Playing));
    assert_eq!(scene.run("40 right").wizard.position, at(0, 1));
    assert_eq!(scene.run("0; 30 right").game.state, State::Won);
}

/// The last life gets its pause too, and then the game is over.
#[test]
fn the_last_life_ends_the_game() {
    let mut scene = scene_with(&["WG"], json!({"lives": 1}));
    scene.ticks_until("", is_dying);
    assert_eq!(scene.ticks_until("", |scene| scene.game.state == State::GameOver), 30);
    assert_eq!(scene.game.lives, 0);
}

/// An end screen ignores all keys for 30 ticks, and always ignores a held key. A new press restarts
/// from level 1 with full lives. The tick count continues.
#[test]
fn a_new_key_press_restarts_after_an_end_screen() {
    for key in ["any", "fire", "left"] {
        let mut scene = two_levels();
        scene.ticks_until("", is_dying);
        scene.run("30; 10 right; 0; 30 right; 28");
        assert!(!scene.run(&format!("1 {key}")).game.awaits_key());
        assert!(scene.run(&format!("1 {key}")).game.awaits_key());
        let tick = scene.run(&format!("50 {key}")).game.tick;
        let game = &scene.run(&format!("0; 0 {key}; 1")).game;
        assert_eq!(
            (game.state, game.level, game.lives, game.tick),
            (State::Playing, 1, 3, tick + 1)
        );
    }
}

/// A run can start at any level that the pack has.
#[test]
fn starts_at_a_chosen_level() {
    let pack = two_levels().game.pack;
    let start = |level| Game::at_level(&pack, level, 0).map(|game| game.world.wizard.position);
    assert_eq!([0, 1, 2, 3].map(start), [None, Some(at(2, 0)), Some(at(0, 1)), None]);
}

/// `restart` reloads the level at no cost, once for each press. It cannot undo the last life.
#[test]
fn restart_reloads_the_level() {
    let mut scene = scene(&["W B"]);
    scene.run("1 fire; 40 right; 1 restart");
    assert_eq!((scene.wizard.position, scene.bricks(), scene.game.lives), (at(0, 0), 1, 3));
    assert_eq!(scene.run("10 restart right").wizard.position, at(1, 0));
    let mut last = scene_with(&["WG"], json!({"lives": 1}));
    assert_eq!(last.run("10; 1 restart; 30").game.state, State::GameOver);
}

/// Several hits on one tick all cost hearts, but together they cost only one life.
#[test]
fn every_hit_of_a_tick_counts() {
    for (settings, left) in [(json!({"hearts": 9}), 4), (json!({"lives": 9}), 8)] {
        let mut game = scene_with(&["W"], settings).game;
        game.world.events = vec![Event::Hurt(3), Event::Hurt(2)];
        game.apply_events(0);
        assert_eq!(game.lives, left);
    }
}

/// A game keeps only its latest win, so that a long run does not use more and more memory.
#[test]
fn only_the_last_win_is_kept() {
    let mut scene = Scene::of(&pack(&[map(&["WE"]), map(&["WE"]), map(&["W"])], json!({})), 0);
    let won = scene.run("10 right; 1; 10 right").game.last_win().unwrap();
    assert_eq!(won.level(), 2);
    assert!(won.last_win().is_none());
}

/// Hearts that are picked up or given by a trigger stop at `max_hearts`.
#[test]
fn hearts_stop_at_the_limit() {
    let settings =
        json!({"hearts": 2, "max_hearts": 4, "triggers": ["when time >= 2: heal hero 9"]});
    let mut scene = rich_scene(&["W+++"], settings);
    assert_eq!(scene.run("30 right").game.lives(), 4);
    assert_eq!(scene.run("200").game.lives(), 4);
}

/// A limit below the starting hearts is an error.
#[test]
fn the_heart_limit_is_checked() {
    let config =
        json!({"hearts": 5, "max_hearts": 4, "wizard_cooldown": 1, "levels": [{"layout": "a"}]});
    let result = Pack::from_text(&config.to_string(), &[("a", &map(&["W"]))]);
    assert!(result.err().unwrap().to_string().contains("at least 5"));
}
