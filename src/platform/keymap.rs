//! Where a key is, on a system that names keys by their letters.
//!
//! miniquad's `KeyCode` is a place on Windows, macOS and the web. On Linux it is the letter, or
//! `Unknown` if that is not Latin, and this finds the place again in X11's own table.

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
    /// X11's name for it, with no modifier in the first layout. miniquad goes by this.
    pub keysym: u32,
    /// What it types: plain, then with Shift, then in further layouts.
    pub characters: Vec<char>,
    pub is_down: bool,
}

impl PhysicalKey {
    /// What a US keyboard has there.
    pub fn place(&self) -> Option<char> {
        ROWS.iter().find_map(|&(first, row)| row.chars().nth(self.number.checked_sub(first)?))
    }
}

/// The keyboard as it is at one moment. It is empty where the system cannot be asked.
#[derive(Default)]
pub(crate) struct Keymap(pub Vec<PhysicalKey>);

impl Keymap {
    /// The key that was reported as `code`, and typed `character`.
    pub fn find(&self, code: KeyCode, character: Option<char>) -> Option<&PhysicalKey> {
        if code != KeyCode::Unknown {
            // A `KeyCode` has its keysym's number, but for a letter it has the capital's.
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
