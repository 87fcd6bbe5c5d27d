//! What the window shows. Each screen is a plain struct that takes events and time, and draws.

mod clock;
mod events;
mod keyboard;
mod play;
#[cfg(test)]
mod tests;

pub(crate) use events::{Button, UiEvent};
pub(crate) use play::Play;
