//! What the games share: framing, joining, seats, chat, and the [`Host`] itself.
//!
//! The host does no I/O. Bytes, closed connections and the time go in; bytes for each connection
//! and a deadline come out.

mod addresses;
mod admission;
pub mod buckets;
mod chat;
pub mod identity;
pub mod log;
pub mod login;
pub mod mode;
pub mod options;
pub mod outbox;
mod password;
pub mod referee;
mod removal;
pub mod room;
pub mod roster;
mod save;
mod seat;
pub mod series;
mod serving;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod trace;

use std::borrow::Cow;
use std::net::IpAddr;

use crate::wire::framing::Requests;
use crate::wire::invitation;
use crate::wire::protocol::{CloseReason, Event, JoinRefusal, Token};
use crate::wire::request::{Code, Refusal, Syntax};
use crate::wire::result::GameResult;
use crate::wire::series::Activity;
use log::LogEntry;
pub use login::check_password;
use outbox::Output;
use referee::{Direction, Referee};
use room::{Origin, Room, SeatId};
use seat::ClientKind;
use serving::Hold;

use crate::base::limits;
use crate::base::slab::{Slab, id};
use crate::base::time::{Time, earliest};
use crate::base::timers::Timers;
use crate::base::token_bucket::TokenBucket;

id!(
    /// The host's end of a link, whether that is in memory or over TCP.
    ConnId
);

struct Conn {
    origin: Origin,
    /// None for a peer in this process.
    address: Option<IpAddr>,
    ssh_key: Option<identity::SshKey>,
    requests: Requests,
    seat: Option<SeatId>,
    client: ClientKind,
    lock: password::Lock,
    admission: admission::Admission,
    /// The peer has sent its last byte, and is only waiting for its answers.
    finished: bool,
    closed: bool,
    hold: Option<Hold>,
    /// It has been told that a line needs an end.
    knows_of_line_ends: bool,
}

impl Conn {
    fn is_greeted(&self) -> bool {
        self.client != ClientKind::Classic
    }
}

pub struct Host {
    activity: Activity,
    referee: Box<dyn Referee>,
    /// The requests of earlier games, some of which may still be on their way.
    former_syntax: Vec<&'static [Syntax]>,
    room: Room,
    conns: Slab<ConnId, Conn>,
    login: login::Login,
    roster: Option<roster::Roster>,
    owners: roster::Owners,
    removals: removal::Removals,
    refusals_logged: TokenBucket,
    trace: Option<trace::Trace>,
    /// None for a game with no network.
    pub invitation: Option<invitation::Invitation>,
    /// Besides loopback, where a peer on this machine may come from.
    pub own_addresses: Vec<IpAddr>,
    tokens: Box<dyn FnMut() -> Token>,
    /// When each connection without a seat is closed.
    unseated: Timers<ConnId>,
    /// When each connection whose line has no end is told so.
    unfinished: Timers<ConnId>,
}

impl Host {
    pub fn new(
        activity: impl Into<Activity>,
        referee: Box<dyn Referee>,
        login: login::Login,
        tokens: Box<dyn FnMut() -> Token>,
    ) -> Self {
        Self {
            activity: activity.into(),
            referee,
            former_syntax: Vec::new(),
            room: Room::default(),
            conns: Slab::default(),
            login,
            roster: None,
            owners: roster::Owners::default(),
            removals: removal::Removals::default(),
            refusals_logged: TokenBucket::default(),
            trace: None,
            invitation: None,
            own_addresses: Vec::new(),
            tokens,
            unseated: Timers::default(),
            unfinished: Timers::default(),
        }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }

    pub fn is_under_way(&self) -> bool {
        self.referee.is_under_way()
    }

