//! Whether a group has its seats, and what it does when a link fails: try again, ask, or give up.

use std::time::Duration;

use super::connection::Trouble;
use super::person::Person;
use crate::base::{PersonId, Time, seconds, sentence};
use crate::client::seat::Failure;
use crate::ui::command::Purpose;
use crate::ui::questions::confirm_new_key;
use crate::ui::{Command, Preference};
use crate::wire::{CloseReason, JoinRefusal};

/// How long a lost host is dialled. A seat is kept for less, but a host that is restarted from its
/// save keeps every seat for the full time again.
const PATIENCE: Duration = seconds(600);

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    /// The people have never all had a seat.
    Arriving,
    Seated,
    /// They had seats, and at least one of them is on the way back.
    Returning {
        since: Time,
        cause: &'static str,
    },
}

pub struct Status {
    pub address: String,
    presence: Presence,
    /// The person who is being asked something. Only one is asked at a time.
    pub asked: Option<PersonId>,
    /// What the people have to be told, or asked.
    pub command: Option<Command>,
    /// A model or the banner has changed.
    pub has_news: bool,
}

/// Whether the seat on the person's ticket is gone for good.
fn ends_seat(failure: &Failure) -> bool {
    match failure {
        Failure::NotSeated(why) => *why != JoinRefusal::PasswordNeeded,
        Failure::Closed(None | Some(CloseReason::Stopped | CloseReason::Removed)) => true,
        Failure::Closed(Some(CloseReason::Paused | CloseReason::Replaced)) => false,
        Failure::TurnedAway(_) | Failure::UnknownKey(_) | Failure::Garbled => false,
    }
}

impl Status {
    pub fn new(address: &str) -> Self {
        let (address, presence) = (address.into(), Presence::Arriving);
        Self { address, presence, asked: None, command: None, has_news: false }
    }

    pub fn is_seated(&self) -> bool {
        self.presence == Presence::Seated
    }

    pub fn set_seated(&mut self) {
        if self.presence == Presence::Arriving {
            self.command.get_or_insert(Command::Prefer(Preference::Host(self.address.clone())));
        }
        self.presence = Presence::Seated;
        self.has_news = true;
    }

    pub fn banner(&self, is_host_silent: bool) -> Option<String> {
        match self.presence {
            Presence::Arriving => Some(format!("Joining {}…", self.address)),
            Presence::Seated if is_host_silent => {
                Some("The host is silent. Waiting for it… Esc leaves.".into())
            }
            Presence::Seated => None,
            Presence::Returning { cause, .. } => {
                Some(format!("{cause}. Trying again… Esc leaves."))
            }
        }
    }

    pub fn handle(&mut self, trouble: Trouble, id: PersonId, person: &mut Person, now: Time) {
        if person.connection.client.is_series_over() {
            // The standings stay on screen, and there is nothing to go back to.
            person.remove_ticket();
            return person.connection.put_on_hold();
        }
        let failure = match trouble {
            Trouble::Lost(why) => return self.try_again(person, &why, now),
            Trouble::Failed(failure) => failure,
        };
        if ends_seat(&failure) {
            person.remove_ticket();
        }
        match failure {
            Failure::NotSeated(JoinRefusal::PasswordNeeded) => {
                let has_tried = person.connection.client.password.is_some();
                let why = if has_tried {
                    "That password is wrong."
                } else {
                    "This host needs its password."
                };
                self.ask(id, Command::Prompt(Purpose::Password(why.into())));
            }
            Failure::NotSeated(why @ JoinRefusal::HostFull) => {
                self.try_again(person, &why.to_string(), now);
            }
            Failure::NotSeated(why @ JoinRefusal::Removed) => self.fail(why.to_string()),
            Failure::NotSeated(why) => {
                self.ask(id, Command::Prompt(Purpose::Name(sentence(&why.to_string()))))
            }
            Failure::UnknownKey(key) => {
                let was_seated = self.presence != Presence::Arriving;
                self.ask(id, Command::open(confirm_new_key(&self.address, key, was_seated)));
            }
            Failure::TurnedAway(why) => self.try_again(person, &why, now),
            Failure::Closed(None) => self.command = Some(Command::Leave),
            Failure::Closed(Some(CloseReason::Paused)) => {
                if self.presence != Presence::Arriving {
                    self.begin_returning("The host has stopped, with the game saved", now);
                }
                self.try_again(person, "it has stopped", now);
            }
            Failure::Closed(Some(CloseReason::Stopped)) => self.fail("the host has ended the game"),
            Failure::Closed(Some(CloseReason::Removed)) => {
                self.fail("the host has removed you from the game");
            }
            Failure::Closed(Some(CloseReason::Replaced)) => {
                self.fail("your seat was taken back from another terminal");
            }
            Failure::Garbled => self.fail(format!(
                "what answers at {} is not a parlor host; check the address and port",
                self.address
            )),
        }
    }

    /// Anyone else who is refused meanwhile waits on hold, and tries again after the answer.
    fn ask(&mut self, person: PersonId, question: Command) {
        if self.asked.is_none() {
            self.asked = Some(person);
            self.command = Some(question);
        }
    }

    /// Only a host that has once given seats is worth waiting for.
    fn try_again(&mut self, person: &mut Person, why: &str, now: Time) {
        person.connection.redial_soon(now);
        let address = &self.address;
        match self.presence {
            Presence::Arriving => self.fail(format!("cannot join {address}: {why}")),
            Presence::Seated => self.begin_returning("The link to the host is lost", now),
            Presence::Returning { since, .. } if now - since >= PATIENCE => {
                self.fail(format!("the host at {address} has not come back in ten minutes: {why}"));
            }
            Presence::Returning { .. } => {}
        }
    }

    pub fn begin_returning(&mut self, cause: &'static str, now: Time) {
        self.presence = Presence::Returning { since: now, cause };
        self.has_news = true;
    }

    pub fn fail(&mut self, why: impl Into<String>) {
        self.command.get_or_insert(Command::Fail(why.into()));
    }
}
