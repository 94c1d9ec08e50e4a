//! The small interface between the host and a game.

use super::room::{Room, SeatId};
use crate::base::{Name, Time};
use crate::pictures::PictureSet;
use crate::wire::{GameResult, RawRequest, Refusal, Syntax};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Done,
    /// Hand the same request over again then. Those behind it wait too.
    WaitUntil(Time),
    /// Like `WaitUntil`, for a wait that the peer had no cause to expect. Its link is left unread
    /// meanwhile, so it is not closed for the requests that pile up.
    Throttled(Time),
}

/// What has come of a request.
pub type Handled = Result<Progress, Refusal>;

/// What the console can tell a game to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// Stops waiting for more players.
    Start,
    Pause,
    Resume,
}

/// A game's side of the host: it holds the secrets, and applies the rules to each request.
///
/// Each time a seat is connected, `sit` and then `welcome` are called. `away` is called when its
/// link breaks, and `leave` when it is given up.
pub trait Referee {
    fn syntax(&self) -> &'static [Syntax];

    /// Whether a client that never sent `hi` is spared chat and other news.
    fn has_classic_clients(&self) -> bool {
        false
    }

    /// Takes in a new or returning seat, and gives the fields that follow `connected:true`. The
    /// seat hears nothing yet.
    fn sit(&mut self, seat: SeatId, room: &mut Room) -> String;

    /// Tells a seat that has just sat down how things stand.
    fn welcome(&mut self, seat: SeatId, room: &mut Room);

    fn away(&mut self, seat: SeatId, room: &mut Room);

    fn leave(&mut self, seat: SeatId, room: &mut Room);

    fn request(&mut self, seat: SeatId, raw: &RawRequest, room: &mut Room) -> Handled;

    /// Does what is due at `room.now`.
    fn advance(&mut self, room: &mut Room);

    fn deadline(&self) -> Option<Time>;

    /// Records from which `restore` rebuilds the game as it stands.
    fn snapshot(&self, room: &Room) -> Vec<String>;

    /// Takes one record of a save, or `None` if it does not fit.
    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()>;

    /// Goes on after the last record, with every seat away, or `None` if the save is incomplete.
    fn resume(&mut self, room: &mut Room) -> Option<()>;

    /// Goes on after a result that the save lacks, so that it is not played again. Takes the round,
    /// and those who were in it, the best first.
    fn skip_result(&mut self, _round: u32, _players: &[Name], _: &mut Room) {}

    /// Whether there is play that someone might want to continue.
    fn is_under_way(&self) -> bool;

    /// Whether the seat is waiting between games, where it can be ready and change its name.
    fn is_idle(&self, _: SeatId) -> bool {
        false
    }

    /// Whether the seat could give an order or make a move now.
    fn is_due(&self, _: SeatId) -> bool {
        false
    }

    /// Does what the console asks. An error is a sentence that says why it cannot.
    fn direct(&mut self, _: Direction, _: &mut Room) -> Result<(), &'static str> {
        Err("this game cannot be started or paused from here")
    }

    /// How the round that is being played stands, in a game that has one round for all.
    fn standings(&self) -> Option<GameResult> {
        None
    }

    /// What a drawing round has come to, once its gallery is open.
    fn drawings(&self) -> Option<PictureSet> {
        None
    }

    /// Whether all the rounds that were asked for have been played.
    fn is_finished(&self) -> bool {
        false
    }
}
