//! The config's keys as the editor offers them, from the reader's own tables. The reader also judges
//! every new value.

use super::{Bytes, Draft, layouts, sheet};
use crate::pack::config::{Config, level_keys};
use crate::pack::fields::Fields;
use crate::pack::json::Json;
use crate::pack::keys::{Description, Keyed};
use crate::pack::kinds::Shape;
use crate::sprite::Sprite;
use crate::text::{is_same_key, titled};
use crate::world::{Breed, Rules};

/// One step of the way from the top of a config to a value.
#[derive(Clone, Debug, PartialEq)]
enum Step {
    Key(String),
    /// The level being edited.
    Level,
}

#[derive(Clone, Debug, PartialEq)]
enum Deed {
    Set(Shape),
    /// What is typed names a new member, which starts as this JSON.
    Name(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    path: Vec<Step>,
    deed: Deed,
    title: String,
    default: String,
    pub help: String,
}

fn key(name: &str) -> Step {
    Step::Key(name.into())
}

impl Setting {
    /// Breeds are left to `of_breed`.
    pub fn of_pack() -> impl Iterator<Item = Self> {
        Self::all(&[], Config::descriptions()).filter(|setting| setting.path != [key("breeds")])
    }

    pub fn of_level() -> impl Iterator<Item = Self> {
        Self::all(&[key("levels"), Step::Level], level_keys())
    }

    pub fn of_breed(name: &str) -> impl Iterator<Item = Self> {
        let settings = Self::all(&[key("breeds"), key(name)], Breed::descriptions());
        settings.map(|setting| Self {
            title: format!("{}: {}", titled(name), setting.title),
            ..setting
        })
    }

    pub fn new_breed() -> Self {
        Self {
            path: vec![key("breeds")],
            deed: Deed::Name(r#"{"sprite": "gremlin"}"#),
            title: "Add a breed".into(),
            default: String::new(),
            help: "A new kind of enemy: type its name. It joins the tiles, and its attributes join this list.".into(),
        }
    }

    fn all(object: &[Step], keys: Vec<Description>) -> impl Iterator<Item = Self> + use<> {
        let object = object.to_vec();
        let offered =
            keys.into_iter().filter(|each| !matches!(each.shape, Shape::Hidden | Shape::Object(_)));
        offered.map(move |each| Self {
            path: [&object[..], &[key(each.name)]].concat(),
            title: each.label.into(),
            default: each.default,
            help: match each.shape {
                Shape::Typed => format!("{} It takes {}.", each.help, each.expected),
                _ => each.help.into(),
            },
            deed: Deed::Set(each.shape),
        })
    }

    pub fn title(&self) -> String {
        self.title.clone()
    }

    fn find<'a>(&self, config: &'a Json, level: usize) -> Option<&'a Json> {
        self.path.iter().try_fold(config, |json, step| match *step {
            Step::Key(ref name) => json.get(name),
            Step::Level => json.items().get(level),
        })
    }

    /// Its value as the author would type it: nothing, if it is not set.
    pub fn value_in(&self, config: &Json, level: usize) -> String {
        let value = self.find(config, level).filter(|_| matches!(self.deed, Deed::Set(_)));
        value.map(Json::as_typed).unwrap_or_default()
    }

    /// What to show when it is not set: the pack's value for all its levels, if there is one.
    pub fn inherited(&self, config: &Json) -> String {
        let of_pack = match &self.path[..] {
            [_, Step::Level, Step::Key(name)] if Rules::names().contains(&&**name) => {
                config.get(name)
            }
            _ => None,
        };
        match of_pack {
            Some(json) => format!("{} (pack)", json.as_typed()),
            None => format!("{} (default)", self.default),
        }
    }

    /// The value after or before `present`, if its values can be stepped through.
    pub fn next_choice(&self, present: &str, is_backwards: bool) -> Option<&'static str> {
        let Deed::Set(Shape::Choice(choices)) = &self.deed else { return None };
        let ring = [&[""], &choices[..]].concat();
        let place = ring.iter().position(|&choice| choice == present).unwrap_or(0);
        Some(ring[(place + if is_backwards { choices.len() } else { 1 }) % ring.len()])
    }

    fn put(&self, config: &mut Json, level: usize, typed: &str) -> Option<()> {
        let (last, way) = self.path.split_last()?;
        let mut holder = config;
        for step in way {
            holder = match *step {
                Step::Key(ref name) => holder.entry(name),
                Step::Level => holder.items_mut().get_mut(level)?,
            };
        }
        let Step::Key(name) = last else { return None };
        match (&self.deed, Json::parse("", typed)) {
            (Deed::Name(_), _) if typed.is_empty() => {}
            (Deed::Name(example), _) => {
                let mut member = Json::parse("", example).ok()?;
                if Sprite::named(typed).is_some() && member.get("sprite").is_some() {
                    member.set("sprite", Json::text(typed));
                }
                holder.entry(name).push(typed, member);
            }
            _ if typed.is_empty() => holder.remove(name),
            (Deed::Set(Shape::Text), _) | (_, Err(_)) => holder.set(name, Json::text(typed)),
            (_, Ok(json)) => holder.set(name, json),
        }
        // A pack has one or the other.
        match &**name {
            "lives" if !typed.is_empty() => holder.remove("hearts"),
            "hearts" if !typed.is_empty() => holder.remove("lives"),
            _ => {}
        }
        Some(())
    }
}

impl Draft {
    /// Sets a key to what was typed, or removes it for nothing. A value that the reader would
    /// refuse is not taken, and the error is the reader's.
    pub fn set(&mut self, setting: &Setting, typed: &str) -> Result<(), String> {
        let level = self.level;
        self.change_if_valid(|json| _ = setting.put(json, level, typed.trim()))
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
