//! Splits a trigger's line into words, and tracks which words may come next. The parser's error
//! messages and the editor's menus are both built from this.

use super::table::{Part, help_for};
use crate::assets::sprite::Sprite;
use crate::text::{is_same_key, offset_in, quoted, suggestion};
use crate::world::{Cell, Thing};
use std::ops::Range;

/// A name can be written as at most this many words.
const MAX_NAME_WORDS: usize = 6;
/// A message lists at most this many words. With more, it describes them.
const MAX_LISTED: usize = 12;

/// A word that may come next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Suggestion<'a> {
    pub part: Part,
    pub word: &'a str,
    pub sprite: Option<Sprite>,
}

impl<'a> Suggestion<'a> {
    pub fn new(part: Part, word: &'a str) -> Self {
        Self { part, word, sprite: None }
    }

    pub fn help(self) -> &'static str {
        help_for(self.part, self.word)
    }
}

/// Something that has to be typed or picked, because it is not one of a list of words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Blank {
    /// A number. The string describes its range.
    Number(String),
    /// A column and a row.
    Place,
    Row,
    Text,
}

/// What may come next in a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Expected<'a> {
    pub words: Vec<Suggestion<'a>>,
    pub blank: Option<Blank>,
}

/// An error in a line, which may just be that the line is incomplete.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParseError {
    /// The byte offset in the line.
    pub offset: usize,
    pub message: String,
}

/// Something in a line that refers to the rest of the pack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mention {
    Thing(Thing),
    Cell(Cell),
    /// A level's number, and a cell in that level.
    Level(u16, Option<Cell>),
    Variable,
    Sound,
    Picture,
    Message,
}

pub(crate) fn is_sign(letter: char) -> bool {
    "<>=:;".contains(letter)
}

/// A comma counts as a space.
pub(super) fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

/// Splits a line into words. Each sign is a separate word.
fn split(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in line.split(is_gap) {
        while !rest.is_empty() {
            let length = rest.find(is_sign).unwrap_or(rest.len()).max(1);
            words.push(&rest[..length]);
            rest = &rest[length..];
        }
    }
    words
}

pub(super) struct TriggerWords<'a> {
    line: &'a str,
    words: Vec<&'a str>,
    next: usize,
    /// The next word, the next two words joined, and so on. Spaces in a name are ignored, and a
    /// number ends a name.
    joined: Vec<String>,
    /// What was tried and did not match since the last word was taken.
    pub tried: Expected<'a>,
    /// How `tried.blank` is described in a message.
    blank_in_words: String,
    /// The words that have been taken, each in its standard spelling.
    pub standard: String,
    /// Each mention, with its bytes in the line.
    pub mentions: Vec<(Range<usize>, Mention)>,
}

impl<'a> TriggerWords<'a> {
    pub fn of(line: &'a str) -> Self {
        let mut words = Self {
            line,
            words: split(line),
            next: 0,
            joined: Vec::new(),
            tried: Expected::default(),
            blank_in_words: String::new(),
            standard: String::new(),
            mentions: Vec::new(),
        };
        words.advance(0, "");
        words
    }

    pub fn is_at_end(&self) -> bool {
        self.next == self.words.len()
    }

    pub fn offset(&self) -> usize {
        self.words.get(self.next).map_or(self.line.len(), |word| offset_in(self.line, word))
    }

    /// Returns how many of the next words spell `name`.
    pub fn length_of(&self, name: &str) -> Option<usize> {
        Some(1 + self.joined.iter().position(|joined| is_same_key(joined, name))?)
    }

    /// Returns whether the next words are `name`, and then `following`.
    pub fn comes_before(&self, name: &str, following: &str) -> bool {
        let after = self.length_of(name).and_then(|length| self.words.get(self.next + length));
        after.is_some_and(|word| is_same_key(word, following))
    }

