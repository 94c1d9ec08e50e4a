//! How often a player may start games, each of which claims other people's attention.

use std::time::Duration;

use super::one_match::Match;
use crate::base::limits::PAUSE_AFTER_DECLINE;
use crate::base::{Time, seconds};
use crate::host::buckets::Limit;
use crate::host::room::{Room, SeatId};
use crate::sense::protocol::Request;
use crate::wire::{Code, Refusal, refuse};

/// A request that would wait longer is refused, since the player's other requests wait behind it.
const LONGEST_WAIT: Duration = seconds(2);

/// When the request may go ahead, if it would start a game and that is not yet allowed.
pub fn wait_to_start(
    seat: SeatId,
    request: &Request,
    room: &Room,
) -> Result<Option<Time>, Refusal> {
    let next_start = room.next_token(seat, Limit::Starts);
    let then = match request {
        Request::New(_) | Request::NewWithAll => {
            next_start.max(room.next_token(seat, Limit::FailedStarts))
        }
        Request::Again => next_start,
        _ => return Ok(None),
    };
    if then - room.now > LONGEST_WAIT {
        let wait = then.seconds_from(room.now);
        let why = format!("your last games were declined; invite again in {wait} seconds");
        return refuse(Code::Limit, why);
    }
    Ok(if then > room.now { Some(then) } else { None })
}

/// Players who have the lobby to themselves may start games as fast as they like.
pub fn count_start(seat: SeatId, players: usize, room: &mut Room) {
    if room.audience_size() > players {
        // The request has waited for its token.
        let _ = room.spend(seat, Limit::Starts);
    }
}

/// Whether the player has had to decline so many games that nobody else may invite them now.
pub fn is_left_in_peace(seat: SeatId, room: &Room) -> bool {
    room.next_token(seat, Limit::Declines) > room.now
}

/// The seat is leaving a game before play has begun.
pub fn count_decline(seat: SeatId, game: &mut Match, room: &mut Room) {
    let Some(inviter) = &game.inviter else { return };
    let inviter = room.find(inviter.as_str());
    if inviter != Some(seat) {
        // They could not have been invited without a token.
        let _ = room.spend(seat, Limit::Declines);
    }
    let Some(inviter) = inviter else { return };
    // Whoever has declined can then start a game before the inviter can.
    room.empty_bucket(inviter, Limit::Starts, PAUSE_AFTER_DECLINE);
    if !std::mem::replace(&mut game.was_declined, true) {
        let _ = room.spend(inviter, Limit::FailedStarts);
    }
}
