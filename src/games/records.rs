//! What the menu asks of the database, and the answers.

use crate::base::{Day, GameKind, Mode, Name, words};
use crate::puzzle::{Attempt, Move};
use crate::wire::{Finish, Placing};

/// Someone who has a name on a server.
#[derive(Clone, Copy, Debug, derive_more::Display, derive_more::FromStr, PartialEq, Eq, Hash)]
pub struct AccountId(pub i64);

impl AccountId {
    /// Whose things are kept on one's own machine.
    pub const HOME: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameId(pub i64);

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Puzzle,
    /// A move in the puzzle of this day, which may have ended since it was opened.
    PuzzleMove(Day, Move),
    History(AccountId),
    Replay(AccountId, GameId),
    Standings,
}

/// The last answer to each kind of query.
#[derive(Clone, Debug, Default)]
pub struct Records {
    pub puzzle: Option<Attempt>,
    pub history: Option<History>,
    pub standings: Vec<Ranking>,
    /// Why the last query got no answer.
    pub failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct History {
    pub of: AccountId,
    /// The latest first.
    pub games: Vec<PastGame>,
    /// At home each name's record, and on a server the record against each name.
    pub records: Vec<Record>,
    pub evenings: Vec<Evening>,
    pub bests: Vec<Best>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PastGame {
    pub id: GameId,
    /// How many seconds ago it ended.
    pub age: u64,
    pub mode: Mode,
    /// The best first.
    pub placings: Vec<Placing>,
    /// None if it was dropped after someone had left it.
    pub finish: Option<Finish>,
    pub rating_change: Option<i32>,
    pub has_replay: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub name: Name,
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evening {
    /// Of its last game, in seconds.
    pub age: u64,
    pub games: u32,
    pub champions: String,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Best {
    FastestWin { mode: Mode, seconds: u32 },
    HighestScore { mode: Mode, score: u32 },
    WinsInARow(usize),
    Puzzle { day: Day, score: u32, par: u32 },
    PuzzleStreak(usize),
}

words!(Period { Week = "this week", AllTime = "all time" });

/// The standings of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    pub kind: GameKind,
    pub period: Period,
    /// The leaders, and then whoever asked.
    pub rows: Vec<Ranked>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    /// None while the rating is uncertain.
    pub rank: Option<usize>,
    pub account: AccountId,
    pub name: Name,
    pub rating: i32,
    /// This and the rest count only the period.
    pub change: i32,
    pub games: u32,
    pub wins: u32,
}
