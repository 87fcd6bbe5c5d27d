//! Each window system's way of reporting things, played into `Events`.

use super::events::Events;
use super::viewport;
use crate::platform::keymap::{Keymap, PhysicalKey};
use crate::platform::system::{Backend, System};
use crate::ui::UiEvent::*;
use crate::ui::{Mouse, UiKey};
use crate::world::{Direction, Point};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

const PLAIN: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const CTRL: KeyMods = KeyMods { ctrl: true, ..PLAIN };
const COMMAND: KeyMods = KeyMods { logo: true, ..PLAIN };
const ALL: [Backend; 5] =
    [Backend::X11, Backend::Wayland, Backend::Windows, Backend::MacOs, Backend::Web];
// X11's numbers for the keys that a US keyboard calls so.
const Q: usize = 24;
const W: usize = 25;
const A: usize = 38;
const Z: usize = 52;
const ENTER: usize = 36;

fn on(backend: Backend) -> Events {
    let mut events = Events::new(viewport::fit((720.0, 720.0)));
    events.system = System::plain(backend);
    events
}

fn on_x11(keymap: fn() -> Keymap) -> Events {
    let mut events = on(Backend::X11);
    events.system.keymap = keymap;
    events
}

/// Keys by their numbers and what they type, of which one is down.
fn keymap(keys: &[(usize, &str)], down: usize) -> Keymap {
    let key = |&(number, typed): &(usize, &str)| {
        let characters: Vec<_> = typed.chars().collect();
        PhysicalKey { number, keysym: characters[0] as u32, characters, is_down: number == down }
    };
    Keymap(keys.iter().map(key).collect())
}

fn russian() -> Keymap {
    keymap(&[(W, "цЦ"), (A, "фФ"), (Z, "яЯ")], W)
}

fn french() -> Keymap {
    keymap(&[(Q, "aA"), (W, "zZ"), (A, "qQ"), (Z, "wW")], 0)
}

impl Events {
    /// A key and its character, in the system's own order.
    fn strike(&mut self, code: KeyCode, character: char, modifiers: KeyMods) -> &mut Self {
        if self.system.backend == Backend::X11 {
            self.char_event(character, modifiers, false);
            self.key_down_event(code, modifiers, false);
        } else {
            self.key_down_event(code, modifiers, false);
            self.char_event(character, modifiers, false);
        }
        self
    }
}

/// The key in W's place is W, whatever it types and whatever miniquad calls it.
#[test]
fn a_key_has_its_place_and_its_letter() {
    for (mut events, code, letter) in [
        (on_x11(russian), KeyCode::Unknown, 'ц'),
        (on_x11(russian), KeyCode::Unknown, 'Ц'),
        (on_x11(french), KeyCode::Z, 'z'),
        (on(Backend::Windows), KeyCode::W, 'ц'),
        (on(Backend::Web), KeyCode::W, 'z'),
    ] {
        events.strike(code, letter, PLAIN);
        assert_eq!(events.list, [Typed(letter), KeyDown(UiKey::Character('w'))]);
    }
}

/// Ctrl+Z is the key that types Z, or the one in Z's place on a layout that has no Z.
#[test]
fn a_shortcut_goes_by_its_letter() {
    for (mut events, code, character, modifiers) in [
        (on_x11(russian), KeyCode::Unknown, 'я', CTRL),
        (on_x11(french), KeyCode::Z, 'z', CTRL),
        (on(Backend::Wayland), KeyCode::Z, 'z', CTRL),
        (on(Backend::Windows), KeyCode::Y, '\u{1A}', CTRL),
        (on(Backend::Windows), KeyCode::Slash, '\u{1A}', CTRL),
        (on(Backend::MacOs), KeyCode::W, 'z', COMMAND),
        (on(Backend::MacOs), KeyCode::Z, 'я', COMMAND),
    ] {
        assert_eq!(events.strike(code, character, modifiers).list, [Shortcut('z')], "{code:?}");
    }
}

/// Of two held keys that miniquad cannot tell apart, the one that is up is released.
#[test]
fn nameless_keys_are_released_one_by_one() {
    let mut events = on_x11(russian);
    events.strike(KeyCode::Unknown, 'ц', PLAIN).strike(KeyCode::Unknown, 'ф', PLAIN).list.clear();
    events.key_up_event(KeyCode::Unknown, PLAIN);
    assert_eq!(events.list, [KeyUp(UiKey::Character('a'))]);
}

