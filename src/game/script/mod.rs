//! Input scripts, such as `10 right; 1 fire; 60`: whatever a player can do, as text.

mod orders;

use crate::game::Game;
use crate::pack::{LoadError, Position, Problem};
use crate::text::{self, quoted};
use crate::world::GameEvent;
use crate::world::input::{Controls, Input, Key, Keys};
use crate::world::siege::{Order, Refusal};
use serde::{Deserialize, Serialize};
use std::fmt;

const STEPS_PER_LINE: usize = 6;
const MAX_EVENTS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ScriptStep {
    /// Holds keys for some ticks. With 0 ticks, the keys are pressed between two ticks.
    Hold { ticks: u32, keys: Keys },
    /// The order is boxed to keep steps small. Most scripts have no orders, and some are very long.
    Order(Box<Order>),
}

impl fmt::Display for ScriptStep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Order(order) => order.fmt(out),
            Self::Hold { ticks, keys } => {
                write!(out, "{ticks}")?;
                keys.oldest_first().try_for_each(|key| write!(out, " {}", key.name()))
            }
        }
    }
}

/// The next thing that a script does to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScriptAction<'a> {
    Tick(Input),
    Order(&'a Order),
}

impl Game {
    /// A refused order changes nothing, so playback can ignore the refusal.
    pub(crate) fn act(&mut self, act: ScriptAction) {
        match act {
            ScriptAction::Tick(input) => self.update(input),
            ScriptAction::Order(order) => _ = self.order(order),
        }
    }

    /// Does `act`, and adds what it made happen to `events`.
    pub(crate) fn act_and_report(
        &mut self,
        act: ScriptAction,
        events: &mut Vec<GameEvent>,
    ) -> Result<(), Refusal> {
        let mut old = 0;
        match act {
            ScriptAction::Tick(input) => self.update(input),
            ScriptAction::Order(order) => {
                old = self.world.events.len();
                self.order(order)?;
            }
        }
        let new = self.world.events[old..].iter().filter_map(|event| event.report());
        events.extend(new.take(MAX_EVENTS - events.len()));
        Ok(())
    }

    /// Plays a script, and returns the first 10,000 things that happened. It stops at an order that
    /// is refused.
    ///
    /// ```
    /// # use gremlins::*;
    /// let mut game = Game::new(&Pack::from_rows(&["W B E"])?, 0);
    /// let events = game.run("1 fire; 60; 40 right")?;
    /// assert!(events.iter().any(|event| event.kind == EventKind::BrickHit));
    /// assert_eq!(game.state(), State::Won);
    /// assert!(game.run("10 sideways").is_err());
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn run(&mut self, script: &str) -> Result<Vec<GameEvent>, LoadError> {
        let mut events = Vec::new();
        for act in Script::parse("script", script)?.acts() {
            self.act_and_report(act, &mut events).map_err(|refusal| {
                Problem::error(
                    "script",
                    format!("an order is refused at tick {}: {refusal}", self.tick()),
                )
            })?;
        }
        Ok(events)
    }

