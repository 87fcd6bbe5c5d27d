//! The kinds of value that hold several items.

use super::{Kind, Shape};
use crate::pack::fields::ConfigReader;
use crate::pack::json::{Json, Value};

pub(crate) struct List<K> {
    pub of: K,
    /// The word for one item in messages, such as "level".
    pub noun: &'static str,
    pub least: usize,
    pub most: usize,
}

impl<K: Kind> List<K> {
    /// Returns the items of `json`, unless it is not a list or has the wrong length.
    pub fn items<'j>(
        &self,
        json: &'j Json,
        what: &str,
        fields: &mut ConfigReader,
    ) -> Option<&'j [Json]> {
        let items = json.items();
        if !matches!(json.value, Value::List(_)) || items.len() < self.least {
            return fields.wrong(json, what, &self.expected());
        }
        fields.within_limit(json, items.len(), self.most, self.noun)?;
        Some(items)
    }
}

impl<K: Kind> Kind for List<K> {
    type Value = Vec<K::Value>;

    fn expected(&self) -> String {
        format!("a list of {} to {} {}s", self.least, self.most, self.noun)
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        let items = self.items(json, what, fields)?;
        let what = format!("a {}", self.noun);
        Some(items.iter().filter_map(|item| self.of.read(item, &what, fields)).collect())
    }

    fn write(&self, value: &Self::Value) -> Json {
        Json::list(value.iter().map(|item| self.of.write(item)))
    }

    fn shape(&self) -> Shape {
        Shape::List(Box::new(self.of.shape()))
    }
}

/// A list, or one item without its brackets. An item that is repeated counts once.
pub(crate) struct OneOrMore<K>(pub List<K>);

impl<K: Kind<Value: PartialEq>> Kind for OneOrMore<K> {
    type Value = Vec<K::Value>;

    fn expected(&self) -> String {
        self.0.expected()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Self::Value> {
        if json.as_text().is_some() {
            return Some(vec![self.0.of.read(json, what, fields)?]);
        }
        let mut values = Vec::new();
        for value in self.0.read(json, what, fields)? {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        Some(values)
    }

    fn write(&self, value: &Self::Value) -> Json {
        self.0.write(value)
    }

    fn shape(&self) -> Shape {
        self.0.shape()
    }
}
