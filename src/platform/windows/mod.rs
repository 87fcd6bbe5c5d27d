//! Windows: sound, and the window features that miniquad lacks there.

pub(crate) mod audio;
mod window;

pub(crate) use window::Window;
