//! Text that came from somebody else.

use std::fmt::Display;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_width::UnicodeWidthChar;

/// Whether a terminal would act on `c` instead of showing it: C0, C1, bidi and line controls.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2066}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}')
}

pub fn clean(text: &str) -> String {
    text.chars().filter(|&c| !is_control(c)).collect()
}

/// Like [`clean`], but keeps at most `chars` characters.
pub fn clean_to(text: &str, chars: usize) -> String {
    text.chars().filter(|&c| !is_control(c)).take(chars).collect()
}

/// The characters to draw, each with its columns. Terminals disagree on how wide a joined or
/// tinted emoji is, so joiners and modifiers are left out, and borders stay straight everywhere.
pub fn glyphs(text: &str) -> impl Iterator<Item = (char, usize)> {
    let modifies = |c| matches!(c, '\u{200d}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
    let shown = text.chars().filter(move |&c| !is_control(c) && !modifies(c));
    shown.map(|c| (c, c.width().unwrap_or(0).min(2)))
}

/// How many columns the text takes on a terminal.
pub fn width(text: &str) -> usize {
    glyphs(text).map(|(_, columns)| columns).sum()
}

/// Parses a number made of digits alone. `parse` would also accept a sign.
pub fn number<T: FromStr>(digits: &str) -> Option<T> {
    if digits.bytes().all(|byte| byte.is_ascii_digit()) { digits.parse().ok() } else { None }
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "1 picture", "2 pictures".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1st", "22nd".
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// "2:05".
pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The text of a file, however an editor saved it. Every kind of line ending becomes `\n`.
///
/// The encoding may be a guess, so write the result back only through [`encode_like`].
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without the hint, a few Western names are too little to tell their encoding by.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    // Files that were joined together have a byte order mark at each seam.
    text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n")
}

/// The bytes to write over the file `old`, now that its decoded text has been changed to `text`.
///
/// Where [`decode`] had to guess, each line keeps the bytes that it had, and a new one can only be
/// ASCII. An error says so.
pub fn encode_like(old: &[u8], text: &str) -> Result<Vec<u8>, String> {
    let has_mark = encoding_rs::Encoding::for_bom(old).is_some();
    let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    if has_mark || str::from_utf8(old).is_ok() {
        let mark = if has_mark { "\u{feff}" } else { "" };
        return Ok(format!("{mark}{}", text.replace('\n', line_end)).into_bytes());
    }
    let decoded = decode(old);
    let old_lines = old.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_ascii());
    let old_lines: Vec<_> = decoded.lines().filter(|it| !it.is_ascii()).zip(old_lines).collect();
    let mut file = Vec::new();
    for line in text.lines() {
        file.extend(match old_lines.iter().find(|(old, _)| old.trim() == line.trim()) {
            Some((_, bytes)) => bytes,
            None if line.is_ascii() => line.as_bytes(),
            None => return Err(format!("it cannot hold \"{line}\" until it is saved as UTF-8")),
        });
        file.extend(line_end.as_bytes());
    }
    Ok(file)
}

pub fn capitalised(words: &str) -> String {
    let mut chars = words.chars();
    let capital: String = chars.next().into_iter().flat_map(char::to_uppercase).collect();
    capital + chars.as_str()
}

/// Makes a sentence of a reason from the wire, by adding a capital letter and a full stop.
pub fn sentence(reason: &str) -> String {
    capitalised(reason) + "."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_drops_what_a_terminal_would_obey() {
        assert_eq!(clean("a\x1b[2J\r\x07\u{9b}\u{202e}\u{2066}b"), "a[2Jb");
        assert_eq!(clean("한글 e\u{301} 👩‍🚀"), "한글 e\u{301} 👩‍🚀");
    }

    #[test]
    fn ordinals_are_english() {
        let written = [1, 2, 3, 4, 11, 12, 13, 21, 22, 30, 111].map(ordinal).join(" ");
        assert_eq!(written, "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 30th 111th");
    }

    #[test]
    fn a_file_reads_the_same_in_every_encoding() {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(unit).collect()
        };
        for saved in [
            "\u{feff}café\r\nx".into(),
            b"caf\xe9\rx".to_vec(),
            utf16("\u{feff}café\r\nx", u16::to_le_bytes),
            utf16("\u{feff}café\nx", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&saved), "café\nx");
        }
        for (text, encoding) in [
            ("Hélène\nAnaïs\nBob\n", encoding_rs::WINDOWS_1252),
            ("Иван Петров\nМария Иванова\nОльга Смирнова\n", encoding_rs::WINDOWS_1251),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }
}
