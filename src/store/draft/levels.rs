//! Adds, removes and reorders levels. Each `go to level` still leads to the same level afterwards.

use super::{Draft, layout_of, unused_layout};
use crate::pack::config::MAX_LEVELS;
use crate::pack::json::Json;
use crate::pack::source::Bytes;
use crate::pack::triggers::renumber_levels;
use crate::text::quoted;
use crate::world::Size;
use std::collections::BTreeSet;

impl Draft {
    /// Adds a blank level of the same kind after this one, and selects it. `is_taken` rejects more
    /// names for its map, besides the names that the draft uses.
    pub fn add_level(&mut self, size: Size, is_taken: impl Fn(&str) -> bool) -> Result<(), String> {
        self.try_edit(|draft| {
            draft.copy_level(is_taken)?;
            draft.make_blank(size)
        })
    }

    /// Whether a trigger may lead from one level to another. It works on a game with errors too.
    pub fn has_rooms(&self) -> bool {
        // A trigger's words may be joined in any of these ways.
        self.json.to_string().to_lowercase().replace([' ', '_', '-'], "").contains("gotolevel")
    }

    /// Duplicates the current level. The copy gets its own map file.
    pub fn copy_level(&mut self, is_taken: impl Fn(&str) -> bool) -> Result<(), String> {
        self.insert_level(self.levels()[self.level].clone(), self.map(self.level), is_taken)
    }

    pub(super) fn insert_level(
        &mut self,
        mut level: Json,
        map: Bytes,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        if self.level_count() >= MAX_LEVELS {
            return Err(format!("a game has at most {MAX_LEVELS} levels"));
        }
        let layout = self.unused_layout(is_taken);
        level.set("layout", Json::text(&layout));
        self.try_edit(|draft| {
            let at = draft.level + 1;
            draft.files.maps.insert(layout, map);
            draft.arrange_levels(|order| order.insert(at, order.len()), Some(level))?;
            draft.level = at;
            Ok(())
        })
    }

    /// Returns a map name that is not taken, and that the draft does not use in any letter case.
    pub(super) fn unused_layout(&self, is_taken: impl Fn(&str) -> bool) -> String {
        let known: BTreeSet<_> = self.files.maps.keys().map(|name| name.to_lowercase()).collect();
        unused_layout(|name| known.contains(name) || is_taken(name))
    }

    /// Renames a map in every level that uses it.
    pub(super) fn rename_map(&mut self, old: &str, new: &str) {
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

    /// Removes the current level from the config. Its map file is kept.
    pub fn remove_level(&mut self) -> Result<(), String> {
        let at = self.level;
        if self.level_count() == 1 {
            return Err("A game needs at least one level.".into());
        }
        self.arrange_levels(|order| _ = order.remove(at), None)?;
        self.level = at.min(self.level_count() - 1);
        Ok(())
    }

    /// Moves the current level to position `to`, counted from 0.
    pub fn move_level(&mut self, to: usize) {
        let from = self.level;
        let change = |order: &mut Vec<usize>| {
            order.remove(from);
            order.insert(to, from);
        };
        if to < self.level_count() && self.arrange_levels(change, None).is_ok() {
            self.level = to;
        }
    }

    /// `change` rearranges the indexes of the levels. The index after the last is the `added` level.
    fn arrange_levels(
        &mut self,
        change: impl FnOnce(&mut Vec<usize>),
        added: Option<Json>,
    ) -> Result<(), String> {
        let count = self.level_count();
        let mut order = Vec::from_iter(0..count);
        change(&mut order);
        let mut json = self.json.clone();
        let levels = json.list_mut("levels");
        let mut old: Vec<_> = levels.drain(..).chain(added).map(Some).collect();
        levels.extend(order.iter().filter_map(|&index| old[index].take()));
        let new_number = |number: usize| match number <= count {
            true => order.iter().position(|&index| index + 1 == number).map(|index| index + 1),
            // The author may have written the trigger first, and be adding its level now.
            false => Some(number),
        };
        if let Some(line) = renumber_levels(&mut json, new_number) {
            return Err(format!("Change the trigger that leads here first: {}.", quoted(&line)));
        }
        self.edit(|draft| draft.set_json(json));
        Ok(())
    }
}
