//! The config's keys as the editor offers them. The game's own reader judges every new value.

use super::{Bytes, Draft, layouts, sheet};
use crate::pack::config::Config;
use crate::pack::fields::Fields;
use crate::pack::json::{Json, is_same_key};
use crate::sprite::Sprite;
use crate::text::titled;
use crate::world::Breed;

/// Where in the config a key stands.
#[derive(Clone, Debug, PartialEq)]
enum Scope {
    Pack,
    Level,
    Breed(String),
    /// Not a key: what is typed becomes a breed's name.
    NewBreed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Text,
    /// A number, or any other JSON.
    Value,
    /// One of these, or not set.
    Choice(&'static [&'static str]),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    scope: Scope,
    key: &'static str,
    kind: Kind,
    label: &'static str,
    pub help: &'static str,
}

type Row = (&'static str, Kind, &'static str, &'static str);

const SWITCH: Kind = Kind::Choice(&["true", "false"]);

#[rustfmt::skip]
const PACK: &[Row] = &[
    ("name", Kind::Text, "Pack name", "Its name in the campaigns menu."),
    ("lives", Kind::Value, "Lives", "From 1 to 999. They carry over from level to level."),
    ("hearts", Kind::Value, "Hearts", "In place of lives: a hit costs hearts, and play goes on."),
    ("extra_life_every", Kind::Value, "Extra life every", "The points that earn a life."),
];

#[rustfmt::skip]
const LEVEL: &[Row] = &[
    ("name", Kind::Text, "Level name", "Shown in the HUD and in level select."),
    ("wizard_cooldown", Kind::Value, "Wizard cooldown", "Seconds between two fireballs, or two swings of the sword."),
    ("enemy_cooldown", Kind::Value, "Enemy cooldown", "Seconds between a gremlin's throws."),
    ("hero", Kind::Choice(&["wizard", "knight", "ball", "[ \"knight\", \"wizard\" ]"]), "Hero", "Who plays this level. With two, the player chooses."),
    ("theme", Kind::Choice(&["classic", "dungeon"]), "Theme", "The look of floor and stone."),
    ("time_limit", Kind::Value, "Time limit", "Seconds. Running out costs a life, and each second left scores."),
    ("keep_map", SWITCH, "Keep the map", "Whether a lost life leaves the map, the inventory and the score as they are."),
    ("dash_cooldown", Kind::Value, "Dash cooldown", "Seconds between two dashes. With none, there is no dash."),
    ("mouse_aim", SWITCH, "Mouse aim", "Whether the mouse attacks and dashes towards the pointer."),
    ("spawns", Kind::Value, "Random enemies", "How many of each breed appear at random, such as {\"gremlin\": 3, \"hunter\": 1}"),
    ("spawn_distance", Kind::Value, "Their distance", "The fewest tiles between the hero and a random enemy at the start."),
    ("extra_health", Kind::Value, "Extra health", "Added to the health of every enemy on this level."),
];

#[rustfmt::skip]
const BREED: &[Row] = &[
    ("sprite", Kind::Text, "sprite", "gremlin, hunter, bat, skeleton, archer, sniper, imp, golem, ogre, lich, or a PNG of yours in the pack's resources folder."),
    ("speed", Kind::Value, "speed", "Pixels a tick, from 0.1 to 4. A gremlin's is 1, and the hero's 2."),
    ("health", Kind::Value, "health", "The hits that it takes to beat it."),
    ("damage", Kind::Value, "damage", "The hearts that its touch or its shot costs."),
    ("moves", Kind::Choice(&["wander", "chase", "stand"]), "moves", "Its way of moving."),
    ("sight", Kind::Value, "sight", "In tiles. With sight it shoots at the hero; with none, the way it moves."),
    ("shot", Kind::Text, "shot", "The sprite of what it throws, such as slime, bone or ember."),
    ("shot_cooldown", Kind::Value, "shot cooldown", "Seconds between its shots. With none, the level's enemy cooldown."),
    ("comes_back", SWITCH, "comes back", "Whether it reappears far away when it is beaten."),
    ("boss_attack", Kind::Choice(&["charge", "volley"]), "boss attack", "Makes it a boss, with a health bar and this attack."),
];

impl Setting {
    pub fn of_pack() -> impl Iterator<Item = Self> {
        Self::all(PACK, Scope::Pack)
    }

    pub fn of_level() -> impl Iterator<Item = Self> {
        Self::all(LEVEL, Scope::Level)
    }

    pub fn of_breed(name: &str) -> impl Iterator<Item = Self> {
        Self::all(BREED, Scope::Breed(name.into()))
    }

    pub fn new_breed() -> Self {
        let help = "A new kind of enemy: type its name. It joins the tiles, and its attributes join this list.";
        Self { scope: Scope::NewBreed, key: "", kind: Kind::Text, label: "Add a breed", help }
    }

    fn all(rows: &'static [Row], scope: Scope) -> impl Iterator<Item = Self> {
        rows.iter().map(move |&(key, kind, label, help)| Self {
            scope: scope.clone(),
            key,
            kind,
            label,
            help,
        })
    }

    pub fn title(&self) -> String {
        match &self.scope {
            Scope::Breed(name) => format!("{}: {}", titled(name), self.label),
            _ => self.label.into(),
        }
    }

    /// Its value as the author would type it: nothing, if it is not set.
    pub fn value_in(&self, config: &Json, level: usize) -> String {
        let holder = match &self.scope {
            Scope::Pack => Some(config),
            Scope::Level => config.get("levels").and_then(|levels| levels.items().get(level)),
            Scope::Breed(name) => config.get("breeds").and_then(|breeds| breeds.get(name)),
            Scope::NewBreed => None,
        };
        holder.and_then(|holder| holder.get(self.key)).map(as_typed).unwrap_or_default()
    }

    /// What to show when it is not set: the pack's value for all its levels, if there is one.
    pub fn inherited(&self, config: &Json) -> String {
        let of_pack =
            config.get(self.key).filter(|_| self.scope == Scope::Level && self.key != "name");
        of_pack.map_or("-".into(), |json| format!("{} (pack)", as_typed(json)))
    }

    /// The value after or before `present`, if its values can be stepped through.
    pub fn next_choice(&self, present: &str, is_backwards: bool) -> Option<&'static str> {
        let Kind::Choice(choices) = self.kind else { return None };
        let ring = [&[""], choices].concat();
        let place = ring.iter().position(|&choice| choice == present).unwrap_or(0);
        Some(ring[(place + if is_backwards { choices.len() } else { 1 }) % ring.len()])
    }

    fn put(&self, config: &mut Json, level: usize, typed: &str) {
        let holder = match &self.scope {
            Scope::Pack => config,
            Scope::Level => &mut config.list_mut("levels")[level],
            Scope::Breed(name) => config.entry("breeds").entry(name),
            Scope::NewBreed if typed.is_empty() => return,
            Scope::NewBreed => {
                let sprite = if Sprite::named(typed).is_some() { typed } else { "gremlin" };
                return config
                    .entry("breeds")
                    .push(typed, Json::object([("sprite", Json::text(sprite))]));
            }
        };
        match Json::parse("", typed) {
            _ if typed.is_empty() => holder.remove(self.key),
            Ok(json) if self.kind != Kind::Text => holder.set(self.key, json),
            _ => holder.set(self.key, Json::text(typed)),
        }
        // A pack has one or the other.
        match self.key {
            _ if typed.is_empty() => {}
            "lives" => holder.remove("hearts"),
            "hearts" => holder.remove("lives"),
            _ => {}
        }
    }
}

