//! Noticing a host that has fallen silent although its link is still open.
//!
//! A host that is suspended, or cut off without a word, closes nothing, and the system's keepalive
//! can take minutes to notice. But a host echoes every request, so an overdue echo shows it.

use std::time::Duration;

use crate::base::{Time, seconds};

/// A request may have to wait for a weapon to cool, but never this long.
const OVERDUE: Duration = seconds(4);
/// After this long the link is dialled anew, in case only the link is at fault.
const HOPELESS: Duration = seconds(20);

#[derive(Default)]
pub struct Liveness {
    last_heard: Time,
    /// Since when an echo has been owed with nothing at all heard.
    owed_since: Option<Time>,
    pub is_silent: bool,
}

impl Liveness {
    pub fn note_heard(&mut self, now: Time) {
        *self = Self { last_heard: now, owed_since: None, is_silent: false };
    }

    pub fn advance(&mut self, is_echo_owed: bool, now: Time) {
        self.owed_since = is_echo_owed.then(|| self.owed_since.unwrap_or(now));
        self.is_silent = self.owed_since.is_some_and(|since| now - since >= OVERDUE);
    }

    pub fn is_hopeless(&self, now: Time) -> bool {
        self.owed_since.is_some_and(|since| now - since >= HOPELESS)
    }

    /// Whether it is so long since the host was heard that it is worth asking for an echo.
    pub fn is_in_doubt(&self, now: Time) -> bool {
        self.owed_since.is_none() && now - self.last_heard >= OVERDUE
    }

    pub fn deadline(&self) -> Option<Time> {
        Some(self.owed_since? + if self.is_silent { HOPELESS } else { OVERDUE })
    }
}
