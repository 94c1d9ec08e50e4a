//! The far ends of one host's connections: links by TCP, links in memory, and local clients.

use std::net::IpAddr;

use super::local_client::{Job, LocalClient};
use crate::base::{IdMap, Slab, Time, id};
use crate::client::{Client, ClientGroup};
use crate::host::access::MenuRequest;
use crate::host::identity::SshKey;
use crate::host::room::Origin;
use crate::host::{ConnId, Host};
use crate::system::{Dialler, LinkId, Links, SystemEvent};

id!(LocalClientId);

/// Where the host's output for a connection goes.
#[derive(Clone, Copy)]
enum Route {
    LocalClient(LocalClientId),
    Memory(LinkId),
    Tcp(LinkId),
    /// The far end has hung up.
    Nowhere,
}

struct MemoryLink {
    /// None once the host has closed it.
    conn: Option<ConnId>,
    /// Its clients have yet to be told that it is connected.
    is_new: bool,
    unread: Vec<u8>,
}

/// Whom the host takes the far end of a link in memory for.
#[derive(Clone, Copy, derive_more::From)]
pub enum Caller {
    #[from]
    Own(Origin),
    /// Someone remote, at this address, whose screens are drawn in this process.
    Guest(IpAddr, Option<SshKey>),
    /// Such a guest of a server, which knows them by this.
    Member(SshKey),
}

#[derive(Default)]
pub struct Peers {
    routes: IdMap<ConnId, Route>,
    pub local_clients: Slab<LocalClientId, LocalClient>,
    memory_links: Slab<LinkId, MemoryLink>,
    tcp_links: IdMap<LinkId, ConnId>,
}

impl Peers {
    /// Takes in what the system says of a link by TCP.
    pub fn handle(&mut self, link: LinkId, event: SystemEvent, host: &mut Host, now: Time) {
        match (event, self.tcp_links.get(link).copied()) {
            (SystemEvent::Accepted(_, address), _) => {
                let conn = host.accept(address, now);
                self.routes.insert(conn, Route::Tcp(link));
                self.tcp_links.insert(link, conn);
            }
            (SystemEvent::Received(_, bytes), Some(conn)) => host.receive(conn, bytes, now),
            (SystemEvent::Drained(_), Some(conn)) => host.unblock(conn),
            (SystemEvent::Finished(_), Some(conn)) => host.finish(conn, now),
            (SystemEvent::Broken(..), Some(conn)) => host.disconnect(conn, now),
            _ => {}
        }
    }

    /// None once the host has closed the link.
    pub fn conn_of(&self, link: LinkId) -> Option<ConnId> {
        self.tcp_links.get(link).copied()
    }

    /// Takes the links that have asked for a server's menu away from the host.
    pub fn take_menu_links(&mut self, host: &mut Host, now: Time) -> Vec<(LinkId, MenuRequest)> {
        let mut links = Vec::new();
        for request in std::mem::take(&mut host.access.menu_requests) {
            if let Route::Tcp(link) = self.routes[request.conn]
                && self.tcp_links.remove(link).is_some()
            {
                self.routes.insert(request.conn, Route::Nowhere);
                host.disconnect(request.conn, now);
                links.push((link, request));
            }
        }
        links
    }

    /// It joins at once, so that its name is taken before the next one is chosen.
    pub fn add(&mut self, client: Client, job: Job, origin: Origin, host: &mut Host, now: Time) {
        let conn = host.connect(origin, now);
        let id = self.local_clients.add(LocalClient::new(client, conn, job));
        self.routes.insert(conn, Route::LocalClient(id));
        self.local_clients[id].send(host, now);
    }

