//! The config's keys as the editor offers them. The game's own reader judges every new value.

use super::Draft;
use crate::pack::config::Config;
use crate::pack::fields::Fields;
use crate::pack::json::{Json, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scope {
    Pack,
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Text,
    /// A number, or any other JSON.
    Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    pub scope: Scope,
    pub key: &'static str,
    pub kind: Kind,
    pub label: &'static str,
    pub help: &'static str,
}

type Row = (&'static str, Kind, &'static str, &'static str);

#[rustfmt::skip]
const PACK: &[Row] = &[
    ("name", Kind::Text, "Pack name", "Its name in the campaigns menu."),
    ("lives", Kind::Value, "Lives", "From 1 to 999. They carry over from level to level."),
];

#[rustfmt::skip]
const LEVEL: &[Row] = &[
    ("name", Kind::Text, "Level name", "Shown in the HUD and in level select."),
    ("wizard_cooldown", Kind::Value, "Wizard cooldown", "Seconds between two fireballs."),
    ("enemy_cooldown", Kind::Value, "Enemy cooldown", "Seconds between a gremlin's throws."),
];

impl Setting {
    pub fn of_pack() -> impl Iterator<Item = Self> {
        Self::all(PACK, Scope::Pack)
    }

    pub fn of_level() -> impl Iterator<Item = Self> {
        Self::all(LEVEL, Scope::Level)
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

    /// Its value as the author would type it: nothing, if it is not set.
    pub fn value_in(&self, config: &Json, level: usize) -> String {
        let holder = match &self.scope {
            Scope::Pack => Some(config),
            Scope::Level => config.get("levels").and_then(|levels| levels.items().get(level)),
        };
        holder.and_then(|holder| holder.get(self.key)).map_or_else(String::new, |json| match &json
            .value
        {
            Value::Text(text) => text.clone(),
            _ => json.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
        })
    }

    fn put(&self, config: &mut Json, level: usize, typed: &str) {
        let holder = match &self.scope {
            Scope::Pack => config,
            Scope::Level => &mut config.list_mut("levels")[level],
        };
        match Json::parse("", typed) {
            _ if typed.is_empty() => holder.remove(self.key),
            Ok(json) if self.kind != Kind::Text => holder.set(self.key, json),
            _ => holder.set(self.key, Json::text(typed)),
        }
    }
}

impl Draft {
    /// Sets a key to what was typed, or removes it for nothing. A value that the reader would
    /// refuse is not taken, and the error is the reader's.
    pub fn set(&mut self, setting: &Setting, typed: &str) -> Result<(), String> {
        let level = self.level;
        self.change_if_valid(|json| setting.put(json, level, typed.trim()))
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
