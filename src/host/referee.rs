//! The small interface between the host and a game.

use std::time::Duration;

use super::request::{RawRequest, Refusal, Syntax};
use super::room::{Room, SeatId};
use crate::base::choices::{GameKind, Pace};
use crate::base::time::Time;

/// What the person who hosts has decided.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub kind: GameKind,
    pub pace: Pace,
    /// StahrWars: the treasure that wins a round, or the pace's usual goal.
    pub goal: Option<u32>,
    pub clock: Option<Duration>,
    /// Shoddy Sense: people may use the coach against each other.
    pub coach: bool,
    /// Others can join, so nobody may keep a table waiting for a pick.
    pub open: bool,
}

impl Terms {
    pub const fn usual(kind: GameKind) -> Self {
        Self { kind, pace: Pace::Live, goal: None, clock: None, coach: false, open: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Done,
    /// Hand the same request over again then. Those behind it wait too.
    WaitUntil(Time),
}

/// Each seat goes through `sit`, then `welcome` and `away` by turns, then `leave`.
pub trait Referee {
    fn syntax(&self) -> &'static [Syntax];

    /// Whether a client that never sent `hi` is spared chat and other news.
    fn has_classic_clients(&self) -> bool;

    /// Takes in a new or returning seat, and gives the fields that follow `connected:true`. The
    /// seat hears nothing yet.
    fn sit(&mut self, seat: SeatId, room: &mut Room) -> String;

    /// Tells a seat that has just sat down how things stand.
    fn welcome(&mut self, seat: SeatId, room: &mut Room);

    fn away(&mut self, seat: SeatId, room: &mut Room);

    fn leave(&mut self, seat: SeatId, room: &mut Room);

    fn request(
        &mut self,
        seat: SeatId,
        raw: &RawRequest,
        room: &mut Room,
    ) -> Result<Progress, Refusal>;

    /// Does what is due at `room.now`.
    fn advance(&mut self, room: &mut Room);

    fn deadline(&self) -> Option<Time>;

    /// Records from which `restore` rebuilds the game as it stands.
    fn snapshot(&self, room: &Room) -> Vec<String>;

    /// Takes one record of a save, or `None` if it does not fit.
    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()>;

    /// Goes on after the last record, with every seat away, or `None` if the save is incomplete.
    fn resume(&mut self, room: &mut Room) -> Option<()>;

    /// Whether there is play that someone might want to continue.
    fn is_under_way(&self) -> bool;
}
