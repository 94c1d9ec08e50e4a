//! What outlasts any one game: the scoreboard, who hosts, what is played and who is ready.

mod change;
mod lobby;
mod scoreboard;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::Host;
use super::outbox::Priority;
use super::room::{Room, SeatId};
use crate::base::fields::Fields;
use crate::base::limits;
use crate::base::time::Time;
use crate::base::token_bucket::TokenBucket;
use crate::wire::result::{Award, GameResult};
use crate::wire::series::{CurrentGame, Event, Total};
pub use scoreboard::Row;
use scoreboard::Scoreboard;

#[derive(Debug, Default)]
pub struct Series {
    current_game: CurrentGame,
    scoreboard: Scoreboard,
    /// The connected seats that sent `hi`, and so are told of the series.
    pub(super) followers: BTreeSet<SeatId>,
    ready: BTreeSet<SeatId>,
    scoreboards_told: TokenBucket,
    /// When a table that has changed may be told again.
    scoreboard_due: Option<Time>,
}

impl Series {
    pub(super) fn deadline(&self) -> Option<Time> {
        self.scoreboard_due
    }

    pub(super) fn records(&self) -> Vec<String> {
        self.scoreboard.records()
    }

    pub(super) fn restore(&mut self, record: Fields) -> Option<()> {
        self.scoreboard.restore(record)
    }

    fn scoreboard_event(&self) -> Event {
        Event::Scoreboard(self.scoreboard.games(), self.scoreboard.leaders())
    }
}

impl Room {
    fn tell_followers(&mut self, event: Event) {
        let followers = self.series.followers.clone();
        self.tell_many(followers, format!("{event}\n").as_bytes(), Priority::Now);
    }

    /// Adds a game to the scoreboard, in the same entry of the save as its last move.
    pub(super) fn count(&mut self, result: &GameResult) {
        let (mut placings, records) = self.series.scoreboard.count(&result.awards());
        for record in records {
            self.record(|_| Some(record));
        }
        // In a large lobby most games are those of strangers, so only their players are told.
        let followers = &self.series.followers;
        let listeners: Vec<_> = if followers.len() <= limits::STANDINGS_TOLD {
            followers.iter().copied().collect()
        } else {
            let seats = placings.iter().filter_map(|it| self.find_as_spelled(it.name.as_str()));
            seats.filter(|seat| followers.contains(seat)).collect()
        };
        let screens = listeners.iter().copied().filter(|&seat| self.seat(seat).is_at_screen());
        let id = Event::GameId(self.series.scoreboard.id.clone(), self.series.scoreboard.games());
        self.tell_many(screens.collect::<Vec<_>>(), format!("{id}\n").as_bytes(), Priority::Now);
        placings.truncate(limits::STANDINGS_TOLD);
        let event = format!("{}\n", Event::Result(result.mode, placings));
        self.tell_many(listeners, event.as_bytes(), Priority::Now);
        self.tell_scoreboard();
    }

    fn tell_scoreboard(&mut self) {
        if self.series.followers.is_empty() {
            self.series.scoreboard_due = None;
            return;
        }
        self.series.scoreboard_due =
            self.series.scoreboards_told.spend(limits::SCOREBOARDS, self.now).err();
        if self.series.scoreboard_due.is_none() {
            self.tell_followers(self.series.scoreboard_event());
        }
    }
}

impl Host {
    /// Says who hosts and what is played. Seats are told when they next sit down.
    pub fn set_current_game(&mut self, current_game: CurrentGame) {
        self.room.series.current_game = current_game;
    }

    pub fn current_game(&self) -> &CurrentGame {
        &self.room.series.current_game
    }

    /// The leaders of the scoreboard, the best first.
    pub fn totals(&self) -> Vec<Total> {
        self.room.series.scoreboard.leaders()
    }

    /// The whole of the scoreboard, the best first.
    pub fn scoreboard_rows(&self) -> Vec<&Row> {
        self.room.series.scoreboard.rows()
    }

    /// A word that tells this series from any other. A save brings its own.
    pub fn series_id(&self) -> &str {
        &self.room.series.scoreboard.id
    }

    pub fn set_series_id(&mut self, id: String) {
        self.room.series.scoreboard.id = id;
    }

    /// Counts the `number`th result, which came after the save from which this host was restored. `round` is None
    /// unless it is a result of the game that the save holds.
    pub fn count_unsaved(&mut self, number: u32, awards: &[Award], round: Option<u32>) {
        self.room.series.scoreboard.games = number.saturating_sub(1);
        self.room.series.scoreboard.count(awards);
        if let Some(round) = round {
            let names: Vec<_> = awards.iter().map(|award| award.standing.name.clone()).collect();
            self.room.is_restoring = true;
            self.referee.skip_result(round, &names, &mut self.room);
            self.room.is_restoring = false;
            self.room.log.clear();
        }
    }

    pub fn games_played(&self) -> u32 {
        self.room.series.scoreboard.games()
    }

    /// Tells everyone that the table is final. [`Self::stop`] should follow.
    pub fn end_series(&mut self) {
        self.room.tell_followers(self.room.series.scoreboard_event());
        self.room.tell_followers(Event::Over);
    }

    pub(super) fn advance_series(&mut self) {
        if self.room.series.scoreboard_due.is_some_and(|due| due <= self.room.now) {
            self.room.tell_scoreboard();
        }
        self.forget_stale_readiness();
    }

    /// The last part of a welcome. Its `plan` tells the client that the welcome is whole.
    pub(super) fn tell_series(&mut self, seat: SeatId) {
        if !self.room.seat(seat).is_greeted() {
            return;
        }
        if self.room.series.scoreboard.games() > 0 {
            self.room.tell(seat, self.room.series.scoreboard_event());
        }
        for other in self.room.series.ready.clone() {
            self.room.tell(seat, Event::Eager(self.room.name(other), true));
        }
        self.room.tell(seat, Event::Plan(self.room.series.current_game.clone()));
    }
}
