//! What a config says: lives, levels, the legend and breeds.

use super::breeds::Breeds;
use super::fields::Fields;
use super::json::{Json, Value, is_same_key};
use super::rules::{RULE_KEYS, read_rules};
use super::symbols::{Entry, Legend, TABLE, Thing};
use crate::text::quoted;
use crate::world::{Breed, BreedId, Penalty, Rules};
use std::collections::BTreeSet;

pub(crate) const MOST_LEVELS: usize = 1000;
pub(crate) const MOST_LIVES: u32 = 999;

pub(crate) const PACK_KEYS: [&str; 7] =
    ["lives", "levels", "legend", "name", "hearts", "extra_life_every", "breeds"];
const LEVEL_KEYS: [&str; 2] = ["layout", "name"];

/// As much of a config as could be read. Stand-ins fill the gaps, so that its maps can be checked
/// in the same go.
pub(crate) struct Config {
    pub name: Option<String>,
    /// Or hearts, where those stand in for them.
    pub lives: u32,
    /// In points.
    pub extra_life_every: Option<u32>,
    pub legend: Legend,
    pub breeds: Breeds,
    pub levels: Vec<LevelEntry>,
}

pub(crate) struct LevelEntry {
    pub layout: String,
    pub layout_offset: usize,
    pub name: Option<String>,
    pub rules: Rules,
}

impl Config {
    pub fn read(json: &Json, fields: &mut Fields) -> Self {
        let (legend, breeds) = (Legend::default(), Breeds::read(json, fields));
        let mut config = Self {
            name: None,
            lives: 1,
            extra_life_every: None,
            legend,
            breeds,
            levels: Vec::new(),
        };
        if fields.object(json, "the config", &[&PACK_KEYS[..], &RULE_KEYS].concat()).is_none() {
            return config;
        }
        let mut number = |key, most| {
            json.get(key).map(|json| fields.whole_number(json, key, 1..=most).unwrap_or(1))
        };
        let (lives, hearts) = (number("lives", MOST_LIVES), number("hearts", MOST_LIVES));
        config.extra_life_every = number("extra_life_every", 1_000_000);
        if let Some(unused) = json.get("lives").filter(|_| hearts.is_some()) {
            fields.warning(
                unused.offset,
                "`lives` is ignored, because `hearts` stands in for it".into(),
            );
        }
        config.lives = hearts.or(lives).unwrap_or_else(|| {
            fields.required(json, "lives", "3");
            1
        });
        config.name = read_name(json, fields);
        config.legend = read_legend(json, &config, fields);
        let penalty = if hearts.is_some() { Penalty::Hearts } else { Penalty::Reload };
        let rules =
            read_rules(json, Rules { penalty, ..Rules::default() }, &config.breeds.table, fields);
        config.levels = read_levels(json, &rules, &config.breeds.table, fields).unwrap_or_default();
        config
    }

    /// Everything that this pack's maps can hold: the symbol table, and then its own breeds.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let built_in = Breed::built_in();
        let mut entries: Vec<Entry> = TABLE.to_vec();
        for (index, breed) in self.breeds.table.iter().enumerate() {
            if built_in.get(index) == Some(breed) {
                continue;
            }
            let entry = Entry {
                thing: Thing::Enemy(BreedId(index as u8)),
                name: &breed.name,
                symbols: "",
                sprite: breed.sprite,
                help: &self.breeds.help[index],
            };
            match entries.iter_mut().find(|known| is_same_key(known.name, entry.name)) {
                Some(known) => *known = entry,
                None => entries.push(entry),
            }
        }
        entries.into_iter()
    }

    pub fn entry(&self, thing: Thing) -> Entry<'_> {
        self.entries().find(|entry| entry.thing == thing).unwrap_or(TABLE[0])
    }
}

fn read_name(object: &Json, fields: &mut Fields) -> Option<String> {
    fields.text(object.get("name")?, "name").map(str::to_owned)
}

fn read_levels(
    config: &Json,
    rules: &Rules,
    breeds: &[Breed],
    fields: &mut Fields,
) -> Option<Vec<LevelEntry>> {
    let levels = fields.required(config, "levels", "[{\"layout\": \"level1.txt\", …}]")?;
    let count = levels.items().len();
    if count == 0 {
        return fields.wrong(levels, "`levels`", "a list of at least one level");
    } else if count > MOST_LEVELS {
        fields.error(
            levels.offset,
            format!("there are {count} levels, and the limit is {MOST_LEVELS}"),
        );
        return None;
    }
    let read_level = |level: &Json| {
        fields.object(level, "a level", &[&LEVEL_KEYS[..], &RULE_KEYS].concat())?;
        let rules = read_rules(level, rules.clone(), breeds, fields);
        for (key, example) in [("wizard_cooldown", "0.3333"), ("enemy_cooldown", "3.0")] {
            if config.get(key).is_none() && !rules.is_for_ball() {
                fields.required(level, key, example);
            }
        }
        let name = read_name(level, fields);
        let layout = fields.required(level, "layout", "\"level1.txt\"")?;
        Some(LevelEntry {
            layout: fields.text(layout, "layout")?.to_owned(),
            layout_offset: layout.offset,
            name,
            rules,
        })
    };
    Some(levels.items().iter().filter_map(read_level).collect())
}

fn read_legend(whole: &Json, config: &Config, fields: &mut Fields) -> Legend {
    let mut legend = Legend::default();
    let Some(json) = whole.get("legend") else { return legend };
    if !matches!(json.value, Value::Object(_)) {
        fields.wrong::<()>(json, "`legend`", "an object such as {\"M\": \"hunter\"}");
    }
    let names: Vec<_> = config.entries().map(|entry| (entry.name, entry.thing)).collect();
    let mut defined = BTreeSet::new();
    for member in json.members() {
        if fields.has_enough() {
            break;
        }
        let key = quoted(&member.key);
        let thing = fields.choice(&member.json, &format!("the meaning of {key}"), &names);
        match member.key.parse::<char>().ok().filter(|c| !c.is_whitespace() && !c.is_control()) {
            None => fields.error(
                member.key_offset,
                format!("the legend has {key}, expected one visible character"),
            ),
            Some(symbol) if !defined.insert(symbol) => fields.repeated(member),
            Some(symbol) => thing.into_iter().for_each(|thing| legend.define(symbol, thing)),
        }
    }
    legend
}
