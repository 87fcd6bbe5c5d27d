use super::*;
use crate::game::Game;

fn random_game(seed: u64) -> Game {
    let mut random = Random::new(seed);
    let symbols = format!("{}XXXXXXXXXXXXBBBBBBBBBBBB??PPGG&T1", " ".repeat(120));
    let maps = [(); 2].map(|()| random_map(&mut random, &symbols));
    let [mana, slime] = [[0.0, 0.0], [0.3333, 3.0], [0.1, 1.0]][seed as usize % 3];
    Game::new(&pack(&maps, json!({"wizard_cooldown": mana, "enemy_cooldown": slime})), seed)
}

/// With random keys on random maps, nobody enters a wall, the wizard stops only on whole tiles, and
/// no list grows without limit.
#[test]
fn invariants_hold_in_random_play() {
    for seed in 0..24 {
        let mut game = random_game(seed);
        for input in random_inputs(seed).take(2000) {
            let before = game.world().wizard.position;
            let was_playing = game.state() == State::Playing;
            game.update(input);
            let world = game.world();
            let wizard = world.wizard.position;
            for body in world.gremlins.iter().map(|enemy| enemy.position).chain([wizard]) {
                assert!(
                    body.cells_under(Hitbox::Body).iter().all(|&cell| !world.tiles[cell].is_wall())
                );
                assert!(body.x % TILE == 0 || body.y % TILE == 0, "seed {seed}");
            }
            assert!(
                !was_playing || wizard != before || wizard.whole_cell().is_some(),
                "seed {seed}"
            );
            let longest_flight = 170;
            assert_eq!(world.gremlins.len(), world.level.enemies.len());
            assert!(world.fireballs.len() <= longest_flight);
            assert!(world.frost_bolts.len() <= 1);
            assert!(world.slimes.len() <= longest_flight * world.gremlins.len());
            assert!(world.crumbling.len() <= 16 * 9);
            assert!(world.events.len() < 1000);
        }
    }
}

/// The same seed and keys give the same game, and another seed gives another.
#[test]
fn the_seed_decides_the_game() {
    let pack = random_game(1).pack().clone();
    let play = |seed| {
        let mut game = Game::new(&pack, seed);
        for input in random_inputs(1).take(1500) {
            game.update(input);
        }
        // The generator is left out, because it would differ even if no rule used it.
        let world = game.world();
        (world.gremlins.clone(), world.slimes.clone(), world.wizard.clone(), world.tiles.clone())
    };
    assert!(play(5) == play(5));
    assert!(play(5) != play(6));
}

/// The generator's sequence is part of the rules: every recording depends on it.
#[test]
fn the_generator_gives_a_known_sequence() {
    let mut random = Random::new(42);
    assert_eq!([(); 6].map(|()| random.between(0..=999)), [463, 320, 729, 449, 364, 321]);
}
