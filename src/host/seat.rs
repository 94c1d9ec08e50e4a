//! A seat: one player's or spectator's place at the host.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use super::buckets::Buckets;
use super::identity::{Identity, SshKey};
use super::ids::ConnId;
use crate::base::{Fallible, Name, Skill, words};
use crate::wire::Token;

/// What is at the other end of a connection. All but `Remote` are in the host's own process.
#[derive(Clone, Copy, Debug, Default, derive_more::Display, PartialEq)]
#[display(rename_all = "lowercase")]
pub enum Origin {
    #[default]
    Remote,
    Terminal,
    Bot(Skill),
    Recorder,
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(word: &str) -> Fallible<Self> {
        match word {
            "remote" => Ok(Self::Remote),
            "terminal" => Ok(Self::Terminal),
            skill => skill.parse().map(Self::Bot),
        }
    }
}

words!(#[derive(Default)] Role { #[default] Player = "player", Spectator = "watcher" });

words!(
    /// What a client has said of itself before joining.
    #[derive(Default)]
    ClientKind {
        /// It sent no `hi`.
        #[default]
        Classic = "classic",
        Program = "program",
        /// It sent `hi` and `screen`.
        Screen = "screen",
    }
);

#[derive(Debug, Default)]
pub struct Seat {
    pub name: Name,
    pub role: Role,
    pub origin: Origin,
    pub token: Option<Token>,
    /// Seats that share a terminal have the same party.
    pub party: Option<Token>,
    /// Whether it may be told what ships have in store.
    pub gets_gauges: bool,
    /// The name before its last change, which its client may never have heard of.
    pub(super) former_name: Option<Name>,
    /// Of its last connection.
    pub(super) client: ClientKind,
    pub(super) conn: Option<ConnId>,
    /// Where its last connection came from, if that was over a network.
    pub(super) address: Option<IpAddr>,
    pub(super) ssh_key: Option<SshKey>,
    pub(super) buckets: Buckets,
    /// How long its connections have lasted in all, apart from the present one.
    pub(super) time_held: Duration,
}

impl Seat {
    pub(super) fn new(name: Name, role: Role, origin: Origin, token: Option<Token>) -> Self {
        Self { name, role, origin, token, gets_gauges: true, ..Self::default() }
    }

    /// Whether its client sent `hi`, and so speaks the full dialect.
    pub fn is_greeted(&self) -> bool {
        self.client != ClientKind::Classic
    }

    /// Whether its client sent `screen`. That stays so while it is away.
    pub fn is_at_screen(&self) -> bool {
        self.client == ClientKind::Screen
    }

    pub fn identity(&self) -> Identity {
        Identity { ssh_key: self.ssh_key, token: self.token, address: self.address }
    }

    pub fn is_away(&self) -> bool {
        self.conn.is_none()
    }

    pub(super) fn is_person_here(&self) -> bool {
        !self.is_away() && matches!(self.origin, Origin::Remote | Origin::Terminal)
    }
}
