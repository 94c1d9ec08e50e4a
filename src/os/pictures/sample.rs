//! Which pictures to take from a source that has too many for a set.

use crate::base::limits;

/// A little more than the default set has. A set near the limit is no fun to search by eye.
const SIZE: usize = 64;

/// All of `total` pictures if a set can hold them, or else some that are evenly spaced.
#[derive(Clone, Copy)]
pub struct Sample {
    pub total: usize,
}

impl Sample {
    pub fn size(self) -> usize {
        if self.total > limits::PICTURES { SIZE } else { self.total }
    }

    /// Whether it has the picture at `index`, which counts from 0.
    pub fn has(self, index: usize) -> bool {
        (index as u64 * self.size() as u64) % (self.total as u64) < self.size() as u64
    }
}
