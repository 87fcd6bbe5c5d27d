//! What the window tells a screen, in the order that it happened.

use crate::world::{Direction, Point};

/// A key of the keyboard, by its place. What the layout writes on it comes as `Typed` or `Shortcut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Arrow(Direction),
    /// Where a US keyboard has this lower-case letter, digit, sign or space.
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
    /// A character, as the keyboard's layout gives it. It comes before its key's `KeyDown`, so a
    /// box that a key opens does not get that key's character.
    Typed(char),
    /// One character of the clipboard's text. They follow `Shortcut('v')`.
    Pasted(char),
    /// A key with Ctrl or Command: its letter, or its place if that is not Latin. With Shift too
    /// it is in upper case.
    Shortcut(char),
    PointerMoved(Point),
    /// A row of the list on show, which need not be in view.
    #[cfg_attr(
        not(any(test, target_arch = "wasm32")),
        expect(dead_code, reason = "only a page has touch")
    )]
    RowPointed(usize),
    MouseDown(Mouse, Point),
    MouseUp(Mouse, Point),
    /// Up or down, by one notch of a wheel or as far on a trackpad.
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
