//! Fetching a source over http or https.

use std::io::Read;
use std::net::IpAddr;
use std::time::Duration;

use ureq::http::Uri;
use ureq::{Agent, Error, Proxy};

use super::Progress;
use super::error::Fault;
use crate::base::limits;

/// How long a server may stay silent.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// Ends a download that is never silent for long, but too slow ever to finish.
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(600);
const REDIRECTS: u32 = 10;

pub fn fetch(url: &str, patience: Duration, progress: &mut Progress) -> Result<Vec<u8>, Fault> {
    let uri: Uri = url.parse().or(Err(Fault::BadUri))?;
    let host = uri.host().filter(|host| !host.is_empty()).ok_or(Fault::BadUri)?;
    if uri.scheme_str() == Some("https") && !cfg!(feature = "https") {
        return Err(Fault::NoHttps);
    }
    progress.report(&format!("connecting to {host}"))?;
    let body = agent(host, patience).get(&uri).call()?.into_body();
    let length = body.content_length();
    if length.is_some_and(|length| length > limits::DOWNLOAD_BYTES) {
        return Err(Fault::TooLarge(limits::DOWNLOAD_BYTES));
    }

    let of_length = length.map(|length| format!(" of {}", length.div_ceil(1024)));
    let of_length = of_length.unwrap_or_default();
    let mut reader = body.into_reader();
    let mut bytes = Vec::new();
    let mut chunk = vec![0; 64 << 10];
    loop {
        progress.report(&format!("downloading {}{of_length} KiB", bytes.len().div_ceil(1024)))?;
        match reader.read(&mut chunk).map_err(Error::from)? {
            0 => return Ok(bytes),
            read if (bytes.len() + read) as u64 > limits::DOWNLOAD_BYTES => {
                return Err(Fault::TooLarge(limits::DOWNLOAD_BYTES));
            }
            read => bytes.extend_from_slice(&chunk[..read]),
        }
    }
}

fn agent(host: &str, patience: Duration) -> Agent {
    // ureq's own choice is aws-lc, which takes seven times as long to build. This fails only if
    // an earlier download has installed ring.
    #[cfg(feature = "https")]
    #[allow(deprecated, reason = "ring lacks post-quantum keys, which pictures can do without")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Agent::config_builder()
        .user_agent(concat!("parlor/", env!("CARGO_PKG_VERSION")))
        .proxy(Proxy::try_from_env().filter(|_| !is_this_machine(host)))
        .max_redirects(REDIRECTS)
        // A small server may close after a redirect without saying so.
        .max_idle_connections(0)
        .timeout_resolve(Some(patience))
        .timeout_connect(Some(patience))
        .timeout_per_read(Some(patience))
        .timeout_global(Some(LONGEST_DOWNLOAD))
        .build()
        .new_agent()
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

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::StatusCode(code) => Self::Status(code),
            Error::Timeout(_) => Self::TimedOut,
            Error::HostNotFound => Self::UnknownHost,
            Error::TooManyRedirects => Self::RedirectLoop,
            Error::TlsRequired => Self::NoHttps,
            Error::Io(error) => Self::Download(error.to_string()),
            other => Self::Download(other.to_string()),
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
}
