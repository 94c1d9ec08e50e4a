//! Fetching a source over http or https.

mod proxy;

use std::io::Read;
use std::time::{Duration, Instant};

use ureq::http::Uri;
use ureq::http::header::LOCATION;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Error};

use self::proxy::Variables;
use super::progress::Progress;
use super::source::escape;
use crate::base::limits;
use crate::os::tls;
use crate::pictures::error::Fault;

/// How long a server may stay silent.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// Ends a download that is never silent for long, but too slow ever to finish.
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(600);
const REDIRECTS: u32 = 10;

pub fn fetch(
    url: &str,
    patience: Duration,
    variable: Variables,
    progress: &mut Progress,
) -> Result<Vec<u8>, Fault> {
    let body = follow_redirects(url, patience, variable, progress)?;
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

/// ureq would follow redirects itself, but not to an address with a space or an accent in it.
fn follow_redirects(
    url: &str,
    patience: Duration,
    variable: Variables,
    progress: &mut Progress,
) -> Result<Body, Fault> {
    let deadline = Instant::now() + LONGEST_DOWNLOAD;
    let mut url = url.to_owned();
    for _ in 0..=REDIRECTS {
        let uri: Uri = url.parse().or(Err(Fault::BadUri))?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(Fault::BadUri)?;
        progress.report(&format!("connecting to {host}"))?;
        let proxy = proxy::for_uri(&uri, variable)?;
        let proxy_host = proxy.as_ref().map(|proxy| format!("{}:{}", proxy.host(), proxy.port()));
        let config = Agent::config_builder()
            .user_agent(concat!("parlor/", env!("CARGO_PKG_VERSION")))
            .proxy(proxy)
            .tls_config(trust_of_the_system())
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience))
            .timeout_global(Some(deadline.saturating_duration_since(Instant::now())));
        let response = config.build().new_agent().get(&uri).call().map_err(|error| {
            match (error.into(), proxy_host) {
                (Fault::Download(why), Some(proxy)) => Fault::Proxy(proxy, why),
                (Fault::UnknownHost, Some(proxy)) => {
                    Fault::Proxy(proxy, "its name is unknown".into())
                }
                (fault, _) => fault,
            }
        })?;
        match response.headers().get(LOCATION).filter(|_| response.status().is_redirection()) {
            Some(location) => url = resolve(&uri, &escape(location.as_bytes())),
            None if response.status().is_success() => return Ok(response.into_body()),
            None => return Err(Fault::Status(response.status().to_string())),
        }
    }
    Err(Fault::RedirectLoop)
}

/// The system decides whom to believe, so an authority that its owner distrusts is distrusted here.
fn trust_of_the_system() -> TlsConfig {
    TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(tls::provider())
        .build()
}

/// The address that `reference` means on the page at `base`.
fn resolve(base: &Uri, reference: &str) -> String {
    let (path, rest) = reference.split_at(reference.find(['?', '#']).unwrap_or(reference.len()));
    let scheme = base.scheme_str().unwrap_or_default();
    if path.split_once("://").is_some_and(|(start, _)| !start.contains('/')) {
        return reference.into();
    }
    if path.starts_with("//") {
        return format!("{scheme}:{reference}");
    }
    let folder = base.path().rsplit_once('/').map_or("", |(folder, _)| folder);
    let path = match path {
        "" => base.path().into(),
        _ if path.starts_with('/') => path.into(),
        _ => format!("{folder}/{path}"),
    };
    let mut steps = Vec::new();
    for step in path.split('/').skip(1) {
        match step {
            "." => {}
            ".." => steps.truncate(steps.len().saturating_sub(1)),
            _ => steps.push(step),
        }
    }
    let authority = base.authority().map_or("", |it| it.as_str());
    format!("{scheme}://{authority}/{}{rest}", steps.join("/"))
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Timeout(_) => Self::TimedOut,
            Error::HostNotFound => Self::UnknownHost,
            Error::Rustls(error) => error.into(),
            Error::Io(error) => match error.downcast::<rustls::Error>() {
                Ok(error) => error.into(),
                Err(error) => Self::Download(error.to_string()),
            },
            other => Self::Download(other.to_string()),
        }
    }
}

impl From<rustls::Error> for Fault {
    fn from(error: rustls::Error) -> Self {
        use rustls::CertificateError::UnknownIssuer;
        use rustls::Error::{General, InvalidCertificate};
        match error {
            InvalidCertificate(UnknownIssuer) => Self::UnknownAuthority,
            InvalidCertificate(why) => Self::BadCertificate(why.to_string()),
            // The platform verifier tells of this in words alone.
            General(why) if why.starts_with("No CA certificates") => Self::NoAuthorities,
            other => Self::Download(other.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_is_read_as_a_browser_would_read_it() {
        let base = "https://a.example:8443/b/c/d?q".parse().unwrap();
        for (reference, url) in [
            ("http://e.example/f", "http://e.example/f"),
            ("//e.example/f", "https://e.example/f"),
            ("/f?to=http://g/../h", "https://a.example:8443/f?to=http://g/../h"),
            ("f/", "https://a.example:8443/b/c/f/"),
            ("./../f", "https://a.example:8443/b/f"),
            ("../../../../f", "https://a.example:8443/f"),
            ("?r", "https://a.example:8443/b/c/d?r"),
        ] {
            assert_eq!(resolve(&base, reference), url);
        }
    }
}
