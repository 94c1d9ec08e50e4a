//! The request `pw`: the server's password, and those of the roster.

use std::net::Ipv4Addr;

use super::login::{Guess, Reply, Tries};
use super::referee::Progress;
use super::room::Origin;
use super::roster::Roster;
use super::{ConnId, Host};
use crate::wire::request::{Code, Refusal, refuse};

/// How far one connection has come with the password.
#[derive(Debug, Default)]
pub struct Lock {
    /// The server has a password of its own, and it has not been given.
    pub is_shut: bool,
    /// The last password of the roster that has been given.
    own_word: Option<Box<str>>,
    pub tries: Tries,
}

impl Lock {
    pub fn new(is_shut: bool) -> Self {
        Self { is_shut, ..Self::default() }
    }

    /// Whether no password has been given that is worth anything.
    pub fn bars_everything(&self) -> bool {
        self.is_shut && self.own_word.is_none()
    }

    pub fn has_tried(&self) -> bool {
        self.tries.has_failed() || self.own_word.is_some()
    }

    pub fn has_given(&self, word: &str) -> bool {
        self.own_word.as_deref() == Some(word)
    }
}

impl Host {
    pub fn has_password(&self) -> bool {
        self.login.password().is_some()
    }

    /// The server's own, and those of the roster.
    pub fn passwords(&self) -> impl Iterator<Item = &str> {
        self.login.password().into_iter().chain(self.roster_passwords())
    }

    fn roster_passwords(&self) -> impl Iterator<Item = &str> {
        self.roster.iter().flat_map(Roster::passwords)
    }

    /// Answers `pw`, which is handed over again after each wait.
    pub(super) fn try_password(&mut self, conn: ConnId, word: &str) -> Result<Progress, Refusal> {
        let is_own = self.roster_passwords().any(|known| known == word);
        let is_servers = self.login.password() == Some(word);
        let has_roster_passwords = self.roster_passwords().next().is_some();
        let conn = &mut self.conns[conn];
        if conn.lock.is_shut || (conn.origin == Origin::Remote && has_roster_passwords) {
            // Peers whose address is unknown share one line.
            let address = conn.address.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
            let guess =
                Guess { address, word, is_right: is_own || is_servers, is_finished: conn.finished };
            let (reply, note) = self.login.check(&guess, &mut conn.lock.tries, self.room.now);
            note.into_iter().for_each(|note| self.room.log(note));
            match reply {
                Reply::Right => {}
                Reply::WaitUntil(then) => return Ok(Progress::WaitUntil(then)),
                Reply::Wrong => return refuse(Code::Arg, "wrong password"),
                Reply::LineIsFull => {
                    return refuse(Code::Limit, "too many passwords from your address are waiting");
                }
            }
        }
        conn.lock.is_shut &= !is_servers;
        if is_own {
            conn.lock.own_word = Some(word.into());
        }
        Ok(Progress::Done)
    }
}
