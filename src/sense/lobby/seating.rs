//! Who sits at which table: new games, leaving, and rematches.

use std::collections::BTreeSet;

use super::{Lobby, Match, MatchId, Sitter, save};
use crate::base::name::Name;
use crate::base::{limits, text};
use crate::host::protocol::UserState;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Role, Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::{Move, Phase, Table};

pub fn find_user(name: &Name, room: &Room) -> Result<SeatId, Refusal> {
    let user = room.find(name.as_str()).filter(|&seat| room.seat(seat).role == Role::Player);
    user.ok_or_else(|| Refusal::new(Code::Arg, format!("nobody here is called {name}")))
}

/// The user and everyone at the same terminal.
fn party_of(seat: SeatId, room: &Room) -> Vec<SeatId> {
    let Some(party) = room.seat(seat).party else { return vec![seat] };
    room.players().filter(|(_, mate)| mate.party == Some(party)).map(|(id, _)| id).collect()
}

impl Lobby {
    /// A game of the named users, or of all who are free.
    pub(super) fn new_game(
        &mut self,
        by: SeatId,
        names: Option<&[Name]>,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        if room.seat(by).role == Role::Spectator {
            return refuse(Code::State, "a spectator cannot play");
        }
        let is_free = |seat| self.state(seat, room) == UserState::Free;
        let invited: Vec<SeatId> = match names {
            Some(names) => {
                names.iter().map(|name| find_user(name, room)).collect::<Result<_, _>>()?
            }
            None => {
                let users = room.players().map(|(seat, _)| seat);
                users
                    .filter(|&seat| seat == by || party_of(seat, room).into_iter().all(is_free))
                    .collect()
            }
        };
        if !invited.contains(&by) {
            return refuse(Code::Arg, "name yourself among the players");
        }
        let seats: BTreeSet<SeatId> =
            invited.iter().flat_map(|&seat| party_of(seat, room)).collect();
        if let Some(&seat) = seats.iter().find(|&&seat| !is_free(seat)) {
            return refuse(
                Code::State,
                format!("{} is {}", room.name(seat), self.state(seat, room)),
            );
        }
        if seats.len() < 2 {
            let code = if names.is_some() { Code::Arg } else { Code::State };
            return refuse(code, "a game needs two players");
        }
        let mut seats: Vec<_> = seats.into_iter().map(|seat| (seat, 0)).collect();
        self.dice.shuffle(&mut seats);
        self.begin(&seats, room);
        Ok(())
    }

    /// Seats and their wins so far, in turn order.
    fn begin(&mut self, seats: &[(SeatId, u32)], room: &mut Room) {
        let id = self
            .lay_table(seats.iter().map(|&(seat, wins)| (room.name(seat), wins)).collect(), room);
        let mut vacated = BTreeSet::new();
        for (chair, &(seat, _)) in seats.iter().enumerate() {
            self.stop_looking(seat);
            vacated.extend(self.vacate(seat, room));
            self.set_sitter(
                id,
                PlayerId(chair),
                Sitter { seat, present: true, wants_again: false },
                room,
            );
        }
        self.matches[id].tell(&self.matches[id].history, room);
        for &(seat, _) in seats {
            self.announce_state(seat, room);
            self.tell_table_if_away(seat, room);
        }
        let names = seats.iter().map(|&(seat, _)| room.name(seat));
        room.log(format!("a game begins: {}", text::joined(names, ", ")));
        self.wind_clock(id, room);
        for old in vacated {
            self.reconsider(old, room);
        }
    }

    pub(super) fn lay_table(&mut self, players: Vec<(Name, u32)>, room: &mut Room) -> MatchId {
        let names = players.iter().map(|(name, _)| name.clone()).collect();
        let id = self.matches.add(Match {
            sitters: vec![None; players.len()],
            table: Table::new(players),
            lookers: Vec::new(),
            moves: Vec::new(),
            history: Vec::new(),
            patience: None,
        });
        self.matches[id].publish(&[Event::Game(names)], room);
        save::record_table(id, &self.matches[id].table, room);
        id
    }

