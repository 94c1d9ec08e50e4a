//! Whose turn it is among the guests, and how often a screen that changes by itself is drawn.

use std::time::Duration;

use smart_default::SmartDefault;

use super::terminal::Terminal;
use crate::base::{Time, millis, seconds};

/// How many guests are shown the others' doings in one turn of the loop. A key that comes
/// meanwhile waits for no more than these.
const GUESTS_PER_TURN: usize = 4;
const SHORTEST_PAUSE: Duration = millis(16);
/// With a crowd the pause grows, so that all guests together get so many frames and no more.
const PAUSE_PER_GUEST: Duration = Duration::from_micros(1200);
/// A guest whose screen has been still for this long is no part of the crowd.
const STILL: Duration = seconds(1);

#[derive(SmartDefault)]
pub struct Schedule<Id> {
    /// The least time between two frames that a guest did not bring about.
    #[default(SHORTEST_PAUSE)]
    pub pause: Duration,
    /// The next turn begins after this guest.
    last_served: Option<Id>,
}

impl<Id: Copy + Ord> Schedule<Id> {
    /// Every guest who has typed, and the next few of the others who have anything due. It takes
    /// the guests in order, each with their deadline.
    pub fn next<'a>(
        &mut self,
        guests: impl Iterator<Item = (Id, &'a Terminal, Option<Time>)>,
        now: Time,
    ) -> Vec<Id> {
        let is_due = |due: Option<Time>| due.is_some_and(|due| due <= now);
        let (mut typists, mut others, mut crowd) = (Vec::new(), Vec::new(), 0);
        for (id, terminal, deadline) in guests {
            crowd += u32::from(now - terminal.last_frame < STILL);
            if is_due(terminal.input_deadline()) {
                typists.push(id);
            } else if is_due(deadline) {
                others.push(id);
            }
        }
        self.pause = SHORTEST_PAUSE.max(PAUSE_PER_GUEST * crowd);
        let had_their_turn = others.partition_point(|&id| Some(id) <= self.last_served);
        others.rotate_left(had_their_turn);
        others.truncate(GUESTS_PER_TURN);
        self.last_served = others.last().copied().or(self.last_served);
        typists.extend(others);
        typists
    }
}
