//! Bounds on what one player can make others receive.
//!
//! Turning and shields take no time, and at pace `free` nothing does, so a script can give orders
//! as fast as its link carries them. Each player has one token bucket, of three seconds, which
//! keeps that from reaching anyone else:
//!
//! - Orders are shown one by one only while the last half second of it is left alone.
//! - Hits, treasure and turns have to be told one by one. When it is empty, orders wait.

use super::state::players::PlayerId;
use crate::base::{IdMap, Rate, Time, TokenBucket, millis};

/// The orders, broken links and returns that others see one by one. A person makes far fewer.
const SHOWN: Rate = Rate { burst: 100, interval: millis(25) };
/// The hits, treasures and turns of one player.
const MUST_TELL: Rate = Rate { burst: 300, interval: millis(10) };
/// New universes, each of which is a long event for everyone.
const ROUNDS: Rate = Rate { burst: 20, interval: millis(200) };

#[derive(Debug, Default)]
pub struct Throttle {
    /// A newcomer takes over the bucket of whoever had the id before, so joining anew does not
    /// refill it.
    players: IdMap<PlayerId, TokenBucket>,
    rounds: TokenBucket,
}

impl Throttle {
    fn bucket(&mut self, id: PlayerId) -> &mut TokenBucket {
        if self.players.get(id).is_none() {
            self.players.insert(id, TokenBucket::default());
        }
        &mut self.players[id]
    }

    /// Pays for showing an order. If it cannot, the error says when to show how the ship stands.
    pub fn spend_on_order(&mut self, id: PlayerId, now: Time) -> Result<(), Time> {
        self.bucket(id).spend(SHOWN, now).map_err(|until| until.min(now + SHOWN.interval))
    }

    /// Pays for events that have to be told. What goes beyond the bucket is owed.
    pub fn spend_on_events(&mut self, id: PlayerId, events: u32, now: Time) {
        for _ in 0..events {
            spend_when_possible(self.bucket(id), MUST_TELL, now);
        }
    }

    /// When this player may next give an order or begin a turn, if that is not now.
    pub fn retry_at(&self, id: PlayerId, now: Time) -> Option<Time> {
        Some(self.players.get(id)?.next_room(MUST_TELL)).filter(|&until| until > now)
    }

    /// When the next round may begin. That is now, unless rounds are ending in a rush.
    pub fn spend_on_round(&mut self, now: Time) -> Time {
        spend_when_possible(&mut self.rounds, ROUNDS, now)
    }
}

fn spend_when_possible(bucket: &mut TokenBucket, rate: Rate, now: Time) -> Time {
    let time = bucket.next_room(rate).max(now);
    let _ = bucket.spend(rate, time);
    time
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::slab::Id;

    #[test]
    fn showing_orders_never_makes_them_wait_and_leaves_room_for_fifty_hits() {
        let (mut throttle, id, now) = (Throttle::default(), PlayerId::from_index(0), Time::START);
        assert_eq!((0..1000).filter(|_| throttle.spend_on_order(id, now).is_ok()).count(), 100);
        throttle.spend_on_events(id, 49, now);
        assert_eq!(throttle.retry_at(id, now), None);
        throttle.spend_on_events(id, 1, now);
        assert_eq!(throttle.retry_at(id, now), Some(now + millis(10)));
    }

    #[test]
    fn a_ship_whose_hits_have_emptied_its_bucket_is_still_shown_forty_times_a_second() {
        let (mut throttle, id, now) = (Throttle::default(), PlayerId::from_index(0), Time::START);
        throttle.spend_on_events(id, 300, now);
        assert_eq!(throttle.spend_on_order(id, now), Err(now + millis(25)));
    }
}
