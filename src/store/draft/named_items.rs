//! The things that an author gives names to: breeds, towers, research and shop items. Adding,
//! renaming or removing one also updates everything that mentions it.

use super::{CheckScope, Draft, map_file, parse, with_one_level};
use crate::pack::built_in::{BUILT_IN, BuiltIn};
use crate::pack::config::Config;
use crate::pack::json::{Json, Member};
use crate::pack::json_path::JsonPath;
use crate::pack::triggers::rename_in_triggers;
use crate::text::is_same_key;
use crate::world::siege::TowerKindId;
use crate::world::{Breed, Thing};

/// The keys with which a research item names a tower. Other families do not have these keys.
const TOWER_KEYS: [&str; 2] = ["unlocks", "tower"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ItemKind {
    Breed,
    Tower,
    ResearchItem,
    ShopItem,
}

/// A breed, tower, research item or shop item from a built-in pack.
#[derive(Clone)]
pub(crate) struct BuiltInItem {
    pub pack: &'static str,
    pub name: String,
    pub about: String,
    pub json: Json,
}

impl ItemKind {
    pub fn table(self) -> JsonPath {
        JsonPath::of(match self {
            Self::Breed => &["breeds"],
            Self::Tower => &["siege", "towers"],
            Self::ResearchItem => &["siege", "research"],
            Self::ShopItem => &["duel", "wares"],
        })
    }

    pub fn members(self, config: &Json) -> &[Member] {
        config.at(&self.table()).map_or(&[], Json::members)
    }

    /// The names are in the config's order. Every pack has a gremlin and a hunter, which come last.
    pub fn names(self, config: &Json) -> Vec<String> {
        let mut names: Vec<_> = self.members(config).iter().map(|each| each.key.clone()).collect();
        if self == Self::Breed {
            for breed in Breed::built_in() {
                if !names.iter().any(|name| is_same_key(name, &breed.name)) {
                    names.push(breed.name);
                }
            }
        }
        names
    }

    pub fn shipped(self) -> Vec<BuiltInItem> {
        // Skip the classic pack, because the user may have replaced its files.
        BUILT_IN[1..].iter().flat_map(|pack| self.shipped_in(pack)).collect()
    }

    fn shipped_in(self, pack: &BuiltIn) -> Vec<BuiltInItem> {
        let Ok(json) = parse(pack.name, pack.config) else { return Vec::new() };
        let config = Config::of(&with_one_level(&json, 0));
        let shipped = |Member { key, json, .. }: &Member| {
            let about = match config.thing_named(key) {
                Some(breed) if self == Self::Breed => config.entry(breed).help.into(),
                _ => json.get("help").map(Json::as_typed).unwrap_or_default(),
            };
            BuiltInItem { pack: pack.name, name: key.clone(), about, json: json.clone() }
        };
        self.members(&json).iter().map(shipped).collect()
    }

    pub fn is_built_in(self, name: &str) -> bool {
        self == Self::Breed && Breed::built_in_named(name).is_some()
    }
}

impl Draft {
    /// Returns `wanted`, with a number added if the pack already uses that name.
    pub fn unused_name(&self, family: ItemKind, wanted: &str) -> String {
        let names = family.names(&self.json);
        with_free_number(wanted, |name| names.iter().any(|known| is_same_key(known, name)))
    }

    /// Returns the name as the config spells it.
    pub fn add(&mut self, family: ItemKind, name: &str, member: Json) -> Result<String, String> {
        let name = self.checked_new_name(family, name)?;
        self.change(CheckScope::ThisLevel, |json| {
            if let Some(table) = json.at_mut(&family.table()) {
                table.push(&name, member);
            }
        })?;
        Ok(name)
    }

    /// Copies an item from a built-in pack. A research item brings its tower with it.
    pub fn take(&mut self, family: ItemKind, shipped: &BuiltInItem) -> Result<String, String> {
        self.try_edit(|draft| {
            for key in TOWER_KEYS {
                if let Some(tower) = shipped.json.get(key).and_then(Json::as_text) {
                    draft.take_if_missing(ItemKind::Tower, shipped.pack, tower)?;
                }
            }
            draft.add(family, &draft.unused_name(family, &shipped.name), shipped.json.clone())
        })
    }

    pub(super) fn take_if_missing(
        &mut self,
        family: ItemKind,
        pack: &str,
        name: &str,
    ) -> Result<(), String> {
        if self.unused_name(family, name) != name {
            return Ok(());
        }
        let shipped = BuiltIn::named(pack).map(|pack| family.shipped_in(pack)).unwrap_or_default();
        match shipped.iter().find(|each| each.name == name) {
            Some(shipped) => self.take(family, shipped).map(|_| ()),
            None => Ok(()),
        }
    }

    pub fn rename(&mut self, family: ItemKind, old: &str, new: &str) -> Result<(), String> {
        if family.is_built_in(old) {
            return Err(format!("every pack has a {old}; make a copy, and name that"));
        }
        let new = if is_same_key(old, new) {
            to_config_name(new)
        } else {
            self.checked_new_name(family, new)?
        };
        let is_in_legend = self.legend_thing(family, old).is_some();
        self.change(CheckScope::WholePack, |json| {
            rename_mentions(json, family, old, &new);
            if is_in_legend {
                for member in members_of(json, "legend") {
                    rename_text(&mut member.json, old, &new);
                    if !member.json.items().is_empty() {
                        for name in member.json.items_mut() {
                            rename_text(name, old, &new);
                        }
                    }
                }
            }
            if let Some(table) = json.at_mut(&family.table()) {
                rename_key(table.members_mut(), old, &new);
            }
        })
    }

    /// Removes an item, unless something still mentions it. A breed's symbols are removed from the
    /// legend. Removing the gremlin or the hunter only resets it to its defaults.
    pub fn remove(&mut self, family: ItemKind, name: &str) -> Result<(), String> {
        let is_own = !family.is_built_in(name);
        if is_own {
            if let Some(place) = self.first_use(family, name) {
                return Err(format!("it is still in use, in {place}"));
            }
        }
        let is_in_legend = is_own && self.legend_thing(family, name).is_some();
        if family == ItemKind::Tower && family.members(&self.json).len() == 1 {
            return Err("a tower defence needs at least one tower".into());
        }
        self.change(CheckScope::ThisLevel, |json| {
            if let Some(table) = json.at_mut(&family.table()) {
                table.remove(name);
            }
            if is_in_legend && json.get("legend").is_some() {
                let legend = json.entry("legend").members_mut();
                let is_it = |json: &Json| is_same_key(&json.as_typed(), name);
                legend.retain(|member| {
                    !is_it(&member.json) && !member.json.items().iter().any(is_it)
                });
            }
        })
    }

    /// Describes one place that mentions the name, such as "the map of level 2".
    fn first_use(&self, family: ItemKind, name: &str) -> Option<String> {
        let mention = rename_mentions(&mut self.json.clone(), family, name, name);
        if mention.is_some() {
            return mention;
        }
        let config = self.config();
        let thing = self.legend_thing(family, name)?;
        let holds_it = |&level: &usize| {
            map_file::holds(&self.map(level), &config.legend, self.fits_text(level), thing)
        };
        let level = (0..self.level_count()).find(holds_it)?;
        Some(format!("the map of level {}", level + 1))
    }

    /// Returns what this name means in a legend, if that is this item. A tile's name wins over a
    /// tower's.
    fn legend_thing(&self, family: ItemKind, name: &str) -> Option<Thing> {
        let config = self.config();
        let tower = config.catalog.towers.iter().position(|tower| is_same_key(&tower.name, name));
        match (family, config.thing_named(name)) {
            (ItemKind::Breed, thing) => thing,
            (ItemKind::Tower, None) => Some(Thing::Tower(TowerKindId(tower?))),
            _ => None,
        }
    }

    fn checked_new_name(&self, family: ItemKind, typed: &str) -> Result<String, String> {
        let name = to_config_name(typed);
        if self.unused_name(family, &name) != name {
            return Err(format!("there is one called {} already", typed.trim()));
        }
        Ok(name)
    }
}

/// Returns `wanted` if it is free. Otherwise it adds the lowest number that makes it free.
pub(super) fn with_free_number(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem: String = wanted.chars().take(20).collect();
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Names are used as words in scripts and triggers, so they cannot have spaces.
fn to_config_name(typed: &str) -> String {
    typed.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()
}

/// Renames every mention except in the legend. Returns a description of the first mention.
fn rename_mentions(config: &mut Json, family: ItemKind, old: &str, new: &str) -> Option<String> {
    let mut places = Vec::new();
    let is_renamed = |thing: Thing| match family {
        ItemKind::Breed => matches!(thing, Thing::Enemy(_)),
        ItemKind::Tower => matches!(thing, Thing::Tower(_)),
        ItemKind::ResearchItem | ItemKind::ShopItem => false,
    };
    if rename_in_triggers(config, is_renamed, old, new) {
        places.push("the triggers".into());
    }
    let mut rename_in = |rules: &mut Json, whose: &str| {
        if let Some(part) = rename_in_rules(rules, family, old, new) {
            places.push(format!("the {part} of {whose}"));
        }
    };
    rename_in(config, "all levels");
    for (number, level) in (1..).zip(config.list_mut("levels")) {
        rename_in(level, &format!("level {number}"));
    }
    if let (ItemKind::Breed, Some(duel)) = (family, config.get_mut("duel")) {
        if rename_key(members_of(duel, "wares"), old, new) {
            places.push("the duel's shop".into());
        }
    }
    if let (ItemKind::Tower, Some(siege)) = (family, config.get_mut("siege")) {
        for tower in members_of(siege, "towers") {
            let is_only =
                tower.json.get_mut("becomes").is_some_and(|json| rename_text(json, old, new));
            let mut listed = items_of(&mut tower.json, "becomes").iter_mut();
            if is_only || listed.any(|json| rename_text(json, old, new)) {
                places.push(format!("the tower {}", tower.key));
            }
        }
        for item in members_of(siege, "research") {
            for key in TOWER_KEYS {
                if item.json.get_mut(key).is_some_and(|json| rename_text(json, old, new)) {
                    places.push(format!("the research {}", item.key));
                }
            }
        }
    }
    places.into_iter().next()
}

/// Renames mentions in one level's rules, or the whole pack's. Returns a part that had the name.
fn rename_in_rules(
    rules: &mut Json,
    family: ItemKind,
    old: &str,
    new: &str,
) -> Option<&'static str> {
    let mut parts = Vec::new();
    if family == ItemKind::Breed && rename_key(members_of(rules, "spawns"), old, new) {
        parts.push("random enemies");
    }
    match (family, rules.get_mut("siege")) {
        (ItemKind::Breed, Some(siege)) => {
            for wave in items_of(siege, "waves") {
                for group in items_of(wave, "groups") {
                    if group.get_mut("breed").is_some_and(|json| rename_text(json, old, new)) {
                        parts.push("waves");
                    }
                }
            }
        }
        (ItemKind::Tower, Some(siege)) => {
            for offer in items_of(siege, "offers") {
                if rename_text(offer, old, new) {
                    parts.push("offers");
                }
            }
        }
        _ => {}
    }
    parts.first().copied()
}

/// Like `items_of`, this does not change a key that is missing or has the wrong type.
fn members_of<'a>(object: &'a mut Json, key: &str) -> &'a mut [Member] {
    object.get_mut(key).filter(|json| json.is_object()).map_or(&mut [], |json| json.members_mut())
}

fn items_of<'a>(object: &'a mut Json, key: &str) -> &'a mut [Json] {
    let list = object.get_mut(key).filter(|json| !json.items().is_empty());
    list.map_or(&mut [], |json| json.items_mut())
}

fn rename_text(json: &mut Json, old: &str, new: &str) -> bool {
    let is_match = json.as_text().is_some_and(|text| is_same_key(text, old));
    if is_match {
        *json = Json::text(new);
    }
    is_match
}

fn rename_key(members: &mut [Member], old: &str, new: &str) -> bool {
    let Some(member) = members.iter_mut().find(|member| is_same_key(&member.key, old)) else {
        return false;
    };
    member.key = new.into();
    true
}
