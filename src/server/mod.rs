//! The hosting end. A server owns the listener, logins, guests and any number of tables.
//!
//! Hotseat is a server with one table and no listener.

pub mod autosaves;
pub mod controls;
mod explanations;
pub mod guests;
mod listener;
mod local_client;
mod peers;
mod results;
pub mod save;
pub mod start;
mod storage;
pub mod table;

use guests::Guests;
use listener::Listener;
use start::NewTable;
use table::{Table, TableId, Tables};

use crate::base::slab::Id;
use crate::base::{Fallible, IdMap, Slab, Time, earliest};
use crate::client::{ClientGroup, LeaveReason};
use crate::host::login::Login;
use crate::host::room::Origin;
use crate::system::{LinkId, System, SystemEvent};
use crate::wire::Advert;

pub struct Server {
    /// None for a game with no network, and once every table has closed.
    pub listener: Option<Listener>,
    login: Login,
    tables: Tables,
    table_of: IdMap<LinkId, TableId>,
    guests: Guests,
}

impl Server {
    /// Listens if the first table asks for that. Also gives the clients of the people at this
    /// terminal, who have their seats there.
    pub fn start(
        first: NewTable,
        now: Time,
        system: &mut dyn System,
    ) -> Fallible<(Self, ClientGroup)> {
        let hosting = first.setup.hosting.as_ref();
        let listener =
            hosting.map(|it| Listener::open(it, first.last_port(), system)).transpose()?;
        let login = Login::new(hosting.and_then(|hosting| hosting.password.as_deref()));
        let tables = Tables { all: Slab::default(), for_newcomers: TableId::from_index(0) };
        let (table_of, guests) = Default::default();
        let mut server = Self { listener, login, tables, table_of, guests };
        let added = server.add_table(first, now, system);
        Ok((server, added.inspect_err(|_| system.stop_listening())?))
    }

    /// Opens a table, and sends newcomers to it from now on. Gives the clients of its own people.
    pub fn add_table(
        &mut self,
        new: NewTable,
        now: Time,
        system: &mut dyn System,
    ) -> Fallible<ClientGroup> {
        let (table, people) = new.open(self.listener.as_ref(), &self.login, now, system)?;
        self.tables.for_newcomers = self.tables.all.add(table);
        Ok(people)
    }

    /// The one that newcomers are sent to.
    pub fn table(&self) -> &Table {
        &self.tables.all[self.tables.for_newcomers]
    }

    pub fn table_mut(&mut self) -> &mut Table {
        &mut self.tables.all[self.tables.for_newcomers]
    }

    /// Takes in what the system says of a link or a guest.
    pub fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System) {
        let link = match event {
            SystemEvent::Guest(guest, news) => {
                return self.guests.handle(guest, news, &mut self.tables, now, system);
            }
            SystemEvent::Accepted(link, _) => {
                self.table_of.insert(link, self.tables.for_newcomers);
                link
            }
            SystemEvent::Received(link, _)
            | SystemEvent::Drained(link)
            | SystemEvent::Finished(link)
            | SystemEvent::Broken(link, _) => link,
            _ => return,
        };
        if let Some(&id) = self.table_of.get(link) {
            let table = &mut self.tables.all[id];
            table.peers.handle(link, event, &mut table.host, now);
        }
    }

    /// Moves the requests of the people at this terminal, and their answers.
    pub fn serve(&mut self, people: &mut ClientGroup, now: Time, system: &mut dyn System) {
        self.table_mut().pump(Some((people, Origin::Terminal.into())), now, system);
    }

    /// Does all that is due, at every table. `people` are those at this terminal.
    pub fn advance(
        &mut self,
        mut people: Option<&mut ClientGroup>,
        now: Time,
        system: &mut dyn System,
    ) {
        people.iter_mut().for_each(|people| self.serve(people, now, system));
        let ids = self.tables.all.ids();
        for &id in &ids {
            self.tables.all[id].advance(now, system);
        }
        let host = &mut self.tables.all[self.tables.for_newcomers].host;
        self.guests.passwords.advance(&self.login, host, now, system);
        self.guests.advance(&mut self.tables, now, system);
        // They are told what the bots and guests have just done.
        people.iter_mut().for_each(|people| self.serve(people, now, system));
        for &id in &ids {
            let table = &mut self.tables.all[id];
            table.storage.write_all(&mut table.host, now, system);
        }
        self.stop_listening_if_closed(system);
    }

    pub fn deadline(&self) -> Option<Time> {
        let tables = self.tables.all.iter().map(|(_, table)| table.deadline());
        earliest(tables.chain([self.guests.deadline(&self.tables)]))
    }

    pub fn advert(&self) -> Option<Advert> {
        let (Listener { hosting, id, .. }, table) = (self.listener.as_ref()?, self.table());
        Some(Advert {
            id: *id,
            port: hosting.port,
            kind: table.config.kind,
            players: table.host.room().player_count(),
            password: self.login.password().is_some(),
            name: hosting.name.clone(),
        })
    }

    /// Stops every table, and gives the guests their terminals back. An error says which results
    /// a table's files lack.
    pub fn stop(&mut self, reason: LeaveReason, now: Time, system: &mut dyn System) -> Fallible {
        let mut outcome = Ok(());
        for id in self.tables.all.ids() {
            let table = &mut self.tables.all[id];
            if !table.is_closed() {
                table.stop(reason, now, system);
            }
            outcome = outcome.and(table.storage.shortfall.take().map_or(Ok(()), Err));
        }
        self.stop_listening_if_closed(system);
        self.guests.stop(&mut self.tables, now, system);
        outcome
    }

    fn stop_listening_if_closed(&mut self, system: &mut dyn System) {
        let is_closed = self.tables.all.iter().all(|(_, table)| table.is_closed());
        if self.listener.take_if(|_| is_closed).is_some() {
            system.stop_listening();
        }
    }
}
