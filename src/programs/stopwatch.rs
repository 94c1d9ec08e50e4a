//! The time by which games go, which stands still while one is paused.

use std::time::Duration;

use crate::base::Time;

#[derive(Default)]
pub struct Stopwatch {
    /// The time spent in pauses that have ended.
    lost: Duration,
    stopped_at: Option<Time>,
}

impl Stopwatch {
    pub fn read(&self, now: Time) -> Time {
        Time::START + (self.stopped_at.unwrap_or(now) - (Time::START + self.lost))
    }

    /// When it will read `reading`, unless it is stopped.
    pub fn when(&self, reading: Time) -> Option<Time> {
        self.stopped_at.is_none().then_some(reading + self.lost)
    }

    pub fn set_stopped(&mut self, is_stopped: bool, now: Time) {
        if is_stopped {
            self.stopped_at.get_or_insert(now);
        } else if let Some(since) = self.stopped_at.take() {
            self.lost += now - since;
        }
    }
}
