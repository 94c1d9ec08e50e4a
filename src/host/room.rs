//! The seats, and the ways in which a game speaks to them.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::hash::Hash;
use std::time::Duration;

use super::buckets::{AddressBuckets, Buckets, Limit};
use super::ids::ConnId;
pub use super::ids::SeatId;
use super::outbox::{Outbox, Priority};
use super::play_log::{GameKey, PlayEvent};
pub use super::seat::{Origin, Role, Seat};
use super::series::{Follower, Series};
use crate::base::{Name, Slab, Time, Timers, fold_case, limits};
use crate::wire::{GameResult, Token};

#[derive(Debug, Default)]
pub struct Room {
    pub now: Time,
    /// The host starts the games, and not the players.
    pub is_tournament: bool,
    /// Each player's team, by the key of their name, where the host has settled them.
    pub sides: HashMap<String, usize>,
    seats: Slab<SeatId, Seat>,
    by_name: HashMap<String, SeatId>,
    by_outline: HashMap<String, Vec<SeatId>>,
    by_token: HashMap<Token, SeatId>,
    parties: HashMap<Token, Vec<SeatId>>,
    /// The seats that are away, the one that was held for the shortest time first.
    away: BTreeSet<(Duration, SeatId)>,
    pub(super) addresses: AddressBuckets,
    /// The connected seats that are sent news. That is all but classic StahrWars clients.
    audience: BTreeSet<SeatId>,
    /// Kept between calls of [`Self::tell_many`] only for its memory.
    recipients: Vec<ConnId>,
    people_here: usize,
    spectators: BTreeSet<SeatId>,
    /// When each away seat is given up.
    pub(super) kept: Timers<SeatId>,
    /// When each waiting request is tried again.
    pub(super) waits: Timers<ConnId>,
    pub(super) outbox: Outbox,
    pub(super) series: Series,
    /// A save is being read, so the games that end have been counted before.
    pub(super) is_restoring: bool,
    pub(super) log: Vec<LogEntry>,
    pub(super) play_log: Vec<PlayEvent>,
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

