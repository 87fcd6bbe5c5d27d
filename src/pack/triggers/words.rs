//! Splits a trigger's line into words, and tracks which words may come next. The parser's error
//! messages and the editor's menus are both built from this.

use crate::assets::sprite::Sprite;
use crate::text::{is_same_key, offset_in, quoted, suggestion};

/// A name can be written as at most this many words.
const MAX_NAME_WORDS: usize = 6;
/// A message lists at most this many choices. With more, it suggests only the closest.
const MAX_LISTED: usize = 12;

/// A word that may come next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suggestion {
    pub word: String,
    pub help: &'static str,
    pub sprite: Option<Sprite>,
}

impl Suggestion {
    pub(super) fn new(word: &str, help: &'static str) -> Self {
        Self { word: word.replace(' ', "_"), help, sprite: None }
    }

    pub(super) fn with_sprite(word: &str, sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), ..Self::new(word, "") }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expected {
    OneOf(Vec<Suggestion>),
    /// A number. The string describes its range.
    Number(String),
    /// A column and a row.
    Place,
    Row,
    Text,
}

/// An error in a line, which may just be that the line is incomplete.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParseError {
    /// The byte offset in the line.
    pub offset: usize,
    pub message: String,
    /// What could come next. This is set only if the line is correct but incomplete.
    pub next: Option<Expected>,
}

pub(crate) fn is_sign(letter: char) -> bool {
    "<>=:;".contains(letter)
}

/// Splits a line into words. Each sign is a separate word, and a comma counts as a space.
pub(crate) fn split(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in line.split(|letter: char| letter.is_whitespace() || letter == ',') {
        while !rest.is_empty() {
            let length = rest.find(is_sign).unwrap_or(rest.len()).max(1);
            words.push(&rest[..length]);
            rest = &rest[length..];
        }
    }
    words
}

/// Returns how many of `words` spell `name`. Spaces are ignored, and a number ends the name.
pub(crate) fn length_of_name(words: &[&str], name: &str) -> Option<usize> {
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let longest = 1 + words.iter().skip(1).take_while(|word| !is_number(word)).count();
    let mut lengths = 1..=longest.min(MAX_NAME_WORDS).min(words.len());
    lengths.find(|&length| is_same_key(&words[..length].concat(), name))
}

pub(super) struct TriggerWords<'a> {
    line: &'a str,
    words: Vec<&'a str>,
    next: usize,
    /// The choices that were tried and did not match since the last word was taken.
    tried: Vec<Suggestion>,
}

impl<'a> TriggerWords<'a> {
    pub fn of(line: &'a str) -> Self {
        Self { line, words: split(line), next: 0, tried: Vec::new() }
    }

    pub fn is_at_end(&self) -> bool {
        self.next == self.words.len()
    }

    pub fn offset(&self) -> usize {
        self.words.get(self.next).map_or(self.line.len(), |word| offset_in(self.line, word))
    }

    /// Takes the longest choice that matches the next words, and returns its meaning.
    pub fn take<T>(&mut self, choices: impl IntoIterator<Item = (Suggestion, T)>) -> Option<T> {
        let mut found = None;
        let mut longest = 0;
        for (choice, meaning) in choices {
            let length = length_of_name(&self.words[self.next..], &choice.word).unwrap_or(0);
            if length > longest {
                longest = length;
                found = Some(meaning);
            }
            self.tried.push(choice);
        }
        self.advance(longest);
        found
    }

    pub fn takes(&mut self, word: &str, help: &'static str) -> bool {
        self.take([(Suggestion::new(word, help), ())]).is_some()
    }

    pub fn choose<T>(
        &mut self,
        choices: impl IntoIterator<Item = (Suggestion, T)>,
    ) -> Result<T, ParseError> {
        self.take(choices).ok_or_else(|| self.unknown_word())
    }

    /// Returns the error for a word that matches none of the choices tried.
    pub fn unknown_word(&self) -> ParseError {
        let words: Vec<_> = self.tried.iter().map(|choice| &*choice.word).collect();
        let listed: Vec<_> = words.iter().map(|word| quoted(word)).collect();
        let mut expected = match &listed[..] {
            [only] => only.clone(),
            [most @ .., last] if most.len() < MAX_LISTED => {
                format!("{} or {last}", most.join(", "))
            }
            _ => "a name".into(),
        };
        if let Some(found) = self.words.get(self.next).filter(|_| words.len() > 1) {
            expected += &suggestion(found, words);
        }
        self.error(&expected, Expected::OneOf(self.tried.clone()))
    }

    /// Takes the next word as a number, and converts it with `read`. `range` describes valid
    /// values.
    pub fn number<T>(
        &mut self,
        range: &str,
        expected: Expected,
        read: impl FnOnce(f64) -> Option<T>,
    ) -> Result<T, ParseError> {
        let number = self.words.get(self.next).and_then(|word| word.parse().ok());
        let value = number.and_then(read).ok_or_else(|| self.error(range, expected))?;
        self.advance(1);
        Ok(value)
    }

    /// Takes the text up to the next `;` exactly as written. Quotes around all of it are removed.
    pub fn text(&mut self) -> Result<&'a str, ParseError> {
        let before = self.words[self.next - 1];
        let rest = &self.line[offset_in(self.line, before) + before.len()..];
        let length = self.words[self.next..].iter().take_while(|&&word| word != ";").count();
        if length == 0 {
            return Err(self.error("some words to say", Expected::Text));
        }
        self.advance(length);
        let text = rest.split(';').next().unwrap_or_default().trim();
        let inside_quotes = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        Ok(inside_quotes
            .filter(|inside| !inside.is_empty() && !inside.contains('"'))
            .unwrap_or(text))
    }

    fn advance(&mut self, words: usize) {
        if words > 0 {
            self.next += words;
            self.tried.clear();
        }
    }

    fn error(&self, expected: &str, next: Expected) -> ParseError {
        let (message, next) = match self.words.get(self.next) {
            Some(found) => (format!("found {}, expected {expected}", quoted(found)), None),
            None => (format!("it stops too soon, expected {expected}"), Some(next)),
        };
        ParseError { offset: self.offset(), message, next }
    }
}
