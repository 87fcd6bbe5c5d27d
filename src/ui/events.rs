//! What the window tells a screen, in the order that it happened.

use crate::world::{Direction, Point};

/// A key, named by its position on the keyboard. The character that it types arrives separately, as
/// `Typed` or `Shortcut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UiKey {
    Arrow(Direction),
    /// The key where a US keyboard has this lower-case letter, digit, sign or space.
    Character(char),
    /// F1 to F12.
    Function(u8),
    Escape,
    Enter,
    Tab,
    Shift,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    /// Any other key, by miniquad's number for it.
    Other(u16),
}

impl UiKey {
    /// The direction of an arrow key, or of W, A, S or D.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Arrow(direction) => Some(direction),
            Self::Character('a') => Some(Direction::Left),
            Self::Character('d') => Some(Direction::Right),
            Self::Character('w') => Some(Direction::Up),
            Self::Character('s') => Some(Direction::Down),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mouse {
    Left,
    Right,
}

/// Points are in the game's own pixels, and may lie outside the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UiEvent {
    KeyDown(UiKey),
    /// The keyboard's auto-repeat of a key that is still down.
    KeyRepeat(UiKey),
    KeyUp(UiKey),
    /// A character, as the keyboard's layout gives it. It comes before its key's `KeyDown`, so a
    /// box that a key opens does not get that key's character.
    Typed(char),
    /// One character of the clipboard's text. They follow `Shortcut('v')`.
    Pasted(char),
    /// A key with Ctrl or Command: its letter, or its position if that letter is not Latin.
    /// It is in upper case if Shift is down too.
    Shortcut(char),
    PointerMoved(Point),
    MouseDown(Mouse, Point),
    MouseUp(Mouse, Point),
    /// Up or down, by one notch of a wheel or as far on a trackpad.
    Wheel(Direction),
    /// Two fingers have dragged the map this far.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), allow(dead_code))]
    Dragged(Point),
    FocusLost,
    CloseRequested,
}

impl UiEvent {
    /// The key of a first press or of a repeat.
    pub fn repeating_key(self) -> Option<UiKey> {
        if let Self::KeyDown(button) | Self::KeyRepeat(button) = self { Some(button) } else { None }
    }
}

impl From<UiKey> for UiEvent {
    fn from(key: UiKey) -> Self {
        Self::KeyDown(key)
    }
}
