//! Answering a connection's requests, in order.

use super::access::Access;
use super::admission::{Admission, Wanted, join_party};
use super::conn::Hold;
use super::connections::Connections;
use super::game::HostedGame;
use super::ids::{ConnId, SeatId};
use super::referee::{Handled, Progress};
use super::room::{Role, Room};
use super::seat::ClientKind;
use super::{advice, chat};
use crate::base::limits;
use crate::wire::protocol::{self, Event, Request};
use crate::wire::{Code, Framed, RawRequest, Refusal, refuse};

/// Answers one connection.
pub struct Responder<'a> {
    pub conn: ConnId,
    pub conns: &'a mut Connections,
    pub access: &'a mut Access,
    pub game: &'a mut HostedGame,
    pub room: &'a mut Room,
}

impl Responder<'_> {
    pub fn receive(&mut self, bytes: &[u8]) {
        self.conns.push(self.conn, bytes, self.room.now);
        self.serve();
        // By now the connection has the name that these bytes have given it.
        self.conns.trace.requests(self.conn, bytes, self.room.now);
        let conn = &self.conns[self.conn];
        // A hold is no fault of the peer's, and its link is about to be left unread.
        let limit = if conn.hold.is_some() { limits::UNSENT_BYTES } else { limits::WAITING_BYTES };
        if conn.requests.waiting_bytes() > limit {
            self.drop_over_limit("too many requests are waiting; read each echo");
        }
    }

    /// The connection ends without `quit`.
    pub fn break_link(&mut self) {
        if let Some(seat) = self.conns.close(self.conn, self.room) {
            self.game.lose_link(seat, self.room);
        }
    }

    fn drop_over_limit(&mut self, why: &'static str) {
        self.send(Refusal::new(Code::Limit, why));
        self.break_link();
    }

    fn send(&mut self, event: impl std::fmt::Display) {
        self.room.outbox.line(self.conn, event);
    }

    /// Answers the requests in order, until one has to wait.
    pub fn serve(&mut self) {
        let conn = self.conn;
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
            match self.answer(framed) {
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
            self.conns.refuse_unfinished_line(conn, self.room);
            self.break_link();
        }
    }

    fn answer(&mut self, framed: Framed) -> Progress {
        let (Framed::Line(bytes) | Framed::TooLong(bytes)) = framed;
        let line = String::from_utf8_lossy(bytes);
        let for_game = RawRequest::find(&line, self.game.referee.syntax());
        let raw = for_game.or_else(|| RawRequest::find(&line, protocol::SYNTAX));
        if let Framed::TooLong(_) = framed {
            let mut why = format!("a request is at most {} bytes", limits::REQUEST_BYTES);
            if bytes.contains(&b'\r') {
                why += &format!(", and {}", advice::on_stray('\r'));
            }
            self.send(Refusal::new(Code::Limit, why));
            if let Some(raw) = raw {
                self.send(raw.verb());
            }
            return Progress::Done;
        }
        let Some(raw) = raw else {
            self.answer_unknown_line(bytes);
            return Progress::Done;
        };
        let outcome = match (for_game, self.conns[self.conn].seat) {
            _ if line.as_bytes() != bytes => {
                refuse(Code::Arg, advice::on_encoding(bytes).unwrap_or_default())
            }
            (Some(_), Some(seat)) => self.game.referee.request(seat, &raw, self.room),
            (Some(_), None) => Err(not_joined()),
            (None, _) => Request::parse(&raw).and_then(|request| self.shared_request(request)),
        };
        match outcome {
            Ok(Progress::Done) => {}
            Ok(wait) => return wait,
            Err(mut refusal) => {
                let is_misread = refusal.code == Code::Arg && line.as_bytes() == bytes;
                if let Some(stray) = raw.stray().filter(|_| is_misread) {
                    refusal.why = format!("{}; {}", advice::on_stray(stray), refusal.why).into();
                }
                self.send(refusal);
            }
        }
        self.send(raw);
        if self.conns[self.conn].tries.are_used_up() {
            self.drop_over_limit("too many wrong passwords");
        }
        Progress::Done
    }

    fn answer_unknown_line(&mut self, bytes: &[u8]) {
        let line = String::from_utf8_lossy(bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            return;
        }
        if let Some(raw) = self.game.former_syntax.iter().find_map(|it| RawRequest::find(line, it))
        {
            self.send(Refusal::new(Code::State, "the host has changed the game"));
            self.send(raw);
            return;
        }
        let is_seated = self.conns[self.conn].seat.is_some();
        let why = advice::on_unknown_line(bytes, self.game.referee.syntax(), is_seated);
        self.send(Refusal::new(Code::Syntax, why));
        // A web page could otherwise make a browser send requests in the body that follows.
        let from_browser = line.contains(" HTTP/") || line.starts_with("Host: ");
        if from_browser && !is_seated {
            self.conns.close(self.conn, self.room);
        }
    }

    fn shared_request(&mut self, request: Request) -> Handled {
        match (request, self.conns[self.conn].seat) {
            (Request::Ping, _) => Ok(Progress::Done),
            (Request::Quit, _) => {
                // The echo has to go out before the connection closes.
                self.send(Event::Quit);
                match self.conns.close(self.conn, self.room) {
                    Some(seat)
                        if self.access.is_reserved(self.room.seat(seat), self.game.activity) =>
                    {
                        self.game.lose_link(seat, self.room);
                    }
                    Some(seat) => self.game.give_up(seat, "left", self.room),
                    None => {}
                }
                Ok(Progress::Done)
            }
            (_, None) => self.request_before_joining(request),
            (_, Some(seat)) => self.request_of_seat(seat, request),
        }
    }

    fn request_before_joining(&mut self, request: Request) -> Handled {
        let conn = &mut self.conns[self.conn];
        match request {
            Request::Hi(version) => {
                let kind = self.game.activity.kind();
                (conn.client, conn.game_named) = (ClientKind::Program, Some(kind));
                self.send(Event::Host(version, kind));
            }
            Request::Screen if !conn.is_greeted() => return refuse(Code::State, "send hi:2 first"),
            Request::Screen => conn.client = ClientKind::Screen,
            Request::Password(word) => return self.access.try_password(conn, word, self.room),
            Request::Key(token) => conn.key = Some(token),
            Request::Menu(key) => conn.menu = Some(key),
            Request::Join(name) => return Ok(self.admit(Wanted::New { name, role: Role::Player })),
            Request::Watch(name) => {
                return Ok(self.admit(Wanted::New { name, role: Role::Spectator }));
            }
            Request::Back(token) => return Ok(self.admit(Wanted::Old { token })),
            _ => return Err(not_joined()),
        }
        Ok(Progress::Done)
    }

    fn admit(&mut self, wanted: Wanted) -> Progress {
        let Self { conn, conns, access, game, room } = self;
        Admission { conn: *conn, conns, access, game, room }.admit(wanted)
    }

    fn request_of_seat(&mut self, seat: SeatId, request: Request) -> Handled {
        match request {
            Request::With(token) => join_party(seat, token, self.room).map(|()| Progress::Done),
            Request::Say(_) if self.access.is_stranger(self.room.seat(seat)) => {
                refuse(Code::Rule, "this host has a roster, so spectators cannot talk")
            }
            Request::Say(text) => chat::say(seat, text, self.room).map(|()| Progress::Done),
            Request::Wait(wait) => {
                let conn = &mut self.conns[self.conn];
                let wait = if conn.finished { wait.min(limits::LAST_WAIT) } else { wait };
                let (ends, now) = (&mut conn.wait_ends, self.room.now);
                ends.get_or_insert(now + wait);
                ends.take_if(|end| *end <= now);
                Ok(ends.map_or(Progress::Done, Progress::WaitUntil))
            }
            Request::Note(text) => {
                if self.conns[self.conn].notes.spend(limits::NOTES, self.room.now).is_ok() {
                    chat::note(seat, text, self.room);
                }
                Ok(Progress::Done)
            }
            Request::Ready(is_ready) => self.game.set_ready(seat, is_ready, self.room),
            Request::Rename(_) if self.access.roster().is_some() => {
                refuse(Code::Rule, "this host has a roster, so names stay as they are")
            }
            Request::Rename(_) if self.access.gate.is_some() => {
                refuse(Code::Rule, "on a server, a name is chosen in the main menu")
            }
            Request::Rename(name) => {
                let old = self.room.name(seat);
                let progress = self.game.rename(seat, name, self.room)?;
                let new = self.room.name(seat);
                self.room.record_all(self.access.removals.rename_spared(&old, &new));
                self.conns.trace.set_name(self.conn, &new);
                Ok(progress)
            }
            _ => refuse(Code::State, "you have joined already"),
        }
    }
}

fn not_joined() -> Refusal {
    Refusal::new(Code::State, "join first, with j:NAME")
}
