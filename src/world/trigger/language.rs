//! A trigger as plain data: `EVENT if CONDITION: ACTION; ACTION`.

use super::VariableId;
use crate::assets::sprite::Sprite;
use crate::text::names::names;
use crate::world::{BreedId, Cell, Direction, Thing, Ticks};
use std::sync::Arc;

/// The triggers of a level or of a kind of thing. Clones share them.
pub(crate) type Triggers = Arc<Vec<Trigger>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub event: TriggerEvent,
    /// The conditions after `if`. In every list of conditions, all must be true.
    pub only_if: Vec<Condition>,
    pub actions: Vec<TriggerAction>,
    /// The words that affect play, in a standard spelling, for a level's id.
    pub id_words: String,
    /// The line as the author wrote it.
    pub text: Arc<str>,
}

/// A level's `win_requires`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WinRequirement {
    pub conditions: Vec<Condition>,
    pub id_words: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TriggerEvent {
    /// Fires once, on the first tick on which the conditions are true.
    When(Vec<Condition>),
    /// Fires each time that the conditions change from false to true.
    Whenever(Vec<Condition>),
    Every(Ticks),
    Spawn,
    /// The hero has walked one tile.
    Step,
    Touch(Group),
    Hit,
    Beaten,
    Click,
    Fire,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Compare(Figure, Comparison, Figure),
    /// The group has at least one thing, as in `hero at 3 4`.
    Exists(Group),
    /// True this many times in 100.
    Chance(Figure),
    Not(Box<Condition>),
    /// The lists of conditions that `or` joins.
    Any(Vec<Vec<Condition>>),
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

/// Something that has a whole number as its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Number(i32),
    /// With a breed, only that breed is counted.
    Quantity(Quantity, Option<BreedId>),
    /// The level's age in whole seconds. `time` means this unless it is compared with a number.
    Seconds,
    Variable(VariableId),
    Count(Group),
    Health,
}

/// A figure that every level has.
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

/// Some things, such as `enemies within 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub who: Who,
    pub filters: Vec<Filter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Me,
    It,
    Enemies,
    Towers,
    /// Every thing of one kind.
    All(Thing),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Filter {
    /// Within this many tiles of `me`.
    Within(Figure),
    InRow,
    InColumn,
    /// In the row or the column of `me`, with no wall between.
    InSight,
    On(Thing),
    At(Location),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Cell(Cell),
    Here,
    Beside(Heading),
    /// The cell of one thing of the group.
    Random(Group),
}

/// A direction that is fixed, or that depends on the way that a thing faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Towards(Direction),
    Forward,
    Backward,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TriggerAction {
    Win,
    Lose,
    Say(Arc<str>),
    Sound(TriggerSound),
    /// Both `set` and `spawn`: puts so many things at a location.
    Put(Figure, Thing, Location),
    Adjust(Counter, Adjustment, Figure),
    Remove(Group),
    Replace(Group, Thing),
    Hurt(Group, Figure),
    Heal(Group, Figure),
    Move(Group, Aim),
    MoveTo(Group, Location),
    /// The figure is a percentage. With no time, the change lasts for the rest of the level.
    Change(Group, Attribute, Figure, Option<Ticks>),
    Shoot(Sprite, Aim),
    GoTo(Destination),
}

/// A figure that an action can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    Variable(VariableId),
    Score,
    /// Outside a siege, coins are points.
    Coins,
    Lives,
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Adjustment {
    Add,
    Take,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attribute {
    Speed,
    Damage,
    Range,
    Reload,
}

names!(pub Attribute { Speed "speed", Damage "damage", Range "range", Reload "reload" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Along(Heading),
    /// At the nearest thing of the group.
    At(Group),
    AwayFrom(Group),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Destination {
    /// Levels count from 1.
    pub level: u16,
    /// `None` means that level's start.
    pub cell: Option<Cell>,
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

impl TriggerEvent {
    /// Returns whether the event comes by itself, so that it has to be looked for on every tick.
    pub fn needs_no_cause(&self) -> bool {
        matches!(
            self,
            Self::When(_) | Self::Whenever(_) | Self::Every(_) | Self::Spawn | Self::Step
        )
    }
}

impl Quantity {
    pub fn counts_enemies(self) -> bool {
        matches!(self, Self::Enemies | Self::Beaten)
    }

    pub fn needs_siege(self) -> bool {
        matches!(self, Self::Wave | Self::Coins | Self::Keep | Self::Towers)
    }
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::AtLeast => left >= right,
            Self::More => left > right,
            Self::Equal => left == right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
        }
    }
}