/// On every system a character comes before its key, so the box that Space opens gets no space.
#[test]
fn a_character_comes_before_its_key() {
    for backend in ALL {
        let mut events = on(backend);
        events.strike(KeyCode::Space, ' ', PLAIN).strike(KeyCode::B, 'b', PLAIN);
        let [space, b] = [' ', 'b'].map(|place| KeyDown(UiKey::Character(place)));
        assert_eq!(events.list, [Typed(' '), space, Typed('b'), b], "{backend:?}");
    }
}

/// A key that stays down while the focus goes and comes back is not pressed a second time.
#[test]
fn a_key_held_through_a_loss_of_focus_only_repeats() {
    let enter_is_down = || keymap(&[(ENTER, "\u{FF0D}")], ENTER);
    for mut events in [on_x11(enter_is_down), on(Backend::Windows)] {
        events.key_down_event(KeyCode::Enter, PLAIN, false);
        events.window_minimized_event();
        events.window_restored_event();
        events.key_down_event(KeyCode::Enter, PLAIN, true);
        assert_eq!(events.list.last(), Some(&KeyRepeat(UiKey::Enter)));
    }
}

/// A window that still has the focus, as a moved one on macOS does, has not lost it.
#[test]
fn a_move_is_no_loss_of_focus() {
    let mut events = on(Backend::MacOs);
    events.system.still_has_focus = || true;
    events.window_minimized_event();
    assert_eq!(events.list, []);
}

/// A button whose release never comes is let go of once, where the pointer was last seen.
#[test]
fn a_lost_release_is_made_up() {
    let ways: [fn(&mut Events); 3] = [
        |events| events.release_mouse(|_| true),
        |events| events.mouse_button_up_event(MouseButton::Unknown, 0.0, 0.0),
        |events| events.window_minimized_event(),
    ];
    for lose in ways {
        let mut events = on(Backend::X11);
        events.mouse_button_down_event(MouseButton::Right, 5.0, 6.0);
        lose(&mut events);
        lose(&mut events);
        events.list.retain(|&event| event != FocusLost);
        assert_eq!(events.list[1..], [MouseUp(Mouse::Right, Point::new(5, 6))]);
    }
}

/// macroquad reports a touch as the mouse and then as itself. That is one click.
#[test]
fn a_touch_is_one_click() {
    let mut events = on(Backend::Web);
    events.mouse_button_down_event(MouseButton::Left, 5.0, 6.0);
    events.touch_event(TouchPhase::Started, 0, 5.0, 6.0);
    assert_eq!(events.list, [MouseDown(Mouse::Left, Point::new(5, 6))]);
}

/// Three notches' worth of scrolling is three rows, in however many pieces it comes.
#[test]
fn scrolling_is_in_proportion() {
    for (backend, notch) in ALL.into_iter().zip([1, 10, 120, 10, 100]) {
        for piece in [1, notch] {
            let mut events = on(backend);
            for _ in 0..3 * notch / piece {
                events.mouse_wheel_event(0.0, -piece as f32);
            }
            assert_eq!(events.list, [Wheel(Direction::Down); 3], "{backend:?} by {piece}");
        }
    }
}

/// On Wayland a notch is one row, also where the compositor makes it longer.
#[test]
fn a_long_notch_is_one_row() {
    let mut events = on(Backend::Wayland);
    events.mouse_wheel_event(0.0, 15.0);
    events.mouse_wheel_event(0.0, 15.0);
    assert_eq!(events.list, [Wheel(Direction::Up); 2]);
}

/// Ctrl+V brings the clipboard as one line of limited length. Nothing else reads the clipboard.
#[test]
fn pasting_brings_one_line() {
    let mut events = on(Backend::X11);
    events.strike(KeyCode::S, 's', CTRL).paste(|| panic!("nobody asked"));
    events.strike(KeyCode::V, 'v', CTRL).strike(KeyCode::Enter, '\r', PLAIN);
    events.paste(|| Some("é\n\u{7}b\n".into()));
    assert_eq!(events.list[2..], [Pasted('é'), Pasted(' '), Pasted('b'), KeyDown(UiKey::Enter)]);
    events.list.clear();
    events.strike(KeyCode::V, 'v', CTRL).paste(|| Some("x".repeat(5000)));
    assert_eq!(events.list.len(), 1001);
}
