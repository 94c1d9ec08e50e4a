//! The program's time, which stands still while the process is stopped.
//!
//! A host that was stopped has heard nobody, so no turn or kept seat should have run out meanwhile.
//! The system says that a process has been continued, but not when it was stopped. So all the time
//! since the last reading is left out, which errs on the side of whoever is being timed.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use crate::base::Time;

/// A wait that overruns by this much was frozen by a debugger or a container, with no signal.
const LONGEST_OVERRUN: Duration = Duration::from_secs(2);

pub struct Clock {
    time: Time,
    last_reading: Instant,
    /// The handler of SIGCONT sets it.
    pub was_stopped: Arc<AtomicBool>,
    /// True for a joiner, whose host's timers run on whatever happens here.
    pub counts_stops: bool,
}

impl Clock {
    pub fn new() -> Self {
        Self {
            time: Time::START,
            last_reading: Instant::now(),
            was_stopped: Arc::default(),
            counts_stops: false,
        }
    }

    pub fn now(&mut self) -> Time {
        let reading = Instant::now();
        if self.was_stopped.swap(false, SeqCst) && !self.counts_stops {
            // Not `reading`, since the stop may have come just after that was taken.
            self.last_reading = Instant::now();
        } else {
            self.time = self.time + (reading - self.last_reading);
            self.last_reading = reading;
        }
        self.time
    }

    /// To be called after a wait of at most `timeout`, which began at the last reading.
    pub fn check_wait(&mut self, timeout: Duration) {
        if self.last_reading.elapsed().saturating_sub(timeout) > LONGEST_OVERRUN {
            self.note_stop();
        }
    }

    /// Says that the process has been stopped since the last reading.
    pub fn note_stop(&mut self) {
        self.was_stopped.store(true, SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::seconds;

    /// The whole seconds that it counts of ten, of which the loop meant to wait `timeout`.
    fn counted(timeout: u64, is_signalled: bool, counts_stops: bool) -> u64 {
        let mut clock = Clock { counts_stops, ..Clock::new() };
        clock.last_reading -= seconds(10);
        clock.was_stopped.store(is_signalled, SeqCst);
        clock.check_wait(seconds(timeout));
        (clock.now() - Time::START).as_secs()
    }

    #[test]
    fn time_spent_stopped_or_frozen_counts_only_for_a_joiner() {
        assert!(counted(60, false, false) >= 10);
        assert_eq!(counted(60, true, false), 0);
        assert_eq!(counted(1, false, false), 0);
        assert!(counted(1, true, true) >= 10);
    }
}
