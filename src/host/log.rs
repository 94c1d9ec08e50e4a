//! What the host reports to whoever runs it.

use std::fmt;

use crate::base::name::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    /// Words for a person to read, such as who has joined.
    Note(String),
    Finished(GameResult),
}

/// How a game, or one round of a game that has rounds, ended.
#[derive(Clone, Debug, PartialEq)]
pub enum GameResult {
    Won { winner: Name, round: Option<u32> },
    CalledOff,
}

impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Note(note) => f.write_str(note),
            Self::Finished(GameResult::Won { winner, round: None }) => write!(f, "{winner} won"),
            Self::Finished(GameResult::Won { winner, round: Some(round) }) => {
                write!(f, "{winner} won round {round}")
            }
            Self::Finished(GameResult::CalledOff) => f.write_str("a game was called off"),
        }
    }
}
