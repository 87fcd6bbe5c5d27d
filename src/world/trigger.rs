//! A level's triggers, as plain data. `pack/triggers.rs` reads them, and `plot.rs` carries them out.

use super::{BreedId, Cell, Effect, Ticks, Tile};
use crate::text::names::names;
use std::sync::Arc;

/// Something that a condition counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    /// In ticks.
    Time,
    Lives,
    /// Of this level alone.
    Score,
    Bricks,
    Enemies,
    Beaten,
    Wave,
    Coins,
    Keep,
    Towers,
}

names!(pub Figure {
    Time "time", Lives "lives", Score "score", Bricks "bricks", Enemies "enemies", Beaten "beaten",
    Wave "wave", Coins "coins", Keep "keep", Towers "towers",
});

impl Figure {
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

/// A figure against a number: `beaten ogre >= 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Test {
    pub figure: Figure,
    /// With none, enemies of every breed count.
    pub breed: Option<BreedId>,
    pub comparison: Comparison,
    pub number: u32,
}

impl Test {
    pub fn holds_for(self, value: u32) -> bool {
        match self.comparison {
            Comparison::AtLeast => value >= self.number,
            Comparison::More => value > self.number,
            Comparison::Equal => value == self.number,
            Comparison::Less => value < self.number,
            Comparison::AtMost => value <= self.number,
        }
    }

    /// The value nearest to its number for which it holds.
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
    Test(Test),
    HeroAt(Cell),
}

/// The sounds that a trigger can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Alarm,
    Boom,
    Cheer,
    Chime,
    Coins,
    Door,
    Horn,
    Roar,
    Slam,
}

names!(pub Cue {
    Alarm "alarm", Boom "boom", Cheer "cheer", Chime "chime", Coins "coins", Door "door",
    Horn "horn", Roar "roar", Slam "slam",
});

/// A change to one cell of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileChange {
    pub cell: Cell,
    pub tile: Tile,
    /// For a pad that always gives the same.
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
    Sound(Cue),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TriggerEvent {
    /// Once, on the first tick on which all hold.
    When(Vec<Condition>),
    Every(Ticks),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub occasion: TriggerEvent,
    pub deeds: Vec<TriggerAction>,
}

impl Trigger {
    pub fn wins(&self) -> bool {
        self.deeds.contains(&TriggerAction::Win)
    }

    pub fn conditions(&self) -> &[Condition] {
        match &self.occasion {
            TriggerEvent::When(conditions) => conditions,
            TriggerEvent::Every(_) => &[],
        }
    }

    pub fn tests(&self) -> impl Iterator<Item = Test> {
        self.conditions().iter().filter_map(|condition| match *condition {
            Condition::Test(test) => Some(test),
            Condition::HeroAt(_) => None,
        })
    }

    /// Where the hero must stand for it.
    pub fn place(&self) -> Option<Cell> {
        self.conditions().iter().find_map(|condition| match *condition {
            Condition::HeroAt(cell) => Some(cell),
            Condition::Test(_) => None,
        })
    }

    pub fn placings(&self) -> impl Iterator<Item = TileChange> {
        self.deeds.iter().filter_map(|deed| match *deed {
            TriggerAction::Set(placing) => Some(placing),
            _ => None,
        })
    }

    pub fn spawns(&self) -> impl Iterator<Item = (BreedId, Cell)> {
        self.deeds.iter().filter_map(|deed| match *deed {
            TriggerAction::Spawn(breed, cell) => Some((breed, cell)),
            _ => None,
        })
    }
}
