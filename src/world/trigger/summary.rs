//! What can be told about a trigger without playing it. `check`, the solver, the editor and a
//! level's id use this.

use super::language::*;
use crate::world::{BreedId, Cell, Thing};

/// A comparison of a quantity with a number, such as `beaten ogre >= 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct QuantityTest {
    pub quantity: Quantity,
    /// `None` means that enemies of every breed count.
    pub breed: Option<BreedId>,
    pub comparison: Comparison,
    pub number: u32,
}

/// A tile that a trigger lays on one fixed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileChange {
    pub cell: Cell,
    pub thing: Thing,
}

impl QuantityTest {
    pub fn is_true_for(self, value: u32) -> bool {
        self.comparison.holds(value.into(), self.number.into())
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

impl Condition {
    pub fn as_test(&self) -> Option<QuantityTest> {
        let Self::Compare(Figure::Quantity(quantity, breed), comparison, Figure::Number(number)) =
            *self
        else {
            return None;
        };
        Some(QuantityTest { quantity, breed, comparison, number: number.try_into().ok()? })
    }

    /// Returns the cell of a condition such as `hero at 3 4`.
    pub fn hero_cell(&self) -> Option<Cell> {
        let Self::Exists(Group { who: Who::All(Thing::Start), filters }) = self else {
            return None;
        };
        if let [Filter::At(Location::Cell(cell))] = filters[..] { Some(cell) } else { None }
    }
}

impl TriggerAction {
    /// Returns the thing and the cell of an action such as `set floor 3 4`.
    pub fn fixed_placing(&self) -> Option<(Thing, Cell)> {
        match *self {
            Self::Put(Figure::Number(1), thing, Location::Cell(cell)) => Some((thing, cell)),
            _ => None,
        }
    }

    /// Returns the number of an action such as `coins 5`.
    pub fn fixed_payment(&self) -> Option<u32> {
        match *self {
            Self::Adjust(Counter::Coins, Adjustment::Add, Figure::Number(coins)) => {
                coins.try_into().ok()
            }
            _ => None,
        }
    }

    pub fn affects_play(&self) -> bool {
        !matches!(self, Self::Say(_) | Self::Sound(_))
    }

    fn is_simple(&self) -> bool {
        let is_built_in = |(thing, _)| !matches!(thing, Thing::OwnTile(..) | Thing::Tower(_));
        matches!(self, Self::Win | Self::Lose | Self::Say(_) | Self::Sound(_))
            || self.fixed_payment().is_some()
            || self.fixed_placing().is_some_and(is_built_in)
    }
}

impl Trigger {
    /// A simple trigger is a `when` or an `every` that has only fixed numbers and places, and no
    /// variables or groups. The functions below tell everything that it does.
    pub fn is_simple(&self) -> bool {
        let is_simple = |each: &Condition| each.as_test().is_some() || each.hero_cell().is_some();
        matches!(self.event, TriggerEvent::When(_) | TriggerEvent::Every(_))
            && self.only_if.is_empty()
            && self.conditions().iter().all(is_simple)
            && self.actions.iter().all(TriggerAction::is_simple)
    }

    pub fn wins(&self) -> bool {
        self.actions.contains(&TriggerAction::Win)
    }

    pub fn changes_level(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, TriggerAction::GoTo(_)))
    }

    pub fn gives_points(&self) -> bool {
        let gives_points = |action: &TriggerAction| {
            matches!(action, TriggerAction::Adjust(Counter::Score | Counter::Coins, ..))
        };
        self.actions.iter().any(gives_points)
    }

    pub fn may_hurt_towers(&self) -> bool {
        self.actions.iter().any(|action| match action {
            TriggerAction::Hurt(group, _) => {
                matches!(group.who, Who::Towers | Who::All(Thing::Tower(_)))
            }
            _ => false,
        })
    }

    /// Returns the conditions of a `when` or a `whenever`.
    pub fn conditions(&self) -> &[Condition] {
        match &self.event {
            TriggerEvent::When(conditions) | TriggerEvent::Whenever(conditions) => conditions,
            _ => &[],
        }
    }

    pub fn tests(&self) -> impl Iterator<Item = QuantityTest> {
        self.conditions().iter().filter_map(Condition::as_test)
    }

    /// Returns the cell where the hero must stand for this trigger to fire.
    pub fn required_cell(&self) -> Option<Cell> {
        self.conditions().iter().find_map(Condition::hero_cell)
    }

    pub fn tile_changes(&self) -> impl Iterator<Item = TileChange> {
        let placings = self.actions.iter().filter_map(TriggerAction::fixed_placing);
        placings
            .filter(|(thing, _)| thing.is_tile())
            .map(|(thing, cell)| TileChange { cell, thing })
    }

    /// Returns the breed members that this trigger puts on fixed cells.
    pub fn spawns(&self) -> impl Iterator<Item = (BreedId, Cell)> {
        self.actions.iter().filter_map(|action| match action.fixed_placing()? {
            (Thing::Enemy(breed), cell) => Some((breed, cell)),
            _ => None,
        })
    }

    /// Returns every kind of thing that this trigger can add to the map, wherever that is.
    pub fn created_things(&self) -> impl Iterator<Item = Thing> {
        self.actions.iter().filter_map(|action| match *action {
            TriggerAction::Put(_, thing, _) | TriggerAction::Replace(_, thing) => Some(thing),
            _ => None,
        })
    }
}
