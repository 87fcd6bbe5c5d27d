mod backup;
mod games;
mod progress;
mod two_windows;

use super::*;
use crate::game::Game;
use crate::game::testing::*;
use crate::platform::disk::faults::{self, Fault};
use crate::store::replay::{Outcome, Run};
use crate::world::input::Input;
use serde_json::json;
use std::fs;
use std::path::Path;

fn open(folder: &Path) -> Store {
    Store::open(DataFolder(folder.to_owned()), crate::duel::upgrade_old_match)
}

fn level(drawing: &str) -> LevelId {
    LevelId::of(&scene(&[drawing]).level)
}

fn won(drawing: &str, ticks: u32, is_assisted: bool) -> Change {
    Change::Won { level: level(drawing), time: Ticks(ticks), is_assisted }
}

fn run_of(ticks: u32) -> Run {
    let mut run = Run::new(scene(&["W E"]).game);
    for _ in 0..ticks {
        run.update(Input::default());
    }
    run
}

fn saved_run(pack: &str, ticks: u32) -> SavedGame {
    SavedGame::of_run(Origin::BuiltIn(pack.into()), &run_of(ticks), None)
}

/// Replays a saved game's file, and returns how it ends.
fn outcome_of(store: &Store, game: &SavedGame) -> Outcome {
    Recording::from_bytes(store.text_of(game).unwrap().as_bytes()).unwrap().verify().unwrap()
}

fn ticks_of_games(store: &Store) -> Vec<u64> {
    store.games().iter().map(|game| outcome_of(store, game).tick).collect()
}
