//! The token buckets of a seat and of an address. Joining again does not refill them.

use std::net::IpAddr;

use crate::base::{ByAddress, Rate, Time, TokenBucket, limits};

/// What a seat may do only so often, since it takes up other people's attention.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// Chat, `rsvp` and `name`.
    Talk,
    /// Starting a game.
    Starts,
    /// Starting a game that someone leaves before play begins.
    FailedStarts,
    /// Being invited to a game, and leaving it before play begins.
    Declines,
}

impl Limit {
    const fn rate(self) -> Rate {
        match self {
            Self::Talk => limits::CHAT,
            Self::Starts => limits::GAMES_STARTED,
            Self::FailedStarts => limits::FAILED_STARTS,
            Self::Declines => limits::GAMES_DECLINED,
        }
    }
}

/// One token bucket for each [`Limit`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Buckets([TokenBucket; 4]);

impl Buckets {
    /// The earliest time at which [`Self::spend`] succeeds.
    pub fn next_token(&self, limit: Limit) -> Time {
        self.0[limit as usize].next_room(limit.rate())
    }

    pub fn spend(&mut self, limit: Limit, now: Time) -> Result<(), Time> {
        self.0[limit as usize].spend(limit.rate(), now)
    }

    pub fn empty(&mut self, limit: Limit, now: Time) {
        self.0[limit as usize] = TokenBucket::used_up(limit.rate(), now);
    }
}

#[derive(Debug, Default)]
struct Record {
    brief_visits: TokenBucket,
    /// The emptiest buckets of the seats that the address has left.
    seat: Buckets,
}

#[derive(Debug, Default)]
pub struct AddressBuckets(ByAddress<Record>);

impl AddressBuckets {
    pub fn count_brief_visit(&mut self, address: IpAddr, now: Time) {
        // An address that has no token left runs up no debt, since others may share it.
        let _ = self.0.entry(address, now).brief_visits.spend(limits::BRIEF_VISITS, now);
    }

    pub fn is_out_of_visits(&self, address: IpAddr, now: Time) -> bool {
        let record = self.0.get(address, now);
        record.is_some_and(|record| record.brief_visits.next_room(limits::BRIEF_VISITS) > now)
    }

    /// Takes the buckets of a seat that the address has left.
    pub fn remember(&mut self, address: IpAddr, left: Buckets, now: Time) {
        for (kept, left) in self.0.entry(address, now).seat.0.iter_mut().zip(left.0) {
            *kept = left.max(*kept);
        }
    }

    pub fn for_new_seat(&self, address: IpAddr, now: Time) -> Buckets {
        self.0.get(address, now).map(|record| record.seat).unwrap_or_default()
    }
}
