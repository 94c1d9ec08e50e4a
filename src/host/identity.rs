//! What the host can know a remote person by, apart from the name that they give.

use std::fmt;
use std::net::IpAddr;

use crate::base::{Fields, or_empty};
use crate::wire::Token;

/// Stands for the public key that a guest has proved to hold, or for who they are to a server.
pub type SshKey = u64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Identity {
    pub ssh_key: Option<SshKey>,
    pub token: Option<Token>,
    pub address: Option<IpAddr>,
}

fn same<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_some() && one == other
}

impl Identity {
    pub(super) fn is_unknown(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn has_key_of(&self, other: &Self) -> bool {
        same(self.ssh_key, other.ssh_key)
    }

    /// Whether the two have anything in common.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.has_key_of(other) || same(self.token, other.token) || same(self.address, other.address)
    }

    /// Whether `comer` is this person again. An SSH key lasts, so whoever had one must show it. A
    /// token is lost when a script crashes, so the address does in its place.
    pub(super) fn is_proved_by(&self, comer: &Self) -> bool {
        if self.ssh_key.is_some() { self.has_key_of(comer) } else { self.overlaps(comer) }
    }

    /// Reads the last fields of a record, which may be empty or missing.
    pub(super) fn parse(mut fields: Fields) -> Option<Self> {
        let (ssh_key, token) = (fields.optional()?, fields.optional()?);
        let address = fields.optional_text()?;
        Some(Self { ssh_key, token, address })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { ssh_key, token, address } = *self;
        write!(f, "{}:{}:{}", or_empty(ssh_key), or_empty(token), or_empty(address))
    }
}
