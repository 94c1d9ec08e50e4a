//! A guest with the stock OpenSSH client, whose terminal is a pair of pipes.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Receiver;
use std::time::Instant;

use crate::process::Process;
use crate::pty::timed_output;
use crate::server::{PATIENCE, Server};

/// Nothing of the user's own is read or written. Newer clients delay each key unless told not to.
const OPTIONS: [&str; 8] = [
    "PubkeyAuthentication=no",
    "IdentityAgent=none",
    "UserKnownHostsFile=/dev/null",
    "GlobalKnownHostsFile=/dev/null",
    "StrictHostKeyChecking=no",
    "LogLevel=ERROR",
    "IgnoreUnknown=ObscureKeystrokeTiming",
    "ObscureKeystrokeTiming=no",
];

pub fn is_installed() -> bool {
    Command::new("ssh").arg("-V").output().is_ok()
}

pub struct Guest {
    client: Child,
    /// None once nobody looks at the screen.
    output: Option<Receiver<(Instant, Vec<u8>)>>,
    screen: vt100::Parser,
}

impl Guest {
    /// Returns when the screen shows `phrase`. Pipes have no size, so the host draws at 80x24.
    pub fn arrive(host: &Server, name: &str, phrase: &str) -> Self {
        let mut client = Command::new("ssh")
            .args(["-F", "none", "-tt", "-p", &host.port.to_string()])
            .args(OPTIONS.iter().flat_map(|option| ["-o", option]))
            .arg(format!("{name}@127.0.0.1"))
            .env("TERM", "xterm-256color")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("ssh starts");
        let output = Some(timed_output(client.stdout.take().expect("its output is piped")));
        let [rows, columns] = [24, 80].map(|it| it.try_into().expect("the size is not zero"));
        let mut guest = Self { client, output, screen: vt100::Parser::new(rows, columns, 0) };
        let deadline = Instant::now() + PATIENCE;
        while !guest.text().contains(phrase) {
            assert!(guest.watch(deadline).is_some(), "no {phrase:?} in\n{}", guest.text());
        }
        guest
    }

    /// Its output is still read, but costs the benchmark nothing more.
    pub fn unwatched(mut self) -> Self {
        self.output = None;
        self
    }

    pub fn press(&mut self, keys: &str) {
        let keyboard = self.client.stdin.as_mut().expect("its input is piped");
        keyboard.write_all(keys.as_bytes()).expect("the guest is still there");
    }

    /// Takes in the next output, and gives when it came. None if there was none in time.
    pub fn watch(&mut self, deadline: Instant) -> Option<Instant> {
        let patience = deadline.saturating_duration_since(Instant::now());
        let (came, bytes) = self.output.as_ref()?.recv_timeout(patience).ok()?;
        self.screen.process(&bytes);
        Some(came)
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    /// With SSH's own overhead, and the few bytes of its keys.
    pub fn kilobytes_received(&self) -> f64 {
        Process(self.client.id()).bytes_read() / 1e3
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        let _ = self.client.kill().and_then(|()| self.client.wait());
    }
}
