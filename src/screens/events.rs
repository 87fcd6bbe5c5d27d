//! What the window tells a screen, in the order that it happened.

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Arrow(crate::world::Direction),
    /// A letter in lower case, a digit, a sign or the space bar.
    Character(char),
    Escape,
    /// Any other, by the platform's number for it.
    Other(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UiEvent {
    /// Comes again and again while the key is held.
    KeyDown(Button),
    KeyUp(Button),
    FocusLost,
}
