//! Turns bytes into one line of text that is safe to send in a chat, and back again.
//!
//! A code is `Gremlins`, then its kind (`Map`, `Pack`, `Run` or `Turn`), the version, a hyphen,
//! and these bytes. Numbers have their high byte first.
//!
//! - 4 bytes: the packed length.
//! - 4 bytes: the unpacked length. It is checked against the limit before unpacking.
//! - 4 bytes: the CRC-32 of the kind's word, the unpacked length and the packed bytes.
//! - The rest: JSON, packed by deflate with `phrases.txt` as its preset dictionary.
//!
//! Each character holds 6 bits. Only letters and digits are used, because chat programs treat `_`
//! as italics. The values 0 to 60 are `A`-`Z`, `a`-`y` and `0`-`9`, and 61 to 63 are `zA`, `zB`
//! and `zC`. A hyphen follows every 200 characters, because iMessage cuts a link that has over 300
//! characters without one. The game writes version 2. It also reads version 1, which has only the
//! first hyphen. A link is the page's address, `#` and the code. If a text has several codes, the
//! first complete one is opened.
//!
//! A `Run` holds a recording (`docs/replays.md`), and a `Turn` holds a match (`duel/file.rs`). A
//! `Map` or a `Pack` holds a recording's `config`, `maps` and `pictures`. It may also have `wins`,
//! which gives a `seed`, a `hero`, `rules` (default 2) and `inputs` for a level's number.
//!
//! Maps must be named `level1.txt` and so on, so that a code reveals no path. Pictures are encoded
//! again from their pixels, and a file that is not a usable picture is left out.

use super::compression;
use crate::platform::disk::Limit;
use crate::text::names::names;

/// Version 2 adds the hyphens between groups of letters.
const VERSION: u32 = 2;
/// iMessage cuts a link at a run of over 300 letters and digits.
const GROUP_LENGTH: usize = 200;
const PREFIX: &str = "Gremlins";
pub(super) const DECOMPRESSED_LIMIT: Limit = Limit::mebibytes(8, "what a code holds");

/// Base64 needs two punctuation marks, but chat programs treat `_` and `+` as formatting. So the
/// last 3 of the 64 values are written as `ESCAPE` followed by one of the first 3 letters.
const LETTERS: &[u8; 61] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxy0123456789";
const ESCAPE: u8 = b'z';

const CUT_SHORT: &str = "this code is cut short; copy all of it, or ask for it as a file";
const MISTYPED: &str = "this code is mistyped, or a part of it is missing; copy it again";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CodeKind {
    Map,
    Pack,
    Run,
    Turn,
}

names!(pub(crate) CodeKind { Map "Map", Pack "Pack", Run "Run", Turn "Turn" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    pub kind: CodeKind,
    pub text: String,
}

impl Code {
    pub(super) fn new(kind: CodeKind, contents: &[u8]) -> Result<Self, String> {
        DECOMPRESSED_LIMIT.check(contents.len())?;
        Ok(Self::of_compressed(kind, contents.len() as u32, &compression::compress(contents)))
    }

    pub(super) fn of_compressed(kind: CodeKind, size: u32, compressed: &[u8]) -> Self {
        let mut bytes = Vec::new();
        for number in [compressed.len() as u32, size, checksum(kind, size, compressed)] {
            bytes.extend(number.to_be_bytes());
        }
        bytes.extend(compressed);
        let mut text = format!("{PREFIX}{}{VERSION}", kind.name());
        for (index, letter) in encode_letters(&bytes).chars().enumerate() {
            if index % GROUP_LENGTH == 0 {
                text.push('-');
            }
            text.push(letter);
        }
        Self { kind, text }
    }

    /// Returns a link if `site` is the web page's address, and otherwise the code alone.
    pub fn for_site(&self, site: Option<&str>) -> String {
        match site.and_then(|site| site.split('#').next()) {
            Some(address) => format!("{address}#{}", self.text),
            None => self.text.clone(),
        }
    }
}

pub(crate) fn contains_code(text: &str) -> bool {
    !find_all(&without_line_wrapping(text)).is_empty()
}

/// Decodes the first complete code in `text`, or returns `None` if there is no code. An email's
/// subject or a link's label may hold a shortened copy. If no code is complete, the error is about
/// the longest one.
pub(super) fn open(text: &str) -> Option<Result<(CodeKind, Vec<u8>), String>> {
    let text = without_line_wrapping(text);
    let mut refusals = Vec::new();
    for candidate in find_all(&text) {
        let bytes = decode_letters(candidate.letters);
        match candidate.check(&bytes) {
            Ok((size, compressed)) => {
                return Some(
                    decompress(compressed, size).map(|contents| (candidate.kind, contents)),
                );
            }
            Err(reason) => refusals.push((bytes.len(), reason)),
        }
    }
    refusals.into_iter().max_by_key(|&(length, _)| length).map(|(_, reason)| Err(reason))
}

/// Removes what email and chat programs add to long words: line breaks, `>` and hidden hyphens.
fn without_line_wrapping(text: &str) -> String {
    text.chars().filter(|&c| !c.is_whitespace() && !">\u{AD}\u{200B}".contains(c)).collect()
}

/// A piece of text that begins like a code.
struct Candidate<'a> {
    kind: CodeKind,
    version: &'a str,
    /// The text after the first hyphen, up to the next code.
    letters: &'a str,
}

