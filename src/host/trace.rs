//! The trace: each message between the host and a person's client, as text without secrets.

use std::ops::Range;

use super::outbox::Output;
use super::room::{Origin, SeatId};
use super::{ConnId, Host};
use crate::base::limits;
use crate::base::slab::IdMap;
use crate::base::time::Time;
use crate::wire::framing::{DATA_END, Events, escaped, has_data};

/// The first words of lines whose rest is secret, with those that a beginner might try for `pw`.
const SECRET_VERBS: [&str; 9] =
    ["pw", "key", "back", "with", "token", "pwd", "pass", "passwd", "password"];
const TOKEN_DIGITS: usize = 32;
/// Hiding a shorter password wherever it stands would hide much else, and so give it away.
const SHORTEST_PASSWORD_SOUGHT: usize = 4;
const LEFT_OUT: &str = "***";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Request,
    Reply,
}

#[derive(Debug)]
pub struct Message {
    pub at: Time,
    /// Until a connection has a seat, it is `*NUMBER ADDRESS`, which no player can be called.
    pub name: String,
    pub way: Way,
    /// In printable ASCII, without the newline.
    pub text: String,
}

/// What is known of one connection.
struct Tap {
    name: String,
    /// The start of a request.
    unfinished: Vec<u8>,
    /// It is in the trace as far as it has come.
    is_shown: bool,
    events: Events,
}

#[derive(Default)]
pub struct Trace {
    taps: IdMap<ConnId, Tap>,
    connections: u64,
    passwords: Vec<String>,
    messages: Vec<Message>,
}

impl Host {
    /// Traces the connections that open from now on.
    pub fn start_trace(&mut self) {
        self.trace = Some(Trace::default());
        self.hide_passwords_from_trace();
    }

    pub(super) fn hide_passwords_from_trace(&mut self) {
        let passwords = self.passwords().filter(|word| word.len() >= SHORTEST_PASSWORD_SOUGHT);
        let passwords = passwords.map(str::to_owned).collect();
        if let Some(trace) = &mut self.trace {
            trace.passwords = passwords;
        }
    }

    pub fn take_trace(&mut self) -> Vec<Message> {
        self.trace.as_mut().map(|trace| std::mem::take(&mut trace.messages)).unwrap_or_default()
    }

    pub(super) fn tap(&mut self, conn: ConnId) {
        let opened = &self.conns[conn];
        let Some(trace) = &mut self.trace else { return };
        if matches!(opened.origin, Origin::Bot(_) | Origin::Recorder) {
            return;
        }
        trace.connections += 1;
        let from = opened.address.map_or("here".into(), |address| address.to_string());
        let name = format!("*{} {from}", trace.connections);
        let tap = Tap { name, unfinished: Vec::new(), is_shown: false, events: Events::default() };
        trace.taps.insert(conn, tap);
    }

    pub(super) fn name_in_trace(&mut self, conn: ConnId, seat: SeatId) {
        if let Some(tap) = self.trace.as_mut().and_then(|trace| trace.taps.get_mut(conn)) {
            tap.name = self.room.name(seat).to_string();
        }
    }
}

impl Trace {
    pub fn requests(&mut self, conn: ConnId, bytes: &[u8], at: Time) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let Some(tap) = self.taps.get_mut(conn) else { return };
            let line = piece.strip_suffix(b"\n");
            tap.unfinished.extend_from_slice(line.unwrap_or(piece));
            tap.unfinished.truncate(limits::REQUEST_BYTES + 1);
            tap.is_shown = false;
            if line.is_some() {
                let request = std::mem::take(&mut tap.unfinished);
                self.add(conn, Way::Request, &request, at);
            }
        }
    }

    /// Shows a request that has no end, and forgets it if the host has.
    pub fn unfinished_request(&mut self, conn: ConnId, is_dropped: bool, at: Time) {
        let Some(tap) = self.taps.get_mut(conn) else { return };
        let start =
            if is_dropped { std::mem::take(&mut tap.unfinished) } else { tap.unfinished.clone() };
        if !std::mem::replace(&mut tap.is_shown, true) && !start.is_empty() {
            self.add(conn, Way::Request, &start, at);
        }
    }

    pub fn replies(&mut self, output: &Output, at: Time) {
        let conn = output.conn;
        let Some(tap) = self.taps.get_mut(conn) else { return };
        tap.events.push(&output.bytes);
        while let Some(event) = self.taps[conn].events.next() {
            let mut event = event.to_vec();
            if has_data(&event) {
                event.extend(DATA_END.trim_ascii_end());
            }
            self.add(conn, Way::Reply, &event, at);
        }
        if output.last {
            self.unfinished_request(conn, true, at);
            self.taps.remove(conn);
        }
    }

    fn add(&mut self, conn: ConnId, way: Way, message: &[u8], at: Time) {
        let text = without_secrets(message, &self.passwords);
        self.messages.push(Message { at, name: self.taps[conn].name.clone(), way, text });
    }
}

fn without_secrets(message: &[u8], passwords: &[String]) -> String {
    // Secrets are sought with the NULs taken out, so that they are found in UTF-16 too.
    let places: Vec<usize> = (0..message.len()).filter(|&place| message[place] != 0).collect();
    let plain: Vec<u8> = places.iter().map(|&place| message[place]).collect();
    let mut secrets = secrets_in(&plain, passwords);
    secrets.sort_by_key(|secret| secret.start);
    let mut text = String::new();
    let mut done = 0;
    for secret in secrets {
        let start = places[secret.start];
        if start >= done {
            text += &escaped(&message[done..start]);
            text += LEFT_OUT;
        }
        done = done.max(places[secret.end - 1] + 1);
    }
    text + &escaped(&message[done..])
}

/// None of the ranges is empty, and they may overlap. A beginner's request may be wrong in any
/// way, so secrets are known both by their place and by their looks.
fn secrets_in(line: &[u8], passwords: &[String]) -> Vec<Range<usize>> {
    let occurrences = |word: &str| {
        let windows = line.windows(word.len()).enumerate();
        let matching = windows.filter(|(_, window)| window.eq_ignore_ascii_case(word.as_bytes()));
        matching.map(|(start, _)| start..start + word.len()).collect::<Vec<_>>()
    };
    let mut secrets: Vec<_> = passwords.iter().flat_map(|word| occurrences(word)).collect();
    let tokens = line.windows(TOKEN_DIGITS).enumerate();
    let tokens = tokens.filter(|(_, window)| window.iter().all(u8::is_ascii_hexdigit));
    secrets.extend(tokens.map(|(start, _)| start..start + TOKEN_DIGITS));

    let verb_start = line.iter().position(u8::is_ascii_alphabetic).unwrap_or(line.len());
    let verb = line[verb_start..].split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or(&[]);
    let is_secret = SECRET_VERBS.iter().any(|secret| verb.eq_ignore_ascii_case(secret.as_bytes()));
    let after_verb = is_secret.then_some(verb_start + verb.len() + 1);
    // A wrong line ending leaves `pw:` in the middle of a line.
    let after_pw = occurrences("pw:").first().map(|found| found.end);
    let rests = [after_verb, after_pw].into_iter().flatten().map(|start| start..line.len());
    secrets.extend(rests.filter(|rest| !rest.is_empty()));
    secrets
}
