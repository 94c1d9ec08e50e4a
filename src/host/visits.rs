//! Coming and going again must gain a peer nothing, and must not flood those who stay.

use std::net::IpAddr;

use super::addresses::ByAddress;
use crate::base::limits;
use crate::base::time::Time;
use crate::base::token_bucket::{Backoff, TokenBucket};

/// How much a seat has lately asked of other people's attention.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buckets {
    pub chat: TokenBucket,
    /// The wait before it may invite others to a game, since they declined the last.
    pub inviting: Backoff,
}

#[derive(Debug, Default)]
struct Visitor {
    brief_visits: TokenBucket,
    /// The most used token buckets of the seats that this address has left.
    left_behind: Buckets,
}

#[derive(Debug, Default)]
pub struct Visits(ByAddress<Visitor>);

impl Visits {
    pub fn note_brief_visit(&mut self, address: IpAddr, now: Time) {
        // An address that has none left runs up no debt, since others may share it.
        let _ = self.0.entry(address, now).brief_visits.spend(limits::BRIEF_VISITS, now);
    }

    /// Whether the address has made all the brief visits that it may for the moment.
    pub fn is_restless(&self, address: IpAddr, now: Time) -> bool {
        let visitor = self.0.get(address, now);
        visitor.is_some_and(|visitor| visitor.brief_visits.next_room(limits::BRIEF_VISITS) > now)
    }

    pub fn leave_behind(&mut self, address: IpAddr, buckets: Buckets, now: Time) {
        let kept = &mut self.0.entry(address, now).left_behind;
        kept.chat = kept.chat.max(buckets.chat);
        kept.inviting = kept.inviting.max(buckets.inviting);
    }

    /// A new seat starts where the address's last seats left off.
    pub fn buckets_for(&self, address: IpAddr, now: Time) -> Buckets {
        self.0.get(address, now).map(|visitor| visitor.left_behind).unwrap_or_default()
    }
}
