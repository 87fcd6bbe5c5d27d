//! The path from the root of a config to one value.

use super::json::Json;
use crate::text::is_same_key;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PathStep {
    Key(String),
    Item(usize),
}

impl PathStep {
    pub fn is_key(&self, name: &str) -> bool {
        matches!(self, Self::Key(key) if is_same_key(key, name))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct JsonPath(pub Vec<PathStep>);

impl JsonPath {
    pub fn of(keys: &[&str]) -> Self {
        Self(keys.iter().map(|&key| PathStep::Key(key.into())).collect())
    }

    /// Returns the path of a level, counted from 0.
    pub fn of_level(level: usize) -> Self {
        Self::of(&["levels"]).item(level)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(PathStep::Key(key.into()))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(PathStep::Item(index))
    }

    /// Returns the path of the object or the list that holds this value.
    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    /// Returns the rest of this path, if it begins with the keys of `start`.
    pub fn beyond(&self, start: &Self) -> Option<&[PathStep]> {
        let (ours, rest) = self.0.split_at_checked(start.0.len())?;
        let is_same = |(our, their): (&PathStep, &PathStep)| matches!(their, PathStep::Key(key) if our.is_key(key));
        ours.iter().zip(&start.0).all(is_same).then_some(rest)
    }

    fn then(&self, step: PathStep) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }
}

impl Json {
    pub fn at(&self, path: &JsonPath) -> Option<&Self> {
        path.0.iter().try_fold(self, |json, step| match *step {
            PathStep::Key(ref key) => json.get(key),
            PathStep::Item(index) => json.items().get(index),
        })
    }

    /// Returns the items of the list at `path`, or an empty slice if there is no list.
    pub fn items_at(&self, path: &JsonPath) -> &[Self] {
        self.at(path).map_or(&[], Self::items)
    }

    /// Missing keys along the path are created. Missing list items are not.
    pub fn at_mut(&mut self, path: &JsonPath) -> Option<&mut Self> {
        path.0.iter().try_fold(self, |json, step| match *step {
            PathStep::Key(ref key) => Some(json.entry(key)),
            PathStep::Item(index) => json.items_mut().get_mut(index),
        })
    }

    /// Gives the key at `path` a value, or removes it.
    pub fn set_at(&mut self, path: &JsonPath, value: Option<Self>) {
        let is_needless = value.is_none() && self.at(path).is_none();
        let Some(PathStep::Key(key)) = path.0.last().filter(|_| !is_needless) else { return };
        match (self.at_mut(&path.parent()), value) {
            (Some(object), Some(value)) => object.set(key, value),
            (Some(object), None) => object.remove(key),
            (None, _) => {}
        }
    }

    /// Returns the path of the innermost value that begins at or before this byte of the file.
    pub fn path_to(&self, offset: usize) -> JsonPath {
        let mut path = JsonPath::default();
        let mut json = self;
        loop {
            let member = json.members().iter().rfind(|member| member.key_offset <= offset);
            let item = json.items().iter().rposition(|item| item.offset <= offset);
            if let Some(member) = member {
                path = path.key(&member.key);
                json = &member.json;
            } else if let Some(index) = item {
                path = path.item(index);
                json = &json.items()[index];
            } else {
                return path;
            }
        }
    }
}
