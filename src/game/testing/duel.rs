//! A small duel for tests.

use crate::duel::{Duel, DuelSetup, Player};
use crate::game::Game;
use crate::pack::Pack;
use crate::solver::{Bot, Skill};
use serde_json::{Value, json};

/// One corridor with a room in it. Players can build in columns 5 to 16.
pub(crate) const DUEL_MAP: [&str; 3] = ["XXXXXXXX   ", "W               @   E", "XXXXXXXX   "];

pub(crate) fn duel_config() -> Value {
    json!({
        "hearts": 5, "hero": "knight", "mouse_aim": true, "darkness": 3, "barrel_gold": 3,
        "wizard_cooldown": 0.3, "enemy_cooldown": 2,
        "breeds": {
            "rat": {"sprite": "bat", "moves": "lurk", "sight": 3, "bounty": 2},
            "guardian": {"sprite": "ogre", "moves": "stand", "guards": true, "immune_below": 3, "health": 6},
        },
        "legend": {"@": "guardian"},
        "duel": {"gold": 100, "income": 10, "clock": 30, "training": 1, "wares": {
            "barrel": {"cost": 10, "income": 4, "most": 3}, "spikes": {"cost": 3}, "fire_wall": {"cost": 5},
            "slam_wall": {"cost": 5}, "crate": {"cost": 3}, "brick": {"cost": 1}, "locked_door": {"cost": 4},
            "door_key": {"cost": 3}, "rat": {"cost": 5},
        }},
        "levels": [{"layout": "a.txt"}],
    })
}

pub(crate) fn duel_pack(config: &Value) -> Result<Pack, crate::LoadError> {
    Pack::from_text(&config.to_string(), &[("a.txt", &super::map(&DUEL_MAP))])
}

pub(crate) fn duel_of(players: [Player; 2], seed: u64) -> Duel {
    Duel::new(DuelSetup { pack: duel_pack(&duel_config()).unwrap(), level: 1, seed, players })
        .unwrap()
}

/// Lets the computers play until one wins, within 10 rounds. `between` runs after each phase.
pub(crate) fn played_out(mut duel: Duel, between: impl Fn(Duel) -> Duel) -> Duel {
    for _ in 0..40 {
        duel.play_phase().unwrap();
        duel = between(duel);
        if duel.winner().is_some() {
            return duel;
        }
    }
    panic!("nobody has won");
}

/// Returns the game after the computer player has played it for up to a minute.
pub(crate) fn played_by_bot(mut game: Game, mistake_percent: u32, seed: u64) -> Game {
    let mut player = Bot::new(Skill { lag: 3, mistake_percent, aim_error: 4 }, seed);
    for _ in 0..3600 {
        if game.has_ended() {
            break;
        }
        let (order, input) = player.next(game.world());
        if let Some(order) = order {
            game.order(&order).unwrap();
        }
        game.update(input);
    }
    game
}
