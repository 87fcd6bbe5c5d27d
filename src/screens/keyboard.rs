//! From the keyboard's and the mouse's buttons to the game's keys.

use super::{Button, Mouse, UiEvent};
use crate::input::{Controls, Input, Key, Keys};
use crate::world::{Point, TILE, World};

/// Something that the player holds down.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Button(Button),
    Mouse(Mouse),
}

impl Held {
    /// Letters cannot be told apart on some keyboard layouts, so each key has one that is no letter.
    fn key(self) -> Key {
        match self {
            Self::Button(Button::Character(' ')) | Self::Mouse(Mouse::Left) => Key::Fire,
            Self::Button(Button::Character('f') | Button::Enter) => Key::Frost,
            Self::Button(Button::Character('e') | Button::Shift) | Self::Mouse(Mouse::Right) => {
                Key::Dash
            }
            Self::Button(button) => button.direction().map_or(Key::Any, Key::towards),
        }
    }
}

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<Held>,
    controls: Controls,
    pointer: Point,
    /// Whether a mouse button has gone down since the last tick.
    has_clicked: bool,
}

impl Keyboard {
    pub fn handle(&mut self, event: UiEvent, world: &World) {
        match event {
            UiEvent::KeyDown(button) => self.press(Held::Button(button)),
            // A direction held through a pause, whose press went to the menu.
            UiEvent::KeyRepeat(button) if button.direction().is_some() && !self.is_held(button) => {
                self.press(Held::Button(button))
            }
            UiEvent::KeyUp(button) => self.release(Held::Button(button)),
            UiEvent::PointerMoved(at) => self.pointer = at,
            UiEvent::MouseDown(button, at) if world.level.rules.has_mouse_aim => {
                (self.pointer, self.has_clicked) = (at, true);
                self.press(Held::Mouse(button));
            }
            UiEvent::MouseUp(button, _) => self.release(Held::Mouse(button)),
            _ => {}
        }
    }

    fn press(&mut self, held: Held) {
        self.held.push(held);
        self.controls.press(held.key());
    }

    /// Two buttons can mean one key, which is down until both are up.
    fn release(&mut self, released: Held) {
        self.held.retain(|&held| held != released);
        if self.held.iter().all(|held| held.key() != released.key()) {
            self.controls.release(released.key());
        }
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&Held::Button(button))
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

    /// While a mouse button is down the pointer becomes an aim key. The world never sees a pointer,
    /// so a recording needs none.
    pub fn take(&mut self, world: &World) -> Input {
        let mut input = self.controls.take();
        if std::mem::take(&mut self.has_clicked)
            || self.held.iter().any(|held| matches!(held, Held::Mouse(_)))
        {
            let middle = world.wizard.position + Point::new(TILE / 2, TILE / 2);
            input.held = input.held.with(Key::aiming(middle.way_to(self.pointer)));
        }
        input
    }
}
