//! JSON that remembers the position of each value, the order of keys, and the spelling of numbers.
//! Messages need the positions. The rest lets the editor save a config without other changes.

use super::{Position, Problem};
use crate::text::{self, is_same_key, shortened};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

const MAX_NESTING: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Json {
    /// The byte offset of the value in its file.
    pub offset: usize,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// A number, `true`, `false` or `null`, as it was written.
    Literal(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<Member>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Member {
    pub key: String,
    pub key_offset: usize,
    pub json: Json,
}

impl Json {
    pub fn parse(file: &str, source: &str) -> Result<Self, Problem> {
        let read = |raw| Self::read(source, raw, 0);
        let whole =
            serde_json::from_str(source).map_err(|error| SyntaxError::of(source, source, &error));
        whole.and_then(read).map_err(|SyntaxError { offset, message }| {
            let position = Position::of_offset(source, offset);
            let line = text::lines(source).nth(position.line - 1).map_or("", |line| line.text);
            let advice = advice(source, offset, &message);
            let problem =
                Problem::error(file, format!("broken JSON: {message}{advice}")).at(position);
            if line.is_empty() || position.column > 80 { problem } else { problem.showing(line) }
        })
    }

    /// Each raw value is a slice of `source`, which is how its offset is found.
    fn read(source: &str, raw: &RawValue, depth: usize) -> Result<Self, SyntaxError> {
        let raw = raw.get();
        let offset = text::offset_in(source, raw);
        if depth > MAX_NESTING {
            return Err(SyntaxError { offset, message: format!("nested over {MAX_NESTING} deep") });
        }
        let string =
            |raw| serde_json::from_str(raw).map_err(|error| SyntaxError::of(source, raw, &error));
        let syntax_error = |error| SyntaxError::of(source, raw, &error);
        let value = match raw.chars().next() {
            Some('"') => Value::Text(string(raw)?),
            Some('[') => {
                let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(syntax_error)?;
                let items = items.into_iter().map(|item| Self::read(source, item, depth + 1));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            Some('{') => {
                let mut deserializer = serde_json::Deserializer::from_str(raw);
                let pairs = deserializer.deserialize_map(RawPairs).map_err(syntax_error)?;
                let members = pairs.into_iter().map(|(key, value)| {
                    let json = Self::read(source, value, depth + 1)?;
                    let key_offset = text::offset_in(source, key.get());
                    Ok(Member { key: string(key.get())?, key_offset, json })
                });
                Value::Object(members.collect::<Result<_, _>>()?)
            }
            _ => Value::Literal(raw.to_owned()),
        };
        Ok(Self { offset, value })
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members()
            .iter()
            .find(|member| is_same_key(&member.key, key))
            .map(|member| &member.json)
    }

    /// Returns an object's members, or an empty slice for any other value.
    pub fn members(&self) -> &[Member] {
        if let Value::Object(members) = &self.value { members } else { &[] }
    }

    /// Returns a list's items, or an empty slice for any other value.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Returns the members of the object under `key`, or an empty slice if there is no object.
    pub fn members_in(&self, key: &str) -> &[Member] {
        self.get(key).map_or(&[], Self::members)
    }

    /// Returns the items of the list under `key`, or an empty slice if there is no list.
    pub fn items_in(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// `null` or "none" turns off a setting that comes from the pack or from a built-in breed.
    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Literal(word) | Value::Text(word) if word == "null" || word == "none")
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Returns the value as a number. A number in quotes is accepted too.
    pub fn as_number(&self) -> Option<f64> {
        let (Value::Literal(text) | Value::Text(text)) = &self.value else { return None };
        text.trim().parse().ok()
    }

    /// Describes the value for an error message.
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Literal(text) => shortened(text, 40),
            Value::Text(text) => format!("\"{}\"", shortened(text, 40)),
            Value::List(items) if items.is_empty() => "an empty list".into(),
            Value::List(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
        }
    }
}

/// Replaces each non-ASCII space outside strings with one plain space, so columns stay correct.
pub(crate) fn with_plain_spaces(source: &str) -> String {
    let mut plain = String::new();
    let mut in_string = false;
    let mut is_escaped = false;
    for c in source.chars() {
        if c == '"' && !is_escaped {
            in_string = !in_string;
        }
        is_escaped = in_string && c == '\\' && !is_escaped;
        let is_odd_space = !in_string && c.is_whitespace() && !c.is_ascii();
        plain.push(if is_odd_space { ' ' } else { c });
    }
    plain
}

/// Returns a hint for the common mistakes that serde's own messages do not explain.
fn advice(source: &str, offset: usize, message: &str) -> &'static str {
    let (before, after) = source.split_at_checked(offset).unwrap_or_default();
    match after.chars().next() {
        _ if message.contains("escape") => "; write a path with `/`, or with `\\\\` for each `\\`",
        Some('}' | ']') if before.trim_end().ends_with(',') => "; remove the comma before this",
        Some('/' | '#') => "; JSON has no comments",
        Some('\'' | '“' | '”') => "; JSON's quotes are plain double ones",
        _ => "",
    }
}

struct SyntaxError {
    offset: usize,
    message: String,
}

impl SyntaxError {
    /// `error` came from parsing `part`, a slice of `source`.
    fn of(source: &str, part: &str, error: &serde_json::Error) -> Self {
        let lines_before = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let within = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let message = message.split(" at line ").next().unwrap_or_default();
        let message = message.replace("EOF while parsing", "the file ends inside");
        Self { offset: text::offset_in(source, part) + within, message }
    }
}

/// Collects an object's keys and values in order, including repeated keys.
struct RawPairs;

impl<'de> Visitor<'de> for RawPairs {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
