//! Whose certificates are believed.

use std::sync::Arc;

use ureq::tls::{Certificate, TlsConfig};

use super::Variables;
use crate::os::files;
use crate::os::platform::authorities;

/// Trusts Mozilla's authorities, the system's, and those in `SSL_CERT_FILE`. Schools and offices
/// add their own, and a bare system has none.
pub fn config(variable: Variables) -> TlsConfig {
    let mozillas = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter();
    let mut trusted: Vec<_> = mozillas.map(|der| Certificate::from_der(der)).collect();
    let file = variable("SSL_CERT_FILE").and_then(|path| files::read(path.as_ref()).ok());
    let named = authorities::in_pem(&file.unwrap_or_default());
    for der in [authorities::of_system(), named].concat() {
        trusted.push(Certificate::from_der(&der).to_owned());
    }
    TlsConfig::builder()
        .root_certs(trusted.into())
        .unversioned_rustls_crypto_provider(provider())
        .build()
}

/// ureq's own choice is aws-lc, which takes seven times as long to build.
#[allow(deprecated, reason = "ring lacks post-quantum keys, which pictures can do without")]
fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::ops::ControlFlow;

    use rustls::pki_types::pem::PemObject;
    use rustls::pki_types::{CertificateDer, PrivateKeyDer};
    use rustls::{ServerConfig, ServerConnection, StreamOwned};

    use super::*;
    use crate::os::pictures::{Progress, download};

    /// It is its own authority, for 127.0.0.1 alone. Its Ed25519 key has a seed of zeros.
    const CERTIFICATE: &str =
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/os/pictures/download/loopback.crt");
    const BEFORE_SEED: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

    /// Starts a server that answers one request, and gives its URL.
    fn serve() -> String {
        let chain = vec![CertificateDer::from_pem_file(CERTIFICATE).unwrap()];
        let key = PrivateKeyDer::Pkcs8([BEFORE_SEED, &[0; 32]].concat().into());
        let config = ServerConfig::builder_with_provider(provider());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let connection = ServerConnection::new(config.with_single_cert(chain, key).unwrap().into());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}/", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let mut stream = StreamOwned::new(connection.unwrap(), listener.accept().unwrap().0);
            let mut lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
            if lines.any(|line| line.is_empty()) {
                stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello").unwrap();
            }
        });
        url
    }

    #[test]
    fn a_server_is_believed_only_if_its_authority_is_named() {
        let fetch = |file: Option<&str>| {
            let variable = |name: &str| file.filter(|_| name == "SSL_CERT_FILE").map(String::from);
            let mut carry_on = |_: &str| ControlFlow::Continue(());
            download::fetch(&serve(), download::PATIENCE, &variable, &mut Progress(&mut carry_on))
        };
        assert_eq!(fetch(Some(CERTIFICATE)).unwrap(), b"hello");
        let refusal = format!("{:?}", fetch(None).unwrap_err());
        assert!(refusal.contains("certificate"), "{refusal}");
    }
}
