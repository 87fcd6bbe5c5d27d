//! Linux: X11 or Wayland for the window, and ALSA for sound.

pub(crate) mod audio;
pub(crate) mod clipboard;
pub(crate) mod display;
mod library;
