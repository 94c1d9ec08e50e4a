//! The records of a save: the pictures, and each match as its players and moves.
//!
//! - `pic:N:HEX:NAME`, as on the wire
//! - `KIND:ID:…` adds a match, where its mode chooses the kind and the rest
//! - `deal:ID:NAMES` begins a round
//! - `late:NAME:ID` waits to be dealt in, and with no ID has stopped waiting
//! - `sit:ID:PLAYER:NAME:PRESENT:AGAIN` and `vacate:NAME` say who is in it
//! - `move:ID:PLAYER:` and then `pick:N`, `attack:C7`, `found:PLAYER`, `wrong`, `end` or `leave`

use crate::base::slab::Id;
use crate::base::{Name, id, joined, or_empty};
use crate::host::room::{Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::rules::{Outcome, Rules, SeatedPlayer};

id!(MatchId);

/// One step of a game.
#[derive(Clone, Debug)]
pub enum Step {
    Move(PlayerId, Outcome),
    /// A round begins with these players.
    Deal(Vec<Name>),
}

pub fn opening(id: MatchId, rules: &dyn Rules) -> String {
    let (kind, fields) = rules.record();
    format!("{kind}:{}:{fields}", id.index())
}

pub fn step(id: MatchId, step: &Step) -> String {
    match step {
        Step::Move(by, outcome) => format!("move:{}:{by}:{outcome}", id.index()),
        Step::Deal(names) => format!("deal:{}:{}", id.index(), joined(names, ",")),
    }
}

pub fn latecomer(id: Option<MatchId>, seat: SeatId, room: &Room) -> Option<String> {
    let seat = room.seat(seat);
    seat.token.map(|_| format!("late:{}:{}", seat.name, or_empty(id.map(|id| id.index()))))
}

/// A seat without a token is not in the save, so its player has no seat there.
pub fn seated(id: MatchId, player: PlayerId, seated: SeatedPlayer, room: &Room) -> Option<String> {
    let seat = room.seat(seated.seat);
    let present = u8::from(seated.is_present);
    let again = u8::from(seated.wants_rematch);
    seat.token.map(|_| format!("sit:{}:{}:{}:{present}:{again}", id.index(), player.0, seat.name))
}

pub fn vacancy(seat: SeatId, room: &Room) -> Option<String> {
    room.seat(seat).token.map(|_| format!("vacate:{}", room.name(seat)))
}
