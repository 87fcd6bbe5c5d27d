//! Calls to the operating system or the browser, with a subfolder for each system. This is the only
//! folder with `unsafe` code, and it knows nothing about the game.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod clipboard;
pub(crate) mod disk;
pub(crate) mod keymap;
#[cfg(target_os = "linux")]
pub(crate) mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod signals;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod software_gl;
pub(crate) mod system;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;
#[cfg(windows)]
pub(crate) mod windows;

#[cfg(target_os = "linux")]
pub(crate) use linux::audio;
#[cfg(target_os = "macos")]
pub(crate) use macos::audio;
#[cfg(windows)]
pub(crate) use windows::audio;

/// How many sound samples are played each second. There is one channel.
pub(crate) const SAMPLE_RATE: u32 = 22_050;
/// How many samples a sound device is sent at a time.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const AUDIO_BLOCK: usize = 256;
/// A device that accepts no block for this long counts as lost. ALSA reports a loss by itself.
#[cfg(any(windows, target_os = "macos"))]
pub(crate) const DEVICE_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(2);
