//! Triggers: the small language in which an author gives rules to a level and to its things.
//!
//! Start reading at `run.rs`, which lists what happens in a tick. `pack/triggers/` is the parser.
//!
//! - What a trigger is: `language`, and `summary` for what can be told without playing.
//! - What is remembered: `state`, `messages`, and `crowd` for finding things by their cell.
//!   `firings` is only for a test play.
//! - What fires a trigger: `causes` and `touches`.
//! - What its words mean: `things`, `finding` and `conditions`.
//! - What its actions do: `actions`, `placing`, `moving`, `fighting` and `boosts`.

mod actions;
mod boosts;
mod causes;
mod conditions;
mod crowd;
mod fighting;
mod finding;
mod firings;
mod language;
mod messages;
mod moving;
mod placing;
mod run;
mod state;
mod summary;
mod things;
mod touches;

pub(crate) use boosts::Boosts;
pub(crate) use firings::{Firing, FiringLog};
pub(crate) use language::*;
pub(crate) use moving::Obstacles;
pub(crate) use placing::MAX_LIVING;
#[cfg(test)]
pub(crate) use run::WORK_PER_TICK;
pub(crate) use state::{
    MAX_THING_TRIGGERS, MAX_VALUE, PlacedTile, ThingState, TriggerState, Variable, VariableId,
};
pub(crate) use summary::{QuantityTest, TileChange};
pub(in crate::world) use things::Actor;
pub(crate) use things::{GremlinId, ThingId};
