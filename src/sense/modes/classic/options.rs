//! What both the host and the screens know of a classic game's limits.

use std::time::Duration;

use crate::base::time::seconds;

/// In a game that others can join, whoever has not picked by then has declined.
pub const TIME_TO_PICK: Duration = seconds(90);
