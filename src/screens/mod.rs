//! What the window shows. Each screen is a plain struct that takes events and time, and draws.

mod app;
mod backing_up;
pub(crate) mod bindings;
mod caret;
mod clock;
mod context;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod dashboard;
mod debrief;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod deck;
mod duel;
mod editor;
mod events;
mod friend_match;
pub(crate) mod handling;
mod keyboard;
mod list;
mod menu;
mod play;
mod race;
mod rebinding;
mod receiving;
mod resuming;
mod sending;
mod siege;
pub(crate) mod sounds;
mod starting;
#[cfg(test)]
mod tests;
mod viewer;
mod volumes;
mod watch;

pub(crate) use app::{Action, App};
pub(crate) use context::Context;
pub(crate) use events::{Button, Mouse, UiEvent};
pub(crate) use play::Play;
pub(crate) use sending::{Errand, Gift, LONGEST_MESSAGE};
pub(crate) use viewer::Viewer;
