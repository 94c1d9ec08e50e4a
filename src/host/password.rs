//! The host's password, and making it slow to guess.
//!
//! An answer that came early would show that a guess is right. So once an address has given a
//! wrong password, all its tries wait in one line, right ones too, and each new wrong word holds
//! that line up for a second. Other addresses do not wait.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::{IpAddr, Ipv4Addr};

use super::addresses::ByAddress;
use super::referee::Progress;
use super::room::Origin;
use super::roster::Roster;
use super::{Conn, ConnId, Host};
use crate::base::limits;
use crate::base::text::{self, counted};
use crate::base::time::Time;
use crate::wire::request::{Code, Refusal, refuse};

/// A peer that has sent its last byte keeps a place only this near the front of the line. A
/// guesser who hangs up at once could otherwise fill it.
const PLACES_FOR_THE_FINISHED: usize = 3;

/// Why `word` cannot be the password of a host or of a name on its roster, if so.
pub fn check_password(word: &str) -> Result<(), String> {
    let most = limits::PASSWORD_CHARS;
    if word != text::clean_to(word, most) {
        return Err(format!("a password has at most {most} characters, and no control character"));
    }
    Ok(())
}

pub struct Password {
    word: Option<String>,
    guessers: ByAddress<Guesser>,
}

impl Password {
    pub fn new(word: Option<String>) -> Self {
        Self { word, guessers: ByAddress::default() }
    }

    pub fn lock_for(&self, origin: Origin) -> Lock {
        Lock { is_shut: origin == Origin::Remote && self.word.is_some(), ..Lock::default() }
    }
}

/// An address that has given a wrong password.
#[derive(Debug, Default)]
struct Guesser {
    wrong_tries: u64,
    slowed_until: Time,
    line: VecDeque<ConnId>,
    /// When the next new word may be answered.
    next_answer: Time,
    /// A hash of the last word that was called wrong. Everyone at a terminal sends the same slip,
    /// and it counts as one guess.
    last_wrong_word: Option<u64>,
}

/// How far one connection has come with the password.
#[derive(Debug, Default)]
pub struct Lock {
    /// The host has a password of its own, and it has not been given.
    pub is_shut: bool,
    /// The last password of the roster that has been given.
    own_word: Option<Box<str>>,
    wrong_tries: u8,
    in_line_since: Option<Time>,
}

impl Lock {
    /// Whether no password has been given that is worth anything.
    pub fn bars_everything(&self) -> bool {
        self.is_shut && self.own_word.is_none()
    }

    pub fn has_tried(&self) -> bool {
        self.wrong_tries > 0 || self.own_word.is_some()
    }

    pub fn has_given(&self, word: &str) -> bool {
        self.own_word.as_deref() == Some(word)
    }

    pub fn is_out_of_tries(&self) -> bool {
        self.wrong_tries >= limits::PASSWORD_TRIES
    }

    pub fn is_in_line(&self) -> bool {
        self.in_line_since.is_some()
    }
}

/// Peers whose address is unknown share one line.
fn address_of(conn: &Conn) -> IpAddr {
    conn.address.unwrap_or(Ipv4Addr::UNSPECIFIED.into())
}

fn hash(word: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    word.hash(&mut hasher);
    hasher.finish()
}

impl Host {
    pub fn has_password(&self) -> bool {
        self.password.word.is_some()
    }

    /// The host's own, and those of the roster.
    pub(super) fn passwords(&self) -> impl Iterator<Item = &str> {
        self.password.word.as_deref().map(str::trim).into_iter().chain(self.roster_passwords())
    }

    fn roster_passwords(&self) -> impl Iterator<Item = &str> {
        self.roster.iter().flat_map(Roster::passwords)
    }

    fn unlock(&mut self, conn: ConnId, word: &str) {
        if self.roster_passwords().any(|known| known == word) {
            self.conns[conn].lock.own_word = Some(word.into());
        }
        if self.password.word.as_deref().map(str::trim) == Some(word) {
            self.conns[conn].lock.is_shut = false;
        }
    }

