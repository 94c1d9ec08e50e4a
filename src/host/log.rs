//! What the host reports to whoever runs it.

use crate::wire::GameResult;

#[derive(Clone, Debug, derive_more::Display, PartialEq)]
pub enum LogEntry {
    /// Words for a person to read, such as who has joined.
    Note(String),
    Finished(GameResult),
}
