//! Which characters the font has, and where each one is in the two font images.

use crate::assets::sprite::Sprite;

/// The font image that has a character, and the character's cell in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    pub sheet: Sprite,
    pub column: i32,
    pub row: i32,
}

/// The box that is drawn for any character that the font does not have.
const MISSING: Glyph = Glyph { sheet: Sprite::Font, column: 15, row: 5 };

/// `font.png` has 6 rows of ASCII, followed by one row with these symbols.
const SYMBOLS: &str = "←→↑↓…·×";
const SYMBOLS_ROW: i32 = 6;
const FONT_COLUMNS: i32 = 16;

/// The characters in `alphabets.png`, row by row.
const ALPHABETS: &[&str] = &[
    "¡¢£¤¥¦§¨©ª«¬®¯°±²³´µ¶¸¹º»¼½¾¿",
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞß",
    "àáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ",
    "ĀāĂăĄąĆćĈĉĊċČčĎďĐđĒēĔĕĖėĘęĚěĜĝĞğ",
    "ĠġĢģĤĥĦħĨĩĪīĬĭĮįİıĲĳĴĵĶķĸĹĺĻļĽľĿ",
    "ŀŁłŃńŅņŇňŉŊŋŌōŎŏŐőŒœŔŕŖŗŘřŚśŜŝŞş",
    "ŠšŢţŤťŦŧŨũŪūŬŭŮůŰűŲųŴŵŶŷŸŹźŻżŽžſ",
    "΄΅ΆΈΉΊΌΎΏΐΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟ",
    "ΠΡΣΤΥΦΧΨΩΪΫάέήίΰαβγδεζηθικλμνξο",
    "πρςστυφχψωϊϋόύώ",
    "ЀЁЂЃЄЅІЇЈЉЊЋЌЍЎЏАБВГДЕЖЗИЙКЛМНОП",
    "РСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмноп",
    "рстуфхцчшщъыьэюяѐёђѓєѕіїјљњћќѝўџ",
    "ҐґȘșȚțẞ€№„•",
];

/// Whether the font can draw this character.
pub(crate) fn has(character: char) -> bool {
    glyph(character) != MISSING
}

pub(crate) fn glyph(character: char) -> Glyph {
    let character = look_alike(character);
    if (' '..='~').contains(&character) {
        let index = character as i32 - ' ' as i32;
        let row = index / FONT_COLUMNS;
        return Glyph { sheet: Sprite::Font, column: index % FONT_COLUMNS, row };
    }
    if let Some(column) = column_in(SYMBOLS, character) {
        return Glyph { sheet: Sprite::Font, column, row: SYMBOLS_ROW };
    }
    for (row, letters) in (0..).zip(ALPHABETS) {
        if let Some(column) = column_in(letters, character) {
            return Glyph { sheet: Sprite::Alphabets, column, row };
        }
    }
    MISSING
}

fn column_in(row: &str, character: char) -> Option<i32> {
    row.chars().position(|other| other == character).map(|column| column as i32)
}

/// Replaces punctuation with a similar character, where they look the same at this size.
fn look_alike(character: char) -> char {
    match character {
        '\u{A0}' => ' ',
        '\u{AD}' | '–' | '—' => '-',
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' => '"',
        '‚' => ',',
        // These are the Greek question mark and semicolon.
        '\u{37E}' => ';',
        '\u{387}' => '·',
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::sprite::BUILT_IN;
    use crate::draw::GLYPH;
    use macroquad::prelude::Image;

    /// The font has all of Latin-1, Latin Extended-A, Greek and Cyrillic. Other scripts are
    /// missing.
    #[test]
    fn the_alphabets_are_covered() {
        let greek = ('Ά'..='ώ').filter(|letter| letter.is_alphabetic());
        for character in (' '..='~').chain('\u{A0}'..='ſ').chain(greek).chain('Ѐ'..='џ') {
            assert!(has(character), "{character}");
        }
        assert!("Ґґ".chars().all(has));
        assert!(!"洞א\n\u{7F}".chars().any(has));
    }

    /// The tables match the images: a cell has pixels only if a character uses it, and the reverse.
    #[test]
    fn every_glyph_is_drawn_in_its_cell() {
        let used: Vec<Glyph> = ('!'..='↓').filter(|&c| !c.is_whitespace()).map(glyph).collect();
        for sheet in [Sprite::Font, Sprite::Alphabets] {
            let image = Image::from_file_with_format(BUILT_IN[sheet.index()].2, None).unwrap();
            let mut inked = Vec::new();
            for (index, pixel) in (0..).zip(image.get_image_data()) {
                let column = index % i32::from(image.width) / GLYPH.x;
                let row = index / i32::from(image.width) / GLYPH.y;
                let cell = Glyph { sheet, column, row };
                if pixel[3] > 0 && !inked.contains(&cell) {
                    assert!(used.contains(&cell), "{cell:?} is no character");
                    inked.push(cell);
                }
            }
            for cell in used.iter().filter(|cell| cell.sheet == sheet) {
                assert!(inked.contains(cell), "{cell:?} is blank");
            }
        }
    }
}
