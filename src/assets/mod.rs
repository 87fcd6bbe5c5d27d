//! The pictures, the font and the sounds.

pub(crate) mod font;
pub(crate) mod sound;
pub(crate) mod sprite;
