//! Limits on how often something may be done.

use std::time::Duration;

use super::time::Time;

/// So many at once, and after those one in each interval.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// A token bucket, which starts full. Of two token buckets, the greater is the more used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TokenBucket {
    /// When the bucket will be full again.
    full_at: Time,
}

impl TokenBucket {
    /// One that starts with nothing left.
    pub fn used_up(rate: Rate, now: Time) -> Self {
        Self { full_at: now + rate.interval * rate.burst }
    }

    /// The earliest time at which [`Self::spend`] succeeds.
    pub fn next_room(&self, rate: Rate) -> Time {
        let in_hand = rate.interval * rate.burst.saturating_sub(1);
        Time::START + (self.full_at - Time::START).saturating_sub(in_hand)
    }

    /// Uses up one. If none is left, nothing changes, and the error says when there will be one.
    pub fn spend(&mut self, rate: Rate, now: Time) -> Result<(), Time> {
        let next_room = self.next_room(rate);
        if next_room > now {
            return Err(next_room);
        }
        self.full_at = self.full_at.max(now) + rate.interval;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::time::seconds;

    const RATE: Rate = Rate { burst: 3, interval: seconds(2) };

    #[test]
    fn a_burst_passes_and_then_one_in_each_interval_however_long_the_rest_was() {
        let mut bucket = TokenBucket::default();
        for now in [Time::START, Time::START + seconds(1000)] {
            for _ in 0..RATE.burst {
                assert_eq!(bucket.spend(RATE, now), Ok(()));
            }
            let later = now + RATE.interval;
            assert_eq!(bucket.spend(RATE, now), Err(later));
            assert_eq!(bucket.spend(RATE, later), Ok(()));
            assert_eq!(bucket.spend(RATE, later), Err(later + RATE.interval));
        }
    }
}
