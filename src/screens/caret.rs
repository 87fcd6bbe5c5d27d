//! Typing in one line of text.

use super::{Button, UiEvent};
use crate::world::Direction;

/// In characters.
const LONGEST_LINE: usize = 500;

pub(super) struct Caret {
    /// How many characters stand before it.
    pub column: usize,
    /// Until a key is pressed the whole text is selected, and typing replaces it.
    pub selects_all: bool,
}

impl Caret {
    pub fn selecting(text: &str) -> Self {
        Self { column: text.chars().count(), selects_all: true }
    }

    pub fn after(text: &str) -> Self {
        Self { selects_all: false, ..Self::selecting(text) }
    }

    /// Does to `text` what the event asks. An error says why a character was left out.
    pub fn edit(&mut self, text: &mut String, event: UiEvent) -> Result<(), String> {
        let length = text.chars().count();
        match (event, event.repeating_key()) {
            (UiEvent::Typed(character) | UiEvent::Pasted(character), _) => {
                if self.selects_all {
                    self.clear(text);
                } else if length >= LONGEST_LINE {
                    return Err(format!("A value has at most {LONGEST_LINE} characters."));
                }
                text.insert(self.offset_in(text), character);
                self.column += 1;
            }
            (_, Some(Button::Backspace | Button::Delete)) if self.selects_all => self.clear(text),
            (_, Some(Button::Backspace)) if self.column > 0 => {
                self.column -= 1;
                text.remove(self.offset_in(text));
            }
            (_, Some(Button::Delete)) if self.column < length => {
                text.remove(self.offset_in(text));
            }
            (_, Some(Button::Arrow(Direction::Left))) => {
                self.column = self.column.saturating_sub(1)
            }
            (_, Some(Button::Arrow(Direction::Right))) => self.column = length.min(self.column + 1),
            (_, Some(Button::Home | Button::Arrow(Direction::Up))) => self.column = 0,
            (_, Some(Button::End | Button::Arrow(Direction::Down))) => self.column = length,
            _ => return Ok(()),
        }
        self.selects_all = false;
        Ok(())
    }

    fn clear(&mut self, text: &mut String) {
        text.clear();
        self.column = 0;
    }

    /// In bytes.
    fn offset_in(&self, text: &str) -> usize {
        text.chars().take(self.column).map(char::len_utf8).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use UiEvent::{KeyDown, KeyRepeat, Pasted, Typed};

    const LEFT: UiEvent = KeyDown(Button::Arrow(Direction::Left));
    const RIGHT: UiEvent = KeyRepeat(Button::Arrow(Direction::Right));
    const HOME: UiEvent = KeyDown(Button::Home);
    const END: UiEvent = KeyDown(Button::End);
    const DELETE: UiEvent = KeyDown(Button::Delete);
    const BACKSPACE: UiEvent = KeyDown(Button::Backspace);

    /// Each key edits at the caret, by whole characters, and does nothing beyond either end.
    #[test]
    fn keys_edit_at_the_caret() {
        let cases: [(&[UiEvent], &str); 8] = [
            (&[KeyDown(Button::Shift), Typed('x'), Typed('y')], "xy"),
            (&[Pasted('x'), Pasted('y')], "xy"),
            (&[DELETE, LEFT, BACKSPACE], ""),
            (&[LEFT, Typed('x')], "жéx€"),
            (&[LEFT, BACKSPACE], "ж€"),
            (&[HOME, LEFT, BACKSPACE, DELETE], "é€"),
            (&[HOME, RIGHT, Pasted('x')], "жxé€"),
            (&[HOME, END, RIGHT, DELETE, Typed('x')], "жé€x"),
        ];
        for (events, expected) in cases {
            let mut text = String::from("жé€");
            let mut caret = Caret::selecting(&text);
            for &event in events {
                caret.edit(&mut text, event).unwrap();
            }
            assert_eq!(text, expected, "{events:?}");
        }
    }

    /// A full line takes no more, and says so.
    #[test]
    fn a_full_line_says_so() {
        let mut text = "ж".repeat(LONGEST_LINE - 1);
        let mut caret = Caret::selecting(&text);
        caret.edit(&mut text, HOME).unwrap();
        caret.edit(&mut text, Typed('a')).unwrap();
        assert!(caret.edit(&mut text, Pasted('b')).unwrap_err().contains("500"));
        assert!(text.starts_with("aж"));
    }
}
