//! The roster: who may play, and with which password.
//!
//! It binds those who come over the network. The host's own people and bots need no entry.

mod columns;
mod file;
mod names;
mod owners;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(super) use owners::Owners;

use super::room::{Origin, Role, Seat, SeatId};
use super::{ConnId, Host};
use crate::base::name::Name;
use crate::base::text::{clean_to, joined};
use crate::wire::protocol::{CloseReason, JoinRefusal};
use crate::wire::series::Activity;

/// A refusal quotes no more of a name, and offers no more names.
const MOST_CHARS_QUOTED: usize = 64;
const MOST_NAMES_OFFERED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What the screens show. It is nobody else's.
    pub name: Name,
    /// As the file has it, which is how the results name the student.
    pub listed: String,
    /// Their name is too long for the screens, or is also another's.
    pub is_shortened: bool,
    pub password: Option<String>,
    /// Finds the same student in a later version of the file.
    id: String,
}

#[derive(Debug, Default)]
pub struct Roster {
    entries: Vec<Entry>,
    /// Indices of `entries`, by what the screens show, and by all that they may join as.
    by_name: HashMap<String, usize>,
    spellings: names::Index,
    /// How the file was understood. Each completes the sentence "The roster …".
    pub notes: Vec<String>,
}

impl Roster {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn passwords(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| entry.password.as_deref())
    }

    /// Why `asked` is no one student's name.
    fn explain_missing(&self, asked: &str) -> String {
        let namesakes = self.namesakes(asked).take(MOST_NAMES_OFFERED);
        let offers = joined(namesakes.map(|entry| &entry.name), " or ");
        let shown = clean_to(asked, MOST_CHARS_QUOTED);
        match self.lookalikes(asked).next() {
            None => format!("{shown} is not on this host's roster"),
            Some(_) if !offers.is_empty() => {
                format!("more than one on the roster is called {shown}; join as {offers}")
            }
            Some(entry) => {
                format!("the roster has {}, which is spelled with other characters", entry.name)
            }
        }
    }
}

/// What the roster makes of someone who asks for a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listing {
    /// There is no roster, or it does not bind them.
    Unbound,
    /// Anyone could have given this name.
    ByName,
    /// They have the SSH key, token or address that first took the name.
    AsOwner,
    ByPassword,
}

impl Host {
    /// Players who are not on it lose their seats.
    pub fn set_roster(&mut self, mut roster: Roster) {
        self.owners.keep_names(&mut roster);
        let remote = self.room.players().filter(|(_, seat)| seat.origin == Origin::Remote);
        for seat in remote.map(|(id, _)| id).collect::<Vec<_>>() {
            let name = self.room.name(seat);
            if let Some(index) = roster.index_of(name.as_str()) {
                roster.call(index, name);
                continue;
            }
            if let Some(conn) = self.room.seat(seat).conn {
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

    /// What the screens call the student who has this name, login or short form.
    pub fn name_on_roster(&self, spelling: &str) -> Option<Name> {
        Some(self.roster.as_ref()?.find(spelling)?.name.clone())
    }

    /// Like [`Self::name_on_roster`], but anyone else's name stays as it is.
    pub fn name_in_use(&self, spelling: &str) -> String {
        self.name_on_roster(spelling).map_or_else(|| spelling.into(), |name| name.to_string())
    }

    /// The name as the roster's file has it, if it is there. It may be long, and hold commas.
    pub fn as_listed<'a>(&'a self, name: &'a Name) -> &'a str {
        let entry = self.roster.as_ref().and_then(|roster| roster.find(name.as_str()));
        entry.filter(|entry| entry.name.key() == name.key()).map_or(name.as_str(), |it| &it.listed)
    }

    /// Whether the seat is kept however its player goes, and for however long. That is only in
    /// StahrWars, where nobody has to wait for a player who is away.
    pub(super) fn is_reserved(&self, seat: SeatId) -> bool {
        let Seat { name, role, origin, .. } = self.room.seat(seat);
        self.activity == Activity::Wars
            && (*origin, *role) == (Origin::Remote, Role::Player)
            && self.name_on_roster(name.as_str()).is_some()
    }

    /// Whether the seat is that of a spectator at a class who could be anybody. At a host with a
    /// password of its own, every spectator has given it.
    pub(super) fn is_stranger(&self, seat: SeatId) -> bool {
        let Seat { role, origin, .. } = self.room.seat(seat);
        self.roster.is_some()
            && (*origin, *role) == (Origin::Remote, Role::Spectator)
            && !self.has_password()
    }

    /// The name for the seat that is asked for, and the right by which it is given. A password of
    /// the roster opens one name. For all else, the host's own is needed.
    pub(super) fn check_roster(
        &self,
        conn: ConnId,
        asked: &str,
        role: Role,
    ) -> Result<(Name, Listing), JoinRefusal> {
        let joining = &self.conns[conn];
        let unbound = || Ok((asked.parse().map_err(JoinRefusal::BadName)?, Listing::Unbound));
        let Some(roster) = self.roster.as_ref().filter(|_| joining.origin == Origin::Remote) else {
            return unbound();
        };
        let refuse = |why| Err(JoinRefusal::Other(why));
        if role == Role::Spectator {
            return match roster.lookalikes(asked).next() {
                Some(Entry { name, .. }) => {
                    refuse(format!("{name} is on the roster to play; watch under another name"))
                }
                None if joining.lock.is_shut => Err(JoinRefusal::PasswordNeeded),
                None => unbound(),
            };
        }
        let Some(entry) = roster.find(asked) else { return refuse(roster.explain_missing(asked)) };
        let name = &entry.name;
        let listing = match &entry.password {
            Some(word) if joining.lock.has_given(word) => Listing::ByPassword,
            // A joiner knows this refusal, and asks for the password.
            Some(_) if joining.is_greeted() => return Err(JoinRefusal::PasswordNeeded),
            Some(_) if joining.lock.has_tried() => {
                return refuse(format!("that is not the password that the roster has for {name}"));
            }
            Some(_) => {
                return refuse(format!(
                    "{name} has a password on the roster; send pw:WORD before j"
                ));
            }
            None if joining.lock.is_shut => return Err(JoinRefusal::PasswordNeeded),
            None if self.is_kept_from(name, &self.identity_of(conn)) => {
                return refuse(format!(
                    "{name}'s seat is kept for the computer or SSH key that first took it; ask \
                     the host to release it"
                ));
            }
            None if self.owners.of(name).is_some() => Listing::AsOwner,
            None => Listing::ByName,
        };
        Ok((self.choose_spelling(conn, asked, roster, entry)?, listing))
    }

    /// A client that sent `hi` looks for its own spelling in events, so a student's first seat has
    /// that. Later ones keep it, since points go by the name.
    fn choose_spelling(
        &self,
        conn: ConnId,
        asked: &str,
        roster: &Roster,
        entry: &Entry,
    ) -> Result<Name, JoinRefusal> {
        let joining = &self.conns[conn];
        let name = &entry.name;
        let Some(own) = Name::of_person(asked).ok().filter(|_| joining.is_greeted()) else {
            return Ok(name.clone());
        };
        let is_new = !self.owners.has_played(name) && self.room.find(name.as_str()).is_none();
        let is_distinct = roster.lookalikes(asked).all(|other| other == entry);
        if own.key() == name.key() || (is_new && is_distinct) {
            Ok(own)
        } else if joining.admission.key.is_some() {
            Err(JoinRefusal::seat_is_under(name))
        } else {
            Ok(name.clone())
        }
    }
}
