//! TCP connections: fair reading, bounded writing, and closing without losing what was sent.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};

use super::tokens::FIRST_LINK;
use super::{platform, reason};
use crate::app::program::Notice;
use crate::app::system::LinkId;
use crate::base::limits;
use crate::base::slab::{Id, Slab};
use crate::base::time::{Time, seconds};
use crate::base::timers::Timers;

/// The most that a host reads from one link in a turn of the loop, so that a flood gets only its
/// share.
pub const READ_BYTES: usize = 1024;
/// A joiner reads more at a time, since it has no other peers to keep waiting.
pub const DIALLED_READ_BYTES: usize = 64 << 10;
/// How long a link is still read after hanging up. Closing it with input unread would reset the
/// connection, which could discard what was last sent.
const LINGER: Duration = seconds(2);

/// Every SSH client begins so, and no request does.
const SSH_GREETING: &[u8] = b"SSH-";

const RESET: &str = "the connection was reset";
const NOT_READING: &str = "it does not read what it is sent";

#[derive(Default)]
struct Link {
    /// None while it is being dialled, and once it has failed.
    stream: Option<TcpStream>,
    is_dialled: bool,
    /// Until an accepted link shows its protocol: how much of [`SSH_GREETING`] it has sent.
    greeting_read: Option<usize>,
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
        self.is_readable && !self.is_finished && !self.is_paused && !is_congested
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
        let greeting_read = (!is_dialled).then_some(0);
        self.links.add(Link { is_dialled, greeting_read, ..Link::default() })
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

    pub fn send(&mut self, id: LinkId, bytes: Vec<u8>) {
        let Some(link) = self.links.get_mut(id) else { return };
        if link.stream.is_none() || bytes.is_empty() {
            return;
        }
        if link.unsent.is_empty() {
            link.unsent = bytes.into();
            self.flush(id);
        } else if link.unsent.len() + bytes.len() > limits::UNSENT_BYTES {
            self.fail(id, NOT_READING.into());
        } else {
            link.unsent.extend(bytes);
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
            self.hang_up(id);
        }
    }

    pub fn hang_up(&mut self, id: LinkId) {
        let Some(link) = self.links.get_mut(id) else { return };
        link.is_hung_up = true;
        self.broken.retain(|&(broken, _)| broken != id);
        self.drained.retain(|&drained| drained != id);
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
        if self.links[id].is_hung_up {
            return self.forget(id);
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
    pub fn next_notice(&mut self) -> Option<Notice<'static>> {
        if let Some(id) = self.drained.pop_front() {
            return Some(Notice::Drained(id));
        }
        self.broken.pop_front().map(|(id, why)| Notice::Broken(id, why))
    }

    /// The program hears of each of these as a link that broke.
    pub fn next_for_ssh(&mut self) -> Option<SshSocket> {
        self.for_ssh.pop_front()
    }

    /// Reads from the link that has waited longest.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8; DIALLED_READ_BYTES]) -> Option<Notice<'a>> {
        let id = self.to_read.pop_front()?;
        let link = self.links.get_mut(id).filter(|link| link.is_queued)?;
        link.is_queued = false;
        if !link.may_be_read() {
            return None;
        }
        let buffer = if link.is_dialled { &mut buffer[..] } else { &mut buffer[..READ_BYTES] };
        let stream = link.stream.as_mut()?;
        let held_back = link.greeting_read.unwrap_or(0);
        buffer[..held_back].copy_from_slice(&SSH_GREETING[..held_back]);
        match stream.read(&mut buffer[held_back..]) {
            // A peer that closed before its answer came has reset the link, and got none of it.
            Ok(0) if !link.is_dialled && matches!(stream.take_error(), Ok(Some(_))) => {
                self.fail(id, RESET.into());
            }
            Ok(0) => {
                link.is_finished = true;
                if !link.is_hung_up {
                    return Some(Notice::Finished(id));
                }
                self.hang_up(id);
            }
            Ok(read) => {
                let bytes = &buffer[..held_back + read];
                link.is_readable = bytes.len() == buffer.len()
                    || link.has_end_coming
                    || !platform::SHORT_READ_MEANS_DRAINED;
                let is_wanted = !link.is_hung_up && self.is_for_program(id, bytes);
                self.queue(id);
                return is_wanted.then_some(Notice::Received(id, bytes));
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => link.is_readable = false,
            Err(error) if error.kind() == ErrorKind::Interrupted => self.queue(id),
            Err(error) => self.fail(id, reason(&error)),
        }
        None
    }

    /// Tells the protocols apart by a link's first bytes. Those that leave it open are held back,
    /// which delays no request, since they hold no line's end.
    fn is_for_program(&mut self, id: LinkId, bytes: &[u8]) -> bool {
        let link = &mut self.links[id];
        if link.greeting_read.take().is_none() {
            return true;
        }
        if bytes.starts_with(SSH_GREETING) {
            let first_bytes = bytes.to_vec();
            self.for_ssh.extend(link.stream.take().map(|stream| SshSocket { stream, first_bytes }));
            self.fail(id, "it speaks SSH".into());
            return false;
        }
        link.greeting_read = SSH_GREETING.starts_with(bytes).then_some(bytes.len());
        link.greeting_read.is_none()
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
