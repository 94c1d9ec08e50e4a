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

/// On the card before a first game.
const CARD: &str = "Ready to play (Enter)";

pub struct Guest {
    client: Child,
    /// None once nobody looks at the screen.
    output: Option<Receiver<(Instant, Vec<u8>)>>,
    screen: vt100::Parser,
}

impl Guest {
    /// Returns when the screen shows `phrase`. Pipes have no size, so the host draws at 80x24.
    pub fn arrive(host: &Server, name: &str, phrase: &str) -> Self {
        Self::arrive_with(host, name, &[], phrase)
    }

    /// `options` are ssh's, and overrule the usual ones.
    pub fn arrive_with(host: &Server, name: &str, options: &[&str], phrase: &str) -> Self {
        let mut client = Command::new("ssh")
            .args(options)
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
        guest.wait_for(phrase);
        guest
    }

    /// Gives when the screen came to show it.
    pub fn wait_for(&mut self, phrase: &str) -> Instant {
        let mut came = Instant::now();
        let deadline = came + PATIENCE;
        while !self.text().contains(phrase) || self.text().contains(CARD) {
            if self.text().contains(CARD) {
                self.press(" ");
                while self.text().contains(CARD) && self.watch(deadline).is_some() {}
                assert!(Instant::now() < deadline, "the card stays");
                continue;
            }
            came =
                self.watch(deadline).unwrap_or_else(|| panic!("no {phrase:?} in\n{}", self.text()));
        }
        came
    }

    /// On the last row that shows it.
    pub fn click(&mut self, phrase: &str) {
        self.wait_for(phrase);
        let rows = (1..).zip(self.screen.screen().rows(0, u16::MAX));
        let places =
            rows.filter_map(|(y, row)| Some((row.split_once(phrase)?.0.chars().count() + 1, y)));
        let (x, y) = places.last().expect("it is on one row");
        self.press(&format!("\x1b[<0;{x};{y}M"));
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
