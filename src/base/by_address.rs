//! What a server remembers of an address, which outlasts any one connection from it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use super::time::{Time, seconds};

/// This is longer than any wait or limit that is remembered here.
const MEMORY: Duration = seconds(120);
const FEWEST_TO_SWEEP: usize = 64;

/// A record for each address that has been heard from lately.
#[derive(Debug, Default)]
pub struct ByAddress<T> {
    /// Each with when it is forgotten.
    records: HashMap<IpAddr, (T, Time)>,
    sweep_at: usize,
}

impl<T: Default> ByAddress<T> {
    pub fn get(&self, address: IpAddr, now: Time) -> Option<&T> {
        let (record, expiry) = self.records.get(&address)?;
        if now < *expiry { Some(record) } else { None }
    }

    /// The address's record, which is made if need be, and is remembered from `now`.
    pub fn entry(&mut self, address: IpAddr, now: Time) -> &mut T {
        if self.records.len() >= self.sweep_at {
            self.records.retain(|_, (_, expiry)| now < *expiry);
            self.sweep_at = FEWEST_TO_SWEEP.max(2 * self.records.len());
        }
        let (record, expiry) = self.records.entry(address).or_default();
        if *expiry <= now {
            *record = T::default();
        }
        *expiry = now + MEMORY;
        record
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_line_of_addresses_takes_bounded_memory() {
        let mut seen = ByAddress::<u8>::default();
        for second in 0..10_000u32 {
            *seen.entry(second.to_be_bytes().into(), Time::START + seconds(second.into())) += 1;
            assert!(seen.records.len() <= 2 * MEMORY.as_secs() as usize);
        }
    }
}
