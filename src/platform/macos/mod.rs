//! macOS: sound, and keyboard focus.

pub(crate) mod audio;
pub(crate) mod focus;
