//! How long a table waits, and what the host does then. A chase has more to it, in `chase_clock`.

use std::time::Duration;

use super::SenseReferee;
use super::table::MatchId;
use crate::base::time::{Time, millis, seconds};
use crate::host::room::{Room, SeatId};
use crate::sense::options::TIME_TO_PICK;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::Outcome;
use crate::wire::protocol::Event as Shared;

/// Only this much of [`TIME_TO_PICK`] is counted down on screen, so as not to hurry people.
const WARNING: Duration = seconds(30);
/// However many people share a terminal, they keep others waiting for no more clocks than this.
const MOST_CLOCKS_TO_PICK: u32 = 3;
/// At a huge table the host acts for this many late players at a time, and serves others between.
const LATE_AT_A_TIME: usize = 16;

impl SenseReferee {
    /// Whether the host's clock limits a pick. Otherwise [`TIME_TO_PICK`] does, or nothing.
    fn clock_times_picks(&self) -> bool {
        self.options.clock.is_some_and(|clock| clock <= TIME_TO_PICK || !self.options.is_open)
    }

    /// How long one person has to pick.
    fn time_to_pick(&self) -> Option<Duration> {
        if self.clock_times_picks() {
            self.options.clock
        } else if self.options.is_open {
            Some(TIME_TO_PICK)
        } else {
            None
        }
    }

    pub(super) fn start_clock(&mut self, id: MatchId, room: &mut Room) {
        if self.tables[id].game.chase().is_some() {
            self.tables[id].started = room.now;
            self.set_clock(id, self.chase_limit(id, room), room);
            return self.watch_chase_clock(id, room);
        }
        let limit = if !self.tables[id].game.has_begun() {
            self.tables[id].started = room.now;
            // People at one terminal pick one after another.
            let people = self.people_if_all_at_one_terminal(id, room).unwrap_or(1);
            self.time_to_pick().map(|each| each * people)
        } else {
            self.options.clock
        };
        self.set_clock(id, limit, room);
    }

    /// People at one terminal move one after another, so a turn of a chase takes this many clocks.
    pub(super) fn clocks_for_one_terminal(&self, id: MatchId, room: &Room) -> u32 {
        self.people_if_all_at_one_terminal(id, room).unwrap_or_else(|| {
            let parties = self.tables[id].present_seats().map(|seat| room.party_of(seat).len());
            (parties.max().unwrap_or(1) as u32).min(MOST_CLOCKS_TO_PICK)
        })
    }

    /// How many people play at this table, if they have nobody but each other to keep waiting.
    fn people_if_all_at_one_terminal(&self, id: MatchId, room: &Room) -> Option<u32> {
        let seats = self.tables[id].present_seats().map(|seat| room.seat(seat));
        let mut people = seats.filter(|seat| !seat.name.is_bot());
        let party = people.next()?.party?;
        let mut count = 1;
        for person in people {
            if person.party != Some(party) {
                return None;
            }
            count += 1;
        }
        Some(count)
    }

    /// A player has picked. If the next person at that terminal has yet to, the clock starts again.
    pub(super) fn restart_clock_for_party(&mut self, id: MatchId, by: PlayerId, room: &mut Room) {
        let table = &self.tables[id];
        let (Some(seated), Some(end)) = (table.seated(by), table.deadline) else { return };
        let Some(each) = self.time_to_pick() else { return };
        let is_yet_to_pick = |mate| match self.playing(mate) {
            Some((at, player)) => at == id && table.game.picture(player).is_none(),
            None => false,
        };
        let new_end = (room.now + each).min(table.started + each * MOST_CLOCKS_TO_PICK);
        let is_in_time = room.now < end;
        if is_in_time && new_end > end && room.party_of(seated.seat).into_iter().any(is_yet_to_pick)
        {
            self.set_clock(id, Some(new_end - room.now), room);
        }
    }

    fn set_clock(&mut self, id: MatchId, limit: Option<Duration>, room: &mut Room) {
        self.tables[id].deadline = limit.map(|limit| room.now + limit);
        match limit {
            None => self.clocks.cancel(id),
            Some(limit) if self.options.clock.is_none() => {
                self.clocks.set(id, room.now + limit.saturating_sub(WARNING))
            }
            Some(_) => self.show_clock(id, room),
        }
    }

    pub(super) fn clock_event(&self, id: MatchId, now: Time) -> Option<Shared> {
        let end = self.tables[id].deadline?;
        let is_shown = self.options.clock.is_some() || end - now <= WARNING;
        is_shown.then(|| Shared::Clock(end.seconds_from(now) as u32))
    }

    pub(super) fn show_clock(&mut self, id: MatchId, room: &mut Room) {
        let Some(clock) = self.clock_event(id, room.now) else { return };
        let Some(end) = self.tables[id].deadline else { return };
        self.tables[id].tell(format!("{clock}\n").as_bytes(), room);
        self.clocks.set(id, end);
    }

    /// Shows the warning, or if the time is up, acts for whoever is late.
    pub(super) fn clock_is_due(&mut self, id: MatchId, room: &mut Room) {
        let table = &self.tables[id];
        if table.game.chase().is_some() {
            return self.chase_clock_is_due(id, room);
        }
        if table.deadline.is_some_and(|end| end > room.now) {
            return self.show_clock(id, room);
        }
        let is_picking = !table.game.has_begun();
        let late: Vec<_> =
            table.game.due().into_iter().filter_map(|player| table.seated(player)).collect();
        if late.len() > LATE_AT_A_TIME {
            self.clocks.set(id, room.now + millis(1));
        }
        for seat in late.into_iter().take(LATE_AT_A_TIME).map(|seated| seated.seat) {
            // An earlier player's leaving may have called the game off.
            let Some((id, player)) = self.playing(seat) else { continue };
            if is_picking && !self.clock_times_picks() {
                self.return_to_lobby(seat, room);
                continue;
            }
            let forced = self.tables[id].game.forced_move(player, &self.pictures, &mut self.rng);
            self.play_for(id, player, seat, forced, room);
        }
    }

    /// Makes a move for someone who is late, and tells them if it was a pick.
    pub(super) fn play_for(
        &mut self,
        id: MatchId,
        player: PlayerId,
        seat: SeatId,
        forced: Outcome,
        room: &mut Room,
    ) {
        let was_played = self.play(id, player, forced, room).is_ok();
        if was_played && let Outcome::Pick(picture) = forced {
            room.tell(seat, Event::Has(room.name(seat), picture));
        }
    }
}
