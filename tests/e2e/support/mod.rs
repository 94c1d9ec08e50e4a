//! What the tests share: ways to start parlor, to watch it, and to play it.

mod client;
mod home;
mod launch;
mod piped;
pub mod sense;
mod terminal;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub use client::Client;
pub use home::Home;
pub use launch::{Launch, parlor};
pub use piped::Headless;
use socket2::{Domain, Socket, Type};
pub use terminal::{Terminal, key};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// The flags of a host that only this machine can reach.
pub const HOST: &str = "--host --bind 127.0.0.1 --port 0";

/// Tries until there is a value, or patience runs out.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            None if start.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(5)),
            outcome => return outcome,
        }
    }
}

#[track_caller]
pub fn assert_has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
}

/// A free port that stays ours while no host is on it, and refuses connections meanwhile.
pub struct Port {
    pub address: SocketAddr,
    /// Only Linux lets a host listen beside it.
    _claim: Option<Socket>,
}

impl Port {
    pub fn reserve() -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_reuse_address(true).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
        let address = socket.local_addr().unwrap().as_socket().unwrap();
        Self { address, _claim: cfg!(target_os = "linux").then_some(socket) }
    }

    /// In place of [`HOST`], for a host that is to come back where it was.
    pub fn host(&self) -> String {
        format!("--host --bind 127.0.0.1 --port {}", self.address.port())
    }
}
