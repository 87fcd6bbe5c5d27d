//! Building, changing and printing JSON. Unchanged values keep their order and their spelling.

use super::json::{Json, Member, Value};
use crate::text::is_same_key;
use std::collections::BTreeSet;
use std::fmt;

impl Json {
    fn new(value: Value) -> Self {
        Self { offset: 0, value }
    }

    pub fn text(text: impl ToString) -> Self {
        Self::new(Value::Text(text.to_string()))
    }

    /// Creates a number, `true` or `false`.
    pub fn literal(literal: impl ToString) -> Self {
        Self::new(Value::Literal(literal.to_string()))
    }

    /// Creates the number `part / whole`, rounded to 3 decimal places.
    pub fn fraction(part: u32, whole: u32) -> Self {
        Self::literal((1000.0 * f64::from(part) / f64::from(whole)).round() / 1000.0)
    }

    /// Returns the value on one line. A string is returned without its quotes.
    pub fn as_typed(&self) -> String {
        match self.as_text() {
            Some(text) => text.to_owned(),
            None => self.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Value::List(items.into_iter().collect()))
    }

    pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let member = |(key, json): (&str, Self)| Member { key: key.into(), key_offset: 0, json };
        Self::new(Value::Object(members.into_iter().map(member).collect()))
    }

    /// If this value is not an object, it is first replaced with an empty object.
    pub fn members_mut(&mut self) -> &mut Vec<Member> {
        if !self.is_object() {
            *self = Self::object([]);
        }
        let Value::Object(members) = &mut self.value else { unreachable!("just made an object") };
        members
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.get(key)?;
        Some(self.entry(key))
    }

    /// Returns the value for `key`. A missing key is added with the value `null`.
    pub fn entry(&mut self, key: &str) -> &mut Self {
        let index = self.members().iter().position(|member| is_same_key(&member.key, key));
        let index = index.unwrap_or_else(|| {
            self.push(key, Self::literal("null"));
            self.members().len() - 1
        });
        &mut self.members_mut()[index].json
    }

    /// Adds a member without looking for a similar key. A legend needs this, as its keys are exact.
    pub fn push(&mut self, key: &str, json: Self) {
        self.members_mut().push(Member { key: key.into(), key_offset: 0, json });
    }

    pub fn remove(&mut self, key: &str) {
        self.members_mut().retain(|member| !is_same_key(&member.key, key));
    }

    pub fn set(&mut self, key: &str, json: Self) {
        *self.entry(key) = json;
    }

    /// Returns the list under `key`. Any other value is first replaced with an empty list.
    pub fn list_mut(&mut self, key: &str) -> &mut Vec<Self> {
        self.entry(key).items_mut()
    }

    /// If this value is not a list, it is first replaced with an empty list.
    pub fn items_mut(&mut self) -> &mut Vec<Self> {
        if !matches!(self.value, Value::List(_)) {
            *self = Self::list([]);
        }
        let Value::List(items) = &mut self.value else { unreachable!("just made a list") };
        items
    }

    pub fn drop_keys_at(&mut self, offsets: &BTreeSet<usize>) {
        match &mut self.value {
            Value::List(items) => {
                for item in items {
                    item.drop_keys_at(offsets);
                }
            }
            Value::Object(members) => members.retain_mut(|member| {
                member.json.drop_keys_at(offsets);
                !offsets.contains(&member.key_offset)
            }),
            Value::Literal(_) | Value::Text(_) => {}
        }
    }

    /// Compares two values, ignoring their offsets.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.compact() == other.compact()
    }

    /// Returns the JSON text without any optional whitespace.
    pub fn compact(&self) -> String {
        self.printed(None)
    }

    /// `indent` is the number of spaces before this value's line. With `None`, there is one line.
    fn printed(&self, indent: Option<usize>) -> String {
        let inner_indent = indent.map(|spaces| spaces + 2);
        let colon = if indent.is_some() { ": " } else { ":" };
        let item = |json: &Self| json.printed(inner_indent);
        let pair = |member: &Member| quote(&member.key) + colon + &item(&member.json);
        let (open, parts, close): (_, Vec<_>, _) = match &self.value {
            Value::Literal(literal) => return literal.clone(),
            Value::Text(text) => return quote(text),
            Value::List(items) => ('[', items.iter().map(item).collect(), ']'),
            Value::Object(members) => ('{', members.iter().map(pair).collect(), '}'),
        };
        let line_break = |indent| match indent {
            Some(spaces) if !parts.is_empty() => format!("\n{}", " ".repeat(spaces)),
            _ => String::new(),
        };
        let before_part = line_break(inner_indent);
        let inside = parts.join(&format!(",{before_part}"));
        format!("{open}{before_part}{inside}{}{close}", line_break(indent))
    }
}

/// Returns `text` as a JSON string, with quotes and escapes.
pub(super) fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Prints a whole file: indented, and with a final newline.
impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.printed(Some(0)))
    }
}
