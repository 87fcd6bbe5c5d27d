//! Forgiving JSON for the save file. When it is read, one bad value does not spoil the others. When
//! it is written, keys that this version does not know are kept.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// The save file has 3 levels of nesting: the file, its `levels`, and each level's record.
const DEPTH: u32 = 3;

/// Parses JSON. Invalid text becomes null, and so does each unusable value, such as `1e999`.
pub(super) fn parse(text: &str) -> Value {
    parse_within(text, DEPTH)
}

fn parse_within(text: &str, depth: u32) -> Value {
    if let Ok(value) = serde_json::from_str(text) {
        return value;
    }
    if depth == 0 {
        return Value::Null;
    }
    let inner = |raw: &RawValue| parse_within(raw.get(), depth - 1);
    if let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text) {
        let mut object = Map::new();
        object.extend(members.into_iter().map(|(key, raw)| (key, inner(raw))));
        Value::Object(object)
    } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
        items.into_iter().map(inner).collect()
    } else {
        Value::Null
    }
}

/// Returns `None` if the value is missing or has the wrong type.
pub(super) fn value<T: DeserializeOwned>(json: &Value) -> Option<T> {
    T::deserialize(json).ok()
}

/// Writes `new` over `old`, keeping every key that only `old` has. To clear a key, write null.
pub(super) fn overlay(old: &mut Value, new: Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in new {
                overlay(old.entry(key).or_insert(Value::Null), value);
            }
        }
        (old, new) => *old = new,
    }
}
