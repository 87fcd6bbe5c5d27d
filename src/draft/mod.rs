//! A pack being edited, with no window: its files in memory, and every step that led to them.
//!
//! A draft is simply the bytes of its files. An edit changes as few of them as it can, undo is an
//! older set of them, and saving writes those that differ from what is on disk.

mod disk_copy;
mod opening;
mod recovery;
mod settings;
pub(crate) mod shapes;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use disk_copy::SaveError;
pub(crate) use opening::Subject;
pub(crate) use recovery::Recovery;
pub(crate) use settings::Setting;

use crate::pack::config::{Config, MOST_LEVELS};
use crate::pack::fields::Fields;
use crate::pack::json::{Json, with_plain_spaces};
use crate::pack::reader::{TextFile, read_pack};
use crate::pack::symbols::Thing;
use crate::pack::{LoadError, Pack};
use crate::text;
use crate::world::Grid;
use std::collections::BTreeMap;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

/// Symbols to give a thing that has none, if its initial is taken.
const SPARE_SYMBOLS: &str =
    "ACDFHIJKLMNOQRSUVYZ0!#$%*+=@^~<>()[]{}/|:;,.-_'`ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ";

type Bytes = Arc<[u8]>;

#[derive(Clone, Debug, Default, PartialEq)]
struct Files {
    config: Bytes,
    /// By `map_key`.
    maps: BTreeMap<String, Bytes>,
}

/// What undo brings back: the files, and the level that was changed.
#[derive(Clone)]
struct Step {
    files: Files,
    level: usize,
}

pub(crate) struct Draft {
    /// Where the config is, or will be.
    pub path: PathBuf,
    /// The level being edited, counted from 0.
    pub level: usize,
    files: Files,
    /// Each file as we last read or wrote it. One that was not there is missing or empty here.
    on_disk: Files,
    /// Set for a map that was opened alone: it gets a config only if that is changed from this.
    implied_config: Option<Bytes>,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

/// One spelling for each file, so that two `layout`s cannot hold two versions of it.
fn map_key(layout: &str) -> String {
    let parts = layout.split(['/', '\\']).enumerate();
    let parts = parts.filter(|&(index, part)| part != "." && (index == 0 || !part.is_empty()));
    parts.map(|(_, part)| part).collect::<Vec<_>>().join("/")
}

fn parse(name: &str, config: &[u8]) -> Result<Json, LoadError> {
    Ok(Json::parse(name, &with_plain_spaces(&text::decode(config).0))?)
}

/// The `map_key` of each level in turn.
fn layouts(config: &Json) -> Vec<String> {
    let levels = config.get("levels").map_or(&[][..], Json::items);
    levels.iter().filter_map(|level| level.get("layout")?.as_text()).map(map_key).collect()
}

impl Draft {
    pub fn json(&self) -> Json {
        parse("", &self.files.config).unwrap_or_else(|_| Json::object([]))
    }

    /// As much of the config as makes sense.
    pub fn config(&self) -> Config {
        Config::read(&self.json(), &mut Fields::new("", ""))
    }

    pub fn level_count(&self) -> usize {
        layouts(&self.json()).len()
    }

    pub fn layout(&self) -> String {
        layouts(&self.json()).into_iter().nth(self.level).unwrap_or_default()
    }

    fn map(&self) -> Bytes {
        self.files.maps.get(&self.layout()).cloned().unwrap_or_default()
    }

    /// The level's symbols. If it is not 36 by 33, this is how `reshape` would make it.
    pub fn grid(&self) -> Grid<char> {
        sheet::grid(&self.map(), &self.config().legend)
    }

    pub fn is_in_shape(&self) -> bool {
        sheet::is_in_shape(&self.map(), &self.config().legend)
    }

    /// The whole pack, as the game's own reader sees it.
    pub fn check_pack(&self) -> Result<Pack, LoadError> {
        self.check(&text::decode(&self.files.config).0)
    }

    /// The level on its own, so that it can be tried while others are broken.
    pub fn check_level(&self) -> Result<Pack, LoadError> {
        let mut json = self.json();
        let levels = json.list_mut("levels");
        *levels = levels.get(self.level).cloned().into_iter().collect();
        self.check(&json.to_string())
    }

