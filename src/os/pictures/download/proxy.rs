//! Which proxy the environment names for an address.

use std::net::IpAddr;

use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

use crate::pictures::Fault;

/// Looks up a variable of the environment.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

/// ureq reads these variables too, but takes the first that is set, whatever the scheme.
pub fn for_uri(uri: &Uri, variable: Variables) -> Result<Option<Proxy>, Fault> {
    let names = match uri.scheme_str() {
        Some("https") => ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        _ => ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"],
    };
    let set = names.into_iter().find_map(|name| {
        variable(name).filter(|value| !value.trim().is_empty()).map(|value| (name, value))
    });
    let Some((name, value)) =
        set.filter(|_| !is_bypassed(uri.host().unwrap_or_default(), variable))
    else {
        return Ok(None);
    };
    match Proxy::new(value.trim()) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some(proxy))
        }
        _ => Err(Fault::new(
            format!("{name} does not name an HTTP proxy"),
            "set it as http://HOST:PORT, or unset it",
        )),
    }
}

/// A name in `no_proxy` stands for its whole domain, as it does for curl.
fn is_bypassed(host: &str, variable: Variables) -> bool {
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

    fn chosen(url: &str, set: &[(&str, &str)]) -> Result<Option<String>, Fault> {
        let variable = |name: &str| set.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        Ok(for_uri(&url.parse().unwrap(), &variable)?.map(|proxy| proxy.host().to_owned()))
    }

    #[test]
    fn each_scheme_has_its_own_proxy_and_all_proxy_comes_last() {
        let all =
            [("ALL_PROXY", "any"), ("https_proxy", "secure:1"), ("http_proxy", "http://plain")];
        assert_eq!(chosen("http://a.example", &all).unwrap().unwrap(), "plain");
        assert_eq!(chosen("https://a.example", &all).unwrap().unwrap(), "secure");
        assert_eq!(chosen("http://a.example", &all[..2]).unwrap().unwrap(), "any");
        assert_eq!(chosen("http://a.example", &[all[1], ("http_proxy", "")]).unwrap(), None);
        assert_eq!(chosen("http://localhost", &all).unwrap(), None);
    }

    #[test]
    fn a_proxy_that_cannot_be_used_is_not_silently_gone_round() {
        for value in ["socks5://proxy", "two words"] {
            let result = chosen("http://a.example", &[("all_proxy", value)]);
            assert!(
                result.unwrap_err().to_string().starts_with("all_proxy does not name"),
                "{value}"
            );
        }
    }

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
