//! The keys that are down in flight, where the terminal reports their release.

use std::time::Duration;

use crate::base::{Time, seconds};
use crate::term::Key;

/// A release can be lost. The key that was pressed last repeats, so a keyboard that says nothing
/// for this long has been let go.
const LONGEST_SILENCE: Duration = seconds(2);
/// The other keys do not repeat. This is longer than a tank of fuel or a whole ship lasts.
const LONGEST_HOLD: Duration = seconds(8);

#[derive(Clone, Copy)]
pub struct KeyDown {
    pub key: Key,
    pub since: Time,
    reported: Time,
}

/// In the order in which they were pressed.
#[derive(Default)]
pub struct KeysDown {
    keys: Vec<KeyDown>,
    last_report: Time,
}

impl KeysDown {
    /// Says whether the key has only now gone down.
    pub fn press(&mut self, key: Key, now: Time) -> bool {
        self.keys = self.at(now).collect();
        self.last_report = now;
        let known = self.keys.iter_mut().find(|down| down.key == key);
        let is_new = known.map(|down| down.reported = now).is_none();
        self.keys.extend(is_new.then_some(KeyDown { key, since: now, reported: now }));
        is_new
    }

    pub fn release(&mut self, key: Key, now: Time) {
        self.keys = self.at(now).filter(|down| down.key != key).collect();
        self.last_report = now;
    }

    pub fn clear(&mut self) {
        self.keys.clear();
    }

    pub fn at(&self, now: Time) -> impl Iterator<Item = KeyDown> {
        let is_heard = now - self.last_report < LONGEST_SILENCE;
        self.keys.iter().copied().filter(move |down| is_heard && now - down.reported < LONGEST_HOLD)
    }
}
