//! Who is in a table's next game, and when it starts.

use super::SenseReferee;
use super::latecomers::TOO_OLD;
use super::table::{MatchId, SeatedPlayer};
use crate::host::room::{Role, Room, SeatId};
use crate::sense::chase::MOST_PLAYERS;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::wire::request::{Code, Refusal, refuse};

/// Which of those who have not asked for a rematch can hold it up.
#[derive(Clone, Copy, PartialEq)]
pub enum WaitFor {
    ThoseWhoAreHere,
    Nobody,
}

impl SenseReferee {
    /// The seat's last game, if that was played to its end.
    fn finished_game(&self, seat: SeatId) -> Option<(MatchId, PlayerId)> {
        self.table_of.get(seat).copied().filter(|&(id, _)| {
            let game = &self.tables[id].game;
            game.is_over() && game.has_begun()
        })
    }

    /// Asks for a rematch, or for a player with none to ask for, to be dealt in elsewhere.
    pub(super) fn ask_again(&mut self, seat: SeatId, room: &mut Room) -> Result<(), Refusal> {
        if self.is_too_old(seat, room) {
            return refuse(Code::State, TOO_OLD);
        }
        let finished = self.finished_game(seat);
        let has_company = finished.is_some_and(|(id, _)| {
            let table = &self.tables[id];
            table.seated_players().count() + table.latecomers.len() >= 2
        });
        let may_join = room.seat(seat).role == Role::Player
            && room.seat(seat).is_greeted()
            && self.playing(seat).is_none()
            && (!has_company || self.watching.get(seat).is_some());
        if let Some(id) = self.table_to_join(seat).filter(|_| may_join) {
            self.wait_at(id, seat, room);
            self.count_start(seat, 1, room);
            self.settle_rematch(id, WaitFor::ThoseWhoAreHere, room);
            return Ok(());
        }
        match finished {
            None => refuse(Code::State, "you have no finished game to play again"),
            Some(_) if !has_company => {
                refuse(Code::State, "the others have left, or are in another game")
            }
            Some((id, player)) => {
                self.ask_for_rematch(id, player, room);
                Ok(())
            }
        }
    }

    fn ask_for_rematch(&mut self, id: MatchId, player: PlayerId, room: &mut Room) {
        let Some(seated) = self.tables[id].seated(player) else { return };
        if !seated.wants_rematch {
            self.seat_player(id, player, SeatedPlayer { wants_rematch: true, ..seated }, room);
            self.tell_party(id, Event::Ready(room.name(seated.seat)), room);
            self.count_start(seated.seat, self.tables[id].seated_players().count(), room);
        }
        self.settle_rematch(id, WaitFor::ThoseWhoAreHere, room);
    }

    /// Starts the rematch with those who have asked for it.
    pub(super) fn go_without_others(
        &mut self,
        seat: SeatId,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let has_asked = |&(id, player): &(MatchId, PlayerId)| {
            self.tables[id].seated(player).is_some_and(|seated| seated.wants_rematch)
        };
        let Some((id, _)) = self.finished_game(seat).filter(has_asked) else {
            return refuse(Code::State, "ask for a rematch first");
        };
        if self.settle_rematch(id, WaitFor::Nobody, room) {
            Ok(())
        } else {
            refuse(Code::State, "nobody else is ready yet")
        }
    }

    /// Starts the rematch if nobody holds it up, and says whether it did. It forgets a table that
    /// all have left.
    pub(super) fn settle_rematch(&mut self, id: MatchId, wait: WaitFor, room: &mut Room) -> bool {
        let Some(table) = self.tables.get(id).filter(|table| table.game.is_over()) else {
            return false;
        };
        let players: Vec<_> = table.seated_players().collect();
        if players.is_empty() {
            for seat in table.latecomers.clone() {
                self.stop_waiting(seat, room);
            }
            self.tables.remove(id);
            return false;
        }
        let is_bot = |seated: &SeatedPlayer| room.seat(seated.seat).name.is_bot();
        let (ready, undecided): (Vec<_>, Vec<_>) =
            players.into_iter().partition(|(_, seated)| seated.wants_rematch || is_bot(seated));
        let latecomers = self.latecomers_here(id, room);
        // While all who have asked are away, as after a restart, nobody is being kept waiting.
        let is_anyone_waiting = !latecomers.is_empty()
            || ready.iter().any(|(_, it)| it.wants_rematch && !room.seat(it.seat).is_away());
        let is_held_up = undecided.iter().any(|(_, seated)| match wait {
            WaitFor::ThoseWhoAreHere => !is_anyone_waiting || !room.seat(seated.seat).is_away(),
            WaitFor::Nobody => false,
        });
        let is_wanted = ready.iter().any(|(_, seated)| seated.wants_rematch)
            || (undecided.is_empty() && latecomers.iter().any(|&it| !room.name(it).is_bot()));
        if is_held_up || !is_wanted || ready.len() + latecomers.len() < 2 {
            return false;
        }

        let mut seats: Vec<_> =
            ready.iter().map(|&(player, seated)| (seated.seat, table.game.wins(player))).collect();
        // The first turn moves on by one. It has done so already if its player has gone.
        let mut everyone = table.game.player_ids();
        let went_first = everyone.find(|&player| table.game.picture(player).is_some());
        if ready.first().is_some_and(|&(first, _)| went_first == Some(first)) {
            seats.rotate_left(1);
        }
        let is_new = |seat: &SeatId| ready.iter().all(|(_, seated)| seated.seat != *seat);
        seats.extend(latecomers.into_iter().filter(is_new).map(|seat| (seat, 0)));
        if table.game.chase().is_some() {
            seats.truncate(MOST_PLAYERS);
        }
        if seats.len() < 2 {
            return false;
        }
        self.begin(&seats, room);
        true
    }
}