fn find_all(mut text: &str) -> Vec<Candidate<'_>> {
    let mut all = Vec::new();
    // Search from the end, so that each code can be cut where the next one begins.
    for (start, _) in text.rmatch_indices(PREFIX) {
        if let Some(candidate) = Candidate::after_prefix(&text[start + PREFIX.len()..]) {
            all.push(candidate);
            text = &text[..start];
        }
    }
    all.reverse();
    all
}

impl<'a> Candidate<'a> {
    fn after_prefix(word: &'a str) -> Option<Self> {
        let kind = CodeKind::ALL.into_iter().find(|kind| word.starts_with(kind.name()))?;
        let numbered = &word[kind.name().len()..];
        let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        let version = &numbered[..numbered.len() - rest.len()];
        if version.is_empty() {
            return None;
        }
        Some(Self { kind, version, letters: rest.strip_prefix('-')? })
    }

    /// Returns the uncompressed size and the compressed bytes, if the code is complete. A code
    /// states its own length, so any text after it is ignored.
    fn check<'b>(&self, bytes: &'b [u8]) -> Result<(usize, &'b [u8]), String> {
        match self.version.parse() {
            Ok(1..=VERSION) => {}
            Ok(0) | Err(_) => return Err(MISTYPED.into()),
            Ok(newer) => {
                return Err(format!(
                    "a newer Gremlins made this code, or it is mistyped: its format is version {newer}, and this one reads up to {VERSION}"
                ));
            }
        }
        let mut rest = bytes;
        let mut header = [0; 3];
        for number in &mut header {
            let (first, after) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
            *number = u32::from_be_bytes(*first);
            rest = after;
        }
        let [length, size, sum] = header;
        DECOMPRESSED_LIMIT.check(length as usize).map_err(|_| MISTYPED)?;
        let compressed = rest.get(..length as usize).ok_or(CUT_SHORT)?;
        if checksum(self.kind, size, compressed) != sum {
            return Err(MISTYPED.into());
        }
        Ok((size as usize, compressed))
    }
}

fn decompress(compressed: &[u8], size: usize) -> Result<Vec<u8>, String> {
    DECOMPRESSED_LIMIT.check(size)?;
    let contents = compression::decompress(compressed, size);
    contents.ok_or("this code is damaged: it does not unpack to the size that it gives".into())
}

fn checksum(kind: CodeKind, size: u32, compressed: &[u8]) -> u32 {
    crc32fast::hash(&[kind.name().as_bytes(), &size.to_be_bytes(), compressed].concat())
}

/// Encodes bytes as letters, with 6 bits in each letter.
fn encode_letters(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(3) {
        let mut padded = [0; 4];
        padded[1..=group.len()].copy_from_slice(group);
        for shift in [18, 12, 6, 0].into_iter().take(group.len() + 1) {
            let value = (u32::from_be_bytes(padded) >> shift) as usize % 64;
            if value >= LETTERS.len() {
                text.push(ESCAPE.into());
            }
            text.push(LETTERS[value % LETTERS.len()].into());
        }
    }
    text
}

/// Decodes letters, and stops at the first character that cannot be in a code.
fn decode_letters(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut bits = 0_usize;
    let mut bit_count = 0;
    let mut escaped = 0;
    for letter in text.bytes().filter(|&letter| letter != b'-') {
        if letter == ESCAPE {
            escaped = LETTERS.len();
            continue;
        }
        let Some(place) = LETTERS.iter().position(|&known| known == letter) else { break };
        bits = (bits << 6) | ((place + escaped) % 64);
        bit_count += 6;
        escaped = 0;
        if bit_count >= 8 {
            bit_count -= 8;
            bytes.push((bits >> bit_count) as u8);
        }
    }
    bytes
}
