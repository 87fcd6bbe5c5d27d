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
pub(crate) use words::{Expected, ParseError, Suggestion, is_sign};

use super::config::entries;
use super::fields::ConfigReader;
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
pub(crate) const MAX_LINE_LENGTH: usize = 500;
const AMOUNT: Integer = Integer(0, 1_000_000);

/// The words that a pack's triggers may use.
#[derive(Clone, Copy)]
pub(crate) struct TriggerParser<'a> {
    pub breeds: &'a [Breed],
    pub sounds: &'a [String],
    pub has_siege: bool,
}

fn about_quantity(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Time => "seconds so far",
        Quantity::Lives => "lives or hearts left",
        Quantity::Score => "points on this level",
        Quantity::Bricks => "bricks left",
        Quantity::Enemies => "enemies alive",
        Quantity::Beaten => "enemies beaten",
        Quantity::Wave => "waves begun",
        Quantity::Coins => "coins in hand",
        Quantity::Keep => "the keep's health",
        Quantity::Towers => "towers standing",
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

impl TriggerParser<'_> {
    pub fn parse(self, line: &str) -> Result<Trigger, ParseError> {
        if line.chars().count() > MAX_LINE_LENGTH {
            return Err(error_at(
                0,
                &format!("it is over {MAX_LINE_LENGTH} characters, the limit"),
            ));
        }
        self.trigger(&mut TriggerWords::of(line))
    }

    /// Returns what may follow `start`, or `None` if `start` already has an error.
    pub fn next_after(self, start: &str) -> Option<Expected> {
        match self.parse(start) {
            // A line may end with `;`. Another action can follow it.
            Ok(_) if start.trim_end().ends_with(';') => {
                self.action(&mut TriggerWords::of("")).err()?.next
            }
            Ok(_) => Some(Expected::OneOf(vec![Suggestion::new(";", "and also")])),
            Err(error) => error.next,
        }
    }

    fn trigger(self, words: &mut TriggerWords) -> Result<Trigger, ParseError> {
        let event = if words.takes("when", "once, when something is so") {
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
        words.choose([(Suggestion::new(":", "then"), ())])?;
        let mut actions = vec![self.action(words)?];
        while !words.is_at_end() {
            words.choose([(Suggestion::new(";", "and also"), ())])?;
            if !words.is_at_end() {
                actions.push(self.action(words)?);
            }
        }
        Ok(Trigger { event, actions })
    }

    fn condition(self, words: &mut TriggerWords) -> Result<Condition, ParseError> {
        let choice = |quantity: Quantity| {
            (Suggestion::new(quantity.name(), about_quantity(quantity)), quantity)
        };
        let quantities =
            Quantity::ALL.into_iter().filter(|each| self.has_siege || !each.needs_siege());
        let offset = words.offset();
        let Some(quantity) = words.take(quantities.map(choice)) else {
            if words.takes("hero", "where the hero stands") {
                words.choose([(Suggestion::new("at", "a place"), ())])?;
                return Ok(Condition::HeroAt(place(words)?));
            }
            let unknown = words.unknown_word();
            return Err(match words.take(Quantity::ALL.map(choice)) {
                Some(quantity) => {
                    error_at(offset, &format!("only a siege has `{}`", quantity.name()))
                }
                None => unknown,
            });
        };
        let choices = Comparison::ALL
            .map(|each| (Suggestion::new(each.name(), about_comparison(each)), each));
        let mut breed = None;
        let mut comparison = words.take(choices.clone());
        if comparison.is_none() && quantity.counts_enemies() {
            breed = Some(words.choose(self.breed_choices())?);
            comparison = words.take(choices);
        }
        let comparison = comparison.ok_or_else(|| words.unknown_word())?;
        let number = if quantity == Quantity::Time {
            seconds(words, Seconds::Wait)?.0
        } else {
            amount(words)?
        };
        Ok(Condition::QuantityTest(QuantityTest { quantity, breed, comparison, number }))
    }

    fn action(self, words: &mut TriggerWords) -> Result<TriggerAction, ParseError> {
        if words.takes("win", "the level is won") {
            Ok(TriggerAction::Win)
        } else if words.takes("lose", "a life is lost") {
            Ok(TriggerAction::Lose)
        } else if words.takes("say", "show some words") {
            Ok(TriggerAction::Say(words.text()?.into()))
        } else if words.takes("set", "change a tile") {
            self.set_action(words)
        } else if words.takes("spawn", "an enemy appears") {
            Ok(TriggerAction::Spawn(words.choose(self.breed_choices())?, place(words)?))
        } else if words.takes("coins", "give coins, or points") {
            Ok(TriggerAction::Coins(amount(words)?))
        } else if words.takes("sound", "play a sound") {
            // The pack's own come first, so that they win over ours.
            let own = self.sounds.iter().map(String::as_str).zip((0..).map(TriggerSound::Own));
            let sounds = own.chain(TriggerSound::BUILT_IN);
            let sounds = sounds.map(|(name, sound)| (Suggestion::new(name, ""), sound));
            Ok(TriggerAction::Sound(words.choose(sounds)?))
        } else {
            Err(words.unknown_word())
        }
    }

    fn set_action(self, words: &mut TriggerWords) -> Result<TriggerAction, ParseError> {
        let offset = words.offset();
        let entries = entries(self.breeds, &[]);
        let choices = entries
            .iter()
            .map(|entry| (Suggestion::with_sprite(entry.name, entry.sprite), entry.thing));
        let (fixed, free): (Vec<_>, Vec<_>) =
            choices.partition(|(_, thing)| matches!(thing, Thing::Start | Thing::Tile(Tile::Door)));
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

    fn breed_choices(self) -> impl Iterator<Item = (Suggestion, BreedId)> {
        let breeds = (0..).map(BreedId).zip(self.breeds);
        breeds.map(|(id, breed)| (Suggestion::with_sprite(&breed.name, breed.sprite), id))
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

    fn read(&self, json: &Json, what: &str, fields: &mut ConfigReader) -> Option<Trigger> {
        let line = self.or_wrong(json.as_text(), json, what, fields)?;
        let known = &fields.known;
        let parser = TriggerParser {
            breeds: &known.breeds,
            sounds: &known.sounds,
            has_siege: known.is_in_siege,
        };
        match parser.parse(line) {
            Ok(trigger) => {
                for action in &trigger.actions {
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
