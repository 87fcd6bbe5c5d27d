//! Changes a level's map, and keeps the places in triggers and the gates of waves pointing at the
//! same things.

use super::{Draft, SPARE_SYMBOLS, layouts, map_file};
use crate::pack::json::Json;
use crate::pack::layout::OUTSIDE;
use crate::pack::triggers::move_places;
use crate::world::{Cell, Grid, Tile};
use std::collections::BTreeMap;

/// Where each cell that was moved is now.
pub(crate) type Moves = BTreeMap<Cell, Cell>;

/// A map as a stroke leaves it.
pub(crate) struct Painting {
    pub grid: Grid<char>,
    pub moves: Moves,
}

impl From<Grid<char>> for Painting {
    fn from(grid: Grid<char>) -> Self {
        Self { grid, moves: Moves::new() }
    }
}

impl Draft {
    /// Writes the grid into the level's file.
    pub fn paint(&mut self, Painting { grid, moves }: &Painting) -> Result<(), String> {
        let new_place = |cell| Some(moves.get(&cell).copied().unwrap_or(cell));
        self.try_edit(|draft| {
            if !moves.is_empty() {
                draft.move_places(new_place)?;
            }
            draft.renumber_gates(grid, new_place);
            draft.write_map(&draft.map(draft.level), grid)
        })
    }

    /// Makes the level's file from `file`, with `grid` in place of its rows.
    pub(super) fn write_map(&mut self, file: &[u8], grid: &Grid<char>) -> Result<(), String> {
        let grid = self.without_blank_rows(grid)?;
        let map = map_file::with_grid(file, &grid, &self.config().legend);
        self.files.maps.insert(self.layout(), map.into());
        Ok(())
    }

    /// A line of spaces is not a row, so such a row begins with a visible symbol that means the same.
    fn without_blank_rows(&mut self, grid: &Grid<char>) -> Result<Grid<char>, String> {
        let mut marked = grid.clone();
        for (y, row) in grid.rows().enumerate() {
            if row[0] != OUTSIDE && row.iter().all(|symbol| symbol.is_whitespace()) {
                let legend = self.config().legend;
                let thing = legend.thing(' ');
                let known = SPARE_SYMBOLS
                    .chars()
                    .chain('!'..='~')
                    .find(|&symbol| legend.look_up(symbol) == Some((symbol, thing)));
                marked[Cell::new(0, y)] = known.map_or_else(|| self.add_symbol(thing, '-'), Ok)?;
            }
        }
        Ok(marked)
    }

    /// Several levels can share one map.
    pub(super) fn levels_on_this_map(&self) -> Vec<usize> {
        let (layout, all) = (self.layout(), layouts(&self.json));
        (0..all.len()).filter(|&level| all[level] == layout).collect()
    }

    pub(super) fn move_places(
        &mut self,
        new_place: impl Fn(Cell) -> Option<Cell>,
    ) -> Result<(), String> {
        let mut json = self.json.clone();
        move_places(&mut json, &self.levels_on_this_map(), new_place)?;
        self.set_json(json);
        Ok(())
    }

    /// Call this before the map becomes `grid`. A group whose own gate is gone gets a number after
    /// the last gate's. `check` reports that, and the next new gate becomes the group's.
    pub(super) fn renumber_gates(
        &mut self,
        grid: &Grid<char>,
        new_place: impl Fn(Cell) -> Option<Cell>,
    ) {
        if self.levels().iter().all(|level| level.get("siege").is_none()) {
            return;
        }
        let legend = self.config().legend;
        let gates = |grid: &Grid<char>| {
            let is_gate = |symbol| legend.ground(symbol).tile() == Tile::Gate;
            grid.cells_where(is_gate).collect::<Vec<_>>()
        };
        let (old, new) = (gates(&self.grid_of(self.level, &legend)), gates(grid));
        let index_now = |&gate: &Cell| new.binary_search(&new_place(gate)?).ok();
        let kept: Vec<_> = old.iter().map(index_now).collect();
        if kept.iter().copied().eq((0..new.len()).map(Some)) {
            return;
        }
        let new_index = |index: usize| {
            kept.get(index).copied().flatten().or_else(|| {
                let lost_before = index - kept.iter().take(index).flatten().count();
                (0..).filter(|&free| !kept.contains(&Some(free))).nth(lost_before)
            })
        };
        let levels = self.levels_on_this_map();
        self.change_config(|json| {
            for level in levels {
                for group in groups_of(&mut json.list_mut("levels")[level]) {
                    let number = group.get("gate").and_then(Json::as_number);
                    let number = number.filter(|number| (1.0..=MAX_GATE).contains(number));
                    if let Some(index) = number.and_then(|number| new_index(number as usize - 1)) {
                        group.set("gate", Json::literal(index + 1));
                    }
                }
            }
        });
    }
}

/// A larger number is a mistake, which `check` reports.
const MAX_GATE: f64 = 1000.0;

/// Every group of every wave in a level.
pub(super) fn groups_of(level: &mut Json) -> impl Iterator<Item = &mut Json> {
    fn items<'j>(json: &'j mut Json, key: &str) -> impl Iterator<Item = &'j mut Json> + use<'j> {
        let list = json.get_mut(key).filter(|list| !list.items().is_empty());
        list.into_iter().flat_map(Json::items_mut)
    }
    let waves = level.get_mut("siege").into_iter().flat_map(|siege| items(siege, "waves"));
    waves.flat_map(|wave| items(wave, "groups"))
}
