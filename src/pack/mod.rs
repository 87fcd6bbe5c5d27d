//! Turns the text of a config and its maps into a checked [`Pack`].
//!
//! `source` finds the files, and `reader` runs the other steps. `json` parses a config, and
//! `config` reads it with the tables of `keys`. `layout` finds the grid in each map file, and `map`
//! checks the grid and builds a level.

mod breeds;
pub(crate) mod built_in;
pub(crate) mod config;
pub(crate) mod duel;
pub(crate) mod fields;
mod gates;
pub(crate) mod json;
pub(crate) mod json_path;
mod json_writing;
pub(crate) mod keys;
pub(crate) mod kinds;
pub(crate) mod layout;
mod legend;
mod map;
mod own_tiles;
mod problem;
pub(crate) mod reader;
pub(crate) mod rules;
pub(crate) mod screens;
mod siege;
mod sounds;
pub(crate) mod source;
pub(crate) mod symbols;
#[cfg(test)]
mod tests;
pub(crate) mod triggers;
mod unknown_symbols;
mod variables;
pub(crate) mod winnable;
mod words;

pub(crate) use breeds::{MAX_CUSTOM_SPRITES, is_plain_name, sprite_by_short_name};
pub(crate) use problem::Position;
pub use problem::{LoadError, Problem};
pub(crate) use siege::whole_tower_keys;
pub(crate) use variables::variable_names;

use crate::assets::sprite::{Art, Pictures};
use crate::text;
use crate::world::Level;
use crate::world::siege::TowerCatalog;
use config::Config;
use json::Json;
use reader::{TextFile, read_pack};
use source::{CONFIG_NAME, Source};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// A checked config with its levels. Clones share one copy.
#[derive(Clone)]
#[non_exhaustive]
pub struct Pack(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    config: Arc<Config>,
    lives: u32,
    levels: Vec<Arc<Level>>,
    warnings: Vec<Problem>,
    stored: Arc<StoredPack>,
    pictures: Pictures,
}

/// A pack in normalised form, which loads as the same pack again. A recording stores this.
pub(crate) struct StoredPack {
    /// The config without its unknown keys, because a later version might give them a meaning.
    pub config: Json,
    /// The map rows for each `layout`. Unknown symbols are replaced with floor.
    pub maps: BTreeMap<String, Vec<String>>,
}

