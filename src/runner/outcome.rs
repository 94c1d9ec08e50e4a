//! What has come of one game of a run.

use super::process::Ending;
use crate::host::trace::Message;
use crate::wire::shares;

/// How one entrant did. In a team, kills and deaths are those of all its ships.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placing {
    pub entrant: usize,
    pub rank: u32,
    pub score: u32,
    pub kills: u32,
    pub deaths: u32,
    pub was_late: bool,
    pub has_crashed: bool,
}

/// Why a program has no seat any more.
#[derive(Clone, Debug, PartialEq)]
pub enum Crash {
    /// It ran, and let its time to join go by, perhaps after a refusal that this tells of.
    NeverJoined(Option<String>),
    /// It has closed its link, or exited.
    Gone,
    /// Completes "It …".
    Other(String),
}

/// A program's requests in one game, and those of them that the host refused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Requests {
    pub sent: u32,
    pub refused: u32,
    /// A request with its refusal: the first that was misspelt, or else the last against the rules.
    pub example: String,
    has_misspelt: bool,
    against_the_rules: u32,
}

impl Requests {
    /// Other refusals come to a sound program too, as when its ship has just been destroyed.
    pub fn add_refusal(&mut self, request: &str, refusal: &str) {
        self.refused += 1;
        match refusal.split(':').nth(1) {
            _ if self.has_misspelt => return,
            Some("syntax" | "arg") => self.has_misspelt = true,
            Some("rule") => self.against_the_rules += 1,
            _ => return,
        }
        self.example = format!("{request} got {refusal}");
    }

    pub const fn show_a_fault(&self) -> bool {
        const OFTEN: u32 = 10;
        self.has_misspelt || self.against_the_rules >= OFTEN
    }
}

/// What is known of a program that has been in a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conduct {
    pub was_late: bool,
    pub crash: Option<Crash>,
    pub ending: Ending,
    pub requests: Requests,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub number: u32,
    /// These two have an item for each side, in order.
    pub placings: Vec<Placing>,
    pub conduct: Vec<Conduct>,
    /// Entries of a recording, and the trace. They are empty unless they were asked for.
    pub recording: String,
    pub trace: Vec<Message>,
}

impl Placing {
    /// The opponents in this game that it has beaten, and how many there were.
    pub fn beaten(&self, all: &[Self]) -> (f64, f64) {
        let mut ranks: Vec<_> = all.iter().map(|it| it.rank).collect();
        ranks.sort_unstable();
        shares::beaten(self.rank, &ranks)
    }

    pub fn share(&self, all: &[Self]) -> f64 {
        let (beaten, opponents) = self.beaten(all);
        beaten / opponents
    }

    /// A tie is not a win.
    pub fn is_win(&self, all: &[Self]) -> bool {
        self.rank == 1 && all.iter().filter(|it| it.rank == 1).count() == 1
    }
}
