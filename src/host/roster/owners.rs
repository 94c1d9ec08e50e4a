//! Who took each name on the roster first. It outlasts their seat, since their points do.
//!
//! The record is `owner:NAME:ID:IDENTITY`. The identity is empty once the host has released it.

use std::collections::BTreeMap;

use crate::base::{Fields, Name};
use crate::host::identity::Identity;

#[derive(Clone, Debug, PartialEq)]
struct Owner {
    name: Name,
    /// That of their entry on the roster.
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

    pub fn has_played(&self, name: &Name) -> bool {
        self.0.contains_key(&name.key())
    }

    pub fn of(&self, name: &Name) -> Option<Identity> {
        self.0.get(&name.key()).map(|owner| owner.identity).filter(|it| !it.is_unknown())
    }

    /// Each name that has played, with the id of its entry.
    pub fn names(&self) -> impl Iterator<Item = (&Name, &str)> {
        self.0.values().map(|owner| (&owner.name, owner.id.as_str()))
    }

    /// Gives the record, if anything has changed.
    pub fn set(&mut self, name: &Name, id: &str, mut identity: Identity) -> Option<String> {
        // A visit by SSH must not lock out the script that was here first.
        if let Some(first) = self.of(name) {
            identity.ssh_key = first.ssh_key;
        }
        let owner = Owner { name: name.clone(), id: id.into(), identity };
        (self.0.insert(name.key(), owner.clone()).as_ref() != Some(&owner)).then(|| owner.record())
    }

    /// Gives the record.
    pub fn release(&mut self, name: &Name) -> Option<String> {
        let owner = self.0.get_mut(&name.key())?;
        owner.identity = Identity::default();
        Some(owner.record())
    }
}
