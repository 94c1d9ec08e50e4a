//! Those who wait to be dealt in at a table: into the next round of a chase, or into a rematch.

use std::time::Duration;

use super::table::MatchId;
use super::{SenseReferee, save};
use crate::base::text::sentence;
use crate::base::time::{Time, seconds};
use crate::host::outbox::Priority;
use crate::host::room::{Role, Room, SeatId};
use crate::sense::protocol::Event;
use crate::wire::protocol::Event as Shared;
use crate::wire::request::{Code, Refusal, refuse};

/// A version 1 recorder asks to look again as soon as it is refused, so its answers are this slow.
const PAUSE_BETWEEN_REFUSALS: Duration = seconds(2);

pub const TOO_OLD: &str =
    "this host plays the chase, which needs a newer parlor, or hi:2; you can talk meanwhile";

impl SenseReferee {
    /// Whether the seat's client does not know the game that is played here.
    pub(super) fn is_too_old(&self, seat: SeatId, room: &Room) -> bool {
        self.options.chase_rounds.is_some() && !room.seat(seat).is_greeted()
    }

    /// As a line from the console, which every client shows.
    pub(super) fn tell_too_old(&self, seat: SeatId, room: &mut Room) {
        room.tell(seat, Shared::Chat(None, sentence(TOO_OLD)));
    }

    /// Refuses a seat that is too old a look at a chase, or says when to.
    pub(super) fn refuse_look(&mut self, seat: SeatId, room: &Room) -> Result<Time, Refusal> {
        match self.refused_looks.get(seat) {
            Some(&then) if then > room.now => Ok(then),
            _ => {
                self.refused_looks.insert(seat, room.now + PAUSE_BETWEEN_REFUSALS);
                refuse(Code::State, TOO_OLD)
            }
        }
    }

    /// The table that a player with none of their own would join: the one that they watch, or else
    /// the fullest.
    pub(super) fn table_to_join(&self, seat: SeatId) -> Option<MatchId> {
        if let Some(&id) = self.watching.get(seat) {
            return Some(id);
        }
        let own = self.table_of.get(seat).map(|&(id, _)| id);
        let others = self.tables.iter().filter(|&(id, table)| {
            Some(id) != own && (!table.game.is_over() || table.game.has_begun())
        });
        others.max_by_key(|(_, table)| table.seated_players().count()).map(|(id, _)| id)
    }

    /// Someone who joins the host during a chase is dealt in without asking.
    pub(super) fn greet_newcomer(&mut self, seat: SeatId, room: &mut Room) {
        let is_running_chase = |&id: &MatchId| {
            let game = &self.tables[id].game;
            game.chase().is_some() && !game.is_over()
        };
        let can_play = room.seat(seat).role == Role::Player && !self.is_too_old(seat, room);
        let running = self.tables.ids().into_iter().filter(is_running_chase);
        let fullest = running.max_by_key(|&id| self.tables[id].seated_players().count());
        if let Some(id) = fullest.filter(|_| can_play) {
            self.wait_at(id, seat, room);
        }
    }

    pub(super) fn wait_at(&mut self, id: MatchId, seat: SeatId, room: &mut Room) {
        if self.waiting_at.get(seat) == Some(&id) {
            return;
        }
        self.stop_waiting(seat, room);
        self.waiting_at.insert(seat, id);
        self.tables[id].latecomers.push(seat);
        save::record_latecomer(Some(id), seat, room);
        self.tell_party(id, Event::Late(room.name(seat), true), room);
    }

    /// Says whether the seat was waiting.
    pub(super) fn stop_waiting(&mut self, seat: SeatId, room: &mut Room) -> bool {
        let Some(id) = self.waiting_at.remove(seat) else { return false };
        self.tell_party(id, Event::Late(room.name(seat), false), room);
        self.tables[id].latecomers.retain(|&other| other != seat);
        save::record_latecomer(None, seat, room);
        true
    }

    /// Those who wait at the table and could sit down now.
    pub(super) fn latecomers_here(&self, id: MatchId, room: &Room) -> Vec<SeatId> {
        let latecomers = self.tables[id].latecomers.iter().copied();
        latecomers.filter(|&seat| !room.seat(seat).is_away()).collect()
    }

    /// A model forgets who waits whenever a game or a round begins.
    pub(super) fn tell_latecomers_again(&self, id: MatchId, room: &mut Room) {
        for &seat in &self.tables[id].latecomers {
            self.tell_party(id, Event::Late(room.name(seat), true), room);
        }
    }

    /// Tells all who could be in the table's next game, and its spectators.
    pub(super) fn tell_party(&self, id: MatchId, event: Event, room: &mut Room) {
        let table = &self.tables[id];
        let mut seats: Vec<_> = table.seated_players().map(|(_, seated)| seated.seat).collect();
        seats.extend(table.spectators.iter().chain(&table.latecomers));
        seats.sort_unstable();
        seats.dedup();
        room.tell_many(seats, format!("{event}\n").as_bytes(), Priority::Now);
    }
}