    pub(super) fn seat_ids(&self) -> Vec<SeatId> {
        self.seats().map(|(seat, _)| seat).collect()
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

    /// Finds the seat that has this name, or else one whose name looks the same.
    pub fn find(&self, name: &str) -> Option<SeatId> {
        if let Some(seat) = self.find_as_spelled(name) {
            return Some(seat);
        }
        let name: Name = name.parse().ok()?;
        let alike = self.by_outline.get(&name.outline())?;
        alike.iter().copied().find(|&seat| self.seats[seat].name.looks_like(&name))
    }

    /// Only case is ignored. A save may hold two names that look the same.
    pub(super) fn find_as_spelled(&self, name: &str) -> Option<SeatId> {
        self.by_name.get(&fold_case(name)).copied()
    }

    /// The seat, and all others that share its terminal.
    pub fn party_of(&self, seat: SeatId) -> Vec<SeatId> {
        match self.seats[seat].party {
            Some(party) => self.parties[&party].clone(),
            None => vec![seat],
        }
    }

    /// The away seat whose loss would matter least.
    pub(super) fn most_abandoned(&self) -> Option<SeatId> {
        self.away.first().map(|&(_, seat)| seat)
    }

    /// The earliest time at which [`Self::spend`] succeeds.
    pub fn next_token(&self, seat: SeatId, limit: Limit) -> Time {
        self.seats[seat].buckets.next_token(limit)
    }

    /// Takes a token from one of the seat's buckets. If it has none, the error says when it will.
    pub fn spend(&mut self, seat: SeatId, limit: Limit) -> Result<(), Time> {
        self.change_buckets(seat, |buckets, now| buckets.spend(limit, now))
    }

    /// It begins to fill again after `pause`.
    pub fn empty_bucket(&mut self, seat: SeatId, limit: Limit, pause: Duration) {
        self.change_buckets(seat, |buckets, now| buckets.empty(limit, now + pause));
    }

    /// The address of a seat that is away gets the change too.
    fn change_buckets<T>(&mut self, id: SeatId, change: impl FnOnce(&mut Buckets, Time) -> T) -> T {
        let seat = &mut self.seats[id];
        let result = change(&mut seat.buckets, self.now);
        if let Some(address) = seat.address.filter(|_| seat.is_away()) {
            self.addresses.remember(address, seat.buckets, self.now);
        }
        result
    }

    pub(super) fn seat_mut(&mut self, seat: SeatId) -> &mut Seat {
        &mut self.seats[seat]
    }

    pub fn find_token(&self, token: Token) -> Option<SeatId> {
        self.by_token.get(&token).copied()
    }

    /// Whether the seat is at the host's own terminal, or runs a server's table.
    pub fn is_in_charge(&self, seat: SeatId) -> bool {
        let seat = &self.seats[seat];
        seat.origin == Origin::Terminal
            || self.series.current_game.host.as_ref() == Some(&seat.name)
    }

    pub fn games_played(&self) -> u32 {
        self.series.scoreboard.games
    }

    pub fn has_people(&self) -> bool {
        self.people_here > 0
    }

    pub fn has_audience(&self) -> bool {
        !self.audience.is_empty()
    }

    pub fn audience_size(&self) -> usize {
        self.audience.len()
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
        self.recipients.clear();
        self.recipients.extend(seats.into_iter().filter_map(|seat| self.seats[seat].conn));
        self.outbox.multicast(&self.recipients, messages, priority, self.now);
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

    /// Call it just after the events that end the game.
    pub fn report(&mut self, game: GameKey, result: GameResult) {
        if !self.is_restoring {
            let seat_of = |name: &Name| self.by_name.get(&name.key()).copied();
            let is_here = |name: &Name| seat_of(name).is_some_and(|it| !self.seats[it].is_away());
            self.series.scoreboard.count_absent(&result, is_here);
            let records = self.series.count(&result, seat_of, &mut self.outbox, self.now);
            self.record_all(records);
            self.note(PlayEvent::Finished {
                game,
                result: result.clone(),
                number: self.series.scoreboard.games,
            });
            self.log.push(LogEntry::Finished(result));
        }
    }

    /// Notes that the seat is in a game that has begun.
    pub fn note_playing(&mut self, seat: SeatId, game: GameKey) {
        let seat = &self.seats[seat];
        let (name, origin, key, is_away) =
            (seat.name.clone(), seat.origin, seat.ssh_key, seat.is_away());
        self.note(PlayEvent::Entered { game, name, origin, key, is_away });
    }

    pub fn note(&mut self, event: PlayEvent) {
        if !self.is_restoring {
            self.play_log.push(event);
        }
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

    pub(super) fn record_all(&mut self, records: impl IntoIterator<Item = String>) {
        if let Some(unwritten) = &mut self.records {
            unwritten.extend(records);
        }
    }

    /// Adds a seat, which is away until a connection is attached to it.
    pub(super) fn add(&mut self, seat: Seat) -> SeatId {
        let id = self.seats.add(seat);
        let seat = &self.seats[id];
        self.by_name.insert(seat.name.key(), id);
        self.by_outline.entry(seat.name.outline()).or_default().push(id);
        self.away.insert((seat.time_held, id));
        if seat.role == Role::Spectator {
            self.spectators.insert(id);
        }
        if let Some(token) = seat.token {
            self.by_token.insert(token, id);
        }
        id
    }

    pub(super) fn remove(&mut self, id: SeatId) -> Option<Seat> {
        self.kept.cancel(id);
        let seat = self.seats.remove(id)?;
        self.by_name.remove(&seat.name.key());
        remove_from_group(&mut self.by_outline, &seat.name.outline(), id);
        if let Some(party) = seat.party {
            remove_from_group(&mut self.parties, &party, id);
        }
        self.away.remove(&(seat.time_held, id));
        self.spectators.remove(&id);
        if let Some(token) = seat.token {
            self.by_token.remove(&token);
        }
        Some(seat)
    }

    pub(super) fn rename(&mut self, id: SeatId, name: Name) {
        let old = std::mem::replace(&mut self.seats[id].name, name.clone());
        self.by_name.remove(&old.key());
        remove_from_group(&mut self.by_outline, &old.outline(), id);
        self.by_name.insert(name.key(), id);
        self.by_outline.entry(name.outline()).or_default().push(id);
        self.seats[id].former_name = Some(old);
    }

    pub(super) fn set_token(&mut self, id: SeatId, token: Token) {
        if let Some(old) = self.seats[id].token.replace(token) {
            self.by_token.remove(&old);
        }
        self.by_token.insert(token, id);
    }

    pub(super) fn attach(&mut self, id: SeatId, conn: ConnId, hears_all: bool) {
        self.kept.cancel(id);
        self.away.remove(&(self.seats[id].time_held, id));
        self.seats[id].conn = Some(conn);
        self.people_here += usize::from(self.seats[id].is_person_here());
        if self.seats[id].is_greeted() {
            let is_at_screen = self.seats[id].is_at_screen();
            self.series.followers.insert(id, Follower { conn, is_at_screen });
        }
        if hears_all {
            self.audience.insert(id);
            self.outbox.join_audience(conn);
        }
    }

    /// The seat's connection has ended, after holding it for `time_held`.
    pub(super) fn detach(&mut self, id: SeatId, time_held: Duration) {
        let seat = &mut self.seats[id];
        self.people_here -= usize::from(seat.is_person_here());
        self.audience.remove(&id);
        self.series.followers.remove(&id);
        seat.conn = None;
        seat.time_held = seat.time_held.saturating_add(time_held);
        self.away.insert((seat.time_held, id));
        if let Some(address) = seat.address {
            self.addresses.remember(address, seat.buckets, self.now);
            // With nobody to hear of it, coming and going costs no one anything.
            if time_held < limits::BRIEF_VISIT && !self.audience.is_empty() {
                self.addresses.count_brief_visit(address, self.now);
            }
        }
    }

    pub(super) fn set_party(&mut self, id: SeatId, party: Option<Token>) {
        if let Some(old) = self.seats[id].party {
            remove_from_group(&mut self.parties, &old, id);
        }
        if let Some(new) = party {
            self.parties.entry(new).or_default().push(id);
        }
        self.seats[id].party = party;
    }

    pub(super) fn party_size(&self, party: Token) -> usize {
        self.parties.get(&party).map_or(0, Vec::len)
    }
}

fn remove_from_group<K: Eq + Hash>(groups: &mut HashMap<K, Vec<SeatId>>, key: &K, seat: SeatId) {
    let Some(group) = groups.get_mut(key) else { return };
    group.retain(|&other| other != seat);
    if group.is_empty() {
        groups.remove(key);
    }
}

#[derive(Clone, Debug, derive_more::Display, PartialEq)]
pub enum LogEntry {
    /// Words for a person to read, such as who has joined.
    Note(String),
    Finished(GameResult),
}
