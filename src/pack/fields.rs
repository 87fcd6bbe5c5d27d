//! The state of reading one config: what it has defined so far, and its errors and warnings.

use super::json::{Json, Member, Value};
use super::triggers::{Reference, Vocabulary};
use super::{Position, Problem};
use crate::assets::font;
use crate::assets::sprite::CustomSprite;
use crate::text::{is_same_key, quoted, suggestion};
use crate::world::{Breed, OwnTile, Rules};
use std::collections::BTreeSet;

/// The limit on errors, and on warnings. More would not help, and locating each one takes time.
const MAX_MESSAGES: usize = 100;

pub(crate) struct ConfigReader {
    file: String,
    source: String,
    pub problems: Vec<Problem>,
    /// The offsets of unknown keys.
    pub ignored: BTreeSet<usize>,
    pub known: Definitions,
}

/// What the keys read so far have defined, for later ones to refer to.
#[derive(Default)]
pub(crate) struct Definitions {
    pub breeds: Vec<Breed>,
    pub towers: Vec<String>,
    pub own_tiles: Vec<OwnTile>,
    pub vocabulary: Vocabulary,
    pub(super) references: Vec<Reference>,
    /// The pack's custom sprites, each with the offset in the config where it is first named.
    pub own_sprites: Vec<(CustomSprite, usize)>,
    /// The pack's rules, which its levels start from.
    pub rules: Rules,
    /// The rule keys that the pack sets. Its levels do not have to set them.
    pub given: Vec<&'static str>,
    /// Whether the current keys belong to a siege level, or to a pack that has towers.
    pub is_in_siege: bool,
    /// Whether the current keys apply only to maps of 36 by 33.
    pub has_border: bool,
    /// The number of the level that the current keys belong to.
    pub level: Option<usize>,
}

impl ConfigReader {
    pub fn new(file: &str, source: &str) -> Self {
        Self {
            file: file.into(),
            source: source.into(),
            problems: Vec::new(),
            ignored: BTreeSet::new(),
            known: Definitions::default(),
        }
    }

    pub fn error(&mut self, offset: usize, message: impl Into<String>) {
        self.add(Problem::error(&self.file, message), offset);
    }

    pub fn warning(&mut self, offset: usize, message: impl Into<String>) {
        self.add(Problem::warning(&self.file, message), offset);
    }

    fn add(&mut self, mut problem: Problem, offset: usize) {
        problem.offset = Some(offset);
        let alike = self.problems.iter().filter(|other| other.is_error() == problem.is_error());
        match alike.count() {
            ..MAX_MESSAGES => {
                self.problems.push(problem.at(Position::of_offset(&self.source, offset)))
            }
            MAX_MESSAGES => {
                let mut last = problem;
                last.message = format!("there are more; only the first {MAX_MESSAGES} are shown");
                self.problems.push(last);
            }
            _ => {}
        }
    }

    /// Returns whether there are so many errors that no more would be shown.
    pub fn has_too_many_errors(&self) -> bool {
        self.error_count() > MAX_MESSAGES
    }

    pub fn error_count(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }

    pub fn repeated(&mut self, member: &Member) {
        let key = quoted(&member.key);
        self.error(member.key_offset, format!("{key} is given twice, expected it once"));
    }

    /// Reports an invalid value, and always returns `None`.
    pub fn wrong<T>(&mut self, json: &Json, what: &str, expected: &str) -> Option<T> {
        self.error(json.offset, format!("{what} is {}, expected {expected}", json.describe()));
        None
    }

    /// Checks that `json` is an object, that its keys are `known`, and that no key is repeated.
    pub fn object(&mut self, json: &Json, what: &str, known: &[&str]) -> Option<()> {
        let Value::Object(members) = &json.value else {
            return self.wrong(json, what, "an object in { }");
        };
        let mut seen = Vec::new();
        for member in members {
            let key = quoted(&member.key);
            match known.iter().find(|known| is_same_key(known, &member.key)) {
                Some(known) if seen.contains(&known) => self.repeated(member),
                Some(known) => seen.push(known),
                None => {
                    let hint = suggestion(&member.key, known.iter().copied());
                    let message = format!("unknown key {key} is ignored{hint}");
                    self.warning(member.key_offset, message);
                    self.ignored.insert(member.key_offset);
                }
            }
        }
        Some(())
    }

    pub fn required<'j>(&mut self, object: &'j Json, key: &str, example: &str) -> Option<&'j Json> {
        let json = object.get(key);
        if json.is_none() {
            self.missing(object.offset, key, example);
        }
        json
    }

    /// Reports that the object at `offset` lacks a key.
    pub fn missing(&mut self, offset: usize, key: &str, example: &str) {
        let message = format!("`{key}` is missing, expected it here, as in \"{key}\": {example}");
        self.error(offset, message);
    }

    /// Refuses a list that is too long, before any of it is read.
    pub fn within_limit(
        &mut self,
        json: &Json,
        count: usize,
        most: usize,
        noun: &str,
    ) -> Option<()> {
        if count > most {
            self.error(json.offset, format!("there are {count} {noun}s, and the limit is {most}"));
            return None;
        }
        Some(())
    }

    /// Returns the members of an object whose keys the author chooses. A repeated key is an error.
    pub fn named<'j>(
        &mut self,
        json: &'j Json,
        most: usize,
        noun: &str,
    ) -> Option<Vec<&'j Member>> {
        self.within_limit(json, json.members().len(), most, noun)?;
        let mut members: Vec<&Member> = Vec::new();
        for member in json.members() {
            if members.iter().any(|earlier| is_same_key(&earlier.key, &member.key)) {
                self.repeated(member);
            } else {
                self.check_letters(member.key_offset, &member.key);
                members.push(member);
            }
        }
        Some(members)
    }

    pub fn check_letters(&mut self, offset: usize, text: &str) {
        if let Some(message) = missing_letters(text) {
            self.warning(offset, message);
        }
    }
}

/// Returns a warning if the font cannot show all of `text`.
pub(super) fn missing_letters(text: &str) -> Option<String> {
    let mut missing = BTreeSet::new();
    missing.extend(text.chars().filter(|&letter| letter != '\n' && !font::has(letter)));
    let letters = quoted(&missing.iter().collect::<String>());
    let message = format!(
        "the font lacks {letters}, which will show as boxes; it has Latin, Greek and Cyrillic letters"
    );
    (!missing.is_empty()).then_some(message)
}
