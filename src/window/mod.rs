//! The window, through macroquad: its events, its canvas and its speaker. `desktop.rs` and `web.rs`
//! hold what differs between a desktop and a web page.
//!
//! What has been tested on each platform, always with software GL:
//!
//! - X11, under Xvfb. Sound is captured from ALSA to a file. The keyboard layouts are US, Dvorak,
//!   French, German, Russian, Greek and Hebrew.
//! - Wayland, under weston: keys, mouse, menus and the editor, with US, French and German layouts.
//!   Dropping a file is known only from miniquad's source.
//! - Windows, under Wine: the same as Wayland, and full screen, sound, the clipboard, dropped
//!   files and Ctrl+C. Its recordings verify on Linux.
//! - The web: only the US layout.
//! - macOS: nothing. Its clipboard uses `pbcopy` and `pbpaste`.
//! - Losing and finding a sound device: only with a simulated device.
//!
//! A failed test under Wine or weston leaves a screenshot in `target/tmp/`.
//!
//! Smaller differences:
//!
//! - On Wayland, miniquad does not report a key's position, so all keys work by letter.
//! - On Linux, a drop works only if the file manager offers a plain path.
//! - On Linux, the game outlives its terminal under `nohup`.
//! - On X11, a held mouse button counts as released when the pointer leaves the window.
//! - On Windows, the input method is off.
//! - Only X11 lets the menu wait for events. Elsewhere it redraws about 15 times a second, or with
//!   the display in a browser.
//!
//! Everywhere, the game pauses and saves when its window is minimised or loses the focus. It says
//! "Copied" only when the system has taken the text.

mod atlas;
#[cfg(any(test, target_arch = "wasm32"))]
mod camera;
#[cfg(test)]
mod event_tests;
mod events;
#[cfg(test)]
mod every_screen_tests;
mod frame;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod icon;
#[cfg(not(target_arch = "wasm32"))]
mod pacer;
#[cfg(any(test, target_arch = "wasm32"))]
mod page;
mod renderer;
#[cfg_attr(target_arch = "wasm32", path = "speaker_web.rs")]
mod speaker;
#[cfg(test)]
mod tests;
#[cfg(any(test, target_arch = "wasm32"))]
mod touch;
#[cfg(test)]
mod touch_tests;
#[cfg(any(test, target_arch = "wasm32"))]
mod verdict;
mod viewport;

use crate::app::App;
use crate::assets::sprite::Art;
use crate::draw::{Canvas, SCREEN};
use crate::platform::system::{Backend, System};
use crate::ui::{Mouse, UiEvent};
use atlas::Atlas;
use events::Events;
use host::Host;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{
    clear_input_queue, get_dropped_files, is_mouse_button_down, is_quit_requested, prevent_quit,
};
use macroquad::miniquad::MouseButton;
use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};
use macroquad::miniquad::window::screen_size;
use renderer::{QUADS_PER_CALL, Renderer};
use speaker::Speaker;
use std::path::Path;
use std::time::Duration;

pub(crate) struct Window {
    host: Host,
    events: Events,
    /// macroquad's number for our copy of its events.
    subscriber: usize,
    renderer: Renderer,
    speaker: Option<Speaker>,
    /// The pictures that the renderer has.
    art: Art,
    is_full_screen: bool,
    /// Whether this frame began at rest and has had no events.
    is_idle: bool,
}

impl Window {
    fn open(app: &App, mut host: Host, system: System, is_muted: bool) -> Self {
        host.note_window_open();
        prevent_quit();
        let mut events = Events::new(viewport::fit(screen_size()));
        events.system = system;
        let art = app.art();
        let renderer = Renderer::new(Atlas::new(&art).print_warnings());
        // The time that opening took is not played.
        host.time_since_last_frame();
        Self {
            host,
            events,
            subscriber: register_input_subscriber(),
            renderer,
            speaker: (!is_muted).then(Speaker::open),
            art,
            is_full_screen: app.context.store.options().full_screen,
            is_idle: false,
        }
    }

    pub fn time_since_last_frame(&mut self) -> Duration {
        self.host.time_since_last_frame()
    }

