//! Keeping each person's ticket in step with their seat at a host elsewhere.

use std::net::SocketAddr;

use super::{ClientGroup, Person};
use crate::base::person::PersonId;
use crate::client::ticket::Ticket;
use crate::system::Files;

impl ClientGroup {
    /// A ticket from an earlier run brings that run's seat and notes.
    pub(super) fn open_ticket(&mut self, id: PersonId, host: SocketAddr, files: &mut dyn Files) {
        let person = &mut self.people[id];
        let client = &mut person.connection.client;
        if person.ticket.is_some() || client.token.is_some() {
            return;
        }
        person.ticket = Ticket::open(host, &client.name, client.role, files);
        if let Some(ticket) = &mut person.ticket {
            client.name = ticket.name.clone();
            client.token = ticket.token;
            // The key is stored before it is sent, in case this run ends before the answer.
            client.key = ticket.key.or(client.key);
            ticket.key = client.key;
            ticket.person = id;
            ticket.write();
            self.notes[id] = ticket.notes.clone();
        }
    }
}

impl Person {
    pub(super) fn update_ticket(&mut self, files: &mut dyn Files) {
        let client = &self.connection.client;
        let Some(ticket) = self.ticket.as_mut().filter(|_| client.is_seated()) else { return };
        if ticket.token != client.token {
            ticket.token = client.token;
            ticket.write();
        }
        if ticket.name != client.name {
            ticket.rename(&client.name, files);
        }
    }

    pub(super) fn tear_up_ticket(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            ticket.tear_up();
        }
    }
}
