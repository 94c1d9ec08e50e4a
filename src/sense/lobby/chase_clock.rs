//! How long a chase waits, and what the host does for those who are late or away.

use std::time::Duration;

use super::SenseReferee;
use super::table::{MatchId, SeatedPlayer};
use crate::base::time::{Time, seconds};
use crate::host::room::{Room, SeatId};
use crate::sense::protocol::Event;
use crate::sense::rules::Outcome;
use crate::wire::protocol::Event as Shared;

/// Someone who was late for their last move is waited for no longer than this, or than a quarter
/// of the clock. It is time enough to show that they are back.
const GRACE: Duration = seconds(3);
/// After a restart of the host, those who are away get this long to dial again.
const TIME_TO_RETURN: Duration = seconds(20);

impl SenseReferee {
    /// How long the turn or the picks that are about to open may take.
    pub(super) fn chase_limit(&self, id: MatchId, room: &Room) -> Option<Duration> {
        let round = self.tables[id].game.chase()?.round();
        let each = self.options.clock?;
        // A later pick also allows for a look at how the last round ended.
        let each = if round.turn == 0 && round.number > 1 { each * 3 / 2 } else { each };
        Some(each * self.clocks_for_one_terminal(id, room))
    }

    pub(super) fn wait_for_returns(&mut self, room: &Room) {
        self.returning_until = room.now + TIME_TO_RETURN;
    }

    /// Sets the timer for when the host stops waiting for those who have yet to move.
    pub(super) fn watch_chase_clock(&mut self, id: MatchId, room: &mut Room) {
        if self.tables[id].game.chase().is_none() {
            return;
        }
        let Some(end) = self.end_of_waiting(id, room) else { return self.clocks.cancel(id) };
        self.clocks.set(id, end);
        let table = &mut self.tables[id];
        if end > room.now && table.deadline.is_some_and(|deadline| end < deadline) {
            table.deadline = Some(end);
            let clock = Shared::Clock(end.seconds_from(room.now) as u32);
            table.tell(format!("{clock}\n").as_bytes(), room);
        }
    }

    /// None if there is no limit, or if all the people are away, so that nobody is kept waiting.
    fn end_of_waiting(&self, id: MatchId, room: &Room) -> Option<Time> {
        let table = &self.tables[id];
        if self.is_deserted(id, room) {
            return None;
        }
        let mut end = None;
        for seated in table.game.due().into_iter().filter_map(|player| table.seated(player)) {
            let own_end = if room.seat(seated.seat).is_away() {
                table.started.max(self.returning_until)
            } else if seated.was_late {
                table.started + GRACE.min(self.options.clock? / 4)
            } else {
                table.deadline?
            };
            end = end.max(Some(own_end));
        }
        end.map(|end| table.deadline.map_or(end, |deadline| deadline.min(end)))
    }

    /// Whether the table has people, and all of them are away.
    fn is_deserted(&self, id: MatchId, room: &Room) -> bool {
        let seats = self.tables[id].present_seats().map(|seat| room.seat(seat));
        let mut people = seats.filter(|seat| !seat.name.is_bot()).peekable();
        people.peek().is_some() && people.all(|seat| seat.is_away())
    }

    /// The first person back at a deserted table gets a whole clock, and so do the others.
    pub(super) fn welcome_back_to_chase(&mut self, id: MatchId, room: &mut Room) {
        if self.tables[id].game.chase().is_some() && self.clocks.due(id).is_none() {
            self.start_clock(id, room);
        }
        self.watch_chase_clock(id, room);
    }

    /// Picks or attacks at random for everyone who is still due.
    pub(super) fn chase_clock_is_due(&mut self, id: MatchId, room: &mut Room) {
        let Some(turn) = self.tables[id].game.chase().map(|it| it.round().turn) else { return };
        for player in self.tables[id].game.due() {
            let Some(seated) = self.tables[id].seated(player) else { continue };
            let forced = self.tables[id].game.forced_move(player, &self.pictures, &mut self.rng);
            if matches!(forced, Outcome::Attack(_)) && !room.seat(seated.seat).is_away() {
                self.tables[id].set_seated(player, Some(SeatedPlayer { was_late: true, ..seated }));
            }
            self.tables[id].forced_turns.push((player, turn));
            room.tell(seated.seat, Event::Forced(turn));
            self.play_for(id, player, seated.seat, forced, room);
        }
    }

    /// A player who was late has sent a request, and so is waited for again.
    pub(super) fn note_presence(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, player)) = self.playing(seat) else { return };
        let Some(seated) = self.tables[id].seated(player).filter(|it| it.was_late) else { return };
        self.tables[id].set_seated(player, Some(SeatedPlayer { was_late: false, ..seated }));
        let end = self.chase_limit(id, room).map(|limit| self.tables[id].started + limit);
        if end > self.tables[id].deadline && self.tables[id].game.due().contains(&player) {
            self.tables[id].deadline = end;
            self.show_clock(id, room);
        }
        self.watch_chase_clock(id, room);
    }
}