    /// Starts, pauses or resumes the game. An error is a sentence that says why it cannot.
    pub fn direct(&mut self, direction: Direction, now: Time) -> Result<(), &'static str> {
        self.room.now = now;
        self.referee.direct(direction, &mut self.room)
    }

    /// How the round that is being played stands, in a game that has one round for all.
    pub fn standings(&self) -> Option<GameResult> {
        self.referee.standings()
    }

    /// Whether all the rounds that were asked for have been played.
    pub fn is_finished(&self) -> bool {
        self.referee.is_finished()
    }

    /// Opens a connection for a peer in this process.
    pub fn connect(&mut self, origin: Origin, now: Time) -> ConnId {
        self.open(origin, None, now)
    }

    /// Opens a connection for a peer on the network.
    pub fn accept(&mut self, address: IpAddr, now: Time) -> ConnId {
        self.open(Origin::Remote, Some(address.to_canonical()), now)
    }

    /// Opens a connection for a guest by SSH.
    pub fn accept_guest(
        &mut self,
        address: IpAddr,
        ssh_key: Option<identity::SshKey>,
        now: Time,
    ) -> ConnId {
        let conn = self.accept(address, now);
        self.conns[conn].ssh_key = ssh_key;
        conn
    }

    fn open(&mut self, origin: Origin, address: Option<IpAddr>, now: Time) -> ConnId {
        let conn = self.conns.add(Conn {
            origin,
            address,
            ssh_key: None,
            requests: Requests::default(),
            seat: None,
            client: ClientKind::Classic,
            lock: password::Lock::new(origin == Origin::Remote && self.has_password()),
            admission: admission::Admission::default(),
            finished: false,
            closed: false,
            hold: None,
            knows_of_line_ends: false,
        });
        self.tap(conn);
        self.room.outbox.open(conn);
        self.unseated.set(conn, now + limits::TIME_TO_JOIN);
        if self.conns.len() > limits::CONNECTIONS {
            self.drop_over_limit(conn, JoinRefusal::HostFull.to_string());
        }
        conn
    }

    pub fn receive(&mut self, conn: ConnId, bytes: &[u8], now: Time) {
        self.room.now = now;
        let Some(open) = self.conns.get_mut(conn) else { return };
        if open.closed {
            return;
        }
        open.requests.push(bytes);
        self.await_line_end(conn, bytes);
        self.serve(conn);
        // By now the connection has the name that these bytes have given it.
        if let Some(trace) = &mut self.trace {
            trace.requests(conn, bytes, now);
        }
        let Conn { requests, hold, .. } = &self.conns[conn];
        // A hold is no fault of the peer's, and its link is about to be left unread.
        let limit = if hold.is_some() { limits::UNSENT_BYTES } else { limits::WAITING_BYTES };
        if requests.waiting_bytes() > limit {
            self.drop_over_limit(conn, "too many requests are waiting; read each echo");
        }
    }

    /// The peer will send no more, but may still read, so its whole lines are answered first. An
    /// unfinished line is not, since `g:bob:1` may be the start of `g:bob:12`.
    pub fn finish(&mut self, conn: ConnId, now: Time) {
        self.room.now = now;
        if let Some(open) = self.conns.get_mut(conn) {
            open.finished = true;
            if open.lock.tries.is_waiting() {
                // Only the front of the line is open to such a peer, so its place is checked again.
                self.room.waits.cancel(conn);
            }
            self.serve(conn);
        }
    }

    /// The link has failed, so nothing more can be sent on it.
    pub fn disconnect(&mut self, conn: ConnId, now: Time) {
        self.room.now = now;
        self.room.outbox.discard(conn);
        self.break_link(conn);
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
        self.referee.advance(&mut self.room);
        while let Some(conn) = self.room.waits.pop_due(now) {
            self.serve(conn);
        }
        while let Some(conn) = self.unfinished.pop_due(now) {
            self.refuse_unfinished_line(conn);
        }
        while let Some(conn) = self.unseated.pop_due(now) {
            self.drop_over_limit(
                conn,
                format!("join within {} seconds", limits::TIME_TO_JOIN.as_secs()),
            );
        }
        while let Some(seat) = self.room.kept.pop_due(now) {
            if !self.is_reserved(seat) {
                self.give_up(seat, "did not come back");
            }
        }
        while let Some(conn) = self.room.outbox.pop_overflowed() {
            self.break_link(conn);
        }
        self.advance_series();
        self.room.outbox.advance(now);
    }

    pub fn deadline(&self) -> Option<Time> {
        let Room { waits, kept, outbox, series, .. } = &self.room;
        let seats = [waits.next(), kept.next(), self.unseated.next(), outbox.deadline()];
        earliest([
            earliest(seats),
            self.unfinished.next(),
            self.referee.deadline(),
            series.deadline(),
        ])
    }

    /// The next bytes to send. Only so much is given between two calls of [`Self::advance`], and
    /// the deadline then asks for another at once.
    pub fn poll_output(&mut self) -> Option<Output> {
        let mut output = self.room.outbox.poll()?;
        let conn = output.conn;
        if let Some(trace) = &mut self.trace {
            trace.replies(&output, self.room.now);
        }
        if output.last {
            self.conns.remove(conn);
        } else if let Some(hold) = self.conns[conn].hold {
            output.wants_requests = false;
            if hold == Hold::Backlog && self.room.outbox.backlog(conn) <= limits::BACKLOG_BYTES {
                self.room.waits.set(conn, self.room.now);
            }
        }
        Some(output)
    }

    pub fn log(&mut self, note: String) {
        self.room.log(note);
    }

    pub fn take_log(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.room.log)
    }

    /// Closes every connection, and leaves the game as it stands.
    pub fn stop(&mut self, reason: CloseReason) {
        for conn in self.conns.ids() {
            self.dismiss(conn, reason);
        }
        self.room.outbox.flush();
    }

    fn drop_over_limit(&mut self, conn: ConnId, why: impl Into<Cow<'static, str>>) {
        self.room.outbox.line(conn, Refusal::new(Code::Limit, why));
        self.break_link(conn);
    }

    /// Says goodbye, and closes the connection.
    fn dismiss(&mut self, conn: ConnId, reason: CloseReason) {
        if self.conns[conn].is_greeted() {
            self.room.outbox.line(conn, Event::Bye(reason));
        }
        self.room.outbox.line(conn, Event::Quit);
        self.close(conn);
    }

    /// Closes the connection. Returns the seat that it held, which the caller keeps or gives up.
    fn close(&mut self, conn: ConnId) -> Option<SeatId> {
        let closing = self.conns.get_mut(conn)?;
        closing.closed = true;
        closing.hold = None;
        closing.lock.tries.stop_waiting();
        self.room.outbox.close(conn);
        self.room.waits.cancel(conn);
        self.unseated.cancel(conn);
        self.unfinished.cancel(conn);
        let seat = self.conns[conn].seat.take()?;
        self.room.detach(seat, self.room.now - self.conns[conn].admission.seated_at);
        Some(seat)
    }
}
