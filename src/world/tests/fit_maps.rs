//! Maps with `"size": "fit"`, which have no border.

use super::siege::{Order, Place};
use super::*;
use crate::game::Game;
use crate::pack::Pack;

/// Returns ragged rows of random `symbols`, which hold each of `needed` once.
fn random_rows(random: &mut Random, symbols: &str, needed: &str) -> Vec<String> {
    let (columns, rows) = (random.between(4..=9), random.between(3..=7));
    let mut drawing: Vec<Vec<char>> = Vec::new();
    for _ in 0..rows {
        let width = columns - random.between(0..=1);
        drawing.push((0..width).map(|_| random.pick(symbols.chars()).unwrap()).collect());
    }
    for (column, symbol) in needed.chars().enumerate() {
        drawing[random.between(0..=rows - 1) as usize][column] = symbol;
    }
    drawing.into_iter().map(String::from_iter).collect()
}

/// Asserts that `fit` is like `walled`, which has the same map one tile down and to the right.
#[track_caller]
fn assert_alike(fit: &Game, walled: &Game) {
    let positions = |world: &World, shift: i32| -> Vec<Point> {
        let shots = world.slimes.iter().chain(&world.fireballs).chain(&world.frost_bolts);
        let bodies = world.gremlins.iter().map(|enemy| enemy.position);
        let all = bodies.chain(shots.map(|shot| shot.position)).chain([world.wizard.position]);
        all.map(|at| at + Point::new(shift, shift)).collect()
    };
    assert_eq!(positions(fit.world(), TILE), positions(walled.world(), 0), "seed {}", fit.seed());
    assert_eq!((fit.state(), fit.lives()), (walled.state(), walled.lives()));
    assert_eq!(fit.score(), walled.score());
}

/// For every hero, the outside of a random ragged map acts exactly as stone does: on walkers,
/// shots at any angle, bosses, doors, crates and traps.
#[test]
fn the_outside_plays_like_stone() {
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let rows = random_rows(&mut random, "..................BBG&Tcvwsfb*", "WEP");
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let hero = ["wizard", "knight", "ranger", "ball"][seed as usize % 4];
        let settings = json!({
            "hero": hero, "hearts": 50, "mouse_aim": true, "dash_cooldown": 0.5, "enemy_cooldown": 1,
            "breeds": {
                "ogre": {"sprite": "imp", "moves": "chase", "sight": 9, "health": 9, "boss_attack": "charge"},
                "lich": {"sprite": "imp", "moves": "chase", "sight": 9, "health": 9, "boss_attack": "volley"},
            },
            "legend": {".": "floor", "c": "ogre", "v": "lich", "w": "fire_wall", "s": "slam_wall", "f": "crate", "b": "barrel", "*": "blast"},
        });
        let mut fit = Game::new(&fit_pack(&rows, settings.clone()), seed);
        let mut walled = Game::new(&pack(&[map(&rows)], settings), seed);
        for input in random_inputs(seed).take(600) {
            let [x, y] = [(); 2].map(|()| random.between(0..=400) as i16 - 100);
            assert_eq!(fit.order(&Order::Point(x, y)), walled.order(&Order::Point(x + 20, y + 20)));
            fit.update(input);
            walled.update(input);
            assert_alike(&fit, &walled);
        }
    }
}

/// With gates, keeps and towers at the very edge, every kind of marcher goes where it would go
/// between stone walls.
#[test]
fn a_siege_needs_no_border() {
    let mut played = 0;
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let rows = random_rows(&mut random, "--------.,~", "SWK");
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let waves = waves_of(&["walker", "flier", "biter", "slinger"]);
        let mut config = siege_config(json!({"coins": 300, "waves": waves}));
        config["legend"]["-"] = json!("floor");
        let Ok(walled) = read_siege(&rows, &config) else { continue };
        config["size"] = json!("fit");
        let fit = Pack::from_text(&config.to_string(), &[("a.txt", &rows.join("\n"))]).unwrap();
        let [mut fit, mut walled] = [fit, walled].map(|pack| Game::new(&pack, seed));
        for tick in 0..600 {
            let [column, row] = [(); 2].map(|()| random.between(0..=9) as usize);
            let tower = ["arrow", "wall", "bomb", "thorn"][tick / 20 % 4];
            let order = |shift| match tick % 100 {
                0 => Order::Wave,
                _ => Order::Build(tower.into(), Place(column + shift, row + shift)),
            };
            if tick % 20 == 0 {
                assert_eq!(fit.order(&order(0)).is_ok(), walled.order(&order(1)).is_ok());
            }
            fit.update(Default::default());
            walled.update(Default::default());
            assert_alike(&fit, &walled);
        }
        played += 1;
    }
    assert!(played > 30, "{played}");
}

/// An order can name the last cell of the largest map, and a refusal gives the map's own size.
#[test]
fn orders_reach_the_whole_map() {
    let mut config = siege_config(json!({"waves": waves_of(&["flier"])}));
    config["size"] = json!("fit");
    let map = square_map(128, ',', &[('S', 0, 0), ('W', 1, 1), ('K', 127, 126)]);
    let mut scene =
        Scene::of(&Pack::from_text(&config.to_string(), &[("a.txt", &map)]).unwrap(), 0);
    let refusal = scene.game.order(&Order::Sell(Place(128, 0))).unwrap_err().to_string();
    assert_eq!(refusal, "that is off the map, which has columns 0 to 127 and rows 0 to 127");
    scene.run("build arrow 127 127\nwave\n10");
    scene.ticks_until("", |scene| scene.gremlins[0].health < 10 || scene.age.0 > 4000);
    scene.ticks_until("", |scene| scene.gremlins[0].health < 10);
}

/// An enemy never reappears on the floor outside a ragged map's walls.
#[test]
fn nothing_respawns_on_the_backdrop() {
    let drawing = ["XXXXXXX              ", "XW G EX", "XXXXXXX"];
    let mut scene = Scene::of(&fit_pack(&drawing, json!({})), 0);
    scene.ticks_until("fire", |scene| {
        scene.events.iter().any(|event| matches!(event, Event::EnemySpawned(_)))
    });
    assert_eq!(scene.gremlins[0].position.cell().row(), 1);
}
