//! Fetching a source over http or https.

mod proxy;

use std::fmt::Display;
use std::io::Read;
use std::time::{Duration, Instant};

use oxiri::{Iri, IriRef};
use ureq::http::Uri;
use ureq::http::header::LOCATION;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Error};

use self::proxy::Variables;
use super::collector::Reporter;
use super::source::escape;
use crate::base::limits;
use crate::os::tls;
use crate::pictures::Fault;

/// How long a server may stay silent.
pub const TIMEOUT: Duration = Duration::from_secs(15);
/// Ends a download that is never silent for long, but too slow ever to finish.
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(600);
const REDIRECTS: u32 = 10;
const CHECK_THE_ADDRESS: &str = "check the address and the network, and try again";

pub fn fetch(
    url: &str,
    timeout: Duration,
    variable: Variables,
    progress: &mut Reporter,
) -> Result<Vec<u8>, Fault> {
    let body = follow_redirects(url, timeout, variable, progress)?;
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
        match reader.read(&mut chunk).map_err(|error| fault(error.into(), None))? {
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
    timeout: Duration,
    variable: Variables,
    progress: &mut Reporter,
) -> Result<Body, Fault> {
    let deadline = Instant::now() + LONGEST_DOWNLOAD;
    let mut url = url.to_owned();
    for _ in 0..=REDIRECTS {
        let invalid = || Fault::new("is not a valid URI", "check its spelling");
        let uri: Uri = url.parse().map_err(|_| invalid())?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or_else(invalid)?;
        progress.report(&format!("connecting to {host}"))?;
        let proxy = proxy::for_uri(&uri, variable)?;
        let proxy_host = proxy.as_ref().map(|proxy| format!("{}:{}", proxy.host(), proxy.port()));
        let config = Agent::config_builder()
            .user_agent(concat!("parlor/", env!("CARGO_PKG_VERSION")))
            .proxy(proxy)
            .tls_config(system_roots())
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_per_read(Some(timeout))
            .timeout_global(Some(deadline.saturating_duration_since(Instant::now())));
        let response = config.build().new_agent().get(&uri).call();
        let response = response.map_err(|error| fault(error, proxy_host))?;
        match response.headers().get(LOCATION).filter(|_| response.status().is_redirection()) {
            Some(location) => url = resolve(&url, &escape(location.as_bytes())),
            None if response.status().is_success() => return Ok(response.into_body()),
            None => {
                let wrong = format!("the server answered {}", response.status());
                return Err(Fault::new(wrong, "check the address, or download it in a browser"));
            }
        }
    }
    Err(Fault::new("the server redirects without end", CHECK_THE_ADDRESS))
}

/// The system decides whom to believe, so an authority that its owner distrusts is distrusted here.
fn system_roots() -> TlsConfig {
    TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(tls::provider())
        .build()
}

/// The address that `reference` means on the page at `base`.
fn resolve(base: &str, reference: &str) -> String {
    Iri::parse_unchecked(base).resolve_unchecked(&IriRef::parse_unchecked(reference)).into_inner()
}

/// `proxy` is the one that the request went through.
fn fault(error: Error, proxy: Option<String>) -> Fault {
    use rustls::CertificateError::UnknownIssuer;
    use rustls::Error::{General, InvalidCertificate};
    let error = match error {
        Error::Io(error) => error.downcast().map_or_else(Error::Io, Error::Rustls),
        other => other,
    };
    let failed = |why: &dyn Display| match &proxy {
        Some(proxy) => Fault::new(
            format!("the download through the proxy {proxy} failed: {why}"),
            "check the proxy, or add the server to no_proxy",
        ),
        None => Fault::new(format!("the download failed: {why}"), CHECK_THE_ADDRESS),
    };
    match error {
        Error::Timeout(_) => Fault::new("the download timed out", CHECK_THE_ADDRESS),
        Error::HostNotFound if proxy.is_some() => failed(&"its name is unknown"),
        Error::HostNotFound => Fault::new("the server's name is unknown", CHECK_THE_ADDRESS),
        Error::Rustls(InvalidCertificate(UnknownIssuer)) => Fault::new(
            "the server's certificate is not from an authority that this system trusts",
            "add its authority to the system's, or download it in a browser",
        ),
        Error::Rustls(InvalidCertificate(why)) => Fault::new(
            format!("the server's certificate is refused: {why}"),
            "check the address and this machine's clock",
        ),
        // The platform verifier tells of this in words alone.
        Error::Rustls(General(why)) if why.starts_with("No CA certificates") => Fault::new(
            "no certificate authorities were found, so no https: server can be trusted",
            "install ca-certificates, or check SSL_CERT_FILE and SSL_CERT_DIR if they are set",
        ),
        Error::Rustls(why) => failed(&why),
        Error::Io(why) => failed(&why),
        other => failed(&other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_is_read_as_a_browser_would_read_it() {
        let base = "https://a.example:8443/b/c/d?q";
        for (reference, url) in [
            ("http://e.example/f", "http://e.example/f"),
            ("//e.example/f", "https://e.example/f"),
            ("/f?to=http://g/../h", "https://a.example:8443/f?to=http://g/../h"),
            ("f/", "https://a.example:8443/b/c/f/"),
            ("./../f", "https://a.example:8443/b/f"),
            ("../../../../f", "https://a.example:8443/f"),
            ("?r", "https://a.example:8443/b/c/d?r"),
        ] {
            assert_eq!(resolve(base, reference), url);
        }
    }
}
