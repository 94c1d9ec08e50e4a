//! The seats, and the ways in which a game speaks to them.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Display};
use std::str::FromStr;

use super::ConnId;
use super::log::{GameResult, LogEntry};
use super::outbox::{Outbox, Priority};
use super::protocol::Token;
use crate::base::choices::{Skill, words};
use crate::base::name::{Name, fold_case};
use crate::base::slab::{Slab, id};
use crate::base::time::Time;
use crate::base::timers::Timers;

id!(
    /// A place at the host, which outlives a broken connection.
    SeatId
);

/// What is at the other end of a connection. All but `Remote` are in the host's own process.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Remote,
    Terminal,
    Bot(Skill),
    Recorder,
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Remote => "remote",
            Self::Terminal => "terminal",
            Self::Bot(skill) => skill.word(),
            Self::Recorder => "recorder",
        })
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word {
            "remote" => Ok(Self::Remote),
            "terminal" => Ok(Self::Terminal),
            skill => skill.parse().map(Self::Bot),
        }
    }
}

words!(Role { Player = "player", Spectator = "watcher" });

#[derive(Debug)]
pub struct Seat {
    pub name: Name,
    pub role: Role,
    pub origin: Origin,
    pub token: Option<Token>,
    /// Seats that share a terminal have the same party.
    pub party: Option<Token>,
    pub(super) conn: Option<ConnId>,
}

impl Seat {
    pub fn is_away(&self) -> bool {
        self.conn.is_none()
    }

    fn is_person_here(&self) -> bool {
        !self.is_away() && matches!(self.origin, Origin::Remote | Origin::Terminal)
    }
}

#[derive(Debug, Default)]
pub struct Room {
    pub now: Time,
    seats: Slab<SeatId, Seat>,
    by_name: HashMap<String, SeatId>,
    by_token: HashMap<Token, SeatId>,
    /// The connected seats that are sent news. That is all but classic StahrWars clients.
    audience: BTreeSet<SeatId>,
    people_here: usize,
    spectators: BTreeSet<SeatId>,
    /// When each away seat is given up.
    pub(super) kept: Timers<SeatId>,
    /// When each waiting request is tried again.
    pub(super) waits: Timers<ConnId>,
    pub(super) outbox: Outbox,
    pub(super) log: Vec<LogEntry>,
    /// The records that have yet to be written to the save, or `None` if there is no save.
    pub(super) records: Option<Vec<String>>,
}

impl Room {
    pub fn seat(&self, seat: SeatId) -> &Seat {
        &self.seats[seat]
    }

    pub fn name(&self, seat: SeatId) -> Name {
        self.seats[seat].name.clone()
    }

    pub fn seats(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.seats.iter()
    }

    pub fn players(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        self.seats().filter(|(_, seat)| seat.role == Role::Player)
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub fn player_count(&self) -> usize {
        self.seats.len() - self.spectators.len()
    }

    pub fn spectators(&self) -> Vec<SeatId> {
        self.spectators.iter().copied().collect()
    }

    /// Finds a seat by its name, in upper or lower case.
    pub fn find(&self, name: &str) -> Option<SeatId> {
        self.by_name.get(&fold_case(name)).copied()
    }

    pub fn find_token(&self, token: Token) -> Option<SeatId> {
        self.by_token.get(&token).copied()
    }

    pub fn has_people(&self) -> bool {
        self.people_here > 0
    }

    pub fn has_audience(&self) -> bool {
        !self.audience.is_empty()
    }

    pub fn is_in_audience(&self, seat: SeatId) -> bool {
        self.audience.contains(&seat)
    }

    /// When an away seat will be given up.
    pub fn kept_until(&self, seat: SeatId) -> Option<Time> {
        self.kept.due(seat)
    }

    pub fn tell(&mut self, seat: SeatId, event: impl Display) {
        if let Some(conn) = self.seats[seat].conn {
            self.outbox.line(conn, event);
        }
    }

    /// Sends whole messages, each with its line ending.
    pub fn tell_bytes(&mut self, seat: SeatId, message: &[u8], priority: Priority) {
        if let Some(conn) = self.seats[seat].conn {
            self.outbox.bytes(conn, message, priority, self.now);
        }
    }

    /// Sends the same messages to several seats, each of which is named once. For a crowd they are
    /// stored once, and gathered like other news whatever their priority.
    pub fn tell_many(
        &mut self,
        seats: impl IntoIterator<Item = SeatId>,
        messages: &[u8],
        priority: Priority,
    ) {
        let conns: Vec<_> = seats.into_iter().filter_map(|seat| self.seats[seat].conn).collect();
        self.outbox.multicast(&conns, messages, priority, self.now);
    }

    /// Tells everyone but classic StahrWars clients. The event is stored once for all.
    pub fn announce(&mut self, event: impl Display) {
        if self.has_audience() {
            self.outbox.announce(format!("{event}\n").as_bytes(), self.now);
        }
    }

    /// Tries the seat's waiting request again at once, because its answer has changed.
    pub fn wake(&mut self, seat: SeatId) {
        if let Some(conn) = self.seats[seat].conn
            && self.waits.due(conn).is_some()
        {
            self.waits.set(conn, self.now);
        }
    }

    pub fn log(&mut self, line: String) {
        self.log.push(LogEntry::Note(line));
    }

    pub fn report(&mut self, result: GameResult) {
        self.log.push(LogEntry::Finished(result));
    }

    pub fn is_saved(&self) -> bool {
        self.records.is_some()
    }

    /// Adds a record to the save. It is written before any later event leaves the process. If
    /// there is no save, `record` is not called.
    pub fn record(&mut self, record: impl FnOnce(&Self) -> Option<String>) {
        if self.is_saved()
            && let Some(record) = record(self)
        {
            self.records.get_or_insert_default().push(record);
        }
    }

    /// Adds a seat, which is away until a connection is attached to it.
    pub(super) fn add(&mut self, seat: Seat) -> SeatId {
        let (key, token) = (seat.name.key(), seat.token);
        let id = self.seats.add(seat);
        self.by_name.insert(key, id);
        if self.seats[id].role == Role::Spectator {
            self.spectators.insert(id);
        }
        if let Some(token) = token {
            self.by_token.insert(token, id);
        }
        id
    }

    pub(super) fn remove(&mut self, id: SeatId) -> Option<Seat> {
        self.kept.cancel(id);
        let seat = self.seats.remove(id)?;
        self.by_name.remove(&seat.name.key());
        self.spectators.remove(&id);
        if let Some(token) = seat.token {
            self.by_token.remove(&token);
        }
        Some(seat)
    }

    pub(super) fn attach(&mut self, id: SeatId, conn: ConnId, hears_all: bool) {
        self.kept.cancel(id);
        self.seats[id].conn = Some(conn);
        self.people_here += usize::from(self.seats[id].is_person_here());
        if hears_all {
            self.audience.insert(id);
            self.outbox.join_audience(conn);
        }
    }

    pub(super) fn detach(&mut self, id: SeatId) -> Option<ConnId> {
        self.people_here -= usize::from(self.seats[id].is_person_here());
        self.audience.remove(&id);
        self.seats[id].conn.take()
    }

    pub(super) fn set_party(&mut self, id: SeatId, party: Option<Token>) {
        self.seats[id].party = party;
    }
}
