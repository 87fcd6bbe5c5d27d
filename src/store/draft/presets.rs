//! Starting points for a new level: the genres of game, and working maps for each. A genre uses the
//! rules, legend and breeds of a built-in pack. Its levels are in `resources/presets/`.

use super::{CheckScope, Draft, ItemKind, map_file, parse};
use crate::assets::sprite::Sprite;
use crate::pack::built_in::BuiltIn;
use crate::pack::config::{Config, LevelEntry};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::pack::symbols::Thing;
use crate::text::names::names;
use crate::world::{Grid, Rules, Tile};
use std::collections::BTreeSet;
use std::rc::Rc;

/// The towers that a pack gets with its first siege level.
const FIRST_TOWERS: [&str; 3] = ["arrow", "mortar", "frost"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Genre {
    Maze,
    Gold,
    Dungeon,
    Siege,
    Duel,
}

// Each genre is named after the built-in pack that it is based on.
names!(pub Genre { Maze "tower", Gold "gold", Dungeon "dungeon", Siege "siege", Duel "duel" });

pub(crate) struct GenreInfo {
    pub title: &'static str,
    pub about: &'static str,
    pub sprite: Sprite,
    /// The legend names that this genre uses most.
    pub tiles: &'static str,
}

impl Genre {
    pub fn info(self) -> GenreInfo {
        let info = |title, about, sprite, tiles| GenreInfo { title, about, sprite, tiles };
        match self {
            Self::Maze => info(
                "Maze",
                "Blast bricks, dodge gremlins and reach the exit.",
                Sprite::WizardRight,
                "floor stone brick wizard exit gremlin hunter door powerup",
            ),
            Self::Gold => info(
                "Gold",
                "A bouncing ball clears coloured bricks, and takes the gold.",
                Sprite::Gold,
                "floor stone wizard gold light_blue_brick orange_brick orange_bucket key lock",
            ),
            Self::Dungeon => info(
                "Dungeon",
                "A knight or a wizard fights through to the key and the door.",
                Sprite::KnightRight,
                "floor stone wizard exit door_key heart barrel crate spikes",
            ),
            Self::Siege => info(
                "Tower defence",
                "Build towers, and defend the castle against waves of enemies.",
                Sprite::ArrowTower,
                "turf road water floor stone gate keep wizard brick",
            ),
            Self::Duel => info(
                "Duel",
                "Two players build dungeons, and raid each other's.",
                Sprite::RangerRight,
                "floor stone wizard exit torch barrel spikes crate brick",
            ),
        }
    }

    /// The genre of a config's first level.
    pub fn of(config: &Config) -> Self {
        match config.levels.first() {
            _ if config.duel.is_some() => Self::Duel,
            Some(level) if level.siege.is_some() => Self::Siege,
            Some(level) if level.rules.has_ball() => Self::Gold,
            Some(level) if level.rules.has_hearts => Self::Dungeon,
            _ => Self::Maze,
        }
    }

    pub fn presets(self) -> Vec<Preset> {
        let Some(pack) = BuiltIn::named(self.name()) else { return Vec::new() };
        let presets = BuiltIn::presets();
        let Ok(mut json) = parse(pack.name, pack.config) else { return Vec::new() };
        // The duel has no presets, because its own levels are already starting maps.
        let own =
            parse(presets.name, presets.config).ok().and_then(|all| all.get(pack.name).cloned());
        let maps = if own.is_some() { presets.maps } else { pack.maps };
        if let Some(levels) = own {
            json.set("levels", levels);
            // These keys make the rewards of our own campaign, which a new game does not have.
            for key in ["variables", "hero_triggers", "tiles", "max_hearts", "free_retries"] {
                json.remove(key);
            }
        }
        let config = Rc::new(Config::of(&json));
        let json = Rc::new(json);
        let preset = |(index, level): (usize, &LevelEntry)| {
            let &(_, map) = maps.iter().find(|(layout, _)| *layout == level.layout)?;
            let symbols = map_file::grid(map, &config.legend, false);
            Some(Preset { genre: self, index, symbols, json: json.clone(), config: config.clone() })
        };
        config.levels.iter().enumerate().filter_map(preset).collect()
    }
}

/// A ready-made level of one genre.
#[derive(Clone)]
pub(crate) struct Preset {
    pub genre: Genre,
    index: usize,
    symbols: Grid<char>,
    json: Rc<Json>,
    config: Rc<Config>,
}

impl Preset {
    pub fn name(&self) -> &str {
        self.config.levels[self.index].name.as_deref().unwrap_or_default()
    }

    pub fn rules(&self) -> &Rules {
        &self.config.levels[self.index].rules
    }

    pub fn things(&self) -> Grid<Thing> {
        self.config.legend.things(&self.symbols)
    }

    fn breeds(&self) -> Vec<&str> {
        let level = &self.config.levels[self.index];
        let mut ids: Vec<_> = level.rules.spawns.iter().map(|&(breed, _)| breed).collect();
        ids.extend(level.siege.iter().flat_map(|plan| plan.groups()).map(|group| group.breed));
        for (_, thing) in self.things().iter() {
            if let Thing::Enemy(breed) = thing {
                ids.push(breed);
            }
        }
        ids.dedup();
        ids.iter().map(|id| &*self.config.breeds.table[usize::from(id.0)].name).collect()
    }
}

impl Draft {
    /// Turns the draft into a new game of the preset's genre, with the preset as its only level.
    pub fn start_from_preset(
        &mut self,
        preset: &Preset,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        let mut json = (*preset.json).clone();
        if preset.genre != Genre::Duel {
            for key in ["breeds", "legend", "siege", "screens"] {
                json.remove(key);
            }
        }
        json.set("name", Json::text(format!("My {}", preset.genre.info().title.to_lowercase())));
        self.try_edit(|draft| {
            // A draft must always have a level, so keep the blank one until the preset is added.
            json.set("levels", Json::list([draft.levels()[0].clone()]));
            draft.set_json(json);
            let layout = draft.layout();
            draft.add_preset(preset, is_taken)?;
            let spare = draft.layout();
            draft.level = 0;
            draft.remove_level()?;
            draft.rename_map(&spare, &layout);
            Ok(())
        })
    }

    /// Adds the preset after the current level and selects it. Missing breeds and towers are added.
    pub fn add_preset(
        &mut self,
        preset: &Preset,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        self.try_edit(|draft| {
            draft.take_breeds_of(preset)?;
            if preset.genre == Genre::Siege {
                draft.take_first_towers()?;
            }
            let grid = draft.translate_symbols(preset)?;
            let map = map_file::with_grid(b"", &grid, &draft.config().legend);
            draft.insert_level(draft.entry_for(preset), map.into(), is_taken)
        })
    }

    fn take_breeds_of(&mut self, preset: &Preset) -> Result<(), String> {
        for breed in preset.breeds() {
            self.take_if_missing(ItemKind::Breed, preset.genre.name(), breed)?;
        }
        Ok(())
    }

    fn take_first_towers(&mut self) -> Result<(), String> {
        if ItemKind::Tower.members(&self.json).is_empty() {
            for tower in FIRST_TOWERS {
                self.take_if_missing(ItemKind::Tower, Genre::Siege.name(), tower)?;
            }
        }
        Ok(())
    }

    /// Gives this level the waves of the first preset. An exit never opens in a siege, so it becomes
    /// the keep if there is none, and otherwise floor.
    pub fn add_siege(&mut self) -> Result<(), String> {
        let preset = Genre::Siege.presets().into_iter().next().ok_or("there is no preset")?;
        let siege = preset.json.at(&JsonPath::of_level(0).key("siege")).ok_or("it has no waves")?;
        self.try_edit(|draft| {
            draft.take_first_towers()?;
            draft.take_breeds_of(&preset)?;
            let mut grid = draft.grid();
            let things = draft.config().legend.things(&grid);
            let mut has_keep = things.count(|thing| thing.tile() == Tile::Keep) > 0;
            for exit in things.cells_where(|thing| thing.tile() == Tile::Exit) {
                grid[exit] =
                    if has_keep { ' ' } else { draft.symbol_for(Thing::Tile(Tile::Keep))? };
                has_keep = true;
            }
            if draft.has_right_size() {
                draft.paint(&grid.into())?;
            }
            let level = draft.level;
            draft.change(CheckScope::ThisLevel, |json| {
                json.list_mut("levels")[level].set("siege", siege.clone())
            })
        })
    }

    pub fn remove_siege(&mut self) -> Result<(), String> {
        let level = self.level;
        self.change(CheckScope::ThisLevel, |json| json.list_mut("levels")[level].remove("siege"))
    }

    fn translate_symbols(&mut self, preset: &Preset) -> Result<Grid<char>, String> {
        let mut grid = preset.symbols.clone();
        let theirs: BTreeSet<char> = grid.iter().map(|(_, symbol)| symbol).collect();
        for symbol in theirs {
            let name = preset.config.entry(preset.config.legend.thing(symbol)).name;
            let config = self.config();
            let thing = config.thing_named(name).unwrap_or(Thing::FLOOR);
            // Keep the preset's own symbol if possible, because each set of linked doors needs its
            // own.
            if config.legend.thing(symbol) != thing {
                let ours = self.symbol_like(thing, symbol)?;
                for cell in preset.symbols.cells_where(|other| other == symbol) {
                    grid[cell] = ours;
                }
            }
        }
        Ok(grid)
    }

    /// Returns the preset's level, plus each rule of its pack that is different in this pack.
    fn entry_for(&self, preset: &Preset) -> Json {
        let mut level = preset.json.items_in("levels")[preset.index].clone();
        for key in Rules::descriptions() {
            let theirs = preset.json.get(key.name);
            let ours = self.json.get(key.name);
            let is_ignored = key.name == "keep_map" && self.json.get("hearts").is_some();
            let is_needed =
                key.example.is_some() && ours.is_none() && preset.rules().has_walking_hero();
            let differs = theirs.map(Json::as_typed) != ours.map(Json::as_typed);
            if level.get(key.name).is_none() && (is_needed || differs) && !is_ignored {
                level.set(key.name, theirs.cloned().unwrap_or(key.default));
            }
        }
        level
    }
}
