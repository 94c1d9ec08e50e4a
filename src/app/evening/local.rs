//! Links in memory, for joiners in the evening's own process.

use super::{Evening, Route};
use crate::app::joiner::Joiner;
use crate::app::system::{Dialler, LinkId, Links};
use crate::base::time::Time;
use crate::host::ConnId;
use crate::host::room::Origin;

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

/// The [`Dialler`] of a joiner in this process. Every address leads to the evening.
struct LocalDialler<'a> {
    evening: &'a mut Evening,
    origin: Origin,
    now: Time,
}

impl Dialler for LocalDialler<'_> {
    fn dial(&mut self, _: &str) -> LinkId {
        let conn = self.evening.host.connect(self.origin, self.now);
        let local = LocalLink { conn: Some(conn), is_new: true, unread: Vec::new() };
        let link = self.evening.local_links.add(local);
        self.evening.routes.insert(conn, Route::Local(link));
        link
    }
}

impl Links for LocalDialler<'_> {
    fn send(&mut self, link: LinkId, bytes: Vec<u8>) {
        if let Some(conn) = self.evening.local_links[link].conn {
            self.evening.host.receive(conn, &bytes, self.now);
        }
    }

    fn hang_up(&mut self, link: LinkId) {
        if let Some(conn) = self.evening.local_links.remove(link).and_then(|local| local.conn) {
            self.evening.routes.insert(conn, Route::Nowhere);
            self.evening.host.finish(conn, self.now);
        }
    }
}

impl Evening {
    /// Carries a joiner's requests to the host and the answers back, until none is left. Any number
    /// of joiners can be served in turn, and `origin` is what the host takes this one for.
    pub fn serve(&mut self, joiner: &mut Joiner, origin: Origin, now: Time, links: &mut dyn Links) {
        loop {
            self.take_requests(joiner, origin, now);
            self.exchange(now, links);
            if !self.give_answers(joiner, now) {
                return;
            }
        }
    }

    pub(super) fn take_requests(&mut self, joiner: &mut Joiner, origin: Origin, now: Time) {
        joiner.advance(now, &mut LocalDialler { evening: self, origin, now });
        let mut has_greeted = false;
        for link in joiner.links() {
            if std::mem::take(&mut self.local_links[link].is_new) {
                joiner.connected(link);
                has_greeted = true;
            }
        }
        if has_greeted {
            joiner.advance(now, &mut LocalDialler { evening: self, origin, now });
        }
    }

    /// Says whether there were any.
    fn give_answers(&mut self, joiner: &mut Joiner, now: Time) -> bool {
        let mut has_given = false;
        for link in joiner.links() {
            let local = &mut self.local_links[link];
            if !local.unread.is_empty() {
                joiner.received(link, &std::mem::take(&mut local.unread), now);
                has_given = true;
            }
            if local.conn.is_none() {
                joiner.ended(link, "it closed the connection".into());
                has_given = true;
            }
        }
        has_given
    }
}
