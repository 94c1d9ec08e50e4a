//! Checking the password of someone who is logging in.
//!
//! The host is asked with `pw`, on a link from the guest's own address. So a guess by SSH and a
//! guess on the wire wait in the same line, and count towards the same limits.

use std::collections::BTreeMap;
use std::net::IpAddr;

use crate::base::text;
use crate::base::time::Time;
use crate::server::table::Table;
use crate::system::{Dialler, GuestId, LinkId, Links, Terminals, Verdict};
use crate::wire::protocol::Request;

/// Longer than any password, so that cutting a guess cannot make it right.
const MOST_CHARS: usize = 256;

/// The last password that was given on one connection.
struct Attempt {
    address: IpAddr,
    link: LinkId,
    word: String,
    /// None until the host has answered.
    verdict: Option<Verdict>,
}

#[derive(Default)]
pub struct Passwords {
    attempts: BTreeMap<GuestId, Attempt>,
}

impl Passwords {
    pub fn ask(
        &mut self,
        guest: GuestId,
        address: IpAddr,
        word: &str,
        table: &mut Table,
        now: Time,
    ) {
        let mut dialler = table.dialler_from(address, now);
        let link =
            self.attempts.get(&guest).map_or_else(|| dialler.dial(""), |attempt| attempt.link);
        // A line break in it would begin a second request.
        let word = text::clean_to(word, MOST_CHARS);
        dialler.send(link, format!("{}\n", Request::Password(&word)).into());
        self.attempts.insert(guest, Attempt { address, link, word, verdict: None });
    }

    pub fn has_answers(&self, table: &Table) -> bool {
        self.attempts.values().any(|attempt| attempt.is_answered(table))
    }

    /// Passes on the host's answers.
    pub fn advance(&mut self, table: &mut Table, terminals: &mut dyn Terminals) {
        for (&guest, attempt) in &mut self.attempts {
            if !attempt.is_answered(table) {
                continue;
            }
            let verdict = match &table.take_answers(attempt.link)[..] {
                // A wrong word gets a refusal before the echo.
                b"pw\n" => Verdict::Right,
                _ if table.has_closed(attempt.link) => Verdict::NoMoreTries,
                _ => Verdict::Wrong,
            };
            attempt.verdict = Some(verdict);
            terminals.answer_password(guest, verdict);
        }
    }

    /// Ends a login, and gives its password if that was right.
    pub fn finish(&mut self, guest: GuestId, table: &mut Table, now: Time) -> Option<String> {
        let attempt = self.attempts.remove(&guest)?;
        table.dialler_from(attempt.address, now).hang_up(attempt.link);
        (attempt.verdict == Some(Verdict::Right)).then_some(attempt.word)
    }
}

impl Attempt {
    fn is_answered(&self, table: &Table) -> bool {
        self.verdict.is_none() && table.has_answers(self.link)
    }
}
