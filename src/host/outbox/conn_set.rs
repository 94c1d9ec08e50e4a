//! A set of connections, at one bit each.

use fixedbitset::FixedBitSet;

use crate::base::slab::Id;
use crate::host::ids::ConnId;

#[derive(Clone, Debug, Default)]
pub struct ConnSet(FixedBitSet);

impl ConnSet {
    pub fn insert(&mut self, conn: ConnId) {
        self.0.grow_and_insert(conn.index());
    }

    pub fn remove(&mut self, conn: ConnId) {
        if self.contains(conn) {
            self.0.remove(conn.index());
        }
    }

    pub fn contains(&self, conn: ConnId) -> bool {
        self.0.contains(conn.index())
    }

    /// The connections that are in this set and not in `other`.
    pub fn without(&self, other: &Self) -> Vec<ConnId> {
        let mut rest = self.0.clone();
        rest.difference_with(&other.0);
        rest.ones().map(ConnId::from_index).collect()
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
