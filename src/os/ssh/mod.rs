//! Guests' connections by SSH.
//!
//! The library needs an async runtime, which has one thread to itself and only carries bytes.
//! This file is the loop's side of that thread, and the others in this folder run on it.

mod connection;
mod meter;
mod requests;
mod socket;
#[cfg(test)]
mod tests;
mod thread;

use std::collections::HashMap;
use std::io::Write;
use std::net::{IpAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use connection::{Connection, Instruction, Remote};
use russh::server::Config;
use thread::Thread;

use super::host_key::HostSecret;
use super::inbox::Sender;
use crate::base::{ByAddress, Rate, Time, TokenBucket, limits};
use crate::games::Hosting;
use crate::system::{ExitStatus, GuestId, GuestNews, Verdict};

/// A client shows the reason for a refusal only after an exchange of keys, which is the very cost
/// that the limits are there to bound. So only a few of those who are refused get one.
const EXPLANATIONS: Rate = Rate { burst: 8, interval: Duration::from_millis(500) };
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    LoggingIn,
    /// The login has failed, and the client is being told why.
    Refused,
    Visiting,
    /// The program has sent the guest away, and the last words are on their way.
    Leaving,
}

struct Peer {
    address: IpAddr,
    stage: Stage,
    remote: Remote,
}

impl Peer {
    fn refuse(&mut self, why: &str) {
        self.stage = Stage::Refused;
        self.remote.order(Instruction::Refuse(why.into()));
    }
}

/// How connections are answered while the host accepts them.
struct LoginConfig {
    config: Arc<Config>,
    needs_password: bool,
}

pub struct Ssh {
    inbox: Sender,
    /// None until the first time that this process hosts.
    identity: Option<HostSecret>,
    login: Option<LoginConfig>,
    peers: HashMap<GuestId, Peer>,
    last_guest: u64,
    new_logins: ByAddress<TokenBucket>,
    explanations: TokenBucket,
    time_to_log_in: Duration,
    /// None until the first connection. It comes after the peers, so that they have been closed
    /// when dropping it waits for them.
    thread: Option<Thread>,
}

impl Ssh {
    pub fn new(inbox: Sender) -> Self {
        Self {
            inbox,
            identity: None,
            login: None,
            peers: HashMap::new(),
            last_guest: 0,
            new_logins: ByAddress::default(),
            explanations: TokenBucket::default(),
            time_to_log_in: limits::TIME_TO_LOG_IN,
            thread: None,
        }
    }

    /// Begins to accept guests, unless `hosting` wants none.
    pub fn open(&mut self, hosting: &Hosting, identity: &HostSecret) {
        self.login = None;
        if !hosting.accepts_ssh {
            return;
        }
        self.identity = Some(identity.clone());
        let config = Arc::new(requests::config(identity.ssh_key()));
        self.login = Some(LoginConfig { config, needs_password: hosting.password.is_some() });
    }

    /// Ends every login. Guests who have arrived are the program's to send away.
    pub fn close(&mut self) {
        self.login = None;
        self.peers.retain(|_, peer| peer.stage != Stage::LoggingIn);
    }

    pub fn connections(&self) -> usize {
        self.peers.len()
    }

    /// Takes over a socket from which `first_bytes` have been read.
    pub fn admit(&mut self, mut socket: TcpStream, first_bytes: Vec<u8>, now: Time) {
        let Ok(address) = socket.peer_addr().map(|peer| peer.ip().to_canonical()) else { return };
        let refusal = self.refusal(address, now);
        let is_heard = refusal.is_none() || self.explanations.spend(EXPLANATIONS, now).is_ok();
        let Some(login) = self.login.as_ref().filter(|_| is_heard) else {
            let why = refusal.unwrap_or("This host does not accept SSH. Join with parlor --join.");
            // SSH allows lines of text before its greeting, but few clients show them unasked.
            let _ = socket.write(format!("{why}\r\n").as_bytes());
            return;
        };
        self.last_guest += 1;
        let guest = GuestId(self.last_guest);
        let (connection, remote) =
            Connection::new(guest, address, login.needs_password, self.inbox.clone());
        let patience = if refusal.is_some() { TIME_TO_EXPLAIN } else { self.time_to_log_in };
        let serving = connection.serve(socket, first_bytes, Arc::clone(&login.config), patience);
        if !self.thread.as_ref().is_some_and(Thread::is_running) {
            self.thread = Thread::start();
        }
        let Some(thread) = &self.thread else { return };
        let mut peer = Peer { address, stage: Stage::LoggingIn, remote };
        if let Some(why) = refusal {
            peer.refuse(why);
        }
        self.peers.insert(guest, peer);
        thread.run(serving);
    }

    /// Why there is no room for a login from this address, if so.
    fn refusal(&mut self, address: IpAddr, now: Time) -> Option<&'static str> {
        let logins = || self.peers.values().filter(|peer| peer.stage != Stage::Visiting);
        if logins().filter(|peer| peer.address == address).count() >= limits::LOGINS_FROM_AN_ADDRESS
        {
            return Some("Too many from your address are logging in. Try again in a minute.");
        }
        if logins().count() >= limits::LOGINS {
            return Some("Too many are logging in. Try again in a minute.");
        }

        let spent = self.new_logins.entry(address, now).spend(limits::NEW_LOGINS, now);
        spent.err().map(|_| "Your address is connecting too fast. Try again in a moment.")
    }

    /// Follows the thread's news, and says whether the program should hear it.
    pub fn take_note(&mut self, guest: GuestId, news: &GuestNews) -> bool {
        let Some(peer) = self.peers.get_mut(&guest) else { return false };
        let is_wanted = match peer.stage {
            Stage::LoggingIn | Stage::Visiting => true,
            // The program may have been asked about a password.
            Stage::Refused => matches!(news, GuestNews::Gone),
            Stage::Leaving => false,
        };
        match news {
            GuestNews::Arrived(_) if is_wanted => peer.stage = Stage::Visiting,
            GuestNews::Gone => {
                self.peers.remove(&guest);
            }
            _ => {}
        }
        is_wanted
    }

    pub fn answer_password(&mut self, guest: GuestId, verdict: Verdict) {
        let Some(peer) = self.peers.get_mut(&guest) else { return };
        if verdict == Verdict::NoMoreTries {
            peer.refuse("Too many wrong passwords.");
        }
        peer.remote.answer_password(verdict);
    }

    pub fn show(&mut self, guest: GuestId, text: String, is_playing: bool) {
        if let Some(peer) = self.peers.get(&guest) {
            peer.remote.order(Instruction::Show(text, is_playing));
        }
    }

    pub fn is_behind(&self, guest: GuestId) -> bool {
        self.peers.get(&guest).is_some_and(|peer| peer.remote.is_behind())
    }

    pub fn send_away(&mut self, guest: GuestId, last_words: String, ending: ExitStatus) {
        if let Some(peer) = self.peers.get_mut(&guest) {
            peer.stage = Stage::Leaving;
            peer.remote.order(Instruction::SendAway(last_words, ending));
        }
    }

    pub fn sign(&self, message: &[u8]) -> u128 {
        self.identity.as_ref().expect("guests come only to a host with a key").sign(message)
    }
}
