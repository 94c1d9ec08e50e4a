//! TCP connections: fair reading, bounded writing, and closing without losing what was sent.
//!
//! A link that this process dials is always encrypted. One that it accepts may be.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::sync::Arc;
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};

use super::error::reason;
use super::platform;
use super::tokens::FIRST_LINK;
use super::transport::{Incoming, Transport};
use crate::base::slab::Id;
use crate::base::{Fallible, Slab, Time, Timers, limits, seconds};
use crate::system::{LinkId, SystemEvent};

/// The most that a host reads from one link in a turn of the loop, so that a flood gets only its
/// share.
pub const READ_BYTES: usize = 1024;
/// A joiner reads more at a time, since it has no other peers to keep waiting.
pub const DIALLED_READ_BYTES: usize = 64 << 10;
/// How long a link is still read after hanging up. Closing it with input unread would reset the
/// connection, which could discard what was last sent.
const LINGER: Duration = seconds(2);

const RESET: &str = "the connection was reset";
const NOT_READING: &str = "it does not read what it is sent";

#[derive(Default)]
struct Link {
    /// None while it is being dialled, and once it has failed.
    stream: Option<TcpStream>,
    is_dialled: bool,
    transport: Transport,
    unsent: VecDeque<u8>,
    /// Readiness is reported once, so it is remembered until a read comes up short.
    is_readable: bool,
    is_queued: bool,
    /// The program wants no more from it for the moment.
    is_paused: bool,
    /// The system has reported that the peer closed, so reading goes on until that is reached.
    has_end_coming: bool,
    /// The peer has sent its last byte.
    is_finished: bool,
    /// The program is done with the link, which stays only until its output has left.
    is_hung_up: bool,
}

impl Link {
    /// A host reads no requests from a peer that is not taking its answers.
    fn may_be_read(&self) -> bool {
        let is_congested = !self.is_dialled && !self.unsent.is_empty();
        let has_input = self.is_readable || self.transport.has_input();
        has_input && !self.is_finished && !self.is_paused && !is_congested
    }

    fn read_socket(&mut self, buffer: &mut [u8]) -> Fallible<Incoming> {
        let Some(stream) = &mut self.stream else { return Ok(Incoming::Nothing) };
        let held_back = self.transport.put_back(buffer);
        match stream.read(&mut buffer[held_back..]) {
            // A peer that closed before its answer came has reset the link, and got none of it.
            Ok(0) if !self.is_dialled && matches!(stream.take_error(), Ok(Some(_))) => {
                Err(RESET.into())
            }
            Ok(0) => Ok(Incoming::End),
            Ok(read) => {
                self.is_readable = held_back + read == buffer.len()
                    || self.has_end_coming
                    || !platform::SHORT_READ_MEANS_DRAINED;
                if self.is_hung_up {
                    return Ok(Incoming::Nothing);
                }
                self.transport.receive(buffer, held_back + read)
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                self.is_readable = false;
                Ok(Incoming::Nothing)
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Incoming::Nothing),
            Err(error) => Err(reason(&error)),
        }
    }
}

/// The socket of a link that has turned out to speak SSH.
pub struct SshSocket {
    pub stream: TcpStream,
    /// What has been read from it.
    pub first_bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Links {
    pub now: Time,
    /// None until this process hosts.
    pub tls_config: Option<Arc<rustls::ServerConfig>>,
    links: Slab<LinkId, Link>,
    to_read: VecDeque<LinkId>,
    broken: VecDeque<(LinkId, String)>,
    drained: VecDeque<LinkId>,
    for_ssh: VecDeque<SshSocket>,
    /// When to drop each link that is taking no output, or is lingering.
    timeouts: Timers<LinkId>,
}

impl Links {
    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn reserve(&mut self, is_dialled: bool) -> LinkId {
        let transport = match is_dialled {
            true => Transport::dialled(),
            false => Transport::accepted(self.tls_config.clone()),
        };
        self.links.add(Link { is_dialled, transport, ..Link::default() })
    }

