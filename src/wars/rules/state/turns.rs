//! Pace `turns`: whose turn it is, and what is left of it. At the other paces it is nobody's.

use std::collections::VecDeque;
use std::time::Duration;

use super::players::PlayerId;
use crate::base::{Time, earliest, seconds};

/// A restarted host begins with everyone away, so a saved turn waits this long for its player.
const SAVED_TURN_KEPT: Duration = seconds(10);

#[derive(Debug, Default)]
pub struct Turns {
    /// Everyone but the holder, the next first. A newcomer goes to the back, and so does whoever
    /// has had a turn or missed one.
    queue: VecDeque<PlayerId>,
    /// Whose turn it is. Once no actions are left, it is whose turn has just ended.
    holder: Option<PlayerId>,
    actions: u8,
    /// When the turn passes on. A turn never passes during a request, since the next player's
    /// `loc` could be mistaken for one of that request's results.
    due: Option<Time>,
    /// When the log says that the holder is keeping the others waiting.
    reminder: Option<Time>,
    /// The shots that the holder has fired in this turn.
    shots: u8,
}

impl Turns {
    /// The player who may act now.
    pub fn current(&self) -> Option<PlayerId> {
        if self.actions > 0 { self.holder } else { None }
    }

    pub fn add(&mut self, id: PlayerId) {
        self.queue.push_back(id);
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.queue.retain(|&other| other != id);
        if self.holder == Some(id) {
            self.holder = None;
        }
    }

    /// Everyone, in the order in which their next turns will come.
    pub fn order(&self) -> impl Iterator<Item = PlayerId> {
        self.queue.iter().copied().chain(self.holder)
    }

    /// Starts afresh with this order.
    pub fn set_order(&mut self, order: Vec<PlayerId>) {
        self.queue = order.into();
        self.holder = None;
    }

    pub fn holder(&self) -> Option<PlayerId> {
        self.holder
    }

    pub fn actions(&self) -> u8 {
        self.actions
    }

    pub fn due(&self) -> Option<Time> {
        self.due
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.due, self.reminder])
    }

    pub fn take_reminder(&mut self, now: Time) -> bool {
        self.reminder.take_if(|due| *due <= now).is_some()
    }

    pub fn begin(&mut self, id: PlayerId, actions: u8, end: Option<Time>, reminder: Option<Time>) {
        (self.holder, self.actions, self.due, self.reminder) = (Some(id), actions, end, reminder);
    }

    /// Says whether the turn goes on.
    pub fn spend_action(&mut self, now: Time) -> bool {
        if self.current().is_some() {
            self.actions -= 1;
            if self.actions == 0 {
                self.pass_at(now);
            }
        }
        self.current().is_some()
    }

    /// Gives the number of shots in this turn so far.
    pub fn count_shot(&mut self) -> u8 {
        self.shots = self.shots.saturating_add(1);
        self.shots
    }

    /// Ends the turn if it is this player's.
    pub fn end_turn_of(&mut self, id: PlayerId, now: Time) {
        if self.current() == Some(id) {
            self.pass_at(now);
        }
    }

    pub fn pass_at(&mut self, time: Time) {
        self.actions = 0;
        self.due = Some(time);
    }

    /// Ends the turn without passing it on.
    pub fn suspend(&mut self) {
        (self.actions, self.shots, self.due, self.reminder) = (0, 0, None, None);
    }

    /// Sends the holder to the back of the queue.
    pub fn retire_holder(&mut self) -> Option<PlayerId> {
        self.holder.take().inspect(|&last| self.queue.push_back(last))
    }

    /// Sends the first in the queue to the back, and gives them. If that is `next`, it takes them
    /// out of the queue instead, for [`Self::begin`].
    pub fn skip_towards(&mut self, next: PlayerId) -> Option<PlayerId> {
        self.queue.pop_front().filter(|&id| id != next).inspect(|&id| self.queue.push_back(id))
    }

    pub fn postpone(&mut self, delay: Duration) {
        for due in [&mut self.due, &mut self.reminder] {
            *due = due.map(|due| due + delay);
        }
    }

    /// A save lists the holder among the others. Those listed after the holder come next.
    pub fn resume(&mut self, now: Time) {
        if let Some(position) = self.queue.iter().position(|&id| Some(id) == self.holder) {
            self.queue.rotate_left(position);
            self.queue.pop_front();
        }
        self.due = self.current().map(|_| now + SAVED_TURN_KEPT);
    }
}
