//! What a config says: lives, levels, the legend and breeds.

use super::breeds::{BreedTable, Breeds};
use super::duel::DuelSettings;
use super::fields::ConfigReader;
use super::json::Json;
use super::keys::{Keyed, keys};
use super::kinds::{Integer, Kind, List, Maybe::Given, Shape, Shared, Text, object};
use super::rules::read_rules;
use super::screens::Screens;
use super::sounds::{OwnSounds, SoundTable};
use super::symbols::{self, Entry, Legend, TABLE, Thing};
use crate::text::words::Words;
use crate::text::{is_same_key, quoted, suggestion};
use crate::world::siege::{SiegeSettings, TowerCatalog};
use crate::world::{Breed, BreedId, Rules};
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

pub(crate) const MAX_LEVELS: usize = 1000;
pub(crate) const MAX_LIVES: u32 = 999;
const MAX_SYMBOLS: usize = 2000;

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
    pub legend: Legend,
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
        "Pack name", "Its name in the campaigns menu.";
    "lives" lives: Integer(1, MAX_LIVES) => 1, PlayCustom,
        "Lives", "They carry over from level to level.";
    "hearts" hearts: Given(Integer(1, MAX_LIVES)) => None, PlayCustom,
        "Hearts", "In place of lives: a hit costs hearts, and play goes on.";
    "extra_life_every" extra_life_every: Given(Integer(1, 1_000_000)) => None, PlayCustom,
        "Extra life every", "The points that earn a life.";
    "words" words: Shared(object::<Words>()) => Arc::default(), Cosmetic,
        "Words", "What this game calls its coins, keep, wave, lives and score.";
    "sounds" sounds: SoundTable => OwnSounds::default(), Cosmetic,
        "Sounds", "The author's own, for triggers to play.";
    "breeds" breeds: BreedTable => Breeds::of(Breed::built_in()), PlayCustom,
        "Breeds", "Kinds of enemy.";
    "legend" legend: Symbols => Legend::default(), PlayCustom,
        "Legend", "Symbols to add or redefine.";
    "siege" catalog: Shared(object::<TowerCatalog>()) => Arc::default(), PlayCustom,
        "Siege", "Towers and research.";
    "duel" duel: Given(Shared(object::<DuelSettings>())) => None, PlayCustom,
        "Duel", "Makes its levels the starting maps of a duel.";
    "screens" screens: object::<Screens>() => Screens::default(), Cosmetic,
        "Screens", "Its title page and its ending.";
    .. levels: Vec::new()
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
        fields.known.rules = read_rules(json, rules, fields);
        fields.known.given =
            Rules::names().into_iter().filter(|name| json.get(name).is_some()).collect();
        if let Some(levels) = fields.required(json, "levels", "[{\"layout\": \"level1.txt\", …}]")
        {
            let list =
                List { of: object::<LevelEntry>(), noun: "level", least: 1, most: MAX_LEVELS };
            for level in list.items(levels, "`levels`", fields).unwrap_or_default() {
                config.levels.extend(read_level(level, fields));
            }
        }
        config.breeds.own_sprites = mem::take(&mut fields.known.own_sprites);
        config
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

    /// Returns everything that this pack's maps can hold: the symbol table, and then custom breeds.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        entries(&self.breeds.table, &self.breeds.help).into_iter()
    }

    pub fn thing_named(&self, name: &str) -> Option<Thing> {
        self.entries().find(|entry| is_same_key(entry.name, name)).map(|entry| entry.thing)
    }

    pub fn entry(&self, thing: Thing) -> Entry<'_> {
        self.entries().find(|entry| entry.thing == thing).unwrap_or(*symbols::entry(thing))
    }
}

/// Returns the symbol table plus the breeds. A breed replaces a built-in row of the same name.
pub(super) fn entries<'a>(breeds: &'a [Breed], help: &'a [String]) -> Vec<Entry<'a>> {
    let built_in = Breed::built_in();
    let mut entries: Vec<Entry> = TABLE.to_vec();
    for (index, breed) in breeds.iter().enumerate() {
        if built_in.get(index) == Some(breed) {
            continue;
        }
        let entry = Entry {
            thing: Thing::Enemy(BreedId(index as u8)),
            name: &breed.name,
            symbols: "",
            is_animated: false,
            sprite: breed.sprite,
            help: help.get(index).map_or("", String::as_str),
        };
        match entries.iter_mut().find(|known| is_same_key(known.name, entry.name)) {
            Some(known) => *known = entry,
            None => entries.push(entry),
        }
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
    entry.rules = read_rules(json, fields.known.rules.clone(), fields);
    let lacks = |key| json.get(key).is_none() && !fields.known.given.contains(&key);
    entry.lacks_enemy_cooldown = lacks("enemy_cooldown").then_some(json.offset);
    if lacks("wizard_cooldown") && entry.rules.hero_can_attack() {
        fields.missing(json.offset, "wizard_cooldown", "0.3333");
    }
    if let Some(siege) = json.get("siege").filter(|_| fields.known.towers.is_empty()) {
        let expected = r#"expected the pack to have "siege": {"towers": {…}} too"#;
        fields.error(siege.offset, format!("this siege has no towers to build; {expected}"));
    }
    entry.layout_offset = json.get("layout")?.offset;
    (!entry.layout.is_empty()).then_some(entry)
}

struct Symbols;

impl Kind for Symbols {
    type Value = Legend;

    fn expected(&self) -> String {
        "an object such as {\"M\": \"hunter\"}".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Legend> {
        self.expect_object(json, what, fields)?;
        fields.within_limit(json, json.members().len(), MAX_SYMBOLS, "symbol")?;
        let breeds = fields.known.breeds.clone();
        let entries = entries(&breeds, &[]);
        let mut legend = Legend::default();
        let mut defined = BTreeSet::new();
        for member in json.members() {
            if fields.has_too_many_errors() {
                break;
            }
            let key = quoted(&member.key);
            let name = member.json.as_text().unwrap_or_default();
            let entry = entries.iter().find(|entry| is_same_key(entry.name, name));
            if entry.is_none() {
                let hint = suggestion(name, entries.iter().map(|entry| entry.name));
                let expected = format!("the name of a tile, or of one of `breeds`{hint}");
                fields.wrong::<()>(&member.json, &format!("the meaning of {key}"), &expected);
            }
            let thing = entry.map_or(Thing::FLOOR, |entry| entry.thing);
            match member.key.parse::<char>().ok().filter(|c| !c.is_whitespace() && !c.is_control())
            {
                None => fields.error(
                    member.key_offset,
                    format!("the legend has {key}, expected one visible character"),
                ),
                Some(symbol) if !defined.insert(symbol) => fields.repeated(member),
                Some(symbol) => legend.define(symbol, thing),
            }
        }
        Some(legend)
    }

    fn write(&self, _: &Legend) -> Json {
        Json::object([])
    }

    fn shape(&self) -> Shape {
        Shape::Hidden
    }
}
