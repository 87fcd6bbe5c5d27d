//! How the window systems differ in what they report.

use super::keymap::Keymap;

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "each build meets only its own")]
pub(crate) enum Backend {
    X11,
    Wayland,
    Windows,
    MacOs,
    Web,
}

impl Backend {
    /// Converts a scroll distance to notches of a mouse wheel. Each system has its own unit.
    pub fn notches(self, distance: f32) -> f32 {
        match self {
            // X11 sends an event for each notch, and nothing finer.
            Self::X11 => distance.clamp(-1.0, 1.0),
            // A notch is 10 on some compositors, and 15 on others.
            Self::Wayland => (distance / 10.0).clamp(-1.0, 1.0),
            Self::Windows => distance / 120.0,
            Self::MacOs => distance / 10.0,
            Self::Web => distance / 100.0,
        }
    }
}

/// A window system, and two functions that tell us what its events do not.
#[derive(Clone, Copy)]
pub(crate) struct System {
    pub backend: Backend,
    pub keymap: fn() -> Keymap,
    /// Whether the window really still has keyboard focus, after an event says that it was lost.
    pub still_has_focus: fn() -> bool,
}

impl System {
    /// A system that provides no keymap and no focus check.
    pub fn plain(backend: Backend) -> Self {
        Self { backend, keymap: Keymap::default, still_has_focus: || false }
    }

    /// Finds the window system. An error says why there is none.
    pub fn find() -> Result<Self, String> {
        #[cfg(target_os = "linux")]
        return super::linux::display::find();
        #[cfg(windows)]
        return Ok(Self::plain(Backend::Windows));
        #[cfg(target_os = "macos")]
        return Ok(Self {
            still_has_focus: super::macos::focus::has_focus,
            ..Self::plain(Backend::MacOs)
        });
        #[cfg(target_arch = "wasm32")]
        return Ok(Self::plain(Backend::Web));
    }
}
