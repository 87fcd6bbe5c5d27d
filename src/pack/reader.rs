//! Reads a config and the maps that it names, and builds a checked `Pack`.
//!
//! These are read as usual:
//!
//! - Any line ends, a byte-order mark, UTF-16 or Latin-1.
//! - Blank lines, margins of spaces or tabs, no-break spaces and lower case.
//! - Numbers in quotes, keys in any order or case (`wizardCooldown`), and `\` in a `layout`.
//!
//! These give a warning:
//!
//! - A `layout` that is found only from the working folder.
//! - An unknown key. The warning names the nearest known key, if one is close.
//! - Unknown symbols, which become floor. The warning counts them, and gives a legend to fill in.
//! - A teleporter that has no partner or is walled in by stone. It becomes floor.
//! - A name with letters other than Latin, Greek and Cyrillic. They show as boxes.
//! - An exit that stone seals off, or a brick, lock, key or gold that clearly cannot be reached.
//!   The check counts a key for each lock, unless there are over 200 ways to spend the keys. It
//!   assumes that every crate can be moved. Only `solve` tries the crates.
//! - Sprites in a Java project's folder, such as `src/main/resources/gremlins/`. The warning says
//!   where to copy them.
//!
//! These are errors:
//!
//! - A file with no map in it, such as a picture or prose.
//! - A wrong size, a gap in the border, a tab in a row, no start or several, or no way to win.
//! - Broken JSON, a missing or repeated key, a value out of range, or a missing file.
//! - A config over 1 MiB or over 32 levels deep, a map over 128 KiB, or anything that is not a
//!   regular file.

use super::config::Config;
use super::fields::ConfigReader;
use super::json::{Json, with_plain_spaces};
use super::layout::MapText;
use super::map::MapReader;
use super::triggers::check_references;
use super::unknown_symbols::UnknownSymbols;
use super::{Contents, LoadError, Pack, Position, Problem, StoredPack};
use crate::assets::sprite::{self, Pictures};
use crate::text::{edit_distance, nearest, quoted};
use crate::world::{COLUMNS, Level, ROWS};
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

/// A file's text, with the name that messages give it.
#[derive(Clone, Debug)]
pub(crate) struct TextFile {
    pub name: String,
    pub text: String,
    /// A warning about how the file was found.
    pub note: Option<String>,
}

impl TextFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), note: None }
    }
}

/// Reads a pack. It continues after each problem, so that one run reports them all. `open` returns
/// the map for a `layout`, or the reason why it cannot. `missing_sprite` returns the expected path
/// of a custom sprite whose file is missing.
pub(crate) fn read_pack(
    file: &TextFile,
    missing_sprite: impl Fn(&str) -> Option<PathBuf>,
    mut open: impl FnMut(&str) -> Result<TextFile, String>,
) -> Result<Pack, LoadError> {
    let mut reading = Reading::begin(file, missing_sprite)?;
    while reading.next_level(&mut open) {}
    reading.finish()
}

/// Reads a pack one level at a time, so that the editor stays responsive.
pub(crate) struct Reading {
    json: Json,
    fields: ConfigReader,
    config: Config,
    /// How many of the config's levels have been read.
    done: usize,
    levels: Vec<Arc<Level>>,
    maps: BTreeMap<String, Vec<String>>,
    map_problems: Vec<Problem>,
    unknown_symbols: UnknownSymbols,
}

