//! Parses one line of text into a `Trigger`. The functions follow this grammar, from the top down:
//!
//! ```text
//! when CONDITION and CONDITION …: ACTION; ACTION …
//! every SECONDS: ACTION; ACTION …
//! ```

#[cfg(test)]
mod tests;
mod warnings;
mod words;

pub(crate) use warnings::warnings;
pub(crate) use words::{Expected, Offer, ParseError, is_sign};

use super::config::entries;
use super::fields::Fields;
use super::json::Json;
use super::json_writing::quote;
use super::kinds::{Integer, Kind, Seconds, Shape};
use super::symbols::Thing;
use crate::text::{is_same_key, offset_in};
use crate::world::trigger::*;
use crate::world::{Breed, BreedId, COLUMNS, Cell, ROWS, Ticks, Tile};
use words::TriggerWords;

pub(crate) const MAX_TRIGGERS: usize = 100;
/// The limit in characters. It also limits the number of conditions and actions in a line.
pub(crate) const LONGEST_LINE: usize = 500;
const AMOUNT: Integer = Integer(0, 1_000_000);

/// The words that a pack's triggers may use.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub breeds: &'a [Breed],
    pub has_siege: bool,
}

#[derive(Clone, Copy)]
enum Verb {
    Win,
    Lose,
    Say,
    Set,
    Spawn,
    Coins,
    Sound,
}

const VERBS: [(Verb, &str, &str); 7] = [
    (Verb::Win, "win", "the level is won"),
    (Verb::Lose, "lose", "a life is lost"),
    (Verb::Say, "say", "show some words"),
    (Verb::Set, "set", "change a tile"),
    (Verb::Spawn, "spawn", "an enemy appears"),
    (Verb::Coins, "coins", "give coins, or points"),
    (Verb::Sound, "sound", "play a sound"),
];

fn about_figure(figure: Figure) -> &'static str {
    match figure {
        Figure::Time => "seconds so far",
        Figure::Lives => "lives or hearts left",
        Figure::Score => "points on this level",
        Figure::Bricks => "bricks left",
        Figure::Enemies => "enemies alive",
        Figure::Beaten => "enemies beaten",
        Figure::Wave => "waves begun",
        Figure::Coins => "coins in hand",
        Figure::Keep => "the keep's health",
        Figure::Towers => "towers standing",
    }
}

fn about_comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::AtLeast => "is at least",
        Comparison::More => "is more than",
        Comparison::Equal => "is exactly",
        Comparison::Less => "is less than",
        Comparison::AtMost => "is at most",
    }
}

impl Vocabulary<'_> {
    pub fn parse(self, line: &str) -> Result<Trigger, ParseError> {
        if line.chars().count() > LONGEST_LINE {
            return Err(error_at(0, &format!("it is over {LONGEST_LINE} characters, the limit")));
        }
        self.trigger(&mut TriggerWords::of(line))
    }

    /// Returns what may follow `start`, or `None` if `start` already has an error.
    pub fn next_after(self, start: &str) -> Option<Expected> {
        match self.parse(start) {
            Ok(_) if start.trim_end().ends_with(';') => Some(Expected::OneOf(
                VERBS.iter().map(|&(_, word, help)| Offer::new(word, help)).collect(),
            )),
            Ok(_) => Some(Expected::OneOf(vec![Offer::new(";", "and also")])),
            Err(error) => error.next,
        }
    }

    fn trigger(self, words: &mut TriggerWords) -> Result<Trigger, ParseError> {
        let occasion = if words.takes("when", "once, when something is so") {
            let mut conditions = vec![self.condition(words)?];
            while words.takes("and", "another condition") {
                conditions.push(self.condition(words)?);
            }
            TriggerEvent::When(conditions)
        } else if words.takes("every", "again and again") {
            TriggerEvent::Every(seconds(words, Seconds::AboveZero)?)
        } else {
            return Err(words.unknown_word());
        };
        words.choose([(Offer::new(":", "then"), ())])?;
        let mut deeds = vec![self.action(words)?];
        while !words.is_at_end() {
            words.choose([(Offer::new(";", "and also"), ())])?;
            if !words.is_at_end() {
                deeds.push(self.action(words)?);
            }
        }
        Ok(Trigger { occasion, deeds })
    }

    fn condition(self, words: &mut TriggerWords) -> Result<Condition, ParseError> {
        let offer = |figure: Figure| (Offer::new(figure.name(), about_figure(figure)), figure);
        let figures = Figure::ALL.into_iter().filter(|each| self.has_siege || !each.needs_siege());
        let offset = words.offset();
        let Some(figure) = words.take(figures.map(offer)) else {
            if words.takes("hero", "where the hero stands") {
                words.choose([(Offer::new("at", "a place"), ())])?;
                return Ok(Condition::HeroAt(place(words)?));
            }
            let unknown = words.unknown_word();
            return Err(match words.take(Figure::ALL.map(offer)) {
                Some(figure) => error_at(offset, &format!("only a siege has `{}`", figure.name())),
                None => unknown,
            });
        };
        let offers =
            Comparison::ALL.map(|each| (Offer::new(each.name(), about_comparison(each)), each));
        let mut breed = None;
        let mut comparison = words.take(offers.clone());
        if comparison.is_none() && figure.counts_enemies() {
            breed = Some(words.choose(self.breed_offers())?);
            comparison = words.take(offers);
        }
        let comparison = comparison.ok_or_else(|| words.unknown_word())?;
        let number =
            if figure == Figure::Time { seconds(words, Seconds::Wait)?.0 } else { amount(words)? };
        Ok(Condition::Test(Test { figure, breed, comparison, number }))
    }

    fn action(self, words: &mut TriggerWords) -> Result<TriggerAction, ParseError> {
        Ok(match words.choose(VERBS.map(|(verb, word, help)| (Offer::new(word, help), verb)))? {
            Verb::Win => TriggerAction::Win,
            Verb::Lose => TriggerAction::Lose,
            Verb::Say => TriggerAction::Say(words.text()?.into()),
            Verb::Set => self.set_action(words)?,
            Verb::Spawn => TriggerAction::Spawn(words.choose(self.breed_offers())?, place(words)?),
            Verb::Coins => TriggerAction::Coins(amount(words)?),
            Verb::Sound => TriggerAction::Sound(
                words.choose(Cue::ALL.map(|cue| (Offer::new(cue.name(), ""), cue)))?,
            ),
        })
    }

    fn set_action(self, words: &mut TriggerWords) -> Result<TriggerAction, ParseError> {
        let offset = words.offset();
        let (fixed, free): (Vec<_>, Vec<_>) = entries(self.breeds, &[])
            .iter()
            .map(|entry| {
                (Offer { sprite: Some(entry.sprite), ..Offer::new(entry.name, "") }, entry.thing)
            })
            .partition(|(_, thing)| matches!(thing, Thing::Start | Thing::Tile(Tile::Door)));
        let Some(thing) = words.take(free) else {
            let unknown = words.unknown_word();
            return Err(match words.take(fixed) {
                Some(_) => {
                    error_at(offset, "the start and doors cannot be set; draw them on the map")
                }
                None => unknown,
            });
        };
        let cell = place(words)?;
        Ok(match thing {
            Thing::Enemy(breed) => TriggerAction::Spawn(breed, cell),
            Thing::PadOf(effect) => {
                TriggerAction::Set(TileChange { cell, tile: Tile::Pad, effect: Some(effect) })
            }
            _ => TriggerAction::Set(TileChange { cell, tile: thing.tile(), effect: None }),
        })
    }

    fn breed_offers(self) -> impl Iterator<Item = (Offer, BreedId)> {
        (0..).zip(self.breeds).map(|(id, breed)| {
            (Offer { sprite: Some(breed.sprite), ..Offer::new(&breed.name, "") }, BreedId(id))
        })
    }
}

