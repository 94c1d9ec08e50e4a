//! What outlasts any one game: the scoreboard, who hosts, what is played and who is ready.

mod feats;
mod scoreboard;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use scoreboard::{Row, Scoreboard};

use super::ids::{ConnId, SeatId};
use super::outbox::{Outbox, Priority};
use crate::base::{Name, Time, TokenBucket, limits};
use crate::wire::series::{Event, PartyNews};
use crate::wire::{CurrentGame, GameResult};

/// A connected seat that sent `hi`, and so is told of the series.
#[derive(Clone, Copy, Debug)]
pub struct Follower {
    pub conn: ConnId,
    pub is_at_screen: bool,
}

#[derive(Debug, Default)]
pub struct Series {
    pub current_game: CurrentGame,
    pub scoreboard: Scoreboard,
    pub followers: BTreeMap<SeatId, Follower>,
    pub ready: BTreeMap<SeatId, Name>,
    /// None unless a party is on.
    pub party: Option<PartyNews>,
    scoreboards_sent: TokenBucket,
    /// When a scoreboard that has changed may be sent again.
    scoreboard_due: Option<Time>,
}

fn tell<'a>(to: impl Iterator<Item = &'a Follower>, event: Event, outbox: &mut Outbox, now: Time) {
    let conns: Vec<_> = to.map(|follower| follower.conn).collect();
    outbox.multicast(&conns, format!("{event}\n").as_bytes(), Priority::Now, now);
}

impl Series {
    /// The last part of a welcome. Its `plan` tells the client that the welcome is whole.
    pub fn welcome(&self, seat: SeatId, outbox: &mut Outbox, now: Time) {
        let Some(&Follower { conn, .. }) = self.followers.get(&seat) else { return };
        if self.scoreboard.games > 0 {
            outbox.line(conn, self.scoreboard_event());
        }
        for name in self.ready.values() {
            outbox.line(conn, Event::Eager(name.clone(), true));
        }
        if let Some(party) = &self.party {
            outbox.line(conn, party.event(now));
        }
        outbox.line(conn, Event::Plan(self.current_game.clone()));
    }

    /// Adds a game to the scoreboard, and gives the records for the save.
    pub fn count(
        &mut self,
        result: &GameResult,
        seat_of: impl Fn(&Name) -> Option<SeatId>,
        outbox: &mut Outbox,
        now: Time,
    ) -> Vec<String> {
        let (mut placings, mut records) = self.scoreboard.count(&result.awards());
        records.extend(self.scoreboard.add_scores(result));
        // In a large lobby most games are those of strangers, so only their players are told.
        let listeners: Vec<_> = if self.followers.len() <= limits::STANDINGS_TOLD {
            self.followers.values().copied().collect()
        } else {
            let seats = placings.iter().filter_map(|placing| seat_of(&placing.name));
            seats.filter_map(|seat| self.followers.get(&seat).copied()).collect()
        };
        let id = Event::GameId(format!("{}:{}", self.scoreboard.id, self.scoreboard.games));
        tell(listeners.iter().filter(|it| it.is_at_screen), id, outbox, now);
        placings.truncate(limits::STANDINGS_TOLD);
        tell(listeners.iter(), Event::Result(result.mode, placings), outbox, now);
        self.send_scoreboard(outbox, now);
        records
    }

    fn scoreboard_event(&self) -> Event {
        Event::Scoreboard(self.scoreboard.games, self.scoreboard.leaders())
    }

    fn send_scoreboard(&mut self, outbox: &mut Outbox, now: Time) {
        self.scoreboard_due = None;
        if self.followers.is_empty() {
            return;
        }
        match self.scoreboards_sent.spend(limits::SCOREBOARDS, now) {
            Ok(()) => tell(self.followers.values(), self.scoreboard_event(), outbox, now),
            Err(then) => self.scoreboard_due = Some(then),
        }
    }

    pub fn set_ready(&mut self, seat: SeatId, name: Name, outbox: &mut Outbox, now: Time) {
        self.ready.insert(seat, name.clone());
        tell(self.followers.values(), Event::Eager(name, true), outbox, now);
    }

    pub fn set_unready(&mut self, seat: SeatId, outbox: &mut Outbox, now: Time) {
        if let Some(name) = self.ready.remove(&seat) {
            tell(self.followers.values(), Event::Eager(name, false), outbox, now);
        }
    }

    /// Gives the records for the save.
    pub fn rename(
        &mut self,
        old: &Name,
        new: &Name,
        outbox: &mut Outbox,
        now: Time,
    ) -> Vec<String> {
        tell(self.followers.values(), Event::Renamed(old.clone(), new.clone()), outbox, now);
        if self.current_game.host.as_ref() == Some(old) {
            self.current_game.host = Some(new.clone());
        }
        self.scoreboard.rename(old, new)
    }

    pub fn announce_party(&self, outbox: &mut Outbox, now: Time) {
        if let Some(party) = &self.party {
            tell(self.followers.values(), party.event(now), outbox, now);
        }
    }

    pub fn announce_plan(&self, outbox: &mut Outbox, now: Time) {
        tell(self.followers.values(), Event::Plan(self.current_game.clone()), outbox, now);
    }

    pub fn end(&self, outbox: &mut Outbox, now: Time) {
        for (name, words) in feats::of(&self.scoreboard.rows()) {
            tell(
                self.followers.values().filter(|it| it.is_at_screen),
                Event::Feat(name, words),
                outbox,
                now,
            );
        }
        for event in [self.scoreboard_event(), Event::Over] {
            tell(self.followers.values(), event, outbox, now);
        }
    }

    pub fn advance(&mut self, outbox: &mut Outbox, now: Time) {
        if self.scoreboard_due.is_some_and(|due| due <= now) {
            self.send_scoreboard(outbox, now);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.scoreboard_due
    }
}
