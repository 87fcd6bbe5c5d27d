//! The platform's input events, in the screens' terms.

use super::viewport;
use crate::draw::Rect;
use crate::screens::{Button, Mouse, UiEvent};
use crate::world::Direction;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

/// Every event of a frame, in order. Polling would miss a tap inside one frame.
pub(super) struct Events {
    pub list: Vec<UiEvent>,
    /// Where the game is in the window.
    pub view: Rect,
    /// Our own list, because the platform's "repeat" flag is wrong after a loss of focus.
    held: Vec<Button>,
    has_had_keys: bool,
}

impl Events {
    pub fn new(view: Rect) -> Self {
        Self { list: Vec::new(), view, held: Vec::new(), has_had_keys: false }
    }
}

fn button(code: KeyCode) -> Button {
    const F1: u16 = KeyCode::F1 as u16;
    const F12: u16 = KeyCode::F12 as u16;
    match (code, code as u16) {
        (KeyCode::Left, _) => Button::Arrow(Direction::Left),
        (KeyCode::Right, _) => Button::Arrow(Direction::Right),
        (KeyCode::Up, _) => Button::Arrow(Direction::Up),
        (KeyCode::Down, _) => Button::Arrow(Direction::Down),
        (KeyCode::Escape, _) => Button::Escape,
        (KeyCode::Enter | KeyCode::KpEnter, _) => Button::Enter,
        (KeyCode::LeftShift | KeyCode::RightShift, _) => Button::Shift,
        (KeyCode::Tab, _) => Button::Tab,
        (KeyCode::Backspace, _) => Button::Backspace,
        (KeyCode::Delete, _) => Button::Delete,
        (KeyCode::Home, _) => Button::Home,
        (KeyCode::End, _) => Button::End,
        (KeyCode::PageUp, _) => Button::PageUp,
        (KeyCode::PageDown, _) => Button::PageDown,
        (_, number @ F1..=F12) => Button::Function((number - F1 + 1) as u8),
        // The codes of printing keys are their ASCII codes.
        (_, ascii @ 0x20..=0x7E) => Button::Character((ascii as u8).to_ascii_lowercase().into()),
        (_, number) => Button::Other(number),
    }
}

/// Ctrl with Alt is how Windows reports AltGr, which types characters.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

fn mouse(button: MouseButton) -> Option<Mouse> {
    match button {
        MouseButton::Left => Some(Mouse::Left),
        MouseButton::Right => Some(Mouse::Right),
        _ => None,
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _: bool) {
        let button = button(code);
        self.has_had_keys = true;
        // Asked of this event, because a quick Ctrl+S can begin and end inside one frame.
        if let (Button::Character(letter @ 'a'..='z'), true) = (button, is_command(modifiers)) {
            let letter = if modifiers.shift { letter.to_ascii_uppercase() } else { letter };
            return self.list.push(UiEvent::Shortcut(letter));
        }
        if self.held.contains(&button) {
            self.list.push(UiEvent::KeyRepeat(button));
        } else {
            self.held.push(button);
            self.list.push(UiEvent::KeyDown(button));
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // macOS gives function keys characters from the private use area.
        let is_text = !character.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&character);
        self.list.extend((is_text && !is_command(modifiers)).then_some(UiEvent::Typed(character)));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.held.retain(|&held| held != button(code));
        self.list.push(UiEvent::KeyUp(button(code)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.list.push(UiEvent::PointerMoved(viewport::to_game(self.view, x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let at = viewport::to_game(self.view, x, y);
        self.list.extend(mouse(button).map(|button| UiEvent::MouseDown(button, at)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let at = viewport::to_game(self.view, x, y);
        self.list.extend(mouse(button).map(|button| UiEvent::MouseUp(button, at)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        let way = if y > 0.0 { Direction::Up } else { Direction::Down };
        self.list.extend((y != 0.0).then_some(UiEvent::Wheel(way)));
    }

    /// This is how a loss of focus arrives, with no key-up for what was held.
    fn window_minimized_event(&mut self) {
        self.list.extend(self.held.drain(..).map(UiEvent::KeyUp));
        self.list.push(UiEvent::FocusLost);
    }

    /// X11 may hand a new window the focus as a loss and a gain at once, which is no reason to pause.
    fn window_restored_event(&mut self) {
        if !self.has_had_keys && self.list.last() == Some(&UiEvent::FocusLost) {
            self.list.pop();
        }
    }
}
