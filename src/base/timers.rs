//! Deadlines, at most one for each id.

use std::collections::BTreeSet;

use smart_default::SmartDefault;

use super::slab::{Id, IdMap};
use super::time::Time;

#[derive(Debug, SmartDefault)]
pub struct Timers<K> {
    by_id: IdMap<K, Time>,
    by_time: BTreeSet<(Time, K)>,
}

impl<K: Id + Ord> Timers<K> {
    pub fn set(&mut self, id: K, due: Time) {
        self.cancel(id);
        self.by_id.insert(id, due);
        self.by_time.insert((due, id));
    }

    pub fn cancel(&mut self, id: K) {
        if let Some(due) = self.by_id.remove(id) {
            self.by_time.remove(&(due, id));
        }
    }

    pub fn due(&self, id: K) -> Option<Time> {
        self.by_id.get(id).copied()
    }

    pub fn next(&self) -> Option<Time> {
        self.by_time.first().map(|&(due, _)| due)
    }

    /// Removes the earliest deadline, if it has come, and returns its id.
    pub fn pop_due(&mut self, now: Time) -> Option<K> {
        let &(due, id) = self.by_time.first()?;
        if due > now {
            return None;
        }
        self.cancel(id);
        Some(id)
    }
}
