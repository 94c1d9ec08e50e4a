//! Where each sequence or character ends.
//!
//! A byte that cannot belong to the sequence before it breaks that sequence off, and then counts
//! for itself. So Ctrl-C, Enter and the next ESC act whatever came before them.

use std::time::Duration;

use super::meaning;
use super::meaning::{Piece, TerminalEvent};
use crate::base::millis;
use crate::term::input::{Key, RawInput};

pub const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;

/// The Esc key sends the byte that also starts every sequence. Only silence tells them apart.
pub const ESC_WAIT: Duration = millis(75);
/// No key or report comes near this length.
const LONGEST_SEQUENCE: usize = 256;

#[derive(Debug, PartialEq)]
pub enum Scan {
    /// With the number of bytes that it takes up, which is at least one.
    Found(Piece, usize),
    Unfinished,
}

/// The piece at the start of `bytes`.
pub fn next(bytes: &[u8]) -> Scan {
    let scan = match bytes {
        [] | [ESC] => Scan::Unfinished,
        [ESC, ESC, ..] => after_two_escapes(bytes),
        [ESC, b'[', b'M', ..] => old_mouse_report(bytes),
        // The Linux console's function keys.
        [ESC, b'[', b'['] => Scan::Unfinished,
        [ESC, b'[', b'[', b'A'..=b'E', ..] => Scan::Found(Piece::Ignored, 4),
        [ESC, b'[' | b'O', ..] => control_sequence(bytes),
        [ESC, b']' | b'P' | b'_', ..] => control_string(bytes),
        [ESC, rest @ ..] => match character(rest) {
            Scan::Found(Piece::Event(TerminalEvent::RawInput(RawInput::Key(key))), length) => {
                Scan::Found(meaning::with_alt(key).into(), 1 + length)
            }
            Scan::Found(_, length) => Scan::Found(Piece::Ignored, 1 + length),
            Scan::Unfinished => Scan::Unfinished,
        },
        _ => character(bytes),
    };
    match scan {
        Scan::Unfinished if bytes.len() >= LONGEST_SEQUENCE => {
            Scan::Found(Piece::Ignored, bytes.len())
        }
        scan => scan,
    }
}

fn character(bytes: &[u8]) -> Scan {
    let valid = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    if let Some(c) = valid {
        return Scan::Found(meaning::character(c).into(), c.len_utf8());
    }
    match str::from_utf8(bytes).err().and_then(|error| error.error_len()) {
        Some(length) => Scan::Found(Piece::Ignored, length),
        None => Scan::Unfinished,
    }
}

/// Some terminals send Alt with an arrow as ESC and then the arrow's own sequence. Before anything
/// else, such as a mouse report, the first ESC is the Esc key.
fn after_two_escapes(bytes: &[u8]) -> Scan {
    let esc_key = Scan::Found(Piece::Event(Key::Esc.into()), 1);
    match bytes.get(2) {
        None => Scan::Unfinished,
        Some(b'[' | b'O') => match next(&bytes[1..]) {
            Scan::Found(Piece::Event(TerminalEvent::RawInput(RawInput::Key(key))), length) => {
                Scan::Found(meaning::with_alt(key).into(), 1 + length)
            }
            Scan::Found(Piece::Ignored, length) if !is_mouse_report(&bytes[1..]) => {
                Scan::Found(Piece::Ignored, 1 + length)
            }
            Scan::Found(..) => esc_key,
            Scan::Unfinished => Scan::Unfinished,
        },
        Some(_) => esc_key,
    }
}

fn is_mouse_report(bytes: &[u8]) -> bool {
    matches!(bytes, [ESC, b'[', b'<' | b'M', ..])
}

/// `ESC [` or `ESC O`, any parameters, and one final byte.
fn control_sequence(bytes: &[u8]) -> Scan {
    let is_keypad = bytes[1] == b'O';
    // rxvt ends some keys with `$`, which elsewhere comes before the final byte.
    let ends_at_dollar = bytes.get(2).is_some_and(u8::is_ascii_digit);
    for (index, &byte) in bytes.iter().enumerate().skip(2) {
        let is_final = match byte {
            b'@'..=b'~' => true,
            b'$' => ends_at_dollar,
            b' ' => is_keypad,
            b'!'..=b'?' => false,
            _ => return Scan::Found(Piece::Ignored, index),
        };
        if is_final {
            let parameters = String::from_utf8_lossy(&bytes[2..index]);
            let piece = if is_keypad {
                meaning::keypad(&parameters, byte).into()
            } else {
                meaning::control_sequence(&parameters, byte)
            };
            return Scan::Found(piece, index + 1);
        }
    }
    Scan::Unfinished
}

/// `ESC [ M`, and a byte each for the button, the column and the row.
fn old_mouse_report(bytes: &[u8]) -> Scan {
    // Zero is no control here. It stands for a position too large for a byte.
    let control = bytes.iter().take(6).skip(3).position(|byte| (1..b' ').contains(byte));
    match (control, bytes) {
        (Some(index), _) => Scan::Found(Piece::Ignored, 3 + index),
        (None, &[_, _, _, button, column, row, ..]) => {
            let [button, column, row] = [button, column, row].map(|byte| i32::from(byte) - 32);
            Scan::Found(meaning::mouse(button, column, row).map(TerminalEvent::RawInput).into(), 6)
        }
        (None, _) => Scan::Unfinished,
    }
}

/// A terminal's answer to a question, such as what its colours are.
fn control_string(bytes: &[u8]) -> Scan {
    let Some(end) = (2..bytes.len()).find(|&index| bytes[index].is_ascii_control()) else {
        return Scan::Unfinished;
    };
    let answer = || meaning::control_string(&String::from_utf8_lossy(&bytes[2..end])).into();
    match bytes[end..] {
        [ESC] => Scan::Unfinished,
        [ESC, b'\\', ..] => Scan::Found(answer(), end + 2),
        [BELL, ..] => Scan::Found(answer(), end + 1),
        _ => Scan::Found(Piece::Ignored, end),
    }
}
