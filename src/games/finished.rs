//! A finished game, as the database takes it.

use super::records::AccountId;
use crate::base::{Day, Mode, Skill};
use crate::wire::{Finish, Placing};

#[derive(Clone, Debug, PartialEq)]
pub struct FinishedGame {
    /// Tells it from every other game. It holds no colon.
    pub uid: String,
    pub date: u64,
    pub day: Day,
    pub mode: Mode,
    /// None if it was dropped after someone had left it.
    pub finish: Option<Finish>,
    pub seconds: u32,
    /// The best first.
    pub players: Vec<Player>,
}

/// One with neither an account nor a skill moves nobody's rating.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub placing: Placing,
    pub account: Option<AccountId>,
    pub skill: Option<Skill>,
    /// Whether their own rating changes.
    pub is_rated: bool,
}

impl Player {
    pub fn unrated(placing: Placing) -> Self {
        Self { placing, account: None, skill: None, is_rated: false }
    }
}
