//! What the host knows of one connection.

use std::net::IpAddr;

use super::identity::{Identity, SshKey};
use super::ids::SeatId;
use super::login::Tries;
use super::seat::{ClientKind, Origin};
use crate::base::{GameKind, Time, TokenBucket};
use crate::wire::{Requests, Token};

/// Why a connection's requests are held back, with its link left unread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// Too many of its answers have yet to leave.
    Backlog,
    /// The game has throttled it.
    Throttled,
}

#[derive(Default)]
pub struct Conn {
    pub origin: Origin,
    /// None for a peer in this process.
    pub address: Option<IpAddr>,
    pub ssh_key: Option<SshKey>,
    pub client: ClientKind,
    pub requests: Requests,
    pub hold: Option<Hold>,
    /// The peer has sent its last byte, and is only waiting for its answers.
    pub finished: bool,
    pub closed: bool,
    /// It has been told that a line needs an end.
    pub knows_of_line_ends: bool,

    /// The server has a password of its own, and it has not been given.
    pub lacks_password: bool,
    /// The last password of the roster that it has given.
    pub own_password: Option<Box<str>>,
    pub tries: Tries,
    /// The token that it has asked for with `key`.
    pub key: Option<Token>,
    /// It has sent `menu`, with this key.
    pub menu: Option<Option<Token>>,
    /// The last token that it has tried with `back`.
    pub old_token: Option<Token>,
    /// The game that the answer to its `hi` named. The host may have changed game since.
    pub game_named: Option<GameKind>,
    /// It has served the wait of an address that is out of brief visits.
    pub has_waited: bool,
    /// When the `wait` that is being answered ends.
    pub wait_ends: Option<Time>,
    pub notes: TokenBucket,
    pub seat: Option<SeatId>,
    pub seated_at: Time,
}

impl Conn {
    pub fn is_greeted(&self) -> bool {
        self.client != ClientKind::Classic
    }

    /// What it has shown so far.
    pub fn identity(&self) -> Identity {
        Identity {
            ssh_key: self.ssh_key,
            token: self.old_token.or(self.key),
            address: self.address,
        }
    }
}
