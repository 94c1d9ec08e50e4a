//! A line whose end never comes. Its sender is waiting for an answer, and would wait for ever.

use std::time::Duration;

use super::advice;
use crate::base::time::seconds;
use crate::host::{ConnId, Host};
use crate::wire::request::{Code, Refusal};

/// A carriage return and its newline can come in two packets.
const WAIT_AFTER_CR: Duration = seconds(1);
const WAIT_FOR_LINE_END: Duration = seconds(3);

impl Host {
    /// Takes note of a packet. One with a newline shows that its sender knows how lines end, even
    /// if the rest is slow to come.
    pub(in crate::host) fn await_line_end(&mut self, conn: ConnId, packet: &[u8]) {
        let now = self.room.now;
        if packet.contains(&b'\n') {
            return self.unfinished.cancel(conn);
        }
        let open = &self.conns[conn];
        if open.requests.unfinished().contains(&b'\r') {
            let due = now + WAIT_AFTER_CR;
            self.unfinished.set(conn, self.unfinished.due(conn).map_or(due, |set| set.min(due)));
        } else if !open.is_greeted() && !open.knows_of_line_ends {
            // A client that sent `hi` would take a refusal for the answer to its request.
            self.unfinished.set(conn, now + WAIT_FOR_LINE_END);
        }
    }

    /// Says what is wrong with the line that the connection has begun, if there is one.
    pub(in crate::host) fn refuse_unfinished_line(&mut self, conn: ConnId) {
        let open = &mut self.conns[conn];
        let line = open.requests.unfinished();
        // A C string leaves a NUL behind its newline, which is told with the next line.
        if open.closed || line.iter().all(|byte| *byte == 0 || byte.is_ascii_whitespace()) {
            return;
        }
        let ends_in_cr = line.contains(&b'\r');
        let why = if ends_in_cr {
            open.requests.drop_unfinished();
            advice::ONLY_CR.into()
        } else if !std::mem::replace(&mut open.knows_of_line_ends, true) {
            // It is kept, since someone may be typing it slowly.
            advice::on_missing_end(line)
        } else {
            return;
        };
        if let Some(trace) = &mut self.trace {
            trace.unfinished_request(conn, ends_in_cr, self.room.now);
        }
        self.room.outbox.line(conn, Refusal::new(Code::Syntax, why));
    }
}
