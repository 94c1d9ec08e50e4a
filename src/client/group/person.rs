//! One person's connection, and the ticket that is kept in step with their seat.

use std::net::SocketAddr;

use super::connection::Connection;
use crate::base::PersonId;
use crate::client::seat::Client;
use crate::client::ticket::Ticket;
use crate::sense::SavedNotes;
use crate::system::Files;

pub struct Person {
    pub connection: Connection,
    /// None at a host in this process, and where there is nowhere to keep one.
    ticket: Option<Ticket>,
}

impl Person {
    pub fn new(mut client: Client) -> Self {
        client.is_at_screen = true;
        Self { connection: Connection::new(client), ticket: None }
    }

    /// A ticket from an earlier run brings that run's seat, and gives its notes.
    pub fn open_ticket(
        &mut self,
        id: PersonId,
        host: SocketAddr,
        files: &mut dyn Files,
    ) -> Option<SavedNotes> {
        let client = &mut self.connection.client;
        if self.ticket.is_some() || client.token.is_some() {
            return None;
        }
        let ticket = self.ticket.insert(Ticket::open(host, &client.name, client.role, files)?);
        client.name = ticket.name.clone();
        client.token = ticket.token;
        // The key is stored before it is sent, in case this run ends before the answer.
        client.key = ticket.key.or(client.key);
        ticket.key = client.key;
        ticket.person = id;
        ticket.write();
        Some(ticket.notes.clone())
    }

    pub fn keep_notes(&mut self, notes: &SavedNotes) {
        if let Some(ticket) = &mut self.ticket {
            ticket.notes = notes.clone();
            ticket.write();
        }
    }

    pub fn update_ticket(&mut self, files: &mut dyn Files) {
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

    pub fn remove_ticket(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            ticket.remove();
        }
    }
}