    pub(crate) fn play_script(&mut self, script: &Script) {
        for act in script.acts() {
            self.act(act);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Script {
    pub steps: Vec<ScriptStep>,
}

impl From<Script> for String {
    fn from(script: Script) -> Self {
        script.lines().collect::<Vec<_>>().join("; ")
    }
}

impl TryFrom<String> for Script {
    type Error = Problem;
    fn try_from(text: String) -> Result<Self, Problem> {
        Self::parse("a script", &text)
    }
}

impl Script {
    /// Parses a script. `file` is the file name to use in error messages.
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
        self.key_steps().map(|(ticks, _)| u64::from(ticks)).sum()
    }

    pub fn presses(&self, key: Key) -> bool {
        self.key_steps().any(|(_, keys)| keys.contains(key))
    }

    fn key_steps(&self) -> impl DoubleEndedIterator<Item = (u32, Keys)> {
        self.steps.iter().filter_map(|step| match *step {
            ScriptStep::Hold { ticks, keys } => Some((ticks, keys)),
            ScriptStep::Order(_) => None,
        })
    }

    /// Adds one tick, so that `acts` returns exactly this input.
    pub fn push(&mut self, input: Input) {
        let before = || self.key_steps().next_back().map_or(Keys::NONE, |(_, keys)| keys);
        if input.pressed_again.newest_first().any(|key| before().contains(key)) {
            self.steps
                .push(ScriptStep::Hold { ticks: 0, keys: input.held.without(input.pressed_again) });
        }
        match self.steps.last_mut() {
            Some(ScriptStep::Hold { ticks, keys }) if *keys == input.held => *ticks += 1,
            _ => self.steps.push(ScriptStep::Hold { ticks: 1, keys: input.held }),
        }
    }

    pub fn push_order(&mut self, order: Order) {
        self.steps.push(ScriptStep::Order(Box::new(order)));
    }

    pub fn push_act(&mut self, act: ScriptAction) {
        match act {
            ScriptAction::Tick(input) => self.push(input),
            ScriptAction::Order(order) => self.push_order(order.clone()),
        }
    }

    /// Removes the last tick, and the orders that came after it.
    pub fn pop(&mut self) {
        while let Some(ScriptStep::Order(_)) = self.steps.last() {
            self.steps.pop();
        }
        if let Some(ScriptStep::Hold { ticks, .. }) = self.steps.last_mut() {
            *ticks -= 1;
        }
        while let Some(ScriptStep::Hold { ticks: 0, .. }) = self.steps.last() {
            self.steps.pop();
        }
    }

    /// Returns the current end of the script, for `cut_back_to`.
    pub fn end(&self) -> ScriptEnd {
        ScriptEnd { steps: self.steps.len(), last: self.steps.last().cloned() }
    }

    /// Removes everything that was added after `end` was taken.
    pub fn cut_back_to(&mut self, end: ScriptEnd) {
        self.steps.truncate(end.steps.saturating_sub(1));
        self.steps.extend(end.last);
    }

    /// Returns the script as text, with a few steps on each line.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let line = |steps: &[ScriptStep]| {
            steps.iter().map(ScriptStep::to_string).collect::<Vec<_>>().join("; ")
        };
        self.steps.chunks(STEPS_PER_LINE).map(line)
    }

    pub fn acts(&self) -> impl Iterator<Item = ScriptAction<'_>> {
        let mut cursor = ScriptCursor::default();
        std::iter::from_fn(move || cursor.next(self))
    }
}

/// An earlier end of a script. It copies the last step, because that step may gain more ticks.
#[derive(Clone)]
pub(crate) struct ScriptEnd {
    steps: usize,
    last: Option<ScriptStep>,
}

/// A playback position in a script.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptCursor {
    controls: Controls,
    next_step: usize,
    ticks_left: u32,
}

impl ScriptCursor {
    pub fn next<'a>(&mut self, script: &'a Script) -> Option<ScriptAction<'a>> {
        while self.ticks_left == 0 {
            let step = script.steps.get(self.next_step)?;
            self.next_step += 1;
            match step {
                ScriptStep::Order(order) => return Some(ScriptAction::Order(order)),
                &ScriptStep::Hold { ticks, keys } => {
                    self.controls.hold(keys);
                    self.ticks_left = ticks;
                }
            }
        }
        self.ticks_left -= 1;
        Some(ScriptAction::Tick(self.controls.take()))
    }

    /// Goes on with another script. The keys that are held stay held.
    pub fn begin_next_script(&mut self) {
        self.next_step = 0;
    }

    /// Takes the next action only if it is an order.
    pub fn next_order<'a>(&mut self, script: &'a Script) -> Option<&'a Order> {
        let mut ahead = self.clone();
        let ScriptAction::Order(order) = ahead.next(script)? else { return None };
        *self = ahead;
        Some(order)
    }
}

/// Returns `None` for an empty step. An error includes the word that is wrong.
fn parse_step(step: &str) -> Result<Option<ScriptStep>, (&str, String)> {
    let mut words = step.split_whitespace();
    let Some(count) = words.next() else { return Ok(None) };
    if let Some(order) = orders::parse(count, words.clone()) {
        return Ok(Some(ScriptStep::Order(Box::new(order?))));
    }
    let ticks = count.parse().map_err(|_| {
        let expected =
            format!("a number of ticks from 0 to {}, or an order: {}", u32::MAX, orders::verbs());
        (count, format!("found {}, expected {expected}", quoted(count)))
    })?;
    let keys = words.map(|word| {
        Key::named(word).ok_or_else(|| {
            let expected = Key::ALL.map(Key::name).join(", ");
            (word, format!("found {}, expected `;` or a key: {expected}", quoted(word)))
        })
    });
    Ok(Some(ScriptStep::Hold { ticks, keys: keys.collect::<Result<_, _>>()? }))
}

#[cfg(test)]
mod tests;
