//! What outlasts any one game: the table of points, who hosts, what is played and who is ready.

mod change;
mod lobby;
mod scoreboard;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::Host;
use super::outbox::Priority;
use super::result::GameResult;
use super::room::{Room, SeatId};
use crate::base::fields::Fields;
use crate::base::limits;
use crate::base::time::Time;
use crate::base::token_bucket::Allowance;
use crate::wire::series::{Bill, Event, Total};
use crate::wire::series_view;
pub use scoreboard::Row;
use scoreboard::Tally;

#[derive(Debug, Default)]
pub struct Programme {
    bill: Bill,
    tally: Tally,
    /// The connected seats that speak version 2, and so are told of the evening.
    pub(super) followers: BTreeSet<SeatId>,
    ready: BTreeSet<SeatId>,
    tallies_told: Allowance,
    /// When a table that has changed may be told again.
    tally_due: Option<Time>,
}

impl Programme {
    pub(super) fn deadline(&self) -> Option<Time> {
        self.tally_due
    }

    pub(super) fn records(&self) -> Vec<String> {
        self.tally.records()
    }

    pub(super) fn restore(&mut self, record: Fields) -> Option<()> {
        self.tally.restore(record)
    }

    fn tally_event(&self) -> Event {
        Event::Tally(self.tally.games(), self.tally.leaders())
    }
}

impl Room {
    fn tell_followers(&mut self, event: Event) {
        let followers = self.programme.followers.clone();
        self.tell_many(followers, format!("{event}\n").as_bytes(), Priority::Now);
    }

    /// Adds a game to the evening's table, in the same entry of the save as its last move.
    pub(super) fn count(&mut self, result: &GameResult) {
        let (mut placings, records) = self.programme.tally.count(result);
        for record in records {
            self.record(|_| Some(record));
        }
        // In a large lobby most games are those of strangers, so only their players are told.
        let followers = &self.programme.followers;
        let listeners: Vec<_> = if followers.len() <= limits::STANDINGS_TOLD {
            followers.iter().copied().collect()
        } else {
            let seats = placings.iter().filter_map(|it| self.find_as_spelled(it.name.as_str()));
            seats.filter(|seat| followers.contains(seat)).collect()
        };
        placings.truncate(limits::STANDINGS_TOLD);
        let event = format!("{}\n", Event::Result(result.mode, placings));
        self.tell_many(listeners, event.as_bytes(), Priority::Now);
        self.tell_tally();
    }

    fn tell_tally(&mut self) {
        if self.programme.followers.is_empty() {
            self.programme.tally_due = None;
            return;
        }
        self.programme.tally_due =
            self.programme.tallies_told.spend(limits::TALLIES, self.now).err();
        if self.programme.tally_due.is_none() {
            self.tell_followers(self.programme.tally_event());
        }
    }
}

impl Host {
    /// Says who hosts and what is played. Seats are told when they next sit down.
    pub fn set_bill(&mut self, bill: Bill) {
        self.room.programme.bill = bill;
    }

    pub fn bill(&self) -> &Bill {
        &self.room.programme.bill
    }

    /// The leaders of the evening's table, the best first.
    pub fn totals(&self) -> Vec<Total> {
        self.room.programme.tally.leaders()
    }

    /// The whole of the evening's table, the best first.
    pub fn table(&self) -> Vec<&Row> {
        self.room.programme.tally.rows()
    }

    pub fn games_played(&self) -> u32 {
        self.room.programme.tally.games()
    }

    /// Tells everyone that the table is final. [`Self::stop`] should follow.
    pub fn end_evening(&mut self) {
        self.room.tell_followers(self.room.programme.tally_event());
        self.room.tell_followers(Event::Over);
        if let Some(words) = series_view::champions_in_words(&self.totals()) {
            self.tell_older_clients(&format!("The evening is over. {words}"));
        }
    }

    pub(super) fn advance_evening(&mut self) {
        if self.room.programme.tally_due.is_some_and(|due| due <= self.room.now) {
            self.room.tell_tally();
        }
        self.forget_stale_readiness();
    }

    /// The last part of a welcome. Its `plan` tells the client that the welcome is whole.
    pub(super) fn tell_evening(&mut self, seat: SeatId) {
        if !self.room.seat(seat).speaks_version_2() {
            return;
        }
        if self.room.programme.tally.games() > 0 {
            self.room.tell(seat, self.room.programme.tally_event());
        }
        for other in self.room.programme.ready.clone() {
            self.room.tell(seat, Event::Eager(self.room.name(other), true));
        }
        self.room.tell(seat, Event::Plan(self.room.programme.bill.clone()));
    }
}
