//! Parses a line of text into a `Trigger`.
//!
//! `table` has the words, and `words` reads them from a line. `grammar` and `actions` say how they
//! fit together. `reading` joins all that to a config, and `rewriting` keeps lines right when the
//! pack around them changes.

mod actions;
mod grammar;
#[cfg(test)]
mod random_tests;
mod reading;
mod rewriting;
mod table;
#[cfg(test)]
mod tests;
mod useless_lines;
mod warnings;
mod words;

pub(super) use reading::{
    Reference, ThingTriggers, TriggerList, WinRequires, check_references, read_thing_triggers,
};
pub(crate) use rewriting::{keep_lines_valid, move_places, rename_in_triggers, renumber_levels};
pub(crate) use table::Part;
pub(crate) use warnings::warnings;
pub(crate) use words::{Blank, Expected, Mention, ParseError, Suggestion, is_sign};

use crate::assets::sprite::Sprite;
use crate::world::Thing;
use crate::world::trigger::{Trigger, VariableId};
use grammar::Line;

/// The limit in characters. It also limits the number of conditions and actions in a line.
pub(crate) const MAX_LINE_LENGTH: usize = 500;

/// The names that a pack's triggers may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    /// Of two things with one name, the first is meant.
    pub things: Vec<ThingName>,
    /// A `VariableId` is an index into this list. It has the variables of every level.
    pub variables: Vec<String>,
    /// `TriggerSound::Own` holds an index into this list.
    pub sounds: Vec<String>,
}

impl Vocabulary {
    pub fn variable_name(&self, VariableId(index): VariableId) -> &str {
        &self.variables[usize::from(index)]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ThingName {
    pub word: String,
    pub sprite: Sprite,
    pub thing: Thing,
}

impl ThingName {
    fn suggestion(&self) -> Suggestion<'_> {
        Suggestion { part: Part::Name, word: &self.word, sprite: Some(self.sprite) }
    }
}

/// Whose trigger a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Level,
    Hero,
    /// A breed, a tower or a tile.
    Thing,
    /// For looking at a line without checking it.
    Anyone,
}

#[derive(Clone, Copy)]
pub(crate) struct TriggerParser<'a> {
    pub vocabulary: &'a Vocabulary,
    pub owner: Owner,
    pub has_siege: bool,
    /// Whether the line is only for maps of 36 by 33, whose border no trigger can name.
    pub has_border: bool,
}

impl<'a> TriggerParser<'a> {
    /// In the result, each `shoot` has a stand-in picture. The config's reader puts that right.
    pub fn parse(self, line: &'a str) -> Result<Trigger, ParseError> {
        self.begin(line)?.trigger()
    }

    fn begin(self, line: &'a str) -> Result<Line<'a>, ParseError> {
        if line.chars().count() > MAX_LINE_LENGTH {
            let message = format!("it is over {MAX_LINE_LENGTH} characters, the limit");
            return Err(ParseError { offset: 0, message });
        }
        Ok(Line::new(self, line))
    }

    /// Returns what may follow `start`, or `None` if `start` already has an error.
    pub fn next_after(self, start: &'a str) -> Option<Expected<'a>> {
        let mut line = self.begin(start).ok()?;
        match line.trigger() {
            // A line may end with `;`. Another action can follow it.
            Ok(_) if start.trim_end().ends_with(';') => _ = line.action(),
            Err(error) if error.offset < start.len() => return None,
            _ => {}
        }
        Some(line.words.tried)
    }
}
