//! Who sits at which table: new games, and leaving them.

use std::collections::BTreeSet;

use super::latecomers::TOO_OLD;
use super::pacing::Invitation;
use super::rematch::WaitFor;
use super::table::{Match, MatchId, SeatedPlayer};
use super::{SenseReferee, save};
use crate::base::name::Name;
use crate::base::text;
use crate::host::room::{Role, Room, SeatId};
use crate::sense::chase::MOST_PLAYERS;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::{Chase, Classic, HostedGame, Outcome};
use crate::wire::protocol::UserState;
use crate::wire::request::{Code, Refusal, refuse};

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

impl SenseReferee {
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
        if self.is_too_old(by, room) {
            return refuse(Code::State, TOO_OLD);
        }
        let is_free = |seat| self.state(seat, room) == UserState::Free;
        let own_party = party_of(by, room);
        let wants_peace = |seat| !own_party.contains(&seat) && self.is_left_in_peace(seat, room);
        let can_come = |seat| is_free(seat) && !wants_peace(seat) && !self.is_too_old(seat, room);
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
        if let Some(&seat) = seats.iter().find(|&&seat| self.is_too_old(seat, room)) {
            let why = format!("{} needs a newer parlor to play the chase", room.name(seat));
            return refuse(Code::State, why);
        }
        if self.options.chase_rounds.is_some() && seats.len() > MOST_PLAYERS {
            return refuse(Code::Limit, format!("a chase takes at most {MOST_PLAYERS} players"));
        }
        if seats.len() < 2 {
            let code = if names.is_some() { Code::Arg } else { Code::State };
            return refuse(code, "a game needs two players");
        }
        let mut seats: Vec<_> = seats.into_iter().map(|seat| (seat, 0)).collect();
        self.rng.shuffle(&mut seats);
        let id = self.begin(&seats, room);
        self.tables[id].invitation = Some(Invitation::from(room.name(by)));
        self.count_start(by, seats.len(), room);
        Ok(())
    }

    /// Starts a game. Takes each seat and its wins so far, in turn order.
    pub(super) fn begin(&mut self, seats: &[(SeatId, u32)], room: &mut Room) -> MatchId {
        let players = seats.iter().map(|&(seat, wins)| (room.name(seat), wins));
        let game = match self.options.chase_rounds {
            Some(rounds) => {
                HostedGame::Chase(Chase::new(players.map(|(name, _)| name).collect(), rounds))
            }
            None => HostedGame::Classic(Classic::new(players.collect())),
        };
        let id = self.add_table(game, room);
        let mut vacated = BTreeSet::new();
        for (index, &(seat, _)) in seats.iter().enumerate() {
            self.stop_watching(seat);
            self.stop_waiting(seat, room);
            vacated.extend(self.unseat(seat, room));
            self.seat_player(id, PlayerId(index), SeatedPlayer::new(seat), room);
        }
        if self.options.chase_rounds.is_some() {
            self.move_chase_on(id, room);
        } else {
            self.tables[id].tell(&self.tables[id].history, room);
        }
        for &(seat, _) in seats {
            self.announce_state(seat, room);
            self.tell_table_if_away(seat, room);
        }
        let names = seats.iter().map(|&(seat, _)| room.name(seat));
        room.log(format!("a game begins: {}", text::joined(names, ", ")));
        if self.options.chase_rounds.is_none() {
            self.start_clock(id, room);
        }
        for old in vacated {
            self.settle_rematch(old, WaitFor::ThoseWhoAreHere, room);
        }
        id
    }

    pub(super) fn add_table(&mut self, game: HostedGame, room: &mut Room) -> MatchId {
        let mut table = Match::new(game);
        if let HostedGame::Classic(game) = &table.game {
            let names = game.players().iter().map(|player| player.name.clone());
            table.publish(&[Event::Game(names.collect())], room);
        }
        let id = self.tables.add(table);
        save::record_table(id, &self.tables[id].game, room);
        id
    }

    pub(super) fn seat_player(
        &mut self,
        id: MatchId,
        player: PlayerId,
        seated: SeatedPlayer,
        room: &mut Room,
    ) {
        self.tables[id].set_seated(player, Some(seated));
        self.table_of.insert(seated.seat, (id, player));
        save::record_seated(id, player, seated, room);
    }

    /// Takes the seat away from its table, and gives that table.
    pub(super) fn unseat(&mut self, seat: SeatId, room: &mut Room) -> Option<MatchId> {
        let (id, player) = self.table_of.remove(seat)?;
        self.tables[id].set_seated(player, None);
        save::record_vacancy(seat, room);
        Some(id)
    }

    pub(super) fn give_up_table(&mut self, seat: SeatId, room: &mut Room) {
        if let Some(id) = self.unseat(seat, room) {
            self.settle_rematch(id, WaitFor::ThoseWhoAreHere, room);
        }
    }

    /// Leaves the game that the player is in, if any.
    pub(super) fn leave_game(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, player)) = self.playing(seat) else { return };
        if !self.tables[id].game.has_begun() {
            self.count_decline(seat, id, room);
        }
        // Refused only for someone who is out already, and then there is nothing to tell.
        let _ = self.apply(id, player, Outcome::Leave, room);
        self.seat_player(
            id,
            player,
            SeatedPlayer { is_present: false, ..SeatedPlayer::new(seat) },
            room,
        );
        self.move_chase_on(id, room);
    }

    pub(super) fn return_to_lobby(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, player)) = self.playing(seat) else { return };
        self.leave_game(seat, room);
        let game = &self.tables[id].game;
        if !game.is_over() || game.chase().is_some() {
            self.announce_state(seat, room);
        }
        // Someone who resigns a classic game stays on for its rematch.
        if game.picture(player).is_none() || game.chase().is_some() {
            self.give_up_table(seat, room);
        }
    }
}
