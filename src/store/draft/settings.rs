//! A `Setting` is one key in the config, as a form shows and changes it. The keys come from the
//! config reader's tables, and the reader checks every new value.

use super::Draft;
use crate::pack::config::Config;
use crate::pack::fields::ConfigReader;
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::pack::keys::{KeyInfo, Keyed};
use crate::pack::kinds::Shape;
use crate::text::is_same_key;
use crate::world::Movement;
use crate::world::siege::Marcher;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    /// The path of the object that has the key.
    pub object_path: JsonPath,
    pub key: KeyInfo,
    /// The value to use when the key is not set, if that is not the key's default.
    inherited: Option<Json>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StepDirection {
    Less,
    More,
}

impl Setting {
    /// Makes a setting for each visible key. It inherits from the last of `parents` that has the
    /// key.
    pub fn all(object_path: &JsonPath, keys: Vec<KeyInfo>, parents: &[&Json]) -> Vec<Self> {
        let setting = |key: KeyInfo| Self {
            object_path: object_path.clone(),
            inherited: parents.iter().rev().find_map(|parent| parent.get(key.name)).cloned(),
            key,
        };
        keys.into_iter().filter(|key| key.shape != Shape::Hidden).map(setting).collect()
    }

    pub fn path(&self) -> JsonPath {
        self.object_path.key(self.key.name)
    }

    pub fn is_set(&self, config: &Json) -> bool {
        config.at(&self.path()).is_some()
    }

    /// The value that is set, or else the inherited value, or else the default.
    pub fn value<'a>(&'a self, config: &'a Json) -> &'a Json {
        config.at(&self.path()).unwrap_or(self.fallback())
    }

    /// The value when the key is not set.
    pub fn fallback(&self) -> &Json {
        self.inherited.as_ref().unwrap_or(&self.key.default)
    }

    pub fn is_inherited(&self) -> bool {
        self.inherited.is_some()
    }

    /// Reads a value that is a list of words, or a single word.
    pub fn words(&self, config: &Json) -> Vec<String> {
        match self.value(config) {
            value if value.is_null() => Vec::new(),
            value if value.as_text().is_some() => vec![value.as_typed()],
            value => value.items().iter().map(Json::as_typed).collect(),
        }
    }

    pub fn may_be_none(&self) -> bool {
        self.key.default.is_null()
    }

    /// The value that means "none". Only an inherited value needs an explicit null.
    pub fn none(&self) -> Option<Json> {
        self.inherited.as_ref().filter(|json| !json.is_null()).map(|_| Json::literal("null"))
    }

    /// Converts typed text to a value. Empty text gives `None`, which removes the key.
    pub fn typed(&self, text: &str) -> Option<Json> {
        let text = text.trim();
        match (&self.key.shape, Json::parse("", text)) {
            _ if text.is_empty() => None,
            (Shape::Number { .. }, _) if self.may_be_none() && is_same_key(text, "none") => {
                self.none()
            }
            (Shape::Number { .. }, Ok(json)) => Some(json),
            _ => Some(Json::text(text)),
        }
    }

    /// The next number up or down. Larger values take larger steps. Below the minimum is "none", if
    /// the key allows that.
    pub fn stepped(&self, config: &Json, nudge: StepDirection) -> Option<Json> {
        let value = self.value(config);
        let (Shape::Number { least, most, step, .. }, Some(number)) =
            (&self.key.shape, value.as_number())
        else {
            return config.at(&self.path()).cloned();
        };
        if nudge == StepDirection::Less && number <= *least && self.may_be_none() {
            return self.none();
        }
        // The 0.01 makes the step down from 20 the same size as the step up to 20.
        let steps = number / step + if nudge == StepDirection::More { 0.01 } else { -0.01 };
        let stride = match steps {
            ..20.0 => 1.0,
            ..100.0 => 5.0,
            ..500.0 => 10.0,
            _ => 50.0,
        };
        let strides = if nudge == StepDirection::More {
            (steps / stride).ceil()
        } else {
            (steps / stride).floor()
        };
        let next = (strides * stride * step).clamp(*least, *most);
        Some(Json::literal((next * 1000.0).round() / 1000.0))
    }

    fn put(&self, config: &mut Json, value: Option<Json>) {
        let Some(object_path) = config.at_mut(&self.object_path) else { return };
        let name = self.key.name;
        let old = object_path.get(name).cloned();
        match value.clone() {
            Some(value) => object_path.set(name, value),
            None => object_path.remove(name),
        }
        let marches = value.as_ref().and_then(Json::as_text) == Some(Movement::March.name());
        match (name, value, old) {
            // A pack has `lives` or `hearts`, but not both.
            ("lives", Some(_), _) => object_path.remove("hearts"),
            ("hearts", Some(_), _) if self.object_path.0.is_empty() => object_path.remove("lives"),
            ("hearts", None, Some(hearts)) => object_path.set("lives", hearts),
            ("moves", ..) if !marches => {
                for key in Marcher::names() {
                    object_path.remove(key);
                }
            }
            _ => {}
        }
    }
}

impl Draft {
    /// Sets a key, or removes it if `value` is `None`. If the config reader would refuse the value,
    /// nothing changes and the reader's error is returned.
    pub fn set(&mut self, setting: &Setting, value: Option<Json>) -> Result<(), String> {
        // Only a breed's `moves` can break a level other than the current one.
        let reach =
            if setting.key.name == "moves" { CheckScope::WholePack } else { CheckScope::ThisLevel };
        self.change(reach, |json| setting.put(json, value))
    }

    /// Changes the list at `path`, as `set` changes a key.
    pub fn change_list(
        &mut self,
        path: &JsonPath,
        change: impl FnOnce(&mut Vec<Json>),
    ) -> Result<(), String> {
        self.change(CheckScope::ThisLevel, |json| {
            if let Some(list) = json.at_mut(path) {
                change(list.items_mut());
            }
        })
    }

    /// Changes the config as one undo step, unless that would add an error to it.
    pub fn change(
        &mut self,
        reach: CheckScope,
        change: impl FnOnce(&mut Json),
    ) -> Result<(), String> {
        let errors = |json: &Json| match reach {
            CheckScope::ThisLevel => errors_in(&super::with_one_level(json, self.level)),
            CheckScope::WholePack => errors_in(json),
        };
        let mut json = self.json.clone();
        change(&mut json);
        let mut new_errors = errors(&json);
        if !new_errors.is_empty() {
            for old in errors(&self.json) {
                if let Some(index) = new_errors.iter().position(|new| *new == old) {
                    new_errors.remove(index);
                }
            }
        }
        if let Some(error) = new_errors.into_iter().next() {
            return Err(error);
        }
        self.edit(|draft| draft.set_json(json));
        Ok(())
    }
}

/// How much of the config to check after a change. In a long pack, one level is much faster.
#[derive(Clone, Copy)]
pub(crate) enum CheckScope {
    ThisLevel,
    WholePack,
}

fn errors_in(json: &Json) -> Vec<String> {
    let mut fields = ConfigReader::new("", "");
    Config::read(json, &mut fields);
    let errors = fields.problems.into_iter().filter(|problem| problem.is_error());
    errors.map(|problem| problem.message).collect()
}
