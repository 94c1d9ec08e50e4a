//! The matches, and which one each seat plays, watches or waits for.

use derive_more::{Index, IndexMut};

use super::one_match::Match;
use super::records::{self, MatchId};
use crate::base::{IdMap, Slab};
use crate::host::room::{Role, Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::SeatedPlayer;
use crate::wire::UserState;
use crate::wire::protocol::Event as Shared;

#[derive(Default, Index, IndexMut)]
pub struct Seating {
    #[index]
    #[index_mut]
    matches: Slab<MatchId, Match>,
    /// Each player's current or last match, and who they are in its game.
    places: IdMap<SeatId, (MatchId, PlayerId)>,
    watching: IdMap<SeatId, MatchId>,
    /// The match into which each latecomer waits to be dealt.
    waiting: IdMap<SeatId, MatchId>,
}

impl Seating {
    pub fn matches(&self) -> &Slab<MatchId, Match> {
        &self.matches
    }

    pub fn add(&mut self, new: Match, room: &mut Room) -> MatchId {
        let id = self.matches.add(new);
        room.record(|_| Some(records::opening(id, self[id].rules())));
        id
    }

    /// Forgets a match that all its players have left.
    pub fn remove(&mut self, id: MatchId, room: &mut Room) {
        for seat in self[id].seats.latecomers.clone() {
            self.stop_waiting(seat, room);
        }
        self.matches.remove(id);
    }

    /// The seat's current or last match.
    pub fn place(&self, seat: SeatId) -> Option<(MatchId, PlayerId)> {
        self.places.get(seat).copied()
    }

    /// The unfinished game that the seat is in, even if its player is out.
    pub fn playing(&self, seat: SeatId) -> Option<(MatchId, PlayerId)> {
        self.place(seat).filter(|&(id, player)| {
            !self[id].rules().is_over() && self[id].seats.is_present(player)
        })
    }

    /// The seat's last game, if that was played to its end.
    pub fn finished(&self, seat: SeatId) -> Option<(MatchId, PlayerId)> {
        self.place(seat)
            .filter(|&(id, _)| self[id].rules().is_over() && self[id].rules().has_begun())
    }

    /// The match with the most players, of those that suit.
    pub fn fullest(&self, suits: impl Fn(MatchId, &Match) -> bool) -> Option<MatchId> {
        let suitable = self.matches.iter().filter(|&(id, it)| suits(id, it));
        suitable.max_by_key(|(_, it)| it.seats.players().count()).map(|(id, _)| id)
    }

    pub fn state(&self, seat: SeatId, room: &Room) -> UserState {
        match self.playing(seat) {
            _ if room.seat(seat).is_away() => UserState::Away,
            Some(_) => UserState::Busy,
            None => UserState::Free,
        }
    }

    pub fn announce_state(&self, seat: SeatId, room: &mut Room) {
        if room.seat(seat).role == Role::Player {
            room.announce(Shared::User(room.name(seat), self.state(seat, room)));
        }
    }

    pub fn seat(&mut self, id: MatchId, player: PlayerId, seated: SeatedPlayer, room: &mut Room) {
        self[id].seats.set(player, Some(seated));
        self.places.insert(seated.seat, (id, player));
        room.record(|room| records::seated(id, player, seated, room));
    }

    /// Takes the seat out of its match, and gives that match.
    pub fn unseat(&mut self, seat: SeatId, room: &mut Room) -> Option<MatchId> {
        let (id, player) = self.places.remove(seat)?;
        self[id].seats.set(player, None);
        room.record(|room| records::vacancy(seat, room));
        Some(id)
    }

    pub fn watched(&self, seat: SeatId) -> Option<MatchId> {
        self.watching.get(seat).copied()
    }

    pub fn watch(&mut self, id: MatchId, seat: SeatId, room: &mut Room) {
        self.stop_watching(seat);
        self.watching.insert(seat, id);
        self[id].seats.spectators.push(seat);
        self[id].catch_up(seat, None, room);
    }

    /// Says whether the seat was watching a game.
    pub fn stop_watching(&mut self, seat: SeatId) -> bool {
        let Some(id) = self.watching.remove(seat) else { return false };
        self[id].seats.spectators.retain(|&spectator| spectator != seat);
        true
    }

    pub fn release_spectators(&mut self, id: MatchId) {
        for spectator in self.matches[id].seats.spectators.drain(..) {
            self.watching.remove(spectator);
        }
    }

    pub fn wait_for(&mut self, id: MatchId, seat: SeatId, room: &mut Room) {
        if self.waiting.get(seat) == Some(&id) {
            return;
        }
        self.stop_waiting(seat, room);
        self.waiting.insert(seat, id);
        self[id].seats.latecomers.push(seat);
        room.record(|room| records::latecomer(Some(id), seat, room));
        self[id].seats.send_to_all(Event::Late(room.name(seat), true), room);
    }

    /// Says whether the seat was waiting.
    pub fn stop_waiting(&mut self, seat: SeatId, room: &mut Room) -> bool {
        let Some(id) = self.waiting.remove(seat) else { return false };
        self[id].seats.send_to_all(Event::Late(room.name(seat), false), room);
        self[id].seats.latecomers.retain(|&other| other != seat);
        room.record(|room| records::latecomer(None, seat, room));
        true
    }

    /// Sends a seat that has just connected whatever it plays, watches or waits for.
    pub fn catch_up(&self, seat: SeatId, room: &mut Room) {
        match (self.watched(seat), self.place(seat)) {
            (Some(id), _) => self[id].catch_up(seat, None, room),
            (None, Some((id, player))) if self[id].seats.is_present(player) => {
                self[id].catch_up(seat, Some(player), room);
            }
            _ if self.waiting.get(seat).is_some() => {
                room.tell(seat, Event::Late(room.name(seat), true))
            }
            _ => {}
        }
    }
}
