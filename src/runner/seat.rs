//! A program's seat, and the lock-step that makes its game repeatable.
//!
//! A program is listened to only while its move is due, one request at a time, and the clock
//! stands still until that request has come. So nothing depends on when its bytes arrive, or in how
//! many packets. Whatever it sends at another time waits.

use std::time::Duration;

use super::judge::{Judge, readable};
use super::outcome::{Conduct, Crash};
use super::process::{Heard, Patience, Process};
use super::table::SimulatedTable;
use crate::base::text::clean_to;
use crate::base::{Name, Time, limits, millis};
use crate::games::runs;
use crate::system::LinkId;
use crate::wire::protocol::{self, Event, Request};
use crate::wire::{JoinRefusal, RawRequest};

/// The game time between an echo and the next request.
pub const REQUEST_TIME: Duration = millis(1);
/// After so many requests in a row that took no game time, each takes longer. Otherwise a program
/// that floods would cost the run seconds for each game.
const MOST_POLLS: u32 = 10_000;
const FLOOD_TIME: Duration = millis(20);
/// For the same reason, a request takes longer for each so many bytes. No order has that many.
const LONG_REQUEST_BYTES: usize = 256;
const LONG_REQUEST_TIME: Duration = millis(20);
/// A program that is late is checked on this often.
const GLANCE: Duration = millis(100);
/// A program that falls silent after each move must not cost the whole of `--think` each time.
const OFTEN_LATE: u32 = 3;
const MOST_REQUESTS_TO_JOIN: usize = 16;

pub struct Seat {
    pub name: Name,
    link: LinkId,
    /// None once it has crashed.
    process: Option<Box<dyn Process>>,
    /// When its next request is served, if its move is due.
    next: Time,
    /// The host has yet to answer its last request.
    is_waiting: bool,
    is_late: bool,
    times_late: u32,
    polls: u32,
    last_request: Vec<u8>,
    conduct: Conduct,
}

impl Seat {
    /// Serves the program until it has joined or crashed. No game time passes.
    pub fn join(name: Name, process: Box<dyn Process>, table: &mut SimulatedTable) -> Self {
        let mut seat = Self {
            name,
            link: table.connect(),
            process: Some(process),
            next: Time::START,
            is_waiting: false,
            is_late: false,
            times_late: 0,
            polls: 0,
            last_request: Vec::new(),
            conduct: Conduct::default(),
        };
        if let Err(crash) = seat.wait_for_join(table) {
            seat.crash(crash, table);
        }
        seat
    }

    fn wait_for_join(&mut self, table: &mut SimulatedTable) -> Result<(), Crash> {
        let mut refused = None;
        for _ in 0..MOST_REQUESTS_TO_JOIN {
            let line = match self.hear(Patience::ToJoin, table) {
                Heard::Line(line) => line,
                Heard::Nothing => return Err(Crash::NeverJoined(refused)),
                Heard::End => return Err(refused.map_or(Crash::Gone, Crash::Other)),
            };
            let text = String::from_utf8_lossy(&line);
            let raw = RawRequest::find(text.trim_end(), protocol::SYNTAX);
            match raw.filter(|raw| self.wants_other_seat(raw)) {
                Some(raw) => {
                    let why = JoinRefusal::Other(format!("this port takes only j:{}", self.name));
                    let answer = format!("{}\n{raw}\n", Event::NotConnected(why.to_string()));
                    table.output(self.link).extend(answer.bytes());
                    let asked = clean_to(&raw.to_string(), limits::NOTE_CHARS);
                    refused = Some(format!("sent {asked}, but {why}"));
                }
                None => table.receive(self.link, &line),
            }
            if table.table.host.room().find(self.name.as_str()).is_some() {
                return Ok(());
            }
        }
        Err(Crash::Other(refused.unwrap_or(format!("never sent j:{}", self.name))))
    }

    fn wants_other_seat(&self, raw: &RawRequest) -> bool {
        match Request::parse(raw) {
            Ok(Request::Join(name)) => {
                name.parse().map_or(true, |it: Name| it.key() != self.name.key())
            }
            Ok(Request::Watch(_) | Request::Back(_)) => true,
            _ => false,
        }
    }

