//! The hosting end. A server owns the listener, logins and any number of tables.
//!
//! Hotseat is a server with one table and no listener.

mod agenda;
pub mod autosaves;
pub mod controls;
mod explanations;
pub mod guests;
mod listener;
mod local_client;
pub mod peers;
mod results;
pub mod save;
pub mod standings;
pub mod start;
pub mod storage;
pub mod table;
mod tournament;

use guests::{Guests, Passwords};
use listener::Listener;
use start::NewTable;
pub use storage::Observer;
use table::{Table, TableId};

use crate::base::slab::Id;
use crate::base::{Fallible, Slab, Time, TokenBucket, earliest, limits};
use crate::client::{ClientGroup, LeaveReason};
use crate::games::Hosting;
use crate::host::login::Login;
use crate::host::room::Origin;
use crate::system::{ExitStatus, GuestId, GuestNews, System, SystemEvent};
use crate::wire::Advert;

pub struct Server {
    /// None for a game with no network, and once every table has closed.
    pub listener: Option<Listener>,
    pub login: Login,
    pub tables: Slab<TableId, Table>,
    /// Where every link by TCP leads, and where `guests` sit.
    pub for_newcomers: TableId,
    passwords: Passwords,
    failures_logged: TokenBucket,
    /// A standing server has guests of its own in place of these.
    guests: Guests,
}

impl Server {
    fn new(listener: Option<Listener>) -> Self {
        let login = Login::new(listener.as_ref().and_then(|it| it.hosting.password.as_deref()));
        let (tables, passwords, failures_logged, guests) = Default::default();
        Self {
            listener,
            login,
            tables,
            for_newcomers: TableId::from_index(0),
            passwords,
            failures_logged,
            guests,
        }
    }

    /// It has no table yet, and needs one for newcomers before it is given any event.
    pub fn listen(hosting: &Hosting, system: &mut dyn System) -> Fallible<Self> {
        Ok(Self::new(Some(Listener::open(hosting, None, system)?)))
    }

    /// Listens if the table asks for that. Also gives the clients of the people at this terminal,
    /// who have their seats there.
    pub fn start(
        only: NewTable,
        now: Time,
        system: &mut dyn System,
    ) -> Fallible<(Self, ClientGroup)> {
        let hosting = only.setup.hosting.as_ref();
        let mut server =
            Self::new(hosting.map(|it| Listener::open(it, only.last_port(), system)).transpose()?);
        let opened = only.open(server.listener.as_ref(), &server.login, now, system);
        let (table, people) = opened.inspect_err(|_| system.stop_listening())?;
        server.for_newcomers = server.tables.add(table);
        Ok((server, people))
    }

    /// The one that newcomers are sent to.
    pub fn table(&self) -> &Table {
        &self.tables[self.for_newcomers]
    }

    pub fn table_mut(&mut self) -> &mut Table {
        &mut self.tables[self.for_newcomers]
    }

    /// Ends a login by SSH, and gives its password. An error says why the guest is not let in.
    pub fn finish_login(&mut self, guest: GuestId) -> Fallible<Option<String>> {
        match self.passwords.finish(guest) {
            None if self.login.password().is_some() => Err("this host needs its password".into()),
            password => Ok(password),
        }
    }

    /// Takes in what the system says of a link or a guest.
    pub fn handle(&mut self, event: SystemEvent, now: Time, system: &mut dyn System) {
        let table = &mut self.tables[self.for_newcomers];
        match event {
            SystemEvent::Guest(guest, GuestNews::Password(address, word)) => {
                self.passwords.ask(guest, address, &word)
            }
            SystemEvent::Guest(_, GuestNews::LoginFailed(address, why))
                if self.failures_logged.spend(limits::REFUSALS_LOGGED, now).is_ok() =>
            {
                table.host.log(format!("ssh from {address} did not get in: {why}"));
            }
            SystemEvent::Guest(guest, GuestNews::Arrived(login)) => {
                let admitted = self.finish_login(guest).and_then(|password| {
                    self.guests.admit(
                        guest,
                        *login,
                        password,
                        &mut self.tables[self.for_newcomers],
                        now,
                        system,
                    )
                });
                if let Err(why) = admitted {
                    system.send_away(guest, format!("parlor: {why}\r\n"), ExitStatus::Badly);
                }
            }
            SystemEvent::Guest(guest, news) => {
                if let GuestNews::Gone = news {
                    self.passwords.finish(guest);
                }
                self.guests.handle(guest, news, table, now, system);
            }
            SystemEvent::Accepted(link, _)
            | SystemEvent::Received(link, _)
            | SystemEvent::Drained(link)
            | SystemEvent::Finished(link)
            | SystemEvent::Broken(link, _) => table.peers.handle(link, event, &mut table.host, now),
            _ => {}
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
        // Only the table for newcomers has links, which may have brought anything.
        let mut ids = self.tables.ids();
        ids.retain(|&id| {
            id == self.for_newcomers || self.tables[id].deadline().is_some_and(|due| due <= now)
        });
        for &id in &ids {
            self.tables[id].advance(now, system);
        }
        let table = &mut self.tables[self.for_newcomers];
        self.passwords.advance(&self.login, &mut table.host, now, system);
        self.guests.advance(table, now, system);
        // They are told what the bots and guests have just done.
        people.iter_mut().for_each(|people| self.serve(people, now, system));
        for &id in &ids {
            let table = &mut self.tables[id];
            table.storage.write_all(&mut table.host, now, system);
        }
        self.stop_listening_if_closed(system);
    }

    pub fn deadline(&self) -> Option<Time> {
        let tables = self.tables.iter().map(|(_, table)| table.deadline());
        earliest(tables.chain([self.guests.deadline(self.table()), self.passwords.deadline()]))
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
        for id in self.tables.ids() {
            let table = &mut self.tables[id];
            if !table.is_closed() {
                table.stop(reason, now, system);
            }
            outcome = outcome.and(table.storage.shortfall.take().map_or(Ok(()), Err));
        }
        self.stop_listening_if_closed(system);
        self.passwords = Passwords::default();
        self.guests.stop(&mut self.tables[self.for_newcomers], now, system);
        outcome
    }

    fn stop_listening_if_closed(&mut self, system: &mut dyn System) {
        let is_closed = self.table().is_closed();
        if self.listener.take_if(|_| is_closed).is_some() {
            system.stop_listening();
        }
    }
}
