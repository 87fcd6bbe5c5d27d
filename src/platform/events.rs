//! The platform's input events, in the screens' terms.

use crate::screens::{Button, UiEvent};
use crate::world::Direction;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};

/// Every event of a frame, in order. Polling would miss a tap inside one frame.
#[derive(Default)]
pub(super) struct Events {
    pub list: Vec<UiEvent>,
}

fn button(code: KeyCode) -> Button {
    match code {
        KeyCode::Left => Button::Arrow(Direction::Left),
        KeyCode::Right => Button::Arrow(Direction::Right),
        KeyCode::Up => Button::Arrow(Direction::Up),
        KeyCode::Down => Button::Arrow(Direction::Down),
        KeyCode::Escape => Button::Escape,
        // The codes of printing keys are their ASCII codes.
        _ => match u8::try_from(code as u16) {
            Ok(ascii @ b' '..=b'~') => Button::Character(ascii.to_ascii_lowercase().into()),
            _ => Button::Other(code as u16),
        },
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        self.list.push(UiEvent::KeyDown(button(code)));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.list.push(UiEvent::KeyUp(button(code)));
    }

    /// This is how a loss of focus arrives, with no key-up for what was held.
    fn window_minimized_event(&mut self) {
        self.list.push(UiEvent::FocusLost);
    }
}
