//! What a config says: lives, levels, the legend and breeds.

use super::breeds::{BreedTable, Breeds};
use super::duel::DuelSettings;
use super::fields::ConfigReader;
use super::json::Json;
use super::keys::{Keyed, keys};
use super::kinds::{Integer, Kind, List, Maybe::Given, Shared, Text, object};
use super::legend::Symbols;
use super::own_tiles::OwnTiles;
use super::screens::Screens;
use super::sounds::{OwnSounds, SoundTable};
use super::symbols::{self, Entry, Legend, TABLE, Thing};
use super::triggers::{ThingName, Vocabulary, read_thing_triggers};
use super::variables::variable_names;
use crate::text::is_same_key;
use crate::text::words::Words;
use crate::world::siege::{SiegeSettings, TowerCatalog, TowerKindId};
use crate::world::trigger::Trigger;
use crate::world::{Breed, BreedId, OwnTile, OwnTileId, Rules, Tile};
use std::mem;
use std::sync::Arc;

pub(crate) const MAX_LEVELS: usize = 1000;
pub(crate) const MAX_LIVES: u32 = 999;

/// As much of a config as could be read. Defaults replace any invalid values, so that the maps can
/// be checked in the same run.
pub(crate) struct Config {
    pub name: Option<String>,
    /// The starting lives, or the starting hearts in a pack that has hearts.
    pub lives: u32,
    hearts: Option<u32>,
    /// The number of points that earns an extra life.
    pub extra_life_every: Option<u32>,
    pub breeds: Breeds,
    pub own_tiles: Arc<[OwnTile]>,
    pub legend: Legend,
    pub vocabulary: Vocabulary,
    pub catalog: Arc<TowerCatalog>,
    pub duel: Option<Arc<DuelSettings>>,
    pub screens: Screens,
    pub words: Arc<Words>,
    pub sounds: OwnSounds,
    pub levels: Vec<LevelEntry>,
}

// A row may refer to what the rows above it define. `levels` is read last, after the pack's rules.
keys! { Config:
    "name" name: Given(Text::Shown) => None, Cosmetic,
        "Game's name", "The name that players see in menus.";
    "lives" lives: Integer(1, MAX_LIVES) => 1, PlayCustom,
        "Lives", "They carry over from level to level.";
    "hearts" hearts: Given(Integer(1, MAX_LIVES)) => None, PlayCustom,
        "Hearts", "In place of lives: a hit costs hearts, and play goes on.";
    "extra_life_every" extra_life_every: Given(Integer(1, 1_000_000)) => None, PlayCustom,
        "Extra life every # points", "The player earns a life each time.";
    "words" words: Shared(object::<Words>()) => Arc::default(), Cosmetic,
        "Your own words", "What this game calls its coins, castle, wave, lives, score and attack.";
    "sounds" sounds: SoundTable => OwnSounds::default(), Cosmetic,
        "Sounds", "The author's own, for triggers to play.";
    "breeds" breeds: BreedTable => Breeds::of(Breed::built_in()), PlayCustom,
        "Breeds", "Kinds of enemy.";
    "tiles" own_tiles: OwnTiles => Arc::default(), PlayCustom,
        "Tiles", "Kinds of tile of your own.";
    "siege" catalog: Shared(object::<TowerCatalog>()) => Arc::default(), PlayCustom,
        "Siege", "Towers and research.";
    "legend" legend: Symbols => Legend::default(), PlayCustom,
        "Legend", "Symbols to add or redefine.";
    "duel" duel: Given(Shared(object::<DuelSettings>())) => None, PlayCustom,
        "Duel", "Makes its levels the starting maps of a duel.";
    "screens" screens: object::<Screens>() => Screens::default(), Cosmetic,
        "Screens", "Its title page and its ending.";
    .. levels: Vec::new(), vocabulary: Vocabulary::default()
}

pub(crate) struct LevelEntry {
    pub layout: String,
    pub layout_offset: usize,
    /// The level's offset, if it has no `enemy_cooldown`. Only its map shows whether it needs one.
    pub lacks_enemy_cooldown: Option<usize>,
    pub name: Option<String>,
    pub siege: Option<SiegeSettings>,
    pub rules: Rules,
}

keys! { LevelEntry:
    "layout" layout: Text::FileName => String::new(), PlayCustom,
        "Map", "The map's file.", required "\"level1.txt\"";
    "name" name: Given(Text::Shown) => None, Cosmetic,
        "Level name", "Shown in the HUD and in level select.";
    "siege" siege: Given(object::<SiegeSettings>()) => None, PlayCustom,
        "Siege", "Makes it a level of tower defence.";
    .. layout_offset: 0, lacks_enemy_cooldown: None, rules: Rules::default()
}

/// Returns every key that a level may have.
#[cfg(test)]
pub(crate) fn level_keys() -> Vec<super::keys::KeyInfo> {
    [LevelEntry::descriptions(), Rules::descriptions()].concat()
}

