//! A server's password, and making it slow to guess, by SSH or on the wire at any table.
//!
//! An answer that came early would show that a guess is right. So once an address has given a
//! wrong password, all its tries wait in one line, right ones too, and each new wrong word holds
//! that line up for a second. Other addresses do not wait.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::IpAddr;
use std::rc::{Rc, Weak};
use std::time::Duration;

use crate::base::{ByAddress, Fallible, Time, counted, limits, millis, text};

/// A peer that has sent its last byte keeps a place only this near the front of the line. A
/// guesser who hangs up at once could otherwise fill it.
const PLACES_FOR_THE_FINISHED: usize = 3;
/// How often a try that is due looks whether those before it have been answered.
const LOOK_AGAIN: Duration = millis(50);

/// Why `word` cannot be the password of a host or of a name on its roster, if so.
pub fn check_password(word: &str) -> Fallible {
    let most = limits::PASSWORD_CHARS;
    if word != text::clean_to(word, most) {
        return Err(format!("a password has at most {most} characters, and no control character"));
    }
    Ok(())
}

/// The server owns it, and gives each table a clone, which shares the lines.
#[derive(Clone, Default)]
pub struct Login {
    password: Option<Rc<str>>,
    guessers: Rc<RefCell<ByAddress<Guesser>>>,
}

/// An address that has given a wrong password.
#[derive(Debug, Default)]
struct Guesser {
    wrong_tries: u64,
    slowed_until: Time,
    line: Vec<Weak<Time>>,
    /// When the next new word may be answered.
    next_answer: Time,
    /// A hash of the last word that was called wrong. Everyone at a terminal sends the same slip,
    /// and it counts as one guess.
    last_wrong_word: Option<u64>,
}

/// The tries of one connection.
#[derive(Debug, Default)]
pub struct Tries {
    wrong: u8,
    /// When the try that waits was made. Dropping this gives up its place in the line.
    waiting_since: Option<Rc<Time>>,
}

impl Tries {
    pub fn has_failed(&self) -> bool {
        self.wrong > 0
    }

    pub fn are_used_up(&self) -> bool {
        self.wrong >= limits::PASSWORD_TRIES
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
    }

    pub fn stop_waiting(&mut self) {
        self.waiting_since = None;
    }
}

pub struct PasswordTry<'a> {
    pub address: IpAddr,
    pub word: &'a str,
    pub is_right: bool,
    /// The peer has sent its last byte.
    pub is_finished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Right,
    Wrong,
    /// Ask again then.
    WaitUntil(Time),
    LineIsFull,
}

impl Login {
    pub fn new(password: Option<&str>) -> Self {
        Self { password: password.map(|word| word.trim().into()), ..Self::default() }
    }

    pub fn password(&self) -> Option<&str> {
        self.password.as_deref()
    }

    /// How long the reply takes never depends on whether the word is right. Also gives a line for
    /// the log, at the 1st wrong word from an address, the 10th, the 100th and so on.
    pub fn check(
        &self,
        guess: &PasswordTry,
        tries: &mut Tries,
        now: Time,
    ) -> (Reply, Option<String>) {
        if tries.are_used_up() {
            return (Reply::Wrong, None);
        }
        let mut guessers = self.guessers.borrow_mut();
        let is_slowed = guessers.get(guess.address, now).is_some_and(|it| now < it.slowed_until);
        if guess.is_right && !is_slowed && !tries.is_waiting() {
            return (Reply::Right, None);
        }
        let guesser = guessers.entry(guess.address, now);
        let mut note = None;
        let since = tries.waiting_since.get_or_insert_with(|| {
            let since = Rc::new(now);
            guesser.line.push(Rc::downgrade(&since));
            note = (!guess.is_right).then(|| guesser.count_wrong(guess.address, now)).flatten();
            since
        });
        let reply = guesser.reply(guess, since, now);
        match reply {
            Reply::WaitUntil(_) => return (reply, note),
            Reply::Right => {}
            Reply::Wrong => tries.wrong += 1,
            Reply::LineIsFull => tries.wrong = limits::PASSWORD_TRIES,
        }
        tries.stop_waiting();
        (reply, note)
    }
}

impl Guesser {
    fn count_wrong(&mut self, address: IpAddr, now: Time) -> Option<String> {
        self.slowed_until = now + limits::PASSWORD_SLOWED;
        self.wrong_tries += 1;
        let tries = counted(self.wrong_tries as usize, "wrong password");
        let is_round = self.wrong_tries == 10u64.pow(self.wrong_tries.ilog10());
        is_round.then(|| format!("{tries} from {address}, whose tries are answered slowly"))
    }

    fn reply(&mut self, guess: &PasswordTry, since: &Rc<Time>, now: Time) -> Reply {
        self.line.retain(|other| other.strong_count() > 0);
        let place = self.line.iter().position(|it| it.as_ptr() == Rc::as_ptr(since)).unwrap_or(0);
        let places =
            if guess.is_finished { PLACES_FOR_THE_FINISHED } else { limits::PASSWORDS_WAITING };
        let mut hasher = DefaultHasher::new();
        guess.word.hash(&mut hasher);
        let word = Some(hasher.finish());
        let mut due = **since + limits::PASSWORD_PENALTY;
        if self.last_wrong_word != word {
            due = due.max(self.next_answer);
        }
        if place >= places {
            Reply::LineIsFull
        } else if due > now {
            Reply::WaitUntil(due)
        } else if place > 0 {
            Reply::WaitUntil(now + LOOK_AGAIN)
        } else if guess.is_right {
            Reply::Right
        } else {
            (self.next_answer, self.last_wrong_word) = (now + limits::PASSWORD_PENALTY, word);
            Reply::Wrong
        }
    }
}
