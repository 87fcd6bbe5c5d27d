//! The window, the clock, the keys and the speaker: the only code that uses macroquad. It knows no
//! rules.

mod atlas;
mod batch;
#[cfg(target_os = "linux")]
mod display;
mod events;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod host;
#[cfg(target_os = "linux")]
mod library;
#[cfg(not(target_arch = "wasm32"))]
mod pacer;
#[cfg(any(target_arch = "wasm32", test))]
mod page;
mod renderer;

#[cfg(unix)]
mod signals;
#[cfg_attr(target_os = "linux", path = "speaker_alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speaker_macroquad.rs")]
mod speaker;
#[cfg(test)]
mod tests;
mod viewport;
mod window;

pub(crate) use host::context;

use crate::draw::SCREEN;
use crate::screens::App;
use macroquad::miniquad::conf::{Conf, Platform};
use renderer::SQUARES_PER_CALL;

/// Proof that a window can open.
pub(crate) struct Display(Platform);

impl Display {
    /// An error says why there is none.
    pub fn find() -> Result<Self, String> {
        Ok(Self(Platform {
            #[cfg(target_os = "linux")]
            linux_backend: display::find()?,
            ..Platform::default()
        }))
    }

    /// Shows `app` until it quits.
    pub fn show(self, app: App, is_muted: bool) {
        let conf = macroquad::conf::Conf {
            miniquad_conf: Conf {
                window_title: "Gremlins".into(),
                window_width: SCREEN.width,
                window_height: SCREEN.height,
                fullscreen: app.context.save.options().full_screen,
                platform: self.0,
                // A page sets its canvas's size itself, and the screen's real pixels keep it sharp.
                high_dpi: cfg!(target_arch = "wasm32"),
                ..Conf::default()
            },
            draw_call_vertex_capacity: 4 * SQUARES_PER_CALL + 1,
            draw_call_index_capacity: 6 * SQUARES_PER_CALL + 1,
            ..Default::default()
        };
        macroquad::Window::from_config(conf, window::run(app, host::Host::new(), is_muted));
    }
}
