//! Ready-made behaviours, from `resources/behaviours.json`. Each is only ordinary trigger lines and
//! settings, so the author can read and change it afterwards.

use super::{CheckScope, Draft, ItemKind};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ThingKind {
    Breed,
    Tile,
    Tower,
    Hero,
}

/// What a behaviour asks the author. The answer replaces `$answer` in its lines.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BehaviourQuestion {
    Thing(String),
    Words(String),
    Number(String),
}

/// In its text, `$me` is the thing's name, and `$count` is that name in the plural.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Behaviour {
    pub name: String,
    pub about: String,
    #[serde(rename = "for")]
    suits: Vec<ThingKind>,
    pub asks: Option<BehaviourQuestion>,
    lines: Vec<String>,
    settings: Map<String, Value>,
    /// A breed that gets this behaviour stands still, and is no enemy.
    is_object: bool,
    /// The thing must be able to be beaten.
    needs_health: bool,
    /// The variable that the lines count with. It is made and shown if it is new.
    counts: Option<String>,
    /// The tiles that go with it. They are made if they are new.
    brings: Map<String, Value>,
    makes_small_copy: bool,
}

impl Behaviour {
    pub fn all_for(kind: ThingKind) -> Vec<Self> {
        let all: Vec<Self> =
            serde_json::from_str(include_str!("../../../resources/behaviours.json"))
                .expect("a test reads the behaviours");
        all.into_iter().filter(|behaviour| behaviour.suits.contains(&kind)).collect()
    }
}

fn to_json(value: &Value) -> Json {
    Json::parse("", &value.to_string()).unwrap_or(Json::literal("null"))
}

impl Draft {
    /// Gives a behaviour to the thing whose triggers are the list at `lines`, as one undo step.
    pub fn add_behaviour(
        &mut self,
        behaviour: &Behaviour,
        (kind, name): (ThingKind, &str),
        lines: &JsonPath,
        answer: &str,
    ) -> Result<(), String> {
        let word = name.replace(' ', "_");
        let plural = if word.ends_with('s') { word.clone() } else { format!("{word}s") };
        let fill = |text: &str| {
            text.replace("$me", &word).replace("$count", &plural).replace("$answer", answer)
        };
        let owner = lines.parent();
        self.try_edit(|draft| {
            if let Some(variable) = behaviour.counts.as_deref().map(fill) {
                if !ItemKind::Variable.has(&draft.json, &variable) {
                    draft.add(ItemKind::Variable, &variable, Json::literal(0))?;
                    draft.show_variable(&variable, true)?;
                }
            }
            for (name, tile) in &behaviour.brings {
                if !ItemKind::Tile.has(&draft.json, name) && !ItemKind::Breed.has(&draft.json, name)
                {
                    draft.add(ItemKind::Tile, name, to_json(tile))?;
                }
            }
            if behaviour.makes_small_copy && !ItemKind::Breed.has(&draft.json, &fill("small_$me")) {
                let mut copy = draft.whole_breed(name);
                copy.remove("triggers");
                copy.remove("comes_back");
                copy.set("health", Json::literal(1));
                draft.add(ItemKind::Breed, &fill("small_$me"), copy)?;
            }
            draft.change(CheckScope::WholePack, |config| {
                if let Some(thing) = config.at_mut(&owner) {
                    behaviour.change_settings(thing, kind);
                }
                for line in &behaviour.lines {
                    if let Some(list) = config.at_mut(lines) {
                        list.items_mut().push(Json::text(fill(line)));
                    }
                }
            })
        })
    }
}

impl Behaviour {
    fn change_settings(&self, thing: &mut Json, kind: ThingKind) {
        for (key, value) in &self.settings {
            thing.set(key, to_json(value));
        }
        if self.is_object && kind == ThingKind::Breed {
            thing.set("moves", Json::text("stand"));
            thing.set("side", Json::text("neutral"));
        }
        if self.needs_health && kind == ThingKind::Tile && thing.get("health").is_none() {
            thing.set("health", Json::literal(1));
            thing.set("solid", Json::literal(true));
        }
    }
}