    fn check(&self, config: &str) -> Result<Pack, LoadError> {
        read_pack(
            &TextFile::new(self.config_name(), config),
            |name| crate::pack::source::missing_sprite(&self.path, name),
            |layout| {
                let bytes = self.files.maps.get(&map_key(layout)).ok_or("its map is missing")?;
                Ok(TextFile::new(layout, text::decode(bytes).0))
            },
        )
    }

    fn config_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Makes one step of history, unless `change` changes nothing.
    fn edit(&mut self, change: impl FnOnce(&mut Self)) {
        let before = Step { files: self.files.clone(), level: self.level };
        change(self);
        if self.files != before.files {
            self.undo.push(before);
            self.redo.clear();
        }
    }

    /// The config is printed afresh only if a key or value really changes.
    fn change_config(&mut self, change: impl FnOnce(&mut Json)) {
        let mut json = self.json();
        let before = json.to_string();
        change(&mut json);
        if json.to_string() != before {
            self.files.config = json.to_string().as_bytes().into();
        }
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let step = self.undo.pop().map(|step| self.go_to(step));
        step.map(|step| self.redo.push(step)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        let step = self.redo.pop().map(|step| self.go_to(step));
        step.map(|step| self.undo.push(step)).is_some()
    }

    /// Returns the step that leads back.
    fn go_to(&mut self, step: Step) -> Step {
        let files = mem::replace(&mut self.files, step.files);
        // A change to a map is undone and redone on that map, wherever the author has gone since.
        let level = if files.config == self.files.config { step.level } else { self.level };
        self.level = step.level.min(self.level_count() - 1);
        Step { files, level }
    }

    /// Writes `grid` into the level's file, which also makes that 36 by 33.
    pub fn paint(&mut self, grid: &Grid<char>) {
        let map = sheet::with_grid(&self.map(), grid, &self.config().legend);
        self.edit(|draft| _ = draft.files.maps.insert(draft.layout(), map.into()));
    }

    pub fn reshape(&mut self) {
        self.paint(&self.grid());
    }

    /// The symbol for `thing`. If the pack has none, one that no map uses is added to its legend.
    pub fn symbol_for(&mut self, thing: Thing) -> Option<char> {
        let config = self.config();
        if let Some(symbol) = config.legend.symbol_for(thing) {
            return Some(symbol);
        }
        let name = config.entry(thing).name;
        let used: String =
            self.files.maps.values().flat_map(|map| sheet::symbols(map, &config.legend)).collect();
        let used = used.to_uppercase();
        let initial =
            name.chars().take(1).filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase());
        let symbol = initial
            .chain(SPARE_SYMBOLS.chars())
            .find(|&c| config.legend.look_up(c).is_none() && !used.contains(c))?;
        self.edit(|draft| {
            draft.change_config(|json| {
                json.entry("legend").push(&symbol.to_string(), Json::text(name))
            })
        });
        Some(symbol)
    }

    /// Adds a blank level after this one, with the same settings, and goes to it.
    pub fn add_level(&mut self) {
        if self.level_count() < MOST_LEVELS {
            self.edit(|draft| {
                let (layout, at) = (draft.unused_layout(), draft.level);
                draft
                    .files
                    .maps
                    .insert(layout.clone(), sheet::blank(&draft.config().legend).into());
                draft.change_config(|json| {
                    let levels = json.list_mut("levels");
                    let mut level = levels[at].clone();
                    level.remove("name");
                    level.set("layout", Json::text(layout));
                    levels.insert(at + 1, level);
                });
                draft.level += 1;
            });
        }
    }

    /// Takes the level out of the config. Its file stays, and so does a pack's only level.
    pub fn remove_level(&mut self) {
        let (at, count) = (self.level, self.level_count());
        if count > 1 {
            self.edit(|draft| draft.change_config(|json| _ = json.list_mut("levels").remove(at)));
            self.level = at.min(count - 2);
        }
    }

    /// Swaps the level with the one at `to`, if there is one.
    pub fn move_level(&mut self, to: usize) {
        let from = self.level;
        if to < self.level_count() {
            self.edit(|draft| draft.change_config(|json| json.list_mut("levels").swap(from, to)));
            self.level = to;
        }
    }
}
