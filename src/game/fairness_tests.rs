//! Tests that the shipped levels do not tease or trap a player.

use crate::game::Game;
use crate::pack::Pack;
use crate::pack::built_in::BuiltIn;
use crate::world::input::{Input, Key};
use crate::world::{Cell, DoorMode, Tile};

/// The 5 small levels, and the next 5, which are the first on the large board.
const EARLY_GOLD_LEVELS: usize = 10;

/// The hero can get to every power-up and every heart that a shipped map shows.
#[test]
fn no_shipped_power_up_is_sealed_in_stone() {
    for game in BuiltIn::all() {
        for (number, level) in (1..).zip(game.load().unwrap().levels()) {
            // A trigger may open a wall, and a game's own tile may be a door.
            let opens = |cell: Cell| {
                level.rules.tile_changes().any(|change| change.cell == cell)
                    || level.placed.iter().any(|&(placed, _)| placed == cell)
            };
            let is_passable = |cell| !level.is_permanent(level.tiles[cell]) || opens(cell);
            let reached = level.flood(level.start, DoorMode::Teleport, is_passable);
            for cell in level.tiles.cells_where(|tile| matches!(tile, Tile::Pad | Tile::Heart)) {
                assert!(reached[cell], "{}, level {number}, {cell:?}", game.name);
            }
        }
    }
}

/// An early level of Gold can still be won after one key is held for 30 seconds. The key is
/// pressed at several points of the ball's bounce.
#[test]
fn holding_one_key_spoils_no_early_shipped_gold_level() {
    let pack = Pack::load("gold").unwrap();
    for level in 1..=EARLY_GOLD_LEVELS {
        for key in [Key::Left, Key::Right, Key::Up, Key::Down, Key::Fire] {
            for wait in (1..240).step_by(20) {
                let mut game = Game::at_level(&pack, level, 0).unwrap();
                for tick in 0..wait + 1800 {
                    game.update(if tick < wait {
                        Input::default()
                    } else {
                        Input::holding(&[key])
                    });
                }
                let world = game.world();
                let is_spoiled =
                    game.lives() == 0 || world.has_lost_light_blue() || world.is_unwinnable();
                assert!(!is_spoiled, "level {level}, {key:?} after {wait} ticks");
            }
        }
    }
}
