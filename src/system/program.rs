//! What the event loop runs, and what it tells that program.

use std::net::{IpAddr, SocketAddr};

use super::capabilities::{GuestId, LinkId, System};
use crate::base::{Fallible, Time};
use crate::pictures::Imported;
use crate::term::{Abilities, RawInput, Rendered};
use crate::wire::Advert;

/// Something that has happened outside the program.
#[derive(Debug)]
pub enum SystemEvent<'a> {
    RawInput(RawInput),
    Resized(u16, u16),
    /// A line that was typed at a headless host.
    Console(String),
    Accepted(LinkId, IpAddr),
    /// A link that was congested has sent all that it was given.
    Drained(LinkId),
    /// The link is encrypted, and the host holds the key with this fingerprint.
    Connected(LinkId, SocketAddr, String),
    Received(LinkId, &'a [u8]),
    /// The peer has sent its last byte.
    Finished(LinkId),
    /// The link failed, or never connected, for this reason.
    Broken(LinkId, String),
    Found(SocketAddr, Advert),
    LoadProgress(String),
    Loaded(Fallible<Imported>),
    Guest(GuestId, GuestNews),
}

/// What has happened on a connection by SSH.
#[derive(Debug)]
pub enum GuestNews {
    /// Someone who is logging in from this address has given a password, and waits for a verdict.
    Password(IpAddr, String),
    /// They have logged in, and have a terminal.
    Arrived(Box<GuestLogin>),
    Typed(Vec<u8>),
    /// Columns and rows, as the client gives them.
    Resized(u32, u32),
    /// All that was shown has left.
    Drained,
    /// The client has stopped answering, though the connection is still open.
    Silent,
    /// It answers again.
    Recovered,
    /// A login from this address has broken off, for this reason.
    LoginFailed(IpAddr, String),
    /// The connection has ended.
    Gone,
}

/// What a guest's client has said of them.
#[derive(Debug)]
pub struct GuestLogin {
    pub address: IpAddr,
    /// The NAME of `NAME@HOST`, which may be any text.
    pub user: String,
    /// One that they have proved to hold.
    pub public_key: Option<Vec<u8>>,
    pub abilities: Abilities,
    pub size: (u32, u32),
}

pub trait Program {
    fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System);

    /// Does whatever is due. It is called after each batch of notices, and at the deadline.
    fn advance(&mut self, now: Time, system: &mut dyn System);

    fn deadline(&self) -> Option<Time>;

    /// How it ended, once it has.
    fn outcome(&self) -> Option<Fallible>;

    /// A signal or a closed terminal is about to end the process, so seats and saves are kept.
    fn interrupt(&mut self, now: Time, system: &mut dyn System);

    /// The lines to leave in the terminal, once that has been given back.
    fn last_words(&self) -> Vec<String> {
        Vec::new()
    }

    /// The answer to someone who is looking for games.
    fn advert(&self) -> Option<Advert> {
        None
    }

    /// Whether [`Self::draw`] might give something new.
    fn is_stale(&self) -> bool {
        false
    }

    fn draw(&mut self, _now: Time) -> Option<Rendered> {
        None
    }
}
