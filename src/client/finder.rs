//! The hosts on the LAN: asked for again and again while someone is looking, and never otherwise.

use std::net::SocketAddr;
use std::time::Duration;

use crate::base::{Fallible, Time, millis};
use crate::games::Address;
use crate::system::{Lan, Program, System, SystemEvent};
use crate::wire::Advert;

const ASK_EVERY: Duration = millis(500);
/// A few lost packets do not take a host off the list.
const FORGET_AFTER: Duration = millis(2200);
const MOST_HOSTS: usize = 200;

#[derive(Default)]
pub struct Finder {
    hosts: Vec<(SocketAddr, Advert, Time)>,
    pub next_question: Time,
}

impl Finder {
    pub fn advance(&mut self, now: Time, lan: &mut dyn Lan) {
        if now >= self.next_question {
            self.next_question = now + ASK_EVERY;
            self.hosts.retain(|&(.., heard)| now - heard < FORGET_AFTER);
            lan.ask_lan();
        }
    }

    pub fn found(&mut self, from: SocketAddr, advert: Advert, now: Time) {
        let address = SocketAddr::new(from.ip(), advert.port);
        match self.hosts.iter().position(|(_, known, _)| known.id == advert.id) {
            // A host on this machine answers on every network. Its LAN address is the one to share.
            Some(index) => {
                let known = Some(self.hosts[index].0).filter(|known| !known.ip().is_loopback());
                self.hosts[index] = (known.unwrap_or(address), advert, now);
            }
            None if self.hosts.len() < MOST_HOSTS => self.hosts.push((address, advert, now)),
            None => {}
        }
    }

    pub fn hosts(&self) -> Vec<(SocketAddr, Advert)> {
        self.hosts.iter().map(|(address, advert, _)| (*address, advert.clone())).collect()
    }
}

/// `--find`: listens for a moment, and prints the list.
pub struct Listing {
    finder: Finder,
    until: Time,
    is_done: bool,
}

impl Listing {
    pub fn new(now: Time) -> Self {
        Self { finder: Finder::default(), until: now + millis(1200), is_done: false }
    }
}

impl Program for Listing {
    fn handle(&mut self, event: SystemEvent, now: Time, _: &mut dyn System) {
        if let SystemEvent::Found(from, advert) = event {
            self.finder.found(from, advert, now);
        }
    }

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        if now < self.until {
            return self.finder.advance(now, system);
        }
        let mut hosts = self.finder.hosts();
        hosts.sort_by_key(|&(address, _)| address);
        if hosts.is_empty() {
            system.print("No games found on this network. Start one with: parlor --host".into());
        }
        for (address, advert) in hosts {
            system.print(format!("{:22}{advert}", Address::from(address)));
        }
        self.is_done = true;
    }

    fn deadline(&self) -> Option<Time> {
        Some(self.until.min(self.finder.next_question))
    }

    fn outcome(&self) -> Option<Fallible> {
        self.is_done.then_some(Ok(()))
    }

    fn interrupt(&mut self, _: Time, _: &mut dyn System) {}
}
