//! The window, the clock, the keys and the speaker: the only code that uses macroquad. It knows no
//! rules.

mod atlas;
#[cfg(any(target_arch = "wasm32", test))]
mod camera;
#[cfg(test)]
mod event_tests;
mod events;
mod frame;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod icon;
#[cfg(not(target_arch = "wasm32"))]
mod pacer;
#[cfg(any(target_arch = "wasm32", test))]
mod page;
mod renderer;
mod saved_data;
#[cfg_attr(target_arch = "wasm32", path = "speaker_web.rs")]
mod speaker;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "wasm32", test))]
mod touch;
#[cfg(test)]
mod touch_tests;
mod viewport;
mod window;

pub(crate) use saved_data::context;

use crate::draw::SCREEN;
use crate::platform::system::{Backend, System};
use crate::screens::App;
use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};
use renderer::SQUARES_PER_CALL;

/// Proof that a window can open.
pub(crate) struct Display(System);

impl Display {
    /// An error says why there is none.
    pub fn find() -> Result<Self, String> {
        System::find().map(Self)
    }

    /// Shows `app` until it quits.
    pub fn show(self, app: App, is_muted: bool) {
        let linux_backend = match self.0.backend {
            Backend::Wayland => LinuxBackend::WaylandOnly,
            _ => LinuxBackend::X11Only,
        };
        let conf = macroquad::conf::Conf {
            miniquad_conf: Conf {
                window_title: "Gremlins".into(),
                window_width: SCREEN.width,
                window_height: SCREEN.height,
                // A browser gives full screen only just after a key or a touch.
                fullscreen: app.context.is_desktop && app.context.store.options().full_screen,
                #[cfg(not(target_arch = "wasm32"))]
                icon: icon::gremlin(),
                platform: Platform {
                    linux_backend,
                    linux_wm_class: "gremlins",
                    ..Platform::default()
                },
                // A page sets its canvas's size itself, and the screen's real pixels keep it sharp.
                high_dpi: cfg!(target_arch = "wasm32"),
                // On Wayland the default of 1 gives a multisampled window, which software GL cannot
                // copy a picture into.
                sample_count: 0,
                ..Conf::default()
            },
            draw_call_vertex_capacity: 4 * SQUARES_PER_CALL + 1,
            draw_call_index_capacity: 6 * SQUARES_PER_CALL + 1,
            ..Default::default()
        };
        let host = host::Host::new(self.0.backend);
        macroquad::Window::from_config(conf, window::run(app, host, self.0, is_muted));
    }
}
