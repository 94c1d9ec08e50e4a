//! What the host reports to whoever runs it.

use std::fmt;

use crate::wire::result::GameResult;

#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    /// Words for a person to read, such as who has joined.
    Note(String),
    Finished(GameResult),
}

impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Note(note) => f.write_str(note),
            Self::Finished(result) => result.fmt(f),
        }
    }
}