    /// Answers `pw`, which is handed over again after each wait.
    pub(super) fn try_password(&mut self, conn: ConnId, word: &str) -> Result<Progress, Refusal> {
        let now = self.room.now;
        let address = address_of(&self.conns[conn]);
        let is_right = self.passwords().any(|known| known == word);
        let may_need_own =
            self.conns[conn].origin == Origin::Remote && self.roster_passwords().next().is_some();
        let guesser = self.password.guessers.get(address, now);
        let is_slowed = guesser.is_some_and(|guesser| now < guesser.slowed_until);
        let lock = &mut self.conns[conn].lock;
        if !(lock.is_shut || may_need_own) || (is_right && !is_slowed && !lock.is_in_line()) {
            self.unlock(conn, word);
            return Ok(Progress::Done);
        }
        let since = match lock.in_line_since {
            Some(since) => since,
            None => {
                lock.in_line_since = Some(now);
                self.password.guessers.entry(address, now).line.push_back(conn);
                if !is_right {
                    self.note_wrong_password(address);
                }
                now
            }
        };
        if let Some(then) = self.turn_in_line(conn, since, word)? {
            return Ok(Progress::WaitUntil(then));
        }
        self.leave_password_line(conn);
        if is_right {
            self.unlock(conn, word);
            return Ok(Progress::Done);
        }
        let guesser = self.password.guessers.entry(address, now);
        guesser.next_answer = now + limits::PASSWORD_PENALTY;
        guesser.last_wrong_word = Some(hash(word));
        self.conns[conn].lock.wrong_tries += 1;
        refuse(Code::Arg, "wrong password")
    }

    /// When to look again, or `None` if the answer is due. It never depends on whether the word is
    /// right.
    fn turn_in_line(
        &mut self,
        conn: ConnId,
        since: Time,
        word: &str,
    ) -> Result<Option<Time>, Refusal> {
        let now = self.room.now;
        let waiting = &mut self.conns[conn];
        let guesser = self.password.guessers.entry(address_of(waiting), now);
        let place = guesser.line.iter().position(|&other| other == conn).unwrap_or(0);
        let places =
            if waiting.finished { PLACES_FOR_THE_FINISHED } else { limits::PASSWORDS_WAITING };
        if place >= places {
            waiting.lock.wrong_tries = limits::PASSWORD_TRIES;
            return refuse(Code::Limit, "too many passwords from your address are waiting");
        }
        if place > 0 {
            // It is woken sooner, when it comes to the front.
            return Ok(Some(now + limits::TIME_TO_JOIN));
        }
        let mut due = since + limits::PASSWORD_PENALTY;
        if guesser.last_wrong_word != Some(hash(word)) {
            due = due.max(guesser.next_answer);
        }
        Ok(if due > now { Some(due) } else { None })
    }

    pub(super) fn leave_password_line(&mut self, conn: ConnId) {
        if self.conns[conn].lock.in_line_since.take().is_none() {
            return;
        }
        let now = self.room.now;
        let line = &mut self.password.guessers.entry(address_of(&self.conns[conn]), now).line;
        line.retain(|&other| other != conn);
        if let Some(&next) = line.front() {
            self.room.waits.set(next, now);
        }
    }

    fn note_wrong_password(&mut self, address: IpAddr) {
        let guesser = self.password.guessers.entry(address, self.room.now);
        guesser.slowed_until = self.room.now + limits::PASSWORD_SLOWED;
        guesser.wrong_tries += 1;
        // Only the 1st, the 10th, the 100th and so on, so that a guesser cannot flood the log.
        if guesser.wrong_tries == 10u64.pow(guesser.wrong_tries.ilog10()) {
            let tries = counted(guesser.wrong_tries as usize, "wrong password");
            self.room.log(format!("{tries} from {address}, whose tries are answered slowly"));
        }
    }
}
