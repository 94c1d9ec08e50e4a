//! The passwords of those who are logging in by SSH.

use std::collections::BTreeMap;
use std::net::IpAddr;

use crate::base::{Time, earliest};
use crate::host::Host;
use crate::host::login::{Login, PasswordTry, Reply, Tries};
use crate::system::{GuestId, Terminals, Verdict};

/// The last password that was given on one connection.
struct Attempt {
    address: IpAddr,
    word: String,
    tries: Tries,
    /// When it is next looked at. None once it has been answered.
    due: Option<Time>,
    is_right: bool,
}

#[derive(Default)]
pub struct Passwords {
    attempts: BTreeMap<GuestId, Attempt>,
}

impl Passwords {
    pub fn ask(&mut self, guest: GuestId, address: IpAddr, word: &str) {
        let tries = self.attempts.remove(&guest).map(|last| last.tries).unwrap_or_default();
        let (address, word) = (address.to_canonical(), word.trim().into());
        let attempt = Attempt { address, word, tries, due: Some(Time::START), is_right: false };
        self.attempts.insert(guest, attempt);
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest(self.attempts.values().map(|attempt| attempt.due))
    }

    /// Answers those that are due. A password on the roster of `host` is as good as the server's.
    pub fn advance(&mut self, login: &Login, host: &mut Host, now: Time, to: &mut dyn Terminals) {
        for (&guest, attempt) in &mut self.attempts {
            if attempt.due.take_if(|due| *due <= now).is_none() {
                continue;
            }
            let Attempt { address, ref word, .. } = *attempt;
            let is_right =
                !host.access.has_password() || host.access.passwords().any(|known| known == word);
            let guess = PasswordTry { address, word, is_right, is_finished: false };
            let (reply, note) = login.check(&guess, &mut attempt.tries, now);
            note.into_iter().for_each(|note| host.log(note));
            attempt.is_right = reply == Reply::Right;
            match reply {
                Reply::WaitUntil(then) => attempt.due = Some(then),
                Reply::Right => to.answer_password(guest, Verdict::Right),
                _ if attempt.tries.are_used_up() => to.answer_password(guest, Verdict::NoMoreTries),
                Reply::Wrong | Reply::LineIsFull => to.answer_password(guest, Verdict::Wrong),
            }
        }
    }

    /// Ends a login, and gives its password if that was right.
    pub fn finish(&mut self, guest: GuestId) -> Option<String> {
        self.attempts.remove(&guest).filter(|it| it.is_right).map(|attempt| attempt.word)
    }
}
