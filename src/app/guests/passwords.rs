//! Checking the password of someone who is logging in.
//!
//! The host is asked with `pw`, on a link from the guest's own address. So a guess by SSH and a
//! guess on the wire wait in the same line, and count towards the same limits.

use std::collections::BTreeMap;
use std::net::IpAddr;

use crate::app::evening::Evening;
use crate::app::system::{Dialler, GuestId, LinkId, Links, Terminals, Verdict};
use crate::base::text;
use crate::base::time::Time;
use crate::host::protocol::Request;

/// Longer than any password, so that cutting a guess cannot make it right.
const MOST_CHARS: usize = 256;

struct Login {
    address: IpAddr,
    link: LinkId,
    word: String,
    /// None until the host has answered.
    verdict: Option<Verdict>,
}

#[derive(Default)]
pub struct Passwords {
    logins: BTreeMap<GuestId, Login>,
}

impl Passwords {
    pub fn ask(
        &mut self,
        guest: GuestId,
        address: IpAddr,
        word: &str,
        evening: &mut Evening,
        now: Time,
    ) {
        let mut dialler = evening.dialler_from(address, now);
        let link = self.logins.get(&guest).map_or_else(|| dialler.dial(""), |login| login.link);
        // A line break in it would begin a second request.
        let word = text::clean_to(word, MOST_CHARS);
        dialler.send(link, format!("{}\n", Request::Password(&word)).into());
        self.logins.insert(guest, Login { address, link, word, verdict: None });
    }

    pub fn has_answers(&self, evening: &Evening) -> bool {
        self.logins.values().any(|login| login.is_answered(evening))
    }

    /// Passes on the host's answers.
    pub fn advance(&mut self, evening: &mut Evening, terminals: &mut dyn Terminals) {
        for (&guest, login) in &mut self.logins {
            if !login.is_answered(evening) {
                continue;
            }
            let verdict = match &evening.take_answers(login.link)[..] {
                // A wrong word gets a refusal before the echo.
                b"pw\n" => Verdict::Right,
                _ if evening.has_closed(login.link) => Verdict::NoMoreTries,
                _ => Verdict::Wrong,
            };
            login.verdict = Some(verdict);
            terminals.answer_password(guest, verdict);
        }
    }

    /// Ends a login, and gives its password if that was right.
    pub fn finish(&mut self, guest: GuestId, evening: &mut Evening, now: Time) -> Option<String> {
        let login = self.logins.remove(&guest)?;
        evening.dialler_from(login.address, now).hang_up(login.link);
        (login.verdict == Some(Verdict::Right)).then_some(login.word)
    }
}

impl Login {
    fn is_answered(&self, evening: &Evening) -> bool {
        self.verdict.is_none() && evening.has_answers(self.link)
    }
}
