//! What the window tells a screen, in the order that it happened.

use crate::world::{Direction, Point};

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Arrow(Direction),
    /// A letter in lower case, a digit, a sign or the space bar.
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
    /// Any other, by the platform's number for it.
    Other(u16),
}

impl Button {
    /// The way that an arrow, or one of WASD, points.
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
    KeyDown(Button),
    /// The keyboard's auto-repeat of a key that is still down.
    KeyRepeat(Button),
    KeyUp(Button),
    /// A character, as the keyboard's layout gives it.
    Typed(char),
    /// A letter with Ctrl or Command: in upper case with Shift too.
    Shortcut(char),
    PointerMoved(Point),
    MouseDown(Mouse, Point),
    MouseUp(Mouse, Point),
    /// Up or down.
    Wheel(Direction),
    FocusLost,
    CloseRequested,
}

impl UiEvent {
    /// The key, for what should go on happening while it is held.
    pub fn repeating_key(self) -> Option<Button> {
        if let Self::KeyDown(button) | Self::KeyRepeat(button) = self { Some(button) } else { None }
    }
}
