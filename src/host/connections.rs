//! The open connections: opening and closing them, and their time limits.

use std::time::Duration;

use derive_more::{Index, IndexMut};

use super::advice;
use super::conn::{Conn, Hold};
use super::ids::{ConnId, SeatId};
use super::outbox::Output;
use super::room::Room;
use super::trace::Trace;
use crate::base::{Slab, Time, Timers, earliest, limits, seconds};
use crate::wire::protocol::Event;
use crate::wire::{CloseReason, Code, JoinRefusal, Refusal};

/// A carriage return and its newline can come in two packets.
const WAIT_AFTER_CR: Duration = seconds(1);
const WAIT_FOR_LINE_END: Duration = seconds(3);

#[derive(Default, Index, IndexMut)]
pub struct Connections {
    #[index]
    #[index_mut]
    all: Slab<ConnId, Conn>,
    /// When each connection without a seat is closed.
    unseated: Timers<ConnId>,
    /// When each connection whose line has no end is told so. It would otherwise wait for ever.
    unfinished: Timers<ConnId>,
    pub trace: Trace,
}

impl Connections {
    pub fn get_mut(&mut self, id: ConnId) -> Option<&mut Conn> {
        self.all.get_mut(id)
    }

    pub fn open(&mut self, conn: Conn, room: &mut Room, now: Time) -> ConnId {
        let id = self.all.add(conn);
        self.trace.open(id, self.all[id].origin, self.all[id].address);
        room.outbox.open(id);
        self.unseated.set(id, now + limits::TIME_TO_JOIN);
        if self.all.len() > limits::CONNECTIONS {
            room.outbox.line(id, Refusal::new(Code::Limit, JoinRefusal::HostFull.to_string()));
            self.close(id, room);
        }
        id
    }

    pub fn give_seat(&mut self, id: ConnId, seat: SeatId, room: &Room) {
        (self.all[id].seat, self.all[id].seated_at) = (Some(seat), room.now);
        self.unseated.cancel(id);
        self.trace.set_name(id, &room.seat(seat).name);
    }

    /// Closes the connection. Returns the seat that it held, which the caller keeps or gives up.
    pub fn close(&mut self, id: ConnId, room: &mut Room) -> Option<SeatId> {
        let conn = self.all.get_mut(id)?;
        conn.closed = true;
        conn.hold = None;
        conn.tries.stop_waiting();
        room.outbox.close(id);
        room.waits.cancel(id);
        self.unseated.cancel(id);
        self.unfinished.cancel(id);
        let seat = conn.seat.take()?;
        room.detach(seat, room.now - conn.seated_at);
        Some(seat)
    }

    /// Closes the seat's connection with a reason, and says whether it had one.
    pub fn dismiss(&mut self, seat: SeatId, reason: CloseReason, room: &mut Room) -> bool {
        room.seat(seat).conn.map(|id| self.say_bye(id, reason, room)).is_some()
    }

    pub fn dismiss_all(&mut self, reason: CloseReason, room: &mut Room) {
        for id in self.all.ids() {
            self.say_bye(id, reason, room);
        }
    }

    fn say_bye(&mut self, id: ConnId, reason: CloseReason, room: &mut Room) {
        if self.all[id].is_greeted() {
            room.outbox.line(id, Event::Bye(reason));
        }
        room.outbox.line(id, Event::Quit);
        self.close(id, room);
    }

    /// Adds a packet to the connection's requests. One with a newline shows that its sender knows
    /// how lines end, even if the rest is slow to come.
    pub fn push(&mut self, id: ConnId, packet: &[u8], now: Time) {
        let conn = &mut self.all[id];
        conn.requests.push(packet);
        if packet.contains(&b'\n') {
            self.unfinished.cancel(id);
        } else if conn.requests.unfinished().contains(&b'\r') {
            let due = now + WAIT_AFTER_CR;
            self.unfinished.set(id, self.unfinished.due(id).map_or(due, |set| set.min(due)));
        } else if !conn.is_greeted() && !conn.knows_of_line_ends {
            // A client that sent `hi` would take a refusal for the answer to its request.
            self.unfinished.set(id, now + WAIT_FOR_LINE_END);
        }
    }

    /// Says what is wrong with the line that the connection has begun, if there is one.
    pub fn refuse_unfinished_line(&mut self, id: ConnId, room: &mut Room) {
        let conn = &mut self.all[id];
        let line = conn.requests.unfinished();
        // A C string leaves a NUL behind its newline, which is told with the next line.
        if conn.closed || line.iter().all(|byte| *byte == 0 || byte.is_ascii_whitespace()) {
            return;
        }
        let ends_in_cr = line.contains(&b'\r');
        let why = if ends_in_cr {
            conn.requests.drop_unfinished();
            advice::ONLY_CR.into()
        } else if !std::mem::replace(&mut conn.knows_of_line_ends, true) {
            // It is kept, since someone may be typing it slowly.
            advice::on_missing_end(line)
        } else {
            return;
        };
        self.trace.unfinished_request(id, ends_in_cr, room.now);
        room.outbox.line(id, Refusal::new(Code::Syntax, why));
    }

    pub fn advance(&mut self, room: &mut Room) {
        while let Some(id) = self.unfinished.pop_due(room.now) {
            self.refuse_unfinished_line(id, room);
        }
        while let Some(id) = self.unseated.pop_due(room.now) {
            let why = format!("join within {} seconds", limits::TIME_TO_JOIN.as_secs());
            room.outbox.line(id, Refusal::new(Code::Limit, why));
            self.close(id, room);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.unseated.next(), self.unfinished.next()])
    }

    pub fn poll_output(&mut self, room: &mut Room) -> Option<Output> {
        let mut output = room.outbox.poll()?;
        let id = output.conn;
        self.trace.replies(&output, room.now);
        if output.last {
            self.all.remove(id);
        } else if let Some(hold) = self.all[id].hold {
            output.wants_requests = false;
            if hold == Hold::Backlog && room.outbox.backlog(id) <= limits::BACKLOG_BYTES {
                room.waits.set(id, room.now);
            }
        }
        Some(output)
    }
}
