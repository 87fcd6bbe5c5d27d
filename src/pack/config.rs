//! What a config says: lives, levels and the legend.

use super::fields::Fields;
use super::json::{Json, Value};
use super::symbols::{Entry, Legend, TABLE, Thing};
use super::text::quoted;
use crate::world::{Breed, Rules, Ticks};

pub(crate) const MOST_LEVELS: usize = 1000;
pub(crate) const MOST_LIVES: u32 = 999;

pub(crate) const PACK_KEYS: [&str; 4] = ["lives", "levels", "legend", "name"];
const LEVEL_KEYS: [&str; 4] = ["layout", "wizard_cooldown", "enemy_cooldown", "name"];

/// As much of a config as could be read. Stand-ins fill the gaps, so that its maps can be checked
/// in the same go.
pub(crate) struct Config {
    pub name: Option<String>,
    pub lives: u32,
    pub legend: Legend,
    pub breeds: Vec<Breed>,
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
        let (legend, breeds) = (Legend::default(), Breed::built_in());
        let mut config = Self { name: None, lives: 1, legend, breeds, levels: Vec::new() };
        if fields.object(json, "the config", &PACK_KEYS).is_some() {
            let lives = fields.required(json, "lives", "3");
            config.lives = lives
                .and_then(|lives| fields.whole_number(lives, "lives", 1..=MOST_LIVES))
                .unwrap_or(1);
            config.name = read_name(json, fields);
            config.legend = read_legend(json, &config, fields);
            config.levels = read_levels(json, fields).unwrap_or_default();
        }
        config
    }

    /// Everything that this pack's maps can hold.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        TABLE.iter().copied()
    }

    pub fn entry(&self, thing: Thing) -> Entry<'_> {
        self.entries().find(|entry| entry.thing == thing).unwrap_or(TABLE[0])
    }
}

fn read_name(object: &Json, fields: &mut Fields) -> Option<String> {
    fields.text(object.get("name")?, "name").map(str::to_owned)
}

fn read_levels(config: &Json, fields: &mut Fields) -> Option<Vec<LevelEntry>> {
    let levels = fields.required(config, "levels", "[{\"layout\": \"level1.txt\", …}]")?;
    match levels.items().len() {
        0 => fields.wrong(levels, "`levels`", "a list of at least one level"),
        1..=MOST_LEVELS => {
            Some(levels.items().iter().filter_map(|level| read_level(level, fields)).collect())
        }
        count => {
            fields.error(
                levels.offset,
                format!("there are {count} levels, and the limit is {MOST_LEVELS}"),
            );
            None
        }
    }
}

fn read_level(level: &Json, fields: &mut Fields) -> Option<LevelEntry> {
    fields.object(level, "a level", &LEVEL_KEYS)?;
    let mut cooldown = |key, example| {
        let json = fields.required(level, key, example);
        json.and_then(|json| fields.time(json, key)).unwrap_or(Ticks(1))
    };
    let rules = Rules {
        wizard_cooldown: cooldown("wizard_cooldown", "0.3333"),
        enemy_cooldown: cooldown("enemy_cooldown", "3.0"),
    };
    let name = read_name(level, fields);
    let layout = fields.required(level, "layout", "\"level1.txt\"")?;
    let layout_offset = layout.offset;
    Some(LevelEntry {
        layout: fields.text(layout, "layout")?.to_owned(),
        layout_offset,
        name,
        rules,
    })
}

fn read_legend(whole: &Json, config: &Config, fields: &mut Fields) -> Legend {
    let mut legend = Legend::default();
    let Some(json) = whole.get("legend") else { return legend };
    if !matches!(json.value, Value::Object(_)) {
        fields.wrong::<()>(json, "`legend`", "an object such as {\"M\": \"hunter\"}");
    }
    let names: Vec<_> = config.entries().map(|entry| (entry.name, entry.thing)).collect();
    let mut defined = std::collections::BTreeSet::new();
    for member in json.members() {
        let key = quoted(&member.key);
        let thing = fields.choice(&member.json, &format!("the meaning of {key}"), &names);
        match member.key.parse::<char>().ok().filter(|c| !c.is_whitespace() && !c.is_control()) {
            None => fields.error(
                member.key_offset,
                format!("the legend has {key}, expected one visible character"),
            ),
            Some(symbol) if !defined.insert(symbol) => {
                fields.error(member.key_offset, format!("{key} is given twice, expected it once"));
            }
            Some(symbol) => thing.into_iter().for_each(|thing| legend.define(symbol, thing)),
        }
    }
    legend
}
