//! Which of this machine's addresses friends should be told.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::{IfAddr, Interface};

use super::platform;

const MOST_SHOWN: usize = 3;

/// The usual names of tunnels, and of bridges for containers and virtual machines. They only break
/// ties, where there is no default route and the system does not say which interface is hardware.
const VIRTUAL_NAMES: &str =
    "br- cni docker incus lxc lxd podman tailscale tap tun utun vbox vEthernet virbr vmnet wg zt";

struct Candidate {
    interface: String,
    address: IpAddr,
    is_up: bool,
    /// Whether it leads to one peer, and not to a network.
    is_tunnel: bool,
    is_hardware: bool,
}

impl From<Interface> for Candidate {
    fn from(interface: Interface) -> Self {
        // On Linux a second address may be labelled `eth0:1`.
        let name = interface.name.split(':').next().unwrap_or_default();
        let is_alone = matches!(&interface.addr, IfAddr::V4(it) if it.prefixlen == 32);
        Self {
            interface: name.into(),
            address: interface.ip(),
            is_up: interface.is_oper_up(),
            is_tunnel: interface.is_p2p() || is_alone,
            is_hardware: platform::is_hardware(name),
        }
    }
}

/// Where others can reach a socket that is bound to `bound`, the likeliest first.
pub fn reachable(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let is_usable = |it: &Interface| {
        !it.is_loopback() && (it.ip().is_ipv4() || (bound.is_ipv6() && !it.is_link_local()))
    };
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let candidates = interfaces.into_iter().filter(is_usable).map(Candidate::from).collect();
    let addresses = likeliest(candidates, &platform::default_routes());
    addresses.into_iter().map(|address| SocketAddr::new(address, bound.port())).collect()
}

/// `default_routes` gives an interface's name or its address for each, the preferred first.
fn likeliest(mut candidates: Vec<Candidate>, default_routes: &[String]) -> Vec<IpAddr> {
    candidates.sort_by_cached_key(|it| {
        let address = it.address.to_string();
        let route = default_routes.iter().position(|by| *by == it.interface || *by == address);
        let has_virtual_name = VIRTUAL_NAMES.split(' ').any(|name| it.interface.starts_with(name));
        let is_self_assigned = matches!(it.address, IpAddr::V4(four) if four.is_link_local());
        (
            !it.is_up,
            route.unwrap_or(usize::MAX),
            it.is_tunnel,
            !it.is_hardware,
            has_virtual_name,
            is_self_assigned,
            it.address.is_ipv6(),
        )
    });
    // An interface often has several IPv6 addresses, and one will do.
    candidates.dedup_by(|next, kept| {
        next.interface == kept.interface && next.address.is_ipv6() && kept.address.is_ipv6()
    });
    if candidates.is_empty() {
        return vec![Ipv4Addr::LOCALHOST.into()];
    }
    candidates.iter().take(MOST_SHOWN).map(|it| it.address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::joined;

    /// Each interface is its name, its address, and any of `down`, `tunnel` and `hardware`.
    fn told(interfaces: &[&str], default_routes: &[&str]) -> String {
        let candidate = |line: &&str| {
            let words: Vec<_> = line.split(' ').collect();
            Candidate {
                interface: words[0].into(),
                address: words[1].parse().unwrap(),
                is_up: !words.contains(&"down"),
                is_tunnel: words.contains(&"tunnel"),
                is_hardware: words.contains(&"hardware"),
            }
        };
        let routes: Vec<_> = default_routes.iter().map(|&by| by.into()).collect();
        joined(likeliest(interfaces.iter().map(candidate).collect(), &routes), " ")
    }

    #[test]
    fn the_default_route_comes_first_whatever_it_is_called() {
        let interfaces =
            ["eth0 10.0.0.1 hardware", "br-lan fd00::1", "br-lan fd00::2", "br-lan 10.0.1.1"];
        assert_eq!(told(&interfaces, &["br-lan", "eth0"]), "10.0.1.1 fd00::1 10.0.0.1");
        assert!(told(&interfaces, &["10.0.1.1"]).starts_with("10.0.1.1"));
        assert_eq!(told(&["a 10.0.0.1 down", "b 10.0.1.1"], &["a", "b"]), "10.0.1.1 10.0.0.1");
    }

    #[test]
    fn with_no_default_route_a_real_network_comes_first() {
        let interfaces =
            ["office 10.8.0.1 tunnel", "guests 10.9.0.1", "cable 169.254.0.1 hardware"];
        assert_eq!(told(&interfaces, &[]), "169.254.0.1 10.9.0.1 10.8.0.1");
        assert_eq!(told(&["lxdbr0 10.8.0.1", "wlan0 10.0.0.1"], &[]), "10.0.0.1 10.8.0.1");
        assert_eq!(told(&[], &[]), "127.0.0.1");
    }
}
