//! A pack being edited, with no window and no disk: its files in memory, and every step that led
//! to them.
//!
//! A draft is simply the bytes of its files. An edit changes as few of them as it can, and undo is
//! an older set of them. `storage` stands apart: it opens a draft, and saves the files that differ
//! from what is on disk.

mod settings;
pub(crate) mod shapes;
mod sheet;
mod storage;
#[cfg(test)]
mod tests;

pub(crate) use settings::Setting;
pub(crate) use storage::{Recovery, SaveError, Storage, Subject};

use crate::pack::LoadError;
use crate::pack::config::{Config, MOST_LEVELS};
use crate::pack::fields::Fields;
use crate::pack::json::{Json, with_plain_spaces};
use crate::pack::source::{Bytes, Files, MemoryPack, map_key};
use crate::pack::symbols::Thing;
use crate::text;
use crate::world::Grid;
use std::mem;

/// Symbols to give a thing that has none, if its initial is taken.
const SPARE_SYMBOLS: &str =
    "ACDFHIJKLMNOQRSUVYZ0!#$%*+=@^~<>()[]{}/|:;,.-_'`ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ";

/// What undo brings back: the files, and the level that was changed.
#[derive(Clone)]
struct Step {
    files: Files,
    level: usize,
}

pub(crate) struct Draft {
    /// The level being edited, counted from 0.
    pub level: usize,
    files: Files,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

fn parse(name: &str, config: &[u8]) -> Result<Json, LoadError> {
    Ok(Json::parse(name, &with_plain_spaces(&text::decode(config).0))?)
}

/// The `map_key` of each level in turn.
fn layouts(config: &Json) -> Vec<String> {
    let levels = config.get("levels").map_or(&[][..], Json::items);
    levels.iter().filter_map(|level| level.get("layout")?.as_text()).map(map_key).collect()
}

/// Whether there is a level to show, and each names a map.
fn has_usable_levels(config: &Json) -> bool {
    let listed = config.get("levels").map_or(0, |levels| levels.items().len());
    (1..=MOST_LEVELS).contains(&listed) && layouts(config).len() == listed
}

/// A name that `is_taken` lets pass.
fn unused_layout(is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = (1..).map(|number| format!("level{number}.txt"));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

impl Draft {
    /// A map that is missing begins blank. An error is something that the editor cannot mend.
    pub fn of(pack: &MemoryPack) -> Result<Self, LoadError> {
        let json = parse(&pack.name, &pack.files.config)?;
        if !has_usable_levels(&json) {
            pack.load()?;
        }
        let files = pack.files.clone();
        let mut draft = Self { level: 0, files, undo: Vec::new(), redo: Vec::new() };
        let blank: Bytes = sheet::blank(&draft.config().legend).into();
        for layout in layouts(&json) {
            draft.files.maps.entry(layout).or_insert_with(|| blank.clone());
        }
        Ok(draft)
    }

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

    /// The files of a pack of just this level, so that it can be tried while others are broken.
    pub fn level_alone(&self) -> Files {
        let mut json = self.json();
        let levels = json.list_mut("levels");
        *levels = levels.get(self.level).cloned().into_iter().collect();
        Files { config: json.to_string().as_bytes().into(), maps: self.files.maps.clone() }
    }

    fn has_history(&self) -> bool {
        !self.undo.is_empty() || !self.redo.is_empty()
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
        let Some(step) = self.undo.pop() else { return false };
        let back = self.go_to(step);
        self.redo.push(back);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(step) = self.redo.pop() else { return false };
        let back = self.go_to(step);
        self.undo.push(back);
        true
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

    /// Adds a blank level after this one, with the same settings, and goes to it. `is_taken` says
    /// which names its map must not have, besides those in the draft.
    pub fn add_level(&mut self, is_taken: impl Fn(&str) -> bool) {
        if self.level_count() >= MOST_LEVELS {
            return;
        }
        let at = self.level;
        let layout = self.unused_layout(is_taken);
        let blank = sheet::blank(&self.config().legend);
        self.edit(|draft| {
            draft.files.maps.insert(layout.clone(), blank.into());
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

    /// A name that is not taken, and that no map of the draft has in any letter case.
    fn unused_layout(&self, is_taken: impl Fn(&str) -> bool) -> String {
        unused_layout(|name| {
            is_taken(name) || self.files.maps.keys().any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// In every level that has it.
    fn rename_map(&mut self, old: &str, new: &str) {
        self.edit(|draft| {
            let map = draft.files.maps.remove(old).unwrap_or_default();
            draft.files.maps.insert(new.to_owned(), map);
            draft.change_config(|json| {
                for level in json.list_mut("levels") {
                    let layout = level.get("layout").and_then(Json::as_text);
                    if layout.is_some_and(|layout| map_key(layout) == old) {
                        level.set("layout", Json::text(new));
                    }
                }
            });
        });
    }

    /// Takes the level out of the config. Its file stays, and so does a pack's only level.
    pub fn remove_level(&mut self) {
        let at = self.level;
        let count = self.level_count();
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
