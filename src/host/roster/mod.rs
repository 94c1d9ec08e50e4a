//! The roster: who may play, and with which password.
//!
//! It binds those who come over the network. The host's own people and bots need no entry.

mod file;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::evening::protocol::Activity;
use super::protocol::{CloseReason, JoinRefusal};
use super::room::{Origin, Role, Seat, SeatId};
use super::{ConnId, Host};
use crate::base::name::Name;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: Name,
    pub password: Option<String>,
}

#[derive(Debug, Default)]
pub struct Roster {
    entries: Vec<Entry>,
    /// Indices of `entries`, by [`Name::key`] and by [`Name::outline`].
    by_key: HashMap<String, usize>,
    by_outline: HashMap<String, Vec<usize>>,
}

impl Roster {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry with this name, or with one that looks the same.
    pub fn find(&self, name: &Name) -> Option<&Entry> {
        if let Some(&index) = self.by_key.get(&name.key()) {
            return Some(&self.entries[index]);
        }
        let alike = self.by_outline.get(&name.outline())?;
        alike.iter().map(|&index| &self.entries[index]).find(|entry| entry.name.looks_like(name))
    }

    pub fn passwords(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| entry.password.as_deref())
    }
}

/// What the roster makes of someone who asks for a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listing {
    /// There is no roster, or it does not bind them.
    Unbound,
    /// Anyone could have given this name.
    ByName,
    ByPassword,
}

impl Host {
    /// Players who are not on it lose their seats.
    pub fn set_roster(&mut self, roster: Roster) {
        let is_unlisted =
            |seat: &Seat| seat.origin == Origin::Remote && roster.find(&seat.name).is_none();
        let unlisted = self.room.players().filter(|(_, seat)| is_unlisted(seat));
        for (seat, conn) in unlisted.map(|(id, seat)| (id, seat.conn)).collect::<Vec<_>>() {
            if let Some(conn) = conn {
                self.dismiss(conn, CloseReason::Removed);
            }
            self.give_up(seat, "is not on the roster, and was removed");
        }
        self.roster = Some(roster);
        self.hide_passwords_from_trace();
    }

    pub fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    /// Whether joining under this name takes back the seat that has it.
    pub fn is_on_roster(&self, name: &Name) -> bool {
        self.roster.as_ref().is_some_and(|roster| roster.find(name).is_some())
    }

    /// The name as the roster spells it, if it is there.
    pub fn as_listed<'a>(&'a self, name: &'a Name) -> &'a Name {
        let entry = self.roster.as_ref().and_then(|roster| roster.find(name));
        entry.map_or(name, |entry| &entry.name)
    }

    /// Whether the seat is kept however its player goes, and for however long. That is only in
    /// StahrWars, where nobody has to wait for a player who is away.
    pub(super) fn is_reserved(&self, seat: SeatId) -> bool {
        let Seat { name, role, origin, .. } = self.room.seat(seat);
        self.activity == Activity::Wars
            && (*origin, *role) == (Origin::Remote, Role::Player)
            && self.is_on_roster(name)
    }

    /// A password of the roster opens one name. For all else, the host's own is needed.
    pub(super) fn check_roster(
        &self,
        conn: ConnId,
        name: &Name,
        role: Role,
    ) -> Result<Listing, JoinRefusal> {
        let joining = &self.conns[conn];
        let Some(roster) = self.roster.as_ref().filter(|_| joining.origin == Origin::Remote) else {
            return Ok(Listing::Unbound);
        };
        let refuse = |why| Err(JoinRefusal::Other(why));
        match (role, roster.find(name)) {
            (Role::Player, None) => refuse(format!("{name} is not on this host's roster")),
            (Role::Spectator, Some(_)) => {
                refuse(format!("{name} is on the roster to play; watch under another name"))
            }
            // A name can look like two on the roster, so only case may differ.
            (Role::Player, Some(entry)) if entry.name.key() != name.key() => refuse(format!(
                "the roster has {}, which is spelled with other characters",
                entry.name
            )),
            (Role::Player, Some(Entry { password: Some(word), .. })) => {
                if joining.lock.has_given(word) {
                    Ok(Listing::ByPassword)
                } else if joining.version.is_some() {
                    // A joiner knows this refusal, and asks for the password.
                    Err(JoinRefusal::PasswordNeeded)
                } else if joining.lock.has_tried() {
                    refuse(format!("that is not the password that the roster has for {name}"))
                } else {
                    refuse(format!("{name} has a password on the roster; send pw:WORD before j"))
                }
            }
            _ if joining.lock.is_shut => Err(JoinRefusal::PasswordNeeded),
            (Role::Player, Some(_)) => Ok(Listing::ByName),
            (Role::Spectator, None) => Ok(Listing::Unbound),
        }
    }
}
