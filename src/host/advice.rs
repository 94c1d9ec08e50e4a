//! Telling someone who is writing a client what is wrong with a line.
//!
//! No advice repeats more of a line than its first word, since the rest may be a password.

use crate::base::joined;
use crate::wire::framing::{escaped, is_utf16};
use crate::wire::{RawRequest, Syntax, protocol};

pub const ONLY_CR: &str =
    r"this line ends in a carriage return alone (\x0d); end each line with a newline (\n)";

/// The shared requests that are of use before a connection has a seat, and after.
const FOR_NEWCOMERS: [&str; 6] = ["j", "watch", "back", "hi", "pw", "ping"];
const FOR_THE_SEATED: [&str; 5] = ["say", "wait", "note", "ping", "quit"];

const MOST_CHARS_QUOTED: usize = 16;

/// Why a line is no request. `game` is the syntax of the game that is being played.
pub fn on_unknown_line(line: &[u8], game: &'static [Syntax], is_seated: bool) -> String {
    if let Some(advice) = on_encoding(line) {
        return advice;
    }
    let line = String::from_utf8_lossy(line);
    let line = line.trim_start_matches('\u{feff}').trim();
    let first_field = line.split(':').next().unwrap_or_default().trim();
    if let Some(stray) = first_field.chars().find(|&c| !c.is_ascii_graphic() && !is_gap(c)) {
        return format!("{}; {}", on_stray(stray), requests(game, is_seated));
    }
    let letters = first_field.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    if let Some(meant) = protocol::find_request(letters, game) {
        return format!("fields have a colon between them; {}", meant.misuse().why);
    }
    let first_word = first_field.split([' ', '\t', '=']).next().unwrap_or_default();
    let quoted: String = first_word.chars().take(MOST_CHARS_QUOTED).collect();
    format!("\"{quoted}\" is no request; {}", requests(game, is_seated))
}

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\t')
}

fn requests(game: &'static [Syntax], is_seated: bool) -> String {
    let shared = |verbs: &[&str]| -> Vec<_> {
        let found = verbs.iter().filter_map(|verb| RawRequest::find(verb, protocol::SYNTAX));
        found.map(|request| request.syntax().forms()).collect()
    };
    let of_game = joined(game.iter().map(Syntax::forms), " ");
    if is_seated {
        format!("the requests are {of_game} {}", shared(&FOR_THE_SEATED).join(" "))
    } else {
        let first = shared(&FOR_NEWCOMERS).join(" ");
        format!(
            "this is a parlor host, and j:NAME joins it. Its requests are {first}, and \
             once you have joined {of_game}"
        )
    }
}

pub fn on_missing_end(start: &[u8]) -> String {
    let advice =
        r"this line has no end yet, so it is not answered; end each line with a newline (\n)";
    match start.last() {
        Some(0) => format!(r"{advice}, not with a NUL (\x00)"),
        _ => advice.into(),
    }
}

/// What is wrong with a line that is not UTF-8.
pub fn on_encoding(line: &[u8]) -> Option<String> {
    if is_utf16(line) {
        return Some(
            r"this line is UTF-16, which gives each letter a second byte, \x00; send UTF-8".into(),
        );
    }
    let wrong = line.utf8_chunks().map(|chunk| chunk.invalid()).find(|bytes| !bytes.is_empty())?;
    Some(format!("a request is UTF-8, and {} in this line is not", escaped(wrong)))
}

/// Shows a character that has no place in a request, and that its sender may be unable to see.
pub fn on_stray(stray: char) -> String {
    let bytes = escaped(stray.encode_utf8(&mut [0; 4]).as_bytes());
    let what = match stray {
        '\0' => "a NUL: send a string without the byte that ends it".to_owned(),
        '\r' => r"a carriage return: only a newline, \n, ends a line".to_owned(),
        _ if stray.is_ascii() => "a control character".to_owned(),
        _ => format!("the character U+{:04X}", u32::from(stray)),
    };
    format!("this line holds a stray {bytes} ({what})")
}