impl Reading {
    pub fn begin(
        file: &TextFile,
        missing_sprite: impl Fn(&str) -> Option<PathBuf>,
    ) -> Result<Self, LoadError> {
        let source = with_plain_spaces(&file.text);
        let json = Json::parse(&file.name, &source)?;
        let format = json.get("format").and_then(Json::as_text).unwrap_or_default();
        if format.starts_with("gremlins-") {
            let message = "this is a recording or other saved data, expected a config; `gremlins replay` shows a recording";
            return Err(Problem::error(&file.name, message).into());
        }
        let mut fields = ConfigReader::new(&file.name, &source);
        let config = Config::read(&json, &mut fields);
        for (own, offset) in &config.breeds.own_sprites {
            let is_built_in = super::sprite_by_short_name(&own.name).is_some();
            if let Some(path) = missing_sprite(&own.name).filter(|_| !is_built_in) {
                let all = sprite::BUILT_IN.iter().map(|&(_, name, _)| name);
                let is_close = |name: &&str| name.len() > 3 && edit_distance(&own.name, name) <= 1;
                let choices = own.fallback.similar_names().chain(all.filter(is_close));
                let nearest = nearest(&own.name, choices);
                let message = format!(
                    "unknown sprite {}; expected a file {}, or a built-in one such as `{nearest}`",
                    quoted(&own.name),
                    path.display()
                );
                fields.error(*offset, message);
            }
        }
        Ok(Self {
            json,
            fields,
            config,
            done: 0,
            levels: Vec::new(),
            maps: BTreeMap::new(),
            map_problems: Vec::new(),
            unknown_symbols: UnknownSymbols::default(),
        })
    }

    /// Reads the next level. Returns false if there are no more levels.
    pub fn next_level(&mut self, open: impl FnOnce(&str) -> Result<TextFile, String>) -> bool {
        let Some(entry) = self.config.levels.get(self.done) else { return false };
        self.done += 1;
        let map = match open(&entry.layout) {
            Ok(map) => map,
            Err(reason) => {
                self.fields.error(entry.layout_offset, reason);
                return true;
            }
        };
        if let Some(note) = map.note {
            self.fields.warning(entry.layout_offset, note);
        }
        let legend = &self.config.legend;
        let layout = MapText::find(&map.name, &map.text, legend, entry.rules.fits_text);
        if !layout.fits_text && !layout.is_map(legend) {
            let message = format!(
                "this is not a map; expected {ROWS} rows of {COLUMNS} symbols, with stone `X` round the edge"
            );
            self.map_problems
                .push(Problem::error(&map.name, message).at(Position { line: 1, column: 1 }));
            return true;
        }
        let mut reader = MapReader::new(&layout, legend);
        if let Some(level) = reader.level(&self.config, entry) {
            if level.is_endless() && self.done < self.config.levels.len() {
                let message = "this siege is endless, so play never reaches the levels after it; expected it last";
                self.fields.warning(entry.layout_offset, message);
            }
            // A duel's players buy enemies that are not on the map yet.
            let has_throwers = level.uses_enemy_cooldown() || self.config.duel.is_some();
            if let Some(offset) = entry.lacks_enemy_cooldown.filter(|_| has_throwers) {
                self.fields.missing(offset, "enemy_cooldown", "3.0");
            }
            self.levels.push(Arc::new(level));
        }
        let is_new = !self.maps.contains_key(&entry.layout);
        if is_new {
            self.unknown_symbols.look_in(&layout, legend);
        }
        // If levels of both sizes share a map, only the rows as they were written suit both.
        if is_new || layout.fits_text {
            self.maps.insert(entry.layout.clone(), reader.rows());
        }
        reader.problems.sort_by_cached_key(|problem| problem.position);
        self.map_problems.append(&mut reader.problems);
        true
    }

    pub fn finish(self) -> Result<Pack, LoadError> {
        let Self { mut json, mut fields, config, levels, maps, mut map_problems, .. } = self;
        if levels.len() == json.items_in("levels").len() {
            check_references(&levels, &mut fields);
        }
        let mut problems = fields.problems;
        problems.sort_by_cached_key(|problem| (problem.position.is_none(), problem.position));
        problems.append(&mut map_problems);
        problems.extend(self.unknown_symbols.warnings(&json));
        // Two levels may share a map. Its problems are reported only once.
        let mut reported = HashSet::new();
        problems.retain(|problem| reported.insert(problem.clone()));
        if problems.iter().any(Problem::is_error) {
            return Err(LoadError { problems });
        }
        json.drop_keys_at(&fields.ignored);
        for (entry, level) in json.list_mut("levels").iter_mut().zip(&levels) {
            if let Some(name) = &level.name {
                entry.set("name", Json::text(name));
            }
        }
        Ok(Pack(Arc::new(Contents {
            lives: config.lives,
            config: Arc::new(config),
            levels,
            warnings: problems,
            stored: Arc::new(StoredPack { config: json, maps }),
            pictures: Pictures::default(),
        })))
    }
}
