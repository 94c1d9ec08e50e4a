//! One client and its link, which is dialled again whenever it breaks.

use std::time::Duration;

use super::liveness::Liveness;
use crate::base::{Time, seconds};
use crate::client::seat::{Client, Failure};
use crate::system::{Dialler, LinkId, Links};
use crate::wire::protocol::Request;

const RETRY: Duration = seconds(1);
/// The time from dialling within which a host has to give a seat.
const TIME_TO_ANSWER: Duration = seconds(15);

enum LinkState {
    /// There is no link, and one is dialled at this time.
    Down(Time),
    /// The link is given up at this time, unless the client has a seat by then.
    Up(LinkId, Time),
    /// The link has ended for this reason, and has yet to be hung up.
    Ended(LinkId, String),
    /// There is no link, and none is dialled until [`Connection::redial_if_on_hold`].
    OnHold,
}

/// Why a connection has no link any more.
pub enum Trouble {
    /// The link ended with no word from the host, for this reason. It will be dialled again.
    Lost(String),
    /// The client has stopped, and the connection is on hold.
    Failed(Failure),
}

pub struct Connection {
    pub client: Client,
    state: LinkState,
    liveness: Liveness,
}

impl Connection {
    pub fn new(client: Client) -> Self {
        Self { client, state: LinkState::Down(Time::START), liveness: Liveness::default() }
    }

    pub fn link(&self) -> Option<LinkId> {
        match self.state {
            LinkState::Up(link, _) => Some(link),
            _ => None,
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        self.liveness.note_heard(now);
        self.client.receive(bytes, now);
    }

    pub fn is_host_silent(&self) -> bool {
        self.liveness.is_silent
    }

    pub fn probe_if_in_doubt(&mut self, now: Time) {
        if self.liveness.is_in_doubt(now) {
            self.client.probe();
        }
    }

    pub fn note_end(&mut self, why: String) {
        if let Some(link) = self.link() {
            self.state = LinkState::Ended(link, why);
        }
    }

    /// If the link or the client has failed, hangs up and says what went wrong.
    pub fn take_trouble(&mut self, now: Time, links: &mut dyn Links) -> Option<Trouble> {
        // What the host said before it closed the link explains more than the closing does.
        if let Some(failure) = self.client.failure.take() {
            self.hang_up(links);
            return Some(Trouble::Failed(failure));
        }
        let why = match &self.state {
            LinkState::Ended(_, why) => why.clone(),
            LinkState::Up(_, limit) if *limit <= now && !self.client.is_seated() => {
                "it does not answer; check the address, and the host's firewall".into()
            }
            LinkState::Up(..) if self.liveness.is_hopeless(now) => "it does not answer".into(),
            _ => return None,
        };
        self.hang_up(links);
        self.redial_soon(now);
        Some(Trouble::Lost(why))
    }

    /// Gives up the seat if the host can be told so, and says whether it could.
    pub fn quit(&mut self, links: &mut dyn Links) -> bool {
        let is_heard = self.client.is_seated() && !self.is_host_silent();
        let Some(link) = self.link().filter(|_| is_heard) else { return false };
        links.send(link, format!("{}\n", Request::Quit).into());
        true
    }

    /// Leaves the connection on hold.
    pub fn hang_up(&mut self, links: &mut dyn Links) {
        if let LinkState::Up(link, _) | LinkState::Ended(link, _) = self.state {
            links.hang_up(link);
        }
        self.state = LinkState::OnHold;
        self.client.go_offline();
    }

    /// For a connection that has no link.
    pub fn put_on_hold(&mut self) {
        self.state = LinkState::OnHold;
    }

    pub fn redial_soon(&mut self, now: Time) {
        self.state = LinkState::Down(now + RETRY);
    }

    pub fn redial_if_on_hold(&mut self) {
        if let LinkState::OnHold = self.state {
            self.state = LinkState::Down(Time::START);
        }
    }

    pub fn dial_if_due(&mut self, address: &str, now: Time, dialler: &mut dyn Dialler) {
        if matches!(self.state, LinkState::Down(due) if due <= now) {
            self.state = LinkState::Up(dialler.dial(address), now + TIME_TO_ANSWER);
        }
    }

    /// Sends the requests that are waiting, and starts to time their echoes.
    pub fn flush(&mut self, now: Time, links: &mut dyn Links) {
        self.liveness.advance(self.client.is_owed_echo(), now);
        if let (Some(link), Some(bytes)) = (self.link(), self.client.take_outgoing()) {
            links.send(link, bytes);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        match self.state {
            LinkState::Down(due) => Some(due),
            LinkState::Up(_, limit) if !self.client.is_seated() => Some(limit),
            LinkState::Ended(..) => Some(Time::START),
            LinkState::Up(..) => self.liveness.deadline(),
            LinkState::OnHold => None,
        }
    }
}
