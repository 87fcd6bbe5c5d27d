//! Scenes whose map is exactly as large as its drawing, for tests of an author's own mechanics.

use super::Scene;
use crate::pack::Pack;
use crate::world::Cell;
use serde_json::{Value, json};

/// The `settings` are the config. Its `levels` may be left out, and need no `layout`.
pub(crate) fn read_drawn_pack(
    maps: &[&[&str]],
    mut config: Value,
) -> Result<Pack, crate::LoadError> {
    let lives = if config.get("hearts").is_some() { "hearts" } else { "lives" };
    let defaults = json!({lives: 3, "size": "fit", "wizard_cooldown": 0.3333, "enemy_cooldown": 1, "powerups": false});
    for (key, value) in defaults.as_object().unwrap() {
        config.as_object_mut().unwrap().entry(key).or_insert(value.clone());
    }
    // A row of spaces would be a blank line, and spaces at the end of a row would be wall.
    config["legend"]["_"] = json!("floor");
    let texts: Vec<_> = maps.iter().map(|rows| rows.join("\n").replace(' ', "_")).collect();
    let names: Vec<_> = (1..=maps.len()).map(|number| format!("{number}.txt")).collect();
    let mut levels = config["levels"].as_array().cloned().unwrap_or(vec![json!({}); maps.len()]);
    for (level, name) in levels.iter_mut().zip(&names) {
        level["layout"] = json!(name);
    }
    config["levels"] = levels.into();
    let files: Vec<_> = names.iter().zip(&texts).map(|(name, map)| (&**name, &**map)).collect();
    Pack::from_text(&format!("{config:#}"), &files)
}

pub(crate) fn drawn_pack(maps: &[&[&str]], config: Value) -> Pack {
    read_drawn_pack(maps, config).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn drawn_scene(drawing: &[&str], config: Value) -> Scene {
    Scene::of(&drawn_pack(&[drawing], config), 0)
}

fn place(cell: Cell) -> (usize, usize) {
    (cell.column(), cell.row())
}

impl Scene {
    pub fn hero_cell(&self) -> (usize, usize) {
        place(self.wizard.position.cell())
    }

    pub fn variable(&self, name: &str) -> i32 {
        let variable = self.level.rules.variables.iter().find(|variable| variable.name == name);
        self.triggers.variable(variable.unwrap().id)
    }

    /// Returns the column and the row of each member or tile with this name, sorted.
    pub fn places_of(&self, name: &str) -> Vec<(usize, usize)> {
        let thing = self.game.pack().config().thing_named(name).unwrap();
        let members = self.gremlins.iter().filter(|member| self.kind_of(member) == name);
        let tiles = self.tiles.cells().filter(|&cell| self.thing_at(cell) == thing);
        let mut places: Vec<_> =
            members.map(|it| it.position.cell()).chain(tiles).map(place).collect();
        places.sort_unstable();
        places
    }
}
