//! What the games share: connections, seats, chat, the series, and the [`Host`] itself.
//!
//! The host does no I/O. Bytes, closed connections and the time go in; bytes for each connection
//! and a deadline come out. It has four parts: its connections, the [`Access`] rules, the game with
//! its referee, and the [`Room`], which is all that a referee sees.

pub mod access;

mod admission;
mod advice;
pub mod buckets;
mod chat;
mod conn;
mod connections;
mod game;
pub mod identity;
mod ids;
pub mod login;
pub mod mode;
pub mod options;
pub mod outbox;
pub mod play_log;
pub mod referee;
mod removal;
mod requests;
pub mod room;
pub mod roster;
mod save;
mod seat;
pub mod series;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod trace;

use crate::pictures::PictureSet;
use crate::wire::series::PartyNews;
use std::net::IpAddr;

use access::Access;
use conn::Conn;
use connections::Connections;
use game::HostedGame;
use identity::SshKey;
pub use ids::ConnId;
use login::Login;
pub use login::check_password;
use outbox::Output;
use play_log::PlayEvent;
use referee::{Direction, Referee};
use requests::Responder;
use room::{LogEntry, Origin, Role, Room, SeatId};
use roster::Roster;

pub use self::mode::{Lesson, ModeInfo, Players, Suggestion};
pub use self::options::{AnyOption, Choices, Clock, Description, GameOption, Options};
pub use self::outbox::Priority;
pub use self::referee::{Handled, Progress};
use self::series::Scoreboard;
use crate::base::{Fallible, Name, Time, earliest, limits};
use crate::wire::{Activity, Award, CloseReason, CurrentGame, GameResult, Token};

pub struct Host {
    conns: Connections,
    pub access: Access,
    game: HostedGame,
    room: Room,
}

impl Host {
    pub fn new(
        activity: impl Into<Activity>,
        referee: Box<dyn Referee>,
        login: Login,
        tokens: Box<dyn FnMut() -> Token>,
    ) -> Self {
        Self {
            conns: Connections::default(),
            access: Access::new(login, tokens),
            game: HostedGame { activity: activity.into(), referee, former_syntax: Vec::new() },
            room: Room::default(),
        }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn set_tournament(&mut self, is_tournament: bool) {
        self.room.is_tournament = is_tournament;
    }

    /// Settles the team of someone who has yet to join. Teams are numbered from 0.
    pub fn set_side(&mut self, name: &Name, side: usize) {
        self.room.sides.insert(name.key(), side);
    }

    /// Whether the game would take an order or a move from this connection now.
    pub fn is_due(&self, conn: ConnId) -> bool {
        self.conns[conn].seat.is_some_and(|seat| self.game.referee.is_due(seat))
    }

    /// Whether the connection has sent a request that has yet to be answered.
    pub fn owes_answer(&self, conn: ConnId) -> bool {
        self.conns[conn].requests.peek().is_some()
    }

    /// Opens a connection for a peer in this process.
    pub fn connect(&mut self, origin: Origin, now: Time) -> ConnId {
        let lacks_password = origin == Origin::Remote && self.access.has_password();
        self.conns.open(Conn { origin, lacks_password, ..Conn::default() }, &mut self.room, now)
    }

    /// Opens a connection for a peer on the network.
    pub fn accept(&mut self, address: IpAddr, now: Time) -> ConnId {
        self.accept_guest(address, None, now)
    }

    /// Opens a connection for a guest by SSH.
    pub fn accept_guest(&mut self, address: IpAddr, ssh_key: Option<SshKey>, now: Time) -> ConnId {
        let (address, lacks_password) = (Some(address.to_canonical()), self.access.has_password());
        let conn = Conn { address, ssh_key, lacks_password, ..Conn::default() };
        self.conns.open(conn, &mut self.room, now)
    }

    /// Opens a connection for someone whom a server has let in, and knows by `key`.
    pub fn accept_member(&mut self, key: SshKey, now: Time) -> ConnId {
        self.conns.open(Conn { ssh_key: Some(key), ..Conn::default() }, &mut self.room, now)
    }

    fn responder(&mut self, conn: ConnId) -> Responder<'_> {
        let Self { conns, access, game, room } = self;
        Responder { conn, conns, access, game, room }
    }

    pub fn receive(&mut self, conn: ConnId, bytes: &[u8], now: Time) {
        self.room.now = now;
        if self.conns.get_mut(conn).is_some_and(|conn| !conn.closed) {
            self.responder(conn).receive(bytes);
        }
    }

    /// The peer will send no more, but may still read, so its whole lines are answered first. An
    /// unfinished line is not, since `g:bob:1` may be the start of `g:bob:12`.
    pub fn finish(&mut self, conn: ConnId, now: Time) {
        self.room.now = now;
        if let Some(open) = self.conns.get_mut(conn) {
            open.finished = true;
            if let Some(end) = &mut open.wait_ends {
                *end = (*end).min(now + limits::LAST_WAIT);
                self.room.waits.cancel(conn);
            }
            if open.tries.is_waiting() {
                // Only the front of the line is open to such a peer, so its place is checked again.
                self.room.waits.cancel(conn);
            }
            self.responder(conn).serve();
        }
    }