fn error_at(offset: usize, message: &str) -> ParseError {
    ParseError { offset, message: message.into(), next: None }
}

fn seconds(words: &mut TriggerWords, kind: Seconds) -> Result<Ticks, ParseError> {
    words.number(&kind.expected(), Expected::Number(kind.expected()), |number| kind.of(number))
}

fn amount(words: &mut TriggerWords) -> Result<u32, ParseError> {
    words
        .number(&AMOUNT.expected(), Expected::Number(AMOUNT.expected()), |number| AMOUNT.of(number))
}

fn place(words: &mut TriggerWords) -> Result<Cell, ParseError> {
    let inside = |count: usize| move |number| Integer(1, count as u32 - 2).of(number);
    let range = "a column from 1 to 34; places count from 0, which is the border";
    let column = words.number(range, Expected::Place, inside(COLUMNS))?;
    let range = "a row from 1 to 31; places count from 0, which is the border";
    let row = words.number(range, Expected::Row, inside(ROWS))?;
    Ok(Cell::new(column as usize, row as usize))
}

/// Returns `line` with the breed `old` renamed to `new`, or `None` if it does not name that breed.
pub(crate) fn with_breed_renamed(line: &str, old: &str, new: &str) -> Option<String> {
    let words = words::split(line);
    let mut renamed = String::new();
    let mut copied = 0;
    let mut is_message = false;
    for (index, &word) in words.iter().enumerate() {
        let follows_sign = index > 0 && matches!(words[index - 1], ":" | ";");
        is_message = word != ";" && (is_message || (follows_sign && is_same_key(word, "say")));
        let takes_breed =
            ["beaten", "enemies", "spawn", "set"].iter().any(|verb| is_same_key(verb, word));
        let name = &words[index + 1..];
        if !takes_breed || is_message || offset_in(line, word) < copied {
            continue;
        }
        // A longer name may begin with the old name, so the next word must be a sign or a number.
        let is_whole = |&length: &usize| {
            name.get(length)
                .is_some_and(|next| next.starts_with(|c: char| is_sign(c) || c.is_numeric()))
        };
        if let Some(length) = words::length_of_name(name, old).filter(is_whole) {
            renamed += &line[copied..offset_in(line, name[0])];
            renamed += &new.replace(' ', "_");
            copied = offset_in(line, name[length - 1]) + name[length - 1].len();
        }
    }
    (copied > 0).then(|| renamed + &line[copied..])
}

/// One line of a config's `triggers`.
pub(super) struct TriggerLine;

impl Kind for TriggerLine {
    type Value = Trigger;

    fn expected(&self) -> String {
        "a line in quotes, such as \"when time >= 60: win\"".into()
    }

    fn read(&self, json: &Json, what: &str, fields: &mut Fields) -> Option<Trigger> {
        let line = self.or_wrong(json.as_text(), json, what, fields)?;
        let known = &fields.known;
        let vocabulary = Vocabulary { breeds: &known.breeds, has_siege: known.is_in_siege };
        match vocabulary.parse(line) {
            Ok(trigger) => {
                for action in &trigger.deeds {
                    if let TriggerAction::Say(words) = action {
                        fields.check_letters(json.offset, words);
                    }
                }
                Some(trigger)
            }
            Err(error) => {
                // The offset counts the opening quote, and the JSON escapes before the error.
                let before = quote(&line[..error.offset]).len() - 1;
                fields.error(json.offset + before, format!("in a trigger, {}", error.message));
                None
            }
        }
    }

    fn write(&self, _: &Trigger) -> Json {
        Json::text("a trigger")
    }

    fn shape(&self) -> Shape {
        Shape::Text
    }
}
