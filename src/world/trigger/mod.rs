//! A level's triggers, as plain data. `pack/triggers/` parses them, and `run.rs` runs them.

pub(super) mod run;

use super::{BreedId, Cell, Effect, Ticks, Tile};
use crate::text::names::names;
use std::sync::Arc;

/// A quantity that a condition can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The level's age, in ticks.
    Time,
    Lives,
    /// The score on this level only.
    Score,
    Bricks,
    Enemies,
    Beaten,
    Wave,
    Coins,
    Keep,
    Towers,
}

names!(pub Quantity {
    Time "time", Lives "lives", Score "score", Bricks "bricks", Enemies "enemies", Beaten "beaten",
    Wave "wave", Coins "coins", Keep "keep", Towers "towers",
});

impl Quantity {
    pub fn counts_enemies(self) -> bool {
        matches!(self, Self::Enemies | Self::Beaten)
    }

    pub fn needs_siege(self) -> bool {
        matches!(self, Self::Wave | Self::Coins | Self::Keep | Self::Towers)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    AtLeast,
    More,
    Equal,
    Less,
    AtMost,
}

names!(pub Comparison { AtLeast ">=", More ">", Equal "=", Less "<", AtMost "<=" });

/// A comparison of a quantity with a number, such as `beaten ogre >= 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct QuantityTest {
    pub quantity: Quantity,
    /// `None` means that enemies of every breed count.
    pub breed: Option<BreedId>,
    pub comparison: Comparison,
    pub number: u32,
}

impl QuantityTest {
    pub fn is_true_for(self, value: u32) -> bool {
        match self.comparison {
            Comparison::AtLeast => value >= self.number,
            Comparison::More => value > self.number,
            Comparison::Equal => value == self.number,
            Comparison::Less => value < self.number,
            Comparison::AtMost => value <= self.number,
        }
    }

    /// Returns the value closest to `number` that passes the comparison.
    pub fn target(self) -> u32 {
        match self.comparison {
            Comparison::More => self.number + 1,
            Comparison::Less => self.number.saturating_sub(1),
            _ => self.number,
        }
    }

    pub fn counts(self, breed: BreedId) -> bool {
        self.breed.is_none_or(|only| only == breed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    QuantityTest(QuantityTest),
    HeroAt(Cell),
}

/// The sounds that a trigger can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TriggerSound {
    Alarm,
    Boom,
    Cheer,
    Chime,
    Coins,
    Door,
    Horn,
    Roar,
    Slam,
    /// An index into the pack's `sounds`.
    Own(u8),
}

impl TriggerSound {
    #[rustfmt::skip]
    pub const BUILT_IN: [(&str, Self); 9] = [
        ("alarm", Self::Alarm), ("boom", Self::Boom), ("cheer", Self::Cheer), ("chime", Self::Chime),
        ("coins", Self::Coins), ("door", Self::Door), ("horn", Self::Horn), ("roar", Self::Roar),
        ("slam", Self::Slam),
    ];
}

/// A change to one cell of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileChange {
    pub cell: Cell,
    pub tile: Tile,
    /// This is set for a pad that always gives the same effect.
    pub effect: Option<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TriggerAction {
    Win,
    Lose,
    Say(Arc<str>),
    Set(TileChange),
    Spawn(BreedId, Cell),
    Coins(u32),
    Sound(TriggerSound),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TriggerEvent {
    /// Fires once, on the first tick on which all the conditions are true.
    When(Vec<Condition>),
    Every(Ticks),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub event: TriggerEvent,
    pub actions: Vec<TriggerAction>,
}

impl Trigger {
    pub fn wins(&self) -> bool {
        self.actions.contains(&TriggerAction::Win)
    }

    pub fn conditions(&self) -> &[Condition] {
        match &self.event {
            TriggerEvent::When(conditions) => conditions,
            TriggerEvent::Every(_) => &[],
        }
    }

    pub fn tests(&self) -> impl Iterator<Item = QuantityTest> {
        self.conditions().iter().filter_map(|condition| match *condition {
            Condition::QuantityTest(test) => Some(test),
            Condition::HeroAt(_) => None,
        })
    }

    /// Returns the cell where the hero must stand for this trigger to fire.
    pub fn required_cell(&self) -> Option<Cell> {
        self.conditions().iter().find_map(|condition| match *condition {
            Condition::HeroAt(cell) => Some(cell),
            Condition::QuantityTest(_) => None,
        })
    }

    pub fn tile_changes(&self) -> impl Iterator<Item = TileChange> {
        self.actions.iter().filter_map(|action| match *action {
            TriggerAction::Set(change) => Some(change),
            _ => None,
        })
    }

    pub fn spawns(&self) -> impl Iterator<Item = (BreedId, Cell)> {
        self.actions.iter().filter_map(|action| match *action {
            TriggerAction::Spawn(breed, cell) => Some((breed, cell)),
            _ => None,
        })
    }
}
