//! The window, the clock and the keys: the only code that uses macroquad. It knows no rules.

mod atlas;
mod batch;
#[cfg(target_os = "linux")]
mod display;
mod events;
#[cfg(target_os = "linux")]
mod library;
mod pacer;
#[cfg(test)]
mod tests;
mod viewport;
mod window;

use crate::draw::SCREEN;
use crate::screens::Play;
use macroquad::miniquad::conf::{Conf, Platform};
use std::path::PathBuf;
use window::SQUARES_PER_CALL;

/// Shows `play` until its window is closed, or says why no window can open.
pub(crate) fn open_window(play: Play, folder: Option<PathBuf>) -> Result<(), String> {
    let platform = Platform {
        #[cfg(target_os = "linux")]
        linux_backend: display::find()?,
        ..Platform::default()
    };
    let conf = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: "Gremlins".into(),
            window_width: SCREEN.width,
            window_height: SCREEN.height,
            platform,
            ..Conf::default()
        },
        draw_call_vertex_capacity: 4 * SQUARES_PER_CALL + 1,
        draw_call_index_capacity: 6 * SQUARES_PER_CALL + 1,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, window::run(play, folder));
    Ok(())
}