impl Config {
    /// Reads a config and discards its errors and warnings.
    pub fn of(json: &Json) -> Self {
        Self::read(json, &mut ConfigReader::new("", ""))
    }

    pub fn read(json: &Json, fields: &mut ConfigReader) -> Self {
        fields.known.breeds = Breed::built_in();
        let names = [Self::names(), vec!["levels"], Rules::names()].concat();
        if fields.object(json, "the config", &names).is_none() {
            return Self::default();
        }
        let mut config = Self::default().with_keys_of(json, fields);
        config.read_lives(json, fields);
        let rules = Rules {
            has_hearts: config.hearts.is_some(),
            words: config.words.clone(),
            ..Rules::default()
        };
        fields.known.is_in_siege = !config.catalog.towers.is_empty();
        let levels = json.items_in("levels");
        fields.known.has_border =
            [json].into_iter().chain(levels).all(|it| it.get("size").is_none());
        config.read_things(json, fields);
        fields.known.rules = rules.with_keys_of(json, fields);
        fields.known.given =
            Rules::names().into_iter().filter(|name| json.get(name).is_some()).collect();
        if let Some(levels) = fields.required(json, "levels", "[{\"layout\": \"level1.txt\", …}]")
        {
            let list =
                List { of: object::<LevelEntry>(), noun: "level", least: 1, most: MAX_LEVELS };
            for (number, level) in
                (1..).zip(list.items(levels, "`levels`", fields).unwrap_or_default())
            {
                fields.known.level = Some(number);
                config.levels.extend(read_level(level, fields));
            }
        }
        config.breeds.own_sprites = mem::take(&mut fields.known.own_sprites);
        config.vocabulary = mem::take(&mut fields.known.vocabulary);
        config.check_keep_map(json, fields);
        config.check_max_hearts(json, fields);
        config
    }

    /// Reads the triggers of every breed, tile and tower, now that all their names are known.
    fn read_things(&mut self, json: &Json, fields: &mut ConfigReader) {
        let name = |entry: Entry| ThingName {
            word: entry.name.replace(' ', "_"),
            sprite: entry.sprite,
            thing: entry.thing,
        };
        let things = self.entries().chain(self.tower_entries()).map(name).collect();
        fields.known.vocabulary = Vocabulary {
            things,
            variables: variable_names(json),
            sounds: self.sounds.names.clone(),
        };
        for breed in &mut self.breeds.table {
            breed.triggers = read_thing_triggers(json.get("breeds"), &breed.name, fields);
        }
        for (index, tile) in Arc::make_mut(&mut self.own_tiles).iter_mut().enumerate() {
            tile.triggers = read_thing_triggers(json.get("tiles"), &tile.name, fields);
            // An own `brick` that is like a brick takes over the symbol `B`.
            let built_in = symbols::entry(Thing::Tile(tile.like));
            if is_same_key(built_in.name, &tile.name)
                && ![Thing::FLOOR, Thing::STONE].contains(&built_in.thing)
            {
                self.legend
                    .redefine(built_in.thing, Thing::OwnTile(OwnTileId(index as u8), tile.base()));
            }
        }
        let towers = json.get("siege").and_then(|siege| siege.get("towers"));
        for tower in &mut Arc::make_mut(&mut self.catalog).towers {
            tower.triggers = read_thing_triggers(towers, &tower.name, fields);
        }
        if let Some(tiles) =
            json.get("tiles").filter(|_| self.duel.is_some() && !self.own_tiles.is_empty())
        {
            fields.error(
                tiles.offset,
                "a duel cannot have `tiles` of its own; expected `breeds` in their place",
            );
        }
    }

    /// With hearts no life is lost, so `keep_map` matters only to a game with several rooms.
    fn check_keep_map(&self, json: &Json, fields: &mut ConfigReader) {
        if self.hearts.is_none() || self.any_trigger(Trigger::changes_level) {
            return;
        }
        let rules = [json].into_iter().chain(json.items_in("levels"));
        for unused in rules.filter_map(|rules| rules.get("keep_map")) {
            fields.warning(
                unused.offset,
                "`keep_map` is ignored, because with `hearts` no life is lost",
            );
        }
    }

    fn check_max_hearts(&self, json: &Json, fields: &mut ConfigReader) {
        let rules = [json].into_iter().chain(json.items_in("levels"));
        for limit in rules.filter_map(|rules| rules.get("max_hearts")) {
            if limit.as_number().is_some_and(|most| (1.0..self.lives.into()).contains(&most)) {
                let expected = format!("at least {}, which the hero starts with", self.lives);
                fields.wrong::<()>(limit, "`max_hearts`", &expected);
            }
        }
    }

