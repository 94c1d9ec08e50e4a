//! Reaching a host. Name lookups block, so each call has a thread of its own.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::error::reason;
use super::inbox::{Message, Sender};
use crate::base::Fallible;
use crate::games::Address;
use crate::wire::protocol::DEFAULT_PORT;

const TIME_PER_ADDRESS: Duration = Duration::from_secs(4);

pub fn dial(call: u64, address: String, inbox: Sender) {
    std::thread::spawn(move || {
        inbox.send(Message::Dialled(call, resolve(&address).and_then(|it| connect(&it))))
    });
}

fn resolve(address: &str) -> Fallible<Vec<SocketAddr>> {
    let Address { host, port } = address.parse()?;
    let found = (host, port.unwrap_or(DEFAULT_PORT)).to_socket_addrs();
    found.map(Vec::from_iter).map_err(|_| {
        "no machine of that name was found; try the address on the host's screen".into()
    })
}

fn connect(addresses: &[SocketAddr]) -> Fallible<TcpStream> {
    let mut why = String::from("it has no address");
    for address in addresses {
        match TcpStream::connect_timeout(address, TIME_PER_ADDRESS) {
            Ok(stream) => return Ok(stream),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                why = format!(
                    "the connection was refused; is a game hosted there, on port {}?",
                    address.port()
                );
            }
            Err(error) => {
                why = format!("{}; check the address, and the host's firewall", reason(&error))
            }
        }
    }
    Err(why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_have_a_port_or_not() {
        for (typed, meant) in [
            ("127.0.0.1", "127.0.0.1:9944"),
            (" 127.0.0.1:7 ", "127.0.0.1:7"),
            ("::1", "[::1]:9944"),
            ("[::1]", "[::1]:9944"),
            ("[::1]:7", "[::1]:7"),
            ("fe80::1%1", "[fe80::1%1]:9944"),
        ] {
            assert_eq!(resolve(typed), Ok(vec![meant.parse().unwrap()]));
        }
        assert!(resolve("127.0.0.1:99999").is_err());
    }

    #[test]
    fn every_address_of_a_name_is_tried() {
        let host = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let four = host.local_addr().unwrap();
        let six = SocketAddr::new(std::net::Ipv6Addr::LOCALHOST.into(), four.port());
        assert_eq!(connect(&[six, four]).unwrap().peer_addr().unwrap(), four);
    }
}
