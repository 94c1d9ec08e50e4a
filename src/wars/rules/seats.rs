//! Joining, losing the link, coming back and leaving.

use super::Arena;
use super::players::PlayerId;
use crate::host::protocol::{Event as HostEvent, UserState};
use crate::host::room::{Role, Room, SeatId};
use crate::wars::protocol::Event;
use crate::wars::tuning;

impl Arena {
    /// Puts a new or returning player's ship on the board. Gives `None` for a spectator.
    pub(super) fn take_in(&mut self, seat: SeatId, room: &mut Room) -> Option<PlayerId> {
        if room.seat(seat).role == Role::Spectator {
            return None;
        }
        let id = match self.players.in_seat(seat) {
            Some(id) => id,
            None => self.players.add(seat, room.name(seat)),
        };
        self.put_on_board(id, room);
        self.mark_unsaved(room);
        Some(id)
    }

    /// Tells a seat how the game stands, and tells the others that it is here.
    pub(super) fn introduce(&mut self, seat: SeatId, room: &mut Room) {
        if room.is_in_audience(seat) {
            room.tell(seat, Event::Rules { pace: self.pace, goal: self.mode.goal() });
            self.tell_users(seat, room);
            self.tell_round(seat, room);
            self.switch_on_sensors(seat, room);
            self.tell_board(seat, room);
        }
        if let Some(id) = self.players.in_seat(seat) {
            self.announce_user(id, UserState::Busy, room);
        }
        self.join_turns(seat, room);
        self.assign_idle_spectators(room);
        self.scores_changed(room);
    }

    fn tell_users(&self, seat: SeatId, room: &mut Room) {
        let others = self.players.iter().filter(|(_, other)| other.seat != seat);
        for (_, other) in others.take(tuning::SMALL_GAME) {
            let state = if other.is_away(room) { UserState::Away } else { UserState::Busy };
            room.tell(seat, HostEvent::User(other.name.clone(), state));
        }
    }

    /// Only in a small game, since in a crowd these events would outnumber all others.
    fn announce_user(&self, id: PlayerId, state: UserState, room: &mut Room) {
        if self.is_small() {
            room.announce(HostEvent::User(self.players[id].name.clone(), state));
        }
    }

    pub(super) fn lose_link(&mut self, seat: SeatId, room: &mut Room) {
        self.switch_off_sensors(seat);
        if let Some(id) = self.players.in_seat(seat) {
            self.withdraw(id, room);
            self.announce_user(id, UserState::Away, room);
        }
    }

    pub(super) fn give_up_seat(&mut self, seat: SeatId, room: &mut Room) {
        self.switch_off_sensors(seat);
        if let Some(id) = self.players.in_seat(seat) {
            self.withdraw(id, room);
            self.announce_user(id, UserState::Gone, room);
            self.players.remove(id);
            self.release_followers(id, room);
        }
    }

    /// Takes the ship of a player who is away or gone out of play.
    fn withdraw(&mut self, id: PlayerId, room: &mut Room) {
        self.players[id].task = None;
        self.new_ships.cancel(id);
        self.take_off_board(id, room);
        self.leave_turns(id, room);
        self.scores_changed(room);
    }
}
