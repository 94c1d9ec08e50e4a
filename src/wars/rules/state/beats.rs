//! The beat, by which a mode does what takes time: a second, or at pace `turns` one turn of every
//! captain. It stops in a universe where nothing happens, so that the host can sleep.

use std::time::Duration;

use crate::base::{Time, seconds};

/// The beat goes on for so long after the last order, so that a mode can finish what it began.
const BEATS_AFTER_AN_ORDER: u32 = 40;

#[derive(Debug, Default)]
pub struct Beats {
    due: Option<Time>,
    beats_left: u32,
    /// The turns that have passed since the last beat.
    turns: usize,
}

impl Beats {
    pub fn due(&self) -> Option<Time> {
        self.due
    }

    pub fn keep_going(&mut self, now: Time) {
        self.beats_left = BEATS_AFTER_AN_ORDER;
        self.due.get_or_insert(now + seconds(1));
    }

    /// Says whether a beat is due, and if so arranges the next.
    pub fn take_due(&mut self, needs_no_orders: bool, now: Time) -> bool {
        let Some(due) = self.due.take_if(|due| *due <= now) else { return false };
        self.beats_left = self.beats_left.saturating_sub(1);
        if self.beats_left > 0 || needs_no_orders {
            // A host that has been suspended does not make up for the beats that it missed.
            let next = due + seconds(1);
            self.due = Some(if next > now { next } else { now + seconds(1) });
        }
        true
    }

    /// Counts a turn that was played or missed, and says whether that makes a beat.
    pub fn count_turn(&mut self, players: usize) -> bool {
        self.turns = if self.turns + 1 >= players { 0 } else { self.turns + 1 };
        self.turns == 0
    }

    pub fn postpone(&mut self, delay: Duration) {
        self.due = self.due.map(|due| due + delay);
    }
}
