//! Who took each name on the roster first. It outlasts their seat, since their points do.
//!
//! The record is `owner:NAME:ID:IDENTITY`. The identity is empty once the host has released it.

use std::collections::{BTreeMap, HashMap};

use super::Roster;
use crate::base::fields::Fields;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::host::Host;
use crate::host::identity::Identity;
use crate::host::room::SeatId;
use crate::wire::protocol::CloseReason;

#[derive(Clone, Debug, PartialEq)]
struct Owner {
    name: Name,
    /// That of their [`super::Entry`].
    id: String,
    identity: Identity,
}

impl Owner {
    fn record(&self) -> String {
        format!("owner:{}:{}:{}", self.name, self.id, self.identity)
    }
}

/// By [`Name::key`].
#[derive(Debug, Default)]
pub struct Owners(BTreeMap<String, Owner>);

impl Owners {
    pub fn records(&self) -> impl Iterator<Item = String> {
        self.0.values().map(Owner::record)
    }

    pub fn restore(&mut self, mut fields: Fields) -> Option<()> {
        let (name, id): (Name, _) = (fields.parse()?, fields.word()?.to_owned());
        self.0.insert(name.key(), Owner { name, id, identity: Identity::parse(fields)? });
        Some(())
    }

    pub(super) fn has_played(&self, name: &Name) -> bool {
        self.0.contains_key(&name.key())
    }

    pub(super) fn of(&self, name: &Name) -> Option<Identity> {
        self.0.get(&name.key()).map(|owner| owner.identity).filter(|it| !it.is_unknown())
    }

    /// A new row can change another's short form, but whoever has played keeps their name.
    pub(super) fn keep_names(&self, roster: &mut Roster) {
        let ids = roster.entries.iter().enumerate().map(|(index, it)| (it.id.clone(), index));
        let by_id: HashMap<_, _> = ids.collect();
        for Owner { name, id, .. } in self.0.values() {
            if let Some(index) = by_id.get(id).copied().or_else(|| roster.index_of(name.as_str())) {
                roster.call(index, name.clone());
            }
        }
    }
}

impl Host {
    /// Call it when a remote player sits down.
    pub(in crate::host) fn note_owner(&mut self, seat: SeatId) {
        let seat = self.room.seat(seat);
        let Some(roster) = &mut self.roster else { return };
        let Some(index) = roster.index_of(seat.name.as_str()) else { return };
        roster.call(index, seat.name.clone());
        let mut identity = Identity::of(seat);
        // A visit by SSH must not lock out the script that was here first.
        if let Some(first) = self.owners.of(&seat.name) {
            identity.ssh_key = first.ssh_key;
        }
        let owner =
            Owner { name: seat.name.clone(), id: roster.entries[index].id.clone(), identity };
        self.set_owner(owner);
    }

    fn set_owner(&mut self, owner: Owner) {
        if self.owners.0.insert(owner.name.key(), owner.clone()).as_ref() != Some(&owner) {
            self.room.record(|_| Some(owner.record()));
        }
    }

    /// The names without a password that somebody has taken.
    pub fn releasable(&self) -> Vec<Name> {
        let entries = self.roster.iter().flat_map(Roster::entries);
        let taken =
            entries.filter(|it| it.password.is_none() && self.owners.of(&it.name).is_some());
        taken.map(|entry| entry.name.clone()).collect()
    }

    /// Whether the name has no password, and somebody other than `comer` has taken it.
    pub fn is_kept_from(&self, name: &Name, comer: &Identity) -> bool {
        let entry = self.roster.as_ref().and_then(|roster| roster.find(name.as_str()));
        entry.is_some_and(|entry| entry.password.is_none())
            && self.owners.of(name).is_some_and(|owner| !owner.is_proved_by(comer))
    }

    /// Gives a seat, with its ship and score, to whoever next joins under its name. Says whether
    /// there was one to release.
    pub fn release(&mut self, name: &str, now: Time) -> bool {
        self.room.now = now;
        let Some(name) = self.name_on_roster(name).filter(|it| self.releasable().contains(it))
        else {
            return false;
        };
        let owner = self.owners.0[&name.key()].clone();
        self.set_owner(Owner { identity: Identity::default(), ..owner });
        if let Some(seat) = self.room.find(name.as_str()) {
            if let Some(conn) = self.room.seat(seat).conn {
                self.dismiss(conn, CloseReason::Replaced);
                self.keep_seat(seat);
            }
            let token = (self.tokens)();
            self.room.set_token(seat, token);
            self.record_seat(seat);
        }
        self.room.log(format!("{name}'s seat goes to whoever next joins under that name"));
        true
    }
}
