//! Links in memory, for joiners in the table's own process.

use std::net::IpAddr;

use super::{Route, Table};
use crate::base::time::Time;
use crate::client::group::ClientGroup;
use crate::host::ConnId;
use crate::host::identity::SshKey;
use crate::host::room::Origin;
use crate::system::{Dialler, LinkId, Links};

pub struct LocalLink {
    /// None once the host has closed it.
    conn: Option<ConnId>,
    /// The joiner has yet to be told that it is connected.
    is_new: bool,
    unread: Vec<u8>,
}

impl LocalLink {
    pub fn receive(&mut self, bytes: &[u8], is_last: bool) {
        self.unread.extend_from_slice(bytes);
        if is_last {
            self.conn = None;
        }
    }
}

/// Whom the host takes the far end of a link in memory for.
#[derive(Clone, Copy)]
pub enum Caller {
    Own(Origin),
    /// Someone remote, at this address, whose screens are drawn in this process.
    Guest(IpAddr, Option<SshKey>),
}

impl From<Origin> for Caller {
    fn from(origin: Origin) -> Self {
        Self::Own(origin)
    }
}

/// The [`Dialler`] of a joiner in this process. Every address leads to the table.
struct LocalDialler<'a> {
    table: &'a mut Table,
    caller: Caller,
    now: Time,
}

impl Dialler for LocalDialler<'_> {
    fn dial(&mut self, _: &str) -> LinkId {
        let conn = match self.caller {
            Caller::Own(origin) => self.table.host.connect(origin, self.now),
            Caller::Guest(address, key) => self.table.host.accept_guest(address, key, self.now),
        };
        let local = LocalLink { conn: Some(conn), is_new: true, unread: Vec::new() };
        let link = self.table.local_links.add(local);
        self.table.routes.insert(conn, Route::Local(link));
        link
    }
}

impl Links for LocalDialler<'_> {
    fn send(&mut self, link: LinkId, bytes: Vec<u8>) {
        if let Some(conn) = self.table.local_links[link].conn {
            self.table.host.receive(conn, &bytes, self.now);
        }
    }

    fn hang_up(&mut self, link: LinkId) {
        if let Some(conn) = self.table.local_links.remove(link).and_then(|local| local.conn) {
            self.table.routes.insert(conn, Route::Nowhere);
            self.table.host.finish(conn, self.now);
        }
    }
}

impl Table {
    /// Carries a joiner's requests to the host and the answers back, until none is left. Any number
    /// of joiners can be served in turn, and `caller` is what the host takes this one for.
    pub fn serve(
        &mut self,
        client_group: &mut ClientGroup,
        caller: impl Into<Caller>,
        now: Time,
        links: &mut dyn Links,
    ) {
        let caller = caller.into();
        loop {
            self.take_requests(client_group, caller, now);
            self.exchange(now, links);
            if !self.give_answers(client_group, now) {
                return;
            }
        }
    }

    pub(super) fn take_requests(
        &mut self,
        client_group: &mut ClientGroup,
        caller: impl Into<Caller>,
        now: Time,
    ) {
        let caller = caller.into();
        client_group.advance(now, &mut LocalDialler { table: self, caller, now });
        let mut has_greeted = false;
        for link in client_group.links() {
            if std::mem::take(&mut self.local_links[link].is_new) {
                client_group.connected(link);
                has_greeted = true;
            }
        }
        if has_greeted {
            client_group.advance(now, &mut LocalDialler { table: self, caller, now });
        }
    }

    /// For opening and using links in memory as a guest at `address`.
    pub fn dialler_from(&mut self, address: IpAddr, now: Time) -> impl Dialler {
        LocalDialler { table: self, caller: Caller::Guest(address, None), now }
    }

    /// Whether the host has sent anything on a link in memory, or has closed it.
    pub fn has_answers(&self, link: LinkId) -> bool {
        !self.local_links[link].unread.is_empty() || self.has_closed(link)
    }

    pub fn has_closed(&self, link: LinkId) -> bool {
        self.local_links[link].conn.is_none()
    }

    pub fn take_answers(&mut self, link: LinkId) -> Vec<u8> {
        std::mem::take(&mut self.local_links[link].unread)
    }

    /// Says whether there were any.
    fn give_answers(&mut self, client_group: &mut ClientGroup, now: Time) -> bool {
        let mut has_given = false;
        for link in client_group.links() {
            let local = &mut self.local_links[link];
            if !local.unread.is_empty() {
                client_group.received(link, &std::mem::take(&mut local.unread), now);
                has_given = true;
            }
            if local.conn.is_none() {
                client_group.ended(link, "it closed the connection".into());
                has_given = true;
            }
        }
        has_given
    }
}
