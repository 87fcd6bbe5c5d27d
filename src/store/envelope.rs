//! Every stored JSON file begins with two keys: `format` says what kind of file it is, and
//! `version` says which version of that format.

use crate::pack::json::Json;
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// The value of the `format` key.
    pub name: &'static str,
    /// The version that is written. Every version from 1 to this one can be read.
    pub version: u32,
    /// The word for such a file in messages.
    pub noun: &'static str,
}

#[derive(Deserialize)]
struct Envelope {
    #[serde(default)]
    format: Value,
    #[serde(default)]
    version: Value,
}

impl Format {
    /// Returns the first two keys of a new file.
    pub fn envelope(self) -> Json {
        Json::object([("format", Json::text(self.name)), ("version", Json::literal(self.version))])
    }

    /// Whether the text says that it has this format. This also works on an incomplete file, so
    /// that a message can call the file damaged instead of unknown.
    pub fn is_claimed_by(self, text: &str) -> bool {
        if !text.trim_start().starts_with('{') {
            return false;
        }
        match serde_json::from_str::<Envelope>(text) {
            Ok(envelope) => envelope.format == self.name,
            Err(_) => format_of_broken_json(text) == Some(self.name),
        }
    }

    /// Returns the file's version, or the reason why this program cannot read the file.
    pub fn open(self, text: &str) -> Result<u32, String> {
        // JSON that ends before its `format` key also counts as damaged.
        let is_broken = || text.starts_with('{') && serde_json::from_str::<Envelope>(text).is_err();
        if !self.is_claimed_by(text) && !is_broken() {
            return Err(format!(
                "this is not a {}; expected \"format\": \"{}\"",
                self.noun, self.name
            ));
        }
        self.version_of(text)
    }

    /// Like `open`, for the formats whose first versions had no `format` key.
    pub fn version_of(self, text: &str) -> Result<u32, String> {
        let envelope: Envelope = match serde_json::from_str(text) {
            Ok(envelope) => envelope,
            Err(error) if error.is_eof() => return Err(self.damaged("the file is incomplete")),
            Err(error) => return Err(self.damaged(error)),
        };
        match envelope.version.as_u64() {
            Some(version) if version > self.version.into() => Err(format!(
                "a newer Gremlins made this {}: its format is version {version}, and this one reads up to {}",
                self.noun, self.version
            )),
            Some(version @ 1..) => Ok(version as u32),
            _ => Err(self.damaged("its `version` is wrong")),
        }
    }

    pub fn damaged(self, reason: impl ToString) -> String {
        format!("the {} is damaged: {}", self.noun, reason.to_string())
    }
}

/// Returns the quoted text after the first `"format":`.
fn format_of_broken_json(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("\"format\"")?;
    let value = rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?;
    value.split('"').next()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Format = Format { name: "gremlins-note", version: 2, noun: "note" };

    /// Only the top-level `format` key decides the format, even in an incomplete file.
    #[test]
    fn a_format_is_known_by_its_format_key() {
        for (text, is_claimed) in [
            (r#" {"other": [1], "format": "gremlins-note"}"#, true),
            (r#"{"format" : "gremlins-note", "version": 1, "te"#, true),
            (r#"{"format": "gremlins-notes"}"#, false),
            (r#"{"format": 7, "name": "gremlins-note"}"#, false),
            (r#"{"inner": {"format": "gremlins-note"}}"#, false),
            (r#"{"format": "other", "name": "gremlins-note", "te"#, false),
            (r#"Look: {"format": "gremlins-note"}"#, false),
            ("https://example.org/gremlins-note/", false),
            ("", false),
        ] {
            assert_eq!(NOTE.is_claimed_by(text), is_claimed, "{text}");
        }
    }

    /// The newest version is written, and every version up to it opens.
    #[test]
    fn known_versions_open() {
        assert_eq!(NOTE.open(&NOTE.envelope().to_string()), Ok(2));
        assert_eq!(NOTE.open(r#"{"format": "gremlins-note", "version": 1, "more": {}}"#), Ok(1));
        assert_eq!(NOTE.version_of(r#"{"version": 1}"#), Ok(1));
    }

    /// Another format, a newer version and damage each have their own message.
    #[test]
    fn a_refusal_names_its_cause() {
        assert!(NOTE.open(r#"{"version": 1}"#).unwrap_err().starts_with("this is not a note"));
        assert!(NOTE.open(r#"{"form"#).unwrap_err().starts_with("the note is damaged"));
        for (rest, start) in [
            (r#", "version": 3}"#, "a newer Gremlins made this note"),
            (r#", "version": 4294967297}"#, "a newer Gremlins made this note"),
            (r#", "version": 0}"#, "the note is damaged: its `version`"),
            (r#", "version": "1"}"#, "the note is damaged: its `version`"),
            ("}", "the note is damaged: its `version`"),
            (r#", "version": 1"#, "the note is damaged: the file is incomplete"),
        ] {
            let reason = NOTE.open(&format!(r#"{{"format": "gremlins-note"{rest}"#)).unwrap_err();
            assert!(reason.starts_with(start), "{reason}");
        }
    }
}
