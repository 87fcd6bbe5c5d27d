//! From the keyboard's buttons to the game's keys.

use super::{Button, UiEvent};
use crate::input::{Controls, Input, Key, Keys};

fn key_for(button: Button) -> Key {
    match button {
        Button::Character(' ') => Key::Fire,
        // Letters cannot be told apart on some keyboard layouts, so each has a key that always works.
        Button::Character('f') | Button::Enter => Key::Frost,
        _ => button.direction().map_or(Key::Any, Key::towards),
    }
}

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<Button>,
    controls: Controls,
}

impl Keyboard {
    pub fn handle(&mut self, event: UiEvent) {
        match event {
            UiEvent::KeyDown(button) => {
                self.held.push(button);
                self.controls.press(key_for(button));
            }
            // A direction held through a pause, whose press went to the menu.
            UiEvent::KeyRepeat(button) if button.direction().is_some() && !self.is_held(button) => {
                self.handle(UiEvent::KeyDown(button));
            }
            UiEvent::KeyUp(button) => {
                self.held.retain(|&held| held != button);
                // Two buttons can mean one key, which is down until both are up.
                if self.held.iter().all(|&held| key_for(held) != key_for(button)) {
                    self.controls.release(key_for(button));
                }
            }
            _ => {}
        }
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    pub fn is_idle(&self) -> bool {
        self.controls.is_idle()
    }

    pub fn tap(&mut self, key: Key) {
        self.controls.press(key);
        self.controls.release(key);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.controls.hold(Keys::NONE);
    }

    pub fn take(&mut self) -> Input {
        self.controls.take()
    }
}
