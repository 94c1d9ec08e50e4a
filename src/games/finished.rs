//! A finished game, as the database takes it.

use super::records::AccountId;
use crate::base::encoding::{Field, record};
use crate::base::{Day, Fields, Mode, Skill, or_empty};
use crate::wire::{Finish, Placing};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct FinishedGame {
    /// Tells it from every other game. It holds no colon.
    pub uid: String,
    pub date: u64,
    pub day: Day,
    pub mode: Mode,
    /// None if it was dropped after someone had left it.
    pub finish: Option<Finish>,
    /// None if it was begun before a restart.
    pub seconds: Option<u32>,
    /// The best first.
    pub players: Vec<Player>,
}

/// One with neither an account nor a skill moves nobody's rating.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub placing: Placing,
    pub account: Option<AccountId>,
    pub skill: Option<Skill>,
    /// Otherwise their own rating stays as it is, and beating them gains nothing.
    pub is_rated: bool,
}

impl Player {
    pub fn unrated(placing: Placing) -> Self {
        Self { placing, account: None, skill: None, is_rated: false }
    }
}

impl Field for FinishedGame {
    fn read(fields: &mut Fields) -> Option<Self> {
        let (uid, date, day, mode) =
            (fields.word()?.into(), fields.parse()?, Day(fields.parse()?), fields.parse()?);
        let (finish, seconds, players) =
            (fields.optional()?, fields.optional()?, Field::read(fields)?);
        Some(Self { uid, date, day, mode, finish, seconds, players })
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { uid, date, day: Day(day), mode, finish, seconds, players } = self;
        write!(f, ":{uid}:{date}:{day}:{mode}:{}:{}", or_empty(*finish), or_empty(*seconds))?;
        players.write(f)
    }
}

record!(Player { placing, account, skill, is_rated });
