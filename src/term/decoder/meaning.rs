//! Which key or motion of the mouse each complete sequence stands for.

use crate::term::input::{Key, RawInput};
use crate::term::theme::Finding;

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

/// None stands for a number that is left out or is no number. Of a parameter with parts, as in
/// `1:3`, it gives the first.
fn numbers(parameters: &str) -> Vec<Option<i32>> {
    parameters.split(';').map(|parameter| parameter.split(':').next()?.parse().ok()).collect()
}

fn part(parameters: &str, parameter: usize, part: usize) -> Option<i32> {
    parameters.split(';').nth(parameter)?.split(':').nth(part)?.parse().ok()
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
    if let (Some(parameters), b'u') = (parameters.strip_prefix('?'), last) {
        return part(parameters, 0, 0).map(TerminalEvent::KeyboardFlags).into();
    }
    match (&numbers(parameters)[..], last) {
        ([Some(200)], b'~') => Piece::PasteStart,
        ([Some(0)], b'n') => Piece::Event(TerminalEvent::Answer),
        ([None], b'O') => Piece::Event(TerminalEvent::RawInput(RawInput::AllUp)),
        (&[Some(row @ 1..), Some(column @ 1..)], b'R') => {
            Piece::Event(TerminalEvent::Cursor(column - 1, row - 1))
        }
        // rxvt's mouse report.
        (&[Some(button @ 32..), Some(column), Some(row)], b'M') => {
            mouse(button - 32, column, row).map(TerminalEvent::RawInput).into()
        }
        _ if parameters.starts_with(['?', '>', '=']) => Piece::Ignored,
        _ => stroke(parameters, last).into(),
    }
}

/// A key as kitty's protocol reports it, of which the older sequences are special cases.
fn stroke(parameters: &str, last: u8) -> Option<TerminalEvent> {
    let bare = || key(parameters.split([';', ':']).next()?, last);
    Some(match (part(parameters, 1, 1), key(parameters, last)) {
        (Some(3), _) => TerminalEvent::Release(bare()?),
        (_, key @ Some(Key::Char(_))) if last == b'u' && key != bare() => {
            TerminalEvent::Shifted(key?, bare()?)
        }
        (_, key) => key?.into(),
    })
}

/// kitty numbers the keys that are no character in Unicode's private area.
fn coded_key(code: i32) -> Option<Key> {
    match code {
        57399..=57408 => char::from_digit(code as u32 - 57399, 10).map(Key::Char),
        57414 => Some(Key::Enter),
        57417..=57420 => Some([Key::Left, Key::Right, Key::Up, Key::Down][code as usize - 57417]),
        57344..=63743 => None,
        _ => character(char::from_u32(code.try_into().ok()?)?),
    }
}

fn key(parameters: &str, last: u8) -> Option<Key> {
    let number = |parameter| part(parameters, parameter, 0);
    let has_ctrl = number(1).is_some_and(|modifiers| (modifiers.max(1) - 1) & 4 != 0);
    let key = match last {
        b'Z' => Key::BackTab,
        // The key in its place on a US keyboard.
        b'u' if has_ctrl => coded_key(part(parameters, 0, 2).or(number(0))?)?,
        // The text that it types, or what it is with Shift.
        b'u' => coded_key(number(2).or(part(parameters, 0, 1)).or(number(0))?)?,
        // parlor does not ask for this form, but another program may have left it on.
        b'~' if number(0) == Some(27) => coded_key(number(2)?)?,
        b'~' | b'$' => numbered_key(number(0)?)?,
        // rxvt's keys with Ctrl, and its arrows with Shift.
        b'^' => numbered_key(number(0)?)?.by_words(),
        b'a'..=b'd' => cursor_key(last.to_ascii_uppercase())?,
        _ => cursor_key(last)?,
    };
    modified(key, number(1))
}

/// What follows `ESC ]` or `ESC P`: the answers on the background and on the style in force.
pub fn control_string(text: &str) -> Option<TerminalEvent> {
    let finding = if let Some(colour) = text.strip_prefix("11;rgb:") {
        // Each part has one to four digits, of which the first is enough.
        let parts = colour.split('/').filter_map(|part| part.chars().next()?.to_digit(16));
        let brightness: u32 = parts.zip([3, 6, 1]).map(|(part, weight)| part * weight).sum();
        if brightness >= 80 { Finding::Light } else { Finding::Dark }
    } else if text.contains("$r") && text.replace(':', ";").contains(";1;2;3") {
        Finding::TrueColour
    } else {
        return None;
    };
    Some(TerminalEvent::RawInput(RawInput::Found(finding)))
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
    /// Its answer when asked which parts of kitty's keyboard protocol are on.
    KeyboardFlags(i32),
    /// Its answer when asked how it is, which shows that all before the question has arrived.
    Answer,
    /// A press that means something else than its bare key, which is the second.
    Shifted(Key, Key),
    /// It names the bare key, since Shift may have been let go first.
    Release(Key),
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
