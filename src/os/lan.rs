//! Finding hosts by UDP broadcast.
//!
//! It goes by the list of interfaces and not by routes, so a LAN with no way to the internet works
//! like any other.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::IfAddr;
use mio::net::UdpSocket;
use mio::{Interest, Registry, Token};
use socket2::{Domain, Socket, Type};

use super::platform;
use super::tokens::{ANSWERS, QUESTIONS};
use crate::wire::{Advert, discovery};

/// The most that are read in one turn of the loop, so that a flood cannot crowd out the game.
const PACKETS_PER_TURN: usize = 32;

/// Each IPv4 address with its network's broadcast address.
fn networks() -> impl Iterator<Item = (Ipv4Addr, Ipv4Addr)> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.into_iter().filter_map(|interface| match interface.addr {
        IfAddr::V4(it) => Some((it.ip, it.ip | !it.netmask)),
        IfAddr::V6(_) => None,
    })
}

fn open(address: Ipv4Addr, port: u16, registry: &Registry, token: Token) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
    if port == 0 {
        socket.set_broadcast(true)?;
    } else {
        platform::share_port(&socket)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&SocketAddr::from((address, port)).into())?;
    let mut socket = UdpSocket::from_std(socket.into());
    registry.register(&mut socket, token, Interest::READABLE)?;
    Ok(socket)
}

/// Hands over a turn's worth of packets, and says whether there may be more.
fn receive(socket: &UdpSocket, mut take: impl FnMut(&[u8], SocketAddr)) -> bool {
    let mut packet = [0; 2 * discovery::QUESTION_BYTES];
    for _ in 0..PACKETS_PER_TURN {
        match socket.recv_from(&mut packet) {
            Ok((length, from)) => take(&packet[..length], from),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return false,
            Err(_) => {}
        }
    }
    true
}

/// Answers those who look for games. A game can be joined by address too, so failures are silent.
pub struct Answerer {
    /// Answers leave by the first, which has the host's own address.
    sockets: Vec<UdpSocket>,
    pub has_questions: bool,
}

impl Answerer {
    pub fn open(bound: IpAddr, registry: &Registry) -> Option<Self> {
        let own = match bound.to_canonical() {
            IpAddr::V4(address) => address,
            IpAddr::V6(address) => address.is_unspecified().then_some(Ipv4Addr::UNSPECIFIED)?,
        };
        let mut sockets = vec![open(own, discovery::PORT, registry, QUESTIONS).ok()?];
        // A socket that is bound to one address does not hear its network's broadcasts.
        let broadcast = networks()
            .find(|&(address, _)| address == own || (address.is_loopback() && own.is_loopback()));
        if let Some((_, broadcast)) = broadcast {
            sockets.extend(open(broadcast, discovery::PORT, registry, QUESTIONS).ok());
        }
        Some(Self { sockets, has_questions: false })
    }

    pub fn answer(&mut self, advert: Option<Advert>) {
        let mut answer = |packet: &[u8], from| {
            if let Some(answer) = advert.as_ref().and_then(|advert| advert.answer(packet)) {
                let _ = self.sockets[0].send_to(&answer, from);
            }
        };
        self.has_questions = false;
        for socket in &self.sockets {
            self.has_questions |= receive(socket, &mut answer);
        }
    }
}

/// Looks for games.
pub struct Asker {
    socket: UdpSocket,
    pub has_answers: bool,
}

impl Asker {
    pub fn open(registry: &Registry) -> Option<Self> {
        Some(Self {
            socket: open(Ipv4Addr::UNSPECIFIED, 0, registry, ANSWERS).ok()?,
            has_answers: false,
        })
    }

    pub fn ask(&self) {
        // Some systems have no broadcast on loopback.
        for address in networks().map(|(_, broadcast)| broadcast).chain([Ipv4Addr::LOCALHOST]) {
            // Sending fails on a network that is down, where there is no host to find anyway.
            let _ = self.socket.send_to(&discovery::question(), (address, discovery::PORT).into());
        }
    }

    pub fn answers(&mut self) -> Vec<(SocketAddr, Advert)> {
        let mut answers = Vec::new();
        self.has_answers = receive(&self.socket, |packet, from| {
            answers.extend(Advert::parse(packet).map(|it| (from, it)))
        });
        answers
    }
}
