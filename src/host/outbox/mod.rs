//! What is waiting to be sent, and whose turn it is.
//!
//! Events for many are stored once. A connection that has asked for something is sent its answer
//! first. All the others take turns at a slice each, and only so many go in one turn of the loop,
//! so that news for thousands keeps no request waiting.

mod conn_set;
mod news;
mod queue;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use conn_set::ConnSet;
use news::{News, Offset};
use queue::Queue;

use super::ids::ConnId;
use crate::base::{IdMap, Time, limits, millis};

/// With more connections than this, news that nobody asked for is gathered before it is sent: a
/// write costs far more than the bytes in it.
const CROWD: usize = 64;
/// News is gathered this long for each connection, so that the number of writes in a second does
/// not grow with the crowd.
const GATHER_EACH: Duration = Duration::from_micros(80);
const LONGEST_GATHER: Duration = millis(100);
/// Gathered news is released to this many connections in a turn.
const BATCH: usize = 16;
/// The most that is sent unasked in a turn, which takes about a millisecond.
const BYTES_PER_TURN: usize = 1 << 20;
/// A write counts against [`BYTES_PER_TURN`] as this many bytes more than it carries.
const COST_OF_A_WRITE: usize = 4096;
/// Copying is quicker than storing for lines up to this long, unless they are for a large share of
/// the host's connections.
const SHORT_LINES: usize = 128;
/// News that everyone has been sent is forgotten each time this much has been added.
const TRIM_EVERY: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub struct Output {
    pub conn: ConnId,
    pub bytes: Vec<u8>,
    /// Nothing follows: close after these bytes, and forget the id.
    pub last: bool,
    /// False while the host is holding requests back until earlier answers have left. The link
    /// should then be left unread until an output says true.
    pub wants_requests: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priority {
    Now,
    /// In a crowd, it is gathered for a moment first.
    Soon,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Schedule {
    #[default]
    Idle,
    /// Its news leaves then, unless an answer takes it along sooner.
    Gathering(Time),
    Ready,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Open,
    /// It fell too far behind and its output was dropped. The host has yet to close it.
    Overflowed,
    Closed,
}

#[derive(Debug, Default)]
struct Pending {
    queue: Queue,
    schedule: Schedule,
    state: State,
    /// Its link has not yet taken the last slice.
    is_blocked: bool,
}

#[derive(Debug, Default)]
pub struct Outbox {
    pending: IdMap<ConnId, Pending>,
    news: News,
    added_since_trim: usize,
    /// Who is sent announcements.
    audience: Rc<ConnSet>,
    /// The connections whose queues are following the news.
    following: ConnSet,
    /// These three only say where to look. A connection that has been served since is skipped.
    asking: VecDeque<ConnId>,
    ready: VecDeque<ConnId>,
    gathering: VecDeque<(Time, ConnId)>,
    overflowed: Vec<ConnId>,
    sent_this_turn: usize,
    /// The host is stopping, so there will be no later turn to leave output for.
    is_flushing: bool,
}

impl Outbox {
    pub fn open(&mut self, conn: ConnId) {
        self.pending.insert(conn, Pending::default());
    }

    pub fn join_audience(&mut self, conn: ConnId) {
        Rc::make_mut(&mut self.audience).insert(conn);
    }

    pub fn line(&mut self, conn: ConnId, event: impl Display) {
        self.write(conn, Priority::Now, Time::START, |buffer| {
            // Writing to a Vec cannot fail.
            let _ = writeln!(buffer, "{event}");
        });
    }

    pub fn bytes(&mut self, conn: ConnId, lines: &[u8], priority: Priority, now: Time) {
        self.write(conn, priority, now, |buffer| buffer.extend_from_slice(lines));
    }

    /// Makes sure that the connection gets an [`Output`], even an empty one.
    pub fn touch(&mut self, conn: ConnId) {
        self.bytes(conn, &[], Priority::Now, Time::START);
    }

    fn write(
        &mut self,
        conn: ConnId,
        priority: Priority,
        now: Time,
        append: impl FnOnce(&mut Vec<u8>),
    ) {
        let Some(pending) = self.pending.get_mut(conn) else { return };
        if pending.state != State::Open {
            return;
        }
        if pending.queue.is_following_news() {
            self.following.remove(conn);
        }
        append(pending.queue.own_buffer(conn, &self.news));
        if pending.queue.own_bytes() > limits::UNSENT_BYTES {
            self.overflow(conn);
        } else if priority == Priority::Now || pending.schedule == Schedule::Idle {
            self.schedule(conn, priority, now);
        }
    }

    /// Sends the same lines to several connections, each of which is named once.
    pub fn multicast(&mut self, conns: &[ConnId], lines: &[u8], priority: Priority, now: Time) {
        let is_for_large_share = conns.len() > self.pending.len() / 4;
        if conns.len() <= CROWD || (lines.len() <= SHORT_LINES && !is_for_large_share) {
            for &conn in conns {
                self.bytes(conn, lines, priority, now);
            }
            return;
        }
        let mut recipients = ConnSet::default();
        for &conn in conns {
            recipients.insert(conn);
        }
        self.store(lines, &Rc::new(recipients), now);
    }

    /// Sends lines to the whole audience.
    pub fn announce(&mut self, lines: &[u8], now: Time) {
        self.store(lines, &Rc::clone(&self.audience), now);
    }

    fn store(&mut self, lines: &[u8], recipients: &Rc<ConnSet>, now: Time) {
        let start = self.news.end();
        self.added_since_trim += self.news.add(lines, recipients);
        for conn in recipients.without(&self.following) {
            if self.pending[conn].state == State::Open {
                self.pending[conn].queue.follow_news(start);
                self.following.insert(conn);
                self.schedule(conn, Priority::Soon, now);
            }
        }
        if self.added_since_trim > TRIM_EVERY {
            self.trim_news();
        }
    }

    /// Forgets the news that nobody is waiting for, and gives up on whoever is too far behind.
    fn trim_news(&mut self) {
        let end = self.news.end();
        let mut oldest_needed = end;
        for conn in self.pending.ids() {
            let Some(oldest) = self.pending[conn].queue.oldest_news() else { continue };
            if end - oldest > limits::UNSENT_BYTES as Offset {
                self.overflow(conn);
            } else {
                oldest_needed = oldest_needed.min(oldest);
            }
        }
        self.news.forget_before(oldest_needed);
        self.added_since_trim = 0;
    }

    fn schedule(&mut self, conn: ConnId, priority: Priority, now: Time) {
        let crowd = self.pending.len();
        let may_gather = priority == Priority::Soon && crowd > CROWD;
        let pending = &mut self.pending[conn];
        match pending.schedule {
            Schedule::Ready => {}
            Schedule::Gathering(_) if may_gather => {}
            Schedule::Idle if may_gather => {
                let due = now + LONGEST_GATHER.min(GATHER_EACH * crowd as u32);
                pending.schedule = Schedule::Gathering(due);
                self.gathering.push_back((due, conn));
            }
            Schedule::Idle | Schedule::Gathering(_) => {
                pending.schedule = Schedule::Ready;
                self.ready.push_back(conn);
            }
        }
    }

    fn overflow(&mut self, conn: ConnId) {
        self.discard(conn);
        if self.pending[conn].state == State::Open {
            self.pending[conn].state = State::Overflowed;
            self.overflowed.push(conn);
        }
    }

    /// A connection that has fallen too far behind, which the host must close.
    pub fn pop_overflowed(&mut self) -> Option<ConnId> {
        self.overflowed.pop()
    }

    /// Drops the connection's unsent output, since it can never arrive.
    pub fn discard(&mut self, conn: ConnId) {
        let Some(pending) = self.pending.get_mut(conn) else { return };
        pending.queue = Queue::default();
        self.following.remove(conn);
        self.unblock(conn);
    }

    /// What is queued already still leaves, and the last of it is marked.
    pub fn close(&mut self, conn: ConnId) {
        self.touch(conn);
        let Some(pending) = self.pending.get_mut(conn) else { return };
        if pending.state == State::Overflowed {
            self.overflowed.retain(|&other| other != conn);
        }
        pending.state = State::Closed;
        self.schedule(conn, Priority::Now, Time::START);
        if self.audience.contains(conn) {
            Rc::make_mut(&mut self.audience).remove(conn);
        }
    }

    /// How much unsent output the connection has, apart from stored news.
    pub fn backlog(&self, conn: ConnId) -> usize {
        self.pending[conn].queue.own_bytes()
    }

    pub fn block(&mut self, conn: ConnId) {
        if let Some(pending) = self.pending.get_mut(conn) {
            pending.is_blocked = !self.is_flushing;
        }
    }

    pub fn unblock(&mut self, conn: ConnId) {
        let Some(pending) = self.pending.get_mut(conn) else { return };
        if pending.is_blocked && pending.schedule == Schedule::Ready {
            self.ready.push_back(conn);
        }
        pending.is_blocked = false;
    }

    /// Lets all the output leave at once.
    pub fn flush(&mut self) {
        self.is_flushing = true;
        for conn in self.pending.ids() {
            self.unblock(conn);
        }
    }

    /// Puts a connection that has asked for something ahead of those that are only told of it.
    pub fn prefer(&mut self, conn: ConnId) {
        self.asking.push_back(conn);
    }

    /// Begins a turn.
    pub fn advance(&mut self, now: Time) {
        self.sent_this_turn = 0;
        let mut released = 0;
        while released < BATCH
            && let Some(&(due, conn)) = self.gathering.front()
            && due <= now
        {
            self.gathering.pop_front();
            let is_due = |pending: &Pending| pending.schedule == Schedule::Gathering(due);
            if self.pending.get(conn).is_some_and(is_due) {
                self.schedule(conn, Priority::Now, now);
                released += 1;
            }
        }
    }

    fn is_turn_over(&self) -> bool {
        self.sent_this_turn >= BYTES_PER_TURN && !self.is_flushing
    }

    pub fn deadline(&self) -> Option<Time> {
        if self.is_turn_over() || !self.overflowed.is_empty() {
            return Some(Time::START);
        }
        self.gathering.front().map(|&(due, _)| due)
    }

    /// Whether [`Self::poll`] may have something to give.
    pub fn has_output(&self) -> bool {
        !self.ready.is_empty()
    }

    fn is_ready(&self, conn: ConnId) -> bool {
        let is_ready = |it: &Pending| it.schedule == Schedule::Ready && !it.is_blocked;
        self.pending.get(conn).is_some_and(is_ready)
    }

    /// The next slice of this turn.
    pub fn poll(&mut self) -> Option<Output> {
        while let Some(&conn) = self.asking.front() {
            if self.is_ready(conn) && self.backlog(conn) > 0 {
                return Some(self.take_slice(conn));
            }
            self.asking.pop_front();
        }
        while !self.is_turn_over() {
            let conn = self.ready.pop_front()?;
            if self.is_ready(conn) {
                let output = self.take_slice(conn);
                self.sent_this_turn += COST_OF_A_WRITE + output.bytes.len();
                if self.is_ready(conn) {
                    self.ready.push_back(conn);
                }
                return Some(output);
            }
        }
        None
    }

    fn take_slice(&mut self, conn: ConnId) -> Output {
        let pending = &mut self.pending[conn];
        let bytes = pending.queue.take_slice(conn, &self.news);
        if !pending.queue.is_following_news() {
            self.following.remove(conn);
        }
        let is_done = pending.queue.is_empty();
        let last = is_done && pending.state == State::Closed;
        if last {
            self.pending.remove(conn);
        } else if is_done {
            pending.schedule = Schedule::Idle;
        }
        Output { conn, bytes, last, wants_requests: true }
    }
}
