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
