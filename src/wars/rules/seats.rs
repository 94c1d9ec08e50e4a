//! Joining, losing the link, coming back and leaving.
//!
//! None of these is a way out of a fight. A ship whose link ends *lingers*: it stays on the board
//! for a while, and can be hit. A ship that is given up within an enemy's range lingers too, as a
//! *derelict*, under another name, so that its player's name is free at once.

use super::WarsReferee;
use super::players::PlayerId;
use crate::base::choices::Pace;
use crate::host::room::{Role, Room, SeatId};
use crate::wars::protocol::Event;
use crate::wars::tuning;
use crate::wire::protocol::{Event as HostEvent, UserState};

/// When a crowd leaves all at once, the rest of its ships just vanish.
const MOST_DERELICTS: usize = 64;

impl WarsReferee {
    /// Adds a player who has no ship yet, and whose turn comes after everyone else's.
    pub(super) fn enlist(&mut self, seat: SeatId, room: &Room) -> PlayerId {
        let id = self.players.add(seat, room.name(seat));
        if self.pace == Pace::Turns {
            self.turns.add(id);
        }
        id
    }

    /// Makes sure that a new or returning player has a ship on the board. Gives `None` for a
    /// spectator.
    pub(super) fn take_in(&mut self, seat: SeatId, room: &mut Room) -> Option<PlayerId> {
        if room.seat(seat).role == Role::Spectator {
            return None;
        }
        let id = self.players.in_seat(seat).unwrap_or_else(|| {
            let id = self.enlist(seat, room);
            self.pace_newcomer(id, room);
            self.note_arrival(id);
            id
        });
        self.pace_news(id, room);
        if self.is_in_reserve(id) {
            self.arrange_teams(room);
        }
        self.departures.cancel(id);
        if self.players[id].has_sat_out {
            self.players[id].has_sat_out = false;
            self.keep_busy(id, tuning::RETURN_TIME, room);
        }
        if !self.players[id].is_on_board && !self.is_in_reserve(id) {
            self.put_on_board(id, room);
        }
        self.mark_unsaved(room);
        Some(id)
    }

    /// Tells a seat how the game stands, and tells the others that it is here.
    pub(super) fn introduce(&mut self, seat: SeatId, room: &mut Room) {
        if room.is_in_audience(seat) {
            room.tell(seat, Event::Rules { pace: self.pace, goal: self.options.goal });
            self.tell_users(seat, room);
            self.tell_round(seat, room);
            self.switch_on_sensors(seat, room);
            self.tell_board(seat, room);
            self.tell_reports(seat, room);
        }
        if let Some(id) = self.players.in_seat(seat) {
            self.show_user(id, room);
            if self.pacing.is_held(id) && room.is_in_audience(seat) {
                // The others hear of it a moment later, but the seat itself is owed it now.
                self.show_ship(id, room);
                if self.is_small() {
                    room.tell(seat, HostEvent::User(room.name(seat), UserState::Busy));
                }
            }
        }
        self.join_turns(seat, room);
        self.open_if_manned(room);
        self.assign_idle_spectators(room);
        self.scores_changed(room);
    }

    fn tell_users(&self, seat: SeatId, room: &mut Room) {
        let others = self.players.iter().filter(|(_, other)| other.seat != Some(seat));
        for (_, other) in others.take(tuning::SMALL_GAME) {
            if let Some(state) = other.announced_as {
                room.tell(seat, HostEvent::User(other.name.clone(), state));
            }
        }
    }

    /// Tells everyone whether the player is here or away, if that has changed.
    pub(super) fn show_user(&mut self, id: PlayerId, room: &mut Room) {
        let player = &mut self.players[id];
        let state = if player.is_away(room) { UserState::Away } else { UserState::Busy };
        if player.announced_as != Some(state) && !self.pacing.is_held(id) {
            player.announced_as = Some(state);
            self.announce_user(id, state, room);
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
        let Some(id) = self.players.in_seat(seat) else { return };
        self.pace_news(id, room);
        self.stand_down(id, room);
        self.linger(id, room);
        self.show_user(id, room);
    }

    pub(super) fn give_up_seat(&mut self, seat: SeatId, room: &mut Room) {
        self.switch_off_sensors(seat);
        let Some(id) = self.players.in_seat(seat) else { return };
        let leaves_a_derelict =
            self.players.derelicts().len() < MOST_DERELICTS && self.is_in_a_fight(id, room);
        self.note_departure(id);
        self.discard_held_news(id);
        self.stand_down(id, room);
        self.end_torpedoes_of(id);
        self.take_off_board(id, room);
        if self.players[id].announced_as.is_some() {
            self.announce_user(id, UserState::Gone, room);
        }
        self.viewers.release_followers(id);
        self.players.abandon(id);
        self.review_lead_of(id);
        if leaves_a_derelict {
            self.put_on_board(id, room);
            self.linger(id, room);
        } else {
            self.forget(id);
        }
        self.arrange_teams(room);
        self.assign_idle_spectators(room);
        self.mark_unsaved(room);
    }

    /// Whether the ship has been seen, and an enemy who is here is near enough to hit it.
    fn is_in_a_fight(&self, id: PlayerId, room: &Room) -> bool {
        let player = &self.players[id];
        if !player.is_on_board || player.seen_in.is_none() {
            return false;
        }
        let in_range = player.place.within(tuning::TORPEDO_RANGE);
        let mut ships = in_range.filter_map(|place| self.universe.ship_at(place));
        ships.any(|other| self.is_enemy(id, other) && !self.players[other].is_away(room))
    }

    /// Calls off whatever a player who is away or gone was doing or waiting for.
    fn stand_down(&mut self, id: PlayerId, room: &mut Room) {
        let was_charging = self.players[id].is_charging();
        self.players[id].task = None;
        if was_charging {
            self.show_ship(id, room);
        }
        self.new_ships.cancel(id);
        self.end_turn_of(id, room);
        self.scores_changed(room);
    }

    /// At pace `turns` a ship lingers for turns, and not for a time.
    fn linger(&mut self, id: PlayerId, room: &Room) {
        self.players[id].was_away_for_turn = false;
        let is_timed = self.pace != Pace::Turns && self.players[id].is_on_board;
        if is_timed && self.departures.due(id).is_none() {
            self.departures.set(id, room.now + tuning::LINGER_TIME);
        }
    }

    /// The ship leaves with the second turn that it misses, so everyone has a turn to hit it.
    pub(super) fn miss_turn_away(&mut self, id: PlayerId, room: &Room) {
        let player = &mut self.players[id];
        if std::mem::replace(&mut player.was_away_for_turn, true) && player.is_on_board {
            self.departures.set(id, room.now);
        }
    }

    /// Takes the ships that have lingered long enough off the board.
    pub(super) fn advance_departures(&mut self, room: &mut Room) {
        while let Some(id) = self.departures.pop_due(room.now) {
            self.players[id].has_sat_out = self.players[id].is_on_board;
            self.take_off_board(id, room);
            if self.players[id].seat.is_none() {
                self.forget(id);
            }
        }
    }

    /// Removes a player or derelict whose ship is off the board.
    pub(super) fn forget(&mut self, id: PlayerId) {
        self.departures.cancel(id);
        self.turns.remove(id);
        self.players.remove(id);
    }
}
