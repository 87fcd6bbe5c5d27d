//! Tiny scenes for tests, so that a test can show its map and read like the rule.

mod drawn;
mod duel;
mod siege;

pub(crate) use drawn::*;
pub(crate) use duel::*;
pub(crate) use siege::*;

use crate::game::Game;
use crate::game::script::{Script, ScriptStep};
use crate::pack::Pack;
use crate::pack::config::Config;
use crate::pack::keys::Keyed;
use crate::world::input::{Controls, Input, Key};
use crate::world::{COLUMNS, Cell, Point, ROWS, Random, World};
use serde_json::{Value, json};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

/// Returns the cell at a column and row of a test's drawing, which starts inside the border.
pub(crate) fn cell(column: usize, row: usize) -> Cell {
    Cell::new(column + 1, row + 1)
}

pub(crate) fn at(column: usize, row: usize) -> Point {
    cell(column, row).position()
}

/// Returns a stone map with `drawing` at its top left. If the drawing has no start, exit or pad,
/// one is walled in at the bottom right. The pad prevents a random pad in the scene. A drawing with
/// gold, `$`, needs no exit.
pub(crate) fn map(drawing: &[&str]) -> String {
    let mut rows = vec![vec!['X'; COLUMNS]; ROWS];
    for (symbol, column) in [('W', 34), ('E', 32), ('P', 30)] {
        if !drawing.concat().replace('$', "E").contains(symbol) {
            rows[ROWS - 2][column] = symbol;
        }
    }
    for (row, symbols) in drawing.iter().enumerate() {
        for (column, symbol) in symbols.chars().enumerate() {
            rows[row + 1][column + 1] = symbol;
        }
    }
    rows.iter().map(|row| row.iter().collect::<String>() + "\n").collect()
}

/// Builds a pack of these maps. Each of the `settings` goes to the pack or to every level. Gremlins
/// throw nothing unless the settings have an `enemy_cooldown`.
pub(crate) fn pack(maps: &[String], settings: Value) -> Pack {
    let mut config = json!({"lives": 3});
    let mut level = json!({"wizard_cooldown": 0.3333, "enemy_cooldown": 100_000});
    for (key, value) in settings.as_object().unwrap() {
        let target = if Config::names().contains(&key.as_str()) { &mut config } else { &mut level };
        target[key] = value.clone();
    }
    if config.get("hearts").is_some() {
        config.as_object_mut().unwrap().remove("lives");
    }
    let names: Vec<_> = (1..=maps.len()).map(|number| format!("{number}.txt")).collect();
    config["levels"] = Value::from_iter(names.iter().map(|name| {
        level["layout"] = json!(name);
        level.clone()
    }));
    let files: Vec<_> = names.iter().zip(maps).map(|(name, map)| (&**name, &**map)).collect();
    Pack::from_text(&config.to_string(), &files).unwrap_or_else(|error| panic!("{error}"))
}

/// Builds a pack with one map that is exactly `drawing`, with no border added.
pub(crate) fn fit_pack(drawing: &[&str], mut settings: Value) -> Pack {
    settings["size"] = json!("fit");
    pack(&[drawing.join("\n")], settings)
}

/// Returns a square map of `ground` with no border, with each of `marks` at a column and a row.
pub(crate) fn square_map(side: usize, ground: char, marks: &[(char, usize, usize)]) -> String {
    let mut rows = vec![vec![ground; side]; side];
    for &(symbol, column, row) in marks {
        rows[row][column] = symbol;
    }
    rows.iter().map(|row| row.iter().collect::<String>() + "\n").collect()
}

/// Builds a scene with a symbol for each Gold and dungeon tile. A brick is the first letter of its
/// colour in lower case, and a bucket is that letter in upper case.
pub(crate) fn rich_scene(drawing: &[&str], settings: Value) -> Scene {
    Scene::of(&rich_pack(&[map(drawing)], settings), 0)
}

