//! A `Draft` is a pack that is being edited: its files in memory, and its undo history. It needs no
//! window and no disk.
//!
//! A draft is only the bytes of its files. An edit changes as few bytes as it can, and undo
//! restores an older set of files. The `storage` module is separate: it opens a draft, and saves
//! the files that differ from the disk.

mod behaviours;
mod levels;
mod map_file;
mod named_items;
mod new_game;
mod painting;
mod presets;
mod resizing;
mod settings;
pub(crate) mod shapes;
mod storage;
#[cfg(test)]
mod tests;
mod variables;

pub(crate) use behaviours::{Behaviour, BehaviourQuestion, ThingKind};
pub(crate) use named_items::ItemKind;
pub(crate) use new_game::NewGame;
pub(crate) use painting::{Moves, Painting};
pub(crate) use presets::{Genre, Preset};
pub(crate) use resizing::Margins;
pub(crate) use settings::{CheckScope, Setting, StepDirection};
pub(crate) use storage::{EditTarget, OnConflict, Recovery, SaveError, Storage, UserPack};

use crate::pack::LoadError;
use crate::pack::config::{Config, MAX_LEVELS};
use crate::pack::json::{Json, Member, with_plain_spaces};
use crate::pack::json_path::JsonPath;
use crate::pack::source::{Bytes, Files, MemoryPack, map_key};
use crate::pack::symbols::{Legend, Thing};
use crate::pack::triggers::keep_lines_valid;
use crate::text::{self, is_same_key};
use crate::world::Grid;
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::Arc;

/// The symbols to try for a new legend entry, if the first letter of its name is taken.
const SPARE_SYMBOLS: &str =
    "ACDFHIJKLMNOQRSUVYZ0!#$%*+=@^~<>()[]{}/|:;,.-_'`ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ";

/// What undo brings back: the files, and the level that was changed.
#[derive(Clone)]
struct UndoStep {
    files: Files,
    level: usize,
}

pub(crate) struct Draft {
    /// The level being edited, counted from 0.
    pub level: usize,
    files: Files,
    /// The config, parsed. Its offsets are out of date once it has been changed.
    json: Json,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    /// Whether the history starts from recovered unsaved work.
    is_recovered: bool,
    /// Whether an edit is under way, so that another one is only a part of it.
    is_in_edit: bool,
}

fn parse(name: &str, config: &[u8]) -> Result<Json, LoadError> {
    Ok(Json::parse(name, &with_plain_spaces(&text::decode(config).0))?)
}

/// Returns the `map_key` of each level, in order.
fn layouts(config: &Json) -> Vec<String> {
    config.items_in("levels").iter().filter_map(layout_of).collect()
}

fn layout_of(level: &Json) -> Option<String> {
    level.get("layout")?.as_text().map(map_key)
}

/// Returns the config with only this level, so that reading it is fast even in a long pack.
fn with_one_level(config: &Json, level: usize) -> Json {
    let mut members = Vec::new();
    for Member { key, json, .. } in config.members() {
        if is_same_key(key, "levels") {
            members.push((key.as_str(), Json::list(json.items().get(level).cloned())));
        } else {
            members.push((key.as_str(), json.clone()));
        }
    }
    let mut part = Json::object(members);
    keep_lines_valid(&mut part, config.items_in("levels"), level + 1..=level + 1);
    part
}

/// Whether the number of levels is allowed, and each level names a map.
fn has_usable_levels(config: &Json) -> bool {
    let listed = config.items_in("levels").len();
    (1..=MAX_LEVELS).contains(&listed) && layouts(config).len() == listed
}

