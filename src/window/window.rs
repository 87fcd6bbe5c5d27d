//! The one loop: events in, time on, a frame and its sounds out.

use super::atlas::Atlas;
use super::events::Events;
use super::host::Host;
use super::renderer::Renderer;
use super::speaker::Speaker;
use super::viewport;
use crate::platform::system::System;
use crate::screens::{App, Mouse, UiEvent};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{
    clear_input_queue, get_dropped_files, is_mouse_button_down, is_quit_requested, prevent_quit,
};
use macroquad::miniquad::MouseButton;
use macroquad::miniquad::window::screen_size;
use macroquad::window::next_frame;
use std::path::Path;

pub(super) async fn run(mut app: App, mut host: Host, system: System, is_muted: bool) {
    #[cfg(not(target_arch = "wasm32"))]
    super::host::note_window_open();
    #[cfg(windows)]
    let mut window = crate::platform::windows::Window::prepare((
        crate::draw::SCREEN.width as f32,
        crate::draw::SCREEN.height as f32,
    ));
    prevent_quit();
    let subscriber = register_input_subscriber();
    let mut events = Events::new(viewport::fit(screen_size()));
    events.system = system;
    let mut speaker = (!is_muted).then(Speaker::open);
    let mut art = app.art();
    let mut renderer = Renderer::new(Atlas::new(&art).tell_warnings());
    let mut is_full_screen = app.context.store.options().full_screen;
    host.time_since_last_frame();
    loop {
        // Time first: what passed at rest must not be played by a game that an event now resumes.
        let elapsed = host.time_since_last_frame();
        let was_at_rest = app.is_at_rest();
        events.view = host.view(screen_size());
        repeat_all_miniquad_input(&mut events, subscriber);
        // macroquad keeps every typed character until it is asked to forget them.
        clear_input_queue();
        // On X11 nobody hears of a release outside the window. macroquad counts leaving as one.
        events.release_mouse(|button| !is_down(button));
        #[cfg(windows)]
        window.hold_pointer(!events.held_mouse.is_empty());
        let mut code = None;
        if events.list.contains(&UiEvent::Shortcut('v')) {
            // On X11, keys that come while the clipboard is being read are lost. So play stops.
            if !was_at_rest {
                events.list.insert(0, UiEvent::FocusLost);
            }
            match host.clipboard() {
                Some(text) if app.opens_paste(&text) => {
                    events.list.retain(|&event| event != UiEvent::Shortcut('v'));
                    code = Some(text);
                }
                text => events.paste(|| text),
            }
        }
        if is_quit_requested() {
            events.list.push(UiEvent::CloseRequested);
        }
        let is_idle = was_at_rest && events.list.is_empty();
        for event in events.list.drain(..) {
            app.handle_own_key(event);
        }
        if let Some(code) = code {
            app.receive(Path::new(""), code.as_bytes());
        }
        for file in get_dropped_files() {
            app.receive(&file.path.unwrap_or_default(), &file.bytes.unwrap_or_default());
        }
        #[cfg(windows)]
        for path in window.dropped_files.try_iter() {
            super::host::open_file(&mut app, &path);
        }
        host.exchange(&mut app);
        if !was_at_rest || app.is_at_rest() {
            app.update(elapsed);
        }
        if app.has_quit {
            return host.finish(&app);
        }

        if art != app.art() {
            art = app.art();
            renderer.change_atlas(Atlas::new(&art).tell_warnings());
        }
        if is_full_screen != app.context.store.options().full_screen {
            is_full_screen = !is_full_screen;
            host.set_full_screen(is_full_screen);
            #[cfg(windows)]
            window.follow_full_screen(is_full_screen);
        }
        let sounds = std::mem::take(&mut app.context.sounds);
        if let Some(speaker) = &mut speaker {
            speaker.play(sounds, app.volumes());
        }
        app.draw(&mut renderer.frame);
        host.draw(&mut renderer.frame);
        renderer.show(host.view(screen_size()));
        // An idle frame is the same as the one on show, so nobody sees it wait.
        host.wait(is_idle && app.is_at_rest() && !app.is_reading_campaigns());
        next_frame().await;
    }
}

fn is_down(button: Mouse) -> bool {
    is_mouse_button_down(match button {
        Mouse::Left => MouseButton::Left,
        Mouse::Right => MouseButton::Right,
    })
}
