//! A host's address as people type it, paste it and read it out.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::str::FromStr;

use crate::base::text;
use crate::wire::protocol::DEFAULT_PORT;

/// It is written in one plain form, which reads back the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// A name or an IP address. One of IPv6 has no brackets, and may have a scope after `%`.
    pub host: String,
    pub port: Option<u16>,
}

impl From<SocketAddr> for Address {
    /// The default port is left out.
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V6(six) if six.scope_id() != 0 => {
                format!("{}%{}", six.ip(), six.scope_id())
            }
            _ => address.ip().to_string(),
        };
        Self { host, port: Some(address.port()).filter(|&port| port != DEFAULT_PORT) }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.port {
            None => f.pad(&self.host),
            Some(port) if self.host.contains(':') => f.pad(&format!("[{}]:{port}", self.host)),
            Some(port) => f.pad(&format!("{}:{port}", self.host)),
        }
    }
}

impl FromStr for Address {
    /// A sentence for whoever typed it.
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let plain: String = typed.chars().filter_map(plain_character).collect();
        let (host, port) = split(host_and_port(&plain));
        let port = match port.trim().trim_end_matches(['.', ',']) {
            "" => None,
            digits => Some(text::number(digits).ok_or("a port is a number up to 65535")?),
        };
        let mut host = parse_host(host.trim())?;
        // In a URL, the `%` before a scope is itself escaped.
        if plain.contains("://") {
            host = host.replace("%25", "%");
        }
        Ok(Self { host, port })
    }
}

/// East Asian keyboards type wide digits and stops, and a paste may hold what cannot be seen.
fn plain_character(c: char) -> Option<char> {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        '。' => Some('.'),
        _ if c.is_whitespace() => Some(' '),
        '\u{200b}'..='\u{200d}' | '\u{2060}' => None,
        _ if text::is_control(c) => None,
        _ => Some(c),
    }
}

/// The host and port, out of a whole command, a quotation or a URL.
fn host_and_port(typed: &str) -> &str {
    let mut rest = typed;
    for mark in ["--join", "://", "@"] {
        if let Some((_, after)) = rest.split_once(mark) {
            rest = after;
        }
    }
    let rest = rest.split(['/', '?', '#']).next().unwrap_or_default();
    rest.trim_matches(|c| " =\"'`<>“”‘’«»".contains(c))
}

/// The port is empty if there is none. An IPv6 address needs brackets only before a colon and port.
fn split(address: &str) -> (&str, &str) {
    if let Some((host, rest)) = address.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        return (host, rest.trim_start_matches([' ', ':']));
    }
    match (address.split_once(':'), address.rsplit_once(' ')) {
        (Some((host, port)), _) if !port.contains(':') => (host, port),
        // As `nc` and `telnet` take it. A space after a dot is inside the address.
        (_, Some((host, port)))
            if port.starts_with(char::is_numeric) && !host.trim_end().ends_with(['.', ',']) =>
        {
            (host, port)
        }
        _ => (address, ""),
    }
}

fn parse_host(host: &str) -> Result<String, &'static str> {
    if host.is_empty() {
        return Err("type the address that the host's screen shows");
    }
    // The keypad of many countries has a comma for its dot.
    if !host.chars().all(|c| c.is_ascii_digit() || "., ".contains(c)) {
        let is_one_word = !host.contains([' ', ',']);
        return if is_one_word {
            Ok(host.into())
        } else {
            Err("an address has no spaces or commas")
        };
    }
    // The system would read 010 as octal, and fill a short address up with zeros.
    let parts = host.trim_end_matches(['.', ',']).split(['.', ',']);
    let numbers: Option<Vec<u8>> = parts.map(|part| text::number(part.trim())).collect();
    match numbers.as_deref() {
        Some(&[a, b, c, d]) => Ok(Ipv4Addr::new(a, b, c, d).to_string()),
        // The two short forms that people use on purpose, both for their own machine.
        Some(&[127, last]) => Ok(Ipv4Addr::new(127, 0, 0, last).to_string()),
        Some([0]) => Ok(Ipv4Addr::UNSPECIFIED.to_string()),
        _ => Err("an IP address is four numbers up to 255, such as 192.168.1.20"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_it_was_meant() {
        for (typed, meant) in [
            ("http://127.0.0.1:9944/", "127.0.0.1:9944"),
            ("HTTPS://ann@den.local/game?x#y", "den.local"),
            ("127.0.0.1: 9944", "127.0.0.1:9944"),
            (" den : 7 \r\n", "den:7"),
            ("127.0.0.1 9944", "127.0.0.1:9944"),
            ("127.0.0.1:", "127.0.0.1"),
            ("127.0.0.010", "127.0.0.10"),
            ("192.168.001.009:09944", "192.168.1.9:9944"),
            ("192,168,1,20", "192.168.1.20"),
            ("192. 168. 1. 20.", "192.168.1.20"),
            ("192.168.1.20/24", "192.168.1.20"),
            ("１９２。１６８．１．２０：７", "192.168.1.20:7"),
            ("\u{200e}“192.168.1.20:7.”\u{200b}", "192.168.1.20:7"),
            ("Friends join with: parlor --join 192.168.1.20:7", "192.168.1.20:7"),
            ("127.1", "127.0.0.1"),
            ("::1", "::1"),
            ("[::1]", "::1"),
            ("[::1] : 7", "[::1]:7"),
            ("::1 7", "[::1]:7"),
            ("fe80::1%25", "fe80::1%25"),
            ("http://[fe80::1%25eth0]:7/", "[fe80::1%eth0]:7"),
        ] {
            let address: Address = typed.parse().expect(typed);
            assert_eq!(address.to_string(), meant);
            assert_eq!(meant.parse(), Ok(address));
        }
    }

    #[test]
    fn a_refusal_gives_the_true_cause() {
        for (typed, cause) in [
            ("http://", "type the address"),
            (":9944", "type the address"),
            ("den:99999", "a port is"),
            ("192.168.1", "four numbers"),
            ("192.168.1.256", "four numbers"),
            ("192.168..20", "four numbers"),
            ("my den:7", "no spaces"),
            ("my den", "no spaces"),
        ] {
            assert!(typed.parse::<Address>().unwrap_err().contains(cause), "{typed}");
        }
    }

    #[test]
    fn the_address_of_a_socket_keeps_its_scope_and_drops_the_default_port() {
        for (socket, shown) in [
            ("[fe80::1%3]:9944", "fe80::1%3"),
            ("[fe80::1%3]:7", "[fe80::1%3]:7"),
            ("10.0.0.1:9944", "10.0.0.1"),
        ] {
            assert_eq!(Address::from(socket.parse::<SocketAddr>().unwrap()).to_string(), shown);
        }
    }
}
