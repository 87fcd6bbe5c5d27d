//! The things that an author gives names to, such as breeds, towers and variables. Adding,
//! renaming or removing one also updates everything that mentions it.

use super::{CheckScope, Draft, map_file, parse, with_one_level};
use crate::pack::built_in::{BUILT_IN, BuiltIn};
use crate::pack::config::Config;
use crate::pack::json::{Json, Member};
use crate::pack::json_path::JsonPath;
use crate::pack::keys::Keyed;
use crate::pack::triggers::{Mention, rename_in_triggers};
use crate::pack::variable_names;
use crate::text::is_same_key;
use crate::text::names::Named;
use crate::world::siege::TowerKindId;
use crate::world::{Breed, HudItem, Thing};

/// The keys with which a research item names a tower. Other families do not have these keys.
const TOWER_KEYS: [&str; 2] = ["unlocks", "tower"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ItemKind {
    Breed,
    Tile,
    Tower,
    Variable,
    Sound,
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
            Self::Tile => &["tiles"],
            Self::Variable => &["variables"],
            Self::Sound => &["sounds"],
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
        let more: Vec<_> = match self {
            Self::Breed => Breed::built_in().into_iter().map(|breed| breed.name).collect(),
            Self::Variable => variable_names(config),
            _ => Vec::new(),
        };
        for other in more {
            if !names.iter().any(|name| is_same_key(name, &other)) {
                names.push(other);
            }
        }
        names
    }

    pub fn has(self, config: &Json, name: &str) -> bool {
        self.names(config).iter().any(|known| is_same_key(known, name))
    }

    pub fn shipped(self) -> Vec<BuiltInItem> {
        // The examples' things need their own pictures, variables and sounds, so they are left out.
        // Skip the classic pack, because the user may have replaced its files.
        BUILT_IN[1..].iter().flat_map(|pack| self.shipped_in(pack)).collect()
    }

    fn shipped_in(self, pack: &BuiltIn) -> Vec<BuiltInItem> {
        let Ok(json) = parse(pack.name, pack.config) else { return Vec::new() };
        let config = Config::of(&with_one_level(&json, 0));
        let shipped = |Member { key, json, .. }: &Member| {
            let about = match config.thing_named(key) {
                Some(breed) if self == Self::Breed => config.entry(breed).help.into(),
                _ => json.get("help").or(json.get("label")).map(Json::as_typed).unwrap_or_default(),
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
        let mut names = family.names(&self.json);
        // A legend and a trigger could not tell a tile from a breed of the same name.
        match family {
            ItemKind::Breed => names.extend(ItemKind::Tile.names(&self.json)),
            ItemKind::Tile => names.extend(ItemKind::Breed.names(&self.json)),
            _ => {}
        }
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

    /// Returns a breed's keys. For the gremlin or the hunter, the built-in values are written out.
    pub fn whole_breed(&self, name: &str) -> Json {
        let breed = Breed::built_in_named(name);
        let mut json = breed.map_or(Json::object([]), |breed| breed.written(|_| true));
        if json.get("sprite").is_none() {
            json.set("sprite", Json::text(name.to_lowercase()));
        }
        for member in self.json.get("breeds").map_or(&[][..], |breeds| breeds.members_in(name)) {
            json.set(&member.key, member.json.clone());
        }
        json
    }

    /// Copies an item from a built-in pack. A research item brings its tower with it, and a tower
    /// brings those that it becomes.
    pub fn take(&mut self, family: ItemKind, shipped: &BuiltInItem) -> Result<String, String> {
        self.try_edit(|draft| {
            for key in TOWER_KEYS {
                if let Some(tower) = shipped.json.get(key).and_then(Json::as_text) {
                    draft.take_if_missing(ItemKind::Tower, shipped.pack, tower)?;
                }
            }
            // A tower cannot name its branches before they exist, and they should come after it.
            let mut json = shipped.json.clone();
            json.remove("becomes");
            let name = draft.add(family, &draft.unused_name(family, &shipped.name), json)?;
            if let Some(branches) = shipped.json.get("becomes") {
                for branch in branches.items().iter().filter_map(Json::as_text) {
                    draft.take_if_missing(family, shipped.pack, branch)?;
                }
                draft.change(CheckScope::ThisLevel, |json| {
                    if let Some(tower) = json.at_mut(&family.table().key(&name)) {
                        tower.set("becomes", branches.clone());
                    }
                })?;
            }
            Ok(name)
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
            return Err(format!("every game has a {old}; duplicate it, and name the copy"));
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
            if family == ItemKind::Variable {
                return change_variable(json, old, Some(&new));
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
        let is_last_tower = family == ItemKind::Tower && family.members(&self.json).len() == 1;
        let siege = self.levels().iter().position(|level| level.get("siege").is_some());
        if let Some(level) = siege.filter(|_| is_last_tower) {
            return Err(format!("level {} is a tower defence, so it needs a tower", level + 1));
        }
        self.change(CheckScope::ThisLevel, |json| {
            match family {
                ItemKind::Variable => change_variable(json, name, None),
                ItemKind::Tower if is_last_tower => json.remove("siege"),
                _ => json.set_at(&family.table().key(name), None),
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
            (ItemKind::Breed | ItemKind::Tile, thing) => thing,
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
    typed.split_whitespace().collect::<Vec<_>>().join("_")
}

/// Renames every mention except in the legend. Returns a description of the first mention.
fn rename_mentions(config: &mut Json, family: ItemKind, old: &str, new: &str) -> Option<String> {
    let mut places = Vec::new();
    let is_renamed = |mention: Mention| match family {
        ItemKind::Breed => matches!(mention, Mention::Thing(Thing::Enemy(_))),
        ItemKind::Tile => matches!(mention, Mention::Thing(Thing::OwnTile(..))),
        ItemKind::Tower => matches!(mention, Mention::Thing(Thing::Tower(_))),
        ItemKind::Variable => matches!(mention, Mention::Variable | Mention::Message),
        ItemKind::Sound => mention == Mention::Sound,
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

/// Renames or removes a variable wherever the game or a level lists it.
fn change_variable(config: &mut Json, old: &str, new: Option<&str>) {
    let change = |rules: &mut Json| {
        if let Some(new) = new {
            rename_key(members_of(rules, "variables"), old, new);
            items_of(rules, "hud").iter_mut().for_each(|item| _ = rename_text(item, old, new));
            return;
        }
        rules.set_at(&JsonPath::of(&["variables"]).key(old), None);
        // `keys` is also the name of the hints for the keys.
        if rules.get("hud").is_some() && HudItem::named(old).is_none() {
            rules.list_mut("hud").retain(|item| !is_same_key(&item.as_typed(), old));
        }
    };
    change(config);
    config.list_mut("levels").iter_mut().for_each(change);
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