    /// Gives the program all that it has been sent, and waits for a line.
    fn hear(&mut self, patience: Patience, table: &mut SimulatedTable) -> Heard {
        self.pass_on(table);
        let process = self.process.as_mut().filter(|_| table.conn(self.link).is_some());
        process.map_or(Heard::End, |process| process.next_request(patience))
    }

    fn pass_on(&mut self, table: &mut SimulatedTable) {
        let output = table.output(self.link);
        self.process.iter_mut().for_each(|process| process.send(output));
        output.clear();
    }

    fn crash(&mut self, crash: Crash, table: &mut SimulatedTable) {
        self.hang_up(table);
        self.conduct.ending = self.process.take().map(|it| it.stop()).unwrap_or_default();
        self.conduct.crash = Some(crash);
        table.table.host.send_away(self.name.as_str(), table.now);
        table.pump();
    }

    pub fn has_crashed(&self) -> bool {
        self.process.is_none()
    }

    /// When it is next served, unless it waits for the host or for its move.
    pub fn deadline(&self, table: &SimulatedTable) -> Option<Time> {
        // One whose link the host has closed is due to be found out.
        let is_due = table.conn(self.link).is_none_or(|conn| table.table.host.is_due(conn));
        (is_due && !self.is_waiting && !self.has_crashed()).then_some(self.next)
    }

    /// Takes in an answer that has come with time, and serves one request if one is due.
    pub fn serve(&mut self, table: &mut SimulatedTable, judge: &mut Judge) {
        if self.is_waiting && !self.is_owed_answer(table) {
            (self.is_waiting, self.polls, self.next) = (false, 0, table.now + REQUEST_TIME);
            self.note_refusal(table, judge);
        }
        if self.deadline(table).is_none_or(|due| due > table.now) {
            return;
        }
        let patience = match self.times_late {
            _ if self.is_late => Patience::None,
            ..OFTEN_LATE => Patience::ToThink,
            _ => Patience::Little,
        };
        match self.hear(patience, table) {
            Heard::Line(line) => self.request(&line, table, judge),
            Heard::Nothing => {
                self.times_late += u32::from(!self.is_late);
                (self.is_late, self.conduct.was_late) = (true, true);
                self.next = table.now + GLANCE;
            }
            Heard::End => self.crash(Crash::Gone, table),
        }
    }

    fn request(&mut self, line: &[u8], table: &mut SimulatedTable, judge: &mut Judge) {
        judge.listen(table);
        judge.log(&self.name, line, table);
        line.clone_into(&mut self.last_request);
        self.conduct.requests.sent += 1;
        table.receive(self.link, line);
        (self.is_late, self.is_waiting) = (false, self.is_owed_answer(table));
        self.note_refusal(table, judge);
        let is_polling = self.deadline(table).is_some() && runs::has_waits(&table.table.config);
        self.polls = if is_polling { self.polls + 1 } else { 0 };
        let time = if self.polls > MOST_POLLS { FLOOD_TIME } else { REQUEST_TIME };
        self.next = table.now + time + LONG_REQUEST_TIME * (line.len() / LONG_REQUEST_BYTES) as u32;
    }

    fn is_owed_answer(&self, table: &SimulatedTable) -> bool {
        table.conn(self.link).is_some_and(|conn| table.table.host.owes_answer(conn))
    }

    /// Everything before the request has been passed on, so a refusal that is left is its own.
    fn note_refusal(&mut self, table: &mut SimulatedTable, judge: &mut Judge) {
        if !self.is_waiting {
            let mut lines = table.output(self.link).split(|&byte| byte == b'\n');
            if let Some(refusal) = lines.find(|line| line.starts_with(b"err:")).map(<[u8]>::to_vec)
            {
                judge.log(&self.name, &refusal, table);
                self.conduct
                    .requests
                    .add_refusal(&readable(&self.last_request), &readable(&refusal));
            }
        }
        judge.listen(table);
    }

    pub fn hang_up(&mut self, table: &mut SimulatedTable) {
        self.pass_on(table);
        // One that is late would only keep the run waiting.
        self.process.iter_mut().filter(|_| !self.is_late).for_each(|process| process.hang_up());
    }

    pub fn finish(self) -> Conduct {
        match self.process {
            Some(process) => Conduct { ending: process.stop(), ..self.conduct },
            None => self.conduct,
        }
    }
}
