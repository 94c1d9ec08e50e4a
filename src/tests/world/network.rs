//! Links between processes. A host is found by its port alone.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, SocketAddr};

use super::Pid;
use super::guests::FINGERPRINT;
use crate::base::slab::Id;
use crate::base::{GameRng, Time, earliest, millis};
use crate::system::{LinkId, SystemEvent};
use crate::wire::protocol::DEFAULT_PORT;

pub fn address(port: u16) -> SocketAddr {
    ([192, 0, 2, 1], port).into()
}

/// Each process has an address of its own.
fn address_of(caller: Pid) -> IpAddr {
    [198, 18, (caller / 256) as u8, caller as u8].into()
}

pub enum Packet {
    SystemEvent(SystemEvent<'static>),
    Bytes(Vec<u8>),
}

struct End {
    owner: Pid,
    peer: Option<LinkId>,
    /// What is on its way here, each with the time when it arrives.
    packets: VecDeque<(Time, Packet)>,
}

/// Each packet takes a random time, up to a limit, and is split at a random place.
pub struct Delays {
    pub most_millis: usize,
    pub rng: GameRng,
}

#[derive(Default)]
pub struct Network {
    pub now: Time,
    pub delays: Option<Delays>,
    pub listeners: BTreeMap<u16, Pid>,
    /// Where calls come from, if not from each process's own address.
    pub shared_address: Option<IpAddr>,
    /// The key that hosts have, if it is not the usual one.
    pub other_key: Option<String>,
    pub unplugged: BTreeSet<Pid>,
    ends: BTreeMap<LinkId, End>,
    ends_made: usize,
}

impl Network {
    pub fn host_key(&self) -> String {
        self.other_key.as_deref().unwrap_or(FINGERPRINT).into()
    }

    fn new_end(&mut self, owner: Pid) -> LinkId {
        let link = LinkId::from_index(self.ends_made);
        self.ends_made += 1;
        self.ends.insert(link, End { owner, peer: None, packets: VecDeque::new() });
        link
    }

    fn end(&mut self, link: LinkId) -> &mut End {
        self.ends.get_mut(&link).expect("a link is not used after hanging up")
    }

    fn notify(&mut self, link: LinkId, event: SystemEvent<'static>) {
        self.post(link, Packet::SystemEvent(event));
    }

    /// Packets may be late, but they keep their order.
    fn post(&mut self, link: LinkId, packet: Packet) {
        let delay = self.delays.as_mut().map_or(0, |it| 1 + it.rng.below(it.most_millis));
        let due = self.now + millis(delay as u64);
        let packets = &mut self.end(link).packets;
        let due = packets.back().map_or(due, |&(last, _)| last.max(due));
        packets.push_back((due, packet));
    }

    pub fn dial(&mut self, caller: Pid, typed: &str) -> LinkId {
        let port = typed.parse().map_or(DEFAULT_PORT, |address: SocketAddr| address.port());
        let link = self.new_end(caller);
        match self.listeners.get(&port) {
            _ if self.unplugged.contains(&caller) => {
                self.notify(link, SystemEvent::Broken(link, "no route to it".into()))
            }
            None => {
                self.notify(link, SystemEvent::Broken(link, "the connection was refused".into()))
            }
            Some(&host) => {
                let far = self.new_end(host);
                self.end(link).peer = Some(far);
                self.end(far).peer = Some(link);
                let from = self.shared_address.unwrap_or(address_of(caller));
                self.notify(far, SystemEvent::Accepted(far, from));
                self.notify(link, SystemEvent::Connected(link, address(port), self.host_key()));
            }
        }
        link
    }

    /// In two pieces, since packets fall anywhere.
    pub fn send(&mut self, link: LinkId, mut bytes: Vec<u8>) {
        if let Some(peer) = self.end(link).peer {
            let length = bytes.len();
            let split = self.delays.as_mut().map_or(length / 2, |it| it.rng.below(length + 1));
            let rest = bytes.split_off(split);
            self.post(peer, Packet::Bytes(bytes));
            self.post(peer, Packet::Bytes(rest));
        }
    }

    pub fn hang_up(&mut self, link: LinkId) {
        if let Some(peer) = self.end(link).peer {
            self.end(peer).peer = None;
            self.notify(peer, SystemEvent::Finished(peer));
        }
        self.ends.remove(&link);
    }

    pub fn links_of(&self, owner: Pid) -> Vec<LinkId> {
        self.ends.iter().filter(|(_, end)| end.owner == owner).map(|(&link, _)| link).collect()
    }

    /// Breaks a link and loses the bytes that are on it. Gives the far end, which is not told.
    pub fn cut(&mut self, link: LinkId) -> Option<LinkId> {
        let peer = self.end(link).peer;
        for end in [Some(link), peer].into_iter().flatten() {
            self.end(end).peer = None;
            self.end(end).packets.retain(|(_, packet)| matches!(packet, Packet::SystemEvent(_)));
        }
        self.reset(link);
        peer
    }

    pub fn reset(&mut self, link: LinkId) {
        self.notify(link, SystemEvent::Broken(link, "the connection was reset".into()));
    }

    /// The packets that have arrived for a process.
    pub fn collect(&mut self, owner: Pid) -> Vec<(LinkId, Packet)> {
        let mut arrived = Vec::new();
        for (&link, end) in self.ends.iter_mut().filter(|(_, end)| end.owner == owner) {
            let count = end.packets.iter().take_while(|(due, _)| *due <= self.now).count();
            arrived.extend(end.packets.drain(..count).map(|(_, packet)| (link, packet)));
        }
        arrived
    }

    pub fn next_arrival(&self, owners: &[Pid]) -> Option<Time> {
        let ends = self.ends.values().filter(|end| owners.contains(&end.owner));
        earliest(ends.map(|end| Some(end.packets.front()?.0)))
    }

    pub fn is_open(&self, link: LinkId) -> bool {
        self.ends.contains_key(&link)
    }
}
