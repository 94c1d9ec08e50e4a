//! Who a guest is, once they have signed in.

use std::net::IpAddr;

use crate::base::Name;
use crate::games::records::AccountId;
use crate::host::identity::SshKey;
use crate::system::Terminals;
use crate::wire::Token;

/// What a table knows someone by, and keeps in its save. It is an account's id, or else a hash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatKey(pub SshKey);

impl SeatKey {
    const VISITOR: SshKey = 1 << 63;

    pub fn of_account(account: AccountId) -> Self {
        Self(account.0 as SshKey)
    }

    /// A visitor has nothing to show but their name and their address.
    pub fn of_visitor(name: &Name, address: IpAddr, terminals: &dyn Terminals) -> Self {
        Self(
            terminals.sign(format!("visitor:{}:{address}", name.key()).as_bytes()) as SshKey
                | Self::VISITOR,
        )
    }

    pub fn account(self) -> Option<AccountId> {
        (self.0 & Self::VISITOR == 0).then_some(AccountId(self.0 as i64))
    }

    /// Whose puzzle it is in the database. A visitor's is below zero, and is soon deleted.
    pub fn puzzle_account(self) -> AccountId {
        AccountId(self.0 as i64)
    }

    /// That of their seat at any table. It never leaves the server.
    pub fn token(self, terminals: &dyn Terminals) -> Token {
        Token(terminals.sign(format!("seat:{}", self.0).as_bytes()))
    }
}

#[derive(Clone)]
pub struct Person {
    pub name: Name,
    pub key: SeatKey,
    pub address: IpAddr,
}