    /// Returns the triggers of every breed, tile and tower.
    pub fn thing_triggers(&self) -> impl Iterator<Item = &Trigger> {
        let breeds = self.breeds.table.iter().map(|breed| &breed.triggers);
        let tiles = self.own_tiles.iter().map(|tile| &tile.triggers);
        let towers = self.catalog.towers.iter().map(|tower| &tower.triggers);
        breeds.chain(tiles).chain(towers).flat_map(|triggers| triggers.iter())
    }

    fn any_trigger(&self, test: fn(&Trigger) -> bool) -> bool {
        let of_levels = self.levels.iter().flat_map(|level| level.rules.own_triggers());
        self.thing_triggers().chain(of_levels).any(test)
    }

    /// A pack has either lives or hearts.
    fn read_lives(&mut self, json: &Json, fields: &mut ConfigReader) {
        self.lives = self.hearts.unwrap_or(self.lives);
        if json.get("hearts").is_none() {
            fields.required(json, "lives", "3");
        } else if let Some(unused) = json.get("lives") {
            let message = "`lives` is ignored, because `hearts` stands in for it";
            fields.warning(unused.offset, message);
        }
    }

    /// Returns everything that this pack's maps can hold: the symbol table, and then the pack's own
    /// breeds and tiles.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        entries(&self.breeds.table, &self.breeds.help, &self.own_tiles).into_iter()
    }

    fn tower_entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.catalog.towers.iter().enumerate().map(|(index, tower)| {
            let help = tower.ranks[0].help.as_deref().unwrap_or_default();
            Entry::own(Thing::Tower(TowerKindId(index)), &tower.name, tower.ranks[0].sprite, help)
        })
    }

    pub fn thing_named(&self, name: &str) -> Option<Thing> {
        self.entries().find(|entry| is_same_key(entry.name, name)).map(|entry| entry.thing)
    }

    pub fn entry(&self, thing: Thing) -> Entry<'_> {
        let mut entries = self.entries().chain(self.tower_entries());
        entries.find(|entry| entry.thing == thing).unwrap_or(*symbols::entry(thing))
    }
}

/// Returns the symbol table plus a pack's own things, which replace built-in rows of the same name.
pub(super) fn entries<'a>(
    breeds: &'a [Breed],
    help: &'a [String],
    tiles: &'a [OwnTile],
) -> Vec<Entry<'a>> {
    let built_in = Breed::built_in();
    let mut entries: Vec<Entry> = TABLE.to_vec();
    let mut add = |entry: Entry<'a>| match entries
        .iter_mut()
        .find(|known| is_same_key(known.name, entry.name))
    {
        Some(known) => *known = entry,
        None => entries.push(entry),
    };
    for (index, breed) in breeds.iter().enumerate() {
        if built_in.get(index) != Some(breed) {
            let help = help.get(index).map_or("", String::as_str);
            add(Entry::own(Thing::Enemy(BreedId(index as u8)), &breed.name, breed.sprite, help));
        }
    }
    for (index, tile) in tiles.iter().enumerate() {
        let base = symbols::entry(Thing::Tile(tile.base()));
        let sprite = tile.sprite.unwrap_or(symbols::entry(Thing::Tile(tile.like)).sprite);
        let is_like_base = tile.triggers.is_empty() && tile.like != Tile::Floor;
        let help = tile.help.as_deref().unwrap_or(if is_like_base { base.help } else { "" });
        add(Entry::own(
            Thing::OwnTile(OwnTileId(index as u8), tile.base()),
            &tile.name,
            sprite,
            help,
        ));
    }
    entries
}

fn read_level(json: &Json, fields: &mut ConfigReader) -> Option<LevelEntry> {
    fields.object(json, "a level", &[LevelEntry::names(), Rules::names()].concat())?;
    let errors = fields.error_count();
    let mut entry = LevelEntry::read(json, fields);
    // Invalid waves would only cause more errors, about the map's gates.
    if fields.error_count() > errors {
        if let Some(plan) = &mut entry.siege {
            plan.waves.clear();
        }
    }
    fields.known.is_in_siege = json.get("siege").is_some();
    fields.known.has_border = !fields.known.rules.fits_text && json.get("size").is_none();
    entry.rules = fields.known.rules.clone().with_keys_of(json, fields);
    let lacks = |key| json.get(key).is_none() && !fields.known.given.contains(&key);
    entry.lacks_enemy_cooldown = lacks("enemy_cooldown").then_some(json.offset);
    if lacks("wizard_cooldown") && entry.rules.hero_can_attack() {
        fields.missing(json.offset, "wizard_cooldown", "0.3333");
    }
    if let Some(siege) = json.get("siege").filter(|_| fields.known.towers.is_empty()) {
        let expected = r#"expected the game to have "siege": {"towers": {…}} too"#;
        fields.error(siege.offset, format!("this siege has no towers to build; {expected}"));
    }
    entry.layout_offset = json.get("layout")?.offset;
    (!entry.layout.is_empty()).then_some(entry)
}