    /// Takes the longest choice that matches the next words, and returns its meaning. Of two that
    /// are equally long, the first wins.
    pub fn take<T>(&mut self, choices: impl IntoIterator<Item = (Suggestion<'a>, T)>) -> Option<T> {
        let mut found = None;
        let mut longest = 0;
        for (choice, meaning) in choices {
            if self.offer(choice, &mut longest) {
                found = Some((choice.word, meaning));
            }
        }
        let (word, meaning) = found?;
        self.advance(longest, word);
        Some(meaning)
    }

    /// Notes that `choice` may come next, and returns whether it is the longest match so far.
    pub fn offer(&mut self, choice: Suggestion<'a>, longest: &mut usize) -> bool {
        if !self.tried.words.iter().any(|other| other.word == choice.word) {
            self.tried.words.push(choice);
        }
        let length = self.length_of(choice.word).unwrap_or(0);
        let is_longer = length > *longest;
        *longest = length.max(*longest);
        is_longer
    }

    pub fn takes(&mut self, part: Part, word: &'a str) -> bool {
        self.take([(Suggestion::new(part, word), ())]).is_some()
    }

    /// Takes a linking word that must come next.
    pub fn expect(&mut self, link: &'a str) -> Result<(), ParseError> {
        if self.takes(Part::Link, link) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Takes the next word if it is a number that `read` accepts. `range` describes those numbers.
    pub fn number<T>(
        &mut self,
        blank: Blank,
        range: String,
        read: impl FnOnce(f64) -> Option<T>,
    ) -> Option<T> {
        self.tried.blank = Some(blank);
        self.blank_in_words = range;
        let number: f64 = self.words.get(self.next)?.parse().ok()?;
        let value = read(number)?;
        self.advance(1, &Self::standard_number(number));
        Some(value)
    }

    /// Thousandths are exact enough to tell two ticks apart.
    fn standard_number(number: f64) -> String {
        ((number * 1000.0).round() as i64).to_string()
    }

    /// Takes any one word that is not a sign or a number.
    pub fn any_word(&mut self) -> Option<&'a str> {
        let word = *self.words.get(self.next)?;
        if word.starts_with(is_sign) || word.parse::<f64>().is_ok() {
            return None;
        }
        self.advance(1, "");
        Some(word)
    }

    /// Takes the text up to the next `;` exactly as written. Quotes around all of it are removed.
    pub fn text(&mut self) -> Result<&'a str, ParseError> {
        let rest = &self.line[self.end_of_taken()..];
        let length = self.words[self.next..].iter().take_while(|&&word| word != ";").count();
        if length == 0 {
            self.tried.blank = Some(Blank::Text);
            self.blank_in_words = "some words to say".into();
            return Err(self.unexpected());
        }
        self.advance(length, "");
        let text = rest.split(';').next().unwrap_or_default().trim();
        let inside_quotes = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        Ok(inside_quotes
            .filter(|inside| !inside.is_empty() && !inside.contains('"'))
            .unwrap_or(text))
    }

    /// Records that the words from the byte `start` up to here are a mention.
    pub fn mention(&mut self, start: usize, mention: Mention) {
        self.mentions.push((start..self.end_of_taken(), mention));
    }

    fn end_of_taken(&self) -> usize {
        let last = self.words[self.next - 1];
        offset_in(self.line, last) + last.len()
    }

    fn advance(&mut self, words: usize, standard: &str) {
        self.next += words;
        self.tried = Expected::default();
        self.standard += &standard.to_lowercase();
        self.standard.push(' ');
        self.joined.clear();
        let mut joined = String::new();
        for word in self.words[self.next..].iter().take(MAX_NAME_WORDS) {
            if !joined.is_empty() && word.parse::<f64>().is_ok() {
                break;
            }
            joined += word;
            self.joined.push(joined.clone());
        }
    }

    /// Returns the error for a word that matches nothing that was tried.
    pub fn unexpected(&self) -> ParseError {
        let expected = self.describe_expected();
        let Some(found) = self.words.get(self.next) else {
            return self.error(format!("it stops too soon, expected {expected}"));
        };
        let words = || self.tried.words.iter().map(|choice| choice.word);
        // A choice may be several words, as in `on touch`.
        let begins_phrase = words().any(|word| starts_with_word(word, found));
        let found = match self.words.get(self.next + 1).filter(|_| begins_phrase) {
            Some(second) if !second.starts_with(is_sign) => format!("{found} {second}"),
            _ => (*found).into(),
        };
        let hint = match self.advice_on_arithmetic() {
            Some(advice) => format!("; {advice}"),
            None if found.parse::<f64>().is_err() && words().count() > 1 => {
                suggestion(&found, words())
            }
            None => String::new(),
        };
        self.error(format!("found {}, expected {expected}{hint}", quoted(&found)))
    }

    /// Helps an author who writes as in a programming language.
    fn advice_on_arithmetic(&self) -> Option<&'static str> {
        let wants_action = self.tried.words.iter().any(|choice| choice.part == Part::Action);
        Some(match &self.words[self.next..] {
            [word, ..] if word.contains(['(', ')']) => {
                "there are no brackets, and `and` applies before `or`"
            }
            [word, "=", ..] if word.ends_with('!') => "write `not n = 1` for `n != 1`",
            [_, "=", ..] if wants_action => "write `set n to 1` for `n = 1`",
            [word, ..] if word.contains(['+', '*', '/']) || *word == "-" => {
                "there are no sums, so write `add 1 to n` or `take 1 from n`"
            }
            _ => return None,
        })
    }

    pub fn error(&self, message: String) -> ParseError {
        ParseError { offset: self.offset(), message }
    }

    fn describe_expected(&self) -> String {
        let Expected { words, blank } = &self.tried;
        let mut choices = Vec::new();
        choices.extend(blank.as_ref().map(|_| self.blank_in_words.clone()));
        for choice in words {
            let is_listed = words.len() <= MAX_LISTED || choice.part == Part::Link;
            let text = if is_listed { quoted(choice.word) } else { choice.part.in_words().into() };
            if !choices.contains(&text) {
                choices.push(text);
            }
        }
        match choices.split_last() {
            Some((last, [])) => last.clone(),
            Some((last, most)) => format!("{} or {last}", most.join(", ")),
            None => "nothing more".into(),
        }
    }
}

fn starts_with_word(phrase: &str, word: &str) -> bool {
    phrase.split_once(' ').is_some_and(|(first, _)| is_same_key(first, word))
}