    /// The link has failed, so nothing more can be sent on it.
    pub fn disconnect(&mut self, conn: ConnId, now: Time) {
        self.room.now = now;
        self.room.outbox.discard(conn);
        self.responder(conn).break_link();
    }

    /// The link has not taken all of its last output. It gets no more until [`Self::unblock`].
    pub fn block(&mut self, conn: ConnId) {
        self.room.outbox.block(conn);
    }

    pub fn unblock(&mut self, conn: ConnId) {
        self.room.outbox.unblock(conn);
    }

    pub fn advance(&mut self, now: Time) {
        self.room.now = now;
        self.game.referee.advance(&mut self.room);
        while let Some(conn) = self.room.waits.pop_due(now) {
            self.responder(conn).serve();
        }
        self.conns.advance(&mut self.room);
        while let Some(seat) = self.room.kept.pop_due(now) {
            if !self.access.is_reserved(self.room.seat(seat), self.game.activity) {
                self.game.give_up(seat, "did not come back", &mut self.room);
            }
        }
        while let Some(conn) = self.room.outbox.pop_overflowed() {
            self.responder(conn).break_link();
        }
        self.room.series.advance(&mut self.room.outbox, now);
        self.game.forget_stale_readiness(&mut self.room);
        self.room.outbox.advance(now);
    }

    pub fn deadline(&self) -> Option<Time> {
        let Room { waits, kept, outbox, series, .. } = &self.room;
        let room = earliest([waits.next(), kept.next(), outbox.deadline(), series.deadline()]);
        earliest([room, self.conns.deadline(), self.game.referee.deadline()])
    }

    pub fn has_output(&self) -> bool {
        self.room.outbox.has_output()
    }

