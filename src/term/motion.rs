//! A short stretch of motion, after which the screen is still.

use std::time::Duration;

use crate::base::{Time, millis};

const FRAME: Duration = millis(25);

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    start: Time,
    length: Duration,
}

impl Motion {
    pub fn new(start: Time, length: Duration) -> Self {
        Self { start, length }
    }

    pub fn end(self) -> Time {
        self.start + self.length
    }

    /// From 0 at the start to 1 at the end. It changes only from frame to frame.
    pub fn progress(self, now: Time) -> f64 {
        if now >= self.end() {
            1.0
        } else {
            (FRAME * self.frame(now)).div_duration_f64(self.length)
        }
    }

    pub fn next_frame(self, now: Time) -> Option<Time> {
        (now < self.end()).then(|| (self.start + FRAME * (self.frame(now) + 1)).min(self.end()))
    }

    fn frame(self, now: Time) -> u32 {
        ((now - self.start).min(self.length).as_millis() / FRAME.as_millis()) as u32
    }
}
