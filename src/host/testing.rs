//! A host in memory with a fake clock, spoken to line by line.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use super::referee::Referee;
use super::room::Origin;
use super::{ConnId, Host};
use crate::base::{GameKind, Time};
use crate::wire::{Events, Token};

/// One client of a [`Bench`]. Unlike a [`ConnId`], it is never used again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peer(usize);

#[derive(Default)]
struct Line {
    conn: Option<ConnId>,
    unread: Vec<u8>,
    token: String,
}

pub struct Bench {
    pub host: Host,
    pub now: Time,
    lines: Vec<Line>,
    peers: HashMap<ConnId, Peer>,
}

impl Bench {
    pub fn new(kind: GameKind, game: impl Referee + 'static, password: Option<&str>) -> Self {
        let mut count = 0xa0;
        let tokens = Box::new(move || {
            count += 1;
            Token(count)
        });
        let host = Host::new(kind, Box::new(game), super::login::Login::new(password), tokens);
        Self { host, now: Time::START, lines: Vec::new(), peers: HashMap::new() }
    }

    /// Connects from an address that no other peer has.
    pub fn connect(&mut self) -> Peer {
        let address = (self.lines.len() as u32).to_be_bytes();
        self.connect_at(address.into())
    }

    pub fn connect_at(&mut self, address: IpAddr) -> Peer {
        let conn = self.host.accept(address, self.now);
        self.add_peer(conn)
    }

    pub fn connect_from(&mut self, origin: Origin) -> Peer {
        let conn = self.host.connect(origin, self.now);
        self.add_peer(conn)
    }

    fn add_peer(&mut self, conn: ConnId) -> Peer {
        let peer = Peer(self.lines.len());
        self.lines.push(Line { conn: Some(conn), ..Line::default() });
        self.peers.insert(conn, peer);
        self.deliver();
        peer
    }

    /// Joins without `hi`, and discards the answer.
    pub fn join_plainly(&mut self, name: &str) -> Peer {
        let peer = self.connect();
        let answer = self.ask(peer, &format!("j:{name}"));
        assert!(answer[0].starts_with("connected:true"), "{answer:?}");
        peer
    }

    /// Joins after `hi`, and leaves the answer unread.
    pub fn join(&mut self, name: &str) -> Peer {
        let peer = self.connect();
        self.send(peer, format!("hi:2\nj:{name}\n").as_bytes());
        let seat = self.host.room().find(name).expect("a seat");
        self.lines[peer.0].token = self.host.room().seat(seat).token.unwrap().to_string();
        peer
    }

    pub fn token(&self, peer: Peer) -> String {
        self.lines[peer.0].token.clone()
    }

    pub fn send(&mut self, peer: Peer, bytes: &[u8]) {
        if let Some(conn) = self.lines[peer.0].conn {
            self.host.receive(conn, bytes, self.now);
        }
        self.wait(Duration::ZERO);
    }

    /// What the request brings, without what was unread before it.
    pub fn ask(&mut self, peer: Peer, request: &str) -> Vec<String> {
        self.bytes(peer);
        self.send(peer, format!("{request}\n").as_bytes());
        self.heard(peer)
    }

    /// The code that the request is refused with, after a check that only its echo follows.
    pub fn refusal(&mut self, peer: Peer, request: &str) -> String {
        let answer = self.ask(peer, request);
        assert!(answer.len() == 2 && answer[0].starts_with("err:"), "{request}: {answer:?}");
        assert_eq!(answer[1], request);
        answer[0].split(':').nth(1).unwrap().to_owned()
    }

    pub fn bytes(&mut self, peer: Peer) -> Vec<u8> {
        self.deliver();
        std::mem::take(&mut self.lines[peer.0].unread)
    }

    pub fn heard(&mut self, peer: Peer) -> Vec<String> {
        let mut events = Events::default();
        events.push(&self.bytes(peer));
        std::iter::from_fn(|| Some(String::from_utf8_lossy(events.next()?).into_owned())).collect()
    }

    pub fn is_open(&mut self, peer: Peer) -> bool {
        self.deliver();
        self.lines[peer.0].conn.is_some()
    }

    pub fn cut(&mut self, peer: Peer) {
        self.host.disconnect(self.lines[peer.0].conn.unwrap(), self.now);
        self.deliver();
    }

    pub fn finish(&mut self, peer: Peer) {
        self.host.finish(self.lines[peer.0].conn.unwrap(), self.now);
    }

    /// The peer stops taking its output, or starts again.
    pub fn set_stalled(&mut self, peer: Peer, is_stalled: bool) {
        let conn = self.lines[peer.0].conn.unwrap();
        if is_stalled { self.host.block(conn) } else { self.host.unblock(conn) }
    }

    /// How much output the host holds for this peer alone.
    pub fn backlog(&self, peer: Peer) -> usize {
        self.host.room.outbox.backlog(self.lines[peer.0].conn.unwrap())
    }

    /// Jumps from deadline to deadline.
    pub fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        self.host.advance(self.now);
        self.deliver();
        while let Some(due) = self.host.deadline().filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.host.advance(self.now);
            self.deliver();
        }
        self.now = end;
    }

    fn deliver(&mut self) {
        while let Some(output) = self.host.poll_output() {
            let line = &mut self.lines[self.peers[&output.conn].0];
            line.unread.extend(output.bytes);
            line.conn = line.conn.filter(|_| !output.last);
        }
    }
}
