//! Removing someone for the rest of the series, and letting them back in.
//!
//! The records are `removed:NAME:IDENTITY` and `spared:NAME:IDENTITY`. With an empty identity, each
//! undoes those of that name.

use std::collections::BTreeMap;

use super::identity::Identity;
use super::room::{Room, SeatId};
use super::roster::Listing;
use crate::base::Name;

#[derive(Debug, Default)]
pub struct Removals {
    removed: Vec<(Name, Identity)>,
    /// Those who were in when someone with their address or key was removed, by [`Name::key`].
    spared: BTreeMap<String, (Name, Identity)>,
}

impl Removals {
    pub fn set_removed(&mut self, name: Name, who: Identity) -> String {
        let record = format!("removed:{name}:{who}");
        if who.is_unknown() {
            self.removed.retain(|(other, _)| other.key() != name.key());
        } else {
            self.removed.push((name, who));
        }
        record
    }

    pub fn set_spared(&mut self, name: Name, who: Identity) -> String {
        let record = format!("spared:{name}:{who}");
        if who.is_unknown() {
            self.spared.remove(&name.key());
        } else {
            self.spared.insert(name.key(), (name, who));
        }
        record
    }

    pub fn records(&self) -> impl Iterator<Item = String> {
        let removed = self.removed.iter().map(|(name, who)| format!("removed:{name}:{who}"));
        removed.chain(self.spared.values().map(|(name, who)| format!("spared:{name}:{who}")))
    }

    /// Whether `comer` was in already when `removed` went.
    fn spares(&self, name: &Name, comer: &Identity, removed: &Identity) -> bool {
        let by_name = self.spared.get(&name.key()).map(|(_, who)| who);
        if comer.has_key_of(removed) {
            return by_name.is_some_and(|who| who.has_key_of(comer));
        }
        by_name.is_some_and(|who| who.is_proved_by(comer))
            || self.spared.values().any(|(_, who)| who.has_key_of(comer))
    }

    /// Bars whoever has the seat, but not the others who are in with the same address or key.
    pub fn keep_out(&mut self, seat: SeatId, room: &mut Room) {
        let (name, who) = (room.name(seat), room.seat(seat).identity());
        let mut records = Vec::new();
        for (_, other) in room.seats() {
            if who.overlaps(&other.identity()) && other.name != name {
                records.push(self.set_spared(other.name.clone(), other.identity()));
            }
        }
        records.push(self.set_spared(name.clone(), Identity::default()));
        records.push(self.set_removed(name, who));
        room.record_all(records);
    }

    pub fn names(&self) -> Vec<Name> {
        let mut names: Vec<_> = self.removed.iter().map(|(name, _)| name.clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Someone who was spared stays so under their new name. Gives the records.
    pub fn rename_spared(&mut self, old: &Name, new: &Name) -> Vec<String> {
        let spared = self.spared.get(&old.key()).filter(|_| old != new);
        let Some(&(_, who)) = spared else { return Vec::new() };
        vec![self.set_spared(old.clone(), Identity::default()), self.set_spared(new.clone(), who)]
    }

    /// A student who proves who they are is let in from any address, unless they were removed.
    pub fn bars(&self, name: &Name, comer: &Identity, listing: Listing) -> bool {
        self.removed.iter().any(|(removed_name, removed)| {
            let is_same_name = removed_name.key() == name.key();
            match listing {
                Listing::ByPassword => is_same_name,
                Listing::AsOwner if !is_same_name && !comer.has_key_of(removed) => false,
                _ => removed.overlaps(comer) && !self.spares(name, comer, removed),
            }
        })
    }
}