    pub fn attach(
        &mut self,
        id: LinkId,
        mut stream: TcpStream,
        registry: &Registry,
    ) -> io::Result<()> {
        // A link is only slower for the lack of this.
        let _ = stream.set_nodelay(true);
        platform::keep_alive(&stream);
        registry.register(
            &mut stream,
            Token(FIRST_LINK + id.index()),
            Interest::READABLE | Interest::WRITABLE,
        )?;
        self.links[id].stream = Some(stream);
        self.send(id, Vec::new());
        Ok(())
    }

    pub fn note_readiness(&mut self, event: &mio::event::Event) {
        let id = LinkId::from_index(event.token().0 - FIRST_LINK);
        let Some(link) = self.links.get_mut(id) else { return };
        link.has_end_coming |= event.is_read_closed() || event.is_error();
        link.is_readable |= event.is_readable() || link.has_end_coming;
        if link.is_finished && event.is_error() {
            return self.fail(id, RESET.into());
        }
        if !link.unsent.is_empty() {
            let is_watched = !link.is_dialled && !link.is_hung_up;
            self.flush(id);
            if is_watched && !self.is_congested(id) {
                self.drained.push_back(id);
            }
        }
        self.queue(id);
    }

    fn queue(&mut self, id: LinkId) {
        let Some(link) = self.links.get_mut(id) else { return };
        if link.may_be_read() && !link.is_queued {
            link.is_queued = true;
            self.to_read.push_back(id);
        }
    }

    /// Sends `bytes`, and whatever the transport itself has to say.
    pub fn send(&mut self, id: LinkId, bytes: Vec<u8>) {
        let Some(link) = self.links.get_mut(id).filter(|link| link.stream.is_some()) else {
            return;
        };
        let was_congested = !link.unsent.is_empty();
        link.transport.write(bytes, &mut link.unsent);
        if was_congested && link.unsent.len() > limits::UNSENT_BYTES {
            self.fail(id, NOT_READING.into());
        } else if !was_congested && !link.unsent.is_empty() {
            self.flush(id);
        }
    }

    pub fn is_congested(&self, id: LinkId) -> bool {
        self.links.get(id).is_some_and(|link| !link.unsent.is_empty())
    }

    pub fn set_reading(&mut self, id: LinkId, is_reading: bool) {
        let Some(link) = self.links.get_mut(id) else { return };
        link.is_paused = !is_reading;
        self.queue(id);
    }

    fn flush(&mut self, id: LinkId) {
        let link = &mut self.links[id];
        let Some(stream) = &mut link.stream else { return };
        let before = link.unsent.len();
        while !link.unsent.is_empty() {
            match stream.write(link.unsent.as_slices().0) {
                Ok(written) => {
                    link.unsent.drain(..written);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    if link.unsent.len() < before || self.timeouts.due(id).is_none() {
                        self.timeouts.set(id, self.now + limits::STALL_TIME);
                    }
                    return;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return self.fail(id, reason(&error)),
            }
        }
        link.unsent = VecDeque::new();
        self.timeouts.cancel(id);
        if link.is_hung_up {
            self.close(id);
        }
    }

    pub fn hang_up(&mut self, id: LinkId) {
        let Some(link) = self.links.get_mut(id) else { return };
        link.transport.close();
        self.send(id, Vec::new());
        self.links[id].is_hung_up = true;
        self.broken.retain(|&(broken, _)| broken != id);
        self.drained.retain(|&drained| drained != id);
        self.close(id);
    }

    /// Takes a link that has been hung up as far towards its end as it can go for now.
    fn close(&mut self, id: LinkId) {
        let link = &self.links[id];
        match &link.stream {
            Some(_) if !link.unsent.is_empty() => {}
            Some(stream) if !link.is_finished && stream.shutdown(Shutdown::Write).is_ok() => {
                self.timeouts.set(id, self.now + LINGER)
            }
            _ => self.forget(id),
        }
    }

    fn forget(&mut self, id: LinkId) {
        self.timeouts.cancel(id);
        self.links.remove(id);
    }

    fn fail(&mut self, id: LinkId, why: String) {
        let Some(link) = self.links.get(id) else { return };
        if link.is_hung_up {
            return self.forget(id);
        }
        // A read and the write after it may both fail, and the program is told once.
        if link.stream.is_none() && self.broken.iter().any(|&(broken, _)| broken == id) {
            return;
        }
        self.timeouts.cancel(id);
        self.links[id] = Link::default();
        self.broken.push_back((id, why));
    }

    pub fn deadline(&self) -> Option<Time> {
        if self.to_read.is_empty() && self.broken.is_empty() && self.drained.is_empty() {
            self.timeouts.next()
        } else {
            Some(Time::START)
        }
    }

    /// Drops the links whose time is up, and returns how many links get a read in this turn.
    pub fn begin_turn(&mut self) -> usize {
        while let Some(id) = self.timeouts.pop_due(self.now) {
            self.fail(id, NOT_READING.into());
        }
        self.to_read.len()
    }

    /// The next link that has drained or broken.
    pub fn next_event(&mut self) -> Option<SystemEvent<'static>> {
        if let Some(id) = self.drained.pop_front() {
            return Some(SystemEvent::Drained(id));
        }
        self.broken.pop_front().map(|(id, why)| SystemEvent::Broken(id, why))
    }

