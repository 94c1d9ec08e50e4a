//! What a joiner needs to take its seat back after a restart: the token, and its notes.
//!
//! The file is locked while in use, so a second parlor on the same machine, under the same name,
//! cannot walk off with the seat. Its records are `name:NAME`, `token:HEX`, `key:HEX`, `notes:…`,
//! `person:N` and, while the menu is to offer the way back, `host:ADDRESS`.

use std::net::SocketAddr;
use std::path::Path;

use crate::base::journal::{self, Kind};
use crate::base::{Fields, Name, PersonId, or_empty};
use crate::games::{Address, JoinConfig};
use crate::host::room::Role;
use crate::sense::SavedNotes;
use crate::system::{Files, Folder, Store};
use crate::wire::Token;

/// How many tickets are kept. It is more than one terminal ever holds at once.
const KEPT: usize = 64;
const SLACK_BYTES: usize = 64 << 10;

pub struct Ticket {
    store: Box<dyn Store>,
    /// How much may be added before the file is written afresh.
    room: usize,
    /// As the host spells it, which may differ in case from how it was typed this time.
    pub name: Name,
    pub token: Option<Token>,
    /// The token that was asked for, which finds the seat if the host's answer never came.
    pub key: Option<Token>,
    pub notes: SavedNotes,
    /// Who this was at a shared terminal, so that Rejoin gives everyone the same keys again.
    pub person: PersonId,
    offered_host: Option<SocketAddr>,
}

impl Ticket {
    /// `None` if it is in use, or there is nowhere to keep it. Play goes on without.
    pub fn open(host: SocketAddr, name: &Name, role: Role, files: &mut dyn Files) -> Option<Self> {
        for stale in files.list(Folder::Tickets).iter().skip(KEPT) {
            if let Ok((store, _)) = files.open(stale) {
                store.remove();
            }
        }
        let sum = crc32fast::hash(format!("{host} {role} {}", name.key()).as_bytes());
        let path = files.folder(Folder::Tickets).ok()?.join(format!("{sum:08x}.ticket"));
        let mut ticket = Self::at(&path, name, files)?;
        ticket.offered_host = (role == Role::Player).then_some(host);
        Some(ticket)
    }

    /// A ticket is found by its name, so it moves to another file when a player changes that.
    pub fn rename(&mut self, name: &Name, files: &mut dyn Files) {
        // The file stays the same where only the spelling changes, and is then in use.
        let moved = self.offered_host.and_then(|host| Self::open(host, name, Role::Player, files));
        if let Some(moved) = moved {
            std::mem::replace(&mut self.store, moved.store).remove();
            self.room = 0;
        }
        self.name = name.clone();
        self.write();
    }

    fn at(path: &Path, name: &Name, files: &mut dyn Files) -> Option<Self> {
        let (store, file) = files.open(path).ok()?;
        let mut ticket = Self {
            store,
            room: 0,
            name: name.clone(),
            token: None,
            key: None,
            notes: SavedNotes::default(),
            person: PersonId::FIRST,
            offered_host: None,
        };
        ticket.read(&file);
        Some(ticket)
    }

    /// A file that cannot be read counts as a blank ticket.
    fn read(&mut self, file: &[u8]) {
        for record in journal::read(Kind::Ticket, file).unwrap_or_default() {
            match Fields::of(record) {
                ("name", mut fields) => self.name = fields.parse().unwrap_or(self.name.clone()),
                ("host", mut fields) => self.offered_host = fields.text().parse().ok(),
                ("token", mut fields) => self.token = fields.parse(),
                ("key", mut fields) => self.key = fields.parse(),
                ("person", mut fields) => self.person = PersonId(fields.parse().unwrap_or(0)),
                ("notes", mut fields) => self.notes = SavedNotes::parse(fields.text()),
                _ => {}
            }
        }
    }

    pub fn write(&mut self) {
        let Self { name, token, notes, .. } = self;
        let (token, host) = (or_empty(*token), or_empty(self.offered_host));
        let records = [
            format!("name:{name}"),
            format!("token:{token}"),
            format!("key:{}", or_empty(self.key)),
            format!("notes:{notes}"),
            format!("person:{}", self.person.0),
            format!("host:{host}"),
        ];
        // Adding does not wait for the disk, and a later record overrides an earlier one.
        let entry = journal::entry(&records);
        let written = match self.room.checked_sub(entry.len()) {
            Some(room) => self.store.append(entry.as_bytes()).map(|()| room),
            None => {
                let file = journal::header(Kind::Ticket) + &entry;
                self.store.replace(file.as_bytes()).map(|()| SLACK_BYTES)
            }
        };
        // A failure costs only the way back after a restart.
        self.room = written.unwrap_or(0);
    }

    pub fn remove(self) {
        self.store.remove();
    }
}

/// The tickets that the menu may offer, the newest first.
fn offered(files: &mut dyn Files) -> Vec<Ticket> {
    let tickets = files.list(Folder::Tickets).into_iter();
    let tickets = tickets.filter_map(|path| Ticket::at(&path, &Name::default(), files));
    tickets.filter(|ticket| ticket.offered_host.is_some() && ticket.token.is_some()).collect()
}

/// The way back to the seats that were last left without quitting.
pub fn offer(files: &mut dyn Files) -> Option<JoinConfig> {
    let mut tickets = offered(files);
    let host = tickets.first()?.offered_host?;
    tickets.sort_by_key(|ticket| ticket.person);
    tickets.retain(|ticket| ticket.offered_host == Some(host));
    let people = tickets.into_iter().map(|ticket| ticket.name).collect();
    Some(JoinConfig { address: Address::from(host).to_string(), people, ..JoinConfig::default() })
}

/// Takes Rejoin off the menu when another game starts, since that host may be long gone. The
/// tickets still get their seats back.
pub fn withdraw_offer(files: &mut dyn Files) {
    for mut ticket in offered(files) {
        ticket.offered_host = None;
        ticket.write();
    }
}