pub(crate) fn rich_pack(maps: &[String], mut settings: Value) -> Pack {
    let legend = json!({
        "l": "light_blue_brick", "o": "orange_brick", "r": "red_brick", "O": "orange_bucket", "R": "red_bucket",
        "k": "key", "#": "lock", "D": "devil", "~": "inverter", "$": "gold", "+": "heart", "K": "door_key",
        "^": "spikes", "f": "fire_jet", "|": "slam_wall", "C": "crate", "U": "barrel", "Y": "key_barrel",
    });
    for (symbol, name) in legend.as_object().unwrap() {
        settings["legend"][symbol] = name.clone();
    }
    pack(maps, settings)
}

pub(crate) fn scene(drawing: &[&str]) -> Scene {
    scene_with(drawing, json!({}))
}

pub(crate) fn scene_with(drawing: &[&str], settings: Value) -> Scene {
    Scene::of(&pack(&[map(drawing)], settings), 0)
}

/// Returns the same scene with each of `count` seeds.
pub(crate) fn seeded_scenes(drawing: &[&str], count: u64) -> impl Iterator<Item = Scene> {
    let pack = pack(&[map(drawing)], json!({}));
    (0..count).map(move |seed| Scene::of(&pack, seed))
}

/// A game and its held keys. It dereferences to the game's `World`.
pub(crate) struct Scene {
    pub game: Game,
    controls: Controls,
}

impl Scene {
    pub fn of(pack: &Pack, seed: u64) -> Self {
        Self { game: Game::new(pack, seed), controls: Controls::default() }
    }

    /// Plays a script. Keys stay held between calls, as they do between steps.
    pub fn run(&mut self, script: &str) -> &mut Self {
        for step in Script::parse("test", script).unwrap().steps {
            match step {
                ScriptStep::Order(order) => {
                    self.game.order(&order).unwrap_or_else(|why| panic!("{order}: {why}"))
                }
                ScriptStep::Hold { ticks, keys } => {
                    self.controls.hold(keys);
                    for _ in 0..ticks {
                        self.game.update(self.controls.take());
                    }
                }
            }
        }
        self
    }

    /// Holds `keys` until `done` is true, and returns the number of ticks that took.
    pub fn ticks_until(&mut self, keys: &str, done: impl Fn(&Self) -> bool) -> u32 {
        (1..=5000).find(|_| done(self.run(&format!("1 {keys}")))).expect("it never happened")
    }
}

impl Deref for Scene {
    type Target = World;
    fn deref(&self) -> &World {
        self.game.world()
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }
}

/// Returns a map with a start, an exit, and a random one of `symbols` in every other inner cell.
pub(crate) fn random_map(random: &mut Random, symbols: &str) -> String {
    let mut row = |_| (2..COLUMNS).map(|_| random.pick(symbols.chars()).unwrap()).collect();
    let mut rows: Vec<String> = (2..ROWS).map(&mut row).collect();
    rows[15].replace_range(15..18, " W ");
    rows[0].replace_range(0..1, "E");
    map(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Returns random key presses, releases and taps, a few per second.
pub(crate) fn random_inputs(seed: u64) -> impl Iterator<Item = Input> {
    let mut random = Random::new(seed);
    let mut controls = Controls::default();
    // Added spells are left out, so that adding one does not change what a seed plays.
    let keys = &Key::ALL[..15];
    std::iter::repeat_with(move || {
        for _ in keys {
            if random.between(0..=4) > 0 {
                break;
            }
            let key = random.pick(keys.iter().copied()).unwrap();
            if random.between(0..=2) == 0 { controls.press(key) } else { controls.release(key) }
        }
        controls.take()
    })
}

/// A folder that is removed when the test ends.
pub(crate) struct TempFolder(PathBuf);

impl TempFolder {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name =
            format!("gremlins-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let path = std::env::temp_dir().join(name);
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }
}

impl Deref for TempFolder {
    type Target = Path;
    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}
