//! Guests with the stock OpenSSH client. Run them with `cargo test --test e2e ssh:: -- --ignored`.

mod games;
mod login;
mod refusals;
mod returning;
mod server;

use std::net::SocketAddr;

use crate::support::{Home, Launch, Terminal};

/// Nothing of the user's own is read or written, and nothing but loopback is reached.
const CONFIG: &str = "\
    HostName 127.0.0.1
    IdentityFile ./key
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile ./known_hosts
    GlobalKnownHostsFile /dev/null
    StrictHostKeyChecking accept-new
    AddressFamily inet
";

/// Only a guest who has a seat in the lobby sees this.
const LOBBY: &str = "I am ready";
/// OpenSSH's exit code for a failure of its own, as opposed to one of the remote program.
const SSH_FAILED: u32 = 255;

/// A friend's computer, which has OpenSSH and no parlor.
struct Computer(Home);

impl Computer {
    fn with_no_key() -> Self {
        let home = Home::new();
        home.write("config", CONFIG);
        Self(home)
    }

    /// `kind` is as `ssh-keygen -t` takes it.
    fn with_key(kind: &str) -> Self {
        let computer = Self::with_no_key();
        computer.run("ssh-keygen", &format!("-q -f key -t {kind} -N")).argument("").run().output();
        computer
    }

    fn run(&self, program: &str, arguments: &str) -> Launch {
        arguments.split_whitespace().fold(Launch::new(program).at(&self.0), Launch::argument)
    }

    /// The arguments name the host as `NAME@parlor`.
    fn ssh_with(&self, host: SocketAddr, arguments: &str) -> Launch {
        self.run("ssh", &format!("-F config -p {} {arguments}", host.port()))
    }

    fn ssh(&self, host: SocketAddr, name: &str) -> Terminal {
        self.ssh_with(host, &format!("{name}@parlor")).on_terminal()
    }
}

/// The client ends with this code, and leaves `phrase` on a terminal that is as it was.
#[track_caller]
fn ends_with(terminal: &mut Terminal, code: u32, phrase: &str) {
    assert_eq!(terminal.exit_code(), code, "{}", terminal.text());
    crate::support::assert_has(&terminal.screen().contents(), phrase);
    terminal.assert_modes(false);
}
