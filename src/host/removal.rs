//! Removing someone for the rest of the series, and letting them back in.
//!
//! The records are `removed:NAME:IDENTITY` and `spared:NAME:IDENTITY`. With an empty identity, each
//! undoes those of that name.

use std::collections::BTreeMap;

use super::identity::Identity;
use super::room::SeatId;
use super::roster::Listing;
use super::{ConnId, Host};
use crate::base::name::{Name, fold_case};
use crate::base::time::Time;
use crate::wire::protocol::{CloseReason, JoinRefusal};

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
}

impl Host {
    /// Removes a player or spectator, and says whether there was one of that name.
    pub fn kick(&mut self, name: &str, now: Time) -> bool {
        self.room.now = now;
        let Some(seat) = self.room.find(&self.name_in_use(name)) else { return false };
        if self.room.seat(seat).address.is_some() {
            self.keep_out(seat);
        }
        if let Some(conn) = self.room.seat(seat).conn {
            self.dismiss(conn, CloseReason::Removed);
        }
        self.give_up(seat, "was removed");
        true
    }

    fn keep_out(&mut self, seat: SeatId) {
        let (name, who) = (self.room.name(seat), Identity::of(self.room.seat(seat)));
        let mut records = Vec::new();
        for (_, other) in self.room.seats() {
            if who.overlaps(&Identity::of(other)) && other.name != name {
                records.push(self.removals.set_spared(other.name.clone(), Identity::of(other)));
            }
        }
        records.push(self.removals.set_spared(name.clone(), Identity::default()));
        records.push(self.removals.set_removed(name, who));
        for record in records {
            self.room.record(|_| Some(record));
        }
    }

    /// Undoes a removal, and says whether there was one of that name.
    pub fn readmit(&mut self, name: &str) -> bool {
        let key = fold_case(&self.name_in_use(name));
        let Some(name) = self.removed().into_iter().find(|it| it.key() == key) else {
            return false;
        };
        self.room.log(format!("{name} may join again"));
        let record = self.removals.set_removed(name, Identity::default());
        self.room.record(|_| Some(record));
        true
    }

    pub fn removed(&self) -> Vec<Name> {
        let mut names: Vec<_> = self.removals.removed.iter().map(|it| it.0.clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Someone who was spared stays so under their new name.
    pub(super) fn rename_spared(&mut self, old: &Name, new: &Name) {
        let Some(&(_, who)) = self.removals.spared.get(&old.key()) else { return };
        for (name, who) in [(old, Identity::default()), (new, who)] {
            let record = self.removals.set_spared(name.clone(), who);
            self.room.record(|_| Some(record));
        }
    }

    /// A student who proves who they are is let in from any address, unless they were removed.
    pub(super) fn check_removals(
        &self,
        conn: ConnId,
        name: &Name,
        listing: Listing,
    ) -> Result<(), JoinRefusal> {
        let comer = self.identity_of(conn);
        let is_barred_by = |(removed_name, removed): &(Name, Identity)| {
            let is_same_name = removed_name.key() == name.key();
            match listing {
                Listing::ByPassword => is_same_name,
                Listing::AsOwner if !is_same_name && !comer.has_key_of(removed) => false,
                _ => removed.overlaps(&comer) && !self.removals.spares(name, &comer, removed),
            }
        };
        if self.removals.removed.iter().any(is_barred_by) {
            Err(JoinRefusal::Removed)
        } else {
            Ok(())
        }
    }
}
