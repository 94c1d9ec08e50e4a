//! The beat, by which hoards come and beacons score: a second, or at pace `turns` one turn of
//! every captain. It stops in a universe where nothing happens, so that the host can sleep.

use super::WarsReferee;
use super::mode::Contest;
use super::players::PlayerId;
use crate::base::choices::Pace;
use crate::base::time::{Time, seconds};
use crate::host::room::Room;
use crate::wars::report::Wait;

/// The beat goes on for so long after the last order. That sees a hoard to its end.
const BEATS_AFTER_AN_ORDER: u32 = 40;

/// About as many treasures come or go in a beat at pace `turns`.
const EVENTS_A_BEAT: usize = 5;

#[derive(Debug, Default)]
pub struct Beats {
    pub due: Option<Time>,
    beats_left: u32,
    /// The turns that have passed since the last beat.
    turns: usize,
}

impl WarsReferee {
    pub(super) fn keep_beating(&mut self, room: &Room) {
        if self.pace == Pace::Live && self.round.is_playing() {
            self.beats.beats_left = BEATS_AFTER_AN_ORDER;
            self.beats.due.get_or_insert(room.now + seconds(1));
        }
    }

    pub(super) fn advance_beats(&mut self, room: &mut Room) {
        let Some(due) = self.beats.due.take_if(|due| *due <= room.now) else { return };
        self.beats.beats_left = self.beats.beats_left.saturating_sub(1);
        // Holding beacons is play too, although it takes no orders.
        let is_held = self.contest.conquest().is_some() && room.has_people();
        if self.beats.beats_left > 0 || is_held {
            // A host that has been suspended does not make up for the beats that it missed.
            let next = due + seconds(1);
            self.beats.due = Some(if next > room.now { next } else { room.now + seconds(1) });
        }
        self.beat(room);
    }

    /// Counts a turn that was played or missed. The news of a beat is charged to `cause`, who
    /// could otherwise flood the others by ending turns.
    pub(super) fn count_turn(&mut self, cause: PlayerId, room: &mut Room) {
        // Hoards are for meeting others, and a script that is alone is not to be slowed for them.
        if self.contest.race().is_some() && self.players.len() == 1 {
            return;
        }
        self.beats.turns += 1;
        if self.beats.turns >= self.players.len() {
            self.beats.turns = 0;
            self.count_many_events(cause, EVENTS_A_BEAT, room);
            self.beat(room);
        }
    }

    fn beat(&mut self, room: &mut Room) {
        if !self.round.is_playing() {
            return;
        }
        match self.contest {
            Contest::Race(_) => self.advance_hoard(room),
            Contest::Conquest(_) => self.pay_for_beacons(room),
        }
        self.mark_unsaved(room);
    }

    /// The wait until so many beats have passed.
    pub(super) fn wait_of(&self, beats: u32, room: &Room) -> Wait {
        if self.pace == Pace::Turns {
            return Wait::Turns(beats);
        }
        let next = self.beats.due.map_or(seconds(1), |due| due - self.play_time(room));
        Wait::Time(next + seconds(beats.saturating_sub(1).into()))
    }
}
