//! Text helpers: decoding files from any editor, splitting lines, and making text safe to print.

pub(crate) mod names;
pub(crate) mod words;

use std::fmt::Display;
use std::io::{self, Write};

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const MAX_QUOTE_LENGTH: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Charset {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
    /// A file that is not Unicode has one byte per character, as old Windows editors wrote it.
    Latin1,
}

/// How a file's text was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Encoding {
    charset: Charset,
    has_bom: bool,
}

impl Encoding {
    /// Encodes `text`. If Latin-1 cannot represent it, UTF-8 is used instead.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_bom { format!("{BYTE_ORDER_MARK}{text}") } else { text.to_owned() };
        match self.charset {
            Charset::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Charset::Latin1 if text.chars().all(|c| u8::try_from(c).is_ok()) => {
                text.chars().map(|c| c as u8).collect()
            }
            Charset::Latin1 | Charset::Utf8 => text.into_bytes(),
        }
    }
}

pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let (mut text, charset): (String, _) = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, _, 0, ..] => {
            (utf16(u16::from_le_bytes), Charset::Utf16Little)
        }
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, ..] => (utf16(u16::from_be_bytes), Charset::Utf16Big),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), Charset::Utf8),
            Err(_) => (bytes.iter().copied().map(char::from).collect(), Charset::Latin1),
        },
    };
    let has_bom = text.starts_with(BYTE_ORDER_MARK);
    if has_bom {
        text.remove(0);
    }
    (text, Encoding { charset, has_bom })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextLine<'a> {
    pub text: &'a str,
    /// The line ending: LF, CRLF, CR, or nothing at the end of the file.
    pub ending: &'a str,
}

pub(crate) fn lines(mut rest: &str) -> impl Iterator<Item = TextLine<'_>> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (text, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
        let ending_length = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
        let ending = &after[..ending_length];
        rest = &after[ending_length..];
        Some(TextLine { text, ending })
    })
}

/// Returns the byte offset of `part` in `whole`. `part` must be a slice of `whole`.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}

/// Escapes control characters and invisible ones, so that a file cannot corrupt the terminal.
pub(crate) fn escaped(text: &str) -> String {
    let is_invisible = |c: char| {
        c.is_control()
            || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | BYTE_ORDER_MARK)
    };
    text.chars()
        .map(|c| if is_invisible(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// Cuts `text` to at most `limit` characters. Text that was cut ends with an ellipsis.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    match text.chars().nth(limit) {
        None => text.to_owned(),
        Some(_) => text.chars().take(limit.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// Shortens text from a user's file and puts it in backticks, for use in a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, MAX_QUOTE_LENGTH))
}

/// Formats a name for the screen: `rune_brick` becomes `Rune brick`.
pub(crate) fn titled(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Formats a count with its noun: `1 row`, `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Adds a capital letter and a full stop.
pub(crate) fn sentence(words: impl ToString) -> String {
    let words = words.to_string();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Keys match in any letter case and with any separators: `wizardCooldown` is `wizard_cooldown`.
pub(crate) fn is_same_key(a: &str, b: &str) -> bool {
    // Long configs call this very often, and the first letters decide most cases.
    if let (Some(a @ b'a'..=b'z'), Some(b @ b'a'..=b'z')) = (a.bytes().next(), b.bytes().next()) {
        if a != b {
            return false;
        }
    }
    let letters =
        |key| str::chars(key).filter(|c| !"_- ".contains(*c)).flat_map(char::to_lowercase);
    a == b || letters(a).eq(letters(b))
}

/// Returns the candidate with the smallest edit distance to `word`.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> &'a str {
    let word = shortened(word, MAX_QUOTE_LENGTH).to_lowercase();
    candidates.into_iter().min_by_key(|known| edit_distance(&word, known)).unwrap_or_default()
}

/// Returns a message ending that suggests a similar candidate. It is empty if none is similar.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let letters =
        |word: &str| shortened(word, MAX_QUOTE_LENGTH).to_lowercase().replace(['_', '-', ' '], "");
    let sorted = |word: &str| {
        let mut letters: Vec<_> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    let typed = letters(word);
    let is_close = |known: &&str| {
        let known = letters(known);
        let (short, long) =
            if typed.len() < known.len() { (&typed, &known) } else { (&known, &typed) };
        let is_part = short.len() >= 4 && long.contains(short);
        let is_mistyped = edit_distance(&typed, &known) <= (typed.chars().count() + 1) / 3;
        is_part || is_mistyped || sorted(&typed) == sorted(&known)
    };
    match nearest(word, candidates.into_iter().filter(is_close)) {
        "" => String::new(),
        close => format!("; the nearest is `{close}`"),
    }
}

pub(crate) fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.chars().count()).collect();
    for from in a.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, to) in b.chars().enumerate() {
            let swapped = if from == to { diagonal } else { diagonal + 1 };
            diagonal = row[index + 1];
            row[index + 1] = swapped.min(diagonal + 1).min(row[index] + 1);
        }
    }
    row[row.len() - 1]
}

/// Prints to standard error. Unlike `eprintln!`, it does not panic if the stream is closed.
pub(crate) fn print_error(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}
