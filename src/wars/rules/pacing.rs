//! Bounds on what one player can make others receive.
//!
//! Turning and shields take no time, and at pace `free` nothing does, so a script can give orders
//! as fast as its link carries them. Two token buckets keep that from reaching anyone else:
//!
//! - Beyond [`SHOWN`], a ship's news is *held*. Its own player is still answered at once, and the
//!   others are told only how the ship stands, many times a second.
//! - Hits, treasure and turns have to be told one by one. Beyond [`MUST_TELL`], orders wait.
//!
//! The token buckets belong to the player and not to the link, so `back` refreshes neither.

use super::WarsReferee;
use super::players::PlayerId;
use crate::base::choices::Pace;
use crate::base::time::{Time, millis, seconds};
use crate::base::timers::Timers;
use crate::base::token_bucket::{Rate, TokenBucket};
use crate::host::room::Room;

/// The orders, broken links and returns that others see one by one. A person makes far fewer.
const SHOWN: Rate = Rate { burst: 100, interval: millis(25) };
/// The hits, treasures and turns of one player.
const MUST_TELL: Rate = Rate { burst: 300, interval: millis(10) };
/// The newcomers who start with full token buckets. Otherwise joining anew would refresh them.
const NEWCOMERS: Rate = Rate { burst: 32, interval: seconds(1) };
/// New universes, each of which is a long event for everyone.
const ROUNDS: Rate = Rate { burst: 20, interval: millis(200) };

/// What is left of one player's token buckets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buckets {
    shown: TokenBucket,
    must_tell: TokenBucket,
}

#[derive(Debug, Default)]
pub struct Pacing {
    /// When the others are next told of each ship whose news is held.
    held: Timers<PlayerId>,
    newcomers: TokenBucket,
    rounds: TokenBucket,
}

impl Pacing {
    pub fn is_held(&self, id: PlayerId) -> bool {
        self.held.due(id).is_some()
    }

    pub fn due(&self) -> Option<Time> {
        self.held.next()
    }
}

impl WarsReferee {
    /// Bots are the host's own, and are never slowed or hidden.
    fn is_paced(&self, id: PlayerId) -> bool {
        !self.players[id].name.is_bot()
    }

    /// Whether anyone but this player gets live events.
    fn has_onlookers(&self, id: PlayerId) -> bool {
        let own = self.players[id].seat.is_some_and(|seat| self.viewers.contains(seat));
        self.viewers.len() > usize::from(own)
    }

    pub(super) fn pace_newcomer(&mut self, id: PlayerId, room: &Room) {
        if self.has_onlookers(id) && self.pacing.newcomers.spend(NEWCOMERS, room.now).is_err() {
            self.players[id].buckets = Buckets {
                shown: TokenBucket::used_up(SHOWN, room.now),
                must_tell: TokenBucket::used_up(MUST_TELL, room.now),
            };
        }
    }

    /// Call this before a player does something that others may see. If the player has been doing
    /// too much, the ship's news is held from here on.
    pub(super) fn pace_news(&mut self, id: PlayerId, room: &Room) {
        if self.has_onlookers(id)
            && self.is_paced(id)
            && !self.pacing.is_held(id)
            && let Err(until) = self.players[id].buckets.shown.spend(SHOWN, room.now)
        {
            self.pacing.held.set(id, until);
        }
    }

    /// Whether the others are spared this ship's missed shots, jumps and mishaps. At the paces
    /// where those take time or actions they are few, and a flood must not hide them.
    pub(super) fn are_flashes_hidden(&self, id: PlayerId) -> bool {
        self.pace == Pace::Free && self.pacing.is_held(id)
    }

    pub(super) fn advance_held_news(&mut self, room: &mut Room) {
        while let Some(id) = self.pacing.held.pop_due(room.now) {
            // The timer was set for the moment when this succeeds.
            let _ = self.players[id].buckets.shown.spend(SHOWN, room.now);
            self.catch_up(id, room);
        }
    }

    /// Tells the others at once how the ship stands, if its news is held.
    pub(super) fn release_news(&mut self, id: PlayerId, room: &mut Room) {
        if self.pacing.is_held(id) {
            self.pacing.held.cancel(id);
            self.catch_up(id, room);
        }
    }

    /// For a player who is leaving. What was held back is never told.
    pub(super) fn discard_held_news(&mut self, id: PlayerId) {
        self.pacing.held.cancel(id);
    }

    fn catch_up(&mut self, id: PlayerId, room: &mut Room) {
        self.show_ship(id, room);
        self.show_hull(id, room);
        self.show_gauges(id, room);
        self.show_user(id, room);
        self.assign_idle_spectators(room);
    }

    /// When this player may next give an order or begin a turn, if that is not now.
    pub(super) fn must_wait_until(&self, id: PlayerId, room: &Room) -> Option<Time> {
        let until = self.players[id].buckets.must_tell.next_room(MUST_TELL);
        (until > room.now).then_some(until)
    }

    /// Counts a hit, of which even a classic client is told.
    pub(super) fn count_hit(&mut self, by: PlayerId, room: &Room) {
        if self.is_paced(by) {
            // It has happened, whether or not there was room. The next order waits.
            let _ = self.players[by].buckets.must_tell.spend(MUST_TELL, room.now);
        }
    }

    /// Counts a treasure or a turn, of which only those who get live events are told.
    pub(super) fn count_live_event(&mut self, id: PlayerId, room: &Room) {
        if self.has_onlookers(id) {
            self.count_hit(id, room);
        }
    }

    /// Counts several live events at once. What goes beyond the token bucket is owed.
    pub(super) fn count_many_events(&mut self, id: PlayerId, events: usize, room: &Room) {
        if !self.has_onlookers(id) || !self.is_paced(id) {
            return;
        }
        for _ in 0..events {
            let until = self.players[id].buckets.must_tell.next_room(MUST_TELL);
            let _ = self.players[id].buckets.must_tell.spend(MUST_TELL, until.max(room.now));
        }
    }

    /// When the next round begins at pace `free`. That is now, unless rounds are ending in a rush.
    pub(super) fn pace_round(&mut self, room: &Room) -> Time {
        if !room.has_audience() {
            return room.now;
        }
        let start = self.pacing.rounds.next_room(ROUNDS).max(room.now);
        let _ = self.pacing.rounds.spend(ROUNDS, start);
        start
    }
}
