//! A variable's settings. They are spread over the config: in the game's `variables`, in a level's
//! `variables`, and in a `hud` list.

use super::{CheckScope, Draft};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::text::is_same_key;
use crate::world::HudItem;

impl Draft {
    /// Returns the path of a key that the level may have, or else take from the game.
    pub fn nearest_key(&self, key: &str) -> JsonPath {
        let own = JsonPath::of_level(self.level).key(key);
        if self.json.at(&own).is_some() { own } else { JsonPath::of(&[key]) }
    }

    /// Returns the path of the value that the variable starts with on this level.
    pub fn variable_path(&self, name: &str) -> JsonPath {
        let own = self.level_variable(name);
        if self.json.at(&own).is_some() { own } else { JsonPath::of(&["variables"]).key(name) }
    }

    fn level_variable(&self, name: &str) -> JsonPath {
        JsonPath::of_level(self.level).key("variables").key(name)
    }

    pub fn set_variable(&mut self, name: &str, start: Json) -> Result<(), String> {
        let path = self.variable_path(name);
        self.change(CheckScope::ThisLevel, |json| json.set_at(&path, Some(start)))
    }

    /// Whether this level gives the variable a value, instead of keeping that of the level before.
    pub fn restarts_variable(&self, name: &str) -> bool {
        self.json.at(&self.level_variable(name)).is_some()
    }

    pub fn restart_variable(&mut self, name: &str, restarts: bool) -> Result<(), String> {
        let start = self.json.at(&self.variable_path(name)).cloned().unwrap_or(Json::literal(0));
        let (own, shared) = (self.level_variable(name), JsonPath::of(&["variables"]).key(name));
        self.change(CheckScope::ThisLevel, |json| {
            if !restarts && json.at(&shared).is_none() {
                json.set_at(&shared, Some(start.clone()));
            }
            json.set_at(&own, restarts.then_some(start));
        })
    }

    /// Restarts the variable on each level that a goal of `owner` is for. Otherwise what an earlier
    /// level gave would win it. Rooms are left alone, as they count together.
    pub fn restart_for_goal(&mut self, name: &str, owner: &JsonPath) -> Result<(), String> {
        let start = self.json.at(&self.variable_path(name)).cloned().unwrap_or(Json::literal(0));
        let mut levels = Vec::from_iter((0..self.level_count()).map(JsonPath::of_level));
        let has_rooms = self.has_rooms();
        levels.retain(|level| level.0.starts_with(&owner.0) && !has_rooms);
        self.change(CheckScope::ThisLevel, |json| {
            for path in levels.iter().map(|level| level.key("variables").key(name)) {
                json.set_at(&path, Some(json.at(&path).unwrap_or(&start).clone()));
            }
        })
    }

    /// The `win_requires` at `path`, or else the game's.
    pub fn requirement(&self, path: &JsonPath) -> Option<&str> {
        self.json.at(path).or(self.json.get("win_requires"))?.as_text()
    }

    /// Adds a least amount of the variable to the `win_requires` at `path`. Its other conditions stay.
    pub fn require(&mut self, path: &JsonPath, name: &str, amount: &str) -> Result<(), String> {
        let start = format!("{name} >= ");
        let new = format!("{start}{amount}");
        let with_new = |choice: &str| {
            let kept = choice.split(" and ").filter(|it| !it.is_empty() && !it.starts_with(&start));
            Vec::from_iter(kept.chain([&*new])).join(" and ")
        };
        let choices = self.requirement(path).unwrap_or_default().split(" or ").map(with_new);
        let text = Json::text(Vec::from_iter(choices).join(" or "));
        self.change(CheckScope::ThisLevel, |json| json.set_at(path, Some(text)))
    }

    pub fn shows_variable(&self, name: &str) -> bool {
        let list = self.json.items_at(&self.nearest_key("hud"));
        list.iter().any(|item| is_same_key(&item.as_typed(), name))
    }

    pub fn show_variable(&mut self, name: &str, is_shown: bool) -> Result<(), String> {
        let path = self.nearest_key("hud");
        let usual = HudItem::DEFAULT.map(|item| Json::text(item.name()));
        let mut list = self.json.at(&path).map_or(&usual[..], Json::items).to_vec();
        list.retain(|item| !is_same_key(&item.as_typed(), name));
        list.extend(is_shown.then(|| Json::text(name)));
        self.change(CheckScope::ThisLevel, |json| json.set_at(&path, Some(Json::list(list))))
    }
}
