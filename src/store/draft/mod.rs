//! A pack being edited, with no window and no disk: its files in memory, and every step that led
//! to them.
//!
//! A draft is simply the bytes of its files. An edit changes as few of them as it can, and undo is
//! an older set of them. `storage` stands apart: it opens a draft, and saves the files that differ
//! from what is on disk.

mod families;
mod presets;
mod settings;
pub(crate) mod shapes;
mod sheet;
mod storage;
#[cfg(test)]
mod tests;

pub(crate) use families::Family;
pub(crate) use presets::{Genre, Preset};
pub(crate) use settings::{Nudge, Reach, Setting};
pub(crate) use storage::{OnConflict, OwnPack, Recovery, SaveError, Storage, Subject};

use crate::pack::LoadError;
use crate::pack::config::{Config, MOST_LEVELS};
use crate::pack::json::{Json, Member, with_plain_spaces};
use crate::pack::json_path::JsonPath;
use crate::pack::source::{Bytes, Files, MemoryPack, map_key};
use crate::pack::symbols::{Legend, Thing};
use crate::text::{self, is_same_key};
use crate::world::Grid;
use std::collections::BTreeSet;
use std::sync::Arc;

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
    /// The config, parsed. Its offsets are out of date once it has been changed.
    json: Json,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the history starts from unsaved work that was brought back.
    is_recovered: bool,
}

fn parse(name: &str, config: &[u8]) -> Result<Json, LoadError> {
    Ok(Json::parse(name, &with_plain_spaces(&text::decode(config).0))?)
}

/// The `map_key` of each level in turn.
fn layouts(config: &Json) -> Vec<String> {
    config.items_in("levels").iter().filter_map(layout_of).collect()
}

fn layout_of(level: &Json) -> Option<String> {
    level.get("layout")?.as_text().map(map_key)
}

/// The config without its other levels. Reading that takes no longer in a long pack.
fn with_one_level(config: &Json, level: usize) -> Json {
    let mut members = Vec::new();
    for Member { key, json, .. } in config.members() {
        if is_same_key(key, "levels") {
            members.push((key.as_str(), Json::list(json.items().get(level).cloned())));
        } else {
            members.push((key.as_str(), json.clone()));
        }
    }
    Json::object(members)
}

