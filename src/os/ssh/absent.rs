//! What stands in for SSH in a build without it. No guest ever arrives.

use std::io::Write;
use std::net::TcpStream;

use super::inbox::Sender;
use crate::app::program::GuestNews;
use crate::app::system::{Ending, GuestId, HostKey, Verdict};
use crate::base::time::Time;
use crate::games::plan::Hosting;

pub struct Ssh;

impl Ssh {
    pub fn new(_: Sender) -> Self {
        Self
    }

    pub fn open(&mut self, _: &Hosting) -> Option<HostKey> {
        None
    }

    pub fn close(&mut self) {}

    pub fn connections(&self) -> usize {
        0
    }

    pub fn admit(&mut self, mut socket: TcpStream, _: Vec<u8>, _: Time) {
        // The connection is closed whether or not the peer hears why.
        let _ = socket.write(b"This parlor was built without SSH. Join with parlor --join.\r\n");
    }

    pub fn take_note(&mut self, _: GuestId, _: &GuestNews) -> bool {
        false
    }

    pub fn answer_password(&mut self, _: GuestId, _: Verdict) {}

    pub fn show(&mut self, _: GuestId, _: String) {}

    pub fn is_behind(&self, _: GuestId) -> bool {
        false
    }

    pub fn send_away(&mut self, _: GuestId, _: String, _: Ending) {}

    pub fn sign(&self, _: &[u8]) -> u128 {
        unreachable!("only a guest's seat is signed")
    }
}
