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
const GATHER: Duration = millis(50);
/// Gathered news leaves in small batches, so that answers do not queue behind it.
const BATCH: usize = 16;

#[derive(Debug, PartialEq)]
pub struct Output {
    pub conn: ConnId,
    pub bytes: Vec<u8>,
    /// Nothing follows: close after these bytes, and forget the id.
    pub last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Haste {
    Now,
    Soon,
}

#[derive(Debug, Default)]
struct Pending {
    bytes: Vec<u8>,
    ready: bool,
    gathering: bool,
    closed: bool,
}

#[derive(Debug, Default)]
pub struct Outbox {
    pending: IdMap<ConnId, Pending>,
    ready: VecDeque<ConnId>,
    gathering: VecDeque<(Time, ConnId)>,
}

impl Outbox {
    pub fn open(&mut self, conn: ConnId) {
        self.pending.insert(conn, Pending::default());
    }

    pub fn line(&mut self, conn: ConnId, event: impl Display) {
        if let Some(bytes) = self.bytes(conn, Haste::Now, Time::START) {
            // Writing to a Vec cannot fail.
            let _ = writeln!(bytes, "{event}");
        }
    }

    /// Where to append for `conn`, unless it is closed.
    pub fn bytes(&mut self, conn: ConnId, haste: Haste, now: Time) -> Option<&mut Vec<u8>> {
        let may_gather = haste == Haste::Soon && self.pending.len() > CROWD;
        let pending = self.pending.get_mut(conn).filter(|pending| !pending.closed)?;
        if !may_gather && !pending.ready {
            pending.ready = true;
            self.ready.push_back(conn);
        } else if !pending.ready && !pending.gathering {
            pending.gathering = true;
            self.gathering.push_back((now + GATHER, conn));
        }
        if pending.bytes.is_empty() {
            pending.bytes.reserve(128);
        }
        Some(&mut pending.bytes)
    }

    pub fn close(&mut self, conn: ConnId) {
        if self.bytes(conn, Haste::Now, Time::START).is_some() {
            self.pending[conn].closed = true;
        }
    }

    pub fn advance(&mut self, now: Time) {
        for _ in 0..BATCH {
            let Some(&(_, conn)) = self.gathering.front().filter(|&&(due, _)| due <= now) else {
                return;
            };
            self.gathering.pop_front();
            if let Some(pending) = self.pending.get_mut(conn) {
                pending.gathering = false;
                if !pending.bytes.is_empty() {
                    self.bytes(conn, Haste::Now, now);
                }
            }
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.gathering.front().map(|&(due, _)| due)
    }

    pub fn poll(&mut self) -> Option<Output> {
        let conn = self.ready.pop_front()?;
        let pending = &mut self.pending[conn];
        pending.ready = false;
        let output = Output { conn, bytes: std::mem::take(&mut pending.bytes), last: pending.closed };
        if output.last {
            self.pending.remove(conn);
        }
        Some(output)
    }
}