    /// Passes on all that the host has to send.
    pub fn deliver(&mut self, host: &mut Host, now: Time, links: &mut dyn Links) {
        while let Some(output) = host.poll_output() {
            match self.routes[output.conn] {
                Route::LocalClient(id) if output.last => drop(self.local_clients.remove(id)),
                Route::LocalClient(id) => self.local_clients[id].receive(&output.bytes, now),
                Route::Memory(link) => {
                    let link = &mut self.memory_links[link];
                    link.unread.extend_from_slice(&output.bytes);
                    link.conn.take_if(|_| output.last);
                }
                Route::Tcp(link) => {
                    links.send(link, output.bytes);
                    links.set_reading(link, output.wants_requests);
                    if output.last {
                        self.tcp_links.remove(link);
                        links.hang_up(link);
                    } else if links.is_congested(link) {
                        host.block(output.conn);
                    }
                }
                Route::Nowhere => {}
            }
        }
    }

    /// Says whether there were any.
    pub fn take_local_requests(&mut self, host: &mut Host, now: Time) -> bool {
        let ids = self.local_clients.ids();
        ids.into_iter().filter(|&id| self.local_clients[id].send(host, now)).count() > 0
    }

    pub fn take_requests(
        &mut self,
        group: &mut ClientGroup,
        by: Caller,
        host: &mut Host,
        now: Time,
    ) {
        group.advance(now, &mut self.dialler(by, host, now));
        let mut new_links = group.links();
        new_links.retain(|&link| std::mem::take(&mut self.memory_links[link].is_new));
        if !new_links.is_empty() {
            new_links.into_iter().for_each(|link| group.connected(link));
            group.advance(now, &mut self.dialler(by, host, now));
        }
    }

    /// Says whether there were any.
    pub fn give_answers(&mut self, group: &mut ClientGroup, now: Time) -> bool {
        let mut links = group.links();
        links.retain(|&link| self.has_answers(link));
        for &link in &links {
            let bytes = self.take_answers(link);
            if !bytes.is_empty() {
                group.received(link, &bytes, now);
            }
            if self.memory_links[link].conn.is_none() {
                group.ended(link, "it closed the connection".into());
            }
        }
        !links.is_empty()
    }

    /// Whether the host has sent anything on a link in memory, or has closed it.
    pub fn has_answers(&self, link: LinkId) -> bool {
        let link = &self.memory_links[link];
        !link.unread.is_empty() || link.conn.is_none()
    }

    pub fn take_answers(&mut self, link: LinkId) -> Vec<u8> {
        std::mem::take(&mut self.memory_links[link].unread)
    }

    /// For opening and using links in memory. Every address leads to `host`.
    pub fn dialler(&mut self, caller: Caller, host: &mut Host, now: Time) -> impl Dialler {
        MemoryDialler { peers: self, host, caller, now }
    }
}

struct MemoryDialler<'a, 'b> {
    peers: &'a mut Peers,
    host: &'b mut Host,
    caller: Caller,
    now: Time,
}

impl Dialler for MemoryDialler<'_, '_> {
    fn dial(&mut self, _: &str) -> LinkId {
        let conn = match self.caller {
            Caller::Member(key) => self.host.accept_member(key, self.now),
            Caller::Own(origin) => self.host.connect(origin, self.now),
            Caller::Guest(address, key) => self.host.accept_guest(address, key, self.now),
        };
        let link = MemoryLink { conn: Some(conn), is_new: true, unread: Vec::new() };
        let link = self.peers.memory_links.add(link);
        self.peers.routes.insert(conn, Route::Memory(link));
        link
    }
}

impl Links for MemoryDialler<'_, '_> {
    fn send(&mut self, link: LinkId, bytes: Vec<u8>) {
        if let Some(conn) = self.peers.memory_links[link].conn {
            self.host.receive(conn, &bytes, self.now);
        }
    }

    fn hang_up(&mut self, link: LinkId) {
        if let Some(conn) = self.peers.memory_links.remove(link).and_then(|link| link.conn) {
            self.peers.routes.insert(conn, Route::Nowhere);
            self.host.finish(conn, self.now);
        }
    }
}
