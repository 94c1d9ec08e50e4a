//! Telling a held key from one that is tapped.
//!
//! Most terminals report no release of a key. They report a held key as one press, a delay, and then
//! quick repeats, until that key is let go or any other key is pressed.

use std::ops::RangeInclusive;
use std::time::Duration;

use smart_default::SmartDefault;

use crate::base::{Time, millis};

/// Keyboards repeat faster than this, and people tap more slowly.
const QUICK: Duration = millis(95);
/// The delay before a key begins to repeat, as systems set it.
const FIRST_DELAY: RangeInclusive<Duration> = millis(180)..=millis(800);
/// A key that has not repeated for this long has been let go. It allows for an uneven link.
const LET_GO: Duration = millis(150);
/// So many quick presses after such a delay are a held key.
const HELD_AFTER_A_DELAY: u32 = 3;
/// Without the delay it takes more, since a slow link can deliver a few taps at once.
const HELD_IN_ANY_CASE: u32 = 6;

/// Presses of one key in quick succession.
#[derive(Clone, Copy)]
struct Run<K> {
    key: K,
    last_press: Time,
    /// How many more presses would show that the key is held.
    presses_to_go: u32,
    /// The last press came sooner after the one before than a person taps.
    is_quick: bool,
}

#[derive(SmartDefault)]
pub struct Repeats<K> {
    run: Option<Run<K>>,
}

impl<K: Copy + PartialEq> Repeats<K> {
    pub fn note(&mut self, key: K, now: Time) {
        let presses_to_go = match self.run {
            _ if self.held(now) == Some(key) => 0,
            Some(run) if run.key == key && now - run.last_press <= QUICK => run.presses_to_go - 1,
            Some(run) if run.key == key && FIRST_DELAY.contains(&(now - run.last_press)) => {
                HELD_AFTER_A_DELAY - 1
            }
            _ => HELD_IN_ANY_CASE - 1,
        };
        let is_quick = self.run.is_some_and(|run| run.key == key && now - run.last_press <= QUICK);
        self.run = Some(Run { key, last_press: now, presses_to_go, is_quick });
    }

    /// Whether the last press looked like a repeat, although the key may not yet count as held.
    pub fn was_quick(&self) -> bool {
        self.run.is_some_and(|run| run.is_quick || run.presses_to_go == 0)
    }

    /// When it will be clear that the last press was a tap, since no repeat has followed it.
    pub fn tap_is_certain_at(&self) -> Option<Time> {
        self.run.map(|run| run.last_press + QUICK)
    }

    /// The key that is being held down, if any is.
    pub fn held(&self, now: Time) -> Option<K> {
        let run = self.run?;
        (run.presses_to_go == 0 && now - run.last_press <= LET_GO).then_some(run.key)
    }
}
