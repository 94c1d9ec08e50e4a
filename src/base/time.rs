//! Time as a value. Only `os` reads a clock.

use std::ops::{Add, Sub};
use std::time::Duration;

/// A moment, counted from when the program started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    micros: u64,
}

impl Time {
    pub const START: Self = Self { micros: 0 };

    /// Whole seconds from `now` until this moment, rounded up as a countdown shows them.
    pub fn seconds_from(self, now: Self) -> u64 {
        self.micros.saturating_sub(now.micros).div_ceil(1_000_000)
    }

    /// When a countdown to this moment next shows another number.
    pub fn next_tick(self, now: Self) -> Option<Self> {
        let after_tick = self.seconds_from(now).checked_sub(1)?;
        Some(Self { micros: self.micros - after_tick * 1_000_000 })
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, later: Duration) -> Self {
        let later = u64::try_from(later.as_micros()).unwrap_or(u64::MAX);
        Self { micros: self.micros.saturating_add(later) }
    }
}

/// Zero if `earlier` is in fact later.
impl Sub for Time {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration::from_micros(self.micros.saturating_sub(earlier.micros))
    }
}

pub const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// The first of several deadlines, any of which may be unset.
pub fn earliest(deadlines: impl IntoIterator<Item = Option<Time>>) -> Option<Time> {
    deadlines.into_iter().flatten().min()
}

/// The time by which games go, which stands still while one is paused.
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