impl Pack {
    /// Loads a config file, a folder with a `config.json`, one level file, or a built-in pack by
    /// its name.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Source::at(path.as_ref())?.load()
    }

    /// Reads a config's text. `maps` gives the text for each `layout` that it names.
    pub fn from_text(config: &str, maps: &[(&str, &str)]) -> Result<Self, LoadError> {
        read_pack(
            &TextFile::new(CONFIG_NAME, config),
            |_| None,
            |layout| {
                let map = maps.iter().find(|(name, _)| *name == layout);
                let map =
                    map.ok_or_else(|| format!("there is no map called {}", text::quoted(layout)))?;
                Ok(TextFile::new(layout, map.1))
            },
        )
    }

    /// Reads one map's text, to play with 3 lives and cooldowns of 0.3333 and 3 seconds.
    pub fn from_map(map: &str) -> Result<Self, LoadError> {
        Self::from_text(&single_level_config("level.txt"), &[("level.txt", map)])
    }

    /// Makes a small level from a few rows of map symbols, with the settings of [`Pack::from_map`].
    /// It needs a `W` and an `E`. The first row is row 0, stone is all around, and no random
    /// power-up appears.
    ///
    /// ```
    /// # use gremlins::*;
    /// let pack = Pack::from_rows(&[
    ///     "W B E",
    ///     "XXXG ",
    /// ])?;
    /// assert_eq!(Game::new(&pack, 0).world().gremlins[0].position, Point::new(60, 20));
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn from_rows(rows: &[&str]) -> Result<Self, LoadError> {
        // A map has at least 3 columns and 3 rows, and must not start or end with an empty row.
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0).max(2);
        let mut map: String = rows.iter().map(|row| format!("{row:X<width$}X\n")).collect();
        map += &format!("{}\n", "X".repeat(width + 1)).repeat(3_usize.saturating_sub(rows.len()));
        let settings = r#"{"size": "fit", "powerups": false, "#;
        let config = single_level_config("level.txt").replacen('{', settings, 1);
        Self::from_text(&config, &[("level.txt", &map)])
    }

    /// The lives that a run starts with.
    pub fn lives(&self) -> u32 {
        self.0.lives
    }

    /// The number of levels, which is at least 1.
    pub fn level_count(&self) -> usize {
        self.0.levels.len()
    }

    /// The problems in the pack's files that did not stop it from loading.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.0.config.name.as_deref()
    }

    pub(crate) fn levels(&self) -> impl Iterator<Item = &Level> {
        self.0.levels.iter().map(Arc::as_ref)
    }

    /// Returns whether both packs play and look the same, wherever they were loaded from.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.lives() == other.lives()
            && self.0.levels == other.0.levels
            && self.0.config.duel == other.0.config.duel
            && self.0.config.screens == other.0.config.screens
            && self.0.config.sounds == other.0.config.sounds
    }

    /// Returns whether one pack was cloned from the other. This is much faster than `is_same_as`.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn config(&self) -> &Config {
        &self.0.config
    }

    /// Returns a pack with this config and other levels, as a raid needs. A recording of it is
    /// incomplete, because the stored maps are not these levels.
    pub(crate) fn with_levels(&self, levels: impl IntoIterator<Item = Level>, lives: u32) -> Self {
        Self(Arc::new(Contents {
            config: self.0.config.clone(),
            lives,
            levels: levels.into_iter().map(Arc::new).collect(),
            warnings: Vec::new(),
            stored: self.0.stored.clone(),
            pictures: self.0.pictures.clone(),
        }))
    }

    pub(crate) fn with_pictures(mut self, pictures: Pictures) -> Self {
        Arc::make_mut(&mut self.0).pictures = pictures;
        self
    }

    fn with_warning(mut self, warning: Option<Problem>) -> Self {
        Arc::make_mut(&mut self.0).warnings.extend(warning);
        self
    }

    pub(crate) fn art(&self) -> Art {
        self.0.config.art(self.0.pictures.clone())
    }

    pub(crate) fn is_for_duels(&self) -> bool {
        self.0.config.duel.is_some()
    }

    /// A classic game goes directly from level to level, with no screen between them.
    pub(crate) fn is_classic(&self) -> bool {
        self.levels().all(Level::is_classic)
    }

    /// Returns whether a trigger can send the hero to another level.
    pub(crate) fn has_rooms(&self) -> bool {
        self.levels().any(Level::is_room)
    }

    /// Returns the pack's towers and research.
    pub(crate) fn catalog(&self) -> &TowerCatalog {
        &self.0.config.catalog
    }

    /// Returns whether any level lets the player choose a hero.
    pub(crate) fn offers_heroes(&self) -> bool {
        self.levels().any(|level| level.rules.heroes.len() > 1)
    }

    pub(crate) fn stored(&self) -> &StoredPack {
        &self.0.stored
    }

    /// Returns the level with this number, counted from 1.
    pub(crate) fn level(&self, number: usize) -> Option<&Arc<Level>> {
        self.0.levels.get(number.checked_sub(1)?)
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Pack({})", text::counted(self.level_count(), "level"))
    }
}

/// Returns the config for a map that is loaded on its own.
pub(crate) fn single_level_config(layout: &str) -> String {
    let layout = json_writing::quote(layout);
    format!(
        r#"{{"lives": 3, "levels": [{{"layout": {layout}, "wizard_cooldown": 0.3333, "enemy_cooldown": 3.0}}]}}"#
    )
}
