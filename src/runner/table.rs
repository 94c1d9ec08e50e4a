//! A table on a simulated clock, whose links end in buffers.

use std::net::Ipv4Addr;

use crate::base::Time;
use crate::base::slab::Id;
use crate::host::ConnId;
use crate::server::table::Table;
use crate::system::{LinkId, Links, SystemEvent};

/// What the host has sent on each link.
#[derive(Default)]
struct Buffers(Vec<Vec<u8>>);

impl Links for Buffers {
    fn send(&mut self, link: LinkId, bytes: Vec<u8>) {
        self.0[link.index()].extend(bytes);
    }

    fn hang_up(&mut self, _: LinkId) {}
}

pub struct SimulatedTable {
    pub table: Table,
    pub now: Time,
    buffers: Buffers,
}

impl SimulatedTable {
    pub fn new(table: Table) -> Self {
        Self { table, now: Time::START, buffers: Buffers::default() }
    }

    fn handle(&mut self, link: LinkId, event: SystemEvent) {
        self.table.peers.handle(link, event, &mut self.table.host, self.now);
        self.pump();
    }

    pub fn connect(&mut self) -> LinkId {
        let link = LinkId::from_index(self.buffers.0.len());
        self.buffers.0.push(Vec::new());
        self.handle(link, SystemEvent::Accepted(link, Ipv4Addr::LOCALHOST.into()));
        link
    }

    pub fn receive(&mut self, link: LinkId, bytes: &[u8]) {
        self.handle(link, SystemEvent::Received(link, bytes));
    }

    /// What the host has sent on the link. The caller empties it.
    pub fn output(&mut self, link: LinkId) -> &mut Vec<u8> {
        &mut self.buffers.0[link.index()]
    }

    /// None once the host has closed the link.
    pub fn conn(&self, link: LinkId) -> Option<ConnId> {
        self.table.peers.conn_of(link)
    }

    pub fn pump(&mut self) {
        self.table.pump(None, self.now, &mut self.buffers);
    }

    /// Lets the host and the bots do what is due.
    pub fn advance(&mut self) {
        self.table.advance(self.now, &mut self.buffers);
    }
}
