//! How long a match waits for a move, which each mode decides.

use std::collections::BTreeSet;
use std::time::Duration;

use super::game::{Outcome, Rules};
use super::seats::Seats;
use crate::base::{Time, limits, seconds};
use crate::host::room::Room;
use crate::sense::options::SenseOptions;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::wire::protocol::Event as Shared;

/// With no clock chosen, only this much of a limit is counted down, so as not to hurry people.
const WARNING: Duration = seconds(30);
/// However many people share a terminal, they keep others waiting for no more clocks than this.
pub const MOST_CLOCKS: u32 = 3;

pub trait Clock {
    /// The picks or a turn have opened.
    fn start(&mut self, wait: &mut Wait);

    /// The time of [`Countdown::wake`] has come.
    fn wake(&mut self, wait: &mut Wait) -> Overdue;

    /// A player has picked, and others have yet to.
    fn picked(&mut self, _: PlayerId, _: &mut Wait) {}

    /// Someone has moved, left or lost their link.
    fn update(&mut self, _: &mut Wait) {}

    /// A player has come back on a new link.
    fn returned(&mut self, _: &mut Wait) {}

    /// A player has sent a request.
    fn heard_from(&mut self, _: PlayerId, _: &mut Wait) {}

    /// The host is about to make this move for a player.
    fn forcing(&mut self, _: PlayerId, _: Outcome, _: &mut Wait) {}

    /// What a player who comes back must be told again.
    fn reminders(&self, _: PlayerId, _: &dyn Rules) -> Vec<Event> {
        Vec::new()
    }
}

/// The players whose time is up.
#[derive(Default)]
pub struct Overdue {
    pub players: Vec<PlayerId>,
    /// They go back to the lobby. Otherwise the host moves for them.
    pub have_declined: bool,
}

#[derive(Default)]
pub struct Countdown {
    /// When the wait began.
    pub started: Time,
    /// When the host stops waiting.
    pub deadline: Option<Time>,
    /// When the clock is next woken.
    pub wake: Option<Time>,
    /// Those whom the first pick waits for. It waits only once.
    readers: BTreeSet<PlayerId>,
    has_waited_for_readers: bool,
}

impl Countdown {
    pub fn event(&self, options: &SenseOptions, now: Time) -> Option<Shared> {
        let end = self.deadline?;
        let is_shown = options.clock.is_some() || end - now <= WARNING;
        is_shown.then(|| Shared::Clock(end.seconds_from(now) as u32))
    }
}

/// What a [`Clock`] works on.
pub struct Wait<'a> {
    pub countdown: &'a mut Countdown,
    pub rules: &'a dyn Rules,
    pub seats: &'a mut Seats,
    pub options: SenseOptions,
    /// Until then, the seats of a save may still be on their way back.
    pub returning_until: Time,
    pub room: &'a mut Room,
}

impl Wait<'_> {
    /// Waits this long from now.
    pub fn set(&mut self, limit: Option<Duration>) {
        let now = self.room.now;
        self.countdown.deadline = limit.map(|limit| now + limit);
        self.countdown.wake = limit.map(|limit| now + limit.saturating_sub(WARNING));
        if self.options.clock.is_some() {
            self.show();
        }
    }

    /// Adds time for those who read the rules. Once they all have, the clock starts afresh.
    pub fn allow_for_reading(&mut self, player: PlayerId, is_reading: bool, clock: &mut dyn Clock) {
        let Countdown { readers, has_waited_for_readers, deadline, .. } = self.countdown;
        let Some(end) = deadline.filter(|_| !*has_waited_for_readers && !self.rules.has_begun())
        else {
            return;
        };
        if is_reading && readers.insert(player) && readers.len() == 1 {
            self.set(Some(end - self.room.now + limits::TIME_TO_READ));
            clock.update(self);
        } else if !is_reading && readers.remove(&player) && readers.is_empty() {
            *has_waited_for_readers = true;
            clock.start(self);
        }
    }

    /// Sends the time that is left, and wakes when it is up.
    pub fn show(&mut self) {
        if let Some(clock) = self.countdown.event(&self.options, self.room.now) {
            self.seats.send(format!("{clock}\n").as_bytes(), self.room);
            self.countdown.wake = self.countdown.deadline;
        }
    }
}
