//! The trace: each message between the host and a person's client, as text without secrets.

use std::net::IpAddr;
use std::ops::Range;

use super::ids::ConnId;
use super::outbox::Output;
use super::seat::Origin;
use crate::base::{IdMap, Name, Time, limits};
use crate::wire::Events;
use crate::wire::framing::{DATA_END, escaped, has_data};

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
    /// Whether the connections that open are traced.
    pub is_on: bool,
    taps: IdMap<ConnId, Tap>,
    connections: u64,
    passwords: Vec<String>,
    messages: Vec<Message>,
}

impl Trace {
    pub fn hide<'a>(&mut self, passwords: impl Iterator<Item = &'a str>) {
        let passwords = passwords.filter(|word| word.len() >= SHORTEST_PASSWORD_SOUGHT);
        self.passwords = passwords.map(str::to_owned).collect();
    }

    pub fn take(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }

    pub fn open(&mut self, conn: ConnId, origin: Origin, address: Option<IpAddr>) {
        if !self.is_on || matches!(origin, Origin::Bot(_) | Origin::Recorder) {
            return;
        }
        self.connections += 1;
        let from = address.map_or("here".into(), |address| address.to_string());
        let name = format!("*{} {from}", self.connections);
        let tap = Tap { name, unfinished: Vec::new(), is_shown: false, events: Events::default() };
        self.taps.insert(conn, tap);
    }

    pub fn set_name(&mut self, conn: ConnId, name: &Name) {
        if let Some(tap) = self.taps.get_mut(conn) {
            tap.name = name.to_string();
        }
    }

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