    pub(super) fn set_sitter(
        &mut self,
        id: MatchId,
        chair: PlayerId,
        sitter: Sitter,
        room: &mut Room,
    ) {
        self.matches[id].sitters[chair.0] = Some(sitter);
        self.chairs.insert(sitter.seat, (id, chair));
        save::record_sitter(id, chair, sitter, room);
    }

    /// Empties the user's chair, and gives the match that it was at.
    pub(super) fn vacate(&mut self, seat: SeatId, room: &mut Room) -> Option<MatchId> {
        let (id, chair) = self.chairs.remove(seat)?;
        self.matches[id].sitters[chair.0] = None;
        save::record_vacancy(seat, room);
        Some(id)
    }

    pub(super) fn give_up_chair(&mut self, seat: SeatId, room: &mut Room) {
        if let Some(id) = self.vacate(seat, room) {
            self.reconsider(id, room);
        }
    }

    /// Leaves the game that the user is in, if any.
    pub(super) fn rise(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, chair)) = self.playing(seat) else { return };
        // Refused only for someone who is out already, and then there is nothing to tell.
        let _ = self.play(id, chair, Move::Leave, room);
        self.set_sitter(id, chair, Sitter { seat, present: false, wants_again: false }, room);
    }

    pub(super) fn return_to_lobby(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, chair)) = self.playing(seat) else { return };
        if self.matches[id].table.phase() == Phase::Picking {
            self.next_start.insert(seat, room.now + limits::START_AFTER_DECLINING);
        }
        self.rise(seat, room);
        let table = &self.matches[id].table;
        if !table.is_over() {
            self.announce_state(seat, room);
        }
        if table.picture(chair).is_none() {
            self.give_up_chair(seat, room);
        }
    }

    pub(super) fn again(&mut self, seat: SeatId, room: &mut Room) -> Result<(), Refusal> {
        let finished = |&(id, _): &(MatchId, PlayerId)| {
            matches!(self.matches[id].table.phase(), Phase::Won(_))
        };
        let Some((id, chair)) = self.chairs.get(seat).copied().filter(finished) else {
            return refuse(Code::State, "you have no finished game to play again");
        };
        let sitters: Vec<_> = self.matches[id].sitters().collect();
        if sitters.len() < 2 {
            return refuse(Code::State, "the others have left, or are in another game");
        }
        if let Some(&(_, sitter)) =
            sitters.iter().find(|(it, sitter)| *it == chair && !sitter.wants_again)
        {
            self.set_sitter(id, chair, Sitter { wants_again: true, ..sitter }, room);
            for (_, other) in sitters {
                room.tell(other.seat, Event::Ready(room.name(seat)));
            }
            self.reconsider(id, room);
        }
        Ok(())
    }

    /// Starts the rematch once all its people have asked, and forgets a match that all have left.
    pub(super) fn reconsider(&mut self, id: MatchId, room: &mut Room) {
        let Some(game) = self.matches.get(id).filter(|game| game.table.is_over()) else { return };
        let sitters: Vec<_> = game.sitters().collect();
        let agrees = |sitter: &Sitter| sitter.wants_again || room.seat(sitter.seat).name.is_bot();
        let is_wanted = sitters.iter().any(|(_, sitter)| sitter.wants_again);
        if sitters.is_empty() {
            self.matches.remove(id);
        } else if sitters.len() >= 2
            && is_wanted
            && sitters.iter().all(|(_, sitter)| agrees(sitter))
        {
            let mut seats: Vec<_> =
                sitters.iter().map(|&(chair, it)| (it.seat, game.table.wins(chair))).collect();
            // If whoever went first has gone, the first turn has moved on already.
            let first = game
                .table
                .position()
                .player_ids()
                .find(|&chair| game.table.picture(chair).is_some());
            seats.rotate_left(usize::from(first == Some(sitters[0].0)));
            self.begin(&seats, room);
        }
    }
}
