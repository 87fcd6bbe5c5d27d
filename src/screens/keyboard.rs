//! From the keyboard's buttons to the game's keys.

use super::{Button, UiEvent};
use crate::input::{Controls, Input, Key, Keys};

fn key_for(button: Button) -> Key {
    match button {
        Button::Arrow(direction) => Key::towards(direction),
        Button::Character(' ') => Key::Fire,
        Button::Character('f') => Key::Frost,
        _ => Key::Any,
    }
}

/// Keeps its own list of what is held: the platform's "repeat" flag is wrong after a loss of focus.
#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<Button>,
    controls: Controls,
}

impl Keyboard {
    pub fn handle(&mut self, event: UiEvent) {
        match event {
            UiEvent::KeyDown(button) if !self.held.contains(&button) => {
                self.held.push(button);
                self.controls.press(key_for(button));
            }
            UiEvent::KeyUp(button) => {
                self.held.retain(|&held| held != button);
                if self.held.iter().all(|&held| key_for(held) != key_for(button)) {
                    self.controls.release(key_for(button));
                }
            }
            UiEvent::FocusLost => {
                self.held.clear();
                self.controls.hold(Keys::NONE);
            }
            _ => {}
        }
    }

    pub fn take(&mut self) -> Input {
        self.controls.take()
    }
}
