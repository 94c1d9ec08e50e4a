//! What the host tells every seat of how to reach it, so that any screen can invite friends.

use std::net::SocketAddr;

use crate::base::encoding::record;
use crate::base::text;

pub const DEFAULT_PORT: u16 = 9944;

/// More than any address or fingerprint has.
const MOST_CHARS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    /// As `--join` takes it.
    pub address: String,
    /// The SHA-256 hash of the host's key, in base 64. None unless the host accepts SSH.
    pub fingerprint: Option<String>,
}

record!(Invitation { fingerprint, address } if |it| {
    let mut parts = it.fingerprint.iter().chain([&it.address]);
    parts.all(|part| part.len() <= MOST_CHARS && !part.contains(text::is_control))
});

impl Invitation {
    /// The commands that join the host, the easiest first.
    pub fn commands(&self) -> Vec<String> {
        self.ssh_command().into_iter().chain([self.join_command()]).collect()
    }

    pub fn join_command(&self) -> String {
        format!("parlor --join {}", self.address)
    }

    pub fn ssh_command(&self) -> Option<String> {
        self.fingerprint.as_ref()?;
        let (host, port) = match (self.address.parse::<SocketAddr>(), self.address.rsplit_once(':'))
        {
            (Ok(address), Some((host, _))) => (host.trim_matches(['[', ']']), address.port()),
            _ => (self.address.as_str(), DEFAULT_PORT),
        };
        Some(format!("ssh -p {port} NAME@{host}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Fields;
    use crate::base::encoding::Field;

    #[test]
    fn ssh_is_given_the_port_apart_and_no_brackets() {
        for (address, command) in [
            ("192.0.2.1", "ssh -p 9944 NAME@192.0.2.1"),
            ("192.0.2.1:7000", "ssh -p 7000 NAME@192.0.2.1"),
            ("2001:db8::1:7000", "ssh -p 9944 NAME@2001:db8::1:7000"),
            ("[fe80::1%2]:7000", "ssh -p 7000 NAME@fe80::1%2"),
        ] {
            let invitation = Invitation::read(&mut Fields::new(&format!("a+/1:{address}")));
            assert_eq!(
                invitation.unwrap().commands(),
                [command, &format!("parlor --join {address}")]
            );
        }
    }
}
