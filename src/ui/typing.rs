//! Typing in one line of text.

use super::{Ui, UiEvent, UiKey, looks};
use crate::draw::colours::{self, TEXT};
use crate::draw::{GLYPH, Rect};
use crate::world::Direction;

/// The limit on a line, in characters.
const LONGEST_LINE: usize = 500;

#[derive(Clone)]
pub(crate) struct TextInput {
    pub text: String,
    /// How many characters come before the caret.
    caret: usize,
    /// Until a key is pressed the whole text is selected, and typing replaces it.
    is_selected: bool,
}

impl TextInput {
    pub fn selected(text: String) -> Self {
        Self { is_selected: true, ..Self::at_end(text) }
    }

    pub fn at_end(text: String) -> Self {
        Self { caret: text.chars().count(), text, is_selected: false }
    }

    /// An error says why a character was left out.
    pub fn edit(&mut self, event: UiEvent) -> Result<(), String> {
        let length = self.text.chars().count();
        match (event, event.repeating_key()) {
            (UiEvent::Typed(character) | UiEvent::Pasted(character), _) => {
                if self.is_selected {
                    *self = Self::at_end(String::new());
                } else if length >= LONGEST_LINE {
                    return Err(format!("A value has at most {LONGEST_LINE} characters."));
                }
                self.text.insert(self.byte_offset(), character);
                self.caret += 1;
            }
            (_, Some(UiKey::Backspace | UiKey::Delete)) if self.is_selected => {
                *self = Self::at_end(String::new());
            }
            (_, Some(UiKey::Backspace)) if self.caret > 0 => {
                self.caret -= 1;
                self.text.remove(self.byte_offset());
            }
            (_, Some(UiKey::Delete)) if self.caret < length => {
                self.text.remove(self.byte_offset());
            }
            (_, Some(UiKey::Arrow(Direction::Left))) => self.caret = self.caret.saturating_sub(1),
            (_, Some(UiKey::Arrow(Direction::Right))) => self.caret = length.min(self.caret + 1),
            (_, Some(UiKey::Home | UiKey::Arrow(Direction::Up))) => self.caret = 0,
            (_, Some(UiKey::End | UiKey::Arrow(Direction::Down))) => self.caret = length,
            _ => return Ok(()),
        }
        self.is_selected = false;
        Ok(())
    }

    fn byte_offset(&self) -> usize {
        self.text.chars().take(self.caret).map(char::len_utf8).sum()
    }
}

impl Ui<'_> {
    /// The box that the player is typing in. A long text scrolls, so that the caret stays in view.
    /// The screen must pass its events on to `input`.
    pub fn text_box(&mut self, area: Rect, input: &TextInput) {
        let columns = (area.width / GLYPH.x - 3) as usize;
        let first = input.caret.saturating_sub(columns);
        let shown: String = input.text.chars().skip(first).take(columns).collect();
        looks::well(self.canvas, area, true);
        if input.is_selected {
            let selection = Rect::new(area.x + 6, area.y + 4, TEXT.width(&shown) + 4, 18);
            self.canvas.rectangle(selection, colours::LIT);
        }
        self.canvas.text(&shown, area.at(8, 7), TEXT);
        let caret_x = area.x + 7 + (input.caret - first) as i32 * GLYPH.x;
        self.canvas.rectangle(Rect::new(caret_x, area.y + 4, 2, 18), colours::GOLD);
        self.layout.text_box = Some(area);
        self.layout.typed_text = Some(input.text.clone());
        self.layout.keyboard = super::KeyboardMode::Direct;
        self.layout.uses_paste = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use UiEvent::{KeyDown, KeyRepeat, Pasted, Typed};

    const LEFT: UiEvent = KeyDown(UiKey::Arrow(Direction::Left));
    const RIGHT: UiEvent = KeyRepeat(UiKey::Arrow(Direction::Right));
    const HOME: UiEvent = KeyDown(UiKey::Home);
    const END: UiEvent = KeyDown(UiKey::End);
    const DELETE: UiEvent = KeyDown(UiKey::Delete);
    const BACKSPACE: UiEvent = KeyDown(UiKey::Backspace);

    /// Each key edits at the caret, by whole characters, and does nothing beyond either end.
    #[test]
    fn keys_edit_at_the_caret() {
        let cases: [(&[UiEvent], &str); 8] = [
            (&[KeyDown(UiKey::Shift), Typed('x'), Typed('y')], "xy"),
            (&[Pasted('x'), Pasted('y')], "xy"),
            (&[DELETE, LEFT, BACKSPACE], ""),
            (&[LEFT, Typed('x')], "жéx€"),
            (&[LEFT, BACKSPACE], "ж€"),
            (&[HOME, LEFT, BACKSPACE, DELETE], "é€"),
            (&[HOME, RIGHT, Pasted('x')], "жxé€"),
            (&[HOME, END, RIGHT, DELETE, Typed('x')], "жé€x"),
        ];
        for (events, expected) in cases {
            let mut input = TextInput::selected("жé€".into());
            for &event in events {
                input.edit(event).unwrap();
            }
            assert_eq!(input.text, expected, "{events:?}");
        }
    }

    /// A full line takes no more, and says so.
    #[test]
    fn a_full_line_says_so() {
        let mut input = TextInput::selected("ж".repeat(LONGEST_LINE - 1));
        input.edit(HOME).unwrap();
        input.edit(Typed('a')).unwrap();
        assert!(input.edit(Pasted('b')).unwrap_err().contains("500"));
        assert!(input.text.starts_with("aж"));
    }
}
