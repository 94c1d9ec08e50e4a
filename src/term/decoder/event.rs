//! What the bytes from a terminal can stand for.

use crate::term::input::{Key, RawInput};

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
