//! Which hosts are reached without the proxy that the environment names.

use std::net::IpAddr;

use super::Variables;

/// ureq reads `no_proxy` too, but not if it has spaces, and takes a name for that host alone.
pub fn is_bypassed(host: &str, variable: Variables) -> bool {
    let lists = ["no_proxy", "NO_PROXY"].map(variable).map(Option::unwrap_or_default);
    let mut entries = lists.iter().flat_map(|list| list.split([',', ' ', '\t']));
    is_this_machine(host) || entries.any(|entry| entry == "*" || is_within(host, entry))
}

fn is_within(host: &str, domain: &str) -> bool {
    let plain = |name: &str| name.trim_matches(['*', '.', '[', ']']).to_ascii_lowercase();
    format!(".{}", plain(host)).ends_with(&format!(".{}", plain(domain)))
}

/// Such a host must not go through a proxy, for which `localhost` is the proxy's own machine.
fn is_this_machine(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => {
            let last_label = host.trim_end_matches('.').rsplit('.').next();
            last_label.is_some_and(|label| label.eq_ignore_ascii_case("localhost"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_this_machine_is_known() {
        for host in ["127.0.0.1", "127.8.0.1", "[::1]", "[::ffff:127.0.0.1]", "art.LocalHost."] {
            assert!(is_this_machine(host), "{host}");
        }
        for host in ["192.0.2.1", "localhost.example", "notlocalhost"] {
            assert!(!is_this_machine(host), "{host}");
        }
    }

    #[test]
    fn no_proxy_may_have_spaces_and_covers_whole_domains() {
        let list = "printer, School.example ,.lan  192.0.2.1,,2001:db8::1";
        let variable = |name: &str| (name == "no_proxy").then(|| list.to_owned());
        for host in ["school.example", "art.school.example", "a.lan", "192.0.2.1", "[2001:db8::1]"]
        {
            assert!(is_bypassed(host, &variable), "{host}");
        }
        for host in ["preschool.example", "example", "192.0.2.11"] {
            assert!(!is_bypassed(host, &variable), "{host}");
        }
    }
}
