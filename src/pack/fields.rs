//! Reading typed values out of a config's JSON, with a placed message for each that is wrong.

use super::json::{Json, Member, Value, is_same_key};
use super::{Position, Problem};
use crate::text::{nearest, quoted};
use crate::world::{TILE, Ticks};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

const LONGEST_TIME: f64 = 1_000_000.0;
/// Of errors, and of warnings. More would help nobody, and finding each one's place takes time.
const MOST_MESSAGES: usize = 100;

/// The problems found so far in one config.
pub(crate) struct Fields<'a> {
    file: &'a str,
    source: &'a str,
    pub problems: Vec<Problem>,
    /// The offsets of unknown keys.
    pub ignored: BTreeSet<usize>,
}

impl<'a> Fields<'a> {
    pub fn new(file: &'a str, source: &'a str) -> Self {
        Self { file, source, problems: Vec::new(), ignored: BTreeSet::new() }
    }

    pub fn error(&mut self, offset: usize, message: String) {
        self.add(Problem::error(self.file, message), offset);
    }

    pub fn warning(&mut self, offset: usize, message: String) {
        self.add(Problem::warning(self.file, message), offset);
    }

    fn add(&mut self, problem: Problem, offset: usize) {
        let alike = self.problems.iter().filter(|other| other.is_error() == problem.is_error());
        match alike.count() {
            ..MOST_MESSAGES => {
                self.problems.push(problem.at(Position::of_offset(self.source, offset)))
            }
            MOST_MESSAGES => {
                let mut last = problem;
                last.message = format!("there are more; only the first {MOST_MESSAGES} are shown");
                self.problems.push(last);
            }
            _ => {}
        }
    }

    /// Whether further errors would go unshown anyway.
    pub fn has_enough(&self) -> bool {
        self.problems.iter().filter(|problem| problem.is_error()).count() > MOST_MESSAGES
    }

    pub fn repeated(&mut self, member: &Member) {
        self.error(
            member.key_offset,
            format!("{} is given twice, expected it once", quoted(&member.key)),
        );
    }

    /// Reports a value of the wrong kind, and stands for it with `None`.
    pub fn wrong<T>(&mut self, json: &Json, what: &str, expected: &str) -> Option<T> {
        self.error(json.offset, format!("{what} is {}, expected {expected}", json.describe()));
        None
    }

    /// Checks that `json` is an object, that its keys are `known`, and that none is there twice.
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
                    let nearest = nearest(&member.key, known.iter().copied());
                    let message = format!(
                        "unknown key {key} is ignored; the nearest known key is `{nearest}`"
                    );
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
            self.error(
                object.offset,
                format!("`{key}` is missing, expected it here, as in \"{key}\": {example}"),
            );
        }
        json
    }

    pub fn whole_number(
        &mut self,
        json: &Json,
        key: &str,
        range: RangeInclusive<u32>,
    ) -> Option<u32> {
        let exact = json.as_number().filter(|&number| f64::from(number as u32) == number);
        exact.map(|number| number as u32).filter(|number| range.contains(number)).or_else(|| {
            let expected = format!("a whole number from {} to {}", range.start(), range.end());
            self.wrong(json, &format!("`{key}`"), &expected)
        })
    }

    /// Seconds become the nearest number of ticks, and never less than one.
    pub fn time(&mut self, json: &Json, key: &str) -> Option<Ticks> {
        match json.as_number().filter(|seconds| (0.0..=LONGEST_TIME).contains(seconds)) {
            Some(seconds) => {
                Some(Ticks((seconds * f64::from(Ticks::PER_SECOND)).round().max(1.0) as u32))
            }
            None => self.wrong(json, &format!("`{key}`"), "a number of seconds from 0 to 1000000"),
        }
    }

    /// Tiles become pixels.
    pub fn distance(&mut self, json: &Json, key: &str, least: u32) -> Option<i32> {
        self.whole_number(json, key, least..=50).map(|tiles| tiles as i32 * TILE)
    }

    pub fn switch(&mut self, json: &Json, key: &str) -> Option<bool> {
        let (Value::Literal(word) | Value::Text(word)) = &json.value else {
            return self.wrong(json, &format!("`{key}`"), "true or false");
        };
        word.trim()
            .to_lowercase()
            .parse()
            .ok()
            .or_else(|| self.wrong(json, &format!("`{key}`"), "true or false"))
    }

    pub fn text<'j>(&mut self, json: &'j Json, key: &str) -> Option<&'j str> {
        let text = json.as_text().filter(|text| !text.trim().is_empty());
        text.or_else(|| self.wrong(json, &format!("`{key}`"), "some text in quotes"))
    }

    /// The value whose name `json` gives.
    pub fn choice<T: Copy>(&mut self, json: &Json, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let name = json.as_text().unwrap_or_default();
        let chosen = choices.iter().find(|(known, _)| is_same_key(known, name));
        chosen.map(|&(_, value)| value).or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            let nearest = nearest(name, names.iter().copied());
            let expected = match names.len() {
                ..=5 => format!("one of {}", names.join(", ")),
                _ => format!(
                    "the name of a tile, or of one of `breeds`; the nearest is \"{nearest}\""
                ),
            };
            self.wrong(json, what, &expected)
        })
    }
}
