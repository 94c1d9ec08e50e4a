//! Answering a connection's requests, in order.

pub(super) mod advice;
mod unfinished;

use super::referee::Progress;
use super::room::Role;
use super::seat::ClientKind;
use super::{ConnId, Host};
use crate::base::limits;
use crate::wire::framing::Framed;
use crate::wire::protocol::{self, Event, Request};
use crate::wire::request::{Code, RawRequest, Refusal, refuse};

/// Why a connection's requests are held back, with its link left unread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// Too many of its answers have yet to leave.
    Backlog,
    /// The game answered [`Progress::Throttled`].
    Throttled,
}

impl Host {
    /// Answers the connection's requests in order, until one has to wait.
    pub(super) fn serve(&mut self, conn: ConnId) {
        if self.room.waits.due(conn).is_some() {
            return;
        }
        self.room.outbox.prefer(conn);
        let mut requests = std::mem::take(&mut self.conns[conn].requests);
        let mut hold = None;
        while !self.conns[conn].closed
            && let Some(framed) = requests.peek()
        {
            if self.room.outbox.backlog(conn) > limits::BACKLOG_BYTES {
                hold = Some(Hold::Backlog);
                break;
            }
            match self.answer(conn, framed) {
                Progress::Done => requests.pop(),
                Progress::WaitUntil(then) => {
                    self.room.waits.set(conn, then);
                    break;
                }
                Progress::Throttled(then) => {
                    self.room.waits.set(conn, then);
                    hold = Some(Hold::Throttled);
                    break;
                }
            }
        }
        let served = &mut self.conns[conn];
        let is_done = served.finished && requests.peek().is_none();
        served.requests = requests;
        if served.hold != hold {
            served.hold = hold;
            // The next output tells the link whether to read.
            self.room.outbox.touch(conn);
        }
        if is_done {
            self.refuse_unfinished_line(conn);
            self.break_link(conn);
        }
    }

    fn answer(&mut self, conn: ConnId, framed: Framed) -> Progress {
        let (Framed::Line(bytes) | Framed::TooLong(bytes)) = framed;
        let line = String::from_utf8_lossy(bytes);
        let for_game = RawRequest::find(&line, self.referee.syntax());
        let raw = for_game.or_else(|| RawRequest::find(&line, protocol::SYNTAX));
        if let Framed::TooLong(_) = framed {
            let mut why = format!("a request is at most {} bytes", limits::REQUEST_BYTES);
            if bytes.contains(&b'\r') {
                why += &format!(", and {}", advice::on_stray('\r'));
            }
            self.room.outbox.line(conn, Refusal::new(Code::Limit, why));
            if let Some(raw) = raw {
                self.room.outbox.line(conn, raw.verb());
            }
            return Progress::Done;
        }
        let Some(raw) = raw else {
            self.answer_unknown_line(conn, bytes);
            return Progress::Done;
        };
        let outcome = match (for_game, self.conns[conn].seat) {
            _ if line.as_bytes() != bytes => {
                refuse(Code::Arg, advice::on_encoding(bytes).unwrap_or_default())
            }
            (Some(_), Some(seat)) => self.referee.request(seat, &raw, &mut self.room),
            (Some(_), None) => Err(not_joined()),
            (None, _) => {
                Request::parse(&raw).and_then(|request| self.shared_request(conn, request))
            }
        };
        match outcome {
            Ok(Progress::Done) => {}
            Ok(wait) => return wait,
            Err(mut refusal) => {
                let is_misread = refusal.code == Code::Arg && line.as_bytes() == bytes;
                if let Some(stray) = raw.stray().filter(|_| is_misread) {
                    refusal.why = format!("{}; {}", advice::on_stray(stray), refusal.why).into();
                }
                self.room.outbox.line(conn, refusal);
            }
        }
        self.room.outbox.line(conn, raw);
        if self.conns[conn].lock.tries.are_used_up() {
            self.drop_over_limit(conn, "too many wrong passwords");
        }
        Progress::Done
    }

    fn answer_unknown_line(&mut self, conn: ConnId, bytes: &[u8]) {
        let line = String::from_utf8_lossy(bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            return;
        }
        if let Some(raw) = self.former_syntax.iter().find_map(|it| RawRequest::find(line, it)) {
            self.room.outbox.line(conn, Refusal::new(Code::State, "the host has changed the game"));
            self.room.outbox.line(conn, raw);
            return;
        }
        let is_seated = self.conns[conn].seat.is_some();
        let why = advice::on_unknown_line(bytes, self.referee.syntax(), is_seated);
        self.room.outbox.line(conn, Refusal::new(Code::Syntax, why));
        // A web page could otherwise make a browser send requests in the body that follows.
        let from_browser = line.contains(" HTTP/") || line.starts_with("Host: ");
        if from_browser && !is_seated {
            self.close(conn);
        }
    }

    fn shared_request(&mut self, conn: ConnId, request: Request) -> Result<Progress, Refusal> {
        match (request, self.conns[conn].seat) {
            (Request::Ping, _) => {}
            (Request::Quit, seat) => {
                // The echo has to go out before the connection closes.
                self.room.outbox.line(conn, Event::Quit);
                self.close(conn);
                match seat {
                    Some(seat) if self.is_reserved(seat) => self.keep_seat(seat),
                    Some(seat) => self.give_up(seat, "left"),
                    None => {}
                }
            }
            (Request::Hi(version), None) => {
                self.conns[conn].client = ClientKind::Program;
                self.conns[conn].admission.game_named = Some(self.activity.kind());
                self.room.outbox.line(conn, Event::Host(version, self.activity.kind()));
            }
            (Request::Screen, None) if !self.conns[conn].is_greeted() => {
                return refuse(Code::State, "send hi:2 first");
            }
            (Request::Screen, None) => self.conns[conn].client = ClientKind::Screen,
            (Request::Password(word), None) => return self.try_password(conn, word),
            (Request::Key(token), None) => self.conns[conn].admission.key = Some(token),
            (Request::Join(name), None) => {
                return Ok(self.admit(conn, |host| host.new_seat(conn, name, Role::Player)));
            }
            (Request::Watch(name), None) => {
                return Ok(self.admit(conn, |host| host.new_seat(conn, name, Role::Spectator)));
            }
            (Request::Back(token), None) => {
                return Ok(self.admit(conn, |host| host.old_seat(conn, token)));
            }
            (Request::With(token), Some(seat)) => self.join_party(seat, token)?,
            (Request::Say(text), Some(seat)) => self.say(seat, text)?,
            (Request::Ready(is_ready), Some(seat)) => return self.set_ready(seat, is_ready),
            (Request::Rename(_), Some(_)) if self.roster.is_some() => {
                return refuse(Code::Rule, "this host has a roster, so names stay as they are");
            }
            (Request::Rename(name), Some(seat)) => {
                let progress = self.rename(seat, name)?;
                self.name_in_trace(conn, seat);
                return Ok(progress);
            }
            (Request::With(_) | Request::Say(_) | Request::Ready(_) | Request::Rename(_), None) => {
                return Err(not_joined());
            }
            (_, Some(_)) => return refuse(Code::State, "you have joined already"),
        }
        Ok(Progress::Done)
    }
}

fn not_joined() -> Refusal {
    Refusal::new(Code::State, "join first, with j:NAME")
}
