//! Which key or motion of the mouse each complete sequence stands for.

use crate::term::input::{Key, RawInput};

pub fn character(c: char) -> Option<Key> {
    Some(match c {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x08' | '\x7f' => Key::Backspace,
        '\x1b' => Key::Esc,
        '\x01'..='\x1a' => Key::Ctrl(char::from(b'a' - 1 + c as u8)),
        _ if c.is_control() => return None,
        _ => Key::Char(c),
    })
}

/// Alt never turns a key into Esc, and never hides Ctrl-C.
pub fn with_alt(key: Key) -> Option<Key> {
    match key {
        Key::Char(c) => Some(Key::Alt(c)),
        // These are the window manager's keys.
        Key::Enter | Key::Tab | Key::BackTab | Key::Esc => None,
        key => Some(key.by_words()),
    }
}

/// `modifiers` is one more than the sum of 1 for Shift, 2 for Alt and 4 for Ctrl.
fn modified(key: Key, modifiers: Option<i32>) -> Option<Key> {
    let held = modifiers.unwrap_or(1).max(1) - 1;
    let key = match key {
        Key::Char(c) if held & 4 != 0 => Key::Ctrl(c.to_ascii_lowercase()),
        Key::Tab if held & 1 != 0 => Key::BackTab,
        key if held & 4 != 0 => key.by_words(),
        key => key,
    };
    if held & 2 != 0 { with_alt(key) } else { Some(key) }
}

/// None stands for a number that is left out or is no number.
fn numbers(parameters: &str) -> Vec<Option<i32>> {
    parameters.split(';').map(|number| number.parse().ok()).collect()
}

fn cursor_key(last: u8) -> Option<Key> {
    Some(match last {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'H' => Key::Home,
        b'F' => Key::End,
        _ => return None,
    })
}

fn numbered_key(number: i32) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => return None,
    })
}

/// What follows `ESC O`: the keypad and the arrows in application mode.
pub fn keypad(parameters: &str, last: u8) -> Option<Key> {
    let key = match last {
        b'M' => Key::Enter,
        b'I' => Key::Tab,
        b' ' => Key::SPACE,
        b'X' => Key::Char('='),
        // These are `*+,-./` and the digits, 64 places on.
        b'j'..=b'y' => Key::Char(char::from(last - 64)),
        // rxvt's arrows with Ctrl.
        b'a'..=b'd' => cursor_key(last.to_ascii_uppercase())?.by_words(),
        _ => cursor_key(last)?,
    };
    modified(key, numbers(parameters).pop().flatten())
}

/// What follows `ESC [`.
pub fn control_sequence(parameters: &str, last: u8) -> Piece {
    if let Some(parameters) = parameters.strip_prefix('<') {
        return match (&numbers(parameters)[..], last) {
            (&[Some(button), Some(column), Some(row)], b'M') => {
                mouse(button, column, row).map(TerminalEvent::RawInput).into()
            }
            _ => Piece::Ignored,
        };
    }
    if let (Some(parameters), b'c') = (parameters.strip_prefix('>'), last) {
        return numbers(parameters).first().copied().flatten().map(TerminalEvent::Model).into();
    }
    match (&numbers(parameters)[..], last) {
        ([Some(200)], b'~') => Piece::PasteStart,
        (&[Some(row @ 1..), Some(column @ 1..)], b'R') => {
            Piece::Event(TerminalEvent::Cursor(column - 1, row - 1))
        }
        // rxvt's mouse report.
        (&[Some(button @ 32..), Some(column), Some(row)], b'M') => {
            mouse(button - 32, column, row).map(TerminalEvent::RawInput).into()
        }
        _ if parameters.starts_with(['?', '>', '=']) => Piece::Ignored,
        (numbers, _) => key(numbers, last).into(),
    }
}

fn key(numbers: &[Option<i32>], last: u8) -> Option<Key> {
    let number = |index: usize| numbers.get(index).copied().flatten();
    let coded = |code: i32| character(char::from_u32(code.try_into().ok()?)?);
    let key = match last {
        b'Z' => Key::BackTab,
        // parlor asks for neither of these two forms, but another program may have left them on.
        b'u' => coded(number(0)?)?,
        b'~' if number(0) == Some(27) => coded(number(2)?)?,
        b'~' | b'$' => numbered_key(number(0)?)?,
        // rxvt's keys with Ctrl, and its arrows with Shift.
        b'^' => numbered_key(number(0)?)?.by_words(),
        b'a'..=b'd' => cursor_key(last.to_ascii_uppercase())?,
        _ => cursor_key(last)?,
    };
    modified(key, number(1))
}

/// `column` and `row` count from 1.
pub fn mouse(button: i32, column: i32, row: i32) -> Option<RawInput> {
    const SHIFT_ALT_AND_CTRL: i32 = 4 | 8 | 16;
    let x = i32::from(u16::try_from(column).ok()?.checked_sub(1)?);
    let y = i32::from(u16::try_from(row).ok()?.checked_sub(1)?);
    match button & !SHIFT_ALT_AND_CTRL {
        0 => Some(RawInput::Click(x, y)),
        32 => Some(RawInput::Drag(x, y)),
        33..=35 => Some(RawInput::Point(x, y)),
        64 => Some(RawInput::Scroll(-1)),
        65 => Some(RawInput::Scroll(1)),
        _ => None,
    }
}

/// What a terminal has said.
#[derive(Clone, Debug, PartialEq)]
pub enum TerminalEvent {
    RawInput(RawInput),
    /// Its answer when asked where the cursor is: a column and a row, from 0.
    Cursor(i32, i32),
    /// Its answer when asked what it is: the first of its secondary device attributes.
    Model(i32),
}

impl From<Key> for TerminalEvent {
    fn from(key: Key) -> Self {
        Self::RawInput(RawInput::Key(key))
    }
}

#[derive(Debug, PartialEq)]
pub enum Piece {
    Event(TerminalEvent),
    PasteStart,
    /// Something broken, or a key or report that parlor has no use for.
    Ignored,
}

impl<T: Into<TerminalEvent>> From<Option<T>> for Piece {
    fn from(event: Option<T>) -> Self {
        event.map_or(Self::Ignored, |event| Self::Event(event.into()))
    }
}
