//! Grows or shrinks a map at any of its sides.

use super::{Draft, map_file};
use crate::pack::json::Json;
use crate::pack::layout::OUTSIDE;
use crate::pack::symbols::{Legend, Thing};
use crate::world::{Cell, Direction, Grid, Point, Size, TILE};
use std::ops::{Index, IndexMut};

/// How many tiles to add at each side. A negative number takes tiles away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Margins([i32; 4]);

impl Index<Direction> for Margins {
    type Output = i32;

    fn index(&self, side: Direction) -> &i32 {
        &self.0[side as usize]
    }
}

impl IndexMut<Direction> for Margins {
    fn index_mut(&mut self, side: Direction) -> &mut i32 {
        &mut self.0[side as usize]
    }
}

impl Margins {
    /// The size that a map would have. It is an error if a map cannot have that size.
    pub fn around(self, old: Size) -> Result<Size, String> {
        let side = |tiles: usize, end: Direction| {
            tiles as i64 + i64::from(self[end]) + i64::from(self[end.opposite()])
        };
        let sides = [side(old.columns, Direction::Left), side(old.rows, Direction::Up)];
        let (least, most) = (Size::MIN_SIDE, Size::MAX_SIDE);
        let is_allowed = |tiles: &i64| (least as i64..=most as i64).contains(tiles);
        if !sides.iter().all(is_allowed) || self.0.iter().any(|it| it.unsigned_abs() > most as u32)
        {
            return Err(format!("A map is from {least} to {most} tiles each way."));
        }
        Ok(Size::without_border(sides[0] as usize, sides[1] as usize))
    }

    fn offset(self) -> Point {
        Point::new(self[Direction::Left] * TILE, self[Direction::Up] * TILE)
    }

    /// New cells are `ground`. A side that is all stone is a wall, which stays at the map's edge.
    pub fn applied_to(
        self,
        old: &Grid<char>,
        ground: char,
        legend: &Legend,
    ) -> Result<Grid<char>, String> {
        let size = self.around(old.size())?;
        let stone = map_file::symbol(legend, Thing::STONE);
        let is_at = |side, cell: Cell, size: Size| !size.contains(cell.neighbour(side));
        let mut walls = Direction::ALL.to_vec();
        walls.retain(|&side| {
            let mut edge = old.cells().filter(|&cell| is_at(side, cell, old.size()));
            edge.all(|cell| legend.thing(old[cell]) == Thing::STONE)
        });
        let is_wall = |cell, size| walls.iter().any(|&side| is_at(side, cell, size));
        Ok(Grid::from_fn(size, OUTSIDE, |cell| {
            let from = Cell::under(cell.position() - self.offset());
            match old[from] {
                _ if is_wall(cell, size) => stone,
                _ if !old.contains(from) || is_wall(from, old.size()) => ground,
                OUTSIDE => stone,
                symbol => symbol,
            }
        }))
    }
}

impl Draft {
    pub fn resize(&mut self, margins: Margins, ground: char) -> Result<(), String> {
        if margins == Margins::default() {
            return Ok(());
        }
        let grid = margins.applied_to(&self.grid(), ground, &self.config().legend)?;
        let new_place = |cell: Cell| {
            Some(Cell::under(cell.position() + margins.offset())).filter(|&it| grid.contains(it))
        };
        self.try_edit(|draft| {
            draft.move_places(new_place)?;
            draft.renumber_gates(&grid, new_place);
            let (map, levels) = (draft.map(draft.level), draft.levels_on_this_map());
            if !draft.fits_text(draft.level) {
                // Only a classic map has a title line, so the title becomes the level's name.
                let title = map_file::title(&map, &draft.config().legend);
                draft.change_config(|json| {
                    for level in levels {
                        let level = &mut json.list_mut("levels")[level];
                        level.set("size", Json::text("fit"));
                        if let (Some(title), None) = (&title, level.get("name")) {
                            level.set("name", Json::text(title));
                        }
                    }
                });
            }
            draft.write_map(&map, &grid)
        })
    }

    /// Crops or pads a map whose file has the wrong size.
    pub fn fix_size(&mut self) -> Result<(), String> {
        let (map, legend) = (self.map(self.level), self.config().legend);
        let offset = map_file::padding(&map, &legend, self.fits_text(self.level));
        self.try_edit(|draft| {
            draft.move_places(|cell| Some(Cell::under(cell.position() + offset)))?;
            draft.write_map(&map, &draft.grid())
        })
    }
}