    /// The program hears of each of these as a link that broke.
    pub fn next_for_ssh(&mut self) -> Option<SshSocket> {
        self.for_ssh.pop_front()
    }

    /// Reads from the link that has waited longest.
    pub fn read<'a>(
        &mut self,
        buffer: &'a mut [u8; DIALLED_READ_BYTES],
    ) -> Option<SystemEvent<'a>> {
        let id = self.to_read.pop_front()?;
        let link = self.links.get_mut(id).filter(|link| link.is_queued)?;
        link.is_queued = false;
        if !link.may_be_read() {
            return None;
        }
        let buffer = if link.is_dialled { &mut buffer[..] } else { &mut buffer[..READ_BYTES] };
        let input = match link.transport.has_input() {
            true => Ok(link.transport.take_input(buffer)),
            false => link.read_socket(buffer),
        };
        // A handshake has answers of its own.
        self.send(id, Vec::new());
        let event = match input {
            Ok(input) => self.event_of(id, input, buffer),
            Err(why) => {
                self.fail(id, why);
                None
            }
        };
        self.queue(id);
        event
    }

    fn event_of<'a>(
        &mut self,
        id: LinkId,
        input: Incoming,
        buffer: &'a [u8],
    ) -> Option<SystemEvent<'a>> {
        let link = self.links.get_mut(id)?;
        let stream = link.stream.as_ref()?;
        link.is_finished |= matches!(input, Incoming::End);
        match input {
            Incoming::End if link.is_hung_up => self.close(id),
            _ if link.is_hung_up => {}
            Incoming::Nothing => {}
            Incoming::Bytes(count) => return Some(SystemEvent::Received(id, &buffer[..count])),
            Incoming::End => return Some(SystemEvent::Finished(id)),
            Incoming::HostKey(key) => match stream.peer_addr() {
                Ok(host) => return Some(SystemEvent::Connected(id, host, key)),
                Err(error) => self.fail(id, reason(&error)),
            },
            Incoming::Ssh(first_bytes) => {
                let stream = link.stream.take()?;
                self.for_ssh.push_back(SshSocket { stream, first_bytes });
                self.fail(id, "it speaks SSH".into());
            }
        }
        None
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    use super::*;

    #[test]
    fn a_socket_that_refuses_every_option_still_carries_bytes() {
        let (near, mut far) = UnixStream::pair().unwrap();
        let stream = TcpStream::from_std(OwnedFd::from(near).into());
        assert!(stream.set_nodelay(true).is_err());
        let mut links = Links::default();
        let link = links.reserve(false);
        links.attach(link, stream, mio::Poll::new().unwrap().registry()).unwrap();
        links.send(link, b"ping\n".into());
        assert_eq!(far.read(&mut [0; 16]).unwrap(), 5);
    }
}
