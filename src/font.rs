//! Which characters the font has, and where each is in its picture.

/// The font's glyphs after ASCII. The first stands for any character that it lacks.
const EXTRA_GLYPHS: &str = "\u{7F}←→↑↓…·×";
pub(crate) const MISSING: i32 = 95;

/// Whether it can be drawn as something other than a box.
#[allow(dead_code)]
pub(crate) fn has(character: char) -> bool {
    glyph(character).is_some()
}

pub(crate) fn glyph(character: char) -> Option<i32> {
    match plain(character) {
        ascii @ ' '..='~' => Some(ascii as i32 - ' ' as i32),
        _ => Some(MISSING + EXTRA_GLYPHS.chars().position(|extra| extra == character)? as i32),
    }
}

/// The font has ASCII only, so common letters and marks are drawn as their nearest in it.
fn plain(character: char) -> char {
    const FANCY: &str = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿß–—‘’“”«»";
    const PLAIN: &str = "AAAAAACEEEEIIIINOOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyys--''\"\"\"\"";
    if character.is_ascii() {
        return character;
    }
    FANCY
        .chars()
        .zip(PLAIN.chars())
        .find(|&(fancy, _)| fancy == character)
        .map_or(character, |(_, plain)| plain)
}
