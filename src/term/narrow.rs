//! Stand-ins for a terminal that gives two cells to characters of ambiguous width.
//!
//! East Asian terminals may do so for lines, blocks, arrows, Greek, Cyrillic and accented letters.
//! Screens are laid out with one cell for each, so each is replaced by something that surely
//! takes one. Unicode's own table says which they are, so a screen may use any glyph.

use unicode_normalization::char::decompose_canonical;
use unicode_width::UnicodeWidthChar;

use super::theme::{Style, ascii_stand_in};

/// Each character of the first string is drawn as the one at its place in the second.
type Mapping = [(&'static str, &'static str)];

const LOOK_ALIKES: &Mapping =
    &[("─━│┃▀▄▒▓", "╌╍╎╏⠛⣤░⣿"), ("·•●■□○◆◇★☆", "⋅∙◉▪▫◦❖⋄✶✶"), ("▲▼△▽▶◀", "▴▾▵▿►◄")];

/// The table of widths leaves letters out. These are the ambiguous ones that are no ASCII letter
/// with an accent, in lower case, with the nearest in ASCII.
const LETTERS: &Mapping = &[
    ("абвгдежзийклмнопрстуфхцчшщъыьэюяё", "abvgdejziyklmnoprstufhccss'y'euae"),
    ("αβγδεζηθικλμνξοπρςστυφχψω", "avgdezitiklmnxoprsstyfhpo"),
    ("æðøþßđħıĳĸŀłŉŋœŧɑɡªºⁿℓ", "adopsdhiykllnnotagaonl"),
    ("¨´¸˄ˇˉˊˋˍː˘˙˚˛˝˟", "\"',^'-'`_:'''.\"x"),
];

fn look_up(table: &Mapping, glyph: char) -> Option<char> {
    let mut pairs = table.iter().flat_map(|(from, to)| from.chars().zip(to.chars()));
    pairs.find(|&(from, _)| from == glyph).map(|(_, to)| to)
}

/// What to write in place of `glyph`, if anything else. It takes one cell on every terminal.
pub fn stand_in(glyph: char, style: Style) -> Option<(String, Style)> {
    if glyph.is_ascii() || glyph.width() != Some(1) {
        return None;
    }
    if glyph == '█' {
        return Some((" ".into(), Style { reverse: !style.reverse, ..style }));
    }
    let text = if glyph.width_cjk() == Some(1) {
        letter(glyph)?
    } else {
        look_up(LOOK_ALIKES, glyph).unwrap_or_else(|| ascii_stand_in(glyph)).into()
    };
    Some((text, style))
}

fn letter(glyph: char) -> Option<String> {
    let mut parts = String::new();
    decompose_canonical(glyph, |part| parts.push(part));
    // An accent that is written after its letter takes no cell of its own.
    if parts.starts_with(|base: char| base.is_ascii_alphabetic()) {
        return Some(parts);
    }
    let base = parts.chars().next()?;
    let latin = look_up(LETTERS, glyph.to_lowercase().next()?)
        .or_else(|| look_up(LETTERS, base.to_lowercase().next()?))?;
    Some(if glyph.is_uppercase() { latin.to_ascii_uppercase() } else { latin }.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        let shown = |glyph: char| stand_in(glyph, Style::default()).map_or(glyph.into(), |it| it.0);
        text.chars().map(shown).collect()
    }

    #[test]
    fn every_glyph_of_one_cell_stays_in_one_cell() {
        for glyph in ('\0'..='\u{1ffff}').filter(|glyph| glyph.width() == Some(1)) {
            let shown = shown(&glyph.to_string());
            let cells: Option<usize> = shown.chars().map(|c| c.width_cjk()).sum();
            assert_eq!(cells, Some(1), "{glyph:?} as {shown:?}");
        }
    }

    #[test]
    fn names_stay_legible() {
        assert_eq!(shown("José Søren Иван Νίκος 한글"), "Jose\u{301} Soren Ivan Nikos 한글");
    }

    #[test]
    fn each_table_has_a_stand_in_for_each_character() {
        for (from, to) in LOOK_ALIKES.iter().chain(LETTERS) {
            assert_eq!(from.chars().count(), to.chars().count(), "{from}");
        }
    }
}
