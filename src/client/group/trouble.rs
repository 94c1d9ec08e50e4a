//! What a joiner does when a person's link fails: try again, ask, or give up.

use std::time::Duration;

use super::connection::Trouble;
use super::{ClientGroup, Presence, Report};
use crate::base::person::PersonId;
use crate::base::time::{Time, seconds};
use crate::client::Failure;
use crate::wire::protocol::{CloseReason, JoinRefusal};

/// How long a lost host is dialled. A seat is kept for less, but a host that is restarted from its
/// save keeps every seat for the full time again.
const PATIENCE: Duration = seconds(600);

/// Whether the seat on the person's ticket is gone for good.
fn ends_seat(failure: &Failure) -> bool {
    match failure {
        Failure::NotSeated(why) => *why != JoinRefusal::PasswordNeeded,
        Failure::Closed(None | Some(CloseReason::Stopped | CloseReason::Removed)) => true,
        Failure::Closed(Some(CloseReason::Paused | CloseReason::Replaced)) => false,
        Failure::TurnedAway(_) | Failure::UnknownKey(_) | Failure::Garbled => false,
    }
}

impl ClientGroup {
    pub(super) fn deal_with(&mut self, trouble: Trouble, person: PersonId, now: Time) {
        if self.client(person).is_series_over() {
            // The standings stay on screen, and there is nothing to go back to.
            self.people[person].tear_up_ticket();
            return self.people[person].connection.put_on_hold();
        }
        let failure = match trouble {
            Trouble::Lost(why) => return self.try_again(person, &why, now),
            Trouble::Failed(failure) => failure,
        };
        if ends_seat(&failure) {
            self.people[person].tear_up_ticket();
        }
        match failure {
            Failure::NotSeated(JoinRefusal::PasswordNeeded) => {
                let has_tried = self.client(person).password.is_some();
                self.ask(person, Report::NeedsPassword { has_tried });
            }
            Failure::NotSeated(why @ JoinRefusal::HostFull) => {
                self.try_again(person, &why.to_string(), now);
            }
            Failure::NotSeated(why @ JoinRefusal::Removed) => self.fail(why.to_string()),
            Failure::NotSeated(why) => self.ask(person, Report::NeedsAnotherName(why)),
            Failure::UnknownKey(key) => {
                let (address, was_seated) =
                    (self.address.clone(), self.presence != Presence::Arriving);
                self.ask(person, Report::KeyHasChanged { address, key, was_seated });
            }
            Failure::TurnedAway(why) => self.try_again(person, &why, now),
            Failure::Closed(None) => self.report = Some(Report::Left),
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
    fn ask(&mut self, person: PersonId, question: Report) {
        if self.asked.is_none() {
            self.asked = Some(person);
            self.report = Some(question);
        }
    }

    /// Only a host that has once given seats is worth waiting for.
    fn try_again(&mut self, person: PersonId, why: &str, now: Time) {
        self.people[person].connection.redial_soon(now);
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

    fn begin_returning(&mut self, cause: &'static str, now: Time) {
        self.presence = Presence::Returning { since: now, cause };
        self.has_news = true;
    }

    pub(super) fn fail(&mut self, why: impl Into<String>) {
        self.report.get_or_insert(Report::Failed(why.into()));
    }
}
