//! How often a player may start games, each of which claims other people's attention.

use std::time::Duration;

use super::SenseReferee;
use super::table::MatchId;
use crate::base::limits;
use crate::base::name::Name;
use crate::base::time::{Time, seconds};
use crate::host::room::{Room, SeatId};
use crate::sense::protocol::Request;
use crate::wire::request::{Code, Refusal, refuse};

/// A request that would wait longer is refused, since the player's other requests wait behind it.
const LONGEST_WAIT: Duration = seconds(2);

/// The `new` that began a game.
pub struct Invitation {
    /// A name and not a seat, since the inviter may leave and the seat's id be used again.
    inviter: Name,
    was_declined: bool,
}

impl From<Name> for Invitation {
    fn from(inviter: Name) -> Self {
        Self { inviter, was_declined: false }
    }
}

impl SenseReferee {
    /// When the request may go ahead, if it would start a game and that is not yet allowed.
    pub(super) fn wait_to_start(
        &self,
        seat: SeatId,
        request: &Request,
        room: &Room,
    ) -> Result<Option<Time>, Refusal> {
        let starts = self.starts.get(seat).copied().unwrap_or_default();
        let next_start = starts.next_room(limits::GAMES_STARTED);
        let then = match request {
            Request::New(_) | Request::NewWithAll => next_start.max(room.next_invitation(seat)),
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
    pub(super) fn count_start(&mut self, seat: SeatId, players: usize, room: &Room) {
        if room.audience_size() > players {
            let mut starts = self.starts.get(seat).copied().unwrap_or_default();
            // The request has waited until there was room.
            let _ = starts.spend(limits::GAMES_STARTED, room.now);
            self.starts.insert(seat, starts);
        }
    }

    /// Whether the player has had to decline so many games that nobody else may invite them now.
    pub(super) fn is_left_in_peace(&self, seat: SeatId, room: &Room) -> bool {
        let declines = self.declines.get(seat);
        declines.is_some_and(|declines| declines.next_room(limits::GAMES_DECLINED) > room.now)
    }

    pub(super) fn count_decline(&mut self, seat: SeatId, id: MatchId, room: &Room) {
        let invitation = self.tables[id].invitation.as_ref();
        if invitation.is_some_and(|invitation| invitation.inviter != room.name(seat)) {
            let mut declines = self.declines.get(seat).copied().unwrap_or_default();
            // They could not have been invited unless there was room.
            let _ = declines.spend(limits::GAMES_DECLINED, room.now);
            self.declines.insert(seat, declines);
        }
    }

    /// Someone is leaving a game before play has begun. The inviter's wait grows once for each
    /// such game, and runs from the last of those who leave it.
    pub(super) fn make_inviter_wait(&mut self, id: MatchId, room: &mut Room) {
        let Some(invitation) = &mut self.tables[id].invitation else { return };
        let Some(inviter) = room.find(invitation.inviter.as_str()) else { return };
        room.delay_invitations(inviter, |wait, now| {
            if invitation.was_declined {
                wait.restart(now);
            } else {
                wait.lengthen(limits::AFTER_DECLINED_GAME, now);
            }
        });
        invitation.was_declined = true;
    }
}