fn as_typed(json: &Json) -> String {
    json.as_text().map_or_else(
        || json.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
        str::to_owned,
    )
}

impl Draft {
    /// Sets a key to what was typed, or removes it for nothing. A value that the reader would
    /// refuse is not taken, and the error is the reader's.
    pub fn set(&mut self, setting: &Setting, typed: &str) -> Result<(), String> {
        let level = self.level;
        self.change_if_valid(|json| setting.put(json, level, typed.trim()))
    }

    /// It cannot go while a map or `spawns` has it, and its symbols leave the legend with it. The
    /// gremlin and the hunter only go back to what they were.
    pub fn remove_breed(&mut self, name: &str) -> Result<(), String> {
        let is_own = !Breed::built_in().iter().any(|breed| is_same_key(&breed.name, name));
        if let Some(layout) = self.map_with(name).filter(|_| is_own) {
            return Err(format!("{layout} has one"));
        }
        self.change_if_valid(|json| {
            json.entry("breeds").remove(name);
            if is_own && json.get("legend").is_some() {
                json.entry("legend")
                    .members_mut()
                    .retain(|member| !is_same_key(member.json.as_text().unwrap_or_default(), name));
            }
        })
    }

    /// The first level's map that holds the thing called `name`.
    fn map_with(&self, name: &str) -> Option<String> {
        let config = self.config();
        let thing = config.entries().find(|entry| is_same_key(entry.name, name))?.thing;
        let holds = |map: &Bytes| sheet::holds(map, &config.legend, thing);
        layouts(&self.json())
            .into_iter()
            .find(|layout| self.files.maps.get(layout).is_some_and(holds))
    }

    fn change_if_valid(&mut self, change: impl FnOnce(&mut Json)) -> Result<(), String> {
        let mut json = self.json();
        let before = errors(&json);
        change(&mut json);
        if let Some(error) = errors(&json).into_iter().find(|error| !before.contains(error)) {
            return Err(error);
        }
        self.edit(|draft| draft.change_config(|old| *old = json));
        Ok(())
    }
}

fn errors(json: &Json) -> Vec<String> {
    let mut fields = Fields::new("", "");
    Config::read(json, &mut fields);
    fields
        .problems
        .into_iter()
        .filter(|problem| problem.is_error())
        .map(|problem| problem.message)
        .collect()
}
