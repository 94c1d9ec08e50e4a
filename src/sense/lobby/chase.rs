//! Running a chase at a table: dealing each round.

use super::SenseReferee;
use super::table::{Entry, MatchId, SeatedPlayer};
use crate::base::name::Name;
use crate::host::room::{Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::rules::HostedGame;

/// Earlier rounds are dropped from a history longer than this, so that it can always be sent.
const HISTORY_BYTES: usize = 1 << 20;

impl SenseReferee {
    /// Does what follows by itself from the last move. A save holds these steps too, so this is
    /// not called while one is read.
    pub(super) fn move_chase_on(&mut self, id: MatchId, room: &mut Room) {
        let game = &self.tables[id].game;
        if game.chase().is_none() {
            return;
        }
        let has_left = |&player: &PlayerId| !game.is_in(player);
        for leaver in game.due().into_iter().filter(has_left).collect::<Vec<_>>() {
            let pick = self.tables[id].game.forced_move(leaver, &self.pictures, &mut self.rng);
            // A pick is legal for anyone who is due while the players pick.
            let _ = self.apply(id, leaver, pick, room);
        }
        if self.tables[id].game.chase().is_some_and(|chase| chase.is_between_rounds()) {
            self.deal_next_round(id, room);
        }
        self.watch_chase_clock(id, room);
    }

    fn deal_next_round(&mut self, id: MatchId, room: &mut Room) {
        let latecomers = self.latecomers_here(id, room);
        let names: Vec<_> = latecomers.iter().map(|&seat| room.name(seat)).collect();
        let Some(chase) = self.tables[id].game.chase() else { return };
        let ring = chase.draw_ring(&names, &mut self.rng);
        self.deal(id, ring, &latecomers, room);
    }

    /// Begins a round with this ring, and seats those of `latecomers` who are in it.
    pub(super) fn deal(
        &mut self,
        id: MatchId,
        ring: Vec<Name>,
        latecomers: &[SeatId],
        room: &mut Room,
    ) -> Option<()> {
        let table = &mut self.tables[id];
        let HostedGame::Chase(chase) = &mut table.game else { return None };
        let mut events = chase.deal(&ring, &self.pictures)?;
        table.forced_turns.clear();
        if table.history.len() > HISTORY_BYTES && !chase.is_over() {
            table.history.clear();
            events.truncate(1);
            events.extend(chase.totals());
        }
        let place = |&seat: &SeatId| {
            let player = chase.player_id(&room.name(seat))?;
            chase.is_in(player).then_some((seat, player))
        };
        let dealt_in: Vec<_> = latecomers.iter().filter_map(place).collect();
        table.keep(id, Entry::Deal(ring), room);
        for &(seat, player) in &dealt_in {
            self.stop_waiting(seat, room);
            self.stop_watching(seat);
            self.give_up_table(seat, room);
            self.seat_player(id, player, SeatedPlayer::new(seat), room);
        }
        self.tables[id].publish(&events, room);
        for (seat, _) in dealt_in {
            self.announce_state(seat, room);
        }
        if self.tables[id].game.is_over() {
            self.finish(id, room);
        } else {
            self.tell_latecomers_again(id, room);
            self.start_clock(id, room);
        }
        Some(())
    }
}