/// Whether there is a level to show, and each names a map.
fn has_usable_levels(config: &Json) -> bool {
    let listed = config.items_in("levels").len();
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
        let mut draft =
            Self { level: 0, files, json, undo: Vec::new(), redo: Vec::new(), is_recovered: false };
        draft.fill_missing_maps();
        Ok(draft)
    }

    /// For a draft that moves away from the folder that held them. No step of undo loses them.
    pub fn take_pictures_of(&mut self, whole: &Self) {
        for (name, png) in whole.files.pictures.iter() {
            self.hold_picture(name, png);
        }
    }

    /// Gives a picture to the draft and to each step of its history, where that has none of the name.
    fn hold_picture(&mut self, name: &str, png: &Bytes) {
        let steps = self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.files);
        for files in steps.chain([&mut self.files]) {
            Arc::make_mut(&mut files.pictures).entry(name.into()).or_insert(png.clone());
        }
    }

    fn fill_missing_maps(&mut self) {
        let blank: Bytes = sheet::blank(&self.config().legend).into();
        for layout in layouts(&self.json) {
            self.files.maps.entry(layout).or_insert_with(|| blank.clone());
        }
    }

    pub fn json(&self) -> &Json {
        &self.json
    }

    /// As much as makes sense of the config, with this level for its only one.
    pub fn config(&self) -> Config {
        Config::of(&with_one_level(&self.json, self.level))
    }

    /// The way to what stands at a byte of the config's file.
    pub fn path_to(&self, offset: usize) -> JsonPath {
        parse("", &self.files.config).map(|json| json.path_to(offset)).unwrap_or_default()
    }

    pub fn levels(&self) -> &[Json] {
        self.json.items_in("levels")
    }

    pub fn level_count(&self) -> usize {
        self.levels().len()
    }

    /// The first level that has the map which a message calls `file`.
    pub fn level_with(&self, file: &str) -> Option<usize> {
        layouts(&self.json).iter().position(|layout| *layout == map_key(file))
    }

    pub fn layout(&self) -> String {
        self.layout_at(self.level)
    }

    fn layout_at(&self, level: usize) -> String {
        self.levels().get(level).and_then(layout_of).unwrap_or_default()
    }

    fn map(&self, level: usize) -> Bytes {
        self.files.maps.get(&self.layout_at(level)).cloned().unwrap_or_default()
    }

    /// The level's symbols. If it is not 36 by 33, this is how `reshape` would make it.
    pub fn grid(&self) -> Grid<char> {
        self.grid_of(self.level, &self.config().legend)
    }

    pub fn grid_of(&self, level: usize, legend: &Legend) -> Grid<char> {
        sheet::grid(&self.map(level), legend)
    }

    pub fn is_in_shape(&self) -> bool {
        sheet::is_in_shape(&self.map(self.level), &self.config().legend)
    }

    /// The files of a pack of just this level, so that it can be tried while others are broken.
    pub fn level_alone(&self) -> Files {
        Files {
            config: with_one_level(&self.json, self.level).to_string().as_bytes().into(),
            maps: [(self.layout(), self.map(self.level))].into(),
            pictures: self.files.pictures.clone(),
        }
    }

    fn has_history(&self) -> bool {
        self.is_recovered || !self.undo.is_empty() || !self.redo.is_empty()
    }

    fn start_history_here(&mut self) {
        self.undo.clear();
        self.redo.clear();
        self.is_recovered = true;
    }

    /// Makes one step of history of all that `change` does, unless that is nothing.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let mut before = Step { files: self.files.clone(), level: self.level };
        let steps = self.undo.len();
        let result = change(self);
        // The first of the steps inside knows what a picture was before it was touched.
        if let Some(first) = self.undo.drain(steps..).next() {
            before.files.pictures = first.files.pictures;
        }
        if self.files != before.files {
            self.undo.push(before);
            self.redo.clear();
        }
        result
    }

    /// The same, and nothing stays of a change that fails.
    pub fn try_edit<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let steps = self.undo.len();
        let result = self.edit(change);
        if result.is_err() && self.undo.len() > steps {
            self.undo();
            self.redo.clear();
        }
        result
    }

    /// The file is printed afresh only if a key or value really changes.
    fn set_json(&mut self, json: Json) {
        if !json.is_same_as(&self.json) {
            self.files.config = json.to_string().as_bytes().into();
            self.json = json;
        }
    }

    fn change_config(&mut self, change: impl FnOnce(&mut Json)) {
        let mut json = self.json.clone();
        change(&mut json);
        self.set_json(json);
    }

    fn set_files(&mut self, files: Files) {
        if files.config != self.files.config {
            self.json = parse("", &files.config).unwrap_or_else(|_| Json::object([]));
        }
        self.files = files;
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
        let files = self.files.clone();
        self.set_files(step.files);
        // A change to a map is undone and redone on that map, wherever the author has gone since.
        let level = if files.config == self.files.config { step.level } else { self.level };
        self.level = step.level.min(self.level_count() - 1);
        Step { files, level }
    }

    /// Writes `grid` into the level's file, which also makes that 36 by 33.
    pub fn paint(&mut self, grid: &Grid<char>) {
        let map = sheet::with_grid(&self.map(self.level), grid, &self.config().legend);
        self.edit(|draft| _ = draft.files.maps.insert(draft.layout(), map.into()));
    }

    pub fn reshape(&mut self) {
        self.paint(&self.grid());
    }

    /// The symbol for `thing`. If the pack has none, one that no map uses is added to its legend.
    pub fn symbol_for(&mut self, thing: Thing) -> Result<char, String> {
        let initial =
            self.config().entry(thing).name.chars().next().filter(char::is_ascii_alphabetic);
        self.symbol_like(thing, initial.unwrap_or('A').to_ascii_uppercase())
    }

    /// A new symbol is `wanted` if that is free.
    fn symbol_like(&mut self, thing: Thing, wanted: char) -> Result<char, String> {
        let config = self.config();
        if let Some(symbol) = config.legend.symbol_for(thing) {
            return Ok(symbol);
        }
        let mut used = BTreeSet::new();
        for map in self.files.maps.values() {
            sheet::add_symbols(map, &config.legend, &mut used);
        }
        let used = String::from_iter(used).to_uppercase();
        let is_free = |&symbol: &char| {
            config.legend.look_up(symbol).is_none() && !used.contains(symbol.to_ascii_uppercase())
        };
        let symbol = [wanted].into_iter().chain(SPARE_SYMBOLS.chars()).find(is_free);
        let symbol = symbol.ok_or("this pack has no free symbol left")?;
        let name = Json::text(config.entry(thing).name);
        self.edit(|draft| {
            draft.change_config(|json| json.entry("legend").push(&symbol.to_string(), name))
        });
        Ok(symbol)
    }

    /// Adds a blank level after this one, with the same rules, and goes to it. `is_taken` says
    /// which names its map must not have, besides those in the draft.
    pub fn add_level(&mut self, is_taken: impl Fn(&str) -> bool) -> Result<(), String> {
        let mut level = self.levels()[self.level].clone();
        for key in ["name", "briefing", "triggers", "siege"] {
            level.remove(key);
        }
        self.insert_level(level, sheet::blank(&self.config().legend).into(), is_taken)
    }

    /// The copy has a map of its own.
    pub fn copy_level(&mut self, is_taken: impl Fn(&str) -> bool) -> Result<(), String> {
        self.insert_level(self.levels()[self.level].clone(), self.map(self.level), is_taken)
    }

    fn insert_level(
        &mut self,
        mut level: Json,
        map: Bytes,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        if self.level_count() >= MOST_LEVELS {
            return Err(format!("a pack has at most {MOST_LEVELS} levels"));
        }
        let layout = self.unused_layout(is_taken);
        level.set("layout", Json::text(&layout));
        self.edit(|draft| {
            let at = draft.level + 1;
            draft.files.maps.insert(layout, map);
            draft.change_config(|json| json.list_mut("levels").insert(at, level));
            draft.level = at;
        });
        Ok(())
    }

    /// A name that is not taken, and that no map of the draft has in any letter case.
    fn unused_layout(&self, is_taken: impl Fn(&str) -> bool) -> String {
        let known: BTreeSet<_> = self.files.maps.keys().map(|name| name.to_lowercase()).collect();
        unused_layout(|name| known.contains(name) || is_taken(name))
    }

    /// In every level that has it.
    fn rename_map(&mut self, old: &str, new: &str) {
        self.edit(|draft| {
            let map = draft.files.maps.remove(old).unwrap_or_default();
            draft.files.maps.insert(new.to_owned(), map);
            draft.change_config(|json| {
                for level in json.list_mut("levels") {
                    if layout_of(level).as_deref() == Some(old) {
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

    /// To any place in the order of play.
    pub fn move_level(&mut self, to: usize) {
        let from = self.level;
        if to < self.level_count() {
            self.edit(|draft| {
                draft.change_config(|json| {
                    let levels = json.list_mut("levels");
                    let level = levels.remove(from);
                    levels.insert(to, level);
                })
            });
            self.level = to;
        }
    }
}
