//! Accepting joiners, and living through a shortage of descriptors.

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry};
use socket2::{Domain, Socket, Type};

use super::error::reason;
use super::platform;
use super::tokens::LISTENER;
use crate::base::{Fallible, Time, millis};
use crate::wire::{Code, JoinRefusal, Refusal};

const BACKLOG: i32 = 4096;
/// These descriptors are kept for saves, recordings and the loop itself.
const DESCRIPTORS_SPARED: usize = 32;
/// How soon to try again after a failed accept. The system reports no new event for the joiners
/// who are still waiting.
const RETRY: Duration = millis(100);

pub struct Listener {
    socket: TcpListener,
    pub bound: SocketAddr,
    most_links: usize,
    /// When to accept next, if anyone may be waiting.
    pub due: Option<Time>,
}

impl Listener {
    pub fn open(bind: Option<IpAddr>, port: u16, registry: &Registry) -> Fallible<Self> {
        let listening = match bind {
            Some(address) => listen(address, port),
            None => {
                listen(Ipv6Addr::UNSPECIFIED.into(), port).or_else(|error| match error.kind() {
                    ErrorKind::AddrInUse => Err(error),
                    _ => listen(Ipv4Addr::UNSPECIFIED.into(), port),
                })
            }
        };
        let opened = listening.and_then(|mut socket| {
            registry.register(&mut socket, LISTENER, Interest::READABLE)?;
            let most_links =
                platform::raise_descriptor_limit().saturating_sub(DESCRIPTORS_SPARED).max(1);
            Ok(Self { bound: socket.local_addr()?, socket, most_links, due: None })
        });
        opened.map_err(|error| match (error.kind(), bind) {
            (ErrorKind::AddrInUse, _) => format!(
                "port {port} is in use, perhaps by another parlor; choose another port, or 0 for \
                 any free one"
            ),
            (ErrorKind::AddrNotAvailable, Some(address)) => format!(
                "{address} is not an address of this machine; leave --bind out to use all of them"
            ),
            _ => format!(
                "cannot listen on port {port}: {}; choose a port above 1023",
                reason(&error)
            ),
        })
    }

    /// The next joiner that there is room for, with `links` open already.
    pub fn accept(&mut self, links: usize, now: Time) -> Option<(TcpStream, IpAddr)> {
        if self.due.is_none_or(|due| due > now) {
            return None;
        }
        match self.socket.accept() {
            Ok((stream, peer)) if links < self.most_links => return Some((stream, peer.ip())),
            Ok((stream, _)) => turn_away(stream),
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.due = None,
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionAborted | ErrorKind::Interrupted
                ) => {}
            Err(_) => self.due = Some(now + RETRY),
        }
        None
    }
}

fn turn_away(mut stream: TcpStream) {
    let refusal = Refusal::new(Code::Limit, JoinRefusal::HostFull.to_string());
    // The link is closed whether or not the peer hears why.
    let _ = stream.write(format!("{refusal}\n").as_bytes());
}

fn listen(address: IpAddr, port: u16) -> io::Result<TcpListener> {
    let address = SocketAddr::new(address, port);
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    platform::allow_prompt_rebinding(&socket)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(TcpListener::from_std(socket.into()))
}