/// Returns the first numbered map name that is not taken.
fn unused_layout(is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = (1..).map(|number| format!("level{number}.txt"));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

impl Draft {
    /// A missing map starts blank. An error is a problem that the editor cannot fix.
    pub fn of(pack: &MemoryPack) -> Result<Self, LoadError> {
        let json = parse(&pack.name, &pack.files.config)?;
        if !has_usable_levels(&json) {
            pack.load()?;
        }
        let files = pack.files.clone();
        let (undo, redo) = (Vec::new(), Vec::new());
        let mut draft =
            Self { level: 0, files, json, undo, redo, is_recovered: false, is_in_edit: false };
        draft.fill_missing_maps();
        Ok(draft)
    }

    /// Copies in the pictures of `whole`, for a draft that is leaving their folder. Undo keeps
    /// them.
    pub fn copy_pictures_from(&mut self, whole: &Self) {
        for (name, png) in whole.files.pictures.iter() {
            self.add_picture_to_history(name, png);
        }
    }

    /// Adds a picture to the draft and to each undo step, unless it has one with this name already.
    fn add_picture_to_history(&mut self, name: &str, png: &Bytes) {
        let steps = self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.files);
        for files in steps.chain([&mut self.files]) {
            Arc::make_mut(&mut files.pictures).entry(name.into()).or_insert(png.clone());
        }
    }

    fn fill_missing_maps(&mut self) {
        let blank: Bytes = map_file::blank(&self.config().legend).into();
        for layout in layouts(&self.json) {
            self.files.maps.entry(layout).or_insert_with(|| blank.clone());
        }
    }

    pub fn json(&self) -> &Json {
        &self.json
    }

    /// The readable parts of the config, with the current level as its only level.
    pub fn config(&self) -> Config {
        Config::of(&with_one_level(&self.json, self.level))
    }

    /// Finds the JSON path of the value at this byte offset in the config file.
    pub fn path_to(&self, offset: usize) -> JsonPath {
        parse("", &self.files.config).map(|json| json.path_to(offset)).unwrap_or_default()
    }

    pub fn levels(&self) -> &[Json] {
        self.json.items_in("levels")
    }

    pub fn level_count(&self) -> usize {
        self.levels().len()
    }

    /// Finds the first level that uses the map that an error message calls `file`.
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

    /// Returns whether a level's `size` is `fit`, without reading the whole config.
    fn fits_text(&self, level: usize) -> bool {
        let own = self.levels().get(level).and_then(|level| level.get("size"));
        let size = own.or(self.json.get("size")).and_then(Json::as_text);
        size.is_some_and(|size| text::is_same_key(size, "fit"))
    }

    /// The level's symbols. A map of the wrong size is shown as `fix_size` would make it.
    pub fn grid(&self) -> Grid<char> {
        self.grid_of(self.level, &self.config().legend)
    }

    pub fn grid_of(&self, level: usize, legend: &Legend) -> Grid<char> {
        map_file::grid(&self.map(level), legend, self.fits_text(level))
    }

    pub fn has_right_size(&self) -> bool {
        map_file::has_right_size(
            &self.map(self.level),
            &self.config().legend,
            self.fits_text(self.level),
        )
    }

    /// The files of a pack with only this level, so that it can be tested while others are broken.
    pub fn files_of_current_level(&self) -> Files {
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

    /// Runs `change` as one undo step. If nothing changes, no step is added.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let Ok(result) = self.try_edit(|draft| Ok::<T, Infallible>(change(draft)));
        result
    }

    /// Like `edit`, but a change that fails leaves the draft and its history as they were.
    pub fn try_edit<T, E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut before = UndoStep { files: self.files.clone(), level: self.level };
        let steps = self.undo.len();
        let is_nested = std::mem::replace(&mut self.is_in_edit, true);
        let result = change(self);
        self.is_in_edit = is_nested;
        // The first nested step has each picture as it was before the change.
        if let Some(first) = self.undo.drain(steps..).next() {
            before.files.pictures = first.files.pictures;
        }
        if result.is_err() {
            self.go_to(before);
        } else if self.files != before.files {
            self.undo.push(before);
            if !is_nested {
                self.redo.clear();
            }
        }
        result
    }

    /// The file is rewritten only if a key or a value really changes.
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

    /// Restores `step`, and returns the step that reverses this.
    fn go_to(&mut self, step: UndoStep) -> UndoStep {
        let (files, order) = (self.files.clone(), layouts(&self.json));
        self.set_files(step.files);
        // Undo and redo go to the level that was changed, even if the author is on another one now.
        let level = if order == layouts(&self.json) { step.level } else { self.level };
        self.level = step.level.min(self.level_count() - 1);
        UndoStep { files, level }
    }

    /// Returns the symbol for `thing`. If the legend has none, an unused symbol is added to it.
    pub fn symbol_for(&mut self, thing: Thing) -> Result<char, String> {
        let initial =
            self.config().entry(thing).name.chars().next().filter(char::is_ascii_alphabetic);
        self.symbol_like(thing, initial.unwrap_or('A').to_ascii_uppercase())
    }

    /// Like `symbol_for`, but a new symbol is `wanted` if that is free.
    fn symbol_like(&mut self, thing: Thing, wanted: char) -> Result<char, String> {
        match self.config().legend.symbol_for(thing) {
            Some(symbol) => Ok(symbol),
            None => self.add_symbol(thing, wanted),
        }
    }

    /// Adds an unused symbol for `thing` to the legend. It is `wanted` if that is free.
    fn add_symbol(&mut self, thing: Thing, wanted: char) -> Result<char, String> {
        let config = self.config();
        let mut used = BTreeSet::new();
        for map in self.files.maps.values() {
            map_file::add_symbols(map, &config.legend, &mut used);
        }
        let used = String::from_iter(used).to_uppercase();
        let is_free = |&symbol: &char| {
            config.legend.look_up(symbol).is_none() && !used.contains(symbol.to_ascii_uppercase())
        };
        let symbol = [wanted].into_iter().chain(SPARE_SYMBOLS.chars()).find(is_free);
        let symbol = symbol.ok_or("this game has no free symbol left")?;
        let name = Json::text(config.entry(thing).name);
        self.edit(|draft| {
            draft.change_config(|json| json.entry("legend").push(&symbol.to_string(), name))
        });
        Ok(symbol)
    }
}
