//! Input scripts, such as `10 right; 1 fire; 60`: whatever a player can do, as text.

use crate::input::{Controls, Input, Key, Keys};
use crate::pack::{Position, Problem};
use crate::text::{self, quoted};
use std::fmt;

const STEPS_PER_LINE: usize = 6;

/// A number of ticks, and the keys held for them. With 0 ticks it falls between two ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub ticks: u32,
    pub keys: Keys,
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.ticks)?;
        self.keys.oldest_first().try_for_each(|key| write!(out, " {}", Key::WORDS[key as usize].1))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    pub steps: Vec<Step>,
}

impl Script {
    /// Reads a script. `file` is the name that an error gives it.
    pub fn parse(file: &str, source: &str) -> Result<Self, Problem> {
        let mut steps = Vec::new();
        for (index, line) in text::lines(source).enumerate() {
            let code = line.text.split('#').next().unwrap_or_default();
            for step in code.split(';') {
                steps.extend(parse_step(step).map_err(|(word, message)| {
                    let column = line.text[..text::offset_in(line.text, word)].chars().count() + 1;
                    Problem::error(file, message).at(Position { line: index + 1, column })
                })?);
            }
        }
        Ok(Self { steps })
    }

    pub fn ticks(&self) -> u64 {
        self.steps.iter().map(|step| u64::from(step.ticks)).sum()
    }

    /// Adds one tick, in such a way that `inputs` gives it back.
    pub fn push(&mut self, input: Input) {
        let before = self.steps.last().map_or(Keys::NONE, |step| step.keys);
        if input.pressed_again.newest_first().any(|key| before.contains(key)) {
            self.steps.push(Step { ticks: 0, keys: input.held.without(input.pressed_again) });
        }
        match self.steps.last_mut() {
            Some(last) if last.keys == input.held => last.ticks += 1,
            _ => self.steps.push(Step { ticks: 1, keys: input.held }),
        }
    }

    /// Takes the last tick off again.
    pub fn pop(&mut self) {
        self.steps.last_mut().into_iter().for_each(|last| last.ticks -= 1);
        while self.steps.last().is_some_and(|last| last.ticks == 0) {
            self.steps.pop();
        }
    }

    /// As text, a few steps to a line.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let line =
            |steps: &[Step]| steps.iter().map(Step::to_string).collect::<Vec<_>>().join("; ");
        self.steps.chunks(STEPS_PER_LINE).map(line)
    }

    /// The input for each tick in turn.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || cursor.next(self))
    }
}

/// A place in a script.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    controls: Controls,
    next_step: usize,
    ticks_left: u32,
}

impl Cursor {
    pub fn next(&mut self, script: &Script) -> Option<Input> {
        while self.ticks_left == 0 {
            let step = script.steps.get(self.next_step)?;
            self.controls.hold(step.keys);
            (self.next_step, self.ticks_left) = (self.next_step + 1, step.ticks);
        }
        self.ticks_left -= 1;
        Some(self.controls.take())
    }
}

/// An empty step is none. An error comes with the word at fault.
fn parse_step(step: &str) -> Result<Option<Step>, (&str, String)> {
    let mut words = step.split_whitespace();
    let Some(count) = words.next() else { return Ok(None) };
    let ticks = count.parse().map_err(|_| {
        let found = quoted(count);
        (count, format!("found {found}, expected a number of ticks from 0 to {}", u32::MAX))
    })?;
    let keys = words.map(|word| {
        let known = Key::WORDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(word));
        known.map(|&(key, _)| key).ok_or_else(|| {
            let expected = Key::WORDS.map(|(_, word)| word).join(", ");
            (word, format!("found {}, expected `;` or a key: {expected}", quoted(word)))
        })
    });
    Ok(Some(Step { ticks, keys: keys.collect::<Result<_, _>>()? }))
}

#[cfg(test)]
mod tests;