    /// The next bytes to send. Only so much is given between two calls of [`Self::advance`], and
    /// the deadline then asks for another at once.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.conns.poll_output(&mut self.room)
    }

    /// Closes every connection, and leaves the game as it stands.
    pub fn stop(&mut self, reason: CloseReason) {
        self.conns.dismiss_all(reason, &mut self.room);
        self.room.outbox.flush();
    }

    pub fn log(&mut self, note: String) {
        self.room.log(note);
    }

    pub fn take_log(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.room.log)
    }

    pub fn take_play_log(&mut self) -> Vec<PlayEvent> {
        std::mem::take(&mut self.room.play_log)
    }

    /// For what happens to a game from outside it.
    pub fn note(&mut self, event: PlayEvent) {
        self.room.note(event);
    }

    /// Those that are open already are traced on.
    pub fn stop_trace(&mut self) {
        self.conns.trace.is_on = false;
    }

    /// Traces the connections that open from now on.
    pub fn start_trace(&mut self) {
        self.conns.trace.is_on = true;
        self.conns.trace.hide(self.access.passwords());
    }

    pub fn take_trace(&mut self) -> Vec<trace::Message> {
        self.conns.trace.take()
    }

    pub fn activity(&self) -> Activity {
        self.game.activity
    }

    pub fn is_under_way(&self) -> bool {
        self.game.referee.is_under_way()
    }

    /// Whether this player is in a game, and not in its lobby.
    pub fn is_playing(&self, name: &Name) -> bool {
        let seat =
            self.room.find(name.as_str()).filter(|&it| self.room.seat(it).role == Role::Player);
        seat.is_some_and(|seat| !self.game.referee.is_idle(seat))
    }

    /// Starts, pauses or resumes the game. An error is a sentence that says why it cannot.
    pub fn direct(&mut self, direction: Direction, now: Time) -> Result<(), &'static str> {
        self.room.now = now;
        self.game.referee.direct(direction, &mut self.room)
    }

    /// How the round that is being played stands, in a game that has one round for all.
    pub fn standings(&self) -> Option<GameResult> {
        self.game.referee.standings()
    }

    /// Whether all the rounds that were asked for have been played.
    pub fn is_finished(&self) -> bool {
        self.game.referee.is_finished()
    }

    /// Whatever was being played is dropped, with no result. The bots go with it, since each can
    /// play only one game.
    pub fn change_game(
        &mut self,
        activity: Activity,
        referee: Box<dyn Referee>,
        current_game: CurrentGame,
        now: Time,
    ) {
        self.room.now = now;
        self.game.change(activity, referee, current_game, &mut self.conns, &mut self.room);
    }

    /// Says who hosts and what is played. Seats are told when they next sit down.
    pub fn set_current_game(&mut self, current_game: CurrentGame) {
        self.room.series.current_game = current_game;
    }

    /// Tells everyone how far a party has come. A change of game tells them that there is none.
    pub fn set_party(&mut self, party: Option<PartyNews>, now: Time) {
        self.room.series.party = party;
        self.room.series.announce_party(&mut self.room.outbox, now);
    }

    /// What a drawing round has come to, once its gallery is open.
    pub fn drawings(&self) -> Option<PictureSet> {
        self.game.referee.drawings()
    }

    /// Tells everyone who hosts from now on.
    pub fn hand_over(&mut self, to: Option<Name>) {
        self.room.series.current_game.host = to;
        self.room.series.announce_plan(&mut self.room.outbox, self.room.now);
    }

    pub fn current_game(&self) -> &CurrentGame {
        &self.room.series.current_game
    }

    pub fn scoreboard(&self) -> &Scoreboard {
        &self.room.series.scoreboard
    }

    /// Begins with no points. A save brings its own id and points.
    pub fn start_series(&mut self, id: String) {
        self.room.series.scoreboard = Scoreboard::default();
        self.room.series.scoreboard.id = id;
    }

    /// Counts the `number`th result, which came after the save from which this host was restored.
    /// `round` is None unless it is a result of the game that the save holds.
    pub fn count_unsaved(&mut self, number: u32, awards: &[Award], round: Option<u32>) {
        self.room.series.scoreboard.games = number.saturating_sub(1);
        self.room.series.scoreboard.count(awards);
        if let Some(round) = round {
            let names: Vec<_> = awards.iter().map(|award| award.standing.name.clone()).collect();
            self.room.is_restoring = true;
            self.game.referee.skip_result(round, &names, &mut self.room);
            self.room.is_restoring = false;
            self.room.log.clear();
        }
    }

    pub fn games_played(&self) -> u32 {
        self.room.series.scoreboard.games
    }

    /// Tells everyone that the scoreboard is final. [`Self::stop`] should follow.
    pub fn end_series(&mut self) {
        self.room.series.end(&mut self.room.outbox, self.room.now);
    }

    /// A message from the console to everyone.
    pub fn wall(&mut self, said: &str, now: Time) {
        self.room.now = now;
        chat::wall(said, &mut self.room);
    }

    /// Players who are not on it lose their seats.
    pub fn set_roster(&mut self, roster: Roster) {
        for seat in self.access.set_roster(roster, &self.room) {
            self.remove(seat, "is not on the roster, and was removed");
        }
        self.conns.trace.hide(self.access.passwords());
    }

    /// Removes a player or spectator, and says whether there was one of that name.
    pub fn kick(&mut self, name: &str, now: Time) -> bool {
        self.room.now = now;
        let Some(seat) = self.room.find(&self.access.name_in_use(name)) else { return false };
        let identity = self.room.seat(seat).identity();
        if identity.address.is_some() || identity.ssh_key.is_some() {
            self.access.removals.keep_out(seat, &mut self.room);
        }
        self.remove(seat, "was removed");
        true
    }

    /// Like [`Self::kick`], but they may come back.
    pub fn send_away(&mut self, name: &str, now: Time) -> bool {
        self.room.now = now;
        self.room.find(name).map(|seat| self.remove(seat, "was removed")).is_some()
    }

    fn remove(&mut self, seat: SeatId, how: &str) {
        self.room.note(PlayEvent::Removed(self.room.name(seat)));
        self.conns.dismiss(seat, CloseReason::Removed, &mut self.room);
        self.game.give_up(seat, how, &mut self.room);
    }

    /// Undoes a removal, and says whether there was one of that name.
    pub fn readmit(&mut self, name: &str) -> bool {
        self.access.readmit(name, &mut self.room)
    }

    /// Gives a seat, with its ship and score, to whoever next joins under its name. Says whether
    /// there was one to release.
    pub fn release(&mut self, name: &str, now: Time) -> bool {
        let Self { conns, access, game, room } = self;
        room.now = now;
        let name = access.name_on_roster(name).filter(|it| access.releasable().contains(it));
        let Some(name) = name else { return false };
        room.record_all(access.owners.release(&name));
        if let Some(seat) = room.find(name.as_str()) {
            room.set_token(seat, access.new_token());
            save::record_seat(seat, room);
            if conns.dismiss(seat, CloseReason::Replaced, room) {
                game.lose_link(seat, room);
            }
        }
        room.log(format!("{name}'s seat goes to whoever next joins under that name"));
        true
    }

    /// The records of the whole game. [`Self::take_records`] gives the changes made after this.
    pub fn snapshot(&mut self) -> Vec<String> {
        self.room.records = Some(Vec::new());
        save::snapshot(&self.access, &*self.game.referee, &self.room)
    }

    pub fn take_records(&mut self) -> Vec<String> {
        self.room.records.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// For the seats that are away.
    pub fn keep_seats_until(&mut self, time: Time) {
        for seat in self.room.seat_ids() {
            if self.room.seat(seat).is_away() {
                self.room.kept.set(seat, time);
            }
        }
    }

    /// Loads a save into a new host. An error completes the sentence "The file …".
    pub fn restore(&mut self, records: &[&str], now: Time) -> Fallible {
        self.room.now = now;
        save::restore(records, &mut self.access, &mut *self.game.referee, &mut self.room)
    }
}
