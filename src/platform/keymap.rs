//! Finds the physical position of a key, on a system that names keys by their letters.
//!
//! miniquad's `KeyCode` is a position on Windows, macOS and the web. On Linux it is the letter, or
//! `Unknown` for a letter that is not Latin. This module finds the position in X11's own table.

use macroquad::miniquad::KeyCode;

/// The rows of a US keyboard, each with X11's number for its first key.
const ROWS: [(usize, &str); 5] = [
    (10, "1234567890-="),
    (24, "qwertyuiop[]"),
    (38, "asdfghjkl;'`"),
    (51, "\\zxcvbnm,./"),
    (65, " "),
];

pub(crate) struct PhysicalKey {
    pub number: usize,
    /// X11's name for the key, with no modifier, in the first layout. miniquad reports this.
    pub keysym: u32,
    /// What the key types: alone, then with Shift, then in other layouts.
    pub characters: Vec<char>,
    pub is_down: bool,
}

impl PhysicalKey {
    /// The character at this position on a US keyboard.
    pub fn place(&self) -> Option<char> {
        ROWS.iter().find_map(|&(first, row)| row.chars().nth(self.number.checked_sub(first)?))
    }
}

/// The state of the keyboard at one moment. It is empty on systems that cannot report it.
#[derive(Default)]
pub(crate) struct Keymap(pub Vec<PhysicalKey>);

impl Keymap {
    /// Finds the key that was reported as `code` and typed `character`.
    pub fn find(&self, code: KeyCode, character: Option<char>) -> Option<&PhysicalKey> {
        if code != KeyCode::Unknown {
            // A `KeyCode` has the same number as its keysym, except that letters are capitals.
            let keysym = char::from_u32(code as u32)?.to_ascii_lowercase() as u32;
            return self.0.iter().find(|key| key.keysym == keysym);
        }
        let column =
            |key: &PhysicalKey| key.characters.iter().position(|&own| Some(own) == character);
        self.0.iter().filter(|key| column(key).is_some()).min_by_key(|key| column(key))
    }

    pub fn is_down(&self, number: Option<usize>) -> bool {
        self.0.iter().any(|key| Some(key.number) == number && key.is_down)
    }
}
