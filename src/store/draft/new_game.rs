//! What a new game or a blank level begins with.

use super::painting::groups_of;
use super::{Draft, Genre};
use crate::pack::built_in::BuiltIn;
use crate::pack::json::Json;
use crate::pack::symbols::Thing;
use crate::world::{Cell, Direction, Grid, Size, Tile};

const START: Cell = Cell::new(1, 1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NewGame {
    /// A hero and an exit, and no rules that the author has not asked for.
    OwnKind(Size),
    Blank(Genre, Size),
    /// The genre's preset with this index.
    Preset(Genre, usize),
    Example(&'static BuiltIn),
}

impl Genre {
    /// A wall, the hero, and the least that makes a level of this genre.
    pub fn blank_map(self, size: Size) -> Grid<Thing> {
        let goal = Cell::new(size.columns - 2, size.rows - 2);
        Grid::from_fn(size, Thing::STONE, |cell| {
            let is_on_road = cell.row() == size.rows / 2;
            Thing::Tile(match self {
                _ if cell.neighbours().into_iter().any(|next| !size.contains(next)) => Tile::Stone,
                _ if cell == START => return Thing::Start,
                Self::Siege if !is_on_road => Tile::Turf,
                Self::Siege if cell.column() == 1 => Tile::Gate,
                Self::Siege if cell.column() == goal.column() => Tile::Keep,
                Self::Siege => Tile::Road,
                _ if cell != goal => Tile::Floor,
                Self::Gold => Tile::Gold,
                _ => Tile::Exit,
            })
        })
    }
}

impl Draft {
    /// Turns a new draft into this game. There is nothing to undo afterwards.
    pub(super) fn start(
        &mut self,
        game: NewGame,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        match game {
            NewGame::OwnKind(size) => {
                self.change_config(|json| {
                    json.set("size", Json::text("fit"));
                    json.set("powerups", Json::literal(false));
                });
                self.make_blank(size)?;
            }
            NewGame::Blank(genre, size) => {
                self.start(NewGame::Preset(genre, 0), is_taken)?;
                self.make_blank(size)?;
            }
            NewGame::Preset(genre, index) => {
                let preset = genre.presets().into_iter().nth(index).ok_or("there is no preset")?;
                self.start_from_preset(&preset, is_taken)?;
            }
            NewGame::Example(_) => {
                for layout in Vec::from_iter(self.files.maps.keys().cloned()) {
                    if is_taken(&layout) {
                        self.rename_map(&layout, &self.unused_layout(&is_taken));
                    }
                }
            }
        }
        self.undo.clear();
        Ok(())
    }

    /// Gives the level an empty map that suits its genre. Its rules and its waves stay.
    pub(super) fn make_blank(&mut self, size: Size) -> Result<(), String> {
        let config = self.config();
        let mut things = Genre::of(&config).blank_map(size);
        if config.levels.iter().any(|level| !level.rules.has_hero()) {
            things[START] = things[START.neighbour(Direction::Right)];
        }
        let mut grid = things.map(|_| ' ');
        let mut symbols = vec![(Thing::FLOOR, ' ')];
        for (cell, thing) in things.iter() {
            let known = symbols.iter().find(|known| known.0 == thing).map(|known| known.1);
            grid[cell] = known.map_or_else(|| self.symbol_for(thing), Ok)?;
            symbols.extend(known.is_none().then_some((thing, grid[cell])));
        }
        let (index, needs_size) = (self.level, self.fits_text(self.level) == size.has_border);
        self.change_config(|json| {
            let level = &mut json.list_mut("levels")[index];
            for key in ["name", "briefing", "triggers", "spawns", "par"] {
                level.remove(key);
            }
            groups_of(level).for_each(|group| group.remove("gate"));
            if needs_size {
                level.set("size", Json::text(if size.has_border { "classic" } else { "fit" }));
            }
        });
        self.write_map(b"", &grid)
    }
}
