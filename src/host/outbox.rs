//! What is waiting to be sent, for each connection.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use super::ConnId;
use crate::base::slab::IdMap;
use crate::base::time::{Time, millis};

/// With more connections than this, news that nobody asked for is gathered before it is sent: a
/// write costs far more than the bytes in it.
const CROWD: usize = 64;
/// For this long for each connection, so that the writes in a second do not grow with the crowd.
const GATHER_EACH: Duration = Duration::from_micros(80);
const LONGEST_GATHER: Duration = millis(100);
/// Gathered news leaves in small batches, so that answers do not queue behind it.
const BATCH: usize = 16;
/// The room that a new buffer starts with follows the last one's size, within these bounds.
const ROOM: (usize, usize) = (128, 4096);

#[derive(Debug, PartialEq)]
pub struct Output {
    pub conn: ConnId,
    pub bytes: Vec<u8>,
    /// Nothing follows: close after these bytes, and forget the id.
    pub last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priority {
    Now,
    Soon,
}

#[derive(Debug, Default)]
struct Pending {
    bytes: Vec<u8>,
    last_length: usize,
    ready: bool,
    /// When the news that is gathering leaves, unless an answer takes it along sooner.
    due: Option<Time>,
    closed: bool,
}

/// The queues only say where to look. What has left by another way is skipped.
#[derive(Debug, Default)]
pub struct Outbox {
    pending: IdMap<ConnId, Pending>,
    asking: VecDeque<ConnId>,
    ready: VecDeque<ConnId>,
    gathering: VecDeque<(Time, ConnId)>,
}

impl Outbox {
    pub fn open(&mut self, conn: ConnId) {
        self.pending.insert(conn, Pending::default());
    }

    pub fn line(&mut self, conn: ConnId, event: impl Display) {
        if let Some(bytes) = self.bytes(conn, Priority::Now, Time::START) {
            // Writing to a Vec cannot fail.
            let _ = writeln!(bytes, "{event}");
        }
    }

    /// Where to append for `conn`, unless it is closed.
    pub fn bytes(&mut self, conn: ConnId, priority: Priority, now: Time) -> Option<&mut Vec<u8>> {
        let may_gather = priority == Priority::Soon && self.pending.len() > CROWD;
        let crowd = self.pending.len() as u32;
        let pending = self.pending.get_mut(conn).filter(|pending| !pending.closed)?;
        if !may_gather && !pending.ready {
            pending.ready = true;
            self.ready.push_back(conn);
        } else if !pending.ready && pending.due.is_none() {
            let due = now + LONGEST_GATHER.min(GATHER_EACH * crowd);
            pending.due = Some(due);
            self.gathering.push_back((due, conn));
        }
        if pending.bytes.is_empty() {
            pending.bytes.reserve(pending.last_length.next_power_of_two().clamp(ROOM.0, ROOM.1));
        }
        Some(&mut pending.bytes)
    }

    pub fn close(&mut self, conn: ConnId) {
        if self.bytes(conn, Priority::Now, Time::START).is_some() {
            self.pending[conn].closed = true;
        }
    }

    /// Puts a connection that has asked for something ahead of those that are only told of it.
    pub fn prefer(&mut self, conn: ConnId) {
        self.asking.push_back(conn);
    }

    pub fn advance(&mut self, now: Time) {
        let mut released = 0;
        while let Some(&(due, conn)) =
            self.gathering.front().filter(|&&(due, _)| due <= now && released < BATCH)
        {
            self.gathering.pop_front();
            if self.pending.get(conn).is_some_and(|pending| pending.due == Some(due)) {
                self.bytes(conn, Priority::Now, now);
                released += 1;
            }
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.gathering.front().map(|&(due, _)| due)
    }

    pub fn poll(&mut self) -> Option<Output> {
        let mut queued =
            std::iter::from_fn(|| self.asking.pop_front().or_else(|| self.ready.pop_front()));
        let conn =
            queued.find(|&conn| self.pending.get(conn).is_some_and(|pending| pending.ready))?;
        let Pending { bytes, closed, .. } = std::mem::take(&mut self.pending[conn]);
        self.pending[conn].last_length = bytes.len();
        if closed {
            self.pending.remove(conn);
        }
        Some(Output { conn, bytes, last: closed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::slab::Id;

    const GATHER: Duration = GATHER_EACH.saturating_mul(CROWD as u32 + 1);

    fn crowd() -> (Outbox, [ConnId; 2]) {
        let mut outbox = Outbox::default();
        (0..=CROWD).for_each(|index| outbox.open(ConnId::from_index(index)));
        (outbox, [0, 1].map(ConnId::from_index))
    }

    fn sent(outbox: &mut Outbox) -> Vec<(ConnId, String)> {
        std::iter::from_fn(|| outbox.poll())
            .map(|it| (it.conn, String::from_utf8(it.bytes).unwrap()))
            .collect()
    }

    #[test]
    fn whoever_asked_hears_first() {
        let (mut outbox, [other, asker]) = crowd();
        outbox.line(other, "shot");
        outbox.line(asker, "shot");
        outbox.prefer(asker);
        assert_eq!(sent(&mut outbox), [(asker, "shot\n".into()), (other, "shot\n".into())]);
    }

    #[test]
    fn an_answer_takes_the_news_along_and_gathering_starts_anew() {
        let (mut outbox, [conn, _]) = crowd();
        let later = Time::START + GATHER / 2;
        outbox.bytes(conn, Priority::Soon, Time::START).unwrap().extend(b"old\n");
        outbox.line(conn, "ping");
        assert_eq!(sent(&mut outbox), [(conn, "old\nping\n".into())]);
        outbox.bytes(conn, Priority::Soon, later).unwrap().extend(b"new\n");
        outbox.advance(Time::START + GATHER);
        assert_eq!(sent(&mut outbox), []);
        outbox.advance(later + GATHER);
        assert_eq!(sent(&mut outbox), [(conn, "new\n".into())]);
    }
}
