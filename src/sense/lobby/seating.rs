//! Who sits at which table: new games, leaving, and rematches.

use std::collections::BTreeSet;

use super::pacing::Invitation;
use super::table::{SeatedPlayer, Table, TableId};
use super::{Lobby, save};
use crate::base::name::Name;
use crate::base::text;
use crate::host::outbox::Priority;
use crate::host::protocol::UserState;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Role, Room, SeatId};
use crate::sense::position::{Phase, PlayerId};
use crate::sense::protocol::Event;
use crate::sense::rules::Outcome;

pub fn find_player(name: &Name, room: &Room) -> Result<SeatId, Refusal> {
    let player = room.find(name.as_str()).filter(|&seat| room.seat(seat).role == Role::Player);
    player.ok_or_else(|| Refusal::new(Code::Arg, format!("nobody here is called {name}")))
}

/// The player and the other players at the same terminal.
fn party_of(seat: SeatId, room: &Room) -> Vec<SeatId> {
    let mut party = room.party_of(seat);
    party.retain(|&mate| room.seat(mate).role == Role::Player);
    party
}

impl Lobby {
    /// A game of the named players, or of all who are free.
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
        let own_party = party_of(by, room);
        let wants_peace = |seat| !own_party.contains(&seat) && self.is_left_in_peace(seat, room);
        let can_come = |seat| is_free(seat) && !wants_peace(seat);
        let invited: Vec<SeatId> = match names {
            Some(names) => {
                names.iter().map(|name| find_player(name, room)).collect::<Result<_, _>>()?
            }
            // This spares a search of the whole lobby for a request that will be refused.
            None if !is_free(by) => vec![by],
            None => {
                let players = room.players().map(|(seat, _)| seat);
                players
                    .filter(|&seat| seat == by || party_of(seat, room).into_iter().all(can_come))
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
        if let Some(&seat) = seats.iter().find(|&&seat| wants_peace(seat)) {
            let name = room.name(seat);
            return refuse(
                Code::Limit,
                format!("{name} has just declined several games; wait a moment"),
            );
        }
        if seats.len() < 2 {
            let code = if names.is_some() { Code::Arg } else { Code::State };
            return refuse(code, "a game needs two players");
        }
        let mut seats: Vec<_> = seats.into_iter().map(|seat| (seat, 0)).collect();
        self.dice.shuffle(&mut seats);
        let id = self.begin(&seats, room);
        self.tables[id].invitation = Some(Invitation::from(room.name(by)));
        self.count_start(by, seats.len(), room);
        Ok(())
    }

    /// Starts a game. Takes each seat and its wins so far, in turn order.
    fn begin(&mut self, seats: &[(SeatId, u32)], room: &mut Room) -> TableId {
        let id = self
            .add_table(seats.iter().map(|&(seat, wins)| (room.name(seat), wins)).collect(), room);
        let mut vacated = BTreeSet::new();
        for (index, &(seat, _)) in seats.iter().enumerate() {
            self.stop_watching(seat);
            vacated.extend(self.unseat(seat, room));
            self.seat_player(
                id,
                PlayerId(index),
                SeatedPlayer { seat, is_present: true, wants_rematch: false },
                room,
            );
        }
        self.tables[id].tell(&self.tables[id].history, room);
        for &(seat, _) in seats {
            self.announce_state(seat, room);
            self.tell_table_if_away(seat, room);
        }
        let names = seats.iter().map(|&(seat, _)| room.name(seat));
        room.log(format!("a game begins: {}", text::joined(names, ", ")));
        self.start_clock(id, room);
        for old in vacated {
            self.rematch_or_clear(old, room);
        }
        id
    }

    pub(super) fn add_table(&mut self, players: Vec<(Name, u32)>, room: &mut Room) -> TableId {
        let names = players.iter().map(|(name, _)| name.clone()).collect();
        let id = self.tables.add(Table::new(players));
        self.tables[id].publish(&[Event::Game(names)], room);
        save::record_table(id, &self.tables[id].game, room);
        id
    }

    pub(super) fn seat_player(
        &mut self,
        id: TableId,
        player: PlayerId,
        seated: SeatedPlayer,
        room: &mut Room,
    ) {
        self.tables[id].set_seated(player, Some(seated));
        self.table_of.insert(seated.seat, (id, player));
        save::record_seated(id, player, seated, room);
    }

    /// Takes the seat away from its table, and gives that table.
    pub(super) fn unseat(&mut self, seat: SeatId, room: &mut Room) -> Option<TableId> {
        let (id, player) = self.table_of.remove(seat)?;
        self.tables[id].set_seated(player, None);
        save::record_vacancy(seat, room);
        Some(id)
    }

    pub(super) fn give_up_table(&mut self, seat: SeatId, room: &mut Room) {
        if let Some(id) = self.unseat(seat, room) {
            self.rematch_or_clear(id, room);
        }
    }

    /// Leaves the game that the player is in, if any.
    pub(super) fn leave_game(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, player)) = self.playing(seat) else { return };
        if self.tables[id].game.phase() == Phase::Picking {
            self.make_inviter_wait(id, room);
            self.count_decline(seat, id, room);
        }
        // Refused only for someone who is out already, and then there is nothing to tell.
        let _ = self.play(id, player, Outcome::Leave, room);
        self.seat_player(
            id,
            player,
            SeatedPlayer { seat, is_present: false, wants_rematch: false },
            room,
        );
    }

    pub(super) fn return_to_lobby(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, player)) = self.playing(seat) else { return };
        self.leave_game(seat, room);
        let game = &self.tables[id].game;
        if !game.is_over() {
            self.announce_state(seat, room);
        }
        if game.picture(player).is_none() {
            self.give_up_table(seat, room);
        }
    }

    pub(super) fn ask_for_rematch(&mut self, seat: SeatId, room: &mut Room) -> Result<(), Refusal> {
        let finished =
            |&(id, _): &(TableId, PlayerId)| matches!(self.tables[id].game.phase(), Phase::Won(_));
        let Some((id, player)) = self.table_of.get(seat).copied().filter(finished) else {
            return refuse(Code::State, "you have no finished game to play again");
        };
        let players: Vec<_> = self.tables[id].seated_players().collect();
        if players.len() < 2 {
            return refuse(Code::State, "the others have left, or are in another game");
        }
        if let Some(seated) = self.tables[id].seated(player)
            && !seated.wants_rematch
        {
            self.seat_player(id, player, SeatedPlayer { wants_rematch: true, ..seated }, room);
            let ready = format!("{}\n", Event::Ready(room.name(seat)));
            let seats = players.iter().map(|(_, other)| other.seat);
            room.tell_many(seats, ready.as_bytes(), Priority::Now);
            self.count_start(seat, players.len(), room);
            self.rematch_or_clear(id, room);
        }
        Ok(())
    }

    /// Starts the rematch once all its people have asked, and forgets a table that all have left.
    pub(super) fn rematch_or_clear(&mut self, id: TableId, room: &mut Room) {
        let Some(table) = self.tables.get(id).filter(|table| table.game.is_over()) else { return };
        let players: Vec<_> = table.seated_players().collect();
        let agrees =
            |seated: &SeatedPlayer| seated.wants_rematch || room.seat(seated.seat).name.is_bot();
        let is_wanted = players.iter().any(|(_, seated)| seated.wants_rematch);
        if players.is_empty() {
            self.tables.remove(id);
        } else if players.len() >= 2
            && is_wanted
            && players.iter().all(|(_, seated)| agrees(seated))
        {
            let mut seats: Vec<_> = players
                .iter()
                .map(|&(player, seated)| (seated.seat, table.game.wins(player)))
                .collect();
            // The first turn moves on by one. It has done so already if its player has gone.
            let mut everyone = table.game.position().player_ids();
            let went_first = everyone.find(|&player| table.game.picture(player).is_some());
            if went_first == Some(players[0].0) {
                seats.rotate_left(1);
            }
            self.begin(&seats, room);
        }
    }
}