    /// Passes on the keys, the mouse, and whatever was pasted or dropped since the last frame.
    pub fn send_events_to(&mut self, app: &mut App) {
        let events = &mut self.events;
        events.view = self.host.view(screen_size());
        repeat_all_miniquad_input(events, self.subscriber);
        // macroquad keeps every typed character until it is asked to forget them.
        clear_input_queue();
        // On X11 a release outside the window is not reported. macroquad counts leaving as one.
        events.release_mouse(|button| !is_down(button));
        #[cfg(windows)]
        self.host.capture_pointer(!events.held_mouse.is_empty());
        if is_quit_requested() {
            events.list.push(UiEvent::CloseRequested);
        }
        let code = self.take_pasted_code(app);
        self.is_idle = app.is_at_rest() && self.events.list.is_empty();
        for event in self.events.list.drain(..) {
            app.handle_from_window(event);
        }
        if let Some(code) = code {
            app.receive(Path::new(""), code.as_bytes());
        }
        for file in get_dropped_files() {
            app.receive(&file.path.unwrap_or_default(), &file.bytes.unwrap_or_default());
        }
        self.host.exchange(app);
    }

    /// Ctrl+V opens a copied code. Any other text is for the screen.
    fn take_pasted_code(&mut self, app: &mut App) -> Option<String> {
        app.context.pasted = None;
        let events = &mut self.events;
        if !events.list.contains(&UiEvent::Shortcut('v')) {
            return None;
        }
        // On X11, keys that come while the clipboard is being read are lost. So play stops.
        if app.speed() > 0.0 {
            events.list.insert(0, UiEvent::FocusLost);
        }
        let text = self.host.clipboard();
        if text.as_ref().is_some_and(|text| app.opens_paste(text)) {
            events.list.retain(|&event| event != UiEvent::Shortcut('v'));
            return text;
        }
        if app.layout().typed_text.is_some() {
            events.paste(|| text);
        } else {
            app.context.pasted = text;
        }
        None
    }

    /// The canvas for this frame, with the pictures that the app needs now.
    pub fn canvas_for(&mut self, app: &App) -> &mut dyn Canvas {
        let art = app.art();
        if art != self.art {
            self.renderer.change_atlas(Atlas::new(&art).print_warnings());
            self.art = art;
        }
        &mut self.renderer.frame
    }

    /// Shows what was drawn, plays the frame's sounds, and waits until the next frame is due.
    pub async fn show_frame(&mut self, app: &mut App) {
        if self.is_full_screen != app.context.store.options().full_screen {
            self.is_full_screen = !self.is_full_screen;
            self.host.set_full_screen(self.is_full_screen);
        }
        let sounds = std::mem::take(&mut app.context.feedback.sounds);
        if let Some(speaker) = &mut self.speaker {
            speaker.play(sounds, app.volumes());
        }
        self.host.draw(&mut self.renderer.frame);
        self.renderer.show(self.host.view(screen_size()));
        // An idle frame is the same as the one before it, so nobody sees the longer wait.
        self.host.wait(self.is_idle && app.is_at_rest() && !app.has_quit);
        macroquad::window::next_frame().await;
    }

    pub fn close(&self, app: &App) {
        self.host.finish(app);
    }
}

fn is_down(button: Mouse) -> bool {
    is_mouse_button_down(match button {
        Mouse::Left => MouseButton::Left,
        Mouse::Right => MouseButton::Right,
    })
}

/// Proof that a window can open.
pub(crate) struct Display(System);

impl Display {
    /// An error says why there is none.
    pub fn find() -> Result<Self, String> {
        System::find().map(Self)
    }

    /// Opens the window, and hands it to the loop.
    pub fn open<F: Future<Output = ()>>(
        self,
        app: App,
        is_muted: bool,
        run: impl FnOnce(App, Window) -> F + 'static,
    ) {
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
                fullscreen: !app.context.device.is_web_page
                    && app.context.store.options().full_screen,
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
            draw_call_vertex_capacity: 4 * QUADS_PER_CALL + 1,
            draw_call_index_capacity: 6 * QUADS_PER_CALL + 1,
            ..Default::default()
        };
        let host = Host::new(self.0.backend);
        macroquad::Window::from_config(conf, async move {
            let window = Window::open(&app, host, self.0, is_muted);
            run(app, window).await;
        });
    }
}
