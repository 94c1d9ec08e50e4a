//! What a joiner needs to take its seat back after a restart: the token, and its notes.
//!
//! The file is locked while in use, so a second parlor on the same machine, under the same name,
//! cannot walk off with the seat. Its records are `name:NAME`, `token:HEX` and `notes:…`.

use std::net::SocketAddr;

use super::outside::{Folder, Outside, Store};
use crate::base::fields::{Fields, or_empty};
use crate::base::journal::{self, Kind};
use crate::base::name::Name;
use crate::base::text;
use crate::host::protocol::Token;
use crate::host::room::Role;

/// More than one terminal ever holds at once.
const KEPT: usize = 64;

pub struct Ticket {
    store: Box<dyn Store>,
    /// As the host spells it, which may differ in case from how it was typed this time.
    pub name: Name,
    pub token: Option<Token>,
    pub notes: String,
}

impl Ticket {
    /// `None` if it is in use, or there is nowhere to keep it. Play goes on without.
    pub fn open(host: SocketAddr, name: &Name, role: Role, outside: &mut dyn Outside) -> Option<Self> {
        for stale in outside.list(Folder::Tickets).iter().skip(KEPT) {
            if let Ok((store, _)) = outside.open(stale) {
                store.remove();
            }
        }
        let key = crc32fast::hash(format!("{host} {role} {}", name.key()).as_bytes());
        let path = outside.folder(Folder::Tickets).ok()?.join(format!("{key:08x}.ticket"));
        let (store, file) = outside.open(&path).ok()?;
        let mut ticket = Self { store, name: name.clone(), token: None, notes: String::new() };
        ticket.read(&file);
        Some(ticket)
    }

    /// One that cannot be read is as good as none.
    fn read(&mut self, file: &[u8]) {
        for record in journal::read(Kind::Ticket, file).unwrap_or_default() {
            match Fields::of(record) {
                ("name", mut fields) => self.name = fields.parse().unwrap_or(self.name.clone()),
                ("token", mut fields) => self.token = fields.parse(),
                ("notes", mut fields) => self.notes = text::clean(fields.text()),
                _ => {}
            }
        }
    }

    pub fn write(&mut self) {
        let Self { name, token, notes, .. } = self;
        let records = [format!("name:{name}"), format!("token:{}", or_empty(*token)), format!("notes:{notes}")];
        // A failure costs only the way back after a restart.
        let _ = self.store.replace(&(journal::header(Kind::Ticket) + &journal::entry(&records)));
    }

    pub fn tear_up(self) {
        self.store.remove();
    }
}
