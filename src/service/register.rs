//! The names that are taken, and the bans. They are in memory too, since a script's `j` cannot wait.

use std::collections::HashMap;
use std::net::IpAddr;

use crate::base::Name;
use crate::database::Pending;
use crate::database::accounts::{Ban, Found};

pub const BANNED: &str = "an admin has banned you, or someone at your address";

#[derive(Default)]
pub struct Register {
    by_outline: HashMap<String, Vec<Name>>,
    pub bans: Vec<Ban>,
    /// It rises with each thing that an admin does, which may overtake a sign-in.
    pub resets: u64,
    /// Names that were asked for by guests who have gone, until the database has answered.
    pub unsettled: Vec<(Name, Pending<Found>)>,
}

impl Register {
    pub fn new(names: Vec<Name>, bans: Vec<Ban>) -> Self {
        let mut register = Self { bans, ..Self::default() };
        names.into_iter().for_each(|name| register.add(name));
        register
    }

    pub fn count(&self) -> usize {
        self.by_outline.len()
    }

    pub fn add(&mut self, name: Name) {
        self.by_outline.entry(name.outline()).or_default().push(name);
    }

    pub fn remove(&mut self, name: &Name) {
        let mut alike = self.by_outline.remove(&name.outline()).unwrap_or_default();
        alike.retain(|other| other != name);
        alike.into_iter().for_each(|other| self.add(other));
    }

    /// Frees the unsettled names that the database has refused.
    pub fn settle(&mut self) {
        let answered: Vec<_> = self.unsettled.extract_if(.., |(_, it)| it.is_ready()).collect();
        for (name, answer) in answered {
            if answer.wait().is_err() {
                self.remove(&name);
            }
        }
    }

    /// The name that is taken and looks like this one.
    pub fn find(&self, name: &Name) -> Option<&Name> {
        self.by_outline.get(&name.outline())?.iter().find(|taken| taken.looks_like(name))
    }

    pub fn ban_of(&self, name: &Name) -> Option<&Ban> {
        self.bans.iter().find(|ban| ban.name.looks_like(name))
    }

    /// For someone with no account. Those who have one are kept out by name alone, since a whole
    /// office may share an address.
    pub fn bars_stranger(&self, name: &Name, address: IpAddr) -> bool {
        self.ban_of(name).is_some() || self.bans.iter().any(|ban| ban.address == Some(address))
    }

    /// Why a script cannot have this name, if so.
    pub fn refusal(&self, name: &Name, address: IpAddr) -> Option<String> {
        if self.bars_stranger(name, address) {
            return Some(BANNED.into());
        }
        self.find(name).map(|taken| {
            format!("the name {taken} belongs to someone on this server; choose another")
        })
    }
}
