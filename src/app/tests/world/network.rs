//! Links between processes. A host is found by its port alone.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;

use super::Pid;
use crate::app::outside::{LinkId, Notice};
use crate::base::slab::Id;
use crate::host::protocol::DEFAULT_PORT;

pub fn address(port: u16) -> SocketAddr {
    ([192, 0, 2, 1], port).into()
}

pub enum Letter {
    Notice(Notice<'static>),
    Bytes(Vec<u8>),
}

struct End {
    owner: Pid,
    peer: Option<LinkId>,
    letters: Vec<Letter>,
}

#[derive(Default)]
pub struct Network {
    pub listeners: BTreeMap<u16, Pid>,
    pub unplugged: BTreeSet<Pid>,
    ends: BTreeMap<LinkId, End>,
    ends_made: usize,
}

impl Network {
    fn new_end(&mut self, owner: Pid) -> LinkId {
        let link = LinkId::from_index(self.ends_made);
        self.ends_made += 1;
        self.ends.insert(link, End { owner, peer: None, letters: Vec::new() });
        link
    }

    fn end(&mut self, link: LinkId) -> &mut End {
        self.ends.get_mut(&link).expect("a link is not used after hanging up")
    }

    fn notify(&mut self, link: LinkId, notice: Notice<'static>) {
        self.end(link).letters.push(Letter::Notice(notice));
    }

    pub fn dial(&mut self, caller: Pid, typed: &str) -> LinkId {
        let port = typed.parse().map_or(DEFAULT_PORT, |address: SocketAddr| address.port());
        let link = self.new_end(caller);
        match self.listeners.get(&port) {
            _ if self.unplugged.contains(&caller) => {
                self.notify(link, Notice::Broken(link, "no route to it".into()))
            }
            None => self.notify(link, Notice::Broken(link, "the connection was refused".into())),
            Some(&host) => {
                let far = self.new_end(host);
                (self.end(link).peer, self.end(far).peer) = (Some(far), Some(link));
                self.notify(far, Notice::Accepted(far));
                self.notify(link, Notice::Connected(link, address(port)));
            }
        }
        link
    }

    /// In two pieces, since packets fall anywhere.
    pub fn send(&mut self, link: LinkId, mut bytes: Vec<u8>) {
        if let Some(peer) = self.end(link).peer {
            let rest = bytes.split_off(bytes.len() / 2);
            self.end(peer).letters.extend([bytes, rest].map(Letter::Bytes));
        }
    }

    pub fn hang_up(&mut self, link: LinkId) {
        if let Some(peer) = self.end(link).peer {
            self.end(peer).peer = None;
            self.notify(peer, Notice::Finished(peer));
        }
        self.ends.remove(&link);
    }

    pub fn links_of(&self, owner: Pid) -> Vec<LinkId> {
        self.ends.iter().filter(|(_, end)| end.owner == owner).map(|(&link, _)| link).collect()
    }

    /// Breaks it, and tells both ends.
    pub fn cut(&mut self, link: LinkId) {
        for end in [Some(link), self.end(link).peer].into_iter().flatten() {
            self.end(end).peer = None;
            self.notify(end, Notice::Broken(end, "the connection was reset".into()));
        }
    }

    pub fn collect(&mut self, owner: Pid) -> Vec<(LinkId, Letter)> {
        let own = self.ends.iter_mut().filter(|(_, end)| end.owner == owner);
        own.flat_map(|(&link, end)| end.letters.drain(..).map(move |letter| (link, letter)))
            .collect()
    }

    pub fn is_open(&self, link: LinkId) -> bool {
        self.ends.contains_key(&link)
    }
}
